"""From raters' values for a word to one value on a scale."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, stdev


@dataclass(frozen=True)
class Defuzzified:
    """A row for `add`."""

    word: str
    category: str
    value: float
    spread: float
    source: str


def defuzzify(ratings: Sequence[float], low: float, high: float) -> tuple[float, float]:
    """The centroid and the spread of the fuzzy set that ratings from `low` to `high` make, on -1..1.

    A rating's membership is the share of raters who gave it, so the centroid is their mean. The spread is the sample
    standard deviation.

    >>> defuzzify([1, 2, 3], 0, 10)
    (-0.6, 0.2)
    """
    values = [2 * (rating - low) / (high - low) - 1 for rating in ratings]
    return round(fmean(values), 6) + 0.0, round(stdev(values), 6) if len(values) > 1 else 0.0
