"""The client as requests use it: it follows exports and a running database, and never starts or sets up anything."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from lexwalk.errors import DatabaseError, SnapshotError
from lexwalk.relatedness.scorer import Scorer
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.service.client import Lexwalk
from lexwalk.service.client.store import Store
from lexwalk.service.http.completion import Completer
from lexwalk.settings import Settings

if TYPE_CHECKING:
    from lexwalk.queries.runner import Runner


class _Follower(Store):
    _last: Snapshot | None = None

    def snapshot(self) -> Snapshot:
        """The newest export. While the folder is being replaced, or is damaged, the one before it."""
        try:
            self._last = self.at_hand() or self._folder.open().snapshot
        except SnapshotError:
            if not self._last:
                raise
        return self._last

    def at_hand(self) -> Snapshot | None:
        opened = self._folder.unchanged()
        return opened.snapshot if opened else None

    def runner(self) -> "Runner":
        if not self._is_managed or self.database.connected():
            return self.database.connected() or self.database.connect()
        self._check_running()  # at once, whoever holds the lock
        with self.locked() as database:
            self._check_running()
            return database.connect()

    def _check_running(self) -> None:
        if not self.managed.server().process():
            raise DatabaseError("Paths need Neo4j, which is stopped. Start it with `lexwalk db start`.")


class Served(Lexwalk):
    _store: _Follower

    def __init__(self, settings: Settings) -> None:
        self.settings, self._store = settings, _Follower(settings)

    @property
    def has_database(self) -> bool:
        return self._store.has_database

    def at_hand(self) -> Snapshot | None:
        """The snapshot, unless getting it would mean opening one."""
        return self._store.at_hand()

    def scorer(self, measure: str, snapshot: Snapshot | None) -> Scorer[Any]:
        return self._scorer(measure, "word", snapshot)

    def ping(self) -> None:
        """Raises DatabaseError unless Neo4j answers."""
        self._store.runner().bookmark()

    def warm_ups(self) -> list[Callable[[], Any]]:
        """Work that builds the indexes and loads the kernels that the default measures and the page use."""
        names = self.snapshot.graph.nodes["Synset"]["name"]
        a, b = names[0], names[len(names) // 2]
        return [
            lambda: self.score(a, b),
            lambda: self.snapshot.view(Completer),
            lambda: self.align("The oven is very hot.", "The stove is not warm."),
            lambda: self.neighbors(a),
            lambda: self.explain(a, b),
            lambda: self.paths(a, b),
        ]
