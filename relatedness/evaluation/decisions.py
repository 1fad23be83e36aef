"""Decisions against people's: entailment, duplicates, and the choice of a paraphrase."""

from collections.abc import Mapping, Sequence

import numpy as np

from lexwalk.relatedness.evaluation.bootstrap import Bootstrap, estimate
from lexwalk.relatedness.evaluation.results import (
    Comparison,
    EntailmentEvaluation,
    ParaphraseEvaluation,
    SameEvaluation,
    coverage,
    leads,
)

VERDICT = "verdict"
"""Its name among the measures that `evaluate` takes."""
ENTAILMENT, CONTRADICTION, NEUTRAL = ENTAILMENT_LABELS = "entailment", "contradiction", "neutral"
AS_ENTAILMENT = {
    "same": ENTAILMENT,
    "says_more": ENTAILMENT,
    "says_less": NEUTRAL,
    "contradicts": CONTRADICTION,
    "differs": NEUTRAL,
}

Labels = Sequence[str | None]
"""A verdict's label for each pair, or None where there is none."""


def judge_entailment(name: str, labels: Labels, gold: Sequence[str], bootstrap: Bootstrap) -> EntailmentEvaluation:
    """A pair with no verdict counts as wrong."""
    given, truth = np.array([AS_ENTAILMENT[label] if label else "" for label in labels]), np.array(gold)
    entailed = given == ENTAILMENT
    accuracy = estimate(bootstrap.share(given == truth))
    wrongly, found = (float(Bootstrap(0).share(entailed, truth == each)[0]) for each in (CONTRADICTION, ENTAILMENT))
    figures = *accuracy, wrongly, found, *coverage(given != "")
    return EntailmentEvaluation(name, VERDICT, *figures)


def judge_same(name: str, labels: Labels, duplicate: np.ndarray, bootstrap: Bootstrap) -> SameEvaluation:
    same = np.array([label == "same" for label in labels])
    precision, recall = estimate(bootstrap.share(duplicate, same)), estimate(bootstrap.share(same, duplicate))
    scored = np.array([label is not None for label in labels])
    figures = *precision, *recall, int(same.sum()), *coverage(scored)
    return SameEvaluation(name, VERDICT, *figures)


def judge_paraphrases(name: str, scores: Mapping[str, np.ndarray], bootstrap: Bootstrap) -> Comparison:
    """Each measure has a row of scores for each text: the paraphrase's, then the others'. A tie or a NaN is wrong."""
    results, replicates = [], {}
    for measure, each in scores.items():
        replicates[measure] = bootstrap.share(each[:, 0] > each[:, 1:].max(axis=1))
        figures = *estimate(replicates[measure]), *coverage(~np.isnan(each).any(axis=1))
        results.append(ParaphraseEvaluation(name, measure, *figures))
    return Comparison(tuple(results), leads(name, "accuracy", replicates))
