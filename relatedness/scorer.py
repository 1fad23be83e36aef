"""What every measure implements."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Generic, TypeVar

import numpy as np

from lexwalk.relatedness.lexicon.lexicon import Lexicon, Word
from lexwalk.relatedness.lexicon.readings import Reading
from lexwalk.relatedness.snapshot.snapshot import Snapshot

T = TypeVar("T")


class Scorer(ABC, Generic[T]):
    """A measure bound to a snapshot and its parameters. Threads share it.

    Scores are float64 and higher for closer items. They do not depend on the order within a pair, or on the rest of
    a batch. NaN means that the measure does not apply to the pair.
    """

    chunk = 250_000
    """Pairs that are read at a time, which bounds the memory of a batch."""
    longest_chunk = 0
    """Pairs that may be read at a time if they repeat their items."""
    usage: float = 0
    """How much the measure makes of the usage links."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot

    @classmethod
    def parameters(cls) -> dict[str, Any]:
        """The measure's parameters with their defaults. Unless overridden, they are the keyword-only arguments."""
        arguments = inspect.signature(cls).parameters.values()
        return {each.name: each.default for each in arguments if each.kind is each.KEYWORD_ONLY}

    @abstractmethod
    def prepare(self, item: Any) -> T:
        """Read one word or text, or raise an InputError. A `note` on the result is passed on to the caller."""

    @abstractmethod
    def pairs(self, items: Sequence[T], left: np.ndarray, right: np.ndarray) -> np.ndarray:
        """Score `items[left[i]]` against `items[right[i]]` for each i."""

    def matrix(self, rows: Sequence[T], columns: Sequence[T]) -> np.ndarray:
        """Score every row against every column."""
        items, width = [*rows, *columns], len(columns)
        scores, step = np.empty((len(rows), width)), max(1, 1_000_000 // width)
        for start in range(0, len(rows), step):
            block = np.arange(start, min(start + step, len(rows)))
            left, right = np.repeat(block, width), np.tile(np.arange(len(rows), len(items)), len(block))
            scores[block] = self.pairs(items, left, right).reshape(-1, width)
        return scores

    def why_not(self, first: T, second: T) -> str:
        """Why this pair scored NaN."""
        return "The measure does not apply to this pair."


class WordScorer(Scorer[Reading]):
    def __init__(self, snapshot: Snapshot) -> None:
        super().__init__(snapshot)
        self.lexicon = snapshot.view(Lexicon)

    def prepare(self, item: Word) -> Reading:
        return self.lexicon.read(item)
