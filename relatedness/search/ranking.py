"""Ranking under `search`. Every passage is scored, so the best are exact, and a text has the score of its best.

1. The match: BM25 with the graph's alternatives, and the cosines of embeddings, over what the query would get itself.
2. Pseudo-relevance feedback: a passage makes up part of what it lacks, as far as it resembles the best matches.
3. Contrasts: a passage that contradicts the query loses part of its score, and gives no feedback.
"""

from collections import Counter
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from lexwalk.relatedness.lexicon.frequencies import frequencies
from lexwalk.relatedness.search.contradictions import Contradictions
from lexwalk.relatedness.search.expansion import COMMON
from lexwalk.relatedness.search.passages import Passages
from lexwalk.relatedness.search.quantised import unit
from lexwalk.relatedness.search.query import Query
from lexwalk.relatedness.search.ranker import highest

_FEEDBACK_PASSAGES, _FEEDBACK_TERMS = 5, 20
_SHARPNESS = 4
"""A passage's part in the feedback goes by this power of its match."""


class Scored(NamedTuple):
    passage: int
    score: float


class Ranking:
    """One query, which has words, against all the passages."""

    def __init__(self, collection: Passages, query: Query) -> None:
        self.collection, self.query, self._measure = collection, query, collection.measure
        self.term_share = 1 - sum(self._measure.shares.values())
        self._kept: dict[int, float] = {}
        vectors, own = self._query_vectors()
        raw = self._blend(query.term_scores(), vectors)
        self.scale = max(own, float(raw.max(initial=0, where=collection.postings.live)))
        """What a match of 1 takes: the score of the query itself as a text, unless some passage has more."""
        self.matches = np.clip(raw / np.float32(self.scale), 0, 1)
        self.scores = self.matches
        """Before contrasts."""
        if self._measure.feedback:
            self.scores = self.matches + (1 - self.matches) * np.float32(self._measure.feedback) * self._feedback()

    def best(self, k: int) -> list[Scored]:
        """The best passage of each of the `k` best texts."""
        return self._best(self.scores, k)

    def kept(self, passages: list[int]) -> list[float]:
        """The share of its score that each passage keeps after contrasts."""
        if not self._measure.contrasts:
            return [1.0] * len(passages)
        if new := [each for each in passages if each not in self._kept]:
            lost = 1 - self._check(list(map(self.collection.text, new)))
            self._kept.update(zip(new, (1 - self._measure.contrasts * lost).tolist(), strict=True))
        return [self._kept[each] for each in passages]

    @cached_property
    def word_vectors(self) -> np.ndarray:
        """A row for each term. They add up to the query's static unit vector, in which rare words count more."""
        assert self._measure.table
        terms = self.query.terms
        vectors = self._measure.table.word_vectors([term.form for term in terms])
        vectors *= np.array([[term.repeats * term.idf**0.5] for term in terms], np.float32)
        return vectors / max(float(np.linalg.norm(vectors.sum(axis=0))), 1e-12)

    @cached_property
    def sentence_vector(self) -> np.ndarray:
        assert self._measure.embedder
        return self._measure.embedder.embed([self.query.text])[0]

    @cached_property
    def _check(self) -> Any:
        return self._measure.snapshot.view(Contradictions).checker(self.query)

    def _query_vectors(self) -> tuple[dict[str, np.ndarray], float]:
        """The query's embeddings, and the blend that it would get as a text."""
        query, measure, vectors = self.query, self._measure, {}
        own = (
            self.term_share * sum(t.weight * t.idf * query.own_saturation(t) for t in query.terms) / query.total_weight
        )
        if measure.table:
            vectors["static"] = self.word_vectors.sum(axis=0)
            as_text = measure.table.text_vectors([[term.form for term in query.terms for _ in range(term.repeats)]])[0]
            own += measure.shares["static"] * float(unit(as_text) @ vectors["static"])
        if measure.embedder:
            vectors["sentence"] = self.sentence_vector
            own += measure.shares["sentence"]
        return vectors, own

    def _blend(self, term_scores: np.ndarray, vectors: dict[str, np.ndarray]) -> np.ndarray:
        blend = term_scores * np.float32(self.term_share)
        for name, vector in vectors.items():
            blend += self.collection.embeddings[name].products(vector * self._measure.shares[name])
        return blend

    def _feedback(self) -> np.ndarray:
        """The likeness of each passage to the best matches, times their match. A poor match thus gives little."""
        postings, common = self.collection.postings, self._measure.snapshot.view(frequencies)
        term_scores = np.zeros(len(postings.live), np.float32)
        best = [each for each in self._best(self.matches, _FEEDBACK_PASSAGES) if each.score > 1e-3]
        if not best:
            return term_scores
        chosen, matches = map(np.array, zip(*best, strict=True))
        shares = matches**_SHARPNESS / (matches**_SHARPNESS).sum()
        weights: dict[str, float] = {}
        for passage, share in zip(chosen.tolist(), shares.tolist(), strict=True):
            stems = postings.stems(passage)
            for stem, count in Counter(stems).items():
                if common.get(stem, 0) <= COMMON:
                    weights[stem] = weights.get(stem, 0) + share * postings.saturation(count, len(stems))
        weights = {stem: weight * postings.idf(postings.holders(stem)) for stem, weight in weights.items()}
        strongest = sorted(weights, key=lambda stem: (-weights[stem], stem))[:_FEEDBACK_TERMS]
        total = sum(weights[stem] for stem in strongest)
        for stem in strongest:
            found = self.query.find((stem,))
            term_scores[found.passages] += found.saturations * np.float32(weights[stem] / total)
        vectors = {name: shares @ each.vectors(chosen) for name, each in self.collection.embeddings.items()}
        likeness = self._blend(term_scores, vectors)
        top = max(float(likeness.max(initial=0, where=postings.live)), 1e-6)
        return np.maximum(likeness, 0) * np.float32(shares @ matches / top)

    def _best(self, scores: np.ndarray, k: int) -> list[Scored]:
        """Contrasts only lower a score, so passages are checked from the top until no later one can get in."""
        live, rows, checked = self.collection.postings.live, self.collection.rows.rows, k
        scores, size = np.where(live, scores, np.float32(-1)), int(live.sum())
        while True:
            top = highest(scores, min(checked + 1, size)).tolist()
            top, beyond = top[:checked], top[checked:]
            final = [Scored(each, float(scores[each]) * kept) for each, kept in zip(top, self.kept(top), strict=True)]
            by_text: dict[int, Scored] = {}
            for each in sorted(final, key=lambda each: (-each.score, each.passage)):
                by_text.setdefault(int(rows[each.passage]), each)
            best = list(by_text.values())[:k]
            if not beyond or (len(best) == k and best[-1].score >= scores[beyond[0]]):
                return best
            checked += max(5, checked // 2)
