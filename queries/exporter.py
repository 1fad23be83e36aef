"""Neo4j to Graph: all that the schema names, checked, as it was at one moment."""

from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import numpy as np

from lexwalk.errors import DatabaseError, InvalidGraphError
from lexwalk.garbage import no_collections
from lexwalk.graph import Graph, Table
from lexwalk.queries.columns import checked, invalid
from lexwalk.queries.runner import Runner, query
from lexwalk.queries.state import State, finished_state
from lexwalk.schema import EDGES, NEAR, NODES, RELATIONS, SHARED_TYPES, EdgeKind, edge_properties, is_relation, relation

_ATTEMPTS, _THREADS, _TIMEOUT = 4, 3, 600
_KINDS = {kind.type: kind for kind in (*EDGES, *map(relation, RELATIONS))}
_LABELS = list(NODES)


class Export(NamedTuple):
    graph: Graph
    bookmark: str
    state: State


def export(runner: Runner) -> Export:
    """Read the graph. Neo4j's reads are not isolated from commits, so a read that overlaps one is done again."""
    earlier = None
    for _ in range(_ATTEMPTS):
        bookmark = runner.bookmark()
        state = finished_state(runner)
        try:
            graph = _read(runner)
        except (InvalidGraphError, DatabaseError):
            if runner.bookmark() == bookmark:
                raise
            continue
        # In a shared database, others' commits may never pause. Two equal reads show that they were not to our graph.
        if runner.bookmark() == bookmark or graph == earlier:
            return Export(graph, bookmark, state)
        earlier = graph
    raise DatabaseError("The graph kept changing while it was read. Run `lexwalk export` when the writes have ended.")


def kinds_of(type: str) -> list[EdgeKind]:
    """The edges of this type that are part of the graph."""
    return [_KINDS[type], relation(type)] if type in SHARED_TYPES else [_KINDS.get(type) or relation(type)]


def has_fixed_ends(type: str) -> bool:
    """Whether an edge of this type between other labels makes the graph invalid. Otherwise it is left out."""
    return type in _KINDS and type not in SHARED_TYPES


class _Nodes:
    """The nodes' tables, and the label and row of each Neo4j id."""

    def __init__(self, fetched: dict[str, Any]) -> None:
        self.tables = {label: node_table(label, *record) for label, record in fetched.items()}
        ids = [np.array(record["ids"], np.int64) for record in fetched.values()]
        order = np.argsort(np.concatenate(ids), kind="stable")
        self._ids = np.concatenate(ids)[order]
        self._labels = np.repeat(np.arange(len(ids)), list(map(len, ids)))[order]
        self._rows = np.concatenate([np.arange(len(each)) for each in ids])[order]
        for at in np.flatnonzero(np.diff(self._ids) == 0)[:1]:
            raise invalid(self.describe(self._ids[at]), f"is also a {_LABELS[self._labels[at + 1]]}")

    def find(self, ids: Any) -> tuple[np.ndarray, np.ndarray]:
        """Labels, as places in the schema, and rows. The label of a node that is not lexwalk's is -1."""
        at = np.minimum(np.searchsorted(self._ids, ids), len(self._ids) - 1)
        return np.where(self._ids[at] == ids, self._labels[at], -1), self._rows[at]

    def describe(self, id: int) -> str:
        label, row = map(int, self.find(id))
        return _describe(_LABELS[label], self.tables[_LABELS[label]]["name"][row], id)


@no_collections()
def _read(runner: Runner) -> Graph:
    kinds = [kind for type in runner.relation_types() if type != NEAR.type for kind in kinds_of(type)]
    kinds.sort(key=is_relation)  # The largest come first, so that no core is idle at the end.
    requests = [(query("internal/export_nodes", labels=[label]), list(keys)) for label, keys in NODES.items()]
    for kind in kinds:
        # The schema's types are read wherever they start, so that a misplaced edge is reported.
        start = [] if _KINDS.get(kind.type) == kind else [kind.start]
        requests.append((query("internal/export_edges", labels=start, types=[kind.type]), list(edge_properties(kind))))

    def fetch(request: tuple[str, list[str]]) -> Any:
        return runner.records(request[0], {"keys": request[1]}, timeout=_TIMEOUT)[0]

    # The server collects the next columns while Python checks these.
    with ThreadPoolExecutor(_THREADS) as pool:
        records: Iterator[Any] = pool.map(fetch, requests)
        nodes = _Nodes({label: next(records) for label in NODES})
        edges = {kind: _edge_table(kind, nodes, *next(records)) for kind in kinds}
    return Graph.of(nodes.tables, edges)


def _describe(label: str, name: Any, id: int) -> str:
    return f"({label} with id {id})" if name is None else f"({label} {name!r})"


def node_table(label: str, ids: list[int], columns: list[list[Any]]) -> Table:
    """Check the columns of a label's nodes, and give them by name."""
    names = columns[list(NODES[label]).index("name")]
    table = checked(columns, NODES[label], lambda row: _describe(label, names[row], ids[row]))
    if len(set(names)) < len(names):
        raise invalid(_describe(label, Counter(names).most_common(1)[0][0], 0), "is there twice")
    if label == "TokenPOS":
        for name, lemma, pos in zip(names, table["lemma"], table["pos"], strict=True):
            if name != f"{lemma}#{pos}":
                raise invalid(_describe(label, name, 0), f"must be named for its `lemma` and `pos`, {lemma}#{pos}")
    return table


def _edge_table(kind: EdgeKind, nodes: _Nodes, starts: list[int], ends: list[int], columns: list[list[Any]]) -> Table:
    (start_labels, start_rows), (end_labels, end_rows) = (nodes.find(np.array(ids, np.int64)) for ids in (starts, ends))

    def element(edge: int) -> str:
        return f"{nodes.describe(starts[edge])}-[{kind.type}]->{nodes.describe(ends[edge])}"

    fits = (start_labels == _LABELS.index(kind.start)) & (end_labels == _LABELS.index(kind.end))
    misplaced = ~fits & (start_labels >= 0) & (end_labels >= 0)
    if has_fixed_ends(kind.type) and misplaced.any():
        raise invalid(element(int(misplaced.argmax())), f"must lead from a {kind.start} to a {kind.end}")
    kept = np.flatnonzero(fits)
    if len(kept) < len(fits):
        columns = [[column[edge] for edge in kept] for column in columns]
    table = edge_columns(kind, columns, lambda row: element(kept[row]))
    return {"start": start_rows[kept], "end": end_rows[kept], **table}


def edge_columns(kind: EdgeKind, columns: list[list[Any]], element: Callable[[int], str]) -> Table:
    """Check the properties of a kind's edges, and give them by name. `element` names a row for an error."""
    table = checked(columns, edge_properties(kind), element)
    if is_relation(kind):
        for row, (first, second) in enumerate(zip(table["start_words"], table["end_words"], strict=True)):
            if len(first) != len(second):
                raise invalid(element(row), "has `start_words` and `end_words` of different lengths")
    return table
