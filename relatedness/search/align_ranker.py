"""The ranker of `align` and `align-hybrid`."""

from collections.abc import Sequence
from itertools import compress
from typing import Any

import numpy as np

from lexwalk.relatedness.batch import Report
from lexwalk.relatedness.search.aligned import AlignedTexts
from lexwalk.relatedness.search.ranker import Ranked
from lexwalk.relatedness.sentences.align import Align
from lexwalk.relatedness.sentences.alignment import Alignment
from lexwalk.relatedness.sentences.hybrid import AlignHybrid
from lexwalk.relatedness.snapshot.columns import Columns


class AlignRanker:
    """The texts lie in parts. Added ones start a new part, which joins the one before once it is half that size."""

    def __init__(self, scorer: Align, texts: Sequence[Any], stored: Columns | None = None) -> None:
        self._scorer, self._texts = scorer, texts
        self._parts = [AlignedTexts.load(scorer, list(texts), stored)] if stored and texts else []
        self._live = np.ones(sum(map(len, self._parts)), bool)

    @staticmethod
    def basis(scorer: Align) -> str:
        return scorer.snapshot.identity + (f" {scorer.embedder.fingerprint}" if isinstance(scorer, AlignHybrid) else "")

    def add(self, texts: Sequence[Any], first: int, report: Report) -> None:
        if texts:  # A part that has joined another, even an empty one, is read again by `whole`.
            self._parts.append(AlignedTexts.build(self._scorer, list(texts), report))
        self._live = np.concatenate([self._live, np.ones(len(texts), bool)])
        while len(self._parts) > 1 and 2 * len(self._parts[-1]) >= len(self._parts[-2]):
            self._parts[-2:] = [self._parts[-2].joined(self._parts[-1])]

    def remove(self, row: int) -> None:
        self._live[row] = False

    def columns(self, live: np.ndarray) -> Columns:
        return self.whole().columns()

    def whole(self) -> AlignedTexts:
        """The live texts as one part."""
        if len(self._parts) == 1 and self._live.all() and not self._parts[0].is_joined:
            return self._parts[0]
        return AlignedTexts.build(self._scorer, list(compress(self._texts, self._live)), lambda _: None)

    def rank(self, query: str, k: int) -> list[Ranked]:
        asked, first = self._scorer.prepare(query), 0
        found: list[tuple[int, float]] = []
        for part in self._parts:
            positions, scores = part.closest(asked, k, self._live[first : first + len(part)])
            best = np.lexsort((positions, -scores))[:k]
            found += zip((first + positions[best]).tolist(), scores[best].tolist(), strict=True)
            first += len(part)
        found.sort(key=lambda each: -each[1])
        return [Ranked(row, score, 0, len(self._texts[row])) for row, score in found[:k]]

    def explain(self, query: str, row: int) -> Alignment:
        return self._scorer.explain(query, self._texts[row])
