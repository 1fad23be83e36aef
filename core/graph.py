"""The Graph value: what a source gives, Neo4j stores and a snapshot holds."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from lexwalk.schema import AS_POS, NODES, UNRELATED_TYPES, EdgeKind, Property, edge_properties, is_relation

Table = Mapping[str, Any]
"""Columns by name: numpy arrays for numbers, sequences for text and lists."""

NUMBER_TYPES = {"float": np.float64, "int": np.int32}
ENDS = {"start": Property("int"), "end": Property("int")}
NODE_ORDER = ("pos", "id", "name")
"""A label's nodes are sorted by those of these properties that it has."""


@dataclass(frozen=True, eq=False)
class Graph:
    """A table for each label and each kind of edge. An edge's `start` and `end` are rows of its labels' tables.

    Make one with `Graph.of` or `GraphBuilder`. Both sort the rows, so that equal graphs have equal tables.
    """

    nodes: Mapping[str, Table]
    edges: Mapping[EdgeKind, Table]

    def __post_init__(self) -> None:
        """Give the default to each label and property that a snapshot of an earlier format lacks."""
        nodes = {label: _completed(self.nodes.get(label, {}), NODES[label], "name") for label in NODES}
        edges = {kind: _completed(table, edge_properties(kind), "start") for kind, table in self.edges.items()}
        object.__setattr__(self, "nodes", nodes)
        object.__setattr__(self, "edges", edges)

    @classmethod
    def of(cls, nodes: Mapping[str, Table], edges: Mapping[EdgeKind, Table]) -> "Graph":
        """Sort the tables and cast their columns. An absent column takes its default."""
        sorted_nodes, new_row = {}, {}
        for label, properties in NODES.items():
            table = nodes.get(label, {"name": []})
            order = node_order(table)
            sorted_nodes[label], new_row[label] = _take(table, properties, order), np.argsort(order)
        sorted_edges = {}
        for kind, table in sorted(edges.items()):
            if len(table["start"]):
                start, end = new_row[kind.start][table["start"]], new_row[kind.end][table["end"]]
                moved = {**table, "start": start, "end": end}
                sorted_edges[kind] = _take(moved, ENDS | edge_properties(kind), edge_order(moved))
        return cls(sorted_nodes, sorted_edges)

    @property
    def name(self) -> str:
        """Such as "WordNet 3.0"."""
        return " + ".join(self.nodes["Lexicon"]["name"])

    @property
    def relations(self) -> list[EdgeKind]:
        """The kinds of edge that relate two synsets. One that says that they are unrelated is not among them."""
        return [kind for kind in self.edges if is_relation(kind) and kind.type not in UNRELATED_TYPES]

    def count(self, label: str) -> int:
        return len(self.nodes[label]["name"])

    def table(self, kind: EdgeKind) -> Table:
        """The edges of a kind, which may be none."""
        return self.edges.get(kind) or _take({}, ENDS | edge_properties(kind), np.empty(0, np.int64))

    def union(self, other: "Graph") -> "Graph":
        """The nodes and edges of both. Nodes of one name are one node, with this graph's properties."""
        nodes, moved = {}, {}
        for label, mine in self.nodes.items():
            theirs, row = other.nodes[label], {name: i for i, name in enumerate(mine["name"])}
            new = [i for i, name in enumerate(theirs["name"]) if name not in row]
            moved[label] = np.array([row.setdefault(name, len(row)) for name in theirs["name"]], np.int64)
            nodes[label] = {key: [*column, *(theirs[key][i] for i in new)] for key, column in mine.items()}
        edges = dict(self.edges)
        for kind, table in other.edges.items():
            table = {**table, "start": moved[kind.start][table["start"]], "end": moved[kind.end][table["end"]]}
            edges[kind] = {key: _joined(column, table[key]) for key, column in self.table(kind).items()}
        return Graph.of(nodes, edges)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Graph) and _same(self.nodes, other.nodes) and _same(self.edges, other.edges)


class GraphBuilder:
    """Collects nodes and edges by name, in any order."""

    def __init__(self) -> None:
        self.nodes: dict[str, dict[str, dict[str, Any]]] = {label: {} for label in NODES}
        self.edges: dict[EdgeKind, dict[tuple[str, str], dict[str, Any]]] = defaultdict(dict)

    def node(self, label: str, name: str, **properties: Any) -> dict[str, Any]:
        """Add a node unless it is there, and return its properties."""
        return self.nodes[label].setdefault(name, {"name": name, **properties})

    def edge(self, kind: EdgeKind, start: str, end: str, **properties: Any) -> dict[str, Any]:
        """Add an edge unless it is there, and return its properties."""
        return self.edges[kind].setdefault((start, end), properties)

    def word(self, lemma: str, pos: str) -> str:
        """Add a Token, its TokenPOS and the edge between them. Return the name of the TokenPOS."""
        name = f"{lemma}#{pos}"
        self.node("Token", lemma)
        self.node("TokenPOS", name, lemma=lemma, pos=pos)
        self.edge(AS_POS, lemma, name)
        return name

    def build(self, tables: Mapping[EdgeKind, Table] | None = None) -> Graph:
        """`tables` holds further kinds of edge. Their ends count the nodes in the order that they were added."""
        row = {label: {name: i for i, name in enumerate(nodes)} for label, nodes in self.nodes.items()}
        nodes = {label: _columns(list(rows.values()), NODES[label]) for label, rows in self.nodes.items()}
        edges = {
            kind: {
                "start": [row[kind.start][start] for start, _ in rows],
                "end": [row[kind.end][end] for _, end in rows],
                **_columns(list(rows.values()), edge_properties(kind)),
            }
            for kind, rows in self.edges.items()
        }
        return Graph.of(nodes, {**edges, **(tables or {})})


def node_order(table: Table) -> np.ndarray:
    """The rows as a Graph holds them. Synsets keep WordNet's own order, which puts relatives close in memory."""
    keys = list(zip(*(table[key] for key in NODE_ORDER if key in table), strict=True))
    return np.array(sorted(range(len(keys)), key=keys.__getitem__), np.int64)


def edge_order(table: Table) -> np.ndarray:
    """The rows by their ends. Edges that join the same nodes go by their properties, not by how they were stored."""
    ends = np.asarray(table["start"], np.int64) << 32 | np.asarray(table["end"], np.int64)
    order = np.argsort(ends, kind="stable")
    repeats = np.diff(ends[order], prepend=-1, append=-1) == 0
    tied = np.flatnonzero(repeats[:-1] | repeats[1:])
    columns = [table[key] for key in sorted(table.keys() - ENDS.keys())]

    def key(row: int) -> tuple[Any, ...]:
        values = (column[row] for column in columns)
        return ends[row], *(list(value) if isinstance(value, tuple) else value for value in values)

    order[tied] = sorted(order[tied].tolist(), key=key)
    return order


def _columns(rows: Sequence[Mapping[str, Any]], properties: Mapping[str, Property]) -> Table:
    return {key: [row.get(key, default) for row in rows] for key, (_, default) in properties.items()}


def _joined(first: Any, second: Any) -> Any:
    return np.concatenate([first, second]) if isinstance(first, np.ndarray) else [*first, *second]


def _completed(table: Table, properties: Mapping[str, Property], first: str) -> Table:
    absent = {key: each for key, each in properties.items() if key not in table}
    return {**table, **_take({}, absent, np.arange(len(table.get(first, ()))))} if absent else table


def _take(table: Table, properties: Mapping[str, Property], order: np.ndarray) -> Table:
    taken: dict[str, Any] = {}
    rows = order.tolist()
    for key, (type, default) in properties.items():
        column = table[key] if key in table else [default] * len(rows)
        if type in NUMBER_TYPES:
            taken[key] = np.asarray(column, NUMBER_TYPES[type])[order]
        else:
            values = map(list(column).__getitem__, rows)
            taken[key] = list(values if type == "string" else map(list, values))
    return taken


def _same(first: Any, second: Any) -> bool:
    if isinstance(first, Mapping):
        return first.keys() == second.keys() and all(_same(first[key], second[key]) for key in first)
    return np.array_equal(first, second) if isinstance(first, np.ndarray) else list(first) == list(second)
