"""Statistics with percentile bootstrap intervals. A resample is a row of counts: how often it drew each item."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from lexwalk.checks import whole

Interval = tuple[float, float]

MOST_RESAMPLES = 100_000
_CELLS_AT_ONCE = 100_000


@dataclass(frozen=True)
class Bootstrap:
    """Draws resamples. The seed and the number of items fix them, so two measures are compared on the same ones."""

    resamples: int = 1000
    seed: int = 0

    def __post_init__(self) -> None:
        whole("resamples", self.resamples, 0, MOST_RESAMPLES)
        whole("seed", self.seed, 0, 2**63 - 1)

    def replicates(self, statistic: Callable[[np.ndarray], np.ndarray], size: int) -> np.ndarray:
        """The statistic of the sample itself, then of each resample, along the last axis."""
        random, step = np.random.default_rng(self.seed), max(1, _CELLS_AT_ONCE // size)
        found = [statistic(np.ones((1, size)))]
        for start in range(0, self.resamples, step):
            rows = min(step, self.resamples - start)
            draws = random.integers(size, size=(rows, size)) + size * np.arange(rows)[:, None]
            found.append(statistic(np.bincount(draws.ravel(), minlength=draws.size).reshape(rows, size).astype(float)))
        return np.concatenate(found, axis=-1)

    def correlations(self, scores: np.ndarray, ratings: np.ndarray) -> np.ndarray:
        """A row of replicates for Spearman and one for Pearson. A pair whose score is NaN is left out."""
        kept = np.flatnonzero(~np.isnan(scores))
        if not len(kept):
            return np.full((2, 1 + self.resamples), np.nan)
        x, y = _Sample(scores[kept]), _Sample(ratings[kept])

        def both(counts: np.ndarray) -> np.ndarray:
            counts = counts.take(kept, axis=1)
            spearman = _correlation(x.ranks(counts), y.ranks(counts), counts)
            # Ranks are exact, so they tell a constant sample from rounding noise.
            return np.array([spearman, np.where(np.isnan(spearman), np.nan, _correlation(x.values, y.values, counts))])

        return self.replicates(both, len(scores))

    def share(self, hits: np.ndarray, among: np.ndarray | None = None) -> np.ndarray:
        """Replicates of the share of hits, among all items or those marked. NaN where there are none."""
        counted = np.ones(len(hits), bool) if among is None else among
        with np.errstate(invalid="ignore"):
            return self.replicates(lambda counts: (counts @ (hits & counted)) / (counts @ counted), len(hits))

    def mean(self, values: np.ndarray) -> np.ndarray:
        return self.replicates(lambda counts: counts @ values / len(values), len(values))

    def average_precision(self, scores: np.ndarray, positive: np.ndarray) -> np.ndarray:
        """Replicates of the mean, over the positives, of the precision down to each one's score. NaN is left out.

        >>> Bootstrap(0).average_precision(np.array([0.9, 0.8, 0.7, 0.1]), np.array([True, False, False, True]))
        array([0.75])
        """
        order = np.argsort(-scores)[: np.count_nonzero(~np.isnan(scores))]
        if not len(order):
            return np.full(1 + self.resamples, np.nan)
        ties = np.unique(-scores[order], return_index=True)[1]

        def statistic(counts: np.ndarray) -> np.ndarray:
            counts = counts.take(order, axis=1)
            found, seen = (np.add.reduceat(each, ties, axis=1) for each in (counts * positive[order], counts))
            precisions = found.cumsum(axis=1) / np.maximum(seen.cumsum(axis=1), 1)
            return np.vecdot(found, precisions) / found.sum(axis=1)

        with np.errstate(invalid="ignore"):
            return self.replicates(statistic, len(scores))


def estimate(replicates: np.ndarray) -> tuple[float, Interval | None]:
    """The sample's own value, and the middle 95% of the resamples that have one.

    >>> estimate(np.array([50.0, *range(101)]))
    (50.0, (2.5, 97.5))
    """
    defined = replicates[1:][~np.isnan(replicates[1:])]
    if not len(defined):
        return float(replicates[0]), None
    low, high = np.percentile(defined, [2.5, 97.5]).tolist()
    return float(replicates[0]), (low, high)


class _Sample:
    def __init__(self, values: np.ndarray) -> None:
        self.values = values / (np.abs(values).max() or 1)  # Squares of huge scores would overflow.
        self._order = np.argsort(values)
        _, self._tie, sizes = np.unique(values, return_inverse=True, return_counts=True)
        self._bounds = np.append(0, np.cumsum(sizes))

    def ranks(self, counts: np.ndarray) -> np.ndarray:
        """Each item's rank within each resample, up to scale and shift. Ties share their mean rank."""
        below = np.zeros((len(counts), counts.shape[1] + 1))
        np.cumsum(counts.take(self._order, axis=1), axis=1, out=below[:, 1:])
        below = below.take(self._bounds, axis=1)
        return (below[:, :-1] + below[:, 1:]).take(self._tie, axis=1)


def _correlation(x: np.ndarray, y: np.ndarray, counts: np.ndarray) -> np.ndarray:
    with np.errstate(invalid="ignore", divide="ignore"):
        x, y = (each - (np.vecdot(counts, each) / counts.sum(axis=1))[:, None] for each in (x, y))
        weighted = counts * x
        return np.clip(np.vecdot(weighted, y) / np.sqrt(np.vecdot(weighted, x) * np.vecdot(counts * y, y)), -1, 1)
