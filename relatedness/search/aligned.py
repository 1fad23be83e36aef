"""Texts under `align`, for ranking, close pairs and duplicates. A cheap estimate proposes, and `align` scores."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from scipy import sparse

from lexwalk.checks import number
from lexwalk.errors import LimitError
from lexwalk.relatedness.batch import Report
from lexwalk.relatedness.search.duplicates import Grouper
from lexwalk.relatedness.search.estimates import Estimates, describe
from lexwalk.relatedness.search.matrix import read_items
from lexwalk.relatedness.search.quantised import Quantised
from lexwalk.relatedness.sentences.align import Align
from lexwalk.relatedness.sentences.analysis import Analysis
from lexwalk.relatedness.sentences.hybrid import AlignHybrid
from lexwalk.relatedness.sentences.model import BLEND
from lexwalk.relatedness.snapshot.columns import Columns

MOST_PAIRS = 50_000_000
"""The most pairs that `near_pairs` rescores or returns."""

_RESCORED, _MOST_RESCORED, _TEXTS_PER_CANDIDATE = 150, 500, 200
"""Candidates for the best 10. The more texts there are, the more lie close behind the tenth."""
_FEW = 500
"""Up to this many texts, every pair is rescored."""
_BLOCK = 1000


@dataclass(frozen=True)
class Duplicate:
    group: int
    """Groups are numbered from 0, in the order in which they first appear."""
    representative: int
    """The position of the group's first text."""
    score: float
    """Against the representative, and NaN for a text with no words."""


class AlignedTexts:
    """It never changes, and threads can share it.

    Equal texts are kept once, as an entry. Each position has the number of its entry, or -1 if it has no words.
    """

    is_joined = False
    """Whether equal texts may have two entries. That does for `closest` alone."""

    def __init__(
        self, scorer: Align, texts: Sequence[Any], entries: np.ndarray, prepared: list[Any] | None = None
    ) -> None:
        self._scorer, self._texts, self._entries = scorer, texts, entries
        positions = np.flatnonzero(self._entries >= 0)
        size = int(self._entries.max(initial=-1)) + 1
        # A row for each entry, which holds its positions.
        self._positions = sparse.csr_array(
            (np.ones(len(positions)), (self._entries[positions], positions)), (size, len(entries))
        )
        self._first: np.ndarray = self._positions.indices[self._positions.indptr[:-1]]
        self._prepared = prepared or [None] * size

    @classmethod
    def build(cls, scorer: Align, texts: Sequence[Any], report: Report) -> Self:
        items = read_items(scorer, list(texts), report)
        return cls(scorer, texts, np.maximum(items.places, -1).astype(np.int32), items.prepared)

    @classmethod
    def load(cls, scorer: Align, texts: Sequence[Any], stored: Columns) -> Self:
        loaded = cls(scorer, texts, stored["entries"])
        loaded._estimates = Estimates(scorer, stored)  # now, so that a damaged file is refused here
        if len(texts) != len(loaded) or len(loaded._first) != len(stored["facts"]):
            raise ValueError("The columns differ in length.")
        if isinstance(scorer, AlignHybrid):
            loaded._vectors = Quantised.of(stored["sentence"], len(loaded._first), scorer.embedder.width)
        return loaded

    def __len__(self) -> int:
        return len(self._entries)

    def columns(self) -> Columns:
        vectors = {"sentence": self._vectors.rows} if isinstance(self._scorer, AlignHybrid) else {}
        return {**self._estimates.stored, "entries": self._entries, **vectors}

    def joined(self, later: "AlignedTexts") -> "AlignedTexts":
        """These texts and then those, with none read again."""
        entries = np.concatenate([self._entries, np.where(later._entries < 0, -1, later._entries + len(self._first))])
        both = AlignedTexts(self._scorer, [*self._texts, *later._texts], entries, self._prepared + later._prepared)
        both.is_joined = True
        return both

    def closest(self, query: Analysis, k: int, live: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Live positions that should include the best `k`, and their scores."""
        entries = np.flatnonzero(self._positions @ live)
        wanted = max(_RESCORED, 5 * k, min(len(entries) // _TEXTS_PER_CANDIDATE, _MOST_RESCORED))
        if len(entries) > wanted:
            entries = entries[np.argpartition(-self._estimated(query)[entries], wanted)[:wanted]]
        elif not len(entries):
            return entries, np.empty(0)
        scores, copies = self._scorer.matrix([query], self._items(entries))[0], self._positions[entries].tocoo()
        return copies.col[live[copies.col]], scores[copies.row[live[copies.col]]]

    def near_pairs(self, min_score: float) -> sparse.csr_array:
        """The scores of at least `min_score`, by position. The matrix is symmetric, and its diagonal is empty."""
        least, size = number("min_score", min_score, 0, 1), len(self._first)
        found, rescored = [(np.empty(0), np.empty(0, int), np.empty(0, int))], 0
        for left, right in self._candidates(least):
            rescored = _within_limit(rescored + len(left))
            scores = self._score(left, right)
            found.append((scores[scores >= least], left[scores >= least], right[scores >= least]))
        scores, left, right = map(np.concatenate, zip(*found, strict=True))
        copies = np.diff(self._positions.indptr).astype(np.int64)
        _within_limit(copies[left] @ copies[right] + copies @ (copies - 1) // 2)
        half = sparse.csr_array((scores, (left, right)), (size, size))
        both = self._positions.T @ (half + half.T + sparse.eye_array(size)) @ self._positions
        return sparse.csr_array(both - sparse.diags_array(both.diagonal())).sorted_indices()

    def dedupe(self, min_score: float | None = None) -> list[Duplicate]:
        """Group the texts that are `same`.

        With `min_score`, group those that score so much, unless they differ in a value, a symbol, a name, a negation,
        an opposite or a role.
        """
        loose = None if min_score is None else (self._estimates, number("min_score", min_score, 0, 1))
        leaders, scores = Grouper(self._scorer, self._items(np.arange(len(self._first))), loose).representatives()
        firsts, values = self._first[leaders].tolist(), scores.tolist()
        groups: dict[int, int] = {}
        found = []
        for position, entry in enumerate(self._entries.tolist()):
            first, score = (position, float("nan")) if entry < 0 else (firsts[entry], values[entry])
            found.append(Duplicate(groups.setdefault(first, len(groups)), first, score))
        return found

    def _candidates(self, least: float) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        size = len(self._first)
        if size <= _FEW:
            yield np.tril_indices(size, -1)
            return
        step = max(1, min(_BLOCK, 20_000_000 // size))
        for start in range(0, size, step):
            yield self._estimates.pairs(np.arange(start, min(start + step, size)), least)

    def _score(self, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        if not len(left):
            return np.empty(0)
        entries, places = np.unique(np.concatenate([left, right]), return_inverse=True)
        return self._scorer.pairs(self._items(entries), places[: len(left)], places[len(left) :])

    def _items(self, entries: np.ndarray) -> list[Any]:
        """A loaded index reads a text when it is first a candidate."""
        for entry in entries.tolist():
            if self._prepared[entry] is None:
                self._prepared[entry] = self._scorer.prepare(self._texts[self._first[entry]])
        return [self._prepared[entry] for entry in entries.tolist()]

    def _estimated(self, query: Analysis) -> np.ndarray:
        estimates = self._estimates.against(query)
        if not isinstance(self._scorer, AlignHybrid):
            return estimates
        cosines = np.maximum(self._vectors.products(self._scorer.embedded([query.text])[0]), 0)
        return BLEND.share * cosines**BLEND.embedding_curve + (1 - BLEND.share) * estimates

    @cached_property
    def _vectors(self) -> Quantised:
        assert isinstance(self._scorer, AlignHybrid)
        vectors = Quantised.of(None, 0, self._scorer.embedder.width)
        for block in range(0, len(self._first), _BLOCK):
            vectors.add(self._scorer.embedded([self._texts[at] for at in self._first[block : block + _BLOCK]]))
        return vectors

    @cached_property
    def _estimates(self) -> Estimates:
        """The default `dedupe` does without them."""
        return Estimates(self._scorer, describe(self._scorer, self._items(np.arange(len(self._first)))))


def _within_limit(pairs: int) -> int:
    if pairs > MOST_PAIRS:
        raise LimitError(f"More than {MOST_PAIRS:,} pairs are this close. Raise min_score, or use `dedupe`.")
    return pairs
