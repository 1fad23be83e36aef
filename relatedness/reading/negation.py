"""The negations of a sentence, and the words that each one reaches."""

from collections.abc import Sequence
from typing import NamedTuple

from lexwalk.text.tokens import Token
from lexwalk.text.word_lists import CLAUSE_STARTS, NEGATIVE_WORDS

_NEGATING_VERBS = frozenset(["fail", "refuse", "decline", "unable"])
_NEAR_NEGATORS = frozenset(["hardly", "scarcely"])
"""They negate a verb. Before an adjective, they are hedges."""
_FIRST_WORDS = {each.split()[0] for each in NEGATIVE_WORDS} | _NEGATING_VERBS | _NEAR_NEGATORS | {"lack"}
_PHRASES = [each.split() for each in NEGATIVE_WORDS if " " in each]
_NO_NEGATION = frozenset([("not", "only"), ("not", "just"), ("no", "doubt"), ("no", "matter"), ("no", "")])
_REACH_BACK = 20
_TAG_SUBJECTS = frozenset("i you he she it we they there".split())


class Negation(NamedTuple):
    at: int
    focus: int
    """The word that it most directly negates."""
    stop: int
    """Where the words that it negates stop."""


def negations(tokens: Sequence[Token], tags: Sequence[str]) -> list[Negation]:
    found: list[Negation] = []
    for first in [at for at, token in enumerate(tokens) if token.lemma in _FIRST_WORDS]:
        at = _phrase_end(tokens, tags, first)
        if (at == first and not _negates(tokens, tags, at)) or (found and first <= found[-1].at):
            continue
        stop = _scope(tokens, at)
        # With nothing after it, as in "it was seen by nobody", it negates what came before.
        before = range(at, max(at - _REACH_BACK, 0), -1)
        start = next((place for place in before if tokens[place].mark or tokens[place].tag == "CC"), before.stop)
        places = [*range(at + 1, stop), *reversed(range(start, at))]
        content = (place for place in places if tokens[place].pos and (tags[place] != "RB" or place == stop - 1))
        if places:
            found.append(Negation(at, next(content, places[0]), stop))
    return found


def _phrase_end(tokens: Sequence[Token], tags: Sequence[str], at: int) -> int:
    """The last word of a negation of several words, or else `at`. "far from home" is none."""
    for words in _PHRASES:
        stop = at + len(words)
        spelt = stop < len(tokens) and [token.form for token in tokens[at:stop]] == words
        if spelt and ("no" in words or tags[stop] in ("JJ", "RB", "VBN", "VBG")):
            return stop - 1
    return at


def _negates(tokens: Sequence[Token], tags: Sequence[str], at: int) -> bool:
    token = tokens[at]
    after, after_tag = ("", "") if _ends_phrase(tokens, at) else (tokens[at + 1].form, tags[at + 1])
    if token.lemma in _NEGATING_VERBS:
        return after == "to"
    if token.lemma in _NEAR_NEGATORS:
        return after_tag[:2] == "VB"
    if (
        token.form == "not"
        and after in _TAG_SUBJECTS
        and at
        and tokens[at - 1].mark == ","
        and _ends_phrase(tokens, at + 1)
    ):
        return False  # as in "It is open, isn't it?"
    return (token.form in NEGATIVE_WORDS or token.lemma == "lack") and (token.form, after) not in _NO_NEGATION


def _ends_phrase(tokens: Sequence[Token], at: int) -> bool:
    return at + 1 == len(tokens) or bool(tokens[at + 1].mark)


def _scope(tokens: Sequence[Token], at: int) -> int:
    for stop in range(at + 1, len(tokens)):
        token = tokens[stop]
        conjunction = token.form == "and" and tokens[stop - 1].tag != "JJ" and tokens[stop - 1].pos
        if token.mark or conjunction or token.form in CLAUSE_STARTS or token.form in NEGATIVE_WORDS:
            return stop
    return len(tokens)
