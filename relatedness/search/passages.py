"""What `search` keeps of a collection."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from lexwalk.cancellation import CANCELLATION
from lexwalk.relatedness.batch import Notice, Report, is_missing
from lexwalk.relatedness.search.growing import Growing
from lexwalk.relatedness.search.measure import Search
from lexwalk.relatedness.search.postings import Postings
from lexwalk.relatedness.search.quantised import Quantised
from lexwalk.relatedness.search.words import passages, words_of
from lexwalk.relatedness.snapshot.columns import Columns

_BLOCK = 2_000


class Passages:
    """The passages of a collection's texts, with their terms and their embeddings. See `Ranker` for the calls."""

    def __init__(self, measure: Search, texts: Sequence[Any], stored: Columns | None = None) -> None:
        self.measure, self.texts, self.postings = measure, texts, Postings(stored)
        size = len(self.postings.live)
        self.rows = Growing(stored["rows"] if stored else np.empty(0, np.int32))
        """The text of each passage, in order."""
        self.spans = Growing(stored["spans"] if stored else np.empty((0, 2), np.int32))
        if len(self.rows) != size or len(self.spans) != size or (size and self.rows.rows.max() >= len(texts)):
            raise ValueError("The passages do not fit the texts.")
        self.embeddings = {
            name: Quantised.of(stored[name] if stored else None, size, empty.shape[1])
            for name, empty in self._embed([], []).items()
        }

    def add(self, texts: Sequence[Any], first: int, report: Report) -> None:
        for block in range(0, len(texts), _BLOCK):
            CANCELLATION.get().check()
            rows, spans, parts, words = [], [], [], []
            for at, text in enumerate(texts[block : block + _BLOCK], block):
                for start, end in passages(text) if isinstance(text, str) else ():
                    if found := words_of(text[start:end]):
                        rows.append(first + at)
                        spans.append((start, end))
                        parts.append(text[start:end])
                        words.append(found)
                if not rows or rows[-1] != first + at:
                    report(Notice(at, _why_unread(text), False))
            vectors = self._embed(parts, words)
            self.postings.add(words)
            self.rows.extend(rows)
            self.spans.extend(spans)
            for name, embedding in self.embeddings.items():
                embedding.add(vectors[name])

    def remove(self, row: int) -> None:
        self.postings.remove(*self.of_row(row))

    def columns(self, live: np.ndarray) -> Columns:
        kept = self.postings.live
        return {
            **self.postings.columns(),
            "rows": (np.cumsum(live, dtype=np.int32) - 1)[self.rows.rows[kept]],
            "spans": self.spans.rows[kept],
            **{name: each.rows if kept.all() else each.rows[kept] for name, each in self.embeddings.items()},
        }

    def of_row(self, row: int) -> tuple[int, int]:
        start, stop = self.rows.rows.searchsorted(np.array([row, row + 1], np.int32)).tolist()
        return start, stop

    def text(self, passage: int) -> str:
        start, end = self.spans.rows[passage].tolist()
        return self.texts[int(self.rows.rows[passage])][start:end]

    def _embed(self, parts: list[str], words: list[list[str]]) -> dict[str, np.ndarray]:
        table, embedder = self.measure.table, self.measure.embedder
        vectors = {"static": table.text_vectors(words)} if table else {}
        return vectors | ({"sentence": embedder.embed(parts)} if embedder else {})


def _why_unread(text: Any) -> str:
    if is_missing(text):
        return "The value is blank."
    return f"{text!r:.80} has no words." if isinstance(text, str) else f"{text!r:.80} is not text."
