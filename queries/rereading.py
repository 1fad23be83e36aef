"""Reads again the part of the graph that some commits touched, which is far quicker than an export."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import Any, NamedTuple

from lexwalk.graph import Graph
from lexwalk.queries.changes import Changes, GraphChanges, Names, UnclearError
from lexwalk.queries.exporter import has_fixed_ends, kinds_of
from lexwalk.queries.runner import Runner, query
from lexwalk.schema import NEAR, NODES, EdgeKind

_MOST_EDGES = 30_000
"""For more, an export is quicker."""


class Reread(NamedTuple):
    changes: GraphChanges
    """Each node comes with all its edges, which replace those that it had."""
    has_claims: bool
    """Whether an added source claims any of those."""


def reread(runner: Runner, old: Graph, node_ids: Collection[int], edge_ids: Collection[int]) -> Reread:
    """What makes `old` the database's graph, if the two differ only in these nodes, their edges, and these edges.

    Raises UnclearError if it takes an export to tell.
    """
    ids = {"nodes": list(node_ids), "edges": list(edge_ids), "most": _MOST_EDGES}
    nodes, edges = runner.records(query("internal/touched"), ids)[0]
    if len(edges) == _MOST_EDGES:
        raise UnclearError
    changes: GraphChanges = defaultdict(lambda: Changes({}, {}, []))
    found = [(_label(labels), properties) for labels, properties in nodes]
    for label, keys in NODES.items():
        written = [{key: properties.get(key) for key in keys} for each, properties in found if each == label]
        names = [_name(each["name"]) for each in written]
        gone = _names_gone(runner, label, old.nodes[label]["name"], names) if node_ids else []
        if written or gone:
            changes[label] = Changes({(each["name"],): each for each in written}, {}, gone)
    for at, (type, start_labels, start, end_labels, end, properties) in enumerate(edges):
        if kind := _kind(type, _label(start_labels), _label(end_labels)):
            changes[kind].created[_name(start), _name(end), str(at)] = properties
    return Reread(dict(changes), any("added_values" in element[-1] for element in (*nodes, *edges)))


def _names_gone(runner: Runner, label: str, old: Sequence[str], touched: list[str]) -> list[Names]:
    """The earlier names of the nodes that were deleted or renamed, or lost the label."""
    count, named = runner.records(query("internal/count_named", labels=[label]), {"names": touched})[0]
    if not named == len(touched) == len(set(touched)):  # A name is there twice.
        raise UnclearError
    # Each untouched node has an old name. If no other old name is left over, none has gone.
    if count - len(touched) == len(old) - (len(set(touched).intersection(old)) if touched else 0):
        return []
    _, (names,) = runner.records(query("internal/export_nodes", labels=[label]), {"keys": ["name"]})[0]
    return [(name,) for name in set(old).difference(map(_name, names))]


def _kind(type: str, start: str | None, end: str | None) -> EdgeKind | None:
    """None if the edge is no part of the graph."""
    if not (start and end) or type == NEAR.type:
        return None
    if (kind := EdgeKind(type, start, end)) in kinds_of(type):
        return kind
    if has_fixed_ends(type):
        raise UnclearError
    return None


def _label(labels: Iterable[str]) -> str | None:
    """None if the node is not lexwalk's."""
    own = [label for label in labels if label in NODES]
    if len(own) > 1:
        raise UnclearError
    return own[0] if own else None


def _name(name: Any) -> str:
    if not isinstance(name, str):
        raise UnclearError
    return name
