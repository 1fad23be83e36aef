"""Approximate personalised PageRank by forward push, from a word's senses.

Each node has an estimate (`visits`) and a residual (`waiting`): probability that it has yet to pass to its neighbours.
Loops over edges have no `if`, which the processor would mispredict. Unsigned indices skip numba's test for negatives.
"""

from collections.abc import Sequence
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np

from lexwalk.relatedness.compiled import kernel
from lexwalk.relatedness.lexicon.readings import Reading
from lexwalk.relatedness.walks.prefetch import prefetch, prefetch_edges
from lexwalk.relatedness.walks.row_sums import sum_terms
from lexwalk.relatedness.walks.synset_walks import DAMPING
from lexwalk.relatedness.walks.vectors import Row

_ONE = np.uint64(1)
_AHEAD = np.uint64(8)
"""The edges of this many nodes in the queue are prefetched, which saves two thirds of the time."""
_TRACE = np.float32(1e-30)
"""What a pushed node keeps, so that 0 means that a node has not been reached."""
_ROOT_OF_HALF = np.float32(0.5**0.5).view(np.int32)


class Walk(NamedTuple):
    """The arrays of `walk_columns`, and the power of a sense's prior."""

    indptr: np.ndarray
    indices: np.ndarray
    weights: np.ndarray
    background: np.ndarray
    as_seed: np.ndarray
    in_vector: np.ndarray
    power: float


class Seeds(NamedTuple):
    """The nodes that several words start from, and their priors. A word's lie between two `bounds`."""

    bounds: np.ndarray
    nodes: np.ndarray
    priors: np.ndarray

    @classmethod
    def of(cls, nodes: Sequence[Sequence[int]], priors: Sequence[Sequence[float]]) -> "Seeds":
        return cls(
            np.fromiter(accumulate(map(len, nodes), initial=0), np.int64),
            np.fromiter(chain.from_iterable(nodes), np.int64),
            np.fromiter(chain.from_iterable(priors), np.float64),
        )

    @classmethod
    def of_senses(cls, readings: Sequence[Reading]) -> "Seeds":
        return cls.of([reading.synsets for reading in readings], [reading.weights for reading in readings])


class Scratch(NamedTuple):
    """One thread's working arrays. `waiting` and `visits` are zero between calls."""

    waiting: np.ndarray
    visits: np.ndarray
    queue: np.ndarray
    """A ring buffer. It can hold a seed twice, and any other node once."""
    pushed: np.ndarray
    nodes: np.ndarray
    terms: np.ndarray
    """With `nodes`, the terms of one word's vector. There is room for those of two walks."""

    @classmethod
    def of(cls, size: int) -> "Scratch":
        room = 2 << size.bit_length()
        (waiting, visits), (queue, pushed, nodes) = np.zeros((2, size), np.float32), np.empty((3, room), np.uint32)
        return cls(waiting, visits, queue, pushed, nodes, np.empty(room, np.float32))


@kernel(_nrt=False)
def add_mass(masses: np.ndarray, reached: np.ndarray, count: np.uint64, node: int, mass: np.float32) -> np.uint64:
    """Add to a node's mass. The first `count` of `reached` are the nodes that have any. Give their new number."""
    before = masses[node]
    masses[node], reached[count] = before + mass, node
    return count + np.uint64((before == 0) & (mass != 0))


@kernel(error_model="numpy", _nrt=False)
def _push(walk: Walk, seeds: np.ndarray, masses: np.ndarray, limit: np.float32, scratch: Scratch) -> np.uint64:
    """Push each node whose residual exceeds `limit`. Each amount is divided by its node's global PageRank.

    The result is left in `waiting`, and the nodes that it reached are listed in `nodes`. Give their number.
    """
    indptr, indices, weights = walk.indptr, walk.indices, walk.weights
    waiting, visits, queue, pushed, reached, _ = scratch
    ring = np.uint64(len(queue) - 1)
    head = fetched = tail = count = pushes = np.uint64(0)
    for i in range(len(seeds)):
        seed, mass = np.uint32(seeds[i]), np.float32((1 - DAMPING) * masses[i] / walk.background[seeds[i]])
        count = add_mass(waiting, reached, count, seed, mass + _TRACE)
        queue[tail] = seed
        tail += _ONE
    while head != tail:
        prefetch(indptr, queue[(head + _AHEAD + _AHEAD) & ring])
        while fetched != tail and fetched != head + _AHEAD:
            prefetch(visits, queue[fetched & ring])
            prefetch_edges(indices, weights, indptr[queue[fetched & ring]])
            fetched += _ONE
        node = queue[head & ring]
        head += _ONE
        amount, waiting[node] = waiting[node], _TRACE
        pushes = add_mass(visits, pushed, pushes, node, amount)
        for edge in range(np.uint64(indptr[node]), np.uint64(indptr[node + _ONE])):
            to, mass = np.uint32(indices[edge]), amount * weights[edge]
            before = waiting[to]
            count = add_mass(waiting, reached, count, to, mass)
            queue[tail & ring] = to
            tail += np.uint64((before <= limit) & (before + mass > limit))
    for i in range(pushes):
        waiting[pushed[i]] += visits[pushed[i]]
        visits[pushed[i]] = 0
    return count


@kernel(error_model="numpy")
def seed_masses(seeds: np.ndarray, priors: np.ndarray, power: float, factors: np.ndarray) -> np.ndarray:
    """The personalisation vector: each sense's prior ** power, times its factor, scaled to sum to 1."""
    masses, total = np.empty(len(seeds), np.float64), 0.0
    for i in range(len(seeds)):
        masses[i] = priors[i] ** power * factors[seeds[i]]
        total += masses[i]
    for i in range(len(seeds)):
        masses[i] /= total
    return masses


@kernel(error_model="numpy")
def _log(x: np.float32) -> np.float32:
    """The logarithm of a positive float32. A loop of these runs in CPU vectors, which one of `np.log` does not.

    With x = m 2^e and m near 1, it is e log 2 + 2 artanh((m - 1) / (m + 1)), and four terms of that series suffice.

    >>> all(abs(_log(x) / np.log(x) - 1) < 1e-6 for x in np.geomspace(1.001, 1e30, 999, dtype=np.float32))
    True
    """
    bits = np.float32(x).view(np.int32)
    exponent = np.int32(bits - _ROOT_OF_HALF) >> 23
    mantissa = np.int32(bits - (exponent << 23)).view(np.float32)
    s = (mantissa - np.float32(1)) / (mantissa + np.float32(1))
    series = np.float32(2) + s * s * (np.float32(2 / 3) + s * s * (np.float32(2 / 5) + s * s * np.float32(2 / 7)))
    return np.float32(exponent) * np.float32(np.log(2)) + s * series


@kernel(error_model="numpy", fastmath={"reassoc"})
def lift_terms(walk: Walk, senses: Seeds, word: int, limit: float, floor: float, scratch: Scratch) -> np.uint64:
    """Write the unit vector of in_vector * log(visits / floor), where that is positive. Give its number of terms."""
    waiting, nodes, terms = scratch.waiting, scratch.nodes, scratch.terms
    first, last = senses.bounds[word], senses.bounds[word + 1]
    masses = seed_masses(senses.nodes[first:last], senses.priors[first:last], walk.power, walk.as_seed)
    count, squares = np.uint64(0), 0.0
    for i in range(_push(walk, senses.nodes[first:last], masses, np.float32(limit), scratch)):
        node = nodes[i]
        lift = waiting[node] / np.float32(floor)
        nodes[count], terms[count], waiting[node] = node, lift, 0
        count += np.uint64(lift > 1)
    for i in range(count):
        terms[i] = _log(terms[i])
    for i in range(count):
        terms[i] *= walk.in_vector[nodes[i]]
        squares += terms[i] * terms[i]
    scale = np.float32(1 / np.sqrt(squares) if squares else 1.0)
    for i in range(count):
        terms[i] *= scale
    return count


@kernel
def lift_rows(walk: Walk, senses: Seeds, limit: float, floor: float, scratch: Scratch) -> list[Row]:
    rows = []
    for word in range(len(senses.bounds) - 1):
        count = lift_terms(walk, senses, word, limit, floor, scratch)
        rows.append(sum_terms(scratch.nodes[:count], scratch.terms[:count], len(scratch.waiting), np.bool_(False)))
    return rows
