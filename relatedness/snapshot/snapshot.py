"""The snapshot: a Graph and the indexes derived from it, memory-mapped from a folder.

snapshot.json        names the current generation, and is replaced last
WORDNET-NOTICE.txt   the wordnet's copyright and licence notice
graph-IDENTITY/      one generation, named by a hash of the graph
    graph.columns
    NAME-VERSION.columns    an index, with the list of the graph's columns that it was built from
"""

import hashlib
import pkgutil
import re
import shutil
import threading
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from importlib import import_module
from itertools import filterfalse
from pathlib import Path
from typing import Any, TypeVar

import orjson

from lexwalk.errors import SnapshotError
from lexwalk.files import replacing
from lexwalk.garbage import no_collections
from lexwalk.graph import Graph
from lexwalk.progress import stage_if_slow
from lexwalk.relatedness.snapshot import columns
from lexwalk.relatedness.snapshot.columns import Columns
from lexwalk.relatedness.snapshot.inputs import INPUTS, UNKNOWN, WatchedGraph, changed, column_name
from lexwalk.schema import EdgeKind

FORMAT = 1
MANIFEST = "snapshot.json"
_GRAPH, _NOTICE = "graph.columns", "WORDNET-NOTICE.txt"
_REBUILD = "Run `lexwalk export`, with `--to` for a snapshot outside lexwalk's home, to rebuild it."

T = TypeVar("T")


class Snapshot:
    """One generation of a snapshot. It never changes, and threads can share it."""

    def __init__(self, folder: Path, *, writable: bool = False) -> None:
        """Open the current generation. Unless it is `writable`, a missing index is built in memory."""
        self.folder, self.writable = folder, writable
        self._shared: dict[Hashable, Any] = {}
        self._locks: dict[Hashable, threading.Lock] = {}
        while True:
            self._manifest = _read_manifest(folder)
            try:
                self.graph = _to_graph(columns.read(_generation(folder, self.identity) / _GRAPH))
                return
            except (FileNotFoundError, SnapshotError) as error:
                if self.is_current():  # Otherwise an export replaced it meanwhile.
                    raise SnapshotError(f"The snapshot at {folder} is damaged or cut short. {_REBUILD}") from error
            except OSError as error:
                raise _unreadable(folder, error) from error

    @classmethod
    def write(cls, graph: Graph, folder: Path, origin: Mapping[str, Any] | None = None) -> "Snapshot":
        """Replace the folder's snapshot atomically. An index stays if the columns that it read are the same."""
        from filelock import FileLock

        content, digest = columns.encode(_to_columns(graph)), hashlib.sha256()
        for buffer in content:
            digest.update(buffer)
        identity = digest.hexdigest()[:16]
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / ".lock"):
            generation = _generation(folder, identity)
            generation.mkdir(exist_ok=True)
            columns.write(generation / _GRAPH, content)
            if notice := (origin or {}).get("notice"):
                with replacing(folder / _NOTICE) as staged:
                    staged.write_text(f"{notice}\n", "utf-8")
            else:
                (folder / _NOTICE).unlink(missing_ok=True)
            earlier = set(folder.glob("graph-" + "[0-9a-f]" * len(identity))) - {generation}
            with suppress(OSError, SnapshotError):
                _keep_indexes(cls(folder), generation, origin or {})
            write_manifest(folder, identity, origin or {})
            for old in earlier:
                shutil.rmtree(old, ignore_errors=True)
            return cls(folder, writable=True)

    @property
    def identity(self) -> str:
        """A hash of the graph: equal graphs have equal identities, on any machine."""
        return str(self._manifest["identity"])

    @property
    def origin(self) -> Mapping[str, Any]:
        """What the exporter recorded about the database, such as its last transaction."""
        return dict(self._manifest["origin"])

    def is_current(self) -> bool:
        """Whether no export has replaced this snapshot since it was opened."""
        try:
            return _read_manifest(self.folder) == self._manifest
        except SnapshotError:
            return False

    def view(self, make: Callable[["Snapshot"], T]) -> T:
        """`make(self)`, made once and shared, as in `snapshot.view(Lexicon)`."""
        if make not in self._shared:
            with self._locks.setdefault(make, threading.Lock()):
                if make not in self._shared:
                    self._shared[make] = make(self)
        return self._shared[make]

    def stored(self, index: "Index") -> Columns:
        """An index as its file holds it, with its inputs."""
        return self.view(index.read_or_build)

    def has(self, index: "Index") -> bool:
        """Whether the index is built."""
        return (_generation(self.folder, self.identity) / index.file).exists()

    @contextmanager
    def building(self, *indexes: "Index") -> Iterator[None]:
        """Build the missing ones on other threads while the block runs. If one fails, its first use fails too."""
        with ThreadPoolExecutor() as pool:
            for each in filterfalse(self.has, indexes):
                pool.submit(self.view, each)
            yield

    def take_indexes(self, other: "Snapshot") -> None:
        """Move here the indexes of another folder's snapshot that hold for this graph too."""
        _keep_indexes(other, _generation(self.folder, self.identity), self.origin)

    def copy_to(self, folder: Path) -> "Snapshot":
        """Write a complete snapshot, with every index, so that it can be used read-only."""
        package = import_module("lexwalk.relatedness")
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            import_module(module.name)
        built = {each: self.stored(each) for each in _INDEXES}
        generation = _generation(folder, self.identity)
        generation.mkdir(parents=True, exist_ok=True)
        for each, content in built.items():
            columns.write(generation / each.file, columns.encode(content))
        return Snapshot.write(self.graph, folder, self.origin)


class _Watched(Snapshot):
    """A snapshot for one index's builder. It has views of its own, so that all it reads is seen."""

    def __init__(self, source: Snapshot) -> None:
        vars(self).update(vars(source), _shared={}, _locks={})
        self._source = source
        self.inputs: set[str] = set()
        self.graph = WatchedGraph(source.graph, self.inputs)

    def stored(self, index: "Index") -> Columns:
        found = self._source.stored(index)
        self.inputs.update(found.get(INPUTS, [UNKNOWN]))
        return found


@dataclass(frozen=True)
class Index:
    """Columns derived from a snapshot and kept with it. `snapshot.view(an_index)` gives them."""

    build: Callable[[Snapshot], Columns]
    file: str

    def __call__(self, snapshot: Snapshot) -> Columns:
        return {name: column for name, column in snapshot.stored(self).items() if name != INPUTS}

    def read_or_build(self, snapshot: Snapshot) -> Columns:
        path = _generation(snapshot.folder, snapshot.identity) / self.file
        with suppress(OSError, SnapshotError):
            return columns.read(path)
        name = re.split(r"-\d", path.stem)[0]  # without its version
        with no_collections(), stage_if_slow(f"Building the index {name}"):
            built = self.build(source := _Watched(snapshot))
            content = columns.encode({**built, INPUTS: sorted(source.inputs)})
        if snapshot.writable:
            # A full disk or a newer export only costs the next process a rebuild.
            with suppress(OSError):
                columns.write(path, content)
                return columns.read(path)
        return columns.decode(b"".join(content))


_INDEXES: list[Index] = []


def index(name: str, version: int | str, *, is_step: bool = False) -> Callable[[Callable[[Snapshot], Columns]], Index]:
    """Declare an index. Change its version whenever its content would change.

    A step serves only to build other indexes, and outlives more edits than they do. A complete snapshot has none.
    """

    def declare(build: Callable[[Snapshot], Columns]) -> Index:
        declared = Index(build, f"{name}-{version}.columns")
        if not is_step:
            _INDEXES.append(declared)
        return declared

    return declare


def write_manifest(folder: Path, identity: str, origin: Mapping[str, Any]) -> None:
    """Name the folder's current generation, and record where it came from."""
    manifest = {"format": FORMAT, "identity": identity, "origin": dict(origin)}
    with replacing(folder / MANIFEST) as staged:
        staged.write_bytes(orjson.dumps(manifest, option=orjson.OPT_INDENT_2))


def _keep_indexes(old: Snapshot, generation: Path, origin: Mapping[str, Any]) -> None:
    """Move to the new generation each index whose inputs are the same there."""
    earlier = _generation(old.folder, old.identity)
    if earlier == generation or old.origin.get("format") != origin.get("format"):  # Builders may ask for the format.
        return
    inputs = {}
    for path in set(earlier.glob("*.columns")) - {earlier / _GRAPH}:
        with suppress(SnapshotError):
            inputs[path] = set(columns.read(path).get(INPUTS, [UNKNOWN]))
    stale = changed(set().union(*inputs.values()), old.graph, _to_graph(columns.read(generation / _GRAPH)))
    for path in inputs:
        if inputs[path].isdisjoint(stale):
            path.replace(generation / path.name)


def _generation(folder: Path, identity: str) -> Path:
    return folder / f"graph-{identity}"


def _read_manifest(folder: Path) -> dict[str, Any]:
    try:
        manifest = orjson.loads((folder / MANIFEST).read_bytes())
        found = manifest["format"]
    except (FileNotFoundError, NotADirectoryError):
        raise SnapshotError(f"There is no snapshot at {folder}. Write one with `lexwalk export --to`.") from None
    except OSError as error:
        raise _unreadable(folder, error) from error
    except (ValueError, KeyError, TypeError) as error:
        raise SnapshotError(f"{folder / MANIFEST} is damaged. {_REBUILD}") from error
    if found != FORMAT:
        raise SnapshotError(f"The snapshot at {folder} has format {found}, and this lexwalk reads {FORMAT}. {_REBUILD}")
    return manifest


def _unreadable(folder: Path, error: OSError) -> SnapshotError:
    return SnapshotError(f"The snapshot at {folder} cannot be read: {error.strerror}. Check its permissions.")


def _to_columns(graph: Graph) -> Columns:
    tables = {(label,): table for label, table in graph.nodes.items()} | dict(graph.edges)
    return {column_name(of, key): table[key] for of, table in tables.items() for key in table}


def _to_graph(stored: Columns) -> Graph:
    nodes: dict[str, dict[str, Any]] = defaultdict(dict)
    edges: dict[EdgeKind, dict[str, Any]] = defaultdict(dict)
    for name, column in stored.items():
        *of, key = orjson.loads(name)
        (nodes[of[0]] if len(of) == 1 else edges[EdgeKind(*of)])[key] = column
    return Graph(dict(nodes), dict(edges))
