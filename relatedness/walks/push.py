"""Approximate personalised PageRank by forward push, from a word's senses.

Each node has an estimate (`visits`) and a residual (`waiting`): probability that it has yet to pass to its neighbours.
"""

from typing import Any, NamedTuple

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import intrinsic

from lexwalk.relatedness.compiled import kernel

_ONE, _SIX, _LOW_BITS = np.uint64(1), np.uint64(6), np.uint64(63)
_AHEAD = np.uint64(3)
"""The edges of the node this far down the queue are prefetched, which saves a quarter of the time."""


class Scratch(NamedTuple):
    """One thread's working arrays. All but the queue are zero between calls."""

    waiting: np.ndarray
    visits: np.ndarray
    marks: np.ndarray
    """A bit for each node that may exceed the floor. It spares a scan of all nodes, which costs as much as a push."""
    queue: np.ndarray

    @classmethod
    def of(cls, size: int) -> "Scratch":
        # The queue is a ring buffer. It can hold a seed twice, and any other node once.
        queue = np.empty(2 << size.bit_length(), np.int32)
        return cls(np.zeros(size, np.float32), np.zeros(size, np.float32), np.zeros(size // 64 + 1, np.uint64), queue)


@intrinsic
def _prefetch(_context: Any, array: Any, _at: Any) -> Any:
    """Ask the processor to start loading `array[at]`. It never faults, whatever the position."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
        address, flag = builder.bitcast(builder.gep(data, [arguments[1]]), cgutils.voidptr_t), cgutils.int32_t
        kind = ir.FunctionType(ir.VoidType(), [address.type, flag, flag, flag])
        builder.call(
            builder.module.declare_intrinsic("llvm.prefetch", [address.type], kind), [address, *map(flag, (0, 3, 1))]
        )

    return types.void(array, types.int64), emit


@kernel
def mark(marks: np.ndarray, node: int) -> None:
    marks[np.uint64(node) >> _SIX] |= _ONE << (np.uint64(node) & _LOW_BITS)


@kernel
def take_marked(marks: np.ndarray, nodes: np.ndarray) -> int:
    """Clear the marks, write the nodes that had them in order, and give their number."""
    count = 0
    for block in range(len(marks)):
        bits, marks[block] = marks[block], 0
        while bits:
            nodes[count] = 64 * block + np.int64(trailing_zeros(bits))
            count += 1
            bits &= bits - _ONE
    return count


@kernel
def push(
    indptr: np.ndarray,
    indices: np.ndarray,
    weights: np.ndarray,
    seeds: np.ndarray,
    masses: np.ndarray,
    limit: np.float32,
    floor: np.float32,
    waiting: np.ndarray,
    visits: np.ndarray,
    marks: np.ndarray,
    queue: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """The sorted synsets whose visits exceed `floor`, and their visits divided by `floor`.

    Each amount is divided by its node's global PageRank. A node is pushed once its residual exceeds `limit`.
    """
    ring, notable = np.uint64(len(queue) - 1), min(limit, floor)
    head, tail = np.uint64(0), np.uint64(len(seeds))
    for i in range(len(seeds)):
        queue[i], waiting[seeds[i]] = seeds[i], masses[i]
        mark(marks, seeds[i])
    while head != tail:
        node = queue[head & ring]
        head += _ONE
        if tail - head > _AHEAD:
            coming = np.int64(indptr[queue[(head + _AHEAD) & ring]])
            for line in range(coming, coming + 48, 16):
                _prefetch(indices, line)
                _prefetch(weights, line)
        amount, waiting[node] = waiting[node], 0
        visits[node] += amount
        # This loop has no `if`, which the processor would mispredict. Unsigned indices skip numba's test for negatives.
        for edge in range(np.uint64(indptr[node]), np.uint64(indptr[node + 1])):
            to = np.uint64(np.uint32(indices[edge]))
            before = waiting[to]
            waiting[to] = after = before + amount * weights[edge]
            marks[to >> _SIX] |= np.uint64(after > notable) << (to & _LOW_BITS)
            queue[tail & ring] = to
            tail += np.uint64((before <= limit) & (after > limit))
    marked = take_marked(marks, queue)
    synsets, lifts, kept = np.empty(marked, np.int32), np.empty(marked, np.float32), 0
    for node in queue[:marked]:
        synsets[kept], lifts[kept] = node, (visits[node] + waiting[node]) / floor
        visits[node] = 0
        kept += lifts[kept] > 1
    waiting[:] = 0
    return synsets[:kept], lifts[:kept]


@kernel
def seed_masses(seeds: np.ndarray, priors: np.ndarray, power: float, factors: np.ndarray) -> np.ndarray:
    """The personalisation vector: each sense's prior ** power, times its factor, scaled to sum to 1."""
    masses = priors**power * factors[seeds]
    return masses / masses.sum()


@kernel
def lift_vector(
    indptr: np.ndarray,
    indices: np.ndarray,
    weights: np.ndarray,
    background: np.ndarray,
    as_seed: np.ndarray,
    in_vector: np.ndarray,
    damping: float,
    power: float,
    seeds: np.ndarray,
    priors: np.ndarray,
    limit: float,
    floor: float,
    waiting: np.ndarray,
    visits: np.ndarray,
    marks: np.ndarray,
    queue: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """The unit vector of in_vector * log(visits / floor) where that is positive, as sorted synsets and values."""
    masses = (1 - damping) * seed_masses(seeds, priors, power, as_seed) / background[seeds]
    synsets, values = push(
        indptr, indices, weights, seeds, masses, np.float32(limit), np.float32(floor), waiting, visits, marks, queue
    )
    squares = 0.0
    for i in range(len(values)):
        values[i] = np.log(values[i]) * in_vector[synsets[i]]
        squares += values[i] * values[i]
    if squares:
        values *= np.float32(1 / np.sqrt(squares))
    return synsets, values
