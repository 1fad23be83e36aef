"""The contents of a database as batches of nodes and then edges, and their creation over Bolt."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from lexwalk.graph import Graph, Table
from lexwalk.queries.runner import Row, Runner, query
from lexwalk.schema import EDGES, NEAR, NODES, RELATION_PROPERTIES, RELATIONS, edge_properties

SIZE = 10_000

_UNEXPORTED_KEYS = ("added_by", "added_values", "added_files", "measure", "score", "snapshot")
_VOCABULARY_KEYS = ("labels", "links", "reviewed", "tie")


class Nodes(NamedTuple):
    labels: list[str]
    rows: list[Any]
    """Each is an id, which edges refer to, and the properties."""


class Edges(NamedTuple):
    type: str
    rows: list[Any]
    """Each is the ids of the two ends, and the properties."""


Batch = Nodes | Edges


def chunks(items: Iterable[Any]) -> Iterator[list[Any]]:
    remaining = iter(items)
    return iter(lambda: list(islice(remaining, SIZE)), [])


def property_maps(table: Table, keys: Iterable[str]) -> Iterator[dict[str, Any]]:
    """The rows of a table, as plain values. Like the bulk importer, it stores no empty text or list."""
    columns = {key: table[key].tolist() if isinstance(table[key], np.ndarray) else table[key] for key in keys}
    if not columns:
        return ({} for _ in table["start"])
    rows = (zip(columns, row, strict=True) for row in zip(*columns.values(), strict=True))
    return ({key: value for key, value in row if value or value == 0} for row in rows)


def graph_batches(graph: Graph, record: Mapping[str, Any]) -> Iterator[Batch]:
    """`record` is stored on the Lexicon node."""
    first = graph_ids(graph)
    for label, table in graph.nodes.items():
        rows = (row | dict(record) if label == "Lexicon" else row for row in property_maps(table, NODES[label]))
        yield from (Nodes([label], chunk) for chunk in chunks(enumerate(rows, first[label])))
    for kind, table in graph.edges.items():
        starts, ends = (table["start"] + first[kind.start]).tolist(), (table["end"] + first[kind.end]).tolist()
        edges = zip(starts, ends, property_maps(table, edge_properties(kind)), strict=True)
        yield from (Edges(kind.type, chunk) for chunk in chunks(edges))


def graph_ids(graph: Graph) -> dict[str, int]:
    """The id of each label's first node, when all nodes are numbered in a row."""
    return dict(zip(graph.nodes, np.cumsum([0, *map(graph.count, graph.nodes)]).tolist(), strict=False))


def create(run: Callable[[str, dict[str, Any]], list[Row]], batches: Iterable[Batch], ids: dict[int, int]) -> None:
    """Create the batches' nodes and edges. `ids` leads from their ids to the database's, and gains the new nodes."""
    for batch in batches:
        if isinstance(batch, Nodes):
            text = query("internal/create_nodes", labels=batch.labels)
            made = run(text, {"rows": [properties for _, properties in batch.rows]})[0]["ids"]
            ids.update(zip((id for id, _ in batch.rows), made, strict=True))
        else:
            rows = [[ids[start], ids[end], properties] for start, end, properties in batch.rows]
            run(query("internal/create_edges", types=[batch.type]), {"rows": rows})


def constrain(runner: Runner) -> None:
    """Give each label its uniqueness constraint."""
    with runner.transaction() as transaction:
        for label in NODES:
            transaction.run(query("internal/constrain", labels=[label]))


def reserve_names(runner: Runner) -> None:
    """Register the names that edits use, so that an edit is one commit, and any other commit stands out."""
    keys = {key for properties in (*NODES.values(), *EDGES.values(), RELATION_PROPERTIES) for key in properties}
    types = [*RELATIONS, "SAME_AS", "BROADER", *(kind.type for kind in (*EDGES, NEAR))]
    names = {"labels": list(NODES), "types": types, "keys": sorted(keys.union(_UNEXPORTED_KEYS, _VOCABULARY_KEYS))}
    runner.write_batch(query("internal/reserve_names"), names)
