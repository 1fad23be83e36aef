"""Groups of duplicates. In order, each text joins the closest earlier representative, or else becomes one.

So a text always duplicates its representative itself, and never just by way of others.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from lexwalk.cancellation import CANCELLATION
from lexwalk.relatedness.search.estimates import Estimates
from lexwalk.relatedness.search.same_texts import SameTexts, Trie
from lexwalk.relatedness.sentences.align import Align
from lexwalk.relatedness.sentences.analysis import Analysis
from lexwalk.relatedness.sentences.contrast_kinds import CONTRASTS
from lexwalk.relatedness.sentences.verdicts.judging import verdicts
from lexwalk.relatedness.sentences.verdicts.relations import Relations
from lexwalk.relatedness.sentences.verdicts.verdict import NOT_ENGLISH

_BLOCK = 1000
_TRIED = 16
"""Representatives that are tried for a text."""
_NEVER_MERGED = {NOT_ENGLISH, *(kind.name for kind in CONTRASTS if kind.never_merged)}


class Grouper:
    def __init__(self, scorer: Align, items: Sequence[Analysis], loose: tuple[Estimates, float] | None) -> None:
        """Only texts that are `same` merge, unless `loose` gives their estimates and the least score of a duplicate."""
        self._scorer, self._items, self._loose = scorer, items, loose
        self._same = SameTexts(scorer.snapshot.view(Relations), items)

    def representatives(self) -> tuple[np.ndarray, np.ndarray]:
        """Of each text, with its score against that."""
        size = len(self._items)
        leaders, scores, filed = np.arange(size), np.ones(size), Trie()
        for start in range(0, size, _BLOCK):
            CANCELLATION.get().check()
            block = list(range(start, min(start + _BLOCK, size)))
            # First against the representatives so far, lest a block full of copies crowd them out of the candidates.
            pairs = [(text, other) for text in block for other in self._same.candidates(filed, text, _TRIED)]
            close = list(self._duplicates(pairs, block, leaders[:start] == np.arange(start)))
            rest = sorted(set(block) - {text for text, _, _ in close})
            close += self._duplicates(list(self._among(rest)), rest, np.isin(np.arange(block[-1] + 1), rest))
            for text, score, other in sorted(close, key=lambda each: (each[0], -each[1], each[2])):
                if leaders[text] == text and leaders[other] == other:
                    leaders[text], scores[text] = other, score
            for text in rest:
                if leaders[text] == text:
                    self._same.file(filed, text)
        return leaders, scores

    def _among(self, texts: list[int]) -> Iterator[tuple[int, int]]:
        filed = Trie()
        for text in texts:
            yield from ((text, other) for other in self._same.candidates(filed, text, _TRIED))
            self._same.file(filed, text)

    def _duplicates(
        self, pairs: list[tuple[int, int]], texts: list[int], allowed: np.ndarray
    ) -> Iterator[tuple[int, float, int]]:
        """(text, score, earlier text), of these pairs and of those that the estimates propose among the allowed."""
        left, right = np.array(pairs, np.int64).reshape(-1, 2).T
        if self._loose and texts:
            estimates, least = self._loose
            proposed = estimates.duplicates(np.array(texts), allowed, least, _TRIED)
            left, right = np.unique(np.hstack([[left, right], proposed]), axis=1)
            reach = self._scorer.pairs(self._items, left, right) >= least
            left, right = left[reach], right[reach]
        found = verdicts(self._scorer, self._items, left, right)
        for text, other, verdict in zip(left.tolist(), right.tolist(), found, strict=True):
            kinds = {difference.kind for difference in verdict.differences}
            if kinds.isdisjoint(_NEVER_MERGED) if self._loose else not kinds:
                yield text, verdict.score, other
