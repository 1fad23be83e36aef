"""Word look-up: from any way of naming a word to its Reading."""

import math
import re
import string
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from numbers import Real
from typing import Any

from lexwalk.errors import InputError, LimitError, UnknownWordError
from lexwalk.relatedness.lexicon.abbreviations import as_abbreviation, capitals_of, is_abbreviation
from lexwalk.relatedness.lexicon.concept_ids import ConceptIds
from lexwalk.relatedness.lexicon.foreign_words import ForeignWords
from lexwalk.relatedness.lexicon.frequencies import SLIPS_PER_USE, UNCOUNTED, frequencies
from lexwalk.relatedness.lexicon.inflections import base_weights
from lexwalk.relatedness.lexicon.offensive import narrowed
from lexwalk.relatedness.lexicon.pins import Pins
from lexwalk.relatedness.lexicon.readings import Reading, Start, mix
from lexwalk.relatedness.lexicon.suggestions import Speller
from lexwalk.relatedness.lexicon.usage_words import UsageWords
from lexwalk.relatedness.lexicon.vocabulary import Vocabulary, unpunctuated
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.schema import PARTS_OF_SPEECH, SENSE
from lexwalk.text.forms import fold, respelt_ending, run_together
from lexwalk.text.languages import OFFSET, split_language

Word = Any
"""`dog`, `dog#n`, `dog#n#1`, `dog.n.01`, `02084071-n`, a sense key, an NLTK Synset, or a mapping of them to weights."""

LONGEST_WORD = 200

_WORDS_CACHED = 30_000
"""Looking a word up takes longer than scoring it."""
_LONGEST_PHRASE = 4
_SURELY_SHORT = 40
"""Ordinary words are below this length, and do not wait for the longest lemma to be found."""
_CLAUSE_WORDS = frozenset(["am", "is", "are", "was", "were", "i", "he", "she", "it", "we", "they", "you"])
_OPENING = string.punctuation + "\u201c\u201d\u201e\u00ab\u00bb\u2014\u00bf\u00a1\u3001\u3002\u300c\u300d"
_CLOSING = _OPENING.replace("+", "").replace("#", "")
"""The words "c++" and "c#" are not "c"."""

_TAGGED = re.compile(r"(.+)#([nvars])(?:#([0-9]+))?", re.DOTALL)
_SYNSET_NAME = re.compile(r"(.+)\.([nvars])\.([0-9]+)", re.DOTALL)
_SENSE_KEY = re.compile(r"(.+)%([1-5])(:[0-9]{2}:[0-9]{2}:.*)")


def part_of_speech(name: str) -> str:
    """The graph's letter for `n`, `noun`, `adj`, a satellite's `s` and the like."""
    letters = {word: letter for letter, word in PARTS_OF_SPEECH.items()} | {"s": "a", "adj": "a", "adv": "r"}
    letter = letters.get(str(name).lower(), str(name).lower())
    if letter not in PARTS_OF_SPEECH:
        raise InputError(f"{name!r} is not a part of speech. Use n, v, a or r.")
    return letter


def _unquoted(form: str) -> list[str]:
    """The form, and then the form without surrounding punctuation and a possessive."""
    bare = form.lstrip(_OPENING).rstrip(_CLOSING)
    return list(dict.fromkeys([form, form.rstrip(_CLOSING), bare, bare.removesuffix("'s")]))


class Lexicon:
    """Get it with `snapshot.view(Lexicon)`."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.graph, self.vocabulary = snapshot.graph, snapshot.view(Vocabulary)
        self._snapshot, self._pins = snapshot, Pins(self.graph)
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
                "Score it with `related`, or give it a sense with `add`.",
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

    def find(self, form: str, pos: str | None = None) -> Reading | None:
        """Read a folded form as written and as an inflection, in one part of speech or all. None if it is neither."""
        words, parts = self.vocabulary, pos or PARTS_OF_SPEECH
        if self.is_too_long(form):
            return None
        written = self._rows([form], parts)
        bases = [words.rows[f"{base}#{part}"] for part in parts for base in words.morphology.bases(form, part)]
        weights = {row: words.total[row] * (1 if pos else words.multiplier[row]) for row in written}
        whole = sum(weights.values())
        if bases:
            weights |= base_weights(self._snapshot, form, bases, weights)
        reading = self._reading(form, weights, [] if pos or not whole else written)
        return reading and self._pins.apply(reading, written or bases)

    def is_too_long(self, form: str) -> bool:
        """Whether no word is near this length. Trying a form's inflections or edits takes quadratic time."""
        return len(form) > _SURELY_SHORT and len(form) > self.vocabulary.longest

    def lemma(self, form: str, pos: str) -> Reading | None:
        """The TokenPOS of this name, with no other base form. Failing that, the form respelt or as an inflection."""
        own = {row: self.vocabulary.total[row] for row in self._rows([form], pos)}
        reading = self._reading(form, own, [])
        return self._pins.apply(reading, own) if reading else self._respelled(form, pos)

    def reweighted(self, reading: Reading, weights: Sequence[float]) -> Reading:
        """The same senses with other weights. Walks then start from the synsets, and the word's own nodes get none."""
        starts = [start._replace(share=0.0) for start in reading.starts if start.label != "Synset"]
        starts += [Start("Synset", *each) for each in zip(reading.synsets, weights, strict=True)]
        return reading._replace(starts=tuple(starts), weights=tuple(weights))

    def synset(self, row: int, text: str | None = None) -> Reading:
        name = text or self.graph.nodes["Synset"]["name"][row]
        return Reading(name, (Start("Synset", row, 1.0),), (row,), (1.0,))

    def words(self, reading: Reading) -> list[int]:
        """The TokenPOS rows that a reading starts from or passes through. A synset has none."""
        rows = []
        for label, row, _ in reading.starts:
            if label == "Token":
                rows += self._rows([fold(self.graph.nodes["Token"]["name"][row])], PARTS_OF_SPEECH)
            elif label == "TokenPOS":
                rows.append(row)
        return list(dict.fromkeys(rows))

    def _reading(self, form: str, weights: dict[int, float], of_token: list[int]) -> Reading | None:
        """From TokenPOS rows and their weights. Those in `of_token` start as one, from their Token."""
        words = self.vocabulary
        if not (total := sum(weights.values())):
            return None
        starts = [Start("TokenPOS", row, weight / total) for row, weight in weights.items() if weight]
        senses: dict[int, float] = {}
        for _, row, share in starts:
            at, scale = words.senses(row), share / words.total[row]
            for synset, weight in zip(words.synset[at], words.weight[at], strict=True):
                if weight:
                    senses[synset] = senses.get(synset, 0) + weight * scale
        if of_token and (token := words.token[of_token[0]]) >= 0:
            share = sum(weights[row] for row in of_token) / total
            starts = [Start("Token", token, share), *(start for start in starts if start.row not in of_token)]
        return Reading(form, tuple(starts), tuple(senses), tuple(senses.values()))

    def _rows(self, lemmas: list[str], parts: Any) -> list[int]:
        find = self.vocabulary.rows.get
        return [row for lemma in lemmas for part in parts if (row := find(f"{lemma}#{part}")) is not None]

    def _look_up(self, text: str) -> Reading:
        if len(text) > LONGEST_WORD:
            if reading := self._read_id(text):
                return reading
            raise LimitError(f"A word has at most {LONGEST_WORD} characters. For sentences, use `compare`.")
        form = fold(text)
        if not form:
            raise InputError("The word is blank.")
        reading = self._as_written(form)
        if not reading and (named := self._read_id(text)):
            return named
        if not reading and (tagged := split_language(text)):
            return self._read_foreign(text, *tagged)
        reading = reading or self._read_notation(text, form) or self._respelled(form)
        if reading and (self._has_misspelt_ending(form) or self._only_looks_plural(text, form, reading)):
            reading = None
        if reading and (capitals := capitals_of(text)):
            reading = self._in_capitals(capitals, reading)
        if not (reading := reading or self.usage_word(form)):
            raise self._unknown(text, form)
        return Reading(text, *reading[1:])

    def usage_word(self, form: str) -> Reading | None:
        """Read a folded form as a word that has only usage links."""
        found = map(self._snapshot.view(UsageWords).find, _unquoted(form))
        return None if self.is_too_long(form) else next(filter(None, found), None)

    def _read_foreign(self, text: str, word: str, code: str) -> Reading:
        try:
            language = self._snapshot.view(ForeignWords).language(code)
        except InputError as error:
            raise UnknownWordError(text, str(error)) from None
        if language is None:
            return self._read_text(word)
        if reading := language.read(word) or self._read_name(word, language.name(word)):
            return reading._replace(text=text)
        reason = f"{text!r} is not among the graph's {len(language.rows):,} words of that language."
        raise UnknownWordError(text, reason, lambda: language.close_spellings(word))

    def _read_name(self, word: str, name: str) -> Reading | None:
        """A name, such as "Harvard", is the same in other languages. Other words may be false friends."""
        written, lemmas = "_".join(word.split()), self.graph.nodes["Synset"]["lemmas"]
        noun = None if written.islower() else self.lemma(fold(word), "n")
        if not (noun and (noun := narrowed(noun, lambda synset: written in lemmas[synset]))):
            return None
        return noun._replace(
            is_spelling=False, note=f"{name!r} is not in the graph, so it was read as the English name."
        )

    def _read_id(self, text: str) -> Reading | None:
        ids = self._snapshot.view(ConceptIds)
        row = ids.find(text)
        return None if row is None else self.synset(ids.meant(row), text)._replace(is_spelling=False)

    def _in_capitals(self, capitals: str, reading: Reading) -> Reading:
        # An abbreviation is no inflection: "AIDS" is not "aid", nor "LED" "lead".
        noun = self.lemma(fold(capitals), "n")
        if not noun or not is_abbreviation(self.graph, capitals, noun):
            return reading
        is_inflection = not set(self.words(reading)) <= set(self._rows([fold(capitals)], PARTS_OF_SPEECH))
        return as_abbreviation(self.graph, capitals, noun if is_inflection else reading)

    def _only_looks_plural(self, text: str, form: str, reading: Reading) -> bool:
        """Two letters and an S are an abbreviation, unless the two are a word in use: "TLS" is not thallium."""
        if len(form) != 3 or not form.endswith("s") or self._rows([form], PARTS_OF_SPEECH):
            return False
        if any(self.vocabulary.count[row] for row in self.words(reading)):
            return False
        return text.isupper() or (not capitals_of(text) and form in self._snapshot.view(UsageWords).rows)

    def _has_misspelt_ending(self, form: str) -> bool:
        """Stripping the ending gives a word for "occured" as for "traveled". Frequency tells which is a slip."""
        if self._rows([form], PARTS_OF_SPEECH) or (right := respelt_ending(form)) == form:
            return False
        shares, bases = self._snapshot.view(frequencies), self.vocabulary.morphology.bases
        if shares.get(right, 0) * SLIPS_PER_USE <= shares.get(form, UNCOUNTED):
            return False
        own, theirs = ({base for pos in PARTS_OF_SPEECH for base in bases(each, pos)} for each in (form, right))
        return own <= theirs

    def _as_written(self, form: str) -> Reading | None:
        plain = form.isalpha() or self._rows([form], PARTS_OF_SPEECH)
        return self.find(form) if plain else None

    def _respelled(self, form: str, pos: str | None = None) -> Reading | None:
        form = re.sub(r"(?<=[a-z])_?&_?(?=[a-z])", "_and_", form)
        for each in _unquoted(form):
            joined = run_together(each)
            others = [each.replace("-", "_"), each.replace("_", "-"), *self.vocabulary.spellings.get(joined, ())]
            # "no table" is not "notable".
            if "-" in each or min(map(len, each.split("_"))) > 2:
                others.append(joined)
            # Lemmas before inflections: "air-conditioning" is air_conditioning, not a form of "air-condition".
            spellings = dict.fromkeys([each, *others])
            for spelling in sorted(spellings, key=lambda each: not self._rows([each], pos or PARTS_OF_SPEECH)):
                if reading := self.find(spelling, pos):
                    return reading
        punctuated = self.vocabulary.punctuated.get(unpunctuated(form.lstrip(_OPENING).rstrip(_CLOSING)))
        return self.find(punctuated, pos) if punctuated else None

    def _read_notation(self, text: str, form: str) -> Reading | None:
        words = self.vocabulary
        if match := _TAGGED.fullmatch(form):
            return self._read_tagged(text, match[1], part_of_speech(match[2]), match[3])
        if match := _SYNSET_NAME.fullmatch(form):
            row = words.synsets_by_name.get(text.strip(), words.synsets_by_name.get(form))
            if row is None:  # NLTK also takes the synset's other lemmas, as in domestic_dog.n.01.
                return self._read_tagged(text, match[1], part_of_speech(match[2]), match[3])
            return self.synset(self._snapshot.view(ConceptIds).meant(row))
        if match := OFFSET.fullmatch(form):
            if (row := words.synsets_by_id.get(f"{match[1]}-{part_of_speech(match[2])}")) is None:
                raise UnknownWordError(
                    text, f"{self.graph.name} has no synset {text}. Offsets differ between versions."
                )
            return self.synset(row)
        if match := _SENSE_KEY.fullmatch(form):
            return self._read_key(text, *match.groups())
        lemma, _, tag = form.partition("#")
        if tag and self.find(lemma):
            raise InputError(f"{text!r} is not a word's name. Write {lemma}, {lemma}#n or {lemma}#n#1 (n, v, a or r).")
        return None

    def _read_tagged(self, text: str, lemma: str, pos: str, number: str | None) -> Reading:
        words = self.vocabulary
        reading = self.lemma(lemma, pos)
        if reading is None:
            if not (other := self._respelled(lemma)):
                raise self._unknown(text, lemma)
            has = " and ".join(words.names[row] for row in self.words(other) if words.total[row])
            raise UnknownWordError(text, f"{self.graph.name} has no {PARTS_OF_SPEECH[pos]} {lemma!r}, only {has}.")
        if number is None:
            return reading
        row = self.words(reading)[0]
        synsets = words.synset[words.senses(row)]
        if not 1 <= int(number) <= len(synsets):
            raise UnknownWordError(text, f"There is no {text}: the senses of {words.names[row]} end at {len(synsets)}.")
        return self.synset(synsets[int(number) - 1])

    def _read_key(self, text: str, lemma: str, type: str, rest: str) -> Reading:
        words, keys = self.vocabulary, self.graph.table(SENSE)["key"]
        wanted = {f"{lemma}%{each}{rest}" for each in ("35" if type in "35" else type)}
        for row in self._rows([lemma], PARTS_OF_SPEECH):
            for edge, synset in zip(words.edge[words.senses(row)], words.synset[words.senses(row)], strict=True):
                if fold(keys[edge]) in wanted:
                    return self.synset(synset)
        raise UnknownWordError(text, f"{self.graph.name} has no sense key {text}. `senses {lemma}` lists the word's.")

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
        return UnknownWordError(text, reason, lambda: self._snapshot.view(Speller).close_spellings(form))
