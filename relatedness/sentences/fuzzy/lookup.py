"""What the scales say of a word, a phrase or a sentence."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Any

from lexwalk.degrees import UNRATED, rescaled
from lexwalk.errors import NotApplicableError
from lexwalk.layout import aligned
from lexwalk.relatedness.fuzzy.directions import Directions
from lexwalk.relatedness.fuzzy.hedges import HEDGES, NOT_AFTER
from lexwalk.relatedness.fuzzy.scales import Grade, Scales
from lexwalk.relatedness.lexicon.lexicon import Lexicon
from lexwalk.relatedness.lexicon.readings import Reading
from lexwalk.relatedness.reading.answers import BETWEEN, as_answers
from lexwalk.relatedness.reading.degrees import Degree, DegreeReader
from lexwalk.relatedness.reading.heads import NONE
from lexwalk.relatedness.reading.modifiers import modifiers_before
from lexwalk.relatedness.reading.reader import Reader, Sentence, Token
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.text.forms import fold
from lexwalk.text.languages import split_language
from lexwalk.text.word_lists import NEGATIONS

_NOTATION = re.compile(r"\S*(?:#|%[1-5]:|\.[nvars]\.\d|\d{8}-[nvars])\S*")
_PLAIN_PRAISE, _PRAISE_SPREAD = 0.5, 0.3
"""The goodness of a word of which only the direction is known."""
_DIRECTION = f"{UNRATED}: only its direction is known, which is model-labelled"


@dataclass(frozen=True)
class FuzzyValue:
    """A fuzzy word, under its hedges, on one scale."""

    phrase: str
    word: str
    category: str
    fuzzy_class: str
    value: float
    """From -1 to 1."""
    rescaled: float
    """The value within its class, from -1 to 1."""
    spread: float
    """How far people would differ on the word's own value, as a standard deviation."""
    source: str
    base: float
    """The word's own value."""
    hedges: tuple[str, ...] = ()
    """With negations. A comparative counts as "more", and a superlative as "most"."""
    negated: bool = False
    modifies: str | None = None
    others: tuple["FuzzyValue", ...] = ()
    """The other scales that the word is on, and any further fuzzy words of the text."""

    def __str__(self) -> str:
        rows = [
            (
                each.phrase + (f" ({each.modifies})" if each.modifies else ""),
                each.category,
                each.fuzzy_class,
                f"{each.value:+.3f}",
                f"{each.rescaled:+.3f}",
                f"{each.spread:.2f}",
                (f"shifted from {each.word} {each.base:+.3f}; " if each.hedges else "") + each.source,
            )
            for each in (self, *self.others)
        ]
        return aligned(rows, ("phrase", "category", "class", "value", "rescaled", "spread", "source"))


def look_up(snapshot: Snapshot, phrase: Any, category: str | None = None) -> FuzzyValue:
    """The first fuzzy word of a phrase, with the rest as its `others`. Raises NotApplicableError if it has none."""
    scales = snapshot.view(Scales)
    scales.require()
    category = None if category is None else scales.category(category)
    if names_a_sense(phrase):
        reading = snapshot.view(Lexicon).read(phrase)
        found = [fuzzy_value(scales, grade, reading.text) for grade in graded_senses(snapshot, reading)]
        phrase, unfit = reading.text, []
    else:
        sentence = snapshot.view(Reader).read(phrase)
        found = _values(snapshot, sentence)
        unfit = [token.text for token in sentence.tokens if token.pos == "a" and scales.of(token.form)]
        if not found and len(sentence.tokens) == 1 and sentence.unknown:
            snapshot.view(Lexicon).read(phrase)  # to name close spellings
    if wanted := [each for each in found if category in (None, each.category)]:
        return replace(wanted[0], others=tuple(wanted[1:]))
    if found:
        has = " and ".join(dict.fromkeys(each.category for each in found))
        raise NotApplicableError(f"{phrase!r:.80} has no {category}, only {has}. Leave the category out to see that.")
    if unfit:
        raise NotApplicableError(
            f"In {phrase!r:.80}, {unfit[0]!r} has a sense that is on no scale. Try the word alone."
        )
    raise NotApplicableError(
        f"{phrase!r:.80} is on no fuzzy scale ({', '.join(scales.categories)}). `lexwalk add` can give a word a value."
    )


def places(snapshot: Snapshot, text: Any) -> dict[str, float]:
    """A text's place on each scale that it touches: the mean of its fuzzy words there."""
    values = defaultdict(list)
    for each in _values(snapshot, snapshot.view(Reader).read(text)):
        values[each.category].append(each.value)
    return {category: fmean(found) for category, found in values.items()}


def whole_scale(snapshot: Snapshot, category: Any) -> list[FuzzyValue]:
    scales = snapshot.view(Scales)
    return [fuzzy_value(scales, grade, grade.word) for grade in scales.scale(scales.category(category))]


def names_a_sense(word: Any) -> bool:
    """Whether this is a name such as `cold#a#2` or `freddo@it`, or an NLTK synset, rather than plain text."""
    if not isinstance(word, str):
        return hasattr(word, "offset")
    return bool(_NOTATION.fullmatch(word.strip()) or split_language(word))


def graded_senses(snapshot: Snapshot, reading: Reading) -> list[Grade]:
    """The grades that the named word has in the named senses. A synset takes those of its first graded word."""
    lemmas = re.split(r"[#%.]", fold(reading.text))[:1]
    if len(reading.synsets) == 1 or not reading.is_spelling:
        lemmas += (fold(lemma) for row in reading.synsets for lemma in snapshot.graph.nodes["Synset"]["lemmas"][row])
    by_category: dict[str, Grade] = {}
    for grade in (grade for lemma in lemmas for grade in snapshot.view(Scales).grades.get(lemma, ())):
        if not set(grade.synsets).isdisjoint(reading.synsets):
            by_category.setdefault(grade.category, grade)
    return list(by_category.values())


def fuzzy_value(scales: Scales, grade: Grade, phrase: str, value: float | None = None, **more: Any) -> FuzzyValue:
    value = round(grade.value if value is None else value, 9) + 0.0
    place = scales.class_of(grade.category, value), value, rescaled(value)
    return FuzzyValue(phrase, grade.word, grade.category, *place, grade.spread, grade.source, grade.value, **more)


def _values(snapshot: Snapshot, sentence: Sentence) -> list[FuzzyValue]:
    if as_range := _as_range(snapshot, sentence):
        return as_range
    scales, degrees = snapshot.view(Scales), snapshot.view(DegreeReader).read(sentence.tokens)
    for judged in _judgements(snapshot, sentence.tokens, degrees) if "goodness" in scales.categories else ():
        # Its hedge is still a word of membership, but "terribly" in "terribly kind" is not bad.
        degrees = [
            each for each in degrees if not judged.start <= each.at < judged.stop or each.category == "membership"
        ]
        degrees.insert(sum(each.at < judged.start for each in degrees), judged)
    return [
        _in_sentence(scales, sentence, each, grade) for each in degrees for grade in _one_for_each_scale(each.grades)
    ]


def _one_for_each_scale(grades: Sequence[Grade]) -> list[Grade]:
    """Alone, "likely" is both an adjective and an adverb."""
    return [grade for at, grade in enumerate(grades) if all(grade.category != each.category for each in grades[:at])]


def _judgements(snapshot: Snapshot, tokens: Sequence[Token], degrees: list[Degree]) -> list[Degree]:
    """The hedged or negated words of praise and blame that are on no scale, such as "very rude", as goodness."""
    graded, found = {at for each in degrees for at in range(each.at, each.stop)}, []
    for at, token in enumerate(tokens):
        start, modifiers = modifiers_before(tokens, at, token.tag == "JJR")
        form, modifiers = (token.lemma, (*modifiers, "more")) if token.tag == "JJR" else (token.form, modifiers)
        if modifiers and token.form not in HEDGES and at not in graded and (sign := snapshot.view(Directions).of(form)):
            negated = sum(word in NEGATIONS for word in modifiers) % 2 == 1
            sign = -1 if "too" in modifiers and not negated else sign  # "too quiet"
            grade = Grade(form, "a", "goodness", sign * _PLAIN_PRAISE, _PRAISE_SPREAD, _DIRECTION, (), 1)
            found.append(Degree(start, at, at + 1, negated, NONE, (grade,), modifiers))
    return as_answers(tokens, found)


def _in_sentence(scales: Scales, sentence: Sentence, degree: Degree, grade: Grade) -> FuzzyValue:
    tokens, last = sentence.tokens, degree.stop - 1
    if NOT_AFTER in degree.modifiers:
        last = next(at for at in range(degree.at, len(tokens)) if tokens[at].form in ("not", "never"))
    phrase = sentence.text[tokens[degree.start].start : tokens[last].end]
    return fuzzy_value(
        scales,
        grade,
        re.sub(r"(?i)^n\W?t\b", "not", phrase),
        grade.under(degree.modifiers),
        hedges=degree.modifiers,
        negated=degree.negated,
        modifies=tokens[degree.target].text if degree.target >= 0 else None,
    )


def _as_range(snapshot: Snapshot, sentence: Sentence) -> list[FuzzyValue]:
    """The middle of a phrase such as "small to medium"."""
    tokens, phrase = sentence.tokens, sentence.text.strip()
    at = next((at for at, token in enumerate(tokens) if token.form == "to"), 0)
    first, second = map(snapshot.view(DegreeReader).whole, (tokens[:at], tokens[at + 1 :]))
    low, high = first.values() if first else {}, second.values() if second else {}
    middles = (
        Grade(phrase, "a", name, (low[name] + high[name]) / 2, abs(low[name] - high[name]) / 2, BETWEEN, (), 1)
        for name in low
        if name in high
    )
    return [fuzzy_value(snapshot.view(Scales), middle, phrase) for middle in middles]
