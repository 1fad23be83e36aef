"""Applies an edit to a snapshot's graph, which gives what an export would, without reading Neo4j again."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, pairwise
from typing import Any

import numpy as np

from lexwalk.errors import InvalidGraphError
from lexwalk.graph import NODE_ORDER, NUMBER_TYPES, Graph, Table, edge_order, node_order
from lexwalk.queries.changes import GraphChanges, Names, UnclearError
from lexwalk.queries.exporter import edge_columns, kinds_of, node_table
from lexwalk.relatedness.snapshot.columns import JsonColumn
from lexwalk.schema import NODES, EdgeKind, Property, edge_properties


def patched(graph: Graph, changes: Iterable[GraphChanges], *, detaching: bool = False) -> Graph | None:
    """The graph after each of the changes in turn. None if it takes an export to tell.

    With `detaching`, each node that the changes name first loses its edges.
    """
    try:
        for each in filter(None, changes):
            graph = _Patch(graph, each, detaching).graph
    except (UnclearError, InvalidGraphError):
        return None
    return graph


class _Patch:
    def __init__(self, graph: Graph, changes: GraphChanges, detaching: bool) -> None:
        self._old, self._changes, self._detaching = graph, changes, detaching
        self._rows = {label: _rows_of(names, graph.nodes[label]["name"]) for label, names in _named(changes).items()}
        """The row of each node that the changes name, where new nodes follow the old ones."""
        self._moved: dict[str, np.ndarray] = {}
        """Where each of those rows is in the new table, or -1."""
        self._reordered: set[str] = set()
        """The labels in which some old node is no longer in its row."""
        self._detached: dict[str, np.ndarray] = {}
        """Whether each old node loses its old edges, for the labels that have such nodes."""
        nodes = {label: self._nodes(label) for label in NODES}
        kinds = {*graph.edges, *(kind for kind in changes if isinstance(kind, EdgeKind))}
        edges = {kind: self._edges(kind) for kind in sorted(kinds)}
        self.graph = Graph(nodes, {kind: table for kind, table in edges.items() if len(table["start"])})

    def _nodes(self, label: str) -> Table:
        table, size = {key: self._old.nodes[label][key] for key in NODES[label]}, self._old.count(label)
        if label not in self._changes:
            self._moved[label] = np.arange(size, dtype=np.int32)
            return table
        created, altered, deleted = self._changes[label]
        rows, written = self._rows[label], created | altered
        earlier = [rows.get(name) for (name,) in written]
        values = [{**each, "name": name} for (name,), each in written.items()]
        new = node_table(label, [0] * len(values), _columns(table, NODES[label], earlier, values))
        order = _merged_order(table, new)
        table = _appended(table, NODES[label], new)
        gone = [*(row for row in earlier if row is not None), *(rows[name] for (name,) in deleted)]
        order = order[~np.isin(order, gone)]
        if self._detaching:
            self._detached[label] = np.isin(np.arange(size), gone)
        moved = self._moved[label] = np.full(size + len(written), -1, np.int32)
        moved[order] = np.arange(len(order))
        for place, (name,) in enumerate(written, size):
            moved[rows.setdefault(name, place)] = moved[place]
        if not np.array_equal(moved[:size], np.arange(size)):
            self._reordered.add(label)
        return {key: _taken(column, order) for key, column in table.items()}

    def _edges(self, kind: EdgeKind) -> Table:
        old, properties = self._old.table(kind), edge_properties(kind)
        if kind not in kinds_of(kind.type):
            raise UnclearError
        table, start, end = {key: old[key] for key in properties}, old["start"], old["end"]
        ends_of = ((kind.start, start), (kind.end, end))
        gone = [np.flatnonzero(self._detached[label][rows]) for label, rows in ends_of if label in self._detached]
        if changes := self._changes.get(kind):
            created, altered, deleted = changes
            gone.append(self._edge_rows(kind, [*altered, *deleted]))
            earlier = [*gone[-1][: len(altered)].tolist(), *[None] * len(created)]
            columns = _columns(table, properties, earlier, [*altered.values(), *created.values()])
            table = _appended(table, properties, edge_columns(kind, columns, str))
            starts, ends = self._ends(kind, [*altered, *created])
            start, end = np.concatenate([start, starts]), np.concatenate([end, ends])
        elif not any(map(len, gone)) and not self._reordered & {kind.start, kind.end}:
            return {"start": start, "end": end, **table}
        kept = np.delete(np.arange(len(start)), np.concatenate([np.empty(0, int), *gone]))
        moved = {"start": self._moved[kind.start][start[kept]], "end": self._moved[kind.end][end[kept]]}
        if any((rows < 0).any() for rows in moved.values()):
            raise UnclearError
        table = moved | {key: _taken(column, kept) for key, column in table.items()}
        order = edge_order(table)
        return {key: _taken(column, order) for key, column in table.items()}

    def _edge_rows(self, kind: EdgeKind, pairs: list[Names]) -> np.ndarray:
        """The one old edge that joins each pair."""
        table = self._old.table(kind)
        keys, wanted = (
            start.astype(np.int64) << 32 | end
            for start, end in ((table["start"], table["end"]), self._ends(kind, pairs))
        )
        first = keys.searchsorted(wanted)
        if (keys.searchsorted(wanted, "right") != first + 1).any():
            raise UnclearError
        return first

    def _ends(self, kind: EdgeKind, pairs: list[Names]) -> tuple[np.ndarray, np.ndarray]:
        starts, ends = self._rows[kind.start], self._rows[kind.end]
        try:
            rows = np.array([(starts[start], ends[end]) for start, end, *_ in pairs], np.int32).reshape(-1, 2)
        except KeyError as error:
            raise UnclearError from error
        return rows[:, 0], rows[:, 1]


def _named(changes: GraphChanges) -> dict[str, set[str]]:
    """By label, the nodes that change and the ends of the edges that do."""
    named: dict[str, set[str]] = defaultdict(set)
    for kind, each in changes.items():
        for place, label in enumerate([kind] if isinstance(kind, str) else [kind.start, kind.end]):
            named[label].update(names[place] for names in chain(*each))
    return named


def _rows_of(wanted: set[str], names: Sequence[str]) -> dict[str, int]:
    return {name: row for row, name in enumerate(names) if name in wanted}


def _merged_order(old: Table, new: Table) -> np.ndarray:
    """The order of a Graph for the old nodes, which are in that order already, followed by the new ones."""
    keys, rows, size = [key for key in NODE_ORDER if key in old], node_order(new), len(old["name"])
    columns = [list(old[key]) for key in keys]
    wanted = ([new[key][row] for key in keys] for row in rows)
    places = [bisect(range(size), each, key=lambda row: [column[row] for column in columns]) for each in wanted]
    return np.insert(np.arange(size), places, size + rows)


def _columns(
    table: Table, keys: Iterable[str], earlier: list[int | None], values: list[dict[str, Any]]
) -> list[list[Any]]:
    """The written rows as Neo4j would give them: each is its values over its earlier row, if it has one."""

    def value(key: str, row: int | None, given: dict[str, Any]) -> Any:
        if key in given or row is None:
            return given.get(key)
        return table[key][row].item() if isinstance(table[key], np.ndarray) else table[key][row]

    return [[value(key, *each) for each in zip(earlier, values, strict=True)] for key in keys]


def _appended(table: Table, properties: Mapping[str, Property], rows: Table) -> dict[str, Any]:
    return {
        key: np.concatenate([table[key], np.array(rows[key], NUMBER_TYPES[type])])
        if type in NUMBER_TYPES
        else _joined([JsonColumn.of(table[key]), JsonColumn.of(rows[key])])
        for key, (type, _) in properties.items()
    }


def _taken(column: Any, rows: np.ndarray) -> Any:
    if np.array_equal(rows, np.arange(len(column))):
        return column
    if isinstance(column, np.ndarray):
        return column[rows]
    packed, bounds = JsonColumn.of(column), [0, *(np.flatnonzero(np.diff(rows) != 1) + 1).tolist(), len(rows)]
    if not len(rows):
        return []
    offsets, text = packed.offsets, packed.text.data
    runs = [text[offsets[rows[first]] : offsets[rows[last - 1] + 1] - 1] for first, last in pairwise(bounds)]
    return _packed(runs, np.diff(offsets)[rows])


def _joined(columns: list[JsonColumn]) -> JsonColumn:
    texts = [column.text.data[1:-1] for column in columns if len(column)]
    return _packed(texts, np.concatenate([np.diff(column.offsets) for column in columns]))


def _packed(runs: list[Any], sizes: np.ndarray) -> JsonColumn:
    """A column from runs of items that are JSON already. Each item's size counts the comma after it."""
    return JsonColumn(np.frombuffer(b"[" + b",".join(runs) + b"]", np.uint8), np.cumsum(np.r_[1, sizes]))
