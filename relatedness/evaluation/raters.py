"""How far the raters of a file agree with one another."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from lexwalk.relatedness.evaluation.bootstrap import Bootstrap


@dataclass(frozen=True)
class Rater:
    name: str
    rated: int
    mean: float
    spearman: float
    """With the mean of the other raters, as is `pearson`."""
    pearson: float


@dataclass(frozen=True)
class Agreement:
    count: int
    mean: float
    """The mean of `means`."""
    spread: float
    """The mean of `spreads`."""
    alpha: float
    """Krippendorff's, for interval data."""
    spearman: float
    """The mean over the raters, as is `pearson`: what a measure would reach by being as good as one of them."""
    pearson: float
    raters: tuple[Rater, ...] = field(repr=False)
    means: tuple[float, ...] = field(repr=False)
    """Each pair's mean rating."""
    spreads: tuple[float, ...] = field(repr=False)
    """Each pair's sample standard deviation, or NaN if it has one rating."""

    def __str__(self) -> str:
        return (
            f"{self.count} raters, mean {self.mean:.3f}, spread {self.spread:.3f}. Agreement: Krippendorff's alpha "
            f"{self.alpha:.3f}; one rater with the rest, Spearman {self.spearman:.3f} and Pearson {self.pearson:.3f}."
        )


def pair_means(ratings: np.ndarray) -> np.ndarray:
    """The mean of each row's ratings, or NaN if it has none."""
    counts = np.count_nonzero(~np.isnan(ratings), axis=1)
    # Rounded, so that the order of a sum does not break a tie.
    return (np.nansum(ratings, axis=1) / np.where(counts, counts, np.nan)).round(12)


def agreement(ratings: np.ndarray, names: Sequence[str]) -> Agreement:
    """Of a row for each pair and a column for each rater, with NaN where a rater gave none."""
    given = ~np.isnan(ratings)
    counts, totals = given.sum(axis=1), np.nansum(ratings, axis=1)
    means, shared = pair_means(ratings), counts > 1
    variances = np.nansum((ratings - means[:, None]) ** 2, axis=1) / np.where(shared, counts - 1, np.nan)
    raters = []
    for name, own, rated in zip(names, ratings.T, given.T, strict=True):
        others = (totals - own) / np.maximum(counts - 1, 1)
        # Rounded, so that the subtraction does not break ties.
        spearman, pearson = Bootstrap(0).correlations(np.where(shared, own, np.nan), others.round(10))[:, 0].tolist()
        raters.append(Rater(name, int(rated.sum()), _mean(own), spearman, pearson))
    return Agreement(
        count=len(raters),
        mean=_mean(means),
        spread=_mean(np.sqrt(variances)),
        alpha=_krippendorff(ratings[shared], variances[shared], counts[shared]),
        spearman=_mean(np.array([rater.spearman for rater in raters])),
        pearson=_mean(np.array([rater.pearson for rater in raters])),
        raters=tuple(raters),
        means=tuple(means.tolist()),
        spreads=tuple(np.sqrt(variances).tolist()),
    )


def _krippendorff(ratings: np.ndarray, variances: np.ndarray, counts: np.ndarray) -> float:
    """1 - the variance within a pair / the variance of all ratings."""
    if not len(ratings) or not (overall := np.nanvar(ratings, ddof=1)):
        return math.nan
    return float(1 - np.average(variances, weights=counts) / overall)


def _mean(values: np.ndarray) -> float:
    return math.nan if np.isnan(values).all() else float(np.nanmean(values))
