"""Texts as the classifier sees them: a vector for each text, and one for each of its words."""

import math
import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from lexwalk.errors import InputError
from lexwalk.relatedness.fuzzy.hedges import HEDGES
from lexwalk.relatedness.fuzzy.scales import Scales
from lexwalk.relatedness.lexicon.frequencies import frequencies
from lexwalk.relatedness.reading.reader import Reader
from lexwalk.relatedness.search.classifier_words import WIDTH, WordGraph, hashed
from lexwalk.relatedness.search.expansion import Expander
from lexwalk.relatedness.search.measure import Search
from lexwalk.relatedness.search.quantised import unit
from lexwalk.relatedness.search.typos import corrected
from lexwalk.relatedness.search.words import words_of
from lexwalk.text.word_lists import LINKING_VERBS, NEGATIVE_WORDS, STOP_WORDS

_CACHED_WORDS = 30_000
_LENGTH_POWER = 0.7
"""The table gives telling words longer vectors. This evens them out a little."""
_PHRASE = 0.3
"""The weight of a phrase, whose words count too."""
_TAGS, _GRADES, _NARROW = 0.1, 0.5, 64
"""Beside the words' vectors, which weigh 1: the weight of shared tags and of fuzzy values, and the width of each."""
_NOT = "not"
_SKIPPED = STOP_WORDS | LINKING_VERBS | HEDGES.keys() | {"all", "even", "exactly", "bit"}
"""A negation reaches over these."""
_CLAUSE_END = re.compile(r"[,;:.!?]\s")
_LETTERS = re.compile(r"[^\W\d_]+")


class Parsed(NamedTuple):
    text: str
    """With its typos mended."""
    terms: list[str]
    """Its words, and then its phrases."""
    length: int
    """In words."""


@dataclass(frozen=True)
class Features:
    parsed: list[Parsed]
    views: list[np.ndarray]
    """A unit row for each text: from its words, and under `search-hybrid` also from the sentence model."""
    weights: sparse.csr_array
    """Of each word in each text."""
    words: np.ndarray
    """A unit row for each word."""

    def take(self, rows: np.ndarray) -> "Features":
        parsed = [self.parsed[row] for row in rows.tolist()]
        return replace(self, parsed=parsed, views=[view[rows] for view in self.views], weights=self.weights[rows])


class Featurizer:
    def __init__(self, search: Search) -> None:
        self.snapshot, self._search = search.snapshot, search
        view = self.snapshot.view
        self._graph, self._reader, self._scales = view(WordGraph), view(Reader), view(Scales)
        self._antonym = lru_cache(_CACHED_WORDS)(self._graph.antonym)
        self._rows: dict[str, np.ndarray] = {}

    def speller(self, known: Collection[str]) -> Callable[[str], str]:
        """Mends a word's typo, given the words of the examples. A word of the graph is taken as it is."""
        is_word = self.snapshot.view(Expander).knows

        @lru_cache(_CACHED_WORDS)
        def mend(word: str) -> str:
            return word if word in known or is_word(word) else corrected(self.snapshot, word, known)

        return mend

    def is_gibberish(self, text: Parsed, known: Collection[str]) -> bool:
        """Whether none of its words is among the `known`, in the graph, or in common use."""
        is_word, common = self.snapshot.view(Expander).knows, self.snapshot.view(frequencies)
        return not any(word in known or word in common or is_word(word) for word in text.terms)

    def parse(self, text: Any, speller: Callable[[str], str] = str) -> Parsed:
        """Raises InputError for anything but text with a word in it."""
        if not isinstance(text, str):
            raise InputError(f"{text!r:.80} is not text. Give a string.")
        if not (words := words_of(text)):
            raise InputError(f"{text!r:.80} has no words." if text.strip() else "The text is blank.")
        if (mended := list(map(speller, words))) != words:
            meant = {word: other for word, other in zip(words, mended, strict=True) if word != other}
            text = _LETTERS.sub(lambda found: meant.get(found[0].lower(), found[0]), text)
        terms = mended
        if not NEGATIVE_WORDS.isdisjoint(mended):
            terms = [term for clause in _CLAUSE_END.split(text) for term in self._with_negations(words_of(clause))]
        return Parsed(text, terms + self._graph.phrases(mended), len(words))

    def features(self, parsed: list[Parsed]) -> Features:
        numbers: dict[str, int] = {}
        rows = [[numbers.setdefault(term, len(numbers)) for term in dict.fromkeys(each.terms)] for each in parsed]
        columns, starts = [number for row in rows for number in row], np.cumsum([0, *map(len, rows)])
        counts = sparse.csr_array((np.ones(len(columns), np.float32), columns, starts))
        words = self._word_rows(list(numbers))
        meaning, tags, grades = np.split(counts @ words, [WIDTH, WIDTH + _NARROW], axis=1)
        grades *= np.sqrt(_GRADES / np.diff(starts))[:, None]
        views = [unit(np.hstack([unit(meaning), math.sqrt(_TAGS) * unit(tags), grades]))]
        if self._search.embedder:
            views.append(self._search.embedder.embed([each.text for each in parsed]))
        lengths = np.linalg.norm(words[:, :WIDTH], axis=1)
        weights = sparse.csr_array((lengths[columns] ** _LENGTH_POWER, columns, starts))
        return Features(parsed, views, weights, words[:, :WIDTH] / lengths[:, None])

    def unit_vectors(self, words: Sequence[str]) -> np.ndarray:
        return unit(self._word_rows(words)[:, :WIDTH])

    def _with_negations(self, words: list[str]) -> list[str]:
        """A negated adjective becomes its antonym: "not happy" is "unhappy". Any other negation is a "not"."""
        terms, negation = list(words), None
        for at, word in enumerate(words):
            if word in NEGATIVE_WORDS:
                negation = at
            elif negation is not None and word not in _SKIPPED:
                if self._reader.usual_tag(word) in ("JJ", "RB") and (antonym := self._antonym(word)):
                    terms[negation], terms[at] = "", antonym
                negation = None
        return [term for term in terms if term] + [_NOT] * (not NEGATIVE_WORDS.isdisjoint(terms))

    def _word_rows(self, terms: Sequence[str]) -> np.ndarray:
        """For each term its vector, then that of its tag, then that of its fuzzy value."""
        known = self._rows = self._rows if len(self._rows) < _CACHED_WORDS else {}
        if new := [term for term in terms if term not in known]:
            vectors = self._graph.vectors(new, self._search.table, self._search.usage)
            vectors *= np.linalg.norm(vectors, axis=1, keepdims=True) ** (_LENGTH_POWER - 1)
            tags, grades = np.zeros((2, len(new), _NARROW), np.float32)
            for row, term in enumerate(new):
                if "_" in term:
                    vectors[row] *= _PHRASE
                else:
                    tags[row] = hashed(self._reader.usual_tag(term), _NARROW)
                # Opposite values point opposite ways, though the table puts "fast" close to "slow".
                for grade in self._scales.of(term)[:1]:
                    grades[row] = grade.value * grade.share * hashed(grade.category, _NARROW)
            known.update(zip(new, np.hstack([vectors, tags, grades]), strict=True))
        return np.array([known[term] for term in terms])
