"""How hedges, comparison and negation move a value along its scale."""

from collections.abc import Sequence
from math import copysign

from lexwalk.text.word_lists import NEGATIONS

_STRENGTHS = {
    0.8: "absolutely, completely, totally, utterly, entirely, wholly, infinitely, downright",
    0.7: "extremely, exceedingly, incredibly, unbelievably, insanely, ridiculously, impossibly, ultra, outrageously, "
    "extraordinarily, exceptionally, immensely, enormously, tremendously, hugely, vastly, supremely, excessively",
    0.6: "most, terribly, awfully, horribly, dreadfully, frightfully, amazingly, astonishingly, super, intensely, "
    "bitterly, unbearably, painfully, massively, thoroughly, wonderfully, fantastically, severely",
    0.45: "very, highly, remarkably, deeply, seriously, strikingly, mighty, damn, bloody, greatly",
    0.4: "really, truly, so, too, overly, especially, particularly, unusually, extra, real, much, far, way, a lot",
    0.3: "surprisingly, considerably, substantially, significantly, decidedly, perfectly, that, all that",
    0.2: "more",
    0.08: "quite",
    -0.1: "pretty, rather, virtually, practically",
    -0.15: "almost, nearly, mostly, largely, just about",
    -0.25: "fairly, reasonably, relatively, comparatively, more or less, not quite",
    -0.35: "somewhat, moderately, kind of, kinda, sort of, sorta",
    -0.45: "less, partly, partially, mildly, half",
    -0.55: "slightly, a bit, a little, a little bit, a tad, a touch, a trifle",
    -0.7: "marginally, faintly, vaguely, remotely, minimally",
    -0.85: "barely, hardly, scarcely, least",
}
OPINION_HEDGES = {
    **dict.fromkeys(["fully", "wholeheartedly"], 0.8),
    **dict.fromkeys(["strongly", "definitely", "certainly", "firmly", "critically", "vitally"], 0.6),
    **dict.fromkeys(["tend to", "tends to", "inclined to"], -0.35),
}
"""FAST does not read these as hedges."""
HEDGES = {hedge: strength for strength, hedges in _STRENGTHS.items() for hedge in hedges.split(", ")} | OPINION_HEDGES
"""The share of the way to the end of the scale, or if negative to its middle, that a hedge moves a word."""

EMPHASES = frozenset(["at all", "even", "in the least", "exactly"])
"""They strengthen a negation, and do nothing without one."""

COULD_BE, COULD_NOT_BE, NOT_AFTER = "could be more", "could not be more", "then not"
"""The modifiers of "could be better", "couldn't be happier" and "probably not"."""

_UNDERSTATEMENTS = frozenset(["very", "so", "too", "that", "all that", "really", "particularly", "especially", "much"])
_MIDDLE, _EXTREME = 0.2, 0.6
_SHORT_OF_THE_END = 0.25
"""The value of "not always"."""


def shift(value: float, strength: float) -> float:
    """Move a value outwards or inwards. A middling word hardly moves outwards: "very average" is average.

    >>> round(shift(0.5, 0.45), 3), round(shift(-0.5, -0.55), 3), shift(0.0, 0.45)
    (0.725, -0.225, 0.0)
    """
    size = abs(value)
    room = size if strength < 0 else (1 - size) * min(1, size / _MIDDLE) ** 2
    return copysign(size + strength * room, value)


def negate(value: float) -> float:
    """Part of the opposite: "not good" is bad, and "not cold" only mild. "not perfect" is still fairly good.

    >>> negate(0.5), negate(-0.5), round(negate(1.0), 3)
    (-0.25, 0.175, 0.25)
    """
    size, share = abs(value), 0.5 if value > 0 else 0.35
    beyond = max(size - _EXTREME, 0) / (1 - _EXTREME)
    opposite = (1 - beyond) * share * min(size, _EXTREME) - beyond * _SHORT_OF_THE_END
    return -opposite if value > 0 else opposite


def hedged(value: float, modifiers: Sequence[str], *, is_attitude: bool = False) -> float:
    """A word's value under the hedges and negations before it, in the order written.

    To deny an attitude is to hold the opposite one: "not likely" is "unlikely", where "not hot" is not yet "cold".

    >>> [round(hedged(0.5, words.split()), 2) for words in ("very very", "very slightly", "not very", "not not")]
    [0.85, 0.12, -0.23, 0.5]
    """
    if COULD_BE in modifiers:
        return _shifted(negate(value), modifiers)
    if COULD_NOT_BE in modifiers:
        return shift(value, HEDGES["absolutely"])
    if NOT_AFTER in modifiers:
        return min(-_shifted(value, modifiers), -_MIDDLE)
    if is_attitude and list(modifiers) == ["least"]:
        return -shift(value, HEDGES["most"])
    denials = [at for at, word in enumerate(modifiers) if word in NEGATIONS]
    inner = modifiers[denials[-1] + 1 :] if denials else modifiers
    if len(denials) % 2 == 0:
        return _shifted(value, inner)
    is_opposed = is_attitude and value > _MIDDLE
    # "not at all hot" and "not even slightly hot" are colder than "not hot". "not very hot" is a polite "not hot".
    if any(word in EMPHASES - {"exactly"} or HEDGES.get(word, 0) < -0.5 for word in inner):
        return -0.9 if is_opposed else -0.9 * copysign(min(abs(value), _EXTREME), value)
    if is_opposed and value <= _EXTREME and _UNDERSTATEMENTS.issuperset(inner):
        return -value * (0.7 if inner else 0.9)
    if not _UNDERSTATEMENTS.isdisjoint(inner):
        return 0.9 * negate(value)
    return negate(_shifted(value, inner))


def _shifted(value: float, hedges: Sequence[str]) -> float:
    strengths: list[float] = []
    for strength in (HEDGES[hedge] for hedge in reversed(hedges) if hedge in HEDGES):
        # "very slightly" is less than "slightly", and "slightly too" is less than "too", yet more than nothing.
        if strengths and min(strengths[-1], strength) < 0 and (strengths[-1] > 0 or strength > 0):
            strengths[-1] = strengths[-1] * (1 + strength) if strength < 0 else shift(strengths[-1], strength)
        else:
            strengths.append(strength)
    for strength in strengths:
        value = shift(value, strength)
    return value
