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
    replicates = {measure: bootstrap.correlations(each, rated.ratings) for measure, each in used.items()}
    results, differences, size = [], [], len(rated.pairs)
    for measure, (spearman, pearson) in replicates.items():
        scored = int(np.count_nonzero(~np.isnan(scores[measure])))
        figures = *estimate(spearman), *estimate(pearson)
        results.append(Evaluation(rated.name, measure, *figures, scored / size, scored, size, missing, rated.raters))
    first, *others = used
    for other in others:
        # Both are judged on the same pairs, so a pair that one drops is dropped for both.
        gaps = np.isnan(used[first] + used[other])
        ahead, behind = (
            bootstrap.correlations(np.where(gaps, np.nan, used[each]), rated.ratings)
            if gaps.any()
            else replicates[each]
            for each in (first, other)
        )
        for statistic, lead in zip(("spearman", "pearson"), ahead - behind, strict=True):
            differences.append(Difference(rated.name, first, other, statistic, *estimate(lead)))
    return Comparison(tuple(results), tuple(differences))
