"""The graph's edges as scipy matrices, with a row for each start node. Indexes are built from these."""

from typing import Any

import numpy as np
from scipy import sparse

from lexwalk.graph import Graph
from lexwalk.schema import EdgeKind


def edge_matrix(graph: Graph, kind: EdgeKind, values: np.ndarray | None = None) -> sparse.csr_array:
    """Start by end, holding each edge's `weight`, or else the given values."""
    table, shape = graph.table(kind), (graph.count(kind.start), graph.count(kind.end))
    matrix = sparse.csr_array((table["weight"] if values is None else values, (table["start"], table["end"])), shape)
    matrix.eliminate_zeros()
    return matrix


def both_ways(graph: Graph, kind: EdgeKind) -> sparse.csr_array:
    """A relation as the walks follow it: in both directions, and never from a synset to itself."""
    matrix = edge_matrix(graph, kind)
    return without_loops(matrix + matrix.T)


def without_loops(matrix: Any) -> sparse.csr_array:
    return sparse.csr_array(matrix - sparse.diags_array(matrix.diagonal()))


def stochastic(matrix: Any) -> sparse.csr_array:
    """Scale each row to sum 1. An empty row stays empty."""
    totals = matrix.sum(axis=1)
    return sparse.csr_array(sparse.diags_array(1 / np.where(totals > 0, totals, 1)) @ matrix)


def strongest(matrix: sparse.csr_array, count: int) -> sparse.csr_array:
    """Each row with only its `count` largest entries."""
    sizes, kept = np.diff(matrix.indptr), matrix.copy()
    crowded, start = np.flatnonzero(np.repeat(sizes > count, sizes)), np.repeat(np.arange(len(sizes)), sizes)
    by_strength = crowded[np.lexsort((matrix.indices[crowded], -matrix.data[crowded], start[crowded]))]
    kept.data[by_strength[crowded - matrix.indptr[start[crowded]] >= count]] = 0
    kept.eliminate_zeros()
    return kept
