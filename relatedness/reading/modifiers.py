"""The hedges and negations that stand before a word."""

from collections.abc import Container, Sequence

from lexwalk.relatedness.fuzzy.hedges import EMPHASES, HEDGES, OPINION_HEDGES
from lexwalk.relatedness.reading.heads import NONE, modified_noun
from lexwalk.text.tokens import Token
from lexwalk.text.word_lists import LINKING_VERBS, NEGATIONS

MODIFIERS = HEDGES.keys() | NEGATIONS | EMPHASES
PAPER_MODIFIERS = MODIFIERS - OPINION_HEDGES.keys()

_LAST_WORDS = frozenset(modifier.split()[-1] for modifier in MODIFIERS)
_LONGEST_MODIFIER = 3
_ONLY_BEFORE_COMPARISONS = frozenset(["much", "far", "way", "a lot"])
_BEFORE_NOUNS = ("DT", "JJ", "PRP$", "POS", "WDT", "WP", "CD")


def joined(tokens: Sequence[Token]) -> str:
    """The forms with spaces between, or nothing if punctuation parts them."""
    for token in tokens[1:]:
        if token.mark:
            return ""
    return " ".join([token.form for token in tokens])


def modifiers_before(
    tokens: Sequence[Token], at: int, compared: bool, known: Container[str] = MODIFIERS
) -> tuple[int, tuple[str, ...]]:
    """Where the hedges and negations before a word start, and what they are."""
    start, found = at, list[str]()
    while start and (not tokens[start].mark or (tokens[start].mark == "," and found[:1] == [tokens[start - 1].form])):
        modifier = _modifier_before(tokens, start, known)
        if modifier in _ONLY_BEFORE_COMPARISONS and not (compared or found[:1] in (["too"], ["more"], ["less"])):
            break
        if modifier == "that" and not _modifier_before(tokens, start - 1, known):  # "that big dog"
            break
        if modifier == "no" and not (start == at and _takes_no(tokens, at, compared)):
            break
        if modifier:
            found.insert(0, modifier)
            start -= modifier.count(" ") + 1
        elif _denied_through(tokens, start):
            start -= 1
        else:
            break
    if NEGATIONS.isdisjoint(found):
        while found and found[0] in EMPHASES:
            start += found.pop(0).count(" ") + 1
    return start, tuple(found)


def _modifier_before(tokens: Sequence[Token], stop: int, known: Container[str]) -> str:
    if stop and tokens[stop - 1].form in _LAST_WORDS:
        for start in range(max(0, stop - _LONGEST_MODIFIER), stop):
            words = joined(tokens[start:stop])
            if words in known and not (words.endswith(" of") and in_noun_phrase(tokens, start)):
                return "" if words == "a little" and _is_before_a_noun(tokens, stop) else words
    return ""


def _is_before_a_noun(tokens: Sequence[Token], at: int) -> bool:
    """In "a little old lady", "little" is no hedge."""
    return modified_noun(tokens, at + 1) != NONE


def _takes_no(tokens: Sequence[Token], at: int, compared: bool) -> bool:
    """As in "is no good" and "no bigger than a pea". In "no hot water" it is the water that is denied."""
    return (compared or tokens[at].form == "good") and not _is_before_a_noun(tokens, at)


def _denied_through(tokens: Sequence[Token], start: int) -> bool:
    """Whether "not" reaches over an article or a linking verb: "not a big dog", "does not look good"."""
    before = tokens[start - 1]
    if start < 2 or before.mark:
        return False
    if before.form in ("a", "an"):
        return tokens[start - 2].form in NEGATIONS or (
            tokens[start - 2].tag[:2] == "VB" and _denied_through(tokens, start - 1)
        )
    return before.lemma in LINKING_VERBS and before.tag[:2] == "VB" and tokens[start - 2].form in NEGATIONS


def in_noun_phrase(tokens: Sequence[Token], at: int) -> bool:
    return at > 0 and tokens[at - 1].tag in _BEFORE_NOUNS
