"""The ranker of `search` and `search-hybrid`, and its explanation of a hit."""

import re
from collections.abc import Iterator

import numpy as np

from lexwalk.errors import InputError
from lexwalk.relatedness.search.contradictions import Contradictions, moved
from lexwalk.relatedness.search.measure import Search
from lexwalk.relatedness.search.passages import Passages
from lexwalk.relatedness.search.postings import Phrase
from lexwalk.relatedness.search.quantised import unit
from lexwalk.relatedness.search.query import Query, Term
from lexwalk.relatedness.search.ranker import Ranked
from lexwalk.relatedness.search.ranking import Ranking
from lexwalk.relatedness.search.words import Word, located_words, stem
from lexwalk.relatedness.sentences.alignment import Alignment, Contrast, Match, Span

_LEAST_COSINE = 0.2
"""Below it, the closest word of a passage is not worth naming."""


class SearchRanker(Passages):
    @staticmethod
    def basis(scorer: Search) -> str:
        return scorer.basis

    def rank(self, query: str, k: int) -> list[Ranked]:
        best = Ranking(self, Query(self.measure, self.postings, query)).best(k)
        return [Ranked(int(self.rows.rows[at]), score, *self.spans.rows[at].tolist()) for at, score in best]

    def explain(self, query: str, row: int) -> Alignment:
        if not (passages := list(range(*self.of_row(row)))):
            raise InputError("That text has no words, so it never matches. Choose a hit of `rank`.")
        ranking = Ranking(self, Query(self.measure, self.postings, query))
        scores = ranking.scores[passages].astype(float) * ranking.kept(passages)
        return _Explainer(ranking, passages[scores.argmax()], self.texts[row]).alignment(float(scores.max()))


class _Explainer:
    """Takes one passage's score apart."""

    def __init__(self, ranking: Ranking, passage: int, text: str) -> None:
        self._ranking, self._query, self._passage, self._text = ranking, ranking.query, passage, text
        self._collection, self._measure = ranking.collection, ranking.collection.measure
        self._offset = int(self._collection.spans.rows[passage, 0])
        self._words = located_words(self._collection.text(passage))

    def alignment(self, score: float) -> Alignment:
        ranking, before = self._ranking, float(self._ranking.scores[self._passage])
        matches = list(self._word_matches())
        if self._measure.embedder:
            cosine = float(self._vector("sentence") @ ranking.sentence_vector)
            most = self._measure.shares["sentence"] / ranking.scale
            matches.append(Match(None, None, "sentence model", cosine, most * cosine, most * (1 - cosine)))
        match = float(ranking.matches[self._passage])
        # The rounding of the embeddings, and the floor at 0, are shared out.
        ratio = match / (sum(each.added for each in matches) or 1)
        matches = [Match(m.first, m.second, m.kind, m.similarity, m.added * ratio, m.missed) for m in matches]
        if before > match:
            likeness = (before - match) / (1 - match) / self._measure.feedback
            matches.append(Match(None, None, "feedback", likeness, before - match, 0))
        contrasts = tuple(self._contrasts(before - score))
        return Alignment(self._query.written, self._text, score, tuple(matches), contrasts, (), ())

    def _word_matches(self) -> Iterator[Match]:
        """For each word of the query, what it adds as a term and through its static vector."""
        ranking, query = self._ranking, self._query
        static_share, per_weight = self._measure.shares.get("static", 0), ranking.term_share / query.total_weight
        for at, term in enumerate(query.terms):
            earned, partner, kind, similarity = self._best_alternative(term)
            added, most = per_weight * earned, per_weight * term.weight * term.idf * query.own_saturation(term)
            if table := self._measure.table:
                vector = ranking.word_vectors[at]
                added += static_share * float(vector @ self._vector("static"))
                most += static_share * float(vector @ ranking.word_vectors.sum(axis=0))
                if partner is None:
                    cosines = unit(table.word_vectors([word.form for word in self._words])) @ unit(vector)
                    if cosines.max() >= _LEAST_COSINE:
                        word = self._words[cosines.argmax()]
                        partner, kind, similarity = self._span(word, word), "embedding", float(cosines.max())
            first = Span(query.written[term.written.start : term.written.end], term.written.start, term.written.end)
            yield Match(first, partner, kind, similarity, added / ranking.scale, max(0, most - added) / ranking.scale)
        for phrase, gain in query.companions.items():
            found = query.find(phrase)
            if held := float(found.saturations[found.passages == self._passage].sum()):
                yield Match(None, self._locate(phrase), "learned", 0, per_weight * gain * held / ranking.scale, 0)

    def _best_alternative(self, term: Term) -> tuple[float, Span | None, str, float]:
        best: tuple[float, Span | None, str, float] = 0, None, "unmatched", 0
        for each in term.alternatives:
            found = self._query.find(each.phrase)
            earned = self._query.gain(term, each) * float(found.saturations[found.passages == self._passage].sum())
            if earned > best[0]:
                best = earned, self._locate(each.phrase), each.kind, each.similarity
        return best

    def _locate(self, phrase: Phrase) -> Span:
        stems = tuple(stem(word.form) for word in self._words)
        at = next(at for at in range(len(stems)) if stems[at : at + len(phrase)] == phrase)
        return self._span(self._words[at], self._words[at + len(phrase) - 1])

    def _span(self, first: Word, last: Word) -> Span:
        start, end = self._offsets(first)[0], self._offsets(last)[1]
        return Span(self._text[start:end], start, end)

    def _offsets(self, word: Word) -> tuple[int, int]:
        """Of a compound, only the part that matched: that is the word to teach."""
        start, end = self._offset + word.start, self._offset + word.end
        part = re.compile(rf"\b{re.escape(word.form)}\b", re.IGNORECASE).search(self._text, start, end)
        return part.span() if part else (start, end)

    def _vector(self, embedding: str) -> np.ndarray:
        return self._collection.embeddings[embedding].vectors(self._passage)

    def _contrasts(self, lost: float) -> Iterator[Contrast]:
        if lost > 0:
            passage = self._collection.text(self._passage)
            found = self._measure.snapshot.view(Contradictions).contrasts(self._query, passage)
            for each in found:
                cost = lost * each.cost / sum(each.cost for each in found)
                first = each.first and Span(*self._query.as_written(each.first.start, each.first.end))
                yield Contrast(each.kind, first, moved(each.second, self._offset), cost)
