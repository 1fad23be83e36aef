"""A sentence as `align` and `verdict` need it: its words, its parse, its negations and its fuzzy words."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from lexwalk.relatedness.reading.degrees import Degree, DegreeReader
from lexwalk.relatedness.reading.function_words import VALUES, Kind
from lexwalk.relatedness.reading.language import Languages
from lexwalk.relatedness.reading.moods import moods
from lexwalk.relatedness.reading.negation import Negation, negations
from lexwalk.relatedness.reading.reader import Reader
from lexwalk.relatedness.reading.set_phrases import Replacement, replaced, set_phrases
from lexwalk.relatedness.reading.syntax import Parse, parse
from lexwalk.relatedness.reading.values.reader import Value, ValueReader
from lexwalk.relatedness.sentences.word_types import SILENT, Word, WordTypes
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.text.tokens import Sentence, Token
from lexwalk.text.word_lists import PARTICLES

LONGEST_ABBREVIATED = 6
"""In words."""

_GLUE = frozenset([Kind.VERB, Kind.PRONOUN, Kind.QUESTION, Kind.LINK, Kind.GRAMMAR])
_TAGS = {"n": "NN", "r": "RB"}


class Analysis(NamedTuple):
    sentence: Sentence
    """With each value and set phrase as one token."""
    plain: list[Word]
    """One for each token."""
    words: list[Word]
    """The same with fuzzy words marked and their hedges silent, and then one for each phrase."""
    parse: Parse
    moods: list[int]
    negations: list[Negation]
    degrees: list[Degree]
    abbreviations: list[int]
    is_english: bool

    @property
    def text(self) -> str:
        return self.sentence.text

    @property
    def glue(self) -> float:
        """The share of verbs and function words, of which the name of a product has few."""
        return sum(word.kind in _GLUE for word in self.plain) / len(self.plain)

    @property
    def facts(self) -> tuple[int, tuple[str, ...]]:
        """The number of negations, and the values. Texts that differ in these are no loose duplicates."""
        values = sorted(word.lemma for word in self.plain if word.kind in VALUES)
        return len(self.negations), tuple(values)

    @property
    def note(self) -> str:
        return "" if self.is_english else f"{self.text!r:.60} is not English, so only its spelling is compared."


class Preparer:
    """Get it with `snapshot.view(Preparer)`."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._reader, self._values = snapshot.view(Reader), snapshot.view(ValueReader)
        self._types = snapshot.view(WordTypes)
        self._degrees, self._language = snapshot.view(DegreeReader), snapshot.view(Languages)

    def analyse(self, text: Any) -> Analysis:
        written = self._reader.read(text)
        sentence, values = self._condensed(written)
        tokens, phrases = sentence.tokens, sentence.phrases
        plain = [values.get(token.start) or self._types.words[token.form, token.tag] for token in tokens]
        words, tags, degrees = list(plain), [token.tag for token in tokens], self._degrees.read(tokens)
        self._mark_degrees(tokens, degrees, words, tags)
        for phrase in phrases:  # A particle has no object of its own: "pick up a box".
            if phrase.pos == "v" and tokens[phrase.places[-1]].form in PARTICLES:
                tags[phrase.places[-1]] = "RP"
        found = parse(tokens, tags)
        for degree in degrees:
            if degree.target >= 0 and words[degree.target] is not SILENT:
                found.heads[degree.at] = degree.target
        if degrees:
            graded = {at for degree in degrees for at in range(degree.start, degree.stop)}
            phrases[:] = [phrase for phrase in phrases if graded.isdisjoint(phrase.places)]
        for each in phrases:
            words.append(self._types.phrase(each.lemma, each.pos, plain[each.places[-1]].kind == Kind.NAME))
        is_english = self._language.is_english(written)
        return Analysis(
            sentence,
            plain,
            words,
            found,
            moods(text, tokens, tags),
            negations(tokens, tags),
            degrees,
            _abbreviations(sentence),
            is_english,
        )

    def _condensed(self, sentence: Sentence) -> tuple[Sentence, dict[int, Word]]:
        """The sentence with each value and set phrase as one token, and the values by their offsets."""
        replacements: list[Replacement] = []
        values, taken = {}, set[int]()
        for value in self._values.read(sentence):
            values[sentence.tokens[value.start].start] = self._types.value(Value(0, 0, *value[2:]))
            replacements.append((value.start, value.stop, [("0", "SYM" if value.kind == "symbol" else "CD")]))
            taken.update(range(value.start, value.stop))
        replacements += (each for each in set_phrases(sentence) if taken.isdisjoint(range(each[0], each[1])))
        return replaced(sentence, replacements, self._reader.token) if replacements else sentence, values

    def _mark_degrees(self, tokens: Sequence[Token], degrees: list[Degree], words: list[Word], tags: list[str]) -> None:
        """All fuzzy words weigh and parse alike, so that only the value tells one from another."""
        for degree in degrees:
            for at in range(degree.start, degree.stop):
                if at >= degree.at or not (words[at].kind == Kind.GRAMMAR or tags[at][:2] == "VB"):
                    words[at], tags[at] = SILENT, "RB"
            words[degree.at] = self._types.fuzzy(tokens[degree.at].form)
            tag, pos = tokens[degree.at].tag, degree.grades[0].pos
            tags[degree.at] = tag if pos == "v" else _TAGS.get(pos, "JJ")


def _abbreviations(sentence: Sentence) -> list[int]:
    """The short words that may be initials: those in capitals, unless all the text is, and those that are unknown."""
    shouted = len(sentence.tokens) > 3 and sentence.text.isupper()
    return [
        at
        for at, token in enumerate(sentence.tokens)
        if token.pos and (token.reading is None or (token.text[:2].isupper() and not shouted))
        if 1 < len(token.form.replace(".", "")) <= LONGEST_ABBREVIATED
    ]
