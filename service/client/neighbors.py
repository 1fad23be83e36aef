"""The client's calls for a word's nearest words."""

from dataclasses import dataclass

import numpy as np

from lexwalk.relatedness.lexicon import Word
from lexwalk.relatedness.measures import Measure
from lexwalk.service.client.base import Base


@dataclass(frozen=True)
class Neighbor:
    word: str
    score: float


class NeighborCalls(Base):
    def neighbors(
        self, word: Word, k: int = 10, pos: str | None = None, measure: str | Measure = "related"
    ) -> list[Neighbor]:
        """The closest words, best first."""
        from lexwalk.forms import fold
        from lexwalk.relatedness.words.lift import Lift

        scorer, table = self._scorer(measure, "word"), self.snapshot.graph.nodes["Synset"]
        query = scorer.prepare(word)
        vector = self.snapshot.view(Lift).vectors([query])
        top = [row for row in vector.indices[np.argsort(-vector.values)] if pos in (None, table["pos"][row])][: 5 * k]
        words = sorted({fold(lemma) for row in top for lemma in table["lemmas"][row]} - {fold(query.text)})
        scores = scorer.matrix([query], [scorer.prepare(each) for each in words])[0]
        return [Neighbor(words[i].replace("_", " "), float(scores[i])) for i in np.argsort(-scores)[:k]]
