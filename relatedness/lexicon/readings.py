"""What a word stands for, once it has been looked up."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple


class Start(NamedTuple):
    """A node that a word names, and its share of the word."""

    label: str
    row: int
    share: float


class Reading(NamedTuple):
    text: str
    starts: tuple[Start, ...]
    """Token, TokenPOS or Synset nodes. The shares sum to 1."""
    synsets: tuple[int, ...]
    """Rows of the Synset table: those of the word as written by rank, then those of its base forms."""
    weights: tuple[float, ...]
    """How likely each synset is. They sum to 1, less the share of words that have only usage links."""
    note: str = ""
    """What the caller should be told: that the word was built from its parts, or corrected."""
    is_spelling: bool = True
    """Whether `text` spells an English word. An id, or a word of another language, does not."""
    foreign: str = ""
    """The lemma of another language that was read, such as `cane@it`."""

    @property
    def meaning(self) -> tuple[Any, ...]:
        """What two spellings of one word share: the senses and their weights, and any word that has no senses."""
        is_all_senses = sum(self.weights) > 1 - 1e-6
        return (self.synsets, self.weights) if is_all_senses else (self.synsets, self.weights, self.starts)


def mix(text: str, parts: Iterable[tuple[Reading, float]], note: str = "") -> Reading:
    """A weighted mixture of readings. At least one weight must be above 0."""
    kept = [(reading, weight) for reading, weight in parts if weight > 0]
    total = sum(weight for _, weight in kept)
    starts: dict[tuple[str, int], float] = defaultdict(float)
    senses: dict[int, float] = defaultdict(float)
    for reading, weight in kept:
        for label, row, share in reading.starts:
            starts[label, row] += share * weight / total
        for synset, share in zip(reading.synsets, reading.weights, strict=True):
            senses[synset] += share * weight / total
    note = note or " ".join(reading.note for reading, _ in kept if reading.note)
    nodes = tuple(Start(label, row, share) for (label, row), share in starts.items())
    return Reading(text, nodes, tuple(senses), tuple(senses.values()), note)
