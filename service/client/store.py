"""Keeps a client's snapshot and database: sets them up, and exports when the snapshot is behind."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from lexwalk.errors import DatabaseError, InvalidGraphError, LexwalkError
from lexwalk.loader.server.generations import JOURNAL
from lexwalk.progress import say, stage
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.service.client.freshness import Freshness, failure_record
from lexwalk.service.client.publisher import Publisher
from lexwalk.service.client.snapshot_folder import Opened, SnapshotFolder
from lexwalk.settings import PathLike, Settings

if TYPE_CHECKING:
    from lexwalk.graph import Graph
    from lexwalk.loader.server.managed import ManagedDatabase
    from lexwalk.loader.writing.database import Carried, Database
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
        self._publisher = Publisher(settings, self._folder)
        self._database: Database | None = None
        self._lock: Any = None
        self._making = threading.Lock()
        self._accepted: tuple[Opened, Freshness] | None = None

    def snapshot(self) -> Snapshot:
        """The snapshot to score from. The server is left as it was found.

        One that is missing or damaged is made again, and so is one that is behind the managed database.
        """
        accepted = self._accepted
        if accepted and accepted[0] is self._folder.unchanged() and accepted[1].holds():
            return accepted[0].snapshot
        opened = self._publisher.open() if self.has_database else self._folder.open()
        if not opened or not (freshness := self._publisher.freshness(opened.origin)).holds():
            opened, freshness = self._renew(opened)
        if freshness.failure:
            say(f"Scores are from the earlier snapshot until `lexwalk export` succeeds. {freshness.failure}")
        self._accepted = opened, freshness
        return opened.snapshot

    def runner(self) -> "Runner":
        """The database, set up and started if need be. The snapshot may be behind it."""
        if not self._publisher.is_unfinished() and (runner := self.database.connected()):
            return runner
        if not self._is_managed:
            return self.database.connect()
        with self.locked():
            was_running = self.managed.server().process()
            runner = self.connect()
        if not was_running:
            say(LEFT_RUNNING)
        return runner

    def connect(self) -> "Runner":
        """As `runner`, but use it within `locked`."""
        self._set_up()
        if self._is_managed and self.managed.is_unused():
            opened = None if self.managed.server().process() else self._fresh()  # No one else can have written.
            self.managed.prepare()
            if opened:
                self._publisher.record_unedited(self.managed, opened)
        return self.database.connect()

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
            if self._is_managed:
                self.snapshot()
            else:
                self._in_step()
        except (InvalidGraphError, DatabaseError) as error:
            say(f"Scores stay as they were until `lexwalk export` succeeds. {error}")

    def follow_write(self) -> None:
        """Export after a commit. If that fails, the error says that the commit stands."""
        try:
            self._in_step()
        except (InvalidGraphError, DatabaseError) as error:
            raise type(error)(
                f"The change is stored, but scores will follow it only when an export succeeds. {error}"
            ) from error

    @contextmanager
    def editing(self, *, affects_scores: bool = True) -> "Iterator[tuple[Transaction, Snapshot]]":
        """One write, and the snapshot of the graph that it starts from. A new snapshot follows its commit."""
        from lexwalk.service.client.editing import Edit

        with self.locked():
            runner, opened = self._in_step()
            edit = Edit(runner, self._publisher.database_folder())
            with edit.transaction() as transaction:
                yield transaction, opened.snapshot
            changes = transaction.changes if affects_scores else []
            if self._is_managed and edit.commits and changes is not None:
                with suppress(OSError, DatabaseError):  # The export then tries, and says what failed.
                    if bookmark := self._publisher.patch(self.managed, opened, changes, edit.commits):
                        edit.keep_claims(transaction, bookmark)
            self.follow_write()

    def load(self, wordnet: PathLike, loaded_from: str, carried: "Carried | None" = None) -> Path | None:
        """Make a wordnet the database's graph, and give the backup of the earlier one. Use it within `locked`."""
        from lexwalk.loader.sources.notices import read_notice
        from lexwalk.loader.sources.wordnets import VERSIONS, read_source, wordnet_folder
        from lexwalk.loader.writing.database import Load
        from lexwalk.service.client.warm_up import WarmUp

        cache = self.settings.cache
        notice = read_notice(wordnet_folder(wordnet, cache))

        def read() -> "Graph":
            if not (graph := read_source(wordnet, cache)).relations:
                say(f"{graph.name} has no relations, so only its definitions and shared words will relate its words.")
            return graph

        if wordnet not in VERSIONS:
            return self.database.load(Load(read, loaded_from, notice, carried))
        with WarmUp(self.settings.home) as warm_up:
            warm_up.compile_kernels()
            backup = self.database.load(Load(lambda: warm_up.build_indexes(read()), loaded_from, notice, carried))
            warm_up.finish(self._folder.open().snapshot)
        return backup

    def export(self, *, upgrade: bool = False) -> Snapshot:
        """Make the snapshot anew. Only with `upgrade` does the user's own database gain the present format."""
        with self.locked():
            return self._publisher.export(self.runner(), self.managed if self._is_managed else None, upgrade).snapshot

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
                kind = ManagedDatabase if self._is_managed else OwnDatabase
                self._database = kind(self.settings, self._publisher.publish)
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
        """Finish an interrupted edit, or give a home with only a snapshot its database. Use it within `locked`."""
        from lexwalk.service.client.warm_up import remove_draft

        remove_draft(self.settings.home)
        if self._publisher.is_unfinished() and (folder := self._publisher.database_folder()):
            from lexwalk.loader.edits.journal import Journal

            try:
                with stage("Finishing an edit that was interrupted"):
                    Journal(folder / JOURNAL, self.database.connect()).finish()
            except LexwalkError as error:  # The database must stay open to whoever would mend it.
                say(str(error))
        if self._is_managed and not self.database.holds_graph() and (opened := self._publisher.open()):
            from lexwalk.loader.writing.database import Load

            say(f"Making the database in {self.settings.home} from its snapshot.")
            loaded_from, notice = opened.origin.get("loaded_from") or "snapshot", opened.origin.get("notice", "")
            self.database.load(Load(lambda: opened.snapshot.graph, loaded_from, notice))

    def close(self) -> None:
        self._accepted = None
        self._folder.close()
        if self._database:
            self._database.close()

    def _renew(self, earlier: Opened | None) -> tuple[Opened, Freshness]:
        """Export for a score. If that fails, the earlier snapshot serves."""
        position = self._publisher.position(self._publisher.generation())
        try:
            with self.locked():
                opened = self._fresh() or self._export_and_stop()  # Another process may have done it meanwhile.
        except LexwalkError as error:
            if not (kept := self._publisher.open() or earlier):
                raise
            failure = failure_record(error, self._publisher.generation(), position)
            with suppress(LexwalkError), self.locked():  # A home that cannot be written still scores.
                kept = self._publisher.open() or kept
                if not self._publisher.freshness(kept.origin).holds():
                    kept = self._publisher.record(kept, failure=failure)
            return kept, self._publisher.freshness({**kept.origin, "failure": failure})
        return opened, self._publisher.freshness(opened.origin)

    def _export_and_stop(self) -> Opened:
        must_stop = self._is_managed and not self.managed.server().process()
        try:
            self._set_up()  # On a first run this loads the graph, which exports it too.
            if opened := self._fresh():
                return opened
            runner = self.connect()
            return self._current(runner) or self._catch_up(runner)
        finally:
            if must_stop:
                self.managed.stop()

    def _fresh(self) -> Opened | None:
        """The snapshot, if the database has nothing new for it. This starts nothing."""
        opened = self._publisher.open()
        return opened if opened and self._publisher.freshness(opened.origin).holds() else None

    def _set_up(self) -> None:
        self.recover()
        if self._is_managed and not self.database.holds_graph():
            say(f"First run: setting up WordNet {DEFAULT_WORDNET} in {self.settings.home}. This takes about a minute.")
            self.load(DEFAULT_WORDNET, DEFAULT_WORDNET)

    def _current(self, runner: "Runner") -> Opened | None:
        """The snapshot, if it is in step with the database. A graph that is known to be invalid is not read again."""
        if (
            not (opened := self._publisher.open())
            or not (freshness := self._publisher.freshness(opened.origin)).holds()
        ):
            return None
        if freshness.is_invalid:
            raise InvalidGraphError(freshness.failure)
        in_step = not freshness.failure if self._is_managed else opened.origin.get("bookmark") == runner.bookmark()
        return opened if in_step else None

    def _in_step(self) -> "tuple[Runner, Opened]":
        runner = self.runner()
        if opened := self._current(runner):
            return runner, opened
        with self.locked():
            runner = self.runner()
            return runner, self._current(runner) or self._catch_up(runner)

    def _catch_up(self, runner: "Runner") -> Opened:
        return self._publisher.catch_up(runner, self.managed if self._is_managed else None)
