"""The static embedding table: a vector for each word piece. A word's vector is the sum of its pieces'.

It does not depend on the graph, so it lies beside a snapshot's generations, and outlives an export.
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, pairwise
from pathlib import Path

import numpy as np
from scipy import sparse

from lexwalk.errors import SnapshotError
from lexwalk.files import replacing
from lexwalk.relatedness.snapshot import columns

_FILE, _NOTICE = "static-table-1.columns", "WORDLLAMA-NOTICE.txt"
_WORD_START = "\u2581"
_CACHED_WORDS = 100_000
_LONGEST_WORD = 40
"""Splitting a word takes quadratic time, so the rest of a longer one is left out."""


class StaticTable:
    """Get it with `open_table`. Threads can share it."""

    def __init__(self, path: Path) -> None:
        stored = columns.read(path)
        self.vectors: np.ndarray = stored["vectors"].astype(np.float32)
        self._numbers = {piece: number for number, piece in enumerate(stored["pieces"])}
        self.pieces = lru_cache(_CACHED_WORDS)(self._split)

    def word_vectors(self, words: Sequence[str]) -> np.ndarray:
        return self.text_vectors([[word] for word in words])

    def text_vectors(self, texts: Sequence[Sequence[str]]) -> np.ndarray:
        """The sum of the vectors of each text's words."""
        pieces = [list(chain.from_iterable(map(self.pieces, words))) for words in texts]
        starts = np.cumsum([0, *map(len, pieces)])
        numbers = np.fromiter(chain.from_iterable(pieces), np.int64)
        counts = sparse.csr_array((np.ones(len(numbers), np.float32), numbers, starts), (len(texts), len(self.vectors)))
        return counts @ self.vectors

    def _split(self, word: str) -> tuple[int, ...]:
        """A word's rows in `vectors`, by SentencePiece's byte-pair encoding: the commonest pair is joined first.

        A character that is no piece is left out.
        """
        parts, number = [_WORD_START, *word[:_LONGEST_WORD]], self._numbers.get
        while len(parts) > 1:
            ranks = [number(first + second, math.inf) for first, second in pairwise(parts)]
            if (best := min(ranks)) == math.inf:
                break
            at = ranks.index(best)
            parts[at : at + 2] = [parts[at] + parts[at + 1]]
        return tuple(self._numbers[part] for part in parts if part in self._numbers and part != _WORD_START)


def open_table(folder: Path) -> StaticTable | None:
    """The table of the snapshot in this folder. None if it is missing or damaged."""
    try:
        return _open(folder / _FILE, (folder / _FILE).stat().st_mtime_ns)
    except (OSError, SnapshotError):
        return None


def write_table(folder: Path, pieces: list[str], vectors: np.ndarray, licence: str) -> None:
    with replacing(folder / _NOTICE) as staged:
        staged.write_text(f"{_FILE} holds the embedding table of WordLlama, under this licence.\n\n{licence}", "utf-8")
    columns.write(folder / _FILE, columns.encode({"pieces": pieces, "vectors": vectors}))


@lru_cache(2)
def _open(path: Path, _modified: int) -> StaticTable:
    return StaticTable(path)
