"""Finds the graph's collocations and phrasal verbs among a sentence's tokens."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any

from lexwalk.text.memo import Memo
from lexwalk.text.tokens import Phrase, Token
from lexwalk.text.word_lists import PARTICLES

_CACHED = 20_000
_FARTHEST_PARTICLE = 4
_NO_PHRASES: dict[str, str] = {}
_AFTER_PARTICLES = ("IN", "CC", "RB", "TO")


def phrase_table(names: Iterable[str]) -> tuple[list[str], list[dict[str, str]]]:
    """The first words of the phrases among these TokenPOS names, and for each the names by their second word.

    Those names are one string, with the longest first.
    """
    names = [name for name in names if "_" in name or "-" in name]
    found: dict[str, dict[str, str]] = defaultdict(dict)
    for name in sorted(names, key=lambda name: -name.count("_") - name.count("-")):
        first, second, *_ = _words(name)
        found[first][second] = f"{found[first].get(second, '')} {name}"
    return list(found), list(found.values())


def _words(name: str) -> list[str]:
    return name[:-2].replace("-", "_").split("_")


class Collocations:
    def __init__(
        self, first_words: Iterable[str], phrases: Sequence[dict[str, str]], senses: Callable[[str, str], Any]
    ) -> None:
        """The first two are a `phrase_table`. `senses(lemma, pos)` gives a phrase its reading."""
        self._rows, self._phrases = {word: row for row, word in enumerate(first_words)}, phrases
        self._after, self._reading = Memo(self._continuations), senses

    def find(self, tokens: list[Token]) -> list[Phrase]:
        """From left to right, the longest at each place."""
        phrases: list[Phrase] = []
        free = 0
        for at, (first, second) in enumerate(pairwise(tokens)):
            if at < free or second.mark or not (after := self._after[first.form, first.lemma]):
                continue
            options = after.get(second.form) or after.get(second.lemma)
            phrase = self._collocation(tokens, at, options) if options else None
            if phrase is None and first.pos == "v":
                phrase = self._parted_verb(tokens, at, after)
            if phrase:
                phrases.append(phrase)
                free = phrase.places[-1] + 1
        return phrases

    def _continuations(self, word: tuple[str, str]) -> dict[str, str]:
        """The phrases that start with a word's form or its lemma, by their second word."""
        form, lemma = word
        if form != lemma:
            after = self._after[lemma, lemma]
            own = self._after[form, form]
            return (
                after | {second: options + after.get(second, "") for second, options in own.items()} if own else after
            )
        return self._phrases[self._rows[form]] if form in self._rows else _NO_PHRASES

    def _collocation(self, tokens: list[Token], at: int, options: str) -> Phrase | None:
        for rest, lemma, pos in _listed(options):
            last = at + len(rest)
            if last >= len(tokens) or rest[-1] not in (tokens[last].form, tokens[last].lemma):
                continue
            words = tokens[at : last + 1]
            spelled = tuple(token.form for token in words[1:-1]) == rest[:-1] and not any(
                token.mark for token in words[1:]
            )
            if spelled and _can_be(words, pos) and (reading := self._reading(lemma, pos)):
                return Phrase(tuple(range(at, at + len(words))), lemma, pos, reading)
        return None

    def _parted_verb(self, tokens: list[Token], at: int, after: dict[str, str]) -> Phrase | None:
        """A verb whose particle follows its object, and has no object of its own: "put the fire out"."""
        for place in range(at + 2, min(at + 1 + _FARTHEST_PARTICLE, len(tokens))):
            token, between = tokens[place], tokens[place - 1]
            if token.mark or between.pos == "v" or between.tag in ("IN", "TO", "CC"):
                break
            if token.form not in PARTICLES and token.form != "in":
                continue
            if place + 1 == len(tokens) or tokens[place + 1].mark or tokens[place + 1].tag in _AFTER_PARTICLES:
                for rest, lemma, pos in _listed(after.get(token.form, "")):
                    if len(rest) == 1 and pos == "v" and (reading := self._reading(lemma, pos)):
                        return Phrase((at, place), lemma, pos, reading)
        return None


@lru_cache(_CACHED)
def _listed(names: str) -> tuple[tuple[tuple[str, ...], str, str], ...]:
    """Each phrase's words after the first, its lemma and its part of speech."""
    return tuple((tuple(_words(name)[1:]), name[:-2], name[-1]) for name in names.split())


def _can_be(words: list[Token], pos: str) -> bool:
    """Whether the tags allow it. "The dog bites" holds no dog bite, and "a man is on" no "be on"."""
    first = words[0]
    if not any(token.pos for token in words):
        return False
    if first.tag == "DT" or first.lemma in ("be", "have", "do"):
        return pos == "r" and len(words) > 2
    if pos == "n":
        return words[-1].pos not in ("", "v")
    return (pos == "v") == (first.pos == "v") and first.tag != "NNP"  # "the Old World" is not "old-world".
