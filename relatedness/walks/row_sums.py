"""A sparse vector from its terms, which come in any order."""

from typing import Any

import numpy as np
from numba import types
from numba.extending import intrinsic

from lexwalk.relatedness.compiled import kernel

_ONE, _SIX, _LOW_BITS = np.uint64(1), np.uint64(6), np.uint64(63)


@intrinsic
def _count_bits(_context: Any, _bits: Any) -> Any:
    return types.uint64(types.uint64), lambda _context, builder, _signature, arguments: builder.ctpop(arguments[0])


@kernel(error_model="numpy", fastmath={"reassoc"})
def sum_terms(columns: np.ndarray, terms: np.ndarray, width: int, unit: bool) -> tuple[np.ndarray, np.ndarray]:
    """The distinct uint32 columns in order, and the sum of the terms of each. With `unit`, the sums get length 1.

    Each column sets a bit, and its place is the number of bits below that one. Unlike a sort, this has no branch.

    >>> sum_terms(np.array([70, 2, 70], np.uint32), np.array([1, 3, 3], np.float32), 100, True)
    (array([ 2, 70], dtype=int32), array([0.6, 0.8], dtype=float32))
    """
    bits, below, count = np.zeros(width // 64 + 1, np.uint64), np.empty(width // 64 + 1, np.uint64), np.uint64(0)
    for i in range(len(columns)):
        bits[columns[i] >> _SIX] |= _ONE << (columns[i] & _LOW_BITS)
    for block in range(len(bits)):
        below[block] = count
        count += _count_bits(bits[block])
    size = np.int64(count)
    indices, values, sums, squares = np.empty(size, np.int32), np.empty(size, np.float32), np.zeros(size), 0.0
    for i in range(len(columns)):
        own, lower = columns[i] >> _SIX, (_ONE << (columns[i] & _LOW_BITS)) - _ONE
        place = below[own] + _count_bits(bits[own] & lower)
        indices[place] = columns[i]
        sums[place] += terms[i]
    for i in range(size):
        squares += sums[i] * sums[i]
    scale = 1 / np.sqrt(squares) if unit and squares else 1.0
    for i in range(size):
        values[i] = sums[i] * scale
    return indices, values
