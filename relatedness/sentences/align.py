"""The `align` measure: each word meets its closest word in the other sentence, and contrasts cut the result."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from lexwalk.checks import number
from lexwalk.relatedness.compiled import in_parallel
from lexwalk.relatedness.reading.reader import Reader
from lexwalk.relatedness.scorer import Scorer
from lexwalk.relatedness.sentences import matching, word_similarity
from lexwalk.relatedness.sentences.alignment import Alignment
from lexwalk.relatedness.sentences.analysis import Analysis, Preparer
from lexwalk.relatedness.sentences.contrast_kinds import CONTRASTS
from lexwalk.relatedness.sentences.explaining import Explained, Totals, alignment
from lexwalk.relatedness.sentences.model import MODEL, Model, blended
from lexwalk.relatedness.sentences.packing import Batch, Meanings, pack
from lexwalk.relatedness.sentences.sense_links import strengths
from lexwalk.relatedness.snapshot.snapshot import Snapshot

PairScores = Callable[[np.ndarray, np.ndarray], np.ndarray]
"""From the places of two sentences to their score, for many pairs."""

_PAIRS_PER_THREAD = 50
_CELLS = 1_000_000
_MOST_TOKENS = 500_000
"""Packed at a time, which bounds the memory of a batch."""


class Align(Scorer[Analysis]):
    def __init__(self, snapshot: Snapshot, **costs: float) -> None:
        """Each parameter is the share of the score that one such contrast takes at most."""
        super().__init__(snapshot)
        given = self.parameters() | costs
        self.model, self.costs = MODEL, np.array([number(kind.name, given[kind.name], 0, 1) for kind in CONTRASTS])
        self._reader, self._preparer = snapshot.view(Reader), snapshot.view(Preparer)

    @classmethod
    def parameters(cls) -> dict[str, Any]:
        return {kind.name: kind.cost for kind in CONTRASTS}

    def prepare(self, item: Any) -> Analysis:
        return self._preparer.analyse(self._reader.read(item))

    def pairs(self, items: Sequence[Analysis], left: np.ndarray, right: np.ndarray) -> np.ndarray:
        if not len(left):
            return np.empty(0)
        used = np.zeros(len(items), bool)
        used[left] = used[right] = True
        sentences, rows = [items[at] for at in np.flatnonzero(used).tolist()], np.cumsum(used) - 1
        if len(left) > 1 and _is_too_much(sentences):
            halves = slice(len(left) // 2), slice(len(left) // 2, None)
            return np.concatenate([self.pairs(items, left[half], right[half]) for half in halves])
        return self._among(sentences)(rows[left], rows[right])

    def matrix(self, rows: Sequence[Analysis], columns: Sequence[Analysis]) -> np.ndarray:
        """A list against itself takes half the work."""
        if rows is not columns or _is_too_much(rows):
            return super().matrix(rows, columns)
        score, scores, size = self._among(rows), np.empty((len(rows), len(rows))), len(rows)
        step = max(1, _CELLS // size)
        for start in range(0, size, step):
            left, right = np.triu_indices(min(step, size - start), start, size)
            scores[left + start, right] = scores[right, left + start] = score(left + start, right)
        return scores

    def explain(self, first: Any, second: Any) -> Alignment:
        """The score of two texts, taken apart."""
        sentences = [self._reader.read(first), self._reader.read(second)]
        analyses = [self._preparer.analyse(sentence) for sentence in sentences]
        batch, meanings = pack(self.snapshot, analyses)
        left, right = np.array([0]), np.array([1])
        scores, outcome = matching.score_pairs(
            left, right, batch, meanings, *_tables(batch, self.model), self.model, self.costs
        )
        share, embedded = self._embedding(analyses)
        a, b = map(Explained, sentences, analyses, outcome[:2])
        agreement, kept = scores[0].tolist()
        return alignment(a, b, outcome.contrasts, Totals(agreement, kept, share, float(embedded(left, right)[0])))

    def walk_similarity(self, cosines: np.ndarray) -> np.ndarray:
        """The similarity that cosines of lift vectors, at `model.COARSENESS`, give to words."""
        return word_similarity.walk_similarity(cosines, self.model)

    def _among(self, sentences: Sequence[Analysis]) -> PairScores:
        packed, (share, embedded) = pack(self.snapshot, sentences), self._embedding(sentences)

        def score(left: np.ndarray, right: np.ndarray) -> np.ndarray:
            agreement, kept = score_packed(*packed, left, right, self.model, self.costs)
            return blended(agreement, share, embedded(left, right)) * kept

        return score

    def _embedding(self, sentences: Sequence[Analysis]) -> tuple[float, PairScores]:
        """The share of the score that an embedding model has, and its similarities."""
        return 0, lambda left, _: np.zeros(len(left))


def score_packed(
    batch: Batch, meanings: Meanings, left: np.ndarray, right: np.ndarray, model: Model, costs: np.ndarray
) -> np.ndarray:
    """Two rows: the agreement of each pair's words, and the share of it that the contrasts leave."""
    # A sentence is indexed once for a run of pairs, so the side that changes less goes first.
    if np.count_nonzero(np.diff(right)) < np.count_nonzero(np.diff(left)):
        left, right = right, left
    tables = _tables(batch, model)

    def part(start: int, stop: int) -> np.ndarray:
        return matching.score_pairs(left[start:stop], right[start:stop], batch, meanings, *tables, model, costs)[0]

    return np.vstack(in_parallel(part, len(left), _PAIRS_PER_THREAD)).T


def _is_too_much(sentences: Sequence[Analysis]) -> bool:
    return sum(len(sentence.words) for sentence in sentences) > _MOST_TOKENS


def _tables(batch: Batch, model: Model) -> tuple[np.ndarray, np.ndarray]:
    return model.weights(batch.words["kind"], batch.words["frequency"]), strengths(model)
