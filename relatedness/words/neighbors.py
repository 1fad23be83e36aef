"""A word's nearest words: a cheap estimate for every word picks a shortlist, and the measure itself ranks that."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property
from itertools import chain

import numpy as np

from lexwalk.relatedness.lexicon.foreign_words import ForeignWords, Language
from lexwalk.relatedness.lexicon.lexicon import Lexicon
from lexwalk.relatedness.lexicon.offensive import Offensive, narrowed
from lexwalk.relatedness.lexicon.readings import Reading
from lexwalk.relatedness.lexicon.written_forms import spellings_of
from lexwalk.relatedness.scorer import Scorer
from lexwalk.relatedness.snapshot.columns import Columns
from lexwalk.relatedness.snapshot.snapshot import Snapshot, index
from lexwalk.relatedness.walks.vectors import Vectors
from lexwalk.relatedness.words.related import LiftScorer
from lexwalk.schema import PARTS_OF_SPEECH
from lexwalk.text.forms import fold, run_together

ALL_SCORED = 3000
"""A vocabulary of up to this many words needs no shortlist."""

_SHORTLIST, _MORE_FOR_EACH = 200, 5
KEPT_SHARE = 0.75
"""The share of its score that a word must keep in the wanted part of speech, and without the offensive senses."""


class Finder:
    """Finds neighbours among the given words, or all of a language. Only `related` and `similar` can search all."""

    def __init__(
        self,
        scorer: Scorer[Reading],
        words: Sequence[Reading] | None,
        pos: str | None,
        language: Language | None = None,
    ) -> None:
        self._scorer, self._words, self._pos, self._language = scorer, words, pos, language
        self._snapshot, self._lexicon = scorer.snapshot, scorer.snapshot.view(Lexicon)

    def nearest(
        self, query: Reading, own: Sequence[Reading], k: int, least: float, offensive: bool
    ) -> list[tuple[str, float]]:
        """The best `k` words that score above 0 and at least `least`, with no form of the `own` words."""
        marks = self._snapshot.view(Offensive)
        harmless = None if offensive or marks.is_query(*own) else marks.harmless(query)
        taken = {form for word in own for form in forms_of(self._lexicon, word)}
        words = list(self._shortlist(harmless or query, _SHORTLIST + _MORE_FOR_EACH * k + len(taken)))
        scores = scores_with(self._scorer, query, words)
        found: list[tuple[str, float]] = []
        for place in np.argsort(-scores, kind="stable").tolist():
            word, score = words[place], float(scores[place])
            if len(found) == k or not (score > 0 and score >= least):
                break
            if not taken.isdisjoint(forms_of(self._lexicon, word)):
                continue
            # "Fairy" is no neighbour of "homosexual", and the adjective "convertible" none of "car".
            meant = marks.unmarked(word) if harmless else word
            if meant and harmless and self._is_closer_by_marked_senses(query, harmless, word, meant):
                continue
            if meant and self._pos:
                meant = as_part_of_speech(self._snapshot, meant, self._pos)
            asked = harmless or query
            is_whole = meant is word and asked is query
            if meant and (is_whole or self._score(asked, meant) >= KEPT_SHARE * score):
                found.append((word.text, score))
        return found

    def _is_closer_by_marked_senses(self, query: Reading, harmless: Reading, word: Reading, unmarked: Reading) -> bool:
        """Whether the offensive senses of either word are closer to the other word than its harmless ones are.

        The harmless ones can be close too: WordNet links the verb "dike" to the slur.
        """
        pairs = [
            (marked, other)
            for whole, kept, other in ((query, harmless, unmarked), (word, unmarked, harmless))
            if (marked := _rest(whole, kept))
        ]
        return any(self._score(*pair) > self._score(harmless, unmarked) for pair in pairs)

    def _score(self, first: Reading, second: Reading) -> float:
        return float(scores_with(self._scorer, first, [second])[0])

    def _shortlist(self, query: Reading, size: int) -> Iterator[Reading]:
        scorer, words = self._scorer, self._words
        if words is not None and (len(words) <= ALL_SCORED or not isinstance(scorer, LiftScorer)):
            return iter(words)
        assert isinstance(scorer, LiftScorer)
        estimates = scorer.estimates(query, self._senses)
        rows = np.flatnonzero(estimates > 0)
        if len(rows) > size:
            rows = np.sort(rows[np.argpartition(-estimates[rows], size)[:size]])
        if words is not None:
            return map(words.__getitem__, rows.tolist())
        names = map(self._all["names"].__getitem__, rows.tolist())
        if self._language:
            return map(scorer.prepare, names)
        lemmas = self._lexicon.vocabulary.rows
        return (scorer.prepare(name) for name in names if not self._pos or f"{fold(name)}#{self._pos}" in lemmas)

    @property
    def _all(self) -> Columns:
        view = self._snapshot.view
        return view(_foreign_words)(self._language.code) if self._language else view(_all_words)

    @cached_property
    def _senses(self) -> Vectors:
        """A row of sense weights for each word, zero outside the wanted part of speech."""
        stored = self._all if self._words is None else _sense_columns(self._words)
        synsets, weights, pos = stored["synsets"], stored["weights"], self._snapshot.view(parts_of_speech)
        return Vectors(
            stored["indptr"], synsets, weights * (pos[synsets] == self._pos) if self._pos else weights, len(pos)
        )


def scores_with(scorer: Scorer[Reading], query: Reading, words: Sequence[Reading]) -> np.ndarray:
    if not words:
        return np.empty(0)
    return scorer.pairs([*words, query], np.full(len(words), len(words)), np.arange(len(words)))


def forms_of(lexicon: Lexicon, word: Reading) -> set[str]:
    """A word's spellings and their base forms, run together. Two forms of one word have one of these in common."""
    if word.foreign:  # Its English translations are other words.
        return {word.foreign}
    written, bases = list(map(fold, spellings_of(lexicon.graph, word))), lexicon.vocabulary.morphology.bases
    # What was typed may have been respelled, as "ate." is.
    written += [lexicon.vocabulary.names[row][:-2] for row in lexicon.words(word)]
    forms = {*written, *(base for form in written for pos in PARTS_OF_SPEECH for base in bases(form, pos))}
    return set(map(run_together, forms))


def as_part_of_speech(snapshot: Snapshot, word: Reading, pos: str) -> Reading | None:
    """The word with its senses of one part of speech alone, or None if it has none."""
    parts = snapshot.view(parts_of_speech)
    return narrowed(word, lambda synset: parts[synset] == pos)


def parts_of_speech(snapshot: Snapshot) -> np.ndarray:
    return np.array(list(snapshot.graph.nodes["Synset"]["pos"]))


def _rest(word: Reading, part: Reading) -> Reading | None:
    """The word with the senses that `part` lacks, or None if it lacks none."""
    return narrowed(word, lambda synset: synset not in part.synsets)


def _sense_columns(words: Sequence[Reading]) -> Columns:
    """A sparse row of sense weights for each word. Square roots imitate the lift, which favours rare senses."""
    indptr = np.cumsum([0, *(len(word.synsets) for word in words)], dtype=np.int32)
    weights = np.sqrt(np.fromiter(chain.from_iterable(word.weights for word in words), np.float32))
    owners = np.repeat(np.arange(len(words)), np.diff(indptr))
    weights /= np.bincount(owners, weights)[owners]
    synsets = np.fromiter(chain.from_iterable(word.synsets for word in words), np.int32)
    return {"indptr": indptr, "synsets": synsets, "weights": weights}


def _foreign_words(snapshot: Snapshot) -> Callable[[str], Columns]:
    """As `_all_words`, for each added language."""

    @cache
    def columns(code: str) -> Columns:
        language = snapshot.view(ForeignWords).languages[code]
        words = list(filter(None, map(language.find, language.rows)))
        return {"names": [word.text for word in words], **_sense_columns(words)}

    return columns


@index("lemma-senses", 2)
def _all_words(snapshot: Snapshot) -> Columns:
    lexicon = snapshot.view(Lexicon)
    words = list(filter(None, map(lexicon.find, lexicon.vocabulary.lemmas)))
    return {"names": [word.text.replace("_", " ") for word in words], **_sense_columns(words)}
