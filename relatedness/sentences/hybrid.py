"""The `align-hybrid` measure: the agreement that `align` finds, joined with the cosine of two sentence embeddings."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from lexwalk.relatedness.sentences.align import Align, PairScores
from lexwalk.relatedness.sentences.analysis import Analysis
from lexwalk.relatedness.sentences.contrast_kinds import CONTRASTS
from lexwalk.relatedness.sentences.model import BLEND
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.relatedness.words.embedding import load_embedder

_BLOCK = 5_000
_MOST_KEPT = 20_000


class AlignHybrid(Align):
    def __init__(self, snapshot: Snapshot, *, model: Any = None, **costs: float) -> None:
        """`model` is a folder or a name on Hugging Face. The other parameters are those of `align`."""
        self.embedder = load_embedder(snapshot, model)
        self._recent: dict[str, np.ndarray] = {}
        super().__init__(snapshot, **costs)

    @classmethod
    def parameters(cls) -> dict[str, Any]:
        return {"model": None, "usage": 1.0} | {kind.name: kind.hybrid_cost for kind in CONTRASTS}

    def embedded(self, texts: Sequence[str]) -> np.ndarray:
        """The texts' vectors. Recent ones are kept, as an index scores the same texts for one query after another."""
        if len(recent := self._recent) > _MOST_KEPT:
            recent = self._recent = {}
        new = [text for text in dict.fromkeys(texts) if text not in recent]
        recent.update(zip(new, self.embedder.embed(new), strict=True))
        return np.array([recent[text] for text in texts])

    def _embedding(self, sentences: Sequence[Analysis]) -> tuple[float, PairScores]:
        vectors = self.embedded([sentence.text for sentence in sentences])
        return BLEND.share, lambda left, right: cosines(vectors, left, right) ** BLEND.embedding_curve


def cosines(vectors: np.ndarray, left: np.ndarray, right: np.ndarray) -> np.ndarray:
    """Of unit rows `left[i]` and `right[i]`, at least 0. Taken from their distance, it is exactly 1 for equal rows."""
    found = np.empty(len(left))
    for start in range(0, len(left), _BLOCK):
        block = slice(start, start + _BLOCK)
        apart = vectors[left[block]] - vectors[right[block]]
        found[block] = 1 - np.einsum("ij,ij->i", apart, apart) / 2
    return np.maximum(found, 0)
