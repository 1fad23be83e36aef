"""The one table of contrasts: the differences that change what a whole sentence says. `contrasts.py` finds them.

The costs are chosen, not fitted. Raters are lenient with a denial or a swap, since the topic stays the same, so a fit
would put such a sentence above a paraphrase.
"""

from typing import NamedTuple


class ContrastKind(NamedTuple):
    name: str
    cost: float
    """The share of the score that one such contrast takes at most."""
    hybrid_cost: float
    """The same under `align-hybrid`. An embedding notices a little of some contrasts, and takes opposites for twins."""
    never_merged: bool
    """Whether it rules out a duplicate, whatever the score."""


CONTRASTS: list[ContrastKind] = []


def _contrast(name: str, cost: float, hybrid_cost: float, *, never_merged: bool = True) -> int:
    """Add a row, and return the number by which the kernels know it."""
    CONTRASTS.append(ContrastKind(name, cost, hybrid_cost, never_merged))
    return len(CONTRASTS) - 1


NEGATION = _contrast("negation", 0.7, 0.55)
OPPOSITE = _contrast("opposite", 0.85, 0.7)
DEGREE = _contrast("degree", 0.5, 0.6, never_merged=False)
NUMBER = _contrast("number", 0.5, 0.4)
CODE = _contrast("code", 0.6, 0.5)
SYMBOL = _contrast("symbol", 0.6, 0.5)
NAME = _contrast("name", 0.25, 0.2)
ROLES = _contrast("roles", 0.6, 0.5)
QUANTIFIER = _contrast("quantifier", 0.35, 0.3, never_merged=False)
MODALITY = _contrast("modality", 0.4, 0.3, never_merged=False)
MOOD = _contrast("mood", 0.15, 0.15, never_merged=False)
TENSE = _contrast("tense", 0.1, 0.1, never_merged=False)
