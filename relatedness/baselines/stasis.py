"""STASIS (Li et al. 2006): the cosine of two sentences over their joint words, and their word order."""

import math
from collections.abc import Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from lexwalk.checks import number
from lexwalk.relatedness.baselines.joint_word_set import Texts, compare
from lexwalk.relatedness.baselines.li_similarity import Similarity, Words
from lexwalk.relatedness.compiled import in_parallel
from lexwalk.relatedness.reading.reader import Reader, Sentence, Token
from lexwalk.relatedness.scorer import Scorer
from lexwalk.relatedness.snapshot.snapshot import Snapshot

Values = tuple[tuple[str, float], ...]
"""Fuzzy categories, each with a value."""

_CORPUS = 1_014_000
"""The words in the Brown corpus, which the paper counted in. Frequencies are scaled to it."""
_ARTICLE = 0.026
"""The frequency of "a" and "an", which are one word."""


class Term(NamedTuple):
    """A member of the joint word set. Only FAST gives it values."""

    form: str
    synsets: tuple[int, ...]
    frequency: float
    values: Values = ()
    """Its values on the scales, if it is a fuzzy word."""
    associated: Values = ()
    """The values of the fuzzy words that modify it."""
    target: "Term | None" = None
    """The word that it modifies."""

    @classmethod
    def of(cls, token: Token) -> "Term":
        if token.reading:
            return cls(token.form, token.reading.synsets, token.frequency)
        return cls(token.lemma, (), _ARTICLE if token.lemma == "a" else token.frequency)


class Text(NamedTuple):
    text: str
    terms: list[Term]
    """Each word once, in order."""
    positions: list[int]
    """Where each first occurs, from 1."""
    note: str


def information(frequency: Any) -> Any:
    """The information content 1 - log(n + 1) / log(N + 1), for a word's n uses in a corpus of N words.

    >>> float(information(0.0)), round(float(information(69_971 / 1_014_000)), 3)
    (1.0, 0.193)
    """
    return 1 - np.log1p(frequency * _CORPUS) / math.log1p(_CORPUS)


def unknown_note(sentence: Sentence) -> str:
    unknown = sentence.unknown
    return f"Not in the graph, so matched by spelling alone: {', '.join(unknown):.200}." if unknown else ""


class Stasis(Scorer[Text]):
    """delta cos(s1, s2) + (1 - delta) (1 - |r1 - r2| / |r1 + r2|), for semantic vectors s and order vectors r."""

    def __init__(
        self,
        snapshot: Snapshot,
        *,
        alpha: float = 0.2,
        beta: float = 0.45,
        delta: float = 0.85,
        semantic_threshold: float = 0.2,
        order_threshold: float = 0.4,
    ) -> None:
        super().__init__(snapshot)
        self._reader, self._delta = snapshot.view(Reader), number("delta", delta, 0, 1)
        self._similarity = Similarity(snapshot, number("alpha", alpha), number("beta", beta, strictly=True))
        self._thresholds = (
            number("semantic_threshold", semantic_threshold, 0, 1),
            number("order_threshold", order_threshold, 0, 1),
        )

    def terms(self, sentence: Sentence) -> list[Term]:
        return list(map(Term.of, sentence.tokens))

    def table(self, values: Sequence[Values]) -> np.ndarray:
        """A row of fuzzy values for each term."""
        return np.empty((len(values), 0))

    def prepare(self, item: Any) -> Text:
        sentence = self._reader.read_words(item)
        first: dict[tuple[Any, ...], tuple[Term, int]] = {}
        for position, term in enumerate(self.terms(sentence), 1):
            first.setdefault(_identity(term), (term, position))
        terms, positions = map(list, zip(*first.values(), strict=True))
        return Text(item, terms, positions, unknown_note(sentence))

    def pairs(self, items: Sequence[Text], left: np.ndarray, right: np.ndarray) -> np.ndarray:
        semantic, order = self.parts(items, left, right).T
        return np.where((semantic == 1) & (order == 1), 1, self._delta * semantic + (1 - self._delta) * order)

    def parts(self, items: Sequence[Text], left: np.ndarray, right: np.ndarray) -> np.ndarray:
        """The semantic similarity and the word-order similarity of each pair, in two columns."""
        words, texts = self._pack(items)
        # Sums are taken in one order whichever text comes first, so that swapping them changes no bit.
        rank = np.argsort(sorted(range(len(items)), key=lambda at: items[at].text))
        swapped = rank[left] > rank[right]
        first, second = np.where(swapped, right, left), np.where(swapped, left, right)

        def part(start: int, stop: int) -> np.ndarray:
            return compare(words, texts, first[start:stop], second[start:stop], *self._thresholds)

        return np.concatenate(in_parallel(part, len(left), 500))

    def _pack(self, items: Sequence[Text]) -> tuple[Words, Texts]:
        listed = [term for item in items for term in item.terms]
        rows, terms = _numbered([*listed, *(term.target for term in listed if term.target)])
        row_of = {term: row for row, term in enumerate(terms)}
        texts = Texts(
            np.cumsum([0, *(len(item.terms) for item in items)]),
            rows[: len(listed)],
            np.fromiter(chain.from_iterable(item.positions for item in items), np.float64),
            _numbered(list(map(_identity, terms)))[0],
            _numbered([term.form for term in terms])[0],
            information(np.array([term.frequency for term in terms])),
            self.table([term.associated for term in terms]),
            np.array([row_of[term.target] if term.target else -1 for term in terms]),
            np.array([not (term.synsets or term.values) for term in terms]),
        )
        values = self.table([term.values for term in terms])
        return self._similarity.words([term.synsets for term in terms], values), texts


def _identity(term: Term) -> tuple[Any, ...]:
    return term.form, term.values, term.associated


def _numbered(items: list[Any]) -> tuple[np.ndarray, list[Any]]:
    """A number for each item, and the distinct items by number."""
    numbers: dict[Any, int] = {}
    return np.array([numbers.setdefault(item, len(numbers)) for item in items], np.int64), list(numbers)
