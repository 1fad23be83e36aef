"""The stretch of a text that shows a difference."""

from lexwalk.relatedness.sentences.alignment import Span
from lexwalk.relatedness.sentences.verdicts.sides import Places, Side

_VERB_REACH = 20


def span(side: Side, places: Places) -> Span | None:
    """With the rest of a word that a contraction splits, so that "n't" is shown as "isn't"."""
    if not places:
        return None
    tokens, first, last = side.tokens, min(places), max(places)
    start, end = tokens[first].start, tokens[last].end
    is_ending = tokens[first].form == "not" or side.analysis.text[start] in "'\u2019"
    if first and is_ending and tokens[first - 1].end == start:
        start = tokens[first - 1].start
    if last + 1 < len(tokens) and tokens[last + 1].form == "not" and tokens[last + 1].start == end:
        end = tokens[last + 1].end
    return Span(side.analysis.text[start:end], start, end)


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
