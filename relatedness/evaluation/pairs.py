"""Scores of pairs against their human ratings."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from lexwalk.errors import InputError
from lexwalk.relatedness.evaluation.bootstrap import Bootstrap, estimate
from lexwalk.relatedness.evaluation.raters import Agreement
from lexwalk.relatedness.evaluation.results import Comparison, Difference, Evaluation
from lexwalk.relatedness.measures import Kind

Missing = Literal["median", "drop", "zero"]


@dataclass(frozen=True)
class Rated:
    """Pairs of words or sentences, with what people made of them."""

    name: str
    pairs: list[tuple[Any, Any]]
    ratings: np.ndarray
    raters: Agreement | None = None

    @property
    def kind(self) -> Kind:
        """Sentences, if most items have more than two words."""
        long = sum(isinstance(item, str) and len(item.split()) > 2 for pair in self.pairs for item in pair)
        return "sentence" if long > len(self.pairs) else "word"

    @property
    def is_binary(self) -> bool:
        """Whether the ratings only mark duplicates, with 1, and other pairs, with 0."""
        return bool(np.isin(self.ratings, (0, 1)).all())


def check_missing(missing: Any) -> None:
    if missing not in ("median", "drop", "zero"):
        raise InputError(f"Unscored pairs cannot take {missing!r}. Set missing to median, drop or zero.")


def filled(scores: np.ndarray, missing: Missing) -> np.ndarray:
    """The scores with each NaN replaced. It stays if it is to be dropped, or if no pair has a score.

    >>> filled(np.array([0.1, np.nan, 0.2, 0.9]), "median")
    array([0.1, 0.2, 0.2, 0.9])
    """
    unscored = np.isnan(scores)
    if missing == "drop" or unscored.all():
        return scores
    return np.where(unscored, np.median(scores[~unscored]) if missing == "median" else 0, scores)


def judge(rated: Rated, scores: Mapping[str, np.ndarray], missing: Missing, bootstrap: Bootstrap) -> Comparison:
    """Evaluate each measure's scores, and the lead of the first measure over each other one."""
    used = {measure: filled(each, missing) for measure, each in scores.items()}
    replicates = {measure: _statistics(rated, each, bootstrap) for measure, each in used.items()}
    results, differences, size = [], [], len(rated.pairs)
    for measure, found in replicates.items():
        scored = int(np.count_nonzero(~np.isnan(scores[measure])))
        figures = *estimate(found["spearman"]), *estimate(found["pearson"]), scored / size, scored, size
        precision = estimate(found["average_precision"]) if rated.is_binary else (None, None)
        results.append(Evaluation(rated.name, measure, *figures, missing, rated.raters, *precision))
    first, *others = used
    for other in others:
        # Both are judged on the same pairs, so a pair that one drops is dropped for both.
        gaps = np.isnan(used[first] + used[other])
        ahead, behind = (
            _statistics(rated, np.where(gaps, np.nan, used[each]), bootstrap) if gaps.any() else replicates[each]
            for each in (first, other)
        )
        differences += [Difference(rated.name, first, other, key, *estimate(ahead[key] - behind[key])) for key in ahead]
    return Comparison(tuple(results), tuple(differences))


def _statistics(rated: Rated, scores: np.ndarray, bootstrap: Bootstrap) -> dict[str, np.ndarray]:
    found = dict(zip(("spearman", "pearson"), bootstrap.correlations(scores, rated.ratings), strict=True))
    if rated.is_binary:
        found["average_precision"] = bootstrap.average_precision(scores, rated.ratings == 1)
    return found
