"""The transition matrices of Hughes and Ramage (2007), section 3."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy import sparse

from lexwalk.errors import InputError
from lexwalk.graph import Graph
from lexwalk.relatedness.snapshot.matrices import edge_matrix, without_loops
from lexwalk.relatedness.walks.exact.nodes import spans
from lexwalk.relatedness.walks.exact.parameters import Parameters
from lexwalk.schema import AS_POS, DEFINED_WITH, ILLUSTRATED_WITH, RELATIONS, SENSE, EdgeKind, relation

OVERLAP = relation("OVERLAP")
"""Between synsets that share a TokenPOS. These edges follow from SENSE and are not stored."""

_NOT_IN_THE_PAPER = ("ALSO_SEE", "VERB_GROUP", "REGION_DOMAIN", "USAGE_DOMAIN", ILLUSTRATED_WITH.type)
_BY_LARGEST_SUM = {
    "leaky": (DEFINED_WITH, ILLUSTRATED_WITH),
    "leaky-senses": (DEFINED_WITH, ILLUSTRATED_WITH, SENSE),
    "types": (),
}
"""What each reading takes for the "frequency-count derived edges" of the paper's first footnote."""


class _Edges(NamedTuple):
    """One of the paper's edge types. A relation and its inverse are two."""

    kind: EdgeKind
    start: np.ndarray
    end: np.ndarray
    raw: np.ndarray
    """The paper's weights, before any normalisation."""
    edited: np.ndarray
    """The stored multipliers. They apply after normalising, or an edit to a node's only hypernym would cancel out."""
    type_weight: float


def transition_matrix(graph: Graph, parameters: Parameters) -> sparse.csr_array:
    """M, whose cell (i, j) is the probability of a step from node j to node i."""
    span = spans(graph)
    size = span["Synset"].stop
    starts, ends, weights, unedited = [], [], [], np.zeros(size)
    for kind, start, end, raw, edited, type_weight in _edge_types(graph, type_weights(graph, parameters)):
        kept = (raw > 0) & (edited > 0) & (type_weight > 0)
        start, end, raw = start[kept] + span[kind.start].start, end[kept] + span[kind.end].start, raw[kept]
        if parameters.normalisation != "pooled":
            totals = np.bincount(start, raw, size)
            raw = raw / (totals.max(initial=0) if kind in _BY_LARGEST_SUM[parameters.normalisation] else totals[start])
        starts.append(start)
        ends.append(end)
        weights.append(type_weight * raw * edited[kept])
        unedited += np.bincount(start, type_weight * raw, size)
    steps = sparse.csr_array((np.concatenate(weights), (np.concatenate(starts), np.concatenate(ends))), (size, size))
    # A heavy edit fills its own column to 1. As the divisor of all columns, it would change every walk.
    divisor = np.maximum(steps.sum(axis=1), unedited.max(initial=0) if parameters.leaks else 0)
    steps.data /= np.repeat(divisor, np.diff(steps.indptr))
    return sparse.csr_array(steps.T)


def type_weights(graph: Graph, parameters: Parameters) -> dict[str, tuple[float, float]]:
    """Each type's weight along its edges and against them: the model's 0 or 1, unless the caller set it."""
    relations = [*RELATIONS, *(kind.type for kind in graph.relations)]
    used = {AS_POS.type: True, SENSE.type: True, DEFINED_WITH.type: parameters.model != "link"}
    used |= dict.fromkeys([OVERLAP.type, *relations], parameters.model != "gloss")
    used |= dict.fromkeys(_NOT_IN_THE_PAPER, False)
    weights = {type: (float(is_used), float(is_used)) for type, is_used in used.items()}
    for type, (along, against) in parameters.edge_weights:
        if type not in weights:
            raise InputError(f"The walks have no edge type {type!r}. Choose from {', '.join(weights)}.")
        if along != against and (type not in relations or _is_symmetric(type)):
            raise InputError(f"{type} has no inverse to weigh apart. Give it one weight.")
        weights[type] = along, against
    if not any(map(any, weights.values())):
        raise InputError("Every edge type has weight 0, so the walk cannot move. Give at least one a positive weight.")
    return weights


def nmdf(counts: np.ndarray) -> np.ndarray:
    """Non-monotonic document frequency: exp(-(log r - mean)^2 / (2 variance)), over the words with a count r.

    >>> nmdf(np.array([1, 10, 100, 0])).round(3)
    array([0.472, 1.   , 0.472, 0.   ])
    """
    weights, used = np.zeros(len(counts)), counts > 0
    if used.any():
        logs = np.log(counts[used])
        weights[used] = np.exp(-((logs - logs.mean()) ** 2) / (2 * logs.var())) if np.ptp(logs) else 1
    return weights


def _edge_types(graph: Graph, weights: dict[str, tuple[float, float]]) -> Iterator[_Edges]:
    def stored(kind: EdgeKind, raw: np.ndarray, edited: np.ndarray) -> _Edges:
        table = graph.table(kind)
        return _Edges(kind, table["start"], table["end"], raw, edited, weights[kind.type][0])

    senses, as_pos, words = graph.table(SENSE), graph.table(AS_POS), graph.count("TokenPOS")
    yield stored(AS_POS, np.bincount(senses["start"], senses["weight"], words)[as_pos["end"]], as_pos["weight"])
    yield stored(SENSE, senses["weight"], np.ones(len(senses["weight"])))
    for kind in (DEFINED_WITH, ILLUSTRATED_WITH):
        uses = graph.table(kind)
        yield stored(kind, nmdf(np.bincount(uses["end"], uses["count"], words))[uses["end"]], uses["weight"])
    if weight := weights[OVERLAP.type][0]:
        members = (edge_matrix(graph, SENSE) > 0).astype(float)
        shared = without_loops(members.T @ members).tocoo()
        yield _Edges(OVERLAP, shared.row, shared.col, shared.data, np.ones(shared.nnz), weight)
    for kind in graph.relations:
        edges = without_loops(edge_matrix(graph, kind))
        directions = [edges + edges.T] if _is_symmetric(kind.type) else [edges, edges.T]
        for direction, weight in zip(directions, weights[kind.type], strict=False):
            each = sparse.coo_array(direction)
            yield _Edges(kind, each.row, each.col, np.ones(each.nnz), each.data, weight)


def _is_symmetric(type: str) -> bool:
    return type in RELATIONS and RELATIONS[type].symmetric
