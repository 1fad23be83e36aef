"""The fuzzy words of a sentence, each with its hedged value and the word that it modifies."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from lexwalk.degrees import SURVEY_CLASSES
from lexwalk.relatedness.fuzzy.degree import Degree
from lexwalk.relatedness.fuzzy.scales import Grade, PaperScales, Scales
from lexwalk.relatedness.reading.answers import as_answers
from lexwalk.relatedness.reading.fuzzy_fit import PEOPLE, Association
from lexwalk.relatedness.reading.heads import NONE, linking_verb, modified_by_adverb, modified_noun
from lexwalk.relatedness.reading.modifiers import MODIFIERS, PAPER_MODIFIERS, in_noun_phrase, joined, modifiers_before
from lexwalk.relatedness.reading.reader import Token
from lexwalk.relatedness.reading.survey_senses import MEASURED, Place, is_meant
from lexwalk.relatedness.reading.syntax import subject_of
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.text.word_lists import DO, NEGATIONS, STOP_WORDS

__all__ = ["Degree", "DegreeReader", "PaperDegreeReader"]

_ARTICLES = frozenset(["a", "an", "the"])
_FIXED = frozenset(
    "as well,so far,as long,as far,no longer,any longer,rather than,would rather,used to,very same".split(",")
)
_AFTER_PREDICATES = frozenset("in today tonight yesterday outside inside out to because after before".split())


class _Entry(NamedTuple):
    words: tuple[str, ...]
    offset: int
    """The place among them of the word that the entry is filed under."""
    grades: list[Grade]
    comparison: tuple[str, ...]


class PaperDegreeReader:
    """Reads the paper's six scales, for FAST. Get it with `snapshot.view(PaperDegreeReader)`."""

    _scales: type[Scales] = PaperScales
    _modifiers = PAPER_MODIFIERS

    def __init__(self, snapshot: Snapshot) -> None:
        scales, self._association = snapshot.view(self._scales), snapshot.view(Association)
        entries = defaultdict(list)
        for form, grades in (scales.compared | scales.grades).items():
            comparison = () if form in scales.grades else ("most",) if form.endswith("st") else ("more",)
            for words in dict.fromkeys([(form,), tuple(re.split("[_-]", form))]):
                if words == ("with", "it"):  # Only "with-it" means modern.
                    continue
                # A sentence is read backwards, so a phrase is filed under its last word but for "of" and the like.
                last = max((at for at, word in enumerate(words) if word not in STOP_WORDS), default=0)
                entries[words[last]].append(_Entry(words, last, grades, comparison))
        for form, grades in scales.conjugated.items():
            entries[form].append(_Entry((form,), 0, grades, ()))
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
                if at < 0 or stop > free or tokens[at].form != entry.words[0]:
                    continue
                spelled = stop - at == 1 or joined(tokens[at:stop]) == " ".join(entry.words)
                if spelled and (degree := self._degree(tokens, at, stop, free, entry)):
                    degrees.append(degree)
                    free = degree.start
                    break
        return degrees[::-1]

    def whole(self, tokens: Sequence[Token]) -> Degree | None:
        """The one fuzzy word that the tokens are, with its hedges."""
        return next((each for each in self.read(tokens) if _is_whole(tokens, each.start, each.stop)), None)

    def _degree(self, tokens: Sequence[Token], at: int, stop: int, free: int, entry: _Entry) -> Degree | None:
        compares = bool(entry.comparison) or entry.words[0] in ("above", "below")  # "far below average"
        start, modifiers = modifiers_before(tokens, at, compares, self._modifiers)
        if stop + 2 <= free and joined(tokens[stop : stop + 2]) == "at all" and not NEGATIONS.isdisjoint(modifiers):
            modifiers, stop = (*modifiers, "at all"), stop + 2
        if _is_whole(tokens, start, stop):
            grades, target = entry.grades, NONE  # With no sentence around it, a word can have any sense.
        else:
            grades, target = self._in_context(tokens, start, at, stop, entry)
            place = Place(start, at, stop, target)
            grades = [grade for grade in grades if is_meant(self._association, tokens, place, grade)]
        if not grades:
            return None
        modifiers += entry.comparison
        negated = sum(word in NEGATIONS for word in modifiers) % 2 == 1
        return Degree(start, at, stop, negated, target, tuple(grades), modifiers)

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
        if parts == {"v"} and alone and _can_be_verb(tokens, start, at):
            return entry.grades, NONE
        if start and tokens[start - 1].tag == "MD" and token.form == "likely":
            return [grade for grade in entry.grades if grade.pos == "r"], modified_by_adverb(tokens, start, stop)
        if "a" in parts and target != NONE and (not alone or _can_be_attributive(tokens, start, at, verb)):
            pos, attributive = "a", True
        elif "a" in parts and verb != NONE and _can_be_predicate(tokens, at, stop):
            pos, target = "a", subject_of(tokens, verb)
        elif _is_a_state(tokens, at, verb, entry):
            pos, target = "a", NONE if verb == NONE else subject_of(tokens, verb)
        elif not alone or (token.tag == "IN" and "r" in parts) or token.form in ("yes", "no"):
            pos = entry.grades[0].pos
            if (target != NONE and entry.words[0] == "a") or (entry.words[-1] == "of" and in_noun_phrase(tokens, at)):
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
        if pos == "v":
            return grades, NONE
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
        fits = [(self._fit(grade, tokens[target], attributive), grade) for grade in grades]
        return [grade for fit, grade in sorted(fits, key=lambda each: -each[0]) if fit]

    def _fit(self, grade: Grade, noun: Token, attributive: bool) -> float:
        """A survey scale comes before a word's other scales if the noun calls for it, and otherwise after them."""
        if grade.category in SURVEY_CLASSES:
            return 3 if noun.lemma in MEASURED.get(grade.category, ()) else grade.share / 100
        return self._association.fit(grade, noun, attributive)


class DegreeReader(PaperDegreeReader):
    """Reads all scales, and the turns of phrase of answers. Get it with `snapshot.view(DegreeReader)`."""

    _scales, _modifiers = Scales, MODIFIERS

    def read(self, tokens: Sequence[Token]) -> list[Degree]:
        return as_answers(tokens, super().read(tokens))


def _is_whole(tokens: Sequence[Token], start: int, stop: int) -> bool:
    return stop == len(tokens) and (start == 0 or (start == 1 and tokens[0].form in _ARTICLES))


def _is_content(tokens: Sequence[Token], at: int) -> bool:
    return at < len(tokens) and bool(tokens[at].pos) and not tokens[at].mark


def _is_literal(tokens: Sequence[Token], at: int) -> bool:
    """Whether the word names a measurement, as in "how old" and "two feet tall", or is part of a set phrase."""
    form, before = tokens[at].form, tokens[at - 1].form if at and not tokens[at].mark else ""
    after = tokens[at + 1].form if at + 1 < len(tokens) else ""
    measured = at > 1 and tokens[at - 2].tag == "CD" and tokens[at - 1].pos == "n" and before and tokens[at].pos == "a"
    interjection = form == "well" and not before
    return (
        bool(measured) or interjection or before == "how" or f"{before} {form}" in _FIXED or f"{form} {after}" in _FIXED
    )


def _can_be_verb(tokens: Sequence[Token], start: int, at: int) -> bool:
    """The tagger takes "love" for a noun in "Love it", and "like" for a preposition in "don't much like it"."""
    before, after = tokens[start - 1].form if start and not tokens[start].mark else "", tokens[at + 1 : at + 2]
    takes_object = any(token.tag == "PRP" or (token.tag == "DT" and tokens[at].tag != "IN") for token in after)
    if start < at and (before in DO or tokens[start].form == "neither"):
        return True
    return tokens[at].pos == "v" or (takes_object and not before and after[0].form not in PEOPLE)


def _is_a_state(tokens: Sequence[Token], at: int, verb: int, entry: _Entry) -> bool:
    """Whether a participle of the survey scales is an adjective: "disappointed with it", but not "disappointed us"."""
    if tokens[at].tag not in ("VBN", "VBD") or not any(grade.category in SURVEY_CLASSES for grade in entry.grades):
        return False
    has_object = any(not token.mark and token.tag[:2] in ("DT", "PR", "NN") for token in tokens[at + 1 : at + 2])
    has_subject = at > 0 and not tokens[at].mark and tokens[at - 1].tag[:2] in ("NN", "PR", "VB")
    return not has_object and (verb != NONE or not has_subject)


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
