"""A verdict on two texts: a label, their score, and every difference."""

from dataclasses import dataclass
from typing import Literal

from lexwalk.layout import aligned
from lexwalk.relatedness.sentences.alignment import Span

Label = Literal["same", "says_more", "says_less", "contradicts", "differs"]
NOT_ENGLISH = "not English"


@dataclass(frozen=True)
class Difference:
    kind: str
    first: Span | None
    second: Span | None
    """None where a text has nothing in that place."""


@dataclass(frozen=True)
class Verdict:
    label: Label
    """Of the first text against the second."""
    score: float
    """What `compare` gives."""
    differences: tuple[Difference, ...]
    """Empty exactly if the label is `same`."""

    def __str__(self) -> str:
        rows = [(f"  {each.kind}", Span.shown(each.first), Span.shown(each.second)) for each in self.differences]
        return "\n".join([f"{self.label} (score {self.score:.3f})", *([aligned(rows)] if rows else [])])
