"""The `align` measure: each word meets its closest word in the other sentence."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from lexwalk.relatedness.scorer import Scorer
from lexwalk.relatedness.sentences.alignment import Alignment, Match, Span
from lexwalk.relatedness.sentences.reader import Reader, Sentence
from lexwalk.relatedness.snapshot import Snapshot
from lexwalk.relatedness.words.lift import Lift


class Align(Scorer[Sentence]):
    def __init__(self, snapshot: Snapshot) -> None:
        super().__init__(snapshot)
        self._reader, self._lift = snapshot.view(Reader), snapshot.view(Lift)

    def prepare(self, item: Any) -> Sentence:
        return self._reader.read(item)

    def pairs(self, items: Sequence[Sentence], left: np.ndarray, right: np.ndarray) -> np.ndarray:
        return np.array([self.explain(items[a], items[b]).score for a, b in zip(left, right, strict=True)])

    def explain(self, first: Sentence, second: Sentence) -> Alignment:
        tokens, size = first.tokens + second.tokens, len(first.tokens)
        table = np.array([[float(a.lemma == b.lemma) for b in tokens] for a in tokens])
        if known := [at for at, token in enumerate(tokens) if token.reading]:
            rows = self._lift.vectors([token.reading for token in tokens if token.reading], 8).to_scipy()
            table[np.ix_(known, known)] = np.maximum(table[np.ix_(known, known)], (rows @ rows.T).toarray().clip(0, 1))
        table[:size, :size] = table[size:, size:] = -1
        weights = np.array([1e-3 / (1e-3 + token.frequency) for token in tokens])
        best, total = table.max(axis=1), weights.sum()
        matches = []
        for at, other in enumerate(table.argmax(axis=1)):
            a, b = (Span(*tokens[place][:3]) for place in sorted((at, other)))
            share, value = float(weights[at] / total), float(best[at])
            matches.append(Match(a, b, "same" if value == 1 else "related", value, share * value, share * (1 - value)))
        score = round(float((weights * best).sum() / total), 9)
        unknown = tuple(dict.fromkeys(first.unknown + second.unknown))
        return Alignment(first.text, second.text, score, tuple(matches), (), (), unknown)
