"""The client's calls that load, export and look after the database."""

from collections import Counter
from contextlib import nullcontext
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING

from lexwalk.checks import file_path
from lexwalk.errors import DatabaseError, InputError, SnapshotError
from lexwalk.progress import say, stage
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.service.client.base import Base
from lexwalk.service.client.store import DEFAULT_WORDNET, LEFT_RUNNING, Store
from lexwalk.settings import PathLike

if TYPE_CHECKING:
    from lexwalk.loader.edits.carry_over import CarryOver


@dataclass(frozen=True)
class Info:
    """What a result came from."""

    lexwalk: str
    graph: str
    identity: str
    """A hash of the graph. It is the same on any machine, and changes with any edit."""
    snapshot: str
    nodes: dict[str, int]
    edges: dict[str, int]

    def __str__(self) -> str:
        nodes = ", ".join(f"{count:,} {label}" for label, count in self.nodes.items() if label != "Lexicon")
        return (
            f"lexwalk {self.lexwalk}, {self.graph}, snapshot {self.identity}\nFolder: {self.snapshot}\n"
            f"Nodes: {nodes}\nEdges: {sum(self.edges.values()):,} of {len(self.edges)} types"
        )


@dataclass(frozen=True)
class Loaded:
    info: Info
    backup: str | None
    """Where the graph that was replaced is kept."""
    carried: tuple[str, ...] = ()
    """The user's sources that were carried over to the new graph."""
    left_out: tuple[str, ...] = ()
    """A line for each of their edges that has no place in it."""

    def __str__(self) -> str:
        lines = [str(self.info)]
        if self.carried or self.left_out:
            lines.append(f"Sources carried over: {len(self.carried):,}. Their edges left out: {len(self.left_out):,}.")
        if self.backup:
            lines.append(f"The earlier graph, with any edits made in Cypher, is kept at {self.backup}")
        return "\n".join(lines)


@dataclass(frozen=True)
class Status:
    managed: bool
    running: bool
    uri: str | None = None
    username: str | None = None
    password_file: str | None = None
    browser: str | None = None
    pid: int | None = None

    def __str__(self) -> str:
        if not self.managed:
            return f"Your own Neo4j answers at {self.uri}." if self.running else "Your own Neo4j cannot be used."
        if not self.running:
            return "Neo4j is stopped."
        return (
            f"Neo4j is running, as process {self.pid}.\nBrowser:  {self.browser}\nConnect:  {self.uri}\n"
            f"Username: {self.username}\nPassword: in the file {self.password_file}"
        )


class DatabaseCalls:
    """`lw.db`: the server, and dumps of what it holds."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def start(self) -> Status:
        """Start the managed Neo4j, and leave it up. The first use sets it up."""
        self._store.managed  # noqa: B018 (It refuses the user's own database.)
        with self._store.locked():
            self._store.runner()
            return self.status()

    def stop(self) -> Status:
        """End the managed Neo4j, and any Java process that an interrupted command left in this home."""
        managed = self._store.managed
        # A server can outlive its home, which the lock would make again.
        with self._store.locked() if self._store.settings.home.exists() else nullcontext():
            managed.stop()
        return self.status()

    def status(self) -> Status:
        """Whether the database runs, and how to reach it. This starts nothing."""
        if login := self._store.settings.login:
            runner = self._store.runner()
            try:
                runner.bookmark()
            except DatabaseError as error:
                say(str(error))
                return Status(False, False, login.uri, login.username)
            return Status(False, True, login.uri, login.username)
        server = self._store.managed.server()
        if not (process := server.process()):
            return Status(True, False)
        if self._store.managed.is_unused():  # Its address is not given out while its first use prepares it.
            with self._store.locked():
                pass
        return Status(True, True, server.uri, "neo4j", str(server.password_file), server.browser, process.pid)

    def dump(self, file: PathLike) -> str:
        """Write every node and edge of the database to a file, and give its path."""
        from lexwalk.loader.writing.dump import write_dump

        path = file_path(file)
        if path.is_dir() or not path.parent.is_dir():
            raise InputError(f"A dump cannot be written to {path}. Name a file in a folder that exists.")
        with self._store.locked():
            runner = self._store.runner()
            with stage("Dumping the database"):
                write_dump(runner, path)
        return str(path)

    def restore(self, file: PathLike) -> Loaded:
        """Put a dump in the place of the present graph, which is backed up first."""
        from lexwalk.loader.writing.dump import Dump

        dump = Dump(file_path(file))
        with self._store.locked() as database:
            self._store.recover()
            backup = database.restore(dump)
            return _loaded(self._store, self._store.export(), backup)

    def upgrade(self) -> Info:
        """Bring the graph in your own database to the present format. The managed one needs no asking."""
        return _info(self._store.export(upgrade=True))


class StorageCalls(Base):
    @property
    def db(self) -> DatabaseCalls:
        return DatabaseCalls(self._store)

    def load(self, wordnet: PathLike = DEFAULT_WORDNET, *, replace: bool = False) -> Loaded:
        """Load a version of WordNet, a folder of WordNet files or a WN-LMF file, and export it.

        Loading what is already there changes nothing. Another graph is only replaced with `replace`, after a backup.
        The sources that `add` gave it are carried over by sense key.
        """
        from lexwalk.loader.sources.wordnets import fingerprint
        from lexwalk.queries.state import read_state

        store, source = self._store, fingerprint(wordnet, self.settings.cache)
        with store.locked() as database:
            store.recover()
            if replace or not database.holds_graph():
                carried = _sources_to_carry(store, source)
                backup = store.load(wordnet, source, carried)
                store.connect()
                loaded = _loaded(store, store.snapshot(), backup)
                if not carried:
                    return loaded
                return Loaded(loaded.info, loaded.backup, tuple(carried.sources), tuple(carried.left_out))
            state = read_state(store.runner())
            if not state or state.loaded_from != source:
                raise InputError(
                    f"The database already holds {state.name if state else 'a graph'}. Give --replace (replace=True) "
                    "to back it up and load this in its place, or use another --home."
                )
            say(f"{state.name} is already loaded, and keeps its edits. --replace loads it afresh.")
            store.catch_up()
            return Loaded(self.info(), None)

    def export(self, to: PathLike | None = None) -> Info:
        """Make the snapshot anew from the database. `to` also gets a copy with every index, which scores alone."""
        from lexwalk.service.client.static_table import fetched_table

        folder = None if to is None else file_path(to)
        if folder and folder.exists() and not folder.is_dir():
            raise InputError(f"{folder} is a file, and a snapshot is a folder. Name a folder.")
        snapshot = self._store.export()
        if folder is None:
            return _info(snapshot)
        try:
            with stage("Writing the snapshot with all its indexes"):
                copy = snapshot.copy_to(folder)
            fetched_table(folder, self.settings.cache)
            return _info(copy)
        except OSError as error:
            raise SnapshotError(f"Could not write to {folder}: {error.strerror}. Choose another folder.") from error

    def info(self) -> Info:
        """Versions, counts and the snapshot's identity, to cite with a result."""
        return _info(self.snapshot)

    def browse(self, *, open: bool = True) -> Status:
        """Start the managed Neo4j, and open Neo4j Browser on it. The result tells how to log in."""
        import webbrowser

        status = self.db.start()
        self._store.catch_up()
        if open and status.browser:
            webbrowser.open(status.browser)
        return status


def _sources_to_carry(store: Store, loaded_from: str) -> "CarryOver | None":
    from lexwalk.loader.edits.carry_over import CarryOver

    if store.settings.login:  # An unfinished load there holds no graph, but may hold sources.
        return CarryOver.read(store.runner(), loaded_from)
    if not store.database.holds_graph():
        return None
    try:
        runner = store.database.connect()
        runner.bookmark()
    except DatabaseError as error:  # Replacing a database that will not start is a way to recover.
        say(f"{error}\nAny sources that you added cannot be carried over. Add their files again after the load.")
        return None
    return CarryOver.read(runner, loaded_from)


def _info(snapshot: Snapshot) -> Info:
    graph = snapshot.graph
    nodes = {label: graph.count(label) for label in graph.nodes}
    edges = Counter[str]()
    for kind, table in graph.edges.items():
        edges[kind.type] += len(table["start"])
    return Info(version("lexwalk"), graph.name, snapshot.identity, str(snapshot.folder), nodes, dict(edges))


def _loaded(store: Store, snapshot: Snapshot, backup: Path | None) -> Loaded:
    if not store.settings.login:
        say(LEFT_RUNNING)
    return Loaded(_info(snapshot), str(backup) if backup else None)
