"""What `related`, `similar` and `hybrid` share: a taught score takes the place of the measure's own."""

from abc import abstractmethod
from collections.abc import Sequence

import numpy as np

from lexwalk.layout import figure
from lexwalk.relatedness.lexicon.readings import Reading
from lexwalk.relatedness.scorer import WordScorer
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.relatedness.walks.shares import Shares
from lexwalk.relatedness.words.lessons import Lessons

_FIRST, _SECOND = np.array([0]), np.array([1])


class TaughtScorer(WordScorer):
    def __init__(self, snapshot: Snapshot) -> None:
        super().__init__(snapshot)
        self.lessons = snapshot.view(Lessons)

    @abstractmethod
    def untaught_pairs(self, items: Sequence[Reading], left: np.ndarray, right: np.ndarray) -> np.ndarray: ...

    @abstractmethod
    def untaught_matrix(self, rows: Sequence[Reading], columns: Sequence[Reading]) -> np.ndarray: ...

    @abstractmethod
    def untaught_shares(self, first: Reading, second: Reading) -> Shares: ...

    def taught(self, scores: np.ndarray, lessons: np.ndarray) -> np.ndarray:
        """The scores of taught pairs, from the measure's own and those of their lessons."""
        return lessons

    def pairs(self, items: Sequence[Reading], left: np.ndarray, right: np.ndarray) -> np.ndarray:
        scores = self.untaught_pairs(items, left, right)
        if self.lessons:
            places, lessons = self.lessons.in_pairs(items, left, right)
            scores[places] = self.taught(scores[places], lessons)
        return scores

    def matrix(self, rows: Sequence[Reading], columns: Sequence[Reading]) -> np.ndarray:
        scores = self.untaught_matrix(rows, columns)
        if found := list(self.lessons.between(rows, columns)):
            down, across, lessons = map(np.array, zip(*found, strict=True))
            scores[down, across] = self.taught(scores[down, across], lessons)
        return scores

    def shares(self, first: Reading, second: Reading) -> Shares:
        shares = self.untaught_shares(first, second)
        if not self.lessons.find(first, second):
            return shares
        own, taught = (score([first, second], _FIRST, _SECOND).item() for score in (self.untaught_pairs, self.pairs))
        return shares._replace(
            other_terms=shares.other_terms | ({"the taught score": taught - own} if taught != own else {})
        )

    def remarks(self, first: Reading, second: Reading) -> list[str]:
        if not (lesson := self.lessons.find(first, second)):
            return []
        own = self.untaught_pairs([first, second], _FIRST, _SECOND).item()
        return [
            f"The edge {lesson.edge} between {lesson.a} and {lesson.b} sets their relatedness to "
            f"{figure(lesson.score)}. Without it the score is {figure(own)}."
        ]
