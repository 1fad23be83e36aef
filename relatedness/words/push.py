"""The kernels of the lift: a local push from a word's senses, and products of the sparse vectors it gives."""

import numpy as np

from lexwalk.relatedness.compiled import kernel


@kernel
def push(
    indptr: np.ndarray,
    indices: np.ndarray,
    weights: np.ndarray,
    seeds: np.ndarray,
    masses: np.ndarray,
    limit: np.float32,
    floor: np.float32,
    visits: np.ndarray,
    waiting: np.ndarray,
    queue: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """The unit vector of log(visits / floor) where that is positive, as sorted synsets and values.

    All mass is in units of its node's background. A node passes on what is waiting once that exceeds `limit`.
    `visits` and `waiting` must be zero, and are left so.
    """
    head, tail = 0, len(seeds)
    for i in range(len(seeds)):
        queue[i], waiting[seeds[i]] = seeds[i], masses[i]
    while head != tail:
        node = queue[head]
        head = head + 1 if head + 1 < len(queue) else 0
        amount, waiting[node] = waiting[node], 0
        visits[node] += amount
        for edge in range(np.uint64(indptr[node]), np.uint64(indptr[node + 1])):
            to = np.uint32(indices[edge])
            before = waiting[to]
            waiting[to] = before + amount * weights[edge]
            if before <= limit < waiting[to]:
                queue[tail] = to
                tail = tail + 1 if tail + 1 < len(queue) else 0
    kept = 0
    for node in range(len(visits)):
        queue[kept] = node
        kept += visits[node] + waiting[node] > floor
    synsets, values, squares = queue[:kept].copy(), np.empty(kept, np.float32), 0.0
    for i in range(kept):
        values[i] = np.log((visits[synsets[i]] + waiting[synsets[i]]) / floor)
        squares += values[i] * values[i]
    for i in range(kept):
        values[i] /= np.sqrt(squares)
    visits[:] = 0
    waiting[:] = 0
    return synsets, values


@kernel
def products(
    indptr: np.ndarray, indices: np.ndarray, values: np.ndarray, left: np.ndarray, right: np.ndarray, size: int
) -> np.ndarray:
    """The dot product of rows left[i] and right[i], summed in index order so that swapping them changes nothing."""
    dense, result = np.zeros(size, np.float32), np.empty(len(left))
    for pair in range(len(left)):
        spread = range(indptr[left[pair]], indptr[left[pair] + 1])
        for k in spread:
            dense[indices[k]] = values[k]
        total = 0.0
        for k in range(indptr[right[pair]], indptr[right[pair] + 1]):
            total += np.float64(dense[indices[k]]) * values[k]
        for k in spread:
            dense[indices[k]] = 0
        result[pair] = total
    return result
