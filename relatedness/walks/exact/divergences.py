"""Ways to compare two distributions, from section 4 of Hughes and Ramage (2007). Logarithms have base 2.

Each takes two arrays of one length, such as two results of `walk` or the same slice of both, and first scales them to
sum 1. The divergences `kl`, `skew` and `zkl` are directed, and are lower for closer distributions.
"""

import numpy as np
from numpy.typing import ArrayLike

from lexwalk.checks import number
from lexwalk.errors import InputError

GAMMA = 2.0
ALPHA = 0.99


def cosine(p: ArrayLike, q: ArrayLike) -> float:
    """Return p . q / (|p| |q|).

    >>> cosine([0.5, 0.5, 0.0], [0.0, 0.5, 0.5])
    0.5
    """
    p, q = _distributions(p, q)
    return min(float(p @ q / np.sqrt((p @ p) * (q @ q))), 1.0)


def jaccard(p: ArrayLike, q: ArrayLike) -> float:
    """Return the sum of min(p, q) over the sum of max(p, q).

    >>> round(jaccard([0.5, 0.5, 0.0], [0.0, 0.5, 0.5]), 3)
    0.333
    """
    p, q = _distributions(p, q)
    return float(np.minimum(p, q).sum() / np.maximum(p, q).sum())


def kl(p: ArrayLike, q: ArrayLike) -> float:
    """Return the Kullback-Leibler divergence, the sum of p log(p / q). It is infinite if q is 0 where p is not.

    >>> kl([1.0, 0.0], [0.25, 0.75]), kl([0.25, 0.75], [1.0, 0.0])
    (2.0, inf)
    """
    return max(_log_ratio(*_distributions(p, q)), 0.0)


def js(p: ArrayLike, q: ArrayLike) -> float:
    """Return the Jensen-Shannon divergence, the mean of KL(p, m) and KL(q, m) for m = (p + q) / 2. It is at most 1.

    >>> js([0.5, 0.5, 0.0], [0.0, 0.5, 0.5])
    0.5
    """
    return min((skew(p, q, 0.5) + skew(q, p, 0.5)) / 2, 1.0)


def skew(p: ArrayLike, q: ArrayLike, alpha: float = ALPHA) -> float:
    """Return Lee's skew divergence, KL(p, alpha q + (1 - alpha) p).

    >>> skew([1.0, 0.0], [0.0, 1.0], alpha=0.75)
    2.0
    """
    alpha = number("alpha", alpha, 0, 1, strictly=True)
    p, q = _distributions(p, q)
    mixture = np.where(p == q, p, alpha * q + (1 - alpha) * p)
    return max(_log_ratio(p, np.maximum(mixture, np.finfo(float).smallest_subnormal)), 0.0)


def zkl(p: ArrayLike, q: ArrayLike, gamma: float = GAMMA) -> float:
    """Return the Zero-KL divergence: the sum of p log(p / q), with `gamma` for the logarithm where q is 0.

    With a small gamma it can be below 0.

    >>> zkl([0.5, 0.5, 0.0], [0.0, 0.25, 0.75], gamma=2)
    1.5
    """
    gamma = number("gamma", gamma)
    p, q = _distributions(p, q)
    return _log_ratio(p[q > 0], q[q > 0]) + gamma * float(p[q == 0].sum())


def _log_ratio(p: np.ndarray, q: np.ndarray) -> float:
    p, q = p[p > 0], q[p > 0]
    with np.errstate(divide="ignore"):
        return float(p @ (np.log2(p) - np.log2(q)))


def _distributions(p: ArrayLike, q: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    first, second = _distribution("p", p), _distribution("q", q)
    if len(first) != len(second):
        raise InputError(f"p has {len(first):,} entries and q has {len(second):,}. Give two over the same nodes.")
    return first, second


def _distribution(name: str, given: ArrayLike) -> np.ndarray:
    try:
        values = np.asarray(given, float)
    except (TypeError, ValueError):
        raise InputError(f"{name} is {given!r:.80}. Give an array of numbers, such as a result of `walk`.") from None
    if values.ndim != 1:
        raise InputError(f"{name} has the shape {values.shape}. Give one distribution, as a flat array.")
    if not (values.min(initial=0) >= 0 and 0 < (largest := values.max(initial=0)) < np.inf):
        raise InputError(f"{name} is not a distribution. Its values must be finite, 0 or more, and not all 0.")
    values = values / largest
    return values / values.sum()
