"""A value, and the view of a sentence that the readers of values share."""

from itertools import pairwise
from typing import Literal, NamedTuple

from lexwalk.text.tokens import Sentence

DASHES = frozenset("-\u2010\u2011\u2012\u2013")
_PADDING = 8
"""How far a reader may look past either end of the sentence."""


class Value(NamedTuple):
    start: int
    stop: int
    """Places among the sentence's tokens. They include the unit and the bound."""
    kind: Literal["number", "code", "symbol"]
    dimension: str
    """What values pair by: "count", "mass", "date", "operator" and so on."""
    key: str
    """Equal exactly when two values are the same."""
    other_key: str
    """A second reading, or `key` again: "5 pounds" is a mass or money."""
    magnitude: float
    """In base units, and 0 if it has none."""
    words: str
    """Plain words for the graph: a unit's or an emoji's name, or ""."""


def number(start: int, stop: int, dimension: str, what: object, magnitude: float = 0, words: str = "") -> Value:
    """A value with one reading."""
    key = f"{dimension} {what}"
    return Value(start, stop, "number", dimension, key, key, float(magnitude), words)


class Line:
    """A sentence's tokens as columns, which read as "" just before the first token and after the last."""

    def __init__(self, sentence: Sentence) -> None:
        self.tokens = tokens = sentence.tokens
        padding = [""] * _PADDING
        self.forms = [token.form for token in tokens] + padding
        self.texts = [token.text for token in tokens] + padding
        self.tags = [token.tag for token in tokens] + padding
        self.marks = [token.mark for token in tokens] + padding
        between = [sentence.text[a.end : b.start] for a, b in pairwise(tokens)]
        self.gaps = [" ", *between, *[" "] * _PADDING]
        """The text between each token and the one before."""

    def next(self, at: int) -> str:
        """The form at `at`, if no punctuation parts it from the token before."""
        return "" if self.marks[at] else self.forms[at]

    def says(self, at: int, *forms: str) -> bool:
        """Whether the text goes on with these forms, without punctuation."""
        return self.forms[at] == forms[0] and all(self.next(place) == form for place, form in enumerate(forms, at))

    def ends(self, at: int) -> bool:
        """Whether punctuation or the end of the text comes before `at`."""
        return not self.next(at)

    def dashed(self, at: int) -> bool:
        return self.gaps[at] in DASHES
