"""What all the client's calls share: the settings, the store and the scorers."""

import threading
from collections import OrderedDict
from typing import Any, Self

from lexwalk.relatedness.measures import Kind, Measure
from lexwalk.relatedness.scorer import Scorer
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.service.client.store import Store
from lexwalk.settings import PathLike, Settings


class _Scorers:
    """The last few scorers of a snapshot. A sweep over parameters must not fill the memory."""

    KEPT = 16

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot, self._lock = snapshot, threading.Lock()
        self._scorers: OrderedDict[bytes, Scorer[Any]] = OrderedDict()

    def get(self, measure: Measure) -> Scorer[Any]:
        key = measure.key
        # Made outside the lock, so that a slow measure does not hold up the others.
        scorer = self._scorers.get(key) or measure.scorer(self._snapshot)
        with self._lock:
            self._scorers[key] = scorer
            self._scorers.move_to_end(key)
            if len(self._scorers) > self.KEPT:
                self._scorers.popitem(last=False)
        return scorer


class Base:
    def __init__(self, home: PathLike | None = None, *, snapshot: PathLike | None = None) -> None:
        """Use the graph in `home`, or score from a `snapshot` folder alone. Nothing is loaded until it is needed."""
        self.settings = Settings.read(home, snapshot)
        self._store = Store(self.settings)

    @property
    def snapshot(self) -> Snapshot:
        """The snapshot that scores come from. The first use sets it up."""
        return self._store.snapshot()

    def close(self) -> None:
        """Let go of the snapshot and the connection. The managed database stays as it is."""
        self._store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _scorer(
        self, measure: str | Measure, kind: Kind | None = None, snapshot: Snapshot | None = None
    ) -> Scorer[Any]:
        checked = Measure.of(measure, kind)  # before set-up, which can take a minute
        return (snapshot or self.snapshot).view(_Scorers).get(checked)
