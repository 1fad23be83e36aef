"""The stretch of a text that shows a difference."""

from lexwalk.relatedness.sentences.alignment import Span
from lexwalk.relatedness.sentences.verdicts.sides import Places, Side

_VERB_REACH = 20


def span(side: Side, places: Places) -> Span | None:
    return Span.of_tokens(side.analysis.sentence, min(places), max(places)) if places else None


def sentence_around(side: Side, at: int) -> Places:
    """Its first and its last word."""
    first = last = at
    while first and {*side.tokens[first].mark}.isdisjoint(".?!"):
        first -= 1
    while last + 1 < len(side.tokens) and {*side.tokens[last + 1].mark}.isdisjoint(".?!"):
        last += 1
    return first, last


def verb_group(side: Side, at: int) -> Places:
    """The first and last word of the nearest verb with its auxiliaries. Failing that, of the sentence."""
    near = range(max(at - _VERB_REACH, 0), min(at + _VERB_REACH, len(side.tokens)))
    verbs = [place for place in near if side.tokens[place].tag[:2] in ("VB", "MD")]
    if not verbs:
        return sentence_around(side, at)
    first = last = min(verbs, key=lambda place: abs(place - at))
    while first - 1 in verbs or (first - 2 in verbs and side.tokens[first - 1].tag == "RB"):
        first -= 1
    while last + 1 in verbs or (last + 2 in verbs and side.tokens[last + 1].tag == "RB"):
        last += 1
    return first, last
