"""The `align` measure: each word is matched with the closest in the other sentence, and contrasts cut the result."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from lexwalk.cancellation import CANCELLATION
from lexwalk.checks import number
from lexwalk.relatedness.compiled import in_parallel
from lexwalk.relatedness.scorer import Scorer
from lexwalk.relatedness.sentences import matching, word_similarity
from lexwalk.relatedness.sentences.alignment import Alignment
from lexwalk.relatedness.sentences.analysis import Analysis, Preparer
from lexwalk.relatedness.sentences.contrast_kinds import CONTRASTS
from lexwalk.relatedness.sentences.explaining import Explained, Totals, alignment
from lexwalk.relatedness.sentences.model import MODEL, USAGE, Model, blended
from lexwalk.relatedness.sentences.packing import Batch, ReadingTables, pack
from lexwalk.relatedness.sentences.sense_links import sense_links, strengths
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.relatedness.walks.lift import Lift
from lexwalk.relatedness.walks.synset_walks import WALKS
from lexwalk.relatedness.walks.usage_lift import with_usage
from lexwalk.relatedness.walks.usage_steps import usage_steps

PairScores = Callable[[np.ndarray, np.ndarray], np.ndarray]
"""From the places of two sentences to their score, for many pairs."""

_PAIRS_PER_THREAD = 50
_MATCHED_AT_ONCE = 5_000
_NO_PARTNERS = np.empty(0, np.int64)
_CELLS = 1_000_000
_MOST_TOKENS = 500_000
"""Packed at a time, which bounds the memory of a batch."""


class Align(Scorer[Analysis]):
    chunk = 20_000

    def __init__(self, snapshot: Snapshot, *, usage: float = 1.0, **costs: float) -> None:
        """Each of the `costs` is the share of the score that one such contrast takes at most."""
        super().__init__(snapshot)
        given = self.parameters() | costs
        self.model, self.costs = MODEL, np.array([number(kind.name, given[kind.name], 0, 1) for kind in CONTRASTS])
        with snapshot.building(WALKS[Lift.walk], usage_steps, sense_links):
            self._preparer = snapshot.view(Preparer)
        self.usage, self.lift = usage, with_usage(snapshot, usage=usage, weight=USAGE)

    @classmethod
    def parameters(cls) -> dict[str, Any]:
        return {"usage": 1.0} | {kind.name: kind.cost for kind in CONTRASTS}

    def prepare(self, item: Any) -> Analysis:
        return self._preparer.analyse(item)

    def pairs(self, items: Sequence[Analysis], left: np.ndarray, right: np.ndarray) -> np.ndarray:
        if not len(left):
            return np.empty(0)
        CANCELLATION.get().check()
        used, rows = np.unique([left, right], return_inverse=True)
        sentences = [items[at] for at in used.tolist()]
        if len(left) > 1 and _tokens(sentences) > _MOST_TOKENS:
            halves = slice(len(left) // 2), slice(len(left) // 2, None)
            return np.concatenate([self.pairs(items, left[half], right[half]) for half in halves])
        return self._among(sentences)(*rows)

    def matrix(self, rows: Sequence[Analysis], columns: Sequence[Analysis]) -> np.ndarray:
        """A list against itself takes half the work."""
        if rows is not columns or _tokens(rows) > _MOST_TOKENS:
            # Each part of the columns leaves room for many rows, or every row would pack them again.
            parts = 1 + 2 * _tokens(columns) // _MOST_TOKENS
            step, part = math.ceil(len(columns) / parts), super().matrix
            return np.hstack([part(rows, columns[start : start + step]) for start in range(0, len(columns), step)])
        score, scores, size = self._among(rows), np.empty((len(rows), len(rows))), len(rows)
        step = max(1, _CELLS // size)
        for start in range(0, size, step):
            left, right = np.triu_indices(min(step, size - start), start, size)
            scores[left + start, right] = scores[right, left + start] = score(left + start, right)
        return scores

    def explain(self, first: Any, second: Any) -> Alignment:
        """The score of two texts, taken apart."""
        analyses = [self.prepare(first), self.prepare(second)]
        left, right = np.array([0]), np.array([1])
        scores, outcome = _match(*pack(self.snapshot, analyses, self.lift), left, right, self.model, self.costs)
        share, embedded = self._embedding(analyses)
        a, b = map(Explained, analyses, outcome[:2])
        agreement, kept = scores[0].tolist()
        return alignment(a, b, outcome.contrasts, Totals(agreement, kept, share, float(embedded(left, right)[0])))

    def matches(
        self, items: Sequence[Analysis], left: np.ndarray, right: np.ndarray
    ) -> Iterator[tuple[float, list[int], list[int]]]:
        """For each pair: its score without an embedding, and the best match of each word of either text, or -1."""
        for start in range(0, len(left), _MATCHED_AT_ONCE):
            CANCELLATION.get().check()
            block = slice(start, start + _MATCHED_AT_ONCE)
            used, rows = np.unique([left[block], right[block]], return_inverse=True)
            batch, tables = pack(self.snapshot, [items[at] for at in used.tolist()], self.lift)
            bounds = np.cumsum([0, *batch.sizes[rows.T].ravel()])
            partners = np.empty(bounds[-1], np.int64)
            scores = _match(batch, tables, rows[0], rows[1], self.model, self.costs, partners)[0].prod(axis=1)
            every = partners.tolist()
            sides = (every[first:stop] for first, stop in pairwise(bounds.tolist()))
            yield from zip(scores.tolist(), sides, sides, strict=True)

    def walk_similarity(self, cosines: np.ndarray) -> np.ndarray:
        """The similarity that cosines of lift vectors, at `model.COARSENESS`, give to words."""
        return word_similarity.walk_similarity(cosines, self.model)

    def _among(self, sentences: Sequence[Analysis]) -> PairScores:
        packed, (share, embedded) = pack(self.snapshot, sentences, self.lift), self._embedding(sentences)

        def score(left: np.ndarray, right: np.ndarray) -> np.ndarray:
            agreement, kept = score_packed(*packed, left, right, self.model, self.costs)
            return blended(agreement, share, embedded(left, right)) * kept

        return score

    def _embedding(self, sentences: Sequence[Analysis]) -> tuple[float, PairScores]:
        """The share of the score that an embedding model has, and its similarities."""
        return 0, lambda left, _: np.zeros(len(left))


def score_packed(
    batch: Batch, tables: ReadingTables, left: np.ndarray, right: np.ndarray, model: Model, costs: np.ndarray
) -> np.ndarray:
    """Two rows: the agreement of each pair's words, and the share of it that the contrasts leave."""
    # A sentence is indexed once for a run of pairs, so the side that changes less goes first.
    if np.count_nonzero(np.diff(right)) < np.count_nonzero(np.diff(left)):
        left, right = right, left

    def part(start: int, stop: int) -> np.ndarray:
        return _match(batch, tables, left[start:stop], right[start:stop], model, costs)[0]

    return np.vstack(in_parallel(part, len(left), _PAIRS_PER_THREAD)).T


def _tokens(sentences: Sequence[Analysis]) -> int:
    return sum(len(sentence.words) for sentence in sentences)


def _match(
    batch: Batch,
    tables: ReadingTables,
    left: np.ndarray,
    right: np.ndarray,
    model: Model,
    costs: np.ndarray,
    partners: np.ndarray = _NO_PARTNERS,
) -> tuple[np.ndarray, matching.Outcome]:
    weights = model.weights(batch.words["kind"], batch.words["frequency"])
    return matching.score_pairs(left, right, batch, tables, weights, strengths(model), model, costs, partners)
