"""Every difference between two paired texts, and what it does to the inference from the first to the second.

This is natural logic (MacCartney and Manning 2009): each edit makes a text say more, say less, or neither, and a
negation or a condition around it turns the first two round.
"""

import re
from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple

from lexwalk.relatedness.fuzzy.hedges import HEDGES
from lexwalk.relatedness.reading.function_words import Kind
from lexwalk.relatedness.reading.heads import NONE
from lexwalk.relatedness.reading.moods import QUESTION
from lexwalk.relatedness.sentences.verdicts.implication import is_not_monotone, may_be_left_out
from lexwalk.relatedness.sentences.verdicts.implied import is_implied
from lexwalk.relatedness.sentences.verdicts.inflections import inflection
from lexwalk.relatedness.sentences.verdicts.modals import other_modal
from lexwalk.relatedness.sentences.verdicts.pairing import Pair, Pairing, main_word
from lexwalk.relatedness.sentences.verdicts.relations import Relation
from lexwalk.relatedness.sentences.verdicts.sides import Places, Side
from lexwalk.relatedness.sentences.verdicts.spans import sentence_around, verb_group
from lexwalk.relatedness.sentences.verdicts.structure import misplaced
from lexwalk.relatedness.sentences.verdicts.verbatim import are_two_names, unmatched_verbatim
from lexwalk.relatedness.sentences.word_types import Word


class Effect(Enum):
    """What the first text does, against the second."""

    MORE = 1
    LESS = -1
    CONFLICT = 2
    UNKNOWN = 3

    def turned(self, turn: bool = True) -> "Effect":
        return Effect(-self.value) if turn and self in (Effect.MORE, Effect.LESS) else self


class Found(NamedTuple):
    kind: str
    first: Places
    second: Places
    effect: Effect


_KINDS = {
    Kind.NAME: "name",
    Kind.NUMBER: "number",
    Kind.CODE: "code",
    Kind.SYMBOL: "symbol",
    Kind.QUANTIFIER: "quantifier",
    Kind.MODAL: "modality",
}
_BOUNDED = re.compile(r"[<>~≤≥]|\.\.")
_STRENGTHS = {"all": 4, "every": 4, "each": 4, "both": 4, "most": 3, "many": 2, "several": 2, "some": 1}
_NEGATIVE_PREFIXES = ("un", "in", "im", "il", "ir", "non", "non-", "dis")


def differences(pairing: Pairing) -> list[Found]:
    a, b = pairing.a, pairing.b
    left, right = pairing.left_over()
    left = [i for i in left if not is_implied(pairing, 0, i)]
    right = [j for j in right if not is_implied(pairing, 1, j)]
    found = [each for pair in pairing.pairs for each in _of_pair(pairing, pair)]
    found += _of_left_over(pairing, left, right)
    found += _of_grammar(pairing)
    # A negation of no needed word, as in "It is not", is still a difference.
    loose = [
        tuple(each.at for each, focus in side.foci if focus not in pairs and focus not in words)
        for side, words, pairs in ((a, set(left), pairing.of_first), (b, set(right), pairing.of_second))
    ]
    if len(loose[0]) != len(loose[1]):
        found.append(Found("negation", loose[0], loose[1], Effect.UNKNOWN))
    if (pair := misplaced(pairing)) and not any(each.kind == "roles" for each in found):
        found.append(Found("roles", pair.first, pair.second, Effect.UNKNOWN))
    return found or [Found(*each, Effect.UNKNOWN) for each in unmatched_verbatim(a, b)]


def _of_pair(pairing: Pairing, pair: Pair) -> Iterator[Found]:
    a, b = pairing.a, pairing.b
    i, j = main_word(a, pair.first), main_word(b, pair.second)
    x, y = a.words[i], b.words[j]
    first, second = (a.negators_of(pair.first), b.negators_of(pair.second)) if a.foci or b.foci else ((), ())
    one_denied, first_denial = len(first) != len(second), len(first) > len(second)
    denied = (first + pair.first, second + pair.second)
    downward = pair.relation != Relation.SAME and i in a.downward and j in b.downward
    if pair.relation == Relation.OPPOSITE and one_denied:
        plain, opposite = (x, y) if first_denial else (y, x)
        # "invalid" is "not valid", but "bad" says more than "not good".
        if opposite.kind != Kind.MODIFIER or opposite.form not in (
            prefix + plain.form for prefix in _NEGATIVE_PREFIXES
        ):
            yield Found("opposite", *denied, Effect.MORE.turned(first_denial) if x.kind > Kind.NAME else Effect.UNKNOWN)
        return
    if one_denied:
        is_nested = a.negates_a_negation(first) or b.negates_a_negation(second)
        yield Found("negation", *denied, Effect.UNKNOWN if is_nested else _conflict(a, i, b, j))
    if pair.relation == Relation.OPPOSITE:
        # A man and a woman can both sing, and a shop can be neither large nor small.
        both_hold = max(x.kind, y.kind) <= Kind.NAME or downward or (a.is_indefinite(i) and b.is_indefinite(j))
        both_hold |= any(side.has_verb and side.modified(at) > at for side, at in ((a, i), (b, j)))
        yield Found("opposite", pair.first, pair.second, Effect.UNKNOWN if both_hold else _conflict(a, i, b, j))
    elif pair.relation != Relation.SAME:
        effect = Effect.MORE.turned(pair.relation == Relation.BROADER).turned(downward)
        follows = not (is_not_monotone(a, i) or is_not_monotone(b, j))
        yield Found(_kind(x, y), pair.first, pair.second, effect if follows else Effect.UNKNOWN)
    elif x.lemma != y.lemma and are_two_names(pairing, pair):
        yield Found("name", pair.first, pair.second, Effect.UNKNOWN)
    elif len(pair.first) != len(pair.second) and (i in a.analysis.abbreviations or j in b.analysis.abbreviations):
        return  # Initials show no plural.
    elif len(pair.first) != len(pair.second) and (x.form.endswith(y.form) or y.form.endswith(x.form)):
        return  # "tea bags" and "teabags"
    elif kind := inflection(a, i, b, j) or other_modal(pairing, i, j):
        first, second = pair.first, pair.second
        if kind == "quantifier":  # It lies in the word before: "a few", "any refund".
            first, second = (_determiner(a, i), i), (_determiner(b, j), j)
        yield Found(kind, first, second, Effect.MORE.turned(y.plural) if kind == "plural" else Effect.UNKNOWN)


def _determiner(side: Side, noun: int) -> int:
    return next((at for at in side.dependants[noun] if at < noun and side.tokens[at].tag == "DT"), max(noun - 1, 0))


def _conflict(a: Side, i: int, b: Side, j: int) -> Effect:
    """Questions and conditions assert nothing, so they cannot clash."""
    idle = any(side.analysis.moods[at] == QUESTION or side.is_condition(at) for side, at in ((a, i), (b, j)))
    return Effect.UNKNOWN if idle else Effect.CONFLICT


def _of_left_over(pairing: Pairing, left: list[int], right: list[int]) -> Iterator[Found]:
    a, b = pairing.a, pairing.b
    free_left, free_right = set(left), set(right)
    for i, j in pairing.replacements(left, right):
        if i in free_left and j in free_right:
            first, second = a.group(i, free_left), b.group(j, free_right)
            free_left.difference_update(first)
            free_right.difference_update(second)
            recast = _casts_a_value(a, i) or _casts_a_value(b, j) or a.words[i].kind == b.words[j].kind == Kind.PRONOUN
            yield Found("roles" if recast else _kind(a.words[i], b.words[j]), first, second, _replaced(a, i, b, j))
            if len(denials := a.negators_of(first)) % 2 != len(others := b.negators_of(second)) % 2:
                yield Found("negation", denials + first, others + second, Effect.UNKNOWN)
    for turn, places in enumerate((free_left, free_right)):
        own, other, pairs = pairing.seen_from(turn)
        for run in own.runs(sorted(places)):
            kind = _kind_of_addition(own, run)
            counterpart: Places = ()
            if (
                kind == "number"
                and own.words[run[-1]].axis == "count"
                and (pair := pairs.get(own.parse.heads[run[-1]]))
            ):  # "two chairs" and "a chair"
                counterpart = tuple({other.article_of(main_word(other, pair.of(1 - turn)))} - {NONE})
            effect = _added(pairing, turn, run).turned(bool(turn))
            yield Found(kind, *((counterpart, run) if turn else (run, counterpart)), effect)


def _casts_a_value(side: Side, at: int) -> bool:
    """Whether a preposition tells a value's part: "by Friday" is not "on Friday", nor "by 5 mg" "to 5 mg"."""
    head = side.parse.heads[at]
    return side.words[at].kind == Kind.LINK and head != NONE and side.words[head].kind == Kind.NUMBER


def _kind_of_addition(own: Side, run: Places) -> str:
    """By its weightiest word, so that no value, name or negation hides in a plain addition."""
    kinds = {own.words[at].kind for at in run}
    if own.negators_of(run):
        return "negation"
    if len(run) == 1 and _casts_a_value(own, run[0]):
        return "roles"
    if all(own.words[at].form in HEDGES for at in run):
        return "degree"
    order = (Kind.NUMBER, Kind.CODE, Kind.SYMBOL, Kind.NAME, Kind.MODAL, Kind.QUANTIFIER)
    return next((_KINDS[kind] for kind in order if kind in kinds), "addition")


def _kind(x: Word, y: Word) -> str:
    kinds = [_KINDS[kind] for kind in sorted({x.kind, y.kind}) if kind in _KINDS]
    # Two words that the graph lacks are most often names or ids, whatever their case.
    unknown = all(word.kind <= Kind.MODIFIER and (not word.reading or word.reading.note) for word in (x, y))
    return next((kind for kind in kinds if kind != "name"), "name" if kinds or unknown else "word")


def _replaced(a: Side, i: int, b: Side, j: int) -> Effect:
    x, y = a.words[i], b.words[j]
    if x.kind == y.kind == Kind.NUMBER and x.axis == y.axis:
        may_overlap = any(map(_BOUNDED.search, (x.lemma, y.lemma)))  # 687 is over 650.
        return Effect.UNKNOWN if may_overlap or i in a.downward or j in b.downward else _conflict(a, i, b, j)
    first, second = (_STRENGTHS.get(word.form, 2 * (word.axis == "count" and word.value > 1)) for word in (x, y))
    if first and second and first != second:
        return Effect.MORE.turned(first < second).turned(a.is_denied(i) and b.is_denied(j))
    return Effect.UNKNOWN


def _added(pairing: Pairing, turn: int, run: Places) -> Effect:
    """What a text gains by words that the other lacks."""
    own, other, _ = pairing.seen_from(turn)
    if not may_be_left_out(pairing, turn, run):
        return Effect.UNKNOWN
    if [own.words[at].form for at in run] == ["some"]:
        return Effect.LESS
    # Under a negation that only this text has, the two are compared as if it were not there.
    return Effect.MORE.turned(bool(other.downward) and run[0] in own.downward and not own.negators_of(run))


def _of_grammar(pairing: Pairing) -> Iterator[Found]:
    a, b = pairing.a, pairing.b
    places = [(main_word(a, pair.first), main_word(b, pair.second)) for pair in pairing.pairs]
    if moods := [(i, j) for i, j in places if not a.analysis.moods[i] & b.analysis.moods[j]]:
        yield Found("mood", sentence_around(a, moods[0][0]), sentence_around(b, moods[0][1]), Effect.UNKNOWN)
    # The verbs show a change of tense best. Other words only repeat it.
    changed = [(i, j) for i, j in places if not a.parse.tenses[i] & b.parse.tenses[j]]
    changed = [(i, j) for i, j in changed if i in a.verbs or j in b.verbs] or changed
    tenses = {(verb_group(a, i), verb_group(b, j)) for i, j in changed}
    yield from (Found("tense", *each, Effect.UNKNOWN) for each in sorted(tenses))
    if any(word.axis == "operator" for word in a.words + b.words) and _brackets(a) != _brackets(b):
        yield Found("symbol", (0, len(a.tokens) - 1), (0, len(b.tokens) - 1), Effect.UNKNOWN)


def _brackets(side: Side) -> list[tuple[int, str]]:
    return [(at, mark) for at, token in enumerate(side.tokens) for mark in token.mark if mark in "()[]"]
