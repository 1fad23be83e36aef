"""The `align-hybrid` measure: the agreement that `align` finds, joined with the cosine of two sentence embeddings."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from lexwalk.relatedness.embedding import load_embedder
from lexwalk.relatedness.sentences.align import Align
from lexwalk.relatedness.sentences.analysis import Analysis
from lexwalk.relatedness.sentences.model import BLEND
from lexwalk.relatedness.snapshot import Snapshot

_BLOCK = 5_000


class AlignHybrid(Align):
    def __init__(
        self,
        snapshot: Snapshot,
        *,
        model: Any = None,
        negation: float = BLEND.negation,
        opposite: float = BLEND.opposite,
        degree: float = BLEND.degree,
        number: float = BLEND.number,
        name: float = BLEND.name,
        roles: float = BLEND.roles,
    ) -> None:
        """`model` is a folder or a name on Hugging Face. The other parameters are those of `align`."""
        self._embedder = load_embedder(snapshot, model)
        super().__init__(
            snapshot, negation=negation, opposite=opposite, degree=degree, number=number, name=name, roles=roles
        )

    def cosines(self, sentences: Sequence[Analysis], left: np.ndarray, right: np.ndarray) -> np.ndarray:
        """Of the embeddings, from 0 to 1, and exactly 1 for equal ones."""
        vectors, cosines = self._embedder.embed([sentence.text for sentence in sentences]), np.empty(len(left))
        for start in range(0, len(left), _BLOCK):
            block = slice(start, start + _BLOCK)
            apart = vectors[left[block]] - vectors[right[block]]
            cosines[block] = 1 - np.einsum("ij,ij->i", apart, apart) / 2
        return np.maximum(cosines, 0)

    def _embedding(self, sentences: Sequence[Analysis], left: np.ndarray, right: np.ndarray) -> tuple[float, Any]:
        return BLEND.share, self.cosines(sentences, left, right) ** BLEND.embedding_curve
