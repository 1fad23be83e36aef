"""Sparse vectors for words, and their dot products in bounded memory.

Every product is summed in float64 and in index order, so it is the same either way round, alone or in a matrix.
"""

import threading
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from lexwalk.cancellation import CANCELLATION
from lexwalk.relatedness.compiled import in_parallel, kernel
from lexwalk.relatedness.lexicon.readings import Reading
from lexwalk.relatedness.walks.prefetch import prefetch, prefetch_edges
from lexwalk.relatedness.walks.schedule import rounds

if TYPE_CHECKING:
    from scipy import sparse

Row = tuple[np.ndarray, np.ndarray]
"""Sorted int32 indices and their float32 values."""

_WORTH_A_THREAD = 200_000
"""Entries of vectors. Multiplying fewer takes less time than handing them over."""
_USUAL_LENGTH = 2500
"""The entries in the lift vector of a common word."""


class Vectors(NamedTuple):
    """A CSR matrix with sorted indices. Lift vectors are unit rows, with a column for each synset."""

    indptr: np.ndarray
    indices: np.ndarray
    values: np.ndarray
    width: int

    @classmethod
    def of(cls, rows: Sequence[Row], width: int) -> "Vectors":
        indices, values = zip((np.empty(0, np.int32), np.empty(0, np.float32)), *rows, strict=True)
        return cls(np.cumsum(list(map(len, indices))), np.concatenate(indices), np.concatenate(values), width)

    def cosines(self, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        """The cosine of unit rows `left[i]` and `right[i]`, for each i."""
        return np.minimum(self.products(left, self, right), 1)

    def products(self, rows: np.ndarray, other: "Vectors", others: np.ndarray) -> np.ndarray:
        """The dot product of row `rows[i]` and the other's row `others[i]`. It is quicker if `rows` is sorted."""

        def part(start: int, stop: int) -> np.ndarray:
            return _products(*self[:3], rows[start:stop], *other[:3], others[start:stop], self.width)

        least = 1 + _WORTH_A_THREAD * len(self.indptr) // (len(self.indptr) + len(self.indices))
        return np.concatenate(in_parallel(part, len(rows), least))

    def table(self, other: "Vectors") -> np.ndarray:
        """The product of each row with each row of the other."""
        return self.times_matrix(other.transposed())

    def transposed(self) -> "Vectors":
        starts, rows, values = _transposed(*self)
        return Vectors(starts[:-1], rows, values, len(self.indptr) - 1)

    def times_matrix(self, other: "Vectors") -> np.ndarray:
        """The matrix product, as a dense array."""
        table = np.zeros((len(self.indptr) - 1, other.width))

        def part(start: int, stop: int) -> None:
            _add_table(self.indptr[start : stop + 1], self.indices, self.values, *other[:3], table[start:stop])

        in_parallel(part, len(table), 16)
        return table

    def times(self, dense: np.ndarray) -> np.ndarray:
        """The product of each row with a dense float32 vector, summed in float32 for speed."""

        def part(start: int, stop: int) -> np.ndarray:
            return _times(self.indptr[start : stop + 1], self.indices, self.values, dense)

        return np.concatenate(in_parallel(part, len(self.indptr) - 1, 25_000))

    def to_scipy(self) -> "sparse.csr_array":
        from scipy import sparse

        return sparse.csr_array((self.values, self.indices, self.indptr), (len(self.indptr) - 1, self.width))


class Space(ABC):
    """A vector space: it gives each reading (a word as weighted senses) a sparse vector."""

    block = 8000
    """The most words whose vectors a batch of pairs holds, if they are of the usual length. They take 160 MB."""

    def __init__(self, width: int) -> None:
        self.width, self._threads = width, threading.local()

    @abstractmethod
    def row(self, reading: Reading) -> Row: ...

    @abstractmethod
    def estimates(self, reading: Reading) -> np.ndarray:
        """A quick estimate of the reading's dot product with every synset."""

    def dense(self, reading: Reading) -> np.ndarray:
        vector = np.zeros(self.width, np.float32)
        _scatter(vector, *self.row(reading))
        return vector

    def vectors(self, readings: Sequence[Reading]) -> Vectors:
        return Vectors.of([self.row(reading) for reading in readings], self.width)

    def product(self, first: Reading, second: Reading) -> float:
        if not hasattr(self._threads, "dense"):
            self._threads.dense = np.zeros(self.width, np.float32)
        return _product(*self.row(first), *self.row(second), self._threads.dense)

    def terms(self, first: Reading, second: Reading) -> tuple[np.ndarray, np.ndarray]:
        """The indices that both vectors have, and what each adds to the product."""
        (indices, values), (others, theirs) = self.row(first), self.row(second)
        shared, here, there = np.intersect1d(indices, others, assume_unique=True, return_indices=True)
        return shared, values[here].astype(np.float64) * theirs[there]

    def products(self, readings: Sequence[Reading], left: np.ndarray, right: np.ndarray) -> np.ndarray:
        """The dot product of `readings[left[i]]` and `readings[right[i]]`."""
        products = np.empty(len(left))
        for words, first_row, pairs, a, b in rounds(left, right, self._capacity(readings, left, right)):
            CANCELLATION.get().check()
            new = self.vectors([readings[word] for word in words.tolist()])
            if not first_row:
                held = new
            runs = np.argsort(b)
            products[pairs[runs]] = new.products(b[runs] - first_row, held, a[runs])
        return products

    def _capacity(self, readings: Sequence[Reading], left: np.ndarray, right: np.ndarray) -> int:
        """How many of these words' vectors fit in a block. Those of rare words are short, which a sample shows."""
        if len(readings) <= self.block:
            return self.block
        sample = np.random.default_rng(0).choice(np.r_[left, right], 500).tolist()
        length = len(self.vectors([readings[word] for word in sample]).indices) // len(sample)
        return self.block * _USUAL_LENGTH // min(max(length, _USUAL_LENGTH // 4), _USUAL_LENGTH)

    def table(self, rows: Sequence[Reading], columns: Sequence[Reading]) -> np.ndarray:
        """The product of every row with every column. It holds all their vectors at once."""
        down, across = self.vectors(rows), self.vectors(columns)
        # The second side is transposed, which costs less for the smaller one.
        return down.table(across) if len(rows) >= len(columns) else across.table(down).T


@kernel
def _scatter(dense: np.ndarray, indices: np.ndarray, values: np.ndarray) -> None:
    for k in range(len(indices)):
        dense[np.uint32(indices[k])] = values[k]


@kernel
def _clear(dense: np.ndarray, indices: np.ndarray) -> None:
    for k in range(len(indices)):
        dense[np.uint32(indices[k])] = 0


@kernel
def _gather(dense: np.ndarray, indices: np.ndarray, values: np.ndarray) -> float:
    """The dot product of a dense and a sparse vector. Unsigned indices skip numba's test for negatives."""
    total = 0.0
    for k in range(len(indices)):
        total += np.float64(dense[np.uint32(indices[k])]) * values[k]
    return total


@kernel
def _product(
    indices: np.ndarray, values: np.ndarray, others: np.ndarray, theirs: np.ndarray, dense: np.ndarray
) -> float:
    _scatter(dense, indices, values)
    total = _gather(dense, others, theirs)
    _clear(dense, indices)
    return total


@kernel
def _products(
    indptr: np.ndarray,
    indices: np.ndarray,
    values: np.ndarray,
    rows: np.ndarray,
    other_indptr: np.ndarray,
    other_indices: np.ndarray,
    other_values: np.ndarray,
    others: np.ndarray,
    width: int,
) -> np.ndarray:
    dense, products = np.zeros(width, np.float32), np.empty(len(rows))
    for i in range(len(rows)):
        mine = slice(indptr[rows[i]], indptr[rows[i] + 1])
        theirs = slice(other_indptr[others[i]], other_indptr[others[i] + 1])
        if i == 0 or rows[i] != rows[i - 1]:
            _scatter(dense, indices[mine], values[mine])
        products[i] = _gather(dense, other_indices[theirs], other_values[theirs])
        if i + 1 < len(rows) and rows[i] != rows[i + 1]:
            _clear(dense, indices[mine])
    return products


@kernel
def _times(indptr: np.ndarray, indices: np.ndarray, values: np.ndarray, dense: np.ndarray) -> np.ndarray:
    products = np.empty(len(indptr) - 1, np.float32)
    for row in range(len(products)):
        total = np.float32(0)
        for k in range(np.uint64(indptr[row]), np.uint64(indptr[row + 1])):
            total += dense[np.uint32(indices[k])] * values[k]
        products[row] = total
    return products


@kernel
def _transposed(
    indptr: np.ndarray, indices: np.ndarray, values: np.ndarray, width: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """An inverted index of the rows: where each column starts, the rows that have it, and their values."""
    starts = np.zeros(width + 2, np.int64)
    for column in indices:
        starts[column + 2] += 1
    starts = np.cumsum(starts)
    rows, moved = np.empty_like(indices), np.empty_like(values)
    for row in range(len(indptr) - 1):
        for k in range(indptr[row], indptr[row + 1]):
            rows[starts[indices[k] + 1]], moved[starts[indices[k] + 1]] = row, values[k]
            starts[indices[k] + 1] += 1
    return starts, rows, moved


@kernel
def _add_table(
    indptr: np.ndarray,
    indices: np.ndarray,
    values: np.ndarray,
    starts: np.ndarray,
    rows: np.ndarray,
    theirs: np.ndarray,
    table: np.ndarray,
) -> None:
    for row in range(len(table)):
        totals = table[row]
        for k in range(indptr[row], indptr[row + 1]):
            prefetch(starts, indices[min(k + 16, len(indices) - 1)])
            prefetch_edges(rows, theirs, starts[indices[min(k + 8, len(indices) - 1)]])
            value = np.float64(values[k])
            for at in range(np.uint64(starts[indices[k]]), np.uint64(starts[indices[k] + 1])):
                totals[np.uint32(rows[at])] += value * theirs[at]
