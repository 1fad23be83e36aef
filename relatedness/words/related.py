"""The `related` measure: the cosine of two lift vectors."""

from collections.abc import Sequence

import numpy as np

from lexwalk.relatedness.lexicon import Word
from lexwalk.relatedness.reading import Reading
from lexwalk.relatedness.scorer import WordScorer
from lexwalk.relatedness.snapshot import Snapshot
from lexwalk.relatedness.words.composition import Composer
from lexwalk.relatedness.words.lift import Lift
from lexwalk.relatedness.words.shares import Shares


class Related(WordScorer):
    def __init__(self, snapshot: Snapshot) -> None:
        super().__init__(snapshot)
        self.lift, self._composer = snapshot.view(Lift), snapshot.view(Composer)

    def prepare(self, item: Word) -> Reading:
        return self._composer.read(item)

    def pairs(self, items: Sequence[Reading], left: np.ndarray, right: np.ndarray) -> np.ndarray:
        rows: dict[object, int] = {}
        meanings = np.array([rows.setdefault(item.meaning, len(rows)) for item in items])
        return np.where(meanings[left] == meanings[right], 1, self.lift.vectors(items).cosines(left, right))

    def shares(self, first: Reading, second: Reading) -> Shares:
        rows = self.lift.vectors([first, second]).to_scipy()
        terms = (rows[[0]] * rows[[1]]).tocoo()
        order = np.argsort(-terms.data)
        return Shares(terms.coords[1][order], terms.data[order], {})
