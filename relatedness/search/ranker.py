"""What an index needs of a measure."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

import numpy as np

from lexwalk.relatedness.batch import Report
from lexwalk.relatedness.sentences.alignment import Alignment
from lexwalk.relatedness.snapshot.columns import Columns


class Ranked(NamedTuple):
    row: int
    score: float
    start: int
    end: int
    """Of the passage that matched."""


class Ranker(Protocol):
    def __init__(self, scorer: Any, texts: Sequence[Any], stored: Columns | None = None) -> None:
        """`texts` is the index's own list, by row. Without `stored`, none of them is read until `add`."""

    @staticmethod
    def basis(scorer: Any) -> str:
        """What the columns depend on, apart from the texts. Those of another basis have to be made anew."""

    def add(self, texts: Sequence[Any], first: int, report: Report) -> None:
        """Read texts, whose rows count from `first`. The notices count from 0."""

    def remove(self, row: int) -> None: ...

    def columns(self, live: np.ndarray) -> Columns:
        """Of the live rows alone, numbered anew."""

    def rank(self, query: str, k: int) -> list[Ranked]:
        """The best first, and the earlier of two that tie. The query has words."""

    def explain(self, query: str, row: int) -> Alignment: ...


def highest(scores: np.ndarray, count: int) -> np.ndarray:
    """The places of the highest scores, in order, the earlier first where they tie.

    >>> highest(np.array([1, 5, 3, 5, 3]), 3).tolist()
    [1, 3, 2]
    """
    if not count:
        return np.empty(0, int)
    least = np.partition(scores, -count)[-count]
    above = np.flatnonzero(scores > least)
    above = above[np.argsort(-scores[above], kind="stable")]
    return np.concatenate([above, np.flatnonzero(scores == least)[: count - len(above)]])
