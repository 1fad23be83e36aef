"""What all the client's calls share: the settings, the store and the scorers."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Self

from lexwalk.relatedness.measures import Kind, Measure
from lexwalk.relatedness.scorer import Scorer
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.service.client.store import Store
from lexwalk.settings import PathLike, Settings

_SCORERS_KEPT = 16
"""A sweep over parameters must not fill the memory."""


@dataclass(frozen=True)
class _Keyed:
    """A measure as a cache key. Its parameters may be arrays, or mappings that the caller changes later."""

    key: bytes
    measure: Measure = field(compare=False)


def _scorers(snapshot: Snapshot) -> Callable[[_Keyed], Scorer[Any]]:
    return lru_cache(_SCORERS_KEPT)(lambda keyed: keyed.measure.scorer(snapshot))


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
        return (snapshot or self.snapshot).view(_scorers)(_Keyed(checked.key, checked))
