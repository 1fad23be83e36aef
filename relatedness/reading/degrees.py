"""The fuzzy words of a sentence, each with its hedged value and the word that it modifies."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from lexwalk.relatedness.fuzzy.hedges import EMPHASES, HEDGES, hedged
from lexwalk.relatedness.fuzzy.scales import Grade, Scales
from lexwalk.relatedness.reading.fuzzy_fit import Association
from lexwalk.relatedness.reading.heads import NONE, linking_verb, modified_by_adverb, modified_noun
from lexwalk.relatedness.reading.reader import Token
from lexwalk.relatedness.reading.syntax import subject_of
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.text.word_lists import LINKING_VERBS, NEGATIONS, STOP_WORDS

_MODIFIERS = HEDGES.keys() | NEGATIONS | EMPHASES
_LAST_WORDS = frozenset(modifier.split()[-1] for modifier in _MODIFIERS)
_LONGEST_MODIFIER = 3
_ONLY_BEFORE_COMPARISONS = frozenset(["much", "far", "way", "a lot"])
_ARTICLES = frozenset(["a", "an", "the"])
_FIXED = frozenset(
    "as well,so far,as long,as far,no longer,any longer,rather than,would rather,used to,very same".split(",")
)
_AFTER_PREDICATES = frozenset("in today tonight yesterday outside inside out to because after before".split())
_BEFORE_NOUNS = ("DT", "JJ", "PRP$", "POS", "WDT", "WP", "CD")


class Degree(NamedTuple):
    """A fuzzy word in a sentence. Places are positions among its tokens."""

    start: int
    """Where its hedges and negation start."""
    at: int
    """Where the word itself starts."""
    stop: int
    value: float
    """Under its hedges, comparison and negation."""
    negated: bool
    target: int
    """The word that it modifies, or -1."""
    grades: tuple[Grade, ...]
    """The scales that it can be on here, the likeliest first. `value` is on that one."""
    modifiers: tuple[str, ...]
    """Its hedges and negations. A comparative counts as "more", and a superlative as "most"."""

    @property
    def category(self) -> str:
        return self.grades[0].category

    @property
    def base(self) -> float:
        """The value of the word alone."""
        return self.grades[0].value

    def values(self) -> dict[str, float]:
        """The hedged value on each scale that the word can be on."""
        return {grade.category: hedged(grade.value, self.modifiers) for grade in reversed(self.grades)}


class _Entry(NamedTuple):
    words: tuple[str, ...]
    offset: int
    """The place among them of the word that the entry is filed under."""
    grades: list[Grade]
    comparison: tuple[str, ...]


class DegreeReader:
    """Get it with `snapshot.view(DegreeReader)`."""

    def __init__(self, snapshot: Snapshot) -> None:
        scales, self._association = snapshot.view(Scales), snapshot.view(Association)
        entries = defaultdict(list)
        for form, grades in (scales.compared | scales.grades).items():
            comparison = () if form in scales.grades else ("most",) if form.endswith("st") else ("more",)
            for words in dict.fromkeys([(form,), tuple(re.split("[_-]", form))]):
                # A sentence is read backwards, so a phrase is filed under its last word but for "of" and the like.
                last = max((at for at, word in enumerate(words) if word not in STOP_WORDS), default=0)
                entries[words[last]].append(_Entry(words, last, grades, comparison))
        self._entries = {key: sorted(found, key=lambda each: -len(each.words)) for key, found in entries.items()}

    def read(self, tokens: Sequence[Token]) -> list[Degree]:
        """The fuzzy words in order. Their spans never overlap: a word that hedges another is not listed itself."""
        entries = self._entries
        places = [at for at, token in enumerate(tokens) if token.form in entries]
        degrees: list[Degree] = []
        free = len(tokens)
        for place in reversed(places):
            for entry in entries[tokens[place].form]:
                at = place - entry.offset
                stop = at + len(entry.words)
                spelled = stop - at == 1 or (at >= 0 and _joined(tokens[at:stop]) == " ".join(entry.words))
                if stop <= free and spelled and (degree := self._degree(tokens, at, stop, free, entry)):
                    degrees.append(degree)
                    free = degree.start
                    break
        return degrees[::-1]

    def whole(self, tokens: Sequence[Token]) -> Degree | None:
        """The one fuzzy word that the tokens are, with its hedges."""
        return next((each for each in self.read(tokens) if _is_whole(tokens, each.start, each.stop)), None)

    def _degree(self, tokens: Sequence[Token], at: int, stop: int, free: int, entry: _Entry) -> Degree | None:
        start, modifiers = _modifiers(tokens, at, bool(entry.comparison))
        if stop + 2 <= free and _joined(tokens[stop : stop + 2]) == "at all" and not NEGATIONS.isdisjoint(modifiers):
            modifiers, stop = (*modifiers, "at all"), stop + 2
        if _is_whole(tokens, start, stop):
            grades, target = entry.grades, NONE  # With no sentence around it, a word can have any sense.
        else:
            grades, target = self._in_context(tokens, start, at, stop, entry)
        if not grades:
            return None
        modifiers += entry.comparison
        negated = sum(word in NEGATIONS for word in modifiers) % 2 == 1
        value = hedged(grades[0].value, modifiers) if modifiers else grades[0].value
        return Degree(start, at, stop, value, negated, target, tuple(grades), modifiers)

    def _in_context(
        self, tokens: Sequence[Token], start: int, at: int, stop: int, entry: _Entry
    ) -> tuple[list[Grade], int]:
        """The grades that the word can have in this place, and what it modifies."""
        token, alone = tokens[at], len(entry.words) == 1
        if token.tag[:3] == "NNP" or (alone and _is_literal(tokens, at)):
            return [], NONE
        pos, attributive = token.pos, False
        target = modified_noun(tokens, stop)
        if target == NONE and start and tokens[start - 1].form in ("a", "an") and _is_content(tokens, stop):
            target = stop  # a noun that was taken for something else: "a warm welcome"
        verb = linking_verb(tokens, start, at)
        parts = {grade.pos for grade in entry.grades}
        if "a" in parts and target != NONE and (not alone or _can_be_attributive(tokens, start, at, verb)):
            pos, attributive = "a", True
        elif "a" in parts and verb != NONE and _can_be_predicate(tokens, at, stop):
            pos, target = "a", subject_of(tokens, verb)
        elif not alone or (token.tag == "IN" and "r" in parts):
            pos = entry.grades[0].pos
            if (target != NONE and entry.words[0] == "a") or (entry.words[-1] == "of" and _in_noun_phrase(tokens, at)):
                return [], NONE  # "a little girl", "a kind of dog"
        elif pos == "a":
            target = start - 1 if start and not token.mark and tokens[start - 1].tag[:2] in ("NN", "PR") else NONE
        grades = [grade for grade in entry.grades if grade.pos == pos]
        if not grades:
            return [], NONE
        if stop + 1 < len(tokens) and tokens[stop].form == "of" and grades[0].category == "size" and pos != "a":
            return grades, modified_noun(tokens, stop + 1 + (tokens[stop + 1].tag in ("DT", "PRP$")))
        if pos == "r":
            target = modified_by_adverb(tokens, start, stop)
            of_a_quality = target >= stop
            return sorted(grades, key=lambda grade: (grade.category == "membership") != of_a_quality), target
        if pos != "a":
            # "a pinch of salt" is an amount, and "a pinch on the arm" is not.
            return [grade for grade in grades if grade.share > 0.5], NONE
        return self._said_of(tokens, grades, stop, target, attributive), target

    def _said_of(
        self, tokens: Sequence[Token], grades: list[Grade], stop: int, target: int, attributive: bool
    ) -> list[Grade]:
        if target == NONE:
            return grades
        if attributive and self._association.is_idiom(tokens[stop - 1], tokens[stop], grades[0].category):
            return []
        fits = [(self._association.fit(grade, tokens[target], attributive), grade) for grade in grades]
        return [grade for fit, grade in sorted(fits, key=lambda each: -each[0]) if fit]


def _is_whole(tokens: Sequence[Token], start: int, stop: int) -> bool:
    return stop == len(tokens) and (start == 0 or (start == 1 and tokens[0].form in _ARTICLES))


def _joined(tokens: Sequence[Token]) -> str:
    """The forms with spaces between, or nothing if punctuation parts them."""
    return "" if any(token.mark for token in tokens[1:]) else " ".join(token.form for token in tokens)


def _modifiers(tokens: Sequence[Token], at: int, compared: bool) -> tuple[int, tuple[str, ...]]:
    """Where the hedges and negations before a word start, and what they are."""
    start, found = at, list[str]()
    while start and (not tokens[start].mark or (tokens[start].mark == "," and found[:1] == [tokens[start - 1].form])):
        modifier = _modifier_before(tokens, start)
        if modifier in _ONLY_BEFORE_COMPARISONS and not (compared or found[:1] in (["too"], ["more"], ["less"])):
            break
        if modifier == "that" and not _modifier_before(tokens, start - 1):  # "that big dog"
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


def _modifier_before(tokens: Sequence[Token], stop: int) -> str:
    if stop and tokens[stop - 1].form in _LAST_WORDS:
        for start in range(max(0, stop - _LONGEST_MODIFIER), stop):
            words = _joined(tokens[start:stop])
            if words in _MODIFIERS and not (words.endswith(" of") and _in_noun_phrase(tokens, start)):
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


def _is_content(tokens: Sequence[Token], at: int) -> bool:
    return at < len(tokens) and bool(tokens[at].pos) and not tokens[at].mark


def _in_noun_phrase(tokens: Sequence[Token], at: int) -> bool:
    return at > 0 and tokens[at - 1].tag in _BEFORE_NOUNS


def _is_literal(tokens: Sequence[Token], at: int) -> bool:
    """Whether the word names a measurement, as in "how old" and "two feet tall", or is part of a set phrase."""
    form, before = tokens[at].form, tokens[at - 1].form if at and not tokens[at].mark else ""
    after = tokens[at + 1].form if at + 1 < len(tokens) else ""
    measured = at > 1 and tokens[at - 2].tag == "CD" and tokens[at - 1].pos == "n" and before and tokens[at].pos == "a"
    interjection = form == "well" and not before
    return (
        bool(measured) or interjection or before == "how" or f"{before} {form}" in _FIXED or f"{form} {after}" in _FIXED
    )


def _can_be_attributive(tokens: Sequence[Token], start: int, at: int, verb: int) -> bool:
    """A noun or a participle can be, as in "a giant dog", but not in "ten minute walk" or "is boiling water"."""
    tag, before = tokens[at].tag, tokens[start - 1].tag if start and not tokens[start].mark else ""
    if tag[:2] == "JJ" or start < at:
        return True
    if tag[:2] == "NN":
        return before != "CD" and before[:2] != "NN"
    if tag in ("VBG", "VBN"):
        return verb == NONE and before[:2] not in ("NN", "RB") and before not in ("PRP", "CC")
    return before in ("DT", "PRP$", "POS") and tag != "DT"


def _can_be_predicate(tokens: Sequence[Token], at: int, stop: int) -> bool:
    """A participle is one only where the clause ends or goes on to a place or time: "is freezing in here"."""
    if tokens[at].tag[:2] != "VB" or stop == len(tokens) or tokens[stop].mark:
        return tokens[at].tag != "DT"
    return tokens[stop].tag in ("CC", "RB", "WRB") or tokens[stop].form in _AFTER_PREDICATES
