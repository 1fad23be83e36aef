"""Turns of phrase in surveys and reviews, where a fuzzy word's value depends on more than the words before it."""

from collections.abc import Sequence

from lexwalk.relatedness.fuzzy.degree import Degree
from lexwalk.relatedness.fuzzy.hedges import COULD_BE, COULD_NOT_BE, HEDGES, NOT_AFTER
from lexwalk.relatedness.reading.modifiers import joined
from lexwalk.text.tokens import Token
from lexwalk.text.word_lists import CLAUSE_STARTS, DO, NEGATIONS

BETWEEN = "the middle of the range"
"""The source of a value that lies between two words."""

_WISHES = frozenset(["could", "should", "can"])
_AFTER_WISHES = frozenset("not have be been do done get".split())
_OBJECTS = frozenset("it this that them you him her".split())
_AFTER_VERBS = {"very much": "very", "so much": "so", "at all": "at all", "one bit": "at all", "a great deal": "very"}
_DENIALS = frozenset(["not as", "less than", "nowhere near"])
_BELIEFS = frozenset("think find say believe consider call".split())
_REACH = 6


def as_answers(tokens: Sequence[Token], degrees: list[Degree]) -> list[Degree]:
    """The degrees, each under all that bears on it. One that has grown replaces those that it now covers."""
    found: list[Degree] = []
    for degree in degrees:
        if found and degree.start < found[-1].stop:
            continue
        if found and (middle := _middle(tokens, found[-1], degree)):
            found[-1] = middle
            continue
        if found and found[-1].category == "membership" and _is_after_do_not(tokens, degree, found[-1].stop):
            degree = degree._replace(start=found.pop().start)  # "really did not like"
        free = found[-1].stop if found else 0
        for rule in (_hedged_after, _denied_after, _denied_at_all):
            degree = rule(tokens, degree)
        found.append(_disbelieved(tokens, _wished(tokens, _falling_short(tokens, degree, free), free), free))
    return found


def _middle(tokens: Sequence[Token], first: Degree, second: Degree) -> Degree | None:
    """As in "neither agree nor disagree", "not good or bad"."""
    if not first.negated or joined(tokens[first.stop : second.at]) not in ("nor", "or"):
        return None
    opposed = {grade.category: grade.value for grade in second.grades}
    elided = (tokens[first.at].form, tokens[second.at].form) == ("high", "low")  # "neither high nor low quality"
    phrase = "_".join(token.form for token in tokens[first.start : second.stop])
    grades = tuple(
        grade._replace(lemma=phrase, value=0.0, source=BETWEEN)
        for grade in (second if elided else first).grades
        if elided or grade.value * opposed.get(grade.category, 0) < 0
    )
    return Degree(first.start, first.at, second.stop, False, first.target, grades, ()) if grades else None


def _hedged_after(tokens: Sequence[Token], degree: Degree) -> Degree:
    """As in "agree strongly", "like it a lot", "couldn't agree more"."""
    if degree.grades[0].pos != "v":
        return degree
    start, stop = degree.stop + (_form(tokens, degree.stop) in _OBJECTS), _clause_end(tokens, degree.stop)
    for end in range(min(start + 3, stop), start, -1):
        words = joined(tokens[start:end])
        if end < stop and tokens[end].tag not in ("IN", "CC"):  # "I like very hot tea"
            continue
        if words == "more" and degree.negated and _form(tokens, degree.start - 1) in _WISHES:
            return degree._replace(start=degree.start - 1, stop=end, negated=False, modifiers=(COULD_NOT_BE,))
        if words in _AFTER_VERBS or (words in HEDGES and words not in ("that", "too", "so")):
            return degree._replace(stop=end, modifiers=(*degree.modifiers, _AFTER_VERBS.get(words, words)))
    return degree


def _denied_after(tokens: Sequence[Token], degree: Degree) -> Degree:
    """As in "probably not", "definitely would not"."""
    if degree.category != "likelihood" or degree.grades[0].pos != "r" or degree.negated:
        return degree
    at, end = degree.stop, _clause_end(tokens, degree.stop)
    at += at < end and not tokens[at].pos and tokens[at].tag[:2] in ("MD", "VB")
    if at < end and tokens[at].form in ("not", "never"):
        return degree._replace(stop=end if at + 1 == end else degree.stop, modifiers=(*degree.modifiers, NOT_AFTER))
    return degree


def _denied_at_all(tokens: Sequence[Token], degree: Degree) -> Degree:
    """As in "not happy with it at all"."""
    if not degree.negated or "at all" in degree.modifiers:
        return degree
    end = _clause_end(tokens, degree.stop)
    is_emphatic = degree.stop < end - 2 and joined(tokens[end - 2 : end]) == "at all"
    return degree._replace(modifiers=(*degree.modifiers, "at all")) if is_emphatic else degree


def _is_after_do_not(tokens: Sequence[Token], degree: Degree, start: int) -> bool:
    return degree.negated and start + 1 == degree.start and not tokens[start].mark and tokens[start].form in DO


def _falling_short(tokens: Sequence[Token], degree: Degree, free: int) -> Degree:
    """As in "not as fast", "less than happy" and "not the best"."""
    words = joined(tokens[degree.start - 2 : degree.start]) if degree.start - 2 >= free else ""
    if degree.negated or not (words in _DENIALS or (words == "not the" and "most" in degree.modifiers)):
        return degree
    return degree._replace(start=degree.start - 2, negated=True, modifiers=("not",))


def _wished(tokens: Sequence[Token], degree: Degree, free: int) -> Degree:
    """What "could be better" is not good, and what "couldn't be better" is the best. With "than", neither holds."""
    if "more" not in degree.modifiers or _form(tokens, degree.stop) == "than":
        return degree
    if joined(tokens[degree.start : degree.at]) in ("never been", "never been more"):
        return degree._replace(negated=False, modifiers=(COULD_NOT_BE,))
    start = degree.start
    while start > free and not tokens[start].mark and tokens[start - 1].form in _AFTER_WISHES:
        start -= 1
    words = {token.form for token in tokens[start : degree.at]}
    wish = _form(tokens, start - 1) if start > free else ""
    if wish not in _WISHES or words.isdisjoint(_AFTER_WISHES - {"not"}):
        return degree
    if "not" in words:
        return (
            degree if wish == "should" else degree._replace(start=start - 1, negated=False, modifiers=(COULD_NOT_BE,))
        )
    hedges = (each for each in degree.modifiers if each != "more")
    return degree if wish == "can" else degree._replace(start=start - 1, modifiers=(COULD_BE, *hedges))


def _disbelieved(tokens: Sequence[Token], degree: Degree, free: int) -> Degree:
    """As in "I don't think it is good", "I didn't find it easy"."""
    if not NEGATIONS.isdisjoint(degree.modifiers) or degree.grades[0].pos not in "av" or degree.target >= degree.stop:
        return degree
    for at in range(degree.start - 1, max(degree.start - _REACH, free), -1):
        if tokens[at + 1].mark or tokens[at].form in CLAUSE_STARTS:
            break
        if tokens[at].lemma in _BELIEFS and tokens[at - 1].form == "not":
            return degree._replace(negated=True, modifiers=("not", *degree.modifiers))
    return degree


def _form(tokens: Sequence[Token], at: int) -> str:
    return tokens[at].form if 0 <= at < len(tokens) else ""


def _clause_end(tokens: Sequence[Token], start: int) -> int:
    """It looks no further than a few words."""
    places = range(start, min(start + _REACH, len(tokens)))
    return next((at for at in places if tokens[at].mark or tokens[at].form == "but"), places.stop)
