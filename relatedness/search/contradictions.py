"""How far a passage contradicts a query: the contrasts of `align`, between their closest sentences."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from lexwalk.errors import InputError
from lexwalk.relatedness.reading.moods import STATEMENT
from lexwalk.relatedness.search.expansion import Expander
from lexwalk.relatedness.search.query import Query
from lexwalk.relatedness.search.words import sentences, stem, stems_of
from lexwalk.relatedness.sentences.align import Align, score_packed
from lexwalk.relatedness.sentences.alignment import Contrast, Span
from lexwalk.relatedness.sentences.analysis import Analysis
from lexwalk.relatedness.sentences.contrast_kinds import CONTRASTS
from lexwalk.relatedness.sentences.packing import pack
from lexwalk.relatedness.snapshot.snapshot import Snapshot

_KINDS = ("negation", "opposite", "degree", "number", "roles")
"""A question and its answer differ in mood and tense, and the terms already tell names and codes apart."""
_NEGATION_IN_REPLY = 0.1
"""The cost of a negation between different speech acts: "I can't log in" does not contradict "How do I log in?"."""
_LEAST_OVERLAP = 0.5
"""A sentence that shares less of a query's weight is about something else."""
_POWER = 1.5
"""A paraphrase shares fewer terms with a query than its denial does, so contrasts cost more here than under `align`."""
_LEAST_KEPT = 0.25
"""A contradiction is on the subject, and stays above texts that are not."""
_MOST_SENTENCES = 5
_CACHED_SENTENCES = 5_000


class _Pair(NamedTuple):
    asked: Span
    found: Span
    is_reply: bool
    """Whether they are different speech acts."""


class Contradictions:
    """Get it with `snapshot.view(Contradictions)`."""

    def __init__(self, snapshot: Snapshot) -> None:
        ignored = {kind.name: 0.0 for kind in CONTRASTS if kind.name not in _KINDS}
        self._align, self._expander = Align(snapshot, **ignored), snapshot.view(Expander)
        self._in_reply = Align(snapshot, **ignored, negation=_NEGATION_IN_REPLY)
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
        worst = pairs[int(self._kept(pairs).argmin())]
        asked, found = worst.asked, worst.found
        return [
            Contrast(each.kind, moved(each.first, asked.start), moved(each.second, found.start), each.cost)
            for each in (self._in_reply if worst.is_reply else self._align).explain(asked.text, found.text).contrasts
        ]

    def _pairing(self, query: Query) -> Callable[[str], Iterator[_Pair]]:
        """A function that pairs each sentence of the query with the closest of a passage."""
        asked = []
        for span, stems in _sentences(query.text)[:_MOST_SENTENCES]:
            terms = [term for term in query.terms if stem(term.form) in stems]
            total, covers = sum(term.weight for term in terms), defaultdict(list)
            for at, term in enumerate(terms):
                for phrase, _, similarity in term.alternatives:
                    covers[max(phrase, key=len)].append((term.weight * similarity / total, at))
                for opposite in self._expander.opposites(term.form):
                    covers[stem(opposite)].append((term.weight / total, at))
            asked.append((span, covers))

        def closest(passage: str) -> Iterator[_Pair]:
            for span, covers in asked:
                offered = ((_overlap(covers, stems), -len(stems), found) for found, stems in _sentences(passage))
                overlap, _, found = max(offered, key=lambda each: each[:2])
                if overlap >= _LEAST_OVERLAP and (a := self._analyse(span.text)) and (b := self._analyse(found.text)):
                    yield _Pair(span, found, _differ_in_speech_act(a, b))

        return closest

    def _kept(self, pairs: list[_Pair]) -> np.ndarray:
        rows: dict[str, int] = {}
        left, right = np.array(
            [[rows.setdefault(span.text, len(rows)) for span in pair[:2]] for pair in pairs]
        ).T.copy()
        packed = pack(self._align.snapshot, list(filter(None, map(self._analyse, rows))))
        kept, is_reply = np.ones(len(pairs)), np.array([pair.is_reply for pair in pairs])
        for align, chosen in ((self._align, ~is_reply), (self._in_reply, is_reply)):
            if chosen.any():
                kept[chosen] = score_packed(*packed, left[chosen], right[chosen], align.model, align.costs)[1]
        return np.maximum(kept**_POWER, _LEAST_KEPT)

    def _english(self, sentence: str) -> Analysis | None:
        with suppress(InputError):
            analysis = self._align.prepare(sentence)
            return analysis if analysis.is_english else None
        return None


def moved(span: Span | None, offset: int) -> Span | None:
    return span and Span(span.text, span.start + offset, span.end + offset)


def _differ_in_speech_act(first: Analysis, second: Analysis) -> bool:
    """Whether one states, asks or commands and the other does not, or just one asks why."""
    asks_why = [any(token.form == "why" for token in each.sentence.tokens) for each in (first, second)]
    # A note with no subject may state or command. With a negation, as in "unable to print", it states.
    moods = [(each.negations and each.moods[-1] & STATEMENT) or each.moods[-1] for each in (first, second)]
    return not moods[0] & moods[1] or asks_why[0] != asks_why[1]


def _overlap(covers: dict[str, list[tuple[float, int]]], stems: frozenset[str]) -> float:
    """The share of a query's weight that these stems cover. `covers` has what each gives to each term."""
    ascending = sorted(each for found in covers.keys() & stems for each in covers[found])
    return sum({term: share for share, term in ascending}.values())


@lru_cache(_CACHED_SENTENCES)
def _sentences(text: str) -> list[tuple[Span, frozenset[str]]]:
    return [(Span(text[start:end], start, end), frozenset(stems_of(text[start:end]))) for start, end in sentences(text)]
