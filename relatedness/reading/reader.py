"""The one reader of running text: words with their offsets, tags, lemmas and senses, and the phrases they make."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from lexwalk.errors import InputError, LimitError
from lexwalk.relatedness.lexicon.frequencies import frequencies
from lexwalk.relatedness.lexicon.lexicon import LONGEST_WORD, Lexicon
from lexwalk.relatedness.lexicon.readings import Reading
from lexwalk.relatedness.lexicon.vocabulary import run_together
from lexwalk.relatedness.reading import tagger
from lexwalk.relatedness.reading.function_words import ORDINALS
from lexwalk.relatedness.reading.phrases import Phrases
from lexwalk.relatedness.reading.splitting import Piece, long_number, number_value, split
from lexwalk.relatedness.reading.tokens import Sentence, Token
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.relatedness.words.composition import Composer
from lexwalk.schema import PARTS_OF_SPEECH
from lexwalk.text.forms import fold
from lexwalk.text.tagging import CONTENT_TAGS

LONGEST_TEXT = 10_000
"""In characters: about 1,700 words."""

__all__ = ["LONGEST_TEXT", "Reader", "Sentence", "Token"]

_CACHED_WORDS = 50_000
_INFLECTIONS = ("S", "D", "G", "N", "Z", "R")
_ACRONYMS = {"US": "u.s.", "WHO": "w.h.o.", "IT": "i.t."}
_NAMEABLE = ("NN", "VB", "JJ", "MD", "FW")
_GRAMMAR = tagger.BE | tagger.HAVE | tagger.DO | {"not"}
_LEMMAS = {"an": "a"} | {
    form: lemma for lemma, forms in (("be", tagger.BE), ("have", tagger.HAVE), ("do", tagger.DO)) for form in forms
}


class Reader:
    """Get it with `snapshot.view(Reader)`."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._lexicon, self._composer = snapshot.view(Lexicon), snapshot.view(Composer)
        self._vocabulary = self._lexicon.vocabulary
        self._tags: dict[str, str] = snapshot.view(tagger.usual_tags)["tags"][0]
        self._frequencies = snapshot.view(frequencies)
        self._phrases = snapshot.view(Phrases)
        cached = lru_cache(_CACHED_WORDS)
        self._spell, self._entry, self._uses = cached(self._spelling), cached(self._look_up), cached(self._count_uses)
        self._lemma = cached(self._lexicon.lemma)

    def read(self, text: Any, longest: int = LONGEST_TEXT) -> Sentence:
        """Raises InputError for anything but text with a word in it, and LimitError past `longest` characters."""
        if not isinstance(text, str):
            raise InputError(f"{text!r:.80} is not text. Give a sentence as a string.")
        if len(text) > longest:
            raise LimitError(f"A text has at most {longest:,} characters, and this one has {len(text):,}. Split it up.")
        pieces = split(text)
        if "-" in text or not text.isascii():
            pieces = [part for piece in pieces for part in (self._unhyphenated(piece) if "-" in piece[0] else [piece])]
        if not pieces:
            raise InputError(
                f"{text!r:.80} has no words. Give a sentence."
                if text.strip()
                else "The text is blank. Give a sentence."
            )
        words, starts, ends, marks = zip(*pieces, strict=True)
        forms, tags = map(list, zip(*map(self._spell, words), strict=True))
        if not text[1:].islower():
            self._tag_names(pieces, forms, tags)
        tagger.correct(forms, tags, marks, self._uses)
        new = tuple.__new__  # three times as fast as calling Token
        tokens = [
            new(Token, (text[start:end], start, end, mark) + entry)  # noqa: RUF005
            for start, end, mark, entry in zip(starts, ends, marks, map(self._entry, forms, tags), strict=True)
        ]
        if "CD" in tags:
            tokens = list(_with_long_numbers(text, tokens, forms, marks))
        return Sentence(text, tokens, self._phrases.find(tokens))

    def _unhyphenated(self, piece: Piece) -> Iterator[Piece]:
        """A hyphenated word in its parts, unless the graph has it and it is no number."""
        word, start, _, mark = piece
        parts = word.split("-")
        whole = "/" in word or not word[0].isalpha() or word.lower() in ORDINALS
        if whole or (number_value(fold(parts[0]) or "-") is None and self._known_spelling(fold(word))):
            yield piece
            return
        for part in parts:
            yield part, start, start + len(part), mark
            start, mark = start + len(part) + 1, ""

    def _known_spelling(self, form: str) -> str | None:
        spellings = (form, run_together(form)) if "-" in form else (form,)
        return next((each for each in spellings for pos in PARTS_OF_SPEECH if self._uses(each, pos)), None)

    def _spelling(self, word: str) -> tuple[str, str]:
        """A word's form and its usual tag."""
        form = fold(word) or word
        if form == "'s":
            return form, "POS"
        if not form[0].isalpha() or number_value(form) is not None:
            return form, "CD"
        if "." in form and "/" not in form:
            return form.rstrip(".") + ".", "NNP"
        return form, self._tags.get(form) or tagger.tag_by_suffix(form)

    def _tag_names(self, pieces: list[Piece], forms: list[str], tags: list[str]) -> None:
        # In a headline every word has a capital, so only a word that is never seen without one is a name.
        headline = not any(
            end - start > 3 and word.islower() and tag[:2] in CONTENT_TAGS
            for (word, start, end, _), tag in zip(pieces, tags, strict=True)
        )
        for at, (word, _, _, mark) in enumerate(pieces):
            if not word[0].isupper():
                continue
            rare = forms[at] not in self._tags
            if word in _ACRONYMS and not all(other.isupper() for other, *_ in pieces if other.isalpha()):
                forms[at], tags[at] = _ACRONYMS[word], "NNP"
            elif headline or not at or mark.strip(",()"):
                if rare and not self._known_spelling(forms[at]):
                    tags[at] = "NNP"
            elif tags[at][:2] in _NAMEABLE and forms[at] not in _GRAMMAR and (rare or word.istitle()):
                tags[at] = "NNP"

    def _count_uses(self, form: str, pos: str) -> float:
        words = self._vocabulary
        return sum(words.total[words.rows[f"{lemma}#{pos}"]] for lemma in words.morphology.lemmas(form, pos))

    def _look_up(self, form: str, tag: str) -> tuple[Any, ...]:
        """The fields of a Token from `form` on."""
        frequency = self._frequencies.get(form.replace(".", ""), 0.0)
        if tag == "CD":
            return form, tag, form, "", None, number_value(form), frequency
        guess = CONTENT_TAGS.get(tag[:2]) or ("n" if tag in ("FW", "UH") else "")
        if not guess or form in _GRAMMAR:
            return form, tag, _LEMMAS.get(form, form), "", None, None, frequency
        for spelling in (form,) if form.isalpha() else (form, run_together(form).replace(".", "")):
            for pos in (guess, *PARTS_OF_SPEECH):
                if found := self._senses(spelling, pos, tag[2:] in _INFLECTIONS and pos == guess):
                    return form, tag, found[0], pos, found[1], None, frequency
        return form, tag, form, guess, None if tag.startswith("NNP") else self._composed(form), None, frequency

    def _senses(self, form: str, pos: str, inflected: bool) -> tuple[str, Reading] | None:
        words = self._vocabulary
        lemmas = (form,) if not inflected and f"{form}#{pos}" in words.rows else words.morphology.lemmas(form, pos)
        if not lemmas:
            return None
        lemma = lemmas[0]
        # "legs" and "saw" are lemmas too, but an inflected tag makes them "leg" and "see".
        if inflected and len(lemmas) > 1:
            lemma = max(lemmas[lemma == form :], key=lambda each: words.total[words.rows[f"{each}#{pos}"]])
        # "glasses" keeps both its own senses and those of "glass".
        both = len(lemmas) > 1 and form == lemmas[0] and pos == "n"
        reading = self._lexicon.find(form, pos) if both else self._lemma(lemma, pos)
        return (lemma, reading) if reading else None

    def _composed(self, form: str) -> Reading | None:
        if not form.isalpha() or len(form) > LONGEST_WORD:
            return None
        try:
            return self._composer.read(form)
        except InputError:
            return None


def _with_long_numbers(text: str, tokens: list[Token], forms: list[str], marks: tuple[str, ...]) -> Iterator[Token]:
    stop = 0
    for at, token in enumerate(tokens):
        if at < stop:
            continue
        if token.value is not None:
            value, stop = long_number(forms, marks, at)
            if stop > at + 1:
                end, form = tokens[stop - 1].end, "_".join(forms[at:stop])
                token = Token(
                    text[token.start : end], token.start, end, token.mark, form, "CD", form, "", None, value, 0.0
                )
        yield token
