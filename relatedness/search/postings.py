"""A positional inverted index of passages, and BM25 on it (Robertson and Zaragoza 2009). A term is a word's stem."""

import math
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from lexwalk.relatedness.compiled import kernel
from lexwalk.relatedness.search.growing import Growing
from lexwalk.relatedness.search.words import stem
from lexwalk.relatedness.snapshot.columns import Columns

_K1, _B = 1.5, 0.75
_MOST_UNSORTED = 20_000
"""The newest tokens are scanned, until there are so many that all are sorted again."""

Phrase = tuple[str, ...]
"""One stem, or several in a row."""


class Found(NamedTuple):
    """Where a phrase occurs."""

    passages: np.ndarray
    saturations: np.ndarray
    """BM25's term frequency in each, from 0 to 1."""
    idf: float


class Postings:
    def __init__(self, stored: Columns | None = None) -> None:
        stored = stored or {"words": [], "tokens": np.empty(0, np.int32), "lengths": np.empty(0, np.int32)}
        self.words: dict[str, int] = {}
        self._terms: dict[str, int] = {}
        self._stems: list[str] = []
        self._term_of_word = Growing(np.empty(0, np.int32))
        self._holders = np.zeros(0, np.int32)
        """For each term, the number of live passages that hold it."""
        self._learn(list(stored["words"]))
        # The words of all passages in a row, the passage of each, and where each passage starts.
        self._tokens, self._owners = Growing(np.empty(0, np.int32)), Growing(np.empty(0, np.int32))
        self._starts = Growing(np.zeros(1, np.int64))
        self.live = np.empty(0, bool)
        """False for a passage that was removed."""
        self._count = self._total_length = 0
        self._order, self._term_starts = np.empty(0, np.int32), np.zeros(1, np.int64)
        tokens, lengths = stored["tokens"], stored["lengths"]
        if lengths.sum() != len(tokens) or ((tokens < 0) | (tokens >= len(self.words))).any():
            raise ValueError("The tokens do not fit the words.")  # The kernels check no bounds.
        self._append(tokens, lengths)

    def add(self, passages: Sequence[list[str]]) -> None:
        """Append passages, given as their words."""
        every = list(chain.from_iterable(passages))
        self._learn([word for word in dict.fromkeys(every) if word not in self.words])
        tokens = np.fromiter(map(self.words.__getitem__, every), np.int32, len(every))
        self._append(tokens, np.fromiter(map(len, passages), np.int32))

    def remove(self, start: int, stop: int) -> None:
        self.live[start:stop] = False
        _tally(self._holders, -1, self._tokens.rows, self._term_of_word.rows, self._starts.rows[start : stop + 1])
        self._count -= stop - start
        self._total_length -= int(self._starts.rows[stop] - self._starts.rows[start])

    def columns(self) -> Columns:
        """Nothing of a removed passage is left in them."""
        tokens = self._tokens.rows[self.live[self._owners.rows]]
        used = np.bincount(tokens, minlength=len(self.words)) > 0
        return {
            "words": [word for word, is_used in zip(self.words, used.tolist(), strict=True) if is_used],
            "tokens": (np.cumsum(used, dtype=np.int32) - 1)[tokens],
            "lengths": np.diff(self._starts.rows)[self.live].astype(np.int32),
        }

    def find(self, phrase: Phrase) -> Found:
        if not all(map(self.holders, phrase)):
            return Found(np.empty(0, np.int32), np.empty(0, np.float32), self.idf(0))
        if len(self._tokens) - len(self._order) > min(_MOST_UNSORTED, len(self._order) // 16):
            self._order, self._term_starts = _sort(self._tokens.rows, self._term_of_word.rows, len(self._terms))
        terms = np.array([self._terms[each] for each in phrase], np.int32)
        text = self._tokens.rows, self._term_of_word.rows, self._owners.rows, self._starts.rows, self.live
        passages, saturations = _find(terms, self._order, self._term_starts, *text, self._mean_length)
        return Found(passages, saturations, self.idf(len(passages)))

    def stems(self, passage: int) -> list[str]:
        tokens = self._tokens.rows[self._starts.rows[passage] : self._starts.rows[passage + 1]]
        return [self._stems[term] for term in self._term_of_word.rows[tokens].tolist()]

    def holders(self, stem: str) -> int:
        return 0 if (term := self._terms.get(stem)) is None else int(self._holders[term])

    def idf(self, holders: int) -> float:
        """A term that no passage holds weighs as the rarest do, so that a synonym can make up for it."""
        return math.log((max(1, self._count) + 1) / (max(1, holders) + 0.5))

    def saturation(self, count: int, length: int) -> float:
        return _saturation.py_func(count, length, self._mean_length)

    @property
    def _mean_length(self) -> float:
        return max(1, self._total_length) / max(1, self._count)

    def _learn(self, words: list[str]) -> None:
        stems = list(map(stem, words))
        self.words.update(zip(words, range(len(self.words), len(self.words) + len(words)), strict=True))
        for each in stems:
            if each not in self._terms:
                self._terms[each] = len(self._stems)
                self._stems.append(each)
        self._term_of_word.extend([self._terms[each] for each in stems])
        self._holders = np.concatenate([self._holders, np.zeros(len(self._terms) - len(self._holders), np.int32)])

    def _append(self, tokens: np.ndarray, lengths: np.ndarray) -> None:
        first = len(self.live)
        self._owners.extend(np.repeat(np.arange(first, first + len(lengths), dtype=np.int32), lengths))
        self._starts.extend(len(self._tokens) + np.cumsum(lengths))
        self._tokens.extend(tokens)
        _tally(self._holders, 1, self._tokens.rows, self._term_of_word.rows, self._starts.rows[first:])
        self.live = np.concatenate([self.live, np.ones(len(lengths), bool)])
        self._count, self._total_length = self._count + len(lengths), self._total_length + len(tokens)


@kernel
def _saturation(count: int, length: int, mean_length: float) -> float:
    return count / (count + _K1 * (1 - _B + _B * length / mean_length))


@kernel
def _tally(holders: np.ndarray, change: int, tokens: np.ndarray, term_of_word: np.ndarray, starts: np.ndarray) -> None:
    """Change the count of each distinct term of each of these passages."""
    seen_in = np.zeros(len(holders), np.int32)
    for passage in range(1, len(starts)):
        for word in tokens[starts[passage - 1] : starts[passage]]:
            if seen_in[term_of_word[word]] != passage:
                seen_in[term_of_word[word]] = passage
                holders[term_of_word[word]] += change


@kernel
def _sort(tokens: np.ndarray, term_of_word: np.ndarray, size: int) -> tuple[np.ndarray, np.ndarray]:
    """A counting sort of the tokens' places by term. Those of term t are `order[starts[t] : starts[t + 1]]`."""
    starts, order = np.zeros(size + 1, np.int64), np.empty(len(tokens), np.int32)
    for word in tokens:
        starts[term_of_word[word] + 1] += 1
    starts = np.cumsum(starts)
    free = starts.copy()
    for place, word in enumerate(tokens):
        order[free[term_of_word[word]]] = place
        free[term_of_word[word]] += 1
    return order, starts


@kernel
def _find(
    phrase: np.ndarray,
    order: np.ndarray,
    term_starts: np.ndarray,
    tokens: np.ndarray,
    term_of_word: np.ndarray,
    owners: np.ndarray,
    starts: np.ndarray,
    live: np.ndarray,
    mean_length: float,
) -> tuple[np.ndarray, np.ndarray]:
    """The live passages that hold these terms in a row, in order, and the saturation in each."""
    first = phrase[0]
    known = order[term_starts[first] : term_starts[first + 1]] if first + 1 < len(term_starts) else order[:0]
    newest = [place for place in range(len(order), len(tokens)) if term_of_word[tokens[place]] == first]
    places = np.concatenate((known, np.array(newest, np.int32)))
    passages, counts, size = np.empty(len(places), np.int32), np.zeros(len(places), np.float32), 0
    for place in places:
        passage, matched = owners[place], 1
        room = min(len(phrase), starts[passage + 1] - place)
        while matched < room and term_of_word[tokens[place + matched]] == phrase[matched]:
            matched += 1
        if matched == len(phrase) and live[passage]:
            if not size or passages[size - 1] != passage:
                passages[size], size = passage, size + 1
            counts[size - 1] += 1
    for at in range(size):
        counts[at] = _saturation(counts[at], starts[passages[at] + 1] - starts[passages[at]], mean_length)
    return passages[:size], counts[:size]
