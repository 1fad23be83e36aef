"""Whether a word of the survey scales has that sense where it stands: "a hard test", but not "a hard chair"."""

from collections.abc import Sequence
from typing import NamedTuple

from lexwalk.degrees import ANSWER, SURVEY_CLASSES
from lexwalk.relatedness.fuzzy.scales import Grade
from lexwalk.relatedness.reading.fuzzy_fit import PEOPLE, PHYSICAL, Association
from lexwalk.relatedness.reading.heads import NONE
from lexwalk.text.tokens import Token


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


MEASURED = {
    "likelihood": _words("chance probability likelihood possibility odds risk prospect"),
    "satisfaction": _words("customer client user buyer guest patient shopper passenger employee"),
    "price": _words("price cost fee charge fare rent bill pricing premium tariff shipping delivery postage parking"),
    "speed": _words("speed pace progress response reply delivery shipping service turnaround result answer"),
    "difficulty": _words("difficulty task job question exam test problem puzzle exercise"),
    "importance": _words("importance priority factor role issue feature requirement point part"),
}
"""The nouns that call for each scale."""

_ONLY_OF_THOSE = {
    "likelihood": _words("remote slim slight low high definite"),
    "price": _words(
        "low high modest reasonable fair moderate average hefty steep outrageous astronomical rock-bottom sky-high"
    ),
    "speed": _words("low high moderate average steady"),
    "difficulty": _words("moderate average elementary neutral"),
    "importance": _words("secondary peripheral"),
}
_OF_THOSE_OR_PREDICATES = _words(
    "free complimentary immediate instant key critical possible sure certain guaranteed likely doubtful dubious "
    "questionable responsive"
)
_STATES_OF_MIND = _words(
    "neutral undecided unsure not_sure confident convinced opposed supportive skeptical sceptical ambivalent "
    "indifferent miserable ok okay fine"
)
_ONLY_ALONE_OR_HEDGED = _words(
    "yes no do_not_know no_way about_the_same positive negative "
    "support approve reject dispute endorse object oppose regret"
)
_OF_ANYONE = _words("agree disagree concur disapprove matter")
"""The other verbs give an opinion only in the first person, or as in "my kids love it"."""
_OF_THINGS = _words("love like enjoy adore hate dislike")
_NOT_BEFORE = {
    "to": _words("agree love like hate happy glad pleased delighted free sure"),
    "of": _words("free critical"),
    "from": _words("free"),
}
_NOT_AFTER = {"possible": _words("as if where when"), "sure": _words("make"), "necessary": _words("as if where when")}
_REACH = 5


class Place(NamedTuple):
    """Where a word stands among the tokens, as in `Degree`."""

    start: int
    at: int
    stop: int
    target: int


def is_meant(association: Association, tokens: Sequence[Token], place: Place, grade: Grade) -> bool:
    """Always true of a grade on the paper's scales, or on the user's."""
    if grade.category not in SURVEY_CLASSES and grade.source != ANSWER:
        return True
    start, at, stop, target = place
    word, after = grade.lemma, tokens[stop].form if stop < len(tokens) and not tokens[stop].mark else ""
    before = tokens[start - 1].lemma if start and not tokens[start].mark else ""
    if word in _NOT_BEFORE.get(after, ()) or before in _NOT_AFTER.get(word, ()):
        return False
    if word in _ONLY_ALONE_OR_HEDGED and all(token.form == "not" for token in tokens[start:at]):
        return not (before or after) or (word == "no_way" and after in PEOPLE)
    if grade.pos == "v":
        return word in _OF_ANYONE or (word in _OF_THINGS and after in ("it", "this")) or _is_the_speakers(tokens, at)
    if grade.pos != "a" or (target != NONE and tokens[target].lemma in MEASURED.get(grade.category, ())):
        return True
    if word in _ONLY_OF_THOSE.get(grade.category, ()):
        return False
    feeling = grade.category == "satisfaction" and not word.endswith("ing")
    if target >= stop and (feeling or word in _OF_THOSE_OR_PREDICATES or word in _STATES_OF_MIND):
        return False
    if target == NONE:
        return word != "free" or not before
    person = tokens[target].form in PEOPLE | {"they"} or association.share(tokens[target], {"person", "group"}) > 0.5
    if word in ("hard", "tough"):
        return after == "to" or not (person or association.share(tokens[target], PHYSICAL) > 0.5)
    return person if word in _STATES_OF_MIND else not (person and word in ("free", "critical", "simple"))


def _is_the_speakers(tokens: Sequence[Token], verb: int) -> bool:
    """As in "I really love it" and "Loved it", but not in "I would like a refund"."""
    for at in range(verb - 1, max(verb - _REACH, -1), -1):
        if tokens[at + 1].mark or tokens[at].form in ("i", "we"):
            return True
        if not (tokens[at].tag == "RB" or tokens[at].lemma in ("do", "have", "kind", "sort", "of", "neither", "nor")):
            return tokens[at].tag == "CC"
    return verb < _REACH
