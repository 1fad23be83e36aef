"""Which of a graph's columns an index reads, so that it can outlive every edit that leaves those alone."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import orjson

from lexwalk.graph import Graph, Table
from lexwalk.relatedness.snapshot.columns import JsonColumn
from lexwalk.schema import EdgeKind

INPUTS = "\0inputs"
"""The column in which an index's file lists them."""
UNKNOWN = "unknown"
"""Stands for the inputs of a file without that list. It changes with every edit."""
_KINDS, _RELATIONS = "kinds of edge", "relations"
"""Inputs that are no columns: the lists of those that the graph has."""


def column_name(of: tuple[str, ...], key: str) -> str:
    """`of` is a label or a kind of edge. A user's edge type can be any text, so the name is a JSON list."""
    return orjson.dumps([*of, key]).decode()


class WatchedGraph(Graph):
    """The same graph, which adds to `inputs` whatever is read from it."""

    _graph: Graph
    _inputs: set[str]

    def __init__(self, graph: Graph, inputs: set[str]) -> None:
        nodes = {label: _Table(table, (label,), inputs) for label, table in graph.nodes.items()}
        vars(self).update(nodes=nodes, edges=_Edges(graph.edges, inputs), _graph=graph, _inputs=inputs)

    @property
    def relations(self) -> list[EdgeKind]:
        self._inputs.add(_RELATIONS)  # So a graph's first taught score, which is a new kind of edge, changes no input.
        return self._graph.relations


def changed(inputs: set[str], old: Graph, new: Graph) -> set[str]:
    """Those of the inputs that differ between two stored graphs."""
    return {name for name in inputs if name == UNKNOWN or not _equal(_value(old, name), _value(new, name))}


class _Table(Table):
    def __init__(self, table: Table, of: tuple[str, ...], inputs: set[str]) -> None:
        self._table, self._of, self._inputs = table, of, inputs

    def __getitem__(self, key: str) -> Any:
        self._inputs.add(column_name(self._of, key))
        return self._table[key]

    def __contains__(self, key: object) -> bool:
        return key in self._table

    def __iter__(self) -> Iterator[str]:
        return iter(self._table)

    def __len__(self) -> int:
        return len(self._table)


class _Edges(Mapping[EdgeKind, Table]):
    def __init__(self, edges: Mapping[EdgeKind, Table], inputs: set[str]) -> None:
        self._edges, self._inputs = edges, inputs

    def __getitem__(self, kind: EdgeKind) -> Table:
        self._inputs.add(column_name(kind, "start"))  # That a kind has no edges is an input too.
        return _Table(self._edges[kind], kind, self._inputs)

    def __iter__(self) -> Iterator[EdgeKind]:
        self._inputs.add(_KINDS)
        return iter(self._edges)

    def __len__(self) -> int:
        return len(list(iter(self)))


def _value(graph: Graph, name: str) -> Any:
    if name in (_KINDS, _RELATIONS):
        return list(graph.edges) if name == _KINDS else graph.relations
    *of, key = orjson.loads(name)
    column = (graph.nodes.get(of[0], {}) if len(of) == 1 else graph.edges.get(EdgeKind(*of), {})).get(key)
    return column.text if isinstance(column, JsonColumn) else column


def _equal(first: Any, second: Any) -> bool:
    if isinstance(first, np.ndarray) or isinstance(second, np.ndarray):
        return np.array_equal(first, second)
    return bool(first == second)
