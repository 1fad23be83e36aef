"""FAST (Chandran et al. 2014): STASIS with fuzzy words on their scales, each tied to the word that it modifies."""

from collections.abc import Sequence

import numpy as np

from lexwalk.relatedness.baselines.stasis import Stasis, Term, Values
from lexwalk.relatedness.fuzzy.scales import PaperScales
from lexwalk.relatedness.reading.degrees import PaperDegreeReader
from lexwalk.relatedness.reading.reader import Sentence
from lexwalk.relatedness.snapshot.snapshot import Snapshot

_FREQUENCY = 1e-4
"""Every fuzzy word gets this frequency, a common adjective's. Otherwise rarity would outweigh nearness on the scale."""


class Fast(Stasis):
    """A fuzzy word and its hedges, such as "very big", are one term. It and the word it modifies affect each other.

    In "huge dog" and "tiny dog", the two dogs are less alike because their sizes differ. In "huge dog" and "enormous
    idea", the two sizes are less alike because their nouns differ.
    """

    def __init__(
        self,
        snapshot: Snapshot,
        *,
        alpha: float = 0.2,
        beta: float = 0.6,
        delta: float = 0.85,
        semantic_threshold: float = 0.2,
        order_threshold: float = 0.4,
    ) -> None:
        thresholds = {"semantic_threshold": semantic_threshold, "order_threshold": order_threshold}
        super().__init__(snapshot, alpha=alpha, beta=beta, delta=delta, **thresholds)
        self._scales, self._degrees = snapshot.view(PaperScales), snapshot.view(PaperDegreeReader)

    def terms(self, sentence: Sentence) -> list[Term]:
        tokens, terms = sentence.tokens, super().terms(sentence)
        degrees = self._degrees.read(tokens)
        for degree in degrees:
            if degree.target >= 0:
                modified = terms[degree.target]
                associated = dict(modified.associated) | {degree.category: degree.value}
                terms[degree.target] = modified._replace(associated=tuple(sorted(associated.items())))
        for degree in reversed(degrees):
            word = min(terms[degree.at : degree.stop], key=lambda term: term.frequency)
            values = tuple(sorted(degree.values().items()))
            target = Term.of(tokens[degree.target]) if degree.target >= 0 else None
            terms[degree.start : degree.stop] = [Term(word.form, word.synsets, _FREQUENCY, values, (), target)]
        return terms

    def table(self, values: Sequence[Values]) -> np.ndarray:
        return self._scales.table([dict(each) for each in values])
