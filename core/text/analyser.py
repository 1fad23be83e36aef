"""From text to tokens with their tags and lemmas, and the phrases that they make."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

from lexwalk.schema import PARTS_OF_SPEECH
from lexwalk.text import tagger
from lexwalk.text.collocations import Collocations
from lexwalk.text.forms import Morphology, fold, run_together
from lexwalk.text.given_names import GIVEN_NAMES, WORDS_AND_NAMES
from lexwalk.text.memo import Memo
from lexwalk.text.numbers import ORDINALS, long_number, number_value
from lexwalk.text.tagger import CONTENT_TAGS
from lexwalk.text.tokeniser import Piece, is_symbol, is_verbatim, split
from lexwalk.text.tokens import Sentence, Token
from lexwalk.text.word_lists import BE, DO, HAVE

_CACHED_WORDS = 50_000
_INFLECTIONS = ("S", "D", "G", "N", "Z", "R")
_ACRONYMS = {"US": "u.s.", "WHO": "w.h.o.", "IT": "i.t."}
_NAMEABLE = ("NN", "VB", "JJ", "MD", "FW")
_GRAMMAR = BE | HAVE | DO | {"not"}
_LEMMAS = {"an": "a"} | {form: lemma for lemma, forms in (("be", BE), ("have", HAVE), ("do", DO)) for form in forms}


class Analyser:
    """The loader reads definitions with it, and `Reader` extends it with a snapshot's senses."""

    def __init__(
        self,
        morphology: Morphology,
        weight: Callable[[str], float],
        tags: Mapping[str, str],
        phrases: tuple[Iterable[str], Sequence[dict[str, str]]],
    ) -> None:
        """`weight` sums the sense weights of a TokenPOS name. The rest are `usual_tags` and a `phrase_table`."""
        self._morphology, self._weight, self._tags = morphology, weight, tags
        cached = lru_cache(_CACHED_WORDS)
        self._spellings, self._entries, self._uses = Memo(self._spelling), Memo(self._look_up), cached(self._count_uses)
        self._collocations = Collocations(*phrases, lambda lemma, pos: self.senses(lemma, lemma, pos))

    def analyse(self, text: str) -> Sentence:
        pieces = split(text)
        if "-" in text or not text.isascii():
            pieces = [part for piece in pieces for part in (self._unhyphenated(piece) if "-" in piece[0] else [piece])]
        if not pieces:
            return Sentence(text, [], [])
        words, starts, ends, marks = zip(*pieces, strict=True)
        forms, tags = map(list, zip(*map(self._spellings.__getitem__, words), strict=True))
        if not text[1:].islower() or (text[0].isupper() and forms[0] in GIVEN_NAMES):
            self._tag_names(pieces, forms, tags)
        tagger.correct(forms, tags, marks, self._uses)
        entries = self._entries
        tokens = [
            Token(text[start:end], start, end, mark, *entries[form, tag])
            for start, end, mark, form, tag in zip(starts, ends, marks, forms, tags, strict=True)
        ]
        if "CD" in tags:
            tokens = list(_with_long_numbers(text, tokens, forms, marks))
        return Sentence(text, tokens, self._collocations.find(tokens))

    def token(self, form: str, tag: str) -> Token:
        """A word apart from any text."""
        return Token(form, 0, len(form), "", *self._entries[form, tag])

    def usual_tag(self, word: str) -> str:
        """Its tag apart from any text."""
        return self._spellings[word][1]

    def senses(self, form: str, lemma: str, pos: str) -> Any:
        """The `reading` of a known word. Here it is the name of its TokenPOS."""
        return f"{lemma}#{pos}"

    def guessed_senses(self, form: str) -> Any:
        """The `reading` of a word that the graph lacks."""

    def frequency(self, form: str) -> float:
        return 0.0

    def _unhyphenated(self, piece: Piece) -> Iterator[Piece]:
        """A hyphenated word in its parts, unless the graph has it and it is no number."""
        word, start, _, mark = piece
        parts = word.split("-")
        whole = is_verbatim(word) or not word[0].isalpha() or word.lower() in ORDINALS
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
        if is_symbol(word):
            return word, "SYM"
        if form == "and/or":
            return form, "CC"
        if not form[0].isalpha() or number_value(form) is not None or is_verbatim(word):
            return form, "CD"
        if "." in form:
            return form.rstrip(".") + ".", "NNP"
        if not form.isascii() and not self._known_spelling(form):
            form = unicodedata.normalize("NFKC", word).casefold()  # In other scripts a combining mark may be a vowel.
        return form, self._tags.get(form) or tagger.tag_by_suffix(form)

    def _tag_names(self, pieces: list[Piece], forms: list[str], tags: list[str]) -> None:
        # In a headline every word has a capital, so only a word that is never seen without one is a name.
        headline = not any(
            end - start > 3 and word.islower() and tag[:2] in CONTENT_TAGS
            for (word, start, end, _), tag in zip(pieces, tags, strict=True)
        )
        for at, (word, _, _, mark) in enumerate(pieces):
            if not word[0].isupper() or tags[at] == "CD":
                continue
            rare = forms[at] not in self._tags
            if word in _ACRONYMS and not all(other.isupper() for other, *_ in pieces if other.isalpha()):
                forms[at], tags[at] = _ACRONYMS[word], "NNP"
            elif headline or not at or mark.strip(",()"):
                if (rare and not self._known_spelling(forms[at])) or _names_a_person(pieces, forms, tags, at):
                    tags[at] = "NNP"
            elif tags[at][:2] in _NAMEABLE and forms[at] not in _GRAMMAR and (rare or word.istitle()):
                tags[at] = "NNP"

    def _count_uses(self, form: str, pos: str) -> float:
        return sum(self._weight(f"{lemma}#{pos}") for lemma in self._morphology.lemmas(form, pos))

    def _look_up(self, tagged: tuple[str, str]) -> tuple[Any, ...]:
        """The fields of a Token from `form` on."""
        form, tag = tagged
        frequency = self.frequency(form.replace(".", ""))
        if tag == "CD":
            return form, tag, form, "", None, number_value(form), frequency
        guess = CONTENT_TAGS.get(tag[:2]) or ("n" if tag in ("FW", "UH") else "")
        if tag == "NNP" and self._tags.get(form) == "JJ":  # "European" has a capital, and is still an adjective.
            guess = "a"
        if not guess or form in _GRAMMAR:
            return form, tag, _LEMMAS.get(form, form), "", None, None, frequency
        for spelling in (form,) if form.isalpha() else (form, run_together(form).replace(".", "")):
            for pos in (guess, *PARTS_OF_SPEECH):
                lemma = self._lemma(spelling, pos, tag[2:] in _INFLECTIONS and pos == guess)
                if lemma and (reading := self.senses(spelling, lemma, pos)):
                    return form, tag, lemma, pos, reading, None, frequency
        return form, tag, form, guess, None if tag.startswith("NNP") else self.guessed_senses(form), None, frequency

    def _lemma(self, form: str, pos: str, inflected: bool) -> str | None:
        lemmas = self._morphology.lemmas(form, pos)
        # "legs" and "saw" are lemmas too, but an inflected tag makes them "leg" and "see".
        if inflected and len(lemmas) > 1:
            return max(lemmas[lemmas[0] == form :], key=lambda lemma: self._weight(f"{lemma}#{pos}"))
        return lemmas[0] if lemmas else None


def _names_a_person(pieces: list[Piece], forms: list[str], tags: list[str], at: int) -> bool:
    """Whether a word whose capital proves nothing is a given name, or the surname after one."""
    if at and not pieces[at][3] and tags[at - 1] == "NNP" and forms[at - 1] in GIVEN_NAMES:
        return tags[at][:2] in ("NN", "JJ") and pieces[at][0].istitle()
    if forms[at] not in WORDS_AND_NAMES:
        return forms[at] in GIVEN_NAMES
    # "Mark called" and "Mark Jones", but not "Mark the box" or "Bill payment failed".
    if at + 1 == len(pieces) or pieces[at + 1][3]:
        return False
    surname = pieces[at + 1][0].istitle() and tags[at + 1] == "NNP"
    return surname or tags[at + 1] in ("VBD", "VBN", "VBZ", "MD", "POS", "CC")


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
