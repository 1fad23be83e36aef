"""How far a passage contradicts a query: the contrasts of `align`, between their closest sentences."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from lexwalk.errors import InputError
from lexwalk.relatedness.search.query import Query
from lexwalk.relatedness.search.words import sentences, stems_of
from lexwalk.relatedness.sentences.align import Align, score_packed
from lexwalk.relatedness.sentences.alignment import Contrast, Span
from lexwalk.relatedness.sentences.analysis import Analysis
from lexwalk.relatedness.sentences.contrast_kinds import CONTRASTS
from lexwalk.relatedness.sentences.packing import pack
from lexwalk.relatedness.snapshot.snapshot import Snapshot

_KINDS = ("negation", "opposite", "degree", "number", "roles")
"""A question and its answer differ in mood and tense, and the terms already tell names and codes apart."""
_CLOSENESS = 1.8
_LEAST_OVERLAP = 0.3
"""A sentence that shares less of a query's weight is about something else."""
_MOST_SENTENCES = 5
_CACHED_SENTENCES = 5_000


class _Pair(NamedTuple):
    asked: Span
    found: Span


class Contradictions:
    """Get it with `snapshot.view(Contradictions)`."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._align = Align(snapshot, **{kind.name: 0 for kind in CONTRASTS if kind.name not in _KINDS})
        self._align.model = self._align.model._replace(closeness=_CLOSENESS)
        self._analyse = lru_cache(_CACHED_SENTENCES)(self._english)

    def checker(self, query: Query) -> Callable[[Sequence[str]], np.ndarray]:
        """A function from passages to the share of its score that each keeps."""
        closest = self._pairing(query)

        def kept(passages: Sequence[str]) -> np.ndarray:
            pairs = [(at, pair) for at, passage in enumerate(passages) for pair in closest(passage)]
            shares = np.ones(len(passages))
            if pairs:
                np.minimum.at(shares, [at for at, _ in pairs], self._kept([pair for _, pair in pairs]))
            return shares

        return kept

    def contrasts(self, query: Query, passage: str) -> list[Contrast]:
        """Those of the worst pair of sentences, with spans in the corrected query and in the passage."""
        if not (pairs := list(self._pairing(query)(passage))):
            return []
        asked, found = pairs[int(self._kept(pairs).argmin())]
        return [
            Contrast(each.kind, moved(each.first, asked.start), moved(each.second, found.start), each.cost)
            for each in self._align.explain(asked.text, found.text).contrasts
        ]

    def _pairing(self, query: Query) -> Callable[[str], Iterator[_Pair]]:
        """A function that pairs each sentence of the query with the closest of a passage."""
        asked = []
        for span, stems in _sentences(query.text)[:_MOST_SENTENCES]:
            terms = [term for term in query.terms if term.alternatives[0].phrase[0] in stems]
            asked.append((span, terms, sum(term.weight for term in terms)))

        def closest(passage: str) -> Iterator[_Pair]:
            offered = _sentences(passage)
            for span, terms, weight in asked:
                overlaps = [
                    sum(
                        term.weight
                        * max(
                            (each.similarity for each in term.alternatives if stems.issuperset(each.phrase)), default=0
                        )
                        for term in terms
                    )
                    for _, stems in offered
                ]
                at = max(range(len(offered)), key=lambda at: (overlaps[at], -len(offered[at][1])))
                found = offered[at][0]
                if overlaps[at] >= _LEAST_OVERLAP * weight and self._analyse(span.text) and self._analyse(found.text):
                    yield _Pair(span, found)

        return closest

    def _kept(self, pairs: list[_Pair]) -> np.ndarray:
        rows: dict[str, int] = {}
        left, right = np.array([[rows.setdefault(span.text, len(rows)) for span in pair] for pair in pairs]).T.copy()
        packed = pack(self._align.snapshot, list(filter(None, map(self._analyse, rows))))
        return score_packed(*packed, left, right, self._align.model, self._align.costs)[1]

    def _english(self, sentence: str) -> Analysis | None:
        with suppress(InputError):
            analysis = self._align.prepare(sentence)
            return analysis if analysis.is_english else None
        return None


def moved(span: Span | None, offset: int) -> Span | None:
    return span and Span(span.text, span.start + offset, span.end + offset)


@lru_cache(_CACHED_SENTENCES)
def _sentences(text: str) -> list[tuple[Span, frozenset[str]]]:
    return [(Span(text[start:end], start, end), frozenset(stems_of(text[start:end]))) for start, end in sentences(text)]
