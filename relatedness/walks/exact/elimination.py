"""Exact Gaussian elimination of the nodes with few edges from x = b + A x, which leaves a small core to iterate on."""

import numpy as np
from scipy import sparse

from lexwalk.relatedness.compiled import kernel
from lexwalk.relatedness.snapshot.columns import Columns
from lexwalk.relatedness.snapshot.matrices import without_loops

_MOST_FILL = 40
"""A node goes if joining its neighbours to each other adds at most this many edges more than it removes."""
_LEAST_GAIN = 0.02
"""Rounds end when one would remove less than this share of the nodes left."""
_RUN = 4096
"""Nodes are reordered only within runs of this many, which keeps relatives close in memory."""
_LIGHTEST = 1e-140
"""No edge gets lighter, so that no product of two underflows and cuts a path."""


def eliminate(steps: sparse.csr_array, return_probability: float) -> Columns:
    """Factor the system for A = (1 - return_probability) steps.

    Nodes are renumbered: `place` gives each one's number, the eliminated ones first and the core from `core` on.
    Row i of the sparse matrix `push` passes b[i] on to later nodes. After that,
    x[i] = b[i] / pivot[i] + (row i of `pull`) . x, in which an eliminated node draws on later nodes alone.
    """
    system, size = (1 - return_probability) * steps, steps.shape[0]
    remaining = np.arange(size)
    order, pivots, pulls, pushes = [], [], [], []
    while len(remaining):
        np.maximum(system.data, _LIGHTEST, out=system.data)
        pivot = np.maximum(1 - system.diagonal(), return_probability)  # a bound that only rounding can cross
        incoming = without_loops(system)
        outgoing = sparse.csr_array(incoming.T)
        chosen = _cheap_nodes(incoming, outgoing)
        if is_core := len(chosen) < _LEAST_GAIN * len(remaining):
            chosen = np.arange(len(remaining))
        # Runs of rows with one length let the CPU predict where each ends.
        chosen = chosen[np.lexsort((np.diff(incoming.indptr)[chosen], chosen // _RUN))]
        inverse = sparse.diags_array(1 / pivot[chosen])
        pull = sparse.csr_array(inverse @ incoming[chosen])
        order.append(remaining[chosen])
        pivots.append(pivot[chosen])
        pulls.append((pull, remaining))
        if is_core:
            break
        pushes.append((sparse.csr_array(inverse @ outgoing[chosen]), remaining))
        kept = np.delete(np.arange(len(remaining)), chosen)
        rest = system[kept]
        system, remaining = sparse.csr_array(rest[:, kept] + rest[:, chosen] @ pull[:, kept]), remaining[kept]
    place = np.argsort(np.concatenate(order)).astype(np.uint32)
    return {
        "place": place,
        "core": np.array([size - len(remaining)]),
        "pivot": np.concatenate(pivots),
        **_stacked("pull", pulls, place),
        **_stacked("push", pushes, place),
    }


def _cheap_nodes(incoming: sparse.csr_array, outgoing: sparse.csr_array) -> np.ndarray:
    """Nodes that add few edges when they go. No two are neighbours, so that all can go at once."""
    ins, outs = np.diff(incoming.indptr).astype(np.int64), np.diff(outgoing.indptr)
    if np.mean(ins == 0) >= _LEAST_GAIN:  # These go first and alone, so that no other node draws on their zeros.
        return np.flatnonzero(ins == 0)
    fill = ins * outs - ins - outs
    cheap = np.flatnonzero(fill <= _MOST_FILL)
    cheap = cheap[np.argsort((ins * outs)[cheap], kind="stable")]
    return _independent(cheap, incoming.indptr, incoming.indices, outgoing.indptr, outgoing.indices)


@kernel
def _independent(
    candidates: np.ndarray, in_starts: np.ndarray, sources: np.ndarray, out_starts: np.ndarray, targets: np.ndarray
) -> np.ndarray:
    chosen, blocked = np.zeros(len(in_starts) - 1, np.bool_), np.zeros(len(in_starts) - 1, np.bool_)
    for node in candidates:
        if not blocked[node]:
            chosen[node] = True
            for edge in range(in_starts[node], in_starts[node + 1]):
                blocked[sources[edge]] = True
            for edge in range(out_starts[node], out_starts[node + 1]):
                blocked[targets[edge]] = True
    return np.flatnonzero(chosen)


def _stacked(name: str, rounds: list[tuple[sparse.csr_array, np.ndarray]], place: np.ndarray) -> Columns:
    """The rows of all rounds as one matrix in the new numbering. Each comes with the nodes that its columns mean."""
    size = len(place)
    blocks = [
        sparse.csr_array((rows.data, place[nodes][rows.indices], rows.indptr), (rows.shape[0], size))
        for rows, nodes in rounds
    ]
    missing = size - sum(block.shape[0] for block in blocks)
    matrix = sparse.vstack([*blocks, sparse.csr_array((missing, size))], format="csr")
    matrix.sort_indices()
    return {
        f"{name}_starts": matrix.indptr.astype(np.uint32),
        f"{name}_nodes": matrix.indices.astype(np.uint32),
        f"{name}_weights": matrix.data,
    }
