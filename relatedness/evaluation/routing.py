"""Labels against people's, and rankings against the texts that people found relevant."""

from collections.abc import Collection, Hashable, Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np

from lexwalk.relatedness.evaluation.bootstrap import Bootstrap, estimate
from lexwalk.relatedness.evaluation.results import (
    ClassificationEvaluation,
    Comparison,
    RetrievalEvaluation,
    coverage,
    leads,
)

if TYPE_CHECKING:
    from lexwalk.relatedness.search.classifier import Classification

DEPTH = 10
"""How many hits of a query are judged."""
_BINS = 10


def judge_labels(
    name: str,
    found: Mapping[str, Sequence["Classification"]],
    gold: Sequence[Hashable],
    known: Collection[Hashable],
    bootstrap: Bootstrap,
) -> Comparison:
    """Texts whose label is not `known` from the examples should be refused, and count for nothing else."""
    inside = np.array([label in known for label in gold])
    results, replicates = [], {}
    for measure, answers in found.items():
        right = np.array([each.best == label for each, label in zip(answers, gold, strict=True)])
        kept, confidence = np.array([each.label is not None for each in answers]), [each.confidence for each in answers]
        scored = ~np.isnan(confidence)
        replicates[measure] = bootstrap.share(right, inside)
        error = calibration_error(np.array(confidence)[inside & scored], right[inside & scored])
        kept_share, kept_right, refused = (
            float(Bootstrap(0).share(hits, among)[0])
            for hits, among in ((kept, inside), (right, kept & inside), (~kept, ~inside))
        )
        figures = (
            *estimate(replicates[measure]),
            error,
            kept_share,
            kept_right,
            refused,
            int((~inside).sum()),
            *coverage(scored),
        )
        results.append(ClassificationEvaluation(name, measure, *figures))
    return Comparison(tuple(results), leads(name, "accuracy", replicates))


def calibration_error(confidence: np.ndarray, right: np.ndarray) -> float:
    """The mean gap between confidence and accuracy, in ten bins of equal width (expected calibration error).

    >>> round(calibration_error(np.array([0.95, 0.95, 0.5, 0.5]), np.array([True, False, True, False])), 3)
    0.225
    """
    gaps = np.bincount(np.minimum(confidence * _BINS, _BINS - 1).astype(int), confidence - right)
    return float(np.abs(gaps).sum() / len(right)) if len(right) else np.nan


def judge_rankings(
    name: str,
    found: Mapping[str, Sequence[Sequence[Hashable]]],
    relevant: Sequence[Collection[Hashable]],
    bootstrap: Bootstrap,
) -> Comparison:
    """Each measure has the ids of the hits for each query, best first. Every query has a relevant id."""
    discounts, ranks = 1 / np.log2(np.arange(DEPTH) + 2), np.arange(1, DEPTH + 1)
    sizes = np.array([len(each) for each in relevant])
    ideal = discounts.cumsum()[np.minimum(sizes, DEPTH) - 1]
    results, replicates = [], {}
    for measure, rankings in found.items():
        hits = np.zeros((len(relevant), DEPTH))
        for row, (ranking, wanted) in enumerate(zip(rankings, relevant, strict=True)):
            hits[row, : len(ranking)] = [id in wanted for id in ranking[:DEPTH]]
        replicates[measure] = bootstrap.mean(hits @ discounts / ideal)
        means = float((hits / ranks).max(axis=1).mean()), float((hits.sum(axis=1) / sizes).mean())
        figures = *estimate(replicates[measure]), *means, *coverage(np.array([len(each) > 0 for each in rankings]))
        results.append(RetrievalEvaluation(name, measure, *figures))
    return Comparison(tuple(results), leads(name, "ndcg", replicates))
