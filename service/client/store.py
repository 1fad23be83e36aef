"""Keeps a client's snapshot and database: sets them up, and keeps the one in step with the other."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TypeVar

from lexwalk.errors import DatabaseError, InvalidGraphError, LexwalkError, SnapshotError
from lexwalk.files import PARTIAL
from lexwalk.loader.server import generations
from lexwalk.progress import say, stage
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.schema import FORMAT
from lexwalk.service.client.snapshot_folder import Opened, SnapshotFolder
from lexwalk.settings import Settings

if TYPE_CHECKING:
    from lexwalk.loader.server.managed import ManagedDatabase
    from lexwalk.loader.writing.database import Database
    from lexwalk.queries.exporter import Export
    from lexwalk.queries.runner import Runner, Transaction

DEFAULT_WORDNET = "3.0"
LEFT_RUNNING = "Neo4j stays up until `lexwalk db stop`."

_READS = 3

T = TypeVar("T")


class Store:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.has_database = not settings.snapshot
        self._is_managed = self.has_database and not settings.login
        self._folder = SnapshotFolder(settings)
        self._database: Database | None = None
        self._lock: Any = None
        self._making = threading.Lock()
        self._accepted: Opened | None = None

    def snapshot(self) -> Snapshot:
        """The snapshot to score from. One that is missing or damaged is made, and the server is left as it was."""
        opened = self._folder.unchanged()
        if opened and opened is self._accepted:
            return opened.snapshot
        opened = self._open() if self.has_database else self._folder.open()
        if not opened or self._is_outdated(opened):
            with self.locked():
                opened = self._renew()
        self._accepted = opened
        return opened.snapshot

    def runner(self) -> "Runner":
        """The database, set up and started if need be. The snapshot may be behind it."""
        if runner := self.database.connected():
            return runner
        if not self._is_managed:
            return self.database.connect()
        with self.locked():
            was_running = self.managed.server().process()
            runner = self._connect()
        if not was_running:
            say(LEFT_RUNNING)
        return runner

    def read(self, work: "Callable[[Runner, Snapshot], T]") -> T:
        """`work(runner, snapshot)`, with both holding one graph. It is run again if the graph changes meanwhile."""
        runner, opened = self._in_step()
        for _ in range(_READS):
            identity = opened.snapshot.identity
            try:
                result = work(runner, opened.snapshot)
            except LookupError:  # The database lacks an element of the snapshot, which an edit may have just deleted.
                runner, opened = self._in_step()
                if opened.snapshot.identity == identity:
                    raise
                continue
            runner, opened = self._in_step()
            if opened.snapshot.identity == identity:
                return result
        raise DatabaseError("The graph kept changing while it was read. Try again when the writes have ended.")

    def catch_up(self) -> None:
        """Export if the snapshot is behind. A graph that cannot be exported only gets a remark."""
        try:
            self._in_step()
        except (InvalidGraphError, DatabaseError) as error:
            say(f"Scores stay as they were until `lexwalk export` succeeds. {error}")

    @contextmanager
    def editing(self) -> "Iterator[tuple[Transaction, Snapshot]]":
        """One write, and the snapshot of the graph that it starts from. An export follows its commit."""
        with self.locked():
            runner, opened = self._in_step()
            with runner.transaction() as transaction:
                yield transaction, opened.snapshot
            self._follow_write()

    def export(self, *, upgrade: bool = False) -> Snapshot:
        """Make the snapshot anew. Only with `upgrade` does the user's own database gain the present format."""
        with self.locked():
            return self._export(self.runner(), upgrade).snapshot

    @property
    def database(self) -> "Database":
        """Use it within `locked`."""
        if not self.has_database:
            raise DatabaseError(
                f"This needs the database, and the snapshot at {self.settings.snapshot} only scores. "
                "Leave out --snapshot, and unset LEXWALK_SNAPSHOT."
            )
        with self._making:
            if self._database is None:
                from filelock import FileLock

                from lexwalk.loader.server.managed import ManagedDatabase
                from lexwalk.loader.writing.external_database import OwnDatabase

                self._lock = FileLock(self.settings.home / ".lock")
                self._database = (ManagedDatabase if self._is_managed else OwnDatabase)(self.settings, self._publish)
            return self._database

    @property
    def managed(self) -> "ManagedDatabase":
        from lexwalk.loader.server.managed import ManagedDatabase

        if not isinstance(database := self.database, ManagedDatabase):
            raise DatabaseError(
                "NEO4J_URI names your own database, which lexwalk does not run. Unset it for the managed one."
            )
        return database

    @contextmanager
    def locked(self) -> "Iterator[Database]":
        """Keep other threads and processes from changing the home. A thread may nest this."""
        from filelock import Timeout

        database = self.database
        try:
            self.settings.home.mkdir(parents=True, exist_ok=True)
            try:
                held = self._lock.acquire(timeout=2)
            except Timeout:
                say(f"Waiting for another lexwalk command in {self.settings.home} ...")
                held = self._lock.acquire()
            with held:
                yield database
        except OSError as error:
            raise DatabaseError(
                f"Could not use {error.filename or self.settings.home}: {error.strerror or error}. "
                "Check the free space and the permissions, and try again."
            ) from error

    def recover(self) -> None:
        """Give a home that holds only a snapshot its database back. Use it within `locked`."""
        if self._is_managed and not self.database.holds_graph() and (opened := self._open()):
            say(f"Making the database in {self.settings.home} from its snapshot.")
            self.database.load(lambda: opened.snapshot.graph, opened.origin.get("loaded_from") or "snapshot")

    def close(self) -> None:
        self._accepted = None
        self._folder.close()
        if self._database:
            self._database.close()

    def _open(self) -> Opened | None:
        try:
            return self._folder.open()
        except SnapshotError:
            return None

    def _is_outdated(self, opened: Opened) -> bool:
        """Whether the managed graph awaits its upgrade, or the snapshot is of another generation."""
        origin = opened.origin
        if not self._is_managed or not (generation := generations.current(self.settings.home)):
            return False
        return bool(origin.get("format", FORMAT) < FORMAT or origin.get("generation", generation) != generation)

    def _renew(self) -> Opened:
        opened = self._open()  # Another process may have done the work while this one waited.
        if opened and not self._is_outdated(opened):
            return opened
        must_stop = self._is_managed and not self.managed.server().process()
        try:
            runner = self._connect()
            return self._current(runner) or self._export(runner)
        except LexwalkError as error:
            if not opened:
                raise
            say(f"Scoring from the earlier snapshot. {error}")
            return opened
        finally:
            if must_stop:
                self.managed.stop()

    def _connect(self) -> "Runner":
        self.recover()
        if self._is_managed and not self.database.holds_graph():
            from lexwalk.loader.sources.wordnets import read_source

            say(f"First run: setting up WordNet {DEFAULT_WORDNET} in {self.settings.home}. This takes about a minute.")
            self.database.load(lambda: read_source(DEFAULT_WORDNET, self.settings.cache), DEFAULT_WORDNET)
        return self.database.connect()

    def _current(self, runner: "Runner") -> Opened | None:
        """The snapshot, if it is in step with the database."""
        opened = self._open()
        in_step = opened and opened.origin.get("bookmark") == runner.bookmark() and not self._is_outdated(opened)
        return opened if in_step else None

    def _in_step(self) -> "tuple[Runner, Opened]":
        runner = self.runner()
        if opened := self._current(runner):
            return runner, opened
        with self.locked():
            runner = self.runner()
            return runner, self._current(runner) or self._export(runner)

    def _follow_write(self) -> None:
        try:
            self._in_step()
        except (InvalidGraphError, DatabaseError) as error:
            raise type(error)(
                f"The change is stored, but scores will follow it only after `lexwalk export`. {error}"
            ) from error

    def _export(self, runner: "Runner", upgrade: bool = False) -> Opened:
        from lexwalk.loader.writing.migrations import upgrade_graph
        from lexwalk.queries.exporter import export

        with stage("Exporting the snapshot"):
            exported = export(runner)
            if exported.state.format < FORMAT and (upgrade or self._is_managed):
                say(f"  upgrading the graph from format {exported.state.format} to {FORMAT}")
                upgrade_graph(runner, exported.graph)
                exported = export(runner)
            self._publish(exported, generations.current(self.settings.home) if self._is_managed else 0)
        return self._folder.open()

    def _publish(self, exported: "Export", generation: int) -> None:
        for leftover in self._folder.path.glob(f"**/{PARTIAL}*"):
            leftover.unlink(missing_ok=True)
        state, login = exported.state, self.settings.login
        origin = {
            "database": f"{login.uri}/{login.database}" if login else "managed",
            "generation": generation,
            "bookmark": exported.bookmark,
            "format": state.format,
            "loaded_from": state.loaded_from,
        }
        Snapshot.write(exported.graph, self._folder.path, origin)
