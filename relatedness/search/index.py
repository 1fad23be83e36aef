"""An index of texts. A cheap estimate proposes candidates, and `align` gives every score that is returned."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np
from scipy import sparse

from lexwalk.checks import file_path, number, whole
from lexwalk.errors import InputError, LimitError, SnapshotError
from lexwalk.progress import say
from lexwalk.relatedness.batch import Report
from lexwalk.relatedness.search.duplicates import Grouper
from lexwalk.relatedness.search.estimates import Estimates, describe
from lexwalk.relatedness.search.matrix import read_items
from lexwalk.relatedness.sentences.align import Align
from lexwalk.relatedness.snapshot import columns
from lexwalk.relatedness.snapshot.columns import Columns
from lexwalk.settings import PathLike

MOST_PAIRS = 50_000_000
"""The most pairs that `near_pairs` rescores or returns."""

_MARK = "lexwalk text index"
_FORMAT = 2
"""Raise it when texts are read otherwise. An index of an earlier format is renewed from its texts."""
_RESCORED = 150
"""Candidates that `rank` rescores for the best 10."""
_FEW = 500
"""Up to this many texts, every pair is rescored."""
_BLOCK = 1000


@dataclass(frozen=True)
class Hit:
    position: int
    """In the indexed texts, from 0."""
    text: str
    score: float


@dataclass(frozen=True)
class Duplicate:
    group: int
    """Groups are numbered from 0, in the order in which they first appear."""
    representative: int
    """The position of the group's first text."""
    score: float
    """Against the representative, and NaN for a text with no words."""


class TextIndex:
    """Made by `Lexwalk.index` or `Lexwalk.load_index`. Threads can share it.

    Equal texts are kept once, as an entry. Each position has the number of its entry, or -1 if it has no words.
    """

    def __init__(self, scorer: Align, stored: Columns, prepared: list[Any] | None = None) -> None:
        self.texts: Sequence[str | None] = stored["texts"]
        self._scorer, self._stored = scorer, stored
        self._entries: np.ndarray = stored["entries"]
        positions = np.flatnonzero(self._entries >= 0)
        size = int(self._entries.max(initial=-1)) + 1
        # A row for each entry, which holds its positions.
        self._positions = sparse.csr_array(
            (np.ones(len(positions)), (self._entries[positions], positions)), (size, len(self))
        )
        self._first: np.ndarray = self._positions.indices[self._positions.indptr[:-1]]
        self._prepared = prepared or [None] * size

    @classmethod
    def build(cls, scorer: Align, texts: list[Any], report: Report) -> Self:
        items = read_items(scorer, texts, report)
        stored = {
            _MARK: [_FORMAT, scorer.snapshot.identity],
            "texts": [text.encode(errors="replace").decode() if isinstance(text, str) else None for text in texts],
            "entries": np.maximum(items.places, -1).astype(np.int32),
        }
        return cls(scorer, stored, items.prepared)

    @classmethod
    def load(cls, scorer: Align, path: PathLike) -> Self:
        file, rebuild = file_path(path), "Build it again with `index`."
        if not is_index(file):
            raise SnapshotError(f"There is no text index at {file}. Write one with `index`.")
        try:
            stored = columns.read(file)
            version, identity = stored[_MARK]
            if version > _FORMAT:
                raise SnapshotError(f"{file} has format {version}, and this lexwalk reads up to {_FORMAT}.")
            if (version, identity) != (_FORMAT, scorer.snapshot.identity):
                say(f"Renewing {file} from its texts, as the graph or lexwalk has changed. Save it to skip this.")
                return cls.build(scorer, list(stored["texts"]), lambda _: None)
            loaded = cls(scorer, stored)
            loaded._estimates = Estimates(scorer, stored)  # now, so that a damaged file is refused here
            return loaded
        except SnapshotError as error:
            raise SnapshotError(f"{error} {rebuild}") from None
        except (KeyError, ValueError, IndexError, TypeError) as error:
            raise SnapshotError(f"{file} is damaged. {rebuild}") from error

    def save(self, path: PathLike) -> None:
        """Write one file, which holds the texts too. On another snapshot it is renewed from them."""
        try:
            columns.write(file_path(path), columns.encode({**self._stored, **self._estimates.stored}))
        except (OSError, ValueError) as error:
            raise InputError(f"Cannot write {path}. Name a file in a folder that you can write to.") from error

    @cached_property
    def _estimates(self) -> Estimates:
        """The default `dedupe` does without them."""
        return Estimates(self._scorer, describe(self._scorer, self._items(np.arange(len(self._first)))))

    def __len__(self) -> int:
        return len(self._entries)

    def __repr__(self) -> str:
        return f"<TextIndex of {len(self):,} texts>"

    def rank(self, query: str, k: int = 10) -> list[Hit]:
        """The `k` closest texts, best first, and in their own order where they tie."""
        k, asked = whole("k", k), self._scorer.prepare(query)
        entries, wanted = np.arange(len(self._first)), max(_RESCORED, 5 * k)
        if len(entries) > wanted:
            entries = np.argpartition(-self._estimates.against(asked), wanted)[:wanted]
        elif not len(entries):
            return []
        scores = self._scorer.matrix([asked], self._items(entries))[0]
        copies = self._positions[entries].tocoo()
        best = np.lexsort((copies.col, -scores[copies.row]))[:k]
        found = zip(copies.col[best].tolist(), scores[copies.row[best]].tolist(), strict=True)
        return [Hit(position, str(self.texts[position]), score) for position, score in found]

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
                self._prepared[entry] = self._scorer.prepare(self.texts[self._first[entry]])
        return [self._prepared[entry] for entry in entries.tolist()]


def is_index(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        start = file.read(100)
    return b"\0" in start[:8] and _MARK.encode() in start


def _within_limit(pairs: int) -> int:
    if pairs > MOST_PAIRS:
        raise LimitError(f"More than {MOST_PAIRS:,} pairs are this close. Raise min_score, or use `dedupe`.")
    return pairs
