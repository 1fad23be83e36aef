"""The kernel that sums a term over the nodes of many pairs of distributions."""

import math

import numpy as np

from lexwalk.relatedness.compiled import kernel

PRODUCT, MINIMUM, MEAN_ENTROPY, SKEWED_ENTROPY, LOG_RATIO = range(5)

_STRETCH = 1024
"""Nodes taken at a time, so that the pairs of a tile find each other's values in the cache."""
_TINY = 1e-300
_ROOT_HALF = int(np.float64(math.sqrt(0.5)).view(np.int64))
_ATANH = tuple(2 / math.log(2) / power for power in range(17, 0, -2))
# Reordering the sums is what lets them use vector instructions. The order is fixed once compiled.
_VECTORISED = {"fastmath": {"reassoc", "contract", "nsz"}, "error_model": "numpy"}


@kernel(inline="always")
def _log2(value: float) -> float:
    """To 1e-15, and finite at 0. The C library's would keep the loop around it from using vector instructions."""
    bits = np.float64(max(value, _TINY)).view(np.int64)
    exponent = (bits - _ROOT_HALF) >> 52
    mantissa = np.int64(bits - (exponent << 52)).view(np.float64)
    ratio = (mantissa - 1) / (mantissa + 1)
    square, series = ratio * ratio, 0.0
    for coefficient in _ATANH:
        series = series * square + coefficient
    return exponent + ratio * series


@kernel(**_VECTORISED)
def _stretch_sum(term: int, setting: float, rows: np.ndarray, logs: np.ndarray, a: int, b: int, start: int) -> float:
    total, nodes = 0.0, range(np.uint64(start), np.uint64(min(start + _STRETCH, rows.shape[1])))
    if term == PRODUCT:
        for i in nodes:
            total += np.float64(rows[a, i]) * rows[b, i]
    elif term == MINIMUM:
        for i in nodes:
            total += min(rows[a, i], rows[b, i])
    elif term == MEAN_ENTROPY:
        for i in nodes:
            both = np.float64(rows[a, i]) + rows[b, i]
            total -= both * _log2(both / 2)
    elif term == SKEWED_ENTROPY:
        for i in nodes:
            p, q = rows[a, i], rows[b, i]
            total -= p * _log2(setting * q + (1 - setting) * p) + q * _log2(setting * p + (1 - setting) * q)
    else:
        for i in nodes:
            p, q = np.float64(rows[a, i]), np.float64(rows[b, i])
            shared = (p - q) * (np.float64(logs[a, i]) - logs[b, i])
            total += shared if min(p, q) > 0 else setting * (p + q)
    return total


@kernel
def _precedes(p: np.ndarray, q: np.ndarray) -> bool:
    for i in range(len(p)):
        if p[i] != q[i]:
            return bool(p[i] < q[i])
    return True


@kernel
def sums(
    term: int, setting: float, rows: np.ndarray, logs: np.ndarray, left: np.ndarray, right: np.ndarray
) -> np.ndarray:
    """For each pair of rows p and q, the sum over the nodes of one of these terms.

    PRODUCT         p q
    MINIMUM         min(p, q)
    MEAN_ENTROPY    -(p + q) log((p + q) / 2)
    SKEWED_ENTROPY  -p log(setting q + (1 - setting) p), plus the same with p and q exchanged
    LOG_RATIO       (p - q) (log p - log q), or setting (p + q) where one is 0. It alone reads `logs`.
    """
    totals = np.zeros(len(left))
    # Rounding must not depend on which of the two came first.
    swapped = np.zeros(len(left), np.bool_)
    for pair in range(len(left)):
        swapped[pair] = _precedes(rows[right[pair]], rows[left[pair]])
    for start in range(0, rows.shape[1], _STRETCH):
        for pair in range(len(left)):
            a, b = (right[pair], left[pair]) if swapped[pair] else (left[pair], right[pair])
            totals[pair] += _stretch_sum(term, setting, rows, logs, a, b, start)
    return totals
