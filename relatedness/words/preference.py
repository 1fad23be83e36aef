"""Which of a word's neighbours people would name: familiar words, and each idea once or twice."""

import heapq
import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any

import numpy as np
from Stemmer import Stemmer

from lexwalk.relatedness.lexicon.offensive import Offensive
from lexwalk.relatedness.lexicon.readings import Reading
from lexwalk.relatedness.walks.usage_lift import UsageLift
from lexwalk.relatedness.words.everyday_senses import EverydaySenses
from lexwalk.relatedness.words.familiarity import UNKNOWN, WELL_KNOWN, Familiarity
from lexwalk.relatedness.words.related import LiftScorer
from lexwalk.text.forms import fold, run_together

_MOST_FOR_OBSCURITY = 0.5
"""The share of its score that a word which nobody knows loses, when neighbours are chosen."""
_FOR_A_NAME = 0.3
_FOR_NO_LINK = 0.12
"""The share lost by a word that has no usage link of its own to the query."""
_FOR_A_REPEAT = 0.15
"""The share lost for each word of the same synset that is already chosen, and twice that for one of the same stem."""


class Preference:
    """Orders the neighbours of one query by their scores less penalties. The scores that are reported stay whole."""

    def __init__(self, scorer: LiftScorer, query: Reading) -> None:
        self._familiarity, self._everyday = scorer.snapshot.view(Familiarity), scorer.snapshot.view(EverydaySenses)
        self._closeness, self._stem = scorer.lift.dense(query), Stemmer("english", 0).stemWord
        self._marks = scorer.snapshot.view(Offensive)
        self._taught = {word.text for word, _ in scorer.lessons.partners(query)}
        self._for_a_name = 0 if self._familiarity.is_persons_name(query) else _FOR_A_NAME
        self._linked = set(self._everyday.linked(query) if isinstance(scorer.lift, UsageLift) else ())

    def factors(self, zipf: Any, is_name: Any) -> Any:
        """The share of its score that each word keeps."""
        obscurity = np.clip((WELL_KNOWN - zipf) / (WELL_KNOWN - UNKNOWN), 0, 1)
        return (1 - _MOST_FOR_OBSCURITY * obscurity**1.5) * (1 - self._for_a_name * is_name)

    def in_order(
        self, scored: Sequence[tuple[Reading, float]], is_wanted: Callable[[Reading, float], bool]
    ) -> Iterator[tuple[Reading, float]]:
        """The wanted words, the one to choose first first. Penalties only grow, so they are applied lazily."""
        queue = [(-score, place) for place, (_, score) in enumerate(scored)]
        heapq.heapify(queue)
        chosen: Counter[int | str | None] = Counter()
        judged = cache(self._judged)
        while queue:
            listed, place = heapq.heappop(queue)
            word, score = scored[place]
            synset, factor = judged(word)
            stem = self._stem(run_together(fold(word.text)))
            worth = score * factor * (1 - _FOR_A_REPEAT) ** (chosen[synset] + 2 * chosen[stem])
            if worth < -listed and word.text not in self._taught:
                heapq.heappush(queue, (-worth, place))
            elif is_wanted(word, score):
                chosen.update([stem] if synset is None else [stem, synset])
                yield word, score

    def _judged(self, word: Reading) -> tuple[int | None, float]:
        """The sense that brings the word near, and its factor. "Java" is a common word, and a rare one for coffee."""
        # An offensive word is listed only on request, and must not then be dropped for being rare.
        zipf, synset = WELL_KNOWN if self._marks.is_word(fold(word.text)) else self._familiarity.zipf(word), None
        is_name = self._familiarity.is_persons_name(word)
        if shares := self._everyday.shares(word):
            closeness = dict(zip(shares, self._closeness[list(shares)].tolist(), strict=True))
            synset, best = max(shares, key=lambda each: closeness[each] * shares[each]), max(closeness.values())
            near = sum(share for each, share in shares.items() if closeness[each] >= best / 2)
            zipf += math.log10(near)
            is_name = is_name or synset in self._familiarity.people
        has_no_link = self._linked.isdisjoint(self._everyday.tokens(word))
        return synset, float(self.factors(zipf, is_name)) * (1 - _FOR_NO_LINK * has_no_link)
