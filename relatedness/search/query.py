"""A query as `search` reads it: its words, corrected and weighted, and what can stand for each in a collection."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache, cached_property
from itertools import islice
from typing import NamedTuple

import numpy as np

from lexwalk.cancellation import CANCELLATION
from lexwalk.relatedness.compiled import kernel
from lexwalk.relatedness.lexicon.frequencies import frequencies
from lexwalk.relatedness.search.expansion import COMMON, Expander
from lexwalk.relatedness.search.measure import Search
from lexwalk.relatedness.search.postings import Phrase, Postings
from lexwalk.relatedness.search.typos import corrected, variants
from lexwalk.relatedness.search.words import Word, lemma_stems, located_words, stem

_MISSPELT = 0.8
"""The similarity of a word to a misspelling of it."""
_COMPANION = 0.5
"""Times its link's weight, what a word counts that was learned to stand with a word of the query."""
_LONGEST_PHRASE = 5
_MOST_ALTERNATIVES = 20


class Alternative(NamedTuple):
    phrase: Phrase
    kind: str
    """same, typo or related."""
    similarity: float


class Term(NamedTuple):
    """A distinct word of the query."""

    form: str
    """Corrected."""
    written: Word
    repeats: int
    weight: float
    """Less for a word that is common in English, which a small collection cannot tell."""
    idf: float
    alternatives: list[Alternative]
    """The word itself comes first."""


class Query:
    def __init__(self, measure: Search, postings: Postings, text: str) -> None:
        self._measure, self._postings, self.written = measure, postings, text
        self.find = cache(postings.find)
        self._words = located_words(text)
        known = postings.words.keys()
        meant = cache(lambda form: form if postings.holders(stem(form)) else corrected(measure.snapshot, form, known))
        self._forms = [meant(word.form) for word in self._words]
        self._corrections = [
            (word, form)
            for word, form in zip(self._words, self._forms, strict=True)
            if form != word.form == text[word.start : word.end].lower()
        ]
        self.terms = list(self._terms())

    @cached_property
    def text(self) -> str:
        """With its typos corrected."""
        text = self.written
        for word, form in reversed(self._corrections):
            text = text[: word.start] + form + text[word.end :]
        return text

    def as_written(self, start: int, end: int) -> tuple[str, int, int]:
        """The part of the written query that is at these offsets of `text`, with its own offsets."""
        for word, form in self._corrections:
            growth = len(form) - (word.end - word.start)
            start, end = start - growth * (start > word.start), end - growth * (end > word.start)
        return self.written[start:end], start, end

    def gain(self, term: Term, alternative: Alternative) -> float:
        """The most that an alternative earns for its term. It is never worth more than the word itself."""
        return term.weight * alternative.similarity * min(term.idf, self.find(alternative.phrase).idf)

    def term_scores(self) -> np.ndarray:
        """BM25 for each passage, from 0 to 1. Each word counts once, by its best alternative there."""
        scores, best = np.zeros((2, len(self._postings.live)), np.float32)
        for term in self.terms:
            CANCELLATION.get().check()
            best[:] = 0
            for alternative in term.alternatives:
                found = self.find(alternative.phrase)
                _raise_to(best, found.passages, found.saturations, self.gain(term, alternative))
            scores += best
        for phrase, gain in self.companions.items():
            found = self.find(phrase)
            scores[found.passages] += np.float32(gain) * found.saturations
        return scores / np.float32(self.total_weight)

    @cached_property
    def companions(self) -> dict[Phrase, float]:
        """The words that learned links add to the query, with the most that each earns."""
        expander, own = self._measure.snapshot.view(Expander), {(stem(form),) for form in self._forms}
        gains: dict[Phrase, float] = defaultdict(float)
        for term in self.terms if self._measure.usage else ():
            for phrase, _, weight in self._held(expander.companions(term.form)):
                if phrase not in own:
                    gains[phrase] += _COMPANION * self._measure.usage * weight * term.weight * self.find(phrase).idf
        return gains

    @cached_property
    def total_weight(self) -> float:
        return sum(term.weight * term.idf for term in self.terms)

    def own_saturation(self, term: Term) -> float:
        """What the term would get in a text that was the query itself."""
        return self._postings.saturation(term.repeats, len(self._forms))

    def _terms(self) -> Iterator[Term]:
        snapshot, usage = self._measure.snapshot, self._measure.usage
        expander, shares, counts = snapshot.view(Expander), snapshot.view(frequencies), Counter(self._forms)
        expansions = {form: [expander.related(form, usage)] for form in counts}
        for size in range(2, _LONGEST_PHRASE + 1):
            for phrase in dict.fromkeys(zip(*(self._forms[at:] for at in range(size)), strict=False)):
                # What stands for a phrase stands for each of its words.
                if found := expander.related_to_phrase(phrase, usage):
                    for form in phrase:
                        expansions[form].append(found)
        first = dict(zip(reversed(self._forms), reversed(self._words), strict=True))
        for form, count in counts.items():
            itself = Alternative((stem(form),), "same" if first[form].form == form else "typo", 1.0)
            misspelt = variants(snapshot, form, self._postings.words.keys()) if shares.get(form, 0) <= COMMON else []
            others = [Alternative((stem(each),), "typo", _MISSPELT) for each in misspelt]
            others += (each for found in expansions[form] for each in islice(self._held(found), _MOST_ALTERNATIVES))
            weight = COMMON / (COMMON + shares.get(form, 0))
            yield Term(form, first[form], count, weight, self.find(itself.phrase).idf, [itself, *others])

    def _held(self, related: dict[str, float]) -> Iterator[Alternative]:
        """Those that some text holds."""
        for word, similarity in related.items():
            phrase = lemma_stems(word)
            if phrase and all(map(self._postings.holders, phrase)) and len(self.find(phrase).passages):
                yield Alternative(phrase, "same" if similarity == 1 else "related", similarity)


@kernel
def _raise_to(best: np.ndarray, passages: np.ndarray, saturations: np.ndarray, gain: float) -> None:
    for at, passage in enumerate(passages):
        best[passage] = max(best[passage], gain * saturations[at])
