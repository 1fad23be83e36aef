"""Word look-up: from any way of naming a word to its Reading."""

import math
from collections.abc import Callable, Mapping
from functools import lru_cache
from numbers import Real
from typing import Any

from lexwalk.errors import InputError, LimitError, UnknownWordError
from lexwalk.relatedness.lexicon.abbreviations import as_abbreviation, capitals_of, is_abbreviation
from lexwalk.relatedness.lexicon.borrowings import read_borrowed
from lexwalk.relatedness.lexicon.concept_ids import ConceptIds
from lexwalk.relatedness.lexicon.foreign_words import ForeignWords
from lexwalk.relatedness.lexicon.frequencies import SLIPS_PER_USE, UNCOUNTED, frequencies
from lexwalk.relatedness.lexicon.lemmas import Lemmas
from lexwalk.relatedness.lexicon.notation import lemma_of, part_of_speech, read_notation
from lexwalk.relatedness.lexicon.readings import Reading, mix
from lexwalk.relatedness.lexicon.suggestions import Speller
from lexwalk.relatedness.lexicon.usage_words import UsageWords
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.schema import PARTS_OF_SPEECH
from lexwalk.text.forms import fold, respelt_ending
from lexwalk.text.languages import split_language

Word = Any
"""`dog`, `dog#n`, `dog#n#1`, `dog.n.01`, `02084071-n`, a sense key, an NLTK Synset, or a mapping of them to weights."""

LONGEST_WORD = 200

__all__ = ["LONGEST_WORD", "Lexicon", "Word", "part_of_speech"]

_WORDS_CACHED = 30_000
"""Looking a word up takes longer than scoring it."""
_LONGEST_PHRASE = 4
_CLAUSE_WORDS = frozenset(["am", "is", "are", "was", "were", "i", "he", "she", "it", "we", "they", "you"])


class Lexicon(Lemmas):
    """Get it with `snapshot.view(Lexicon)`."""

    def __init__(self, snapshot: Snapshot) -> None:
        super().__init__(snapshot)
        self._read_text = lru_cache(_WORDS_CACHED)(self._look_up)

    def read(self, word: Word) -> Reading:
        """Raises UnknownWordError if the graph has no senses for the word."""
        if isinstance(word, Mapping):
            return self.read_mixture(word, self.read)
        reading = self.read_known(word)
        if reading.starts and not reading.synsets:
            raise UnknownWordError(
                reading.text,
                f"{reading.text!r} has no senses in {self.graph.name}, and is known only by how it is used. "
                "Score it with `related` and its usage links on, or give it a sense with `add`.",
            )
        return reading

    def read_known(self, word: Word) -> Reading:
        """As `read`, but a word that has only usage links is read too: as its Token, with no senses."""
        if isinstance(word, str):
            return self._read_text(word)
        if isinstance(word, Reading):
            return word
        if isinstance(word, Mapping):
            return self.read_mixture(word, self.read_known)
        if hasattr(word, "lemmas") and hasattr(word, "offset"):
            return self._read_nltk(word)
        raise InputError(f"{word!r:.80} is not a word. Give text, an NLTK Synset, or a mapping of these to weights.")

    def _look_up(self, text: str) -> Reading:
        if len(text) > LONGEST_WORD:
            if reading := self._read_id(text):
                return reading
            raise LimitError(f"A word has at most {LONGEST_WORD} characters. For sentences, use `compare`.")
        form = fold(text)
        if not form:
            raise InputError("The word is blank.")
        reading = self._as_written(form)
        if not reading and form not in self.snapshot.view(UsageWords).rows and (named := self._read_id(text)):
            return named
        if not reading and (tagged := split_language(text)):
            return self._read_foreign(text, *tagged)
        reading = reading or read_notation(self, text, form) or self.respelled(form)
        if reading and (self._has_misspelt_ending(form) or self._only_looks_plural(text, form, reading)):
            reading = None
        if reading and (capitals := capitals_of(text)):
            reading = self._in_capitals(capitals, reading)
        if not (reading := reading or self.usage_word(form)):
            raise self._unknown(text, lemma_of(form))
        return Reading(text, *reading[1:])

    def _read_foreign(self, text: str, word: str, code: str) -> Reading:
        try:
            language = self.snapshot.view(ForeignWords).language(code)
        except InputError as error:
            raise UnknownWordError(text, str(error)) from None
        if language is None:
            return self._read_text(word)
        if reading := language.read(word) or read_borrowed(self, language, word) or language.by_stem(word):
            return reading._replace(text=text)
        reason = f"{text!r} is not among the graph's {len(language.rows):,} words of that language."
        raise UnknownWordError(text, reason, lambda: language.close_spellings(word))

    def _read_id(self, text: str) -> Reading | None:
        ids = self.snapshot.view(ConceptIds)
        row = ids.find(text)
        return None if row is None else self.synset(ids.meant(row), text)._replace(is_spelling=False)

    def _in_capitals(self, capitals: str, reading: Reading) -> Reading:
        # An abbreviation is no inflection: "AIDS" is not "aid", nor "LED" "lead".
        noun = self.lemma(fold(capitals), "n")
        if not noun or not is_abbreviation(self.graph, capitals, noun):
            return reading
        is_inflection = not set(self.words(reading)) <= set(self.rows([fold(capitals)], PARTS_OF_SPEECH))
        return as_abbreviation(self.graph, capitals, noun if is_inflection else reading)

    def _only_looks_plural(self, text: str, form: str, reading: Reading) -> bool:
        """Two letters and an S are an abbreviation, unless the two are a word in use: "TLS" is not thallium."""
        if len(form) != 3 or not form.endswith("s") or self.rows([form], PARTS_OF_SPEECH):
            return False
        if any(self.vocabulary.count[row] for row in self.words(reading)):
            return False
        return text.isupper() or (not capitals_of(text) and form in self.snapshot.view(UsageWords).rows)

    def _has_misspelt_ending(self, form: str) -> bool:
        """Stripping the ending gives a word for "occured" as for "traveled". Frequency tells which is a slip."""
        if self.rows([form], PARTS_OF_SPEECH) or (right := respelt_ending(form)) == form:
            return False
        shares, bases = self.snapshot.view(frequencies), self.vocabulary.morphology.bases
        if shares.get(right, 0) * SLIPS_PER_USE <= shares.get(form, UNCOUNTED):
            return False
        own, theirs = ({base for pos in PARTS_OF_SPEECH for base in bases(each, pos)} for each in (form, right))
        return own <= theirs

    def _as_written(self, form: str) -> Reading | None:
        plain = form.isalpha() or self.rows([form], PARTS_OF_SPEECH)
        return self.find(form) if plain else None

    def _read_nltk(self, synset: Any) -> Reading:
        # The offset alone could belong to another concept in another version. Sense keys last.
        row = self.vocabulary.synsets_by_id.get(f"{synset.offset():08}-{part_of_speech(synset.pos())}")
        if row is not None and self.graph.nodes["Synset"]["lemmas"][row] == synset.lemma_names():
            return self.synset(row, synset.name())
        return self._read_text(synset.lemmas()[0].key())._replace(text=synset.name())

    def read_mixture(self, mixture: Mapping[Word, Any], read: Callable[[Word], Reading]) -> Reading:
        for word, weight in mixture.items():
            if not isinstance(weight, Real) or not 0 <= float(weight) < math.inf:
                raise InputError(f"The weight of {word!r} is {weight!r}. Use a number that is 0 or more.")
        if not (largest := max(mixture.values(), default=0)):
            raise InputError("The mixture has no weight above 0. Give at least one word a positive weight.")
        parts = [(read(word), float(weight / largest)) for word, weight in mixture.items()]
        return mix(" + ".join(reading.text for reading, _ in parts), parts)

    def _unknown(self, text: str, form: str) -> InputError:
        parts = form.split("_")
        clause = len(parts) > 2 and (form[-1] in ".?!" or not _CLAUSE_WORDS.isdisjoint(parts))
        if clause or len(parts) > _LONGEST_PHRASE:
            return InputError(f"{text!r} is a sentence, not a word or a short phrase. Use `compare` for sentences.")
        reason = f"{text!r} is not in {self.graph.name}."
        if self.is_too_long(form):
            return UnknownWordError(text, reason)
        return UnknownWordError(text, reason, lambda: self.snapshot.view(Speller).close_spellings(form))
