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
_VECTORISED = {"fastmath": {"reassoc", "contract", "nsz", "nnan"}, "error_model": "numpy"}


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
def _stretch_sum(
    term: int, setting: float, p: np.ndarray, q: np.ndarray, log_p: np.ndarray, log_q: np.ndarray
) -> float:
    total = 0.0
    if term == PRODUCT:
        for i in range(len(p)):
            total += np.float64(p[i]) * q[i]
    elif term == MINIMUM:
        for i in range(len(p)):
            total += min(p[i], q[i])
    elif term == MEAN_ENTROPY:
        for i in range(len(p)):
            both = np.float64(p[i]) + q[i]
            total -= both * _log2(both / 2)
    elif term == SKEWED_ENTROPY:
        for i in range(len(p)):
            total -= p[i] * _log2(setting * q[i] + (1 - setting) * p[i])
            total -= q[i] * _log2(setting * p[i] + (1 - setting) * q[i])
    else:
        for i in range(len(p)):
            a, b = np.float64(p[i]), np.float64(q[i])
            shared = (a - b) * (np.float64(log_p[i]) - log_q[i])
            total += shared if min(a, b) > 0 else setting * (a + b)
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
        swapped[pair] = term == SKEWED_ENTROPY and _precedes(rows[right[pair]], rows[left[pair]])
    for start in range(0, rows.shape[1], _STRETCH):
        stop = start + _STRETCH
        for pair in range(len(left)):
            a, b = (right[pair], left[pair]) if swapped[pair] else (left[pair], right[pair])
            totals[pair] += _stretch_sum(
                term, setting, rows[a, start:stop], rows[b, start:stop], logs[a, start:stop], logs[b, start:stop]
            )
    return totals
