"""Every difference between two paired texts, and what it does to the inference from the first to the second.

This is natural logic (MacCartney and Manning 2009): each edit makes a text say more, say less, or neither, and a
negation or a condition around it turns the first two round.
"""

from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple

from lexwalk.relatedness.fuzzy.hedges import HEDGES
from lexwalk.relatedness.reading.function_words import Kind
from lexwalk.relatedness.reading.heads import NONE
from lexwalk.relatedness.reading.moods import QUESTION
from lexwalk.relatedness.reading.negation import Negation
from lexwalk.relatedness.sentences.verdicts.pairing import Pair, Pairing, Places
from lexwalk.relatedness.sentences.verdicts.relations import Relation, Relations
from lexwalk.relatedness.sentences.verdicts.sides import Side
from lexwalk.relatedness.sentences.verdicts.structure import main_word, misplaced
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
_NOT_RESTRICTIVE = frozenset(
    "almost nearly allegedly apparently supposedly possibly probably perhaps maybe seemingly rarely seldom hardly "
    "barely scarcely formerly previously fake false former alleged supposed imitation faux mock toy artificial virtual "
    "possible potential pretend half or if unless whether instead except until".split()
)
"""With one of these added, a text no longer implies the text without it."""
_STRENGTHS = {"all": 4, "every": 4, "each": 4, "both": 4, "most": 3, "many": 2, "several": 2, "some": 1}
_COMPARED = ("JJR", "JJS", "RBR", "RBS")
_NEGATIVE_PREFIXES = ("un", "in", "im", "il", "ir", "non", "non-", "dis")


def differences(pairing: Pairing) -> list[Found]:
    a, b = pairing.a, pairing.b
    left, right = pairing.left_over()
    left = [i for i in left if not _is_implied(a, i, b, pairing.of_first, 1)]
    right = [j for j in right if not _is_implied(b, j, a, pairing.of_second, 0)]
    denials = {pair: _denials(pairing, pair) for pair in pairing.pairs} if a.foci or b.foci else {}
    found = [each for pair in pairing.pairs for each in _of_pair(pairing, pair, *denials.get(pair, (None, None)))]
    found += _of_left_over(pairing, left, right)
    found += _of_grammar(pairing)
    # A negation of no needed word, as in "It is not", is still a difference.
    loose = [
        tuple(each.at for each, focus in side.foci if focus not in (*words, *pairs))
        for side, words, pairs in ((a, left, pairing.of_first), (b, right, pairing.of_second))
    ]
    if len(loose[0]) != len(loose[1]):
        found.append(Found("negation", loose[0], loose[1], Effect.UNKNOWN))
    if pair := misplaced(pairing):
        found.append(Found("roles", pair.first, pair.second, Effect.UNKNOWN))
    return found


def _denials(pairing: Pairing, pair: Pair) -> tuple[Negation | None, Negation | None]:
    """The negation of these words that one text has and the other lacks."""
    found = (
        [negation for negation, focus in side.foci if focus in places]
        for side, places in ((pairing.a, pair.first), (pairing.b, pair.second))
    )
    first, second = found
    return (first[-1] if len(first) > len(second) else None), (second[-1] if len(second) > len(first) else None)


def _of_pair(
    pairing: Pairing, pair: Pair, first_denial: Negation | None, second_denial: Negation | None
) -> Iterator[Found]:
    a, b = pairing.a, pairing.b
    i, j = main_word(a, pair.first), main_word(b, pair.second)
    x, y, downward = a.words[i], b.words[j], i in a.downward and j in b.downward
    one_denied = (first_denial is None) != (second_denial is None)
    denied = (
        (first_denial.at, *pair.first) if first_denial else pair.first,
        (second_denial.at, *pair.second) if second_denial else pair.second,
    )
    if pair.relation == Relation.OPPOSITE and one_denied:
        plain, opposite = (x, y) if first_denial else (y, x)
        # "invalid" is "not valid", but "bad" says more than "not good".
        if opposite.kind != Kind.MODIFIER or opposite.form not in (
            prefix + plain.form for prefix in _NEGATIVE_PREFIXES
        ):
            yield Found(
                "opposite", *denied, Effect.MORE.turned(bool(first_denial)) if x.kind > Kind.NAME else Effect.UNKNOWN
            )
        return
    if one_denied:
        yield Found("negation", *denied, _conflict(a, i, b, j))
    if pair.relation == Relation.OPPOSITE:
        # A man and a woman can both sing, and a shop can be neither large nor small.
        both_hold = max(x.kind, y.kind) <= Kind.NAME or downward or (a.is_indefinite(i) and b.is_indefinite(j))
        both_hold |= a.has_verb and a.modified(i) > i
        yield Found("opposite", pair.first, pair.second, Effect.UNKNOWN if both_hold else _conflict(a, i, b, j))
    elif pair.relation != Relation.SAME:
        effect = Effect.MORE.turned(pair.relation == Relation.BROADER).turned(downward)
        yield Found(_kind(x, y), pair.first, pair.second, effect)
    elif len(pair.first) != len(pair.second) and (i in a.analysis.abbreviations or j in b.analysis.abbreviations):
        return  # Initials show no plural.
    elif kind := _inflection(a, i, b, j):
        yield Found(kind, pair.first, pair.second, Effect.MORE.turned(y.plural) if kind == "plural" else Effect.UNKNOWN)


def _conflict(a: Side, i: int, b: Side, j: int) -> Effect:
    """Questions and conditions assert nothing, so they cannot clash."""
    idle = any(side.analysis.moods[at] == QUESTION or side.is_condition(at) for side, at in ((a, i), (b, j)))
    return Effect.UNKNOWN if idle else Effect.CONFLICT


def _inflection(a: Side, i: int, b: Side, j: int) -> str:
    """The kind of difference between two forms of one word, or of two synonyms."""
    x, y = a.tokens[i], b.tokens[j]
    if x.form == y.form:
        return ""
    if a.words[i].kind == Kind.MODAL:
        if {x.form, y.form} == {"can", "could"}:
            return "" if a.analysis.moods[i] == QUESTION or " " in x.text + y.text else "tense"
        denied = any(token.form == "not" for token in a.tokens[i + 1 : i + 2])
        return "modality" if denied and x.form[0] != y.form[0] else ""  # "may not" is not "cannot".
    if (x.tag if x.tag in _COMPARED else "")[2:] != (y.tag if y.tag in _COMPARED else "")[2:]:
        return "degree"
    if x.pos == y.pos == "n":
        counted = any(side.count_of(at) != NONE for side, at in ((a, i), (b, j)))
        generic = any(side.is_generic(at) for side, at in ((a, i), (b, j)))
        return "plural" if a.is_plural(i) != b.is_plural(j) and not (counted or generic) else ""
    if {x.pos, y.pos} == {"n", "v"} and {x.tag, y.tag} & {"VBD", "VBN", "VBG"}:  # "butter" and "buttering"
        return "word"
    attributive = not (i in a.parse.main_verbs or j in b.parse.main_verbs)
    return "roles" if attributive and {x.tag, y.tag} == {"VBG", "VBN"} else ""


def _is_implied(own: Side, at: int, other: Side, pairs: dict[int, Pair], turn: int) -> bool:
    """Whether the other text says by its grammar what this word says."""
    word, head = own.words[at], own.parse.heads[at]
    if word.form in ("can", "could"):
        return any(other.words[each.at].lemma == "fail" for each in other.analysis.negations)
    if head not in pairs:
        return False
    mate = main_word(other, pairs[head].of(turn))
    if word.form == "my":  # "my order" is "the order", but not "an order".
        return other.article_of(mate) == NONE
    if word.axis == "count" and word.value == 1:
        return other.has_article(mate) and not other.is_plural(mate)
    if word.form == "with" and any(focus == mate for _, focus in other.foci):  # "with no sugar" is "without sugar".
        return True
    if word.form == "to":  # as in "gave Ann a book"
        return other.parse.roles[mate] == "to"
    # "a recipe for soup" is "a soup recipe", and a title lists what comes with a thing.
    if word.form in ("for", "with", "in"):
        governor = pairs.get(at - 1)
        compound = governor and other.modified(mate) in governor.of(turn) and other.modified(mate) > mate
        return bool(compound) or (
            word.form != "for" and other.preposition(mate) == NONE and not (own.has_verb or other.has_verb)
        )
    return False


def _of_left_over(pairing: Pairing, left: list[int], right: list[int]) -> Iterator[Found]:
    a, b = pairing.a, pairing.b
    for i, j in pairing.replacements(left, right):
        if i in left and j in right:
            first, second = a.group(i, left), b.group(j, right)
            left, right = [at for at in left if at not in first], [at for at in right if at not in second]
            yield Found(_kind(a.words[i], b.words[j]), first, second, _replaced(a, i, b, j))
            if len(denials := a.negators_of(first)) % 2 != len(others := b.negators_of(second)) % 2:
                yield Found("negation", denials + first, others + second, Effect.UNKNOWN)
    for turn, (own, other, places, pairs) in enumerate(
        ((a, b, left, pairing.of_first), (b, a, right, pairing.of_second))
    ):
        for run in own.runs(places):
            kind = _kind_of_addition(own, run)
            counterpart: Places = ()
            if (
                kind == "number"
                and own.words[run[-1]].axis == "count"
                and (pair := pairs.get(own.parse.heads[run[-1]]))
            ):  # "two chairs" and "a chair"
                counterpart = tuple({other.article_of(main_word(other, pair.of(1 - turn)))} - {NONE})
            effect = _added(own, run, other, pairs, pairing.relations).turned(bool(turn))
            yield Found(kind, *((counterpart, run) if turn else (run, counterpart)), effect)


def _kind_of_addition(own: Side, run: Places) -> str:
    """By its weightiest word, so that no value, name or negation hides in a plain addition."""
    kinds = {own.words[at].kind for at in run}
    if any(negation.at in run for negation, _ in own.foci):
        return "negation"
    if all(own.words[at].form in HEDGES for at in run):
        return "degree"
    order = (Kind.NUMBER, Kind.CODE, Kind.SYMBOL, Kind.NAME, Kind.MODAL, Kind.QUANTIFIER)
    return next((_KINDS[kind] for kind in order if kind in kinds), "addition")


def _kind(x: Word, y: Word) -> str:
    kinds = [_KINDS[kind] for kind in sorted({x.kind, y.kind}) if kind in _KINDS]
    return next((kind for kind in kinds if kind != "name"), kinds[0] if kinds else "word")


def _replaced(a: Side, i: int, b: Side, j: int) -> Effect:
    x, y = a.words[i], b.words[j]
    if x.kind == y.kind == Kind.NUMBER and x.axis == y.axis:
        return _conflict(a, i, b, j) if i not in a.downward and j not in b.downward else Effect.UNKNOWN
    first, second = (_STRENGTHS.get(word.form, 2 * (word.axis == "count" and word.value > 1)) for word in (x, y))
    if first and second and first != second:
        return Effect.MORE.turned(first < second).turned(a.is_denied(i) and b.is_denied(j))
    return Effect.UNKNOWN


def _added(own: Side, run: Places, other: Side, pairs: dict[int, Pair], relations: Relations) -> Effect:
    """What a text gains by words that the other lacks."""
    words = [own.words[at] for at in run]
    if any(word.form in _NOT_RESTRICTIVE or word.kind in (Kind.MODAL, Kind.SYMBOL, Kind.QUESTION) for word in words):
        return Effect.UNKNOWN
    for places, phrase in own.phrases:  # A hot dog is no dog, and to give up is not to give.
        kept = [own.words[at] for at in places if at in pairs]
        if kept and run[-1] in places and relations.fields(phrase).isdisjoint(relations.fields(kept[-1])):
            return Effect.UNKNOWN
    if any(at in own.parse.main_verbs for at in run) and own.governs_clause(run, pairs):  # "wants to go", "said that"
        return Effect.UNKNOWN
    if [word.form for word in words] == ["some"]:
        return Effect.LESS
    # Under a negation that only this text has, the two are compared as if it were not there.
    return Effect.MORE.turned(bool(other.downward) and run[0] in own.downward and not own.negators_of(run))


def _of_grammar(pairing: Pairing) -> Iterator[Found]:
    a, b = pairing.a, pairing.b
    places = [(main_word(a, pair.first), main_word(b, pair.second)) for pair in pairing.pairs]
    if moods := [(i, j) for i, j in places if not a.analysis.moods[i] & b.analysis.moods[j]]:
        yield Found("mood", a.sentence_of(moods[0][0]), b.sentence_of(moods[0][1]), Effect.UNKNOWN)
    tenses = {(a.verb_group(i), b.verb_group(j)) for i, j in places if not a.parse.tenses[i] & b.parse.tenses[j]}
    yield from (Found("tense", *each, Effect.UNKNOWN) for each in sorted(tenses))
    if any(word.axis == "operator" for word in a.words) and a.brackets() != b.brackets():
        yield Found("symbol", a.sentence_of(0), b.sentence_of(0), Effect.UNKNOWN)
