"""A word's nearest words: a cheap estimate for every word picks a shortlist, and the measure itself ranks that."""

from collections.abc import Sequence
from itertools import islice

import numpy as np

from lexwalk.relatedness.lexicon.foreign_words import Language
from lexwalk.relatedness.lexicon.lexicon import Lexicon
from lexwalk.relatedness.lexicon.offensive import Offensive, narrowed
from lexwalk.relatedness.lexicon.readings import Reading
from lexwalk.relatedness.lexicon.written_forms import spellings_of
from lexwalk.relatedness.scorer import Scorer
from lexwalk.relatedness.snapshot.columns import Columns
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.relatedness.words.preference import Preference
from lexwalk.relatedness.words.related import LiftScorer
from lexwalk.relatedness.words.shortlist import all_words, estimates, foreign_words, word_columns
from lexwalk.schema import PARTS_OF_SPEECH
from lexwalk.text.forms import fold, run_together

ALL_SCORED = 3000
"""A vocabulary of up to this many words needs no shortlist."""

_SHORTLIST, _MORE_FOR_EACH = 90, 5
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
        self, query: Reading, own: Sequence[Reading], k: int, least: float, *, offensive: bool, unfiltered: bool
    ) -> list[tuple[str, float]]:
        """`k` words that score above 0 and at least `least`, best first, with no form of the `own` words.

        Familiar words are preferred, unless the list is `unfiltered`, or is of given words or another language.
        """
        marks = self._snapshot.view(Offensive)
        harmless = None if offensive or marks.is_query(*own) else marks.harmless(query)
        taken = {form for word in own for form in forms_of(self._lexicon, word)}
        preference = None
        if not unfiltered and self._words is None and not self._language and isinstance(self._scorer, LiftScorer):
            preference = Preference(self._scorer, query)
        words = self._shortlist(harmless or query, _SHORTLIST + _MORE_FOR_EACH * k + len(taken), preference)
        if isinstance(self._scorer, LiftScorer):  # The estimates know no lessons.
            taught = self._scorer.lessons.candidates(query, self._words, self._language.code if self._language else "")
            listed = {word.text for word in words} if taught else set()
            words = [*words, *(word for word, _ in taught if word.text not in listed)]
        scored = zip(words, scores_with(self._scorer, query, words).tolist(), strict=True)
        close = sorted((each for each in scored if each[1] > 0 and each[1] >= least), key=lambda each: -each[1])

        def is_wanted(word: Reading, score: float) -> bool:
            return taken.isdisjoint(forms_of(self._lexicon, word)) and self._is_near(query, harmless, word, score)

        found = preference.in_order(close, is_wanted) if preference else (each for each in close if is_wanted(*each))
        return sorted(((word.text, score) for word, score in islice(found, k)), key=lambda each: -each[1])

    def _is_near(self, query: Reading, harmless: Reading | None, word: Reading, score: float) -> bool:
        """Whether the word is near by its senses of the wanted part of speech, and by harmless ones if the query's are.

        "Fairy" is no neighbour of "homosexual", and the adjective "convertible" none of "car".
        """
        meant = self._snapshot.view(Offensive).unmarked(word) if harmless else word
        if meant and harmless and self._is_closer_by_marked_senses(query, harmless, word, meant):
            return False
        if meant and self._pos:
            meant = as_part_of_speech(self._snapshot, meant, self._pos)
        asked = harmless or query
        is_whole = meant is word and asked is query
        return meant is not None and (is_whole or self._score(asked, meant) >= KEPT_SHARE * score)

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

    def _shortlist(self, query: Reading, size: int, preference: Preference | None) -> Sequence[Reading]:
        scorer, words = self._scorer, self._words
        if words is not None and (len(words) <= ALL_SCORED or not isinstance(scorer, LiftScorer)):
            return words
        assert isinstance(scorer, LiftScorer)
        columns = self._columns()
        wanted = self._snapshot.view(parts_of_speech) == self._pos if self._pos else None
        guesses = estimates(scorer, query, columns, wanted)
        if preference:
            guesses = guesses * preference.factors(columns["zipf"], columns["is_name"])
        rows = np.flatnonzero(guesses > 0)
        if len(rows) > size:
            rows = np.sort(rows[np.argpartition(-guesses[rows], size)[:size]])
        if words is not None:
            return [words[row] for row in rows.tolist()]
        names = [columns["names"][row] for row in rows.tolist()]
        if self._pos and not self._language:
            names = [name for name in names if f"{fold(name)}#{self._pos}" in self._lexicon.vocabulary.rows]
        return list(map(scorer.prepare, names))

    def _columns(self) -> Columns:
        view = self._snapshot.view
        if self._words is not None:
            return word_columns(self._snapshot, self._words)
        return view(foreign_words)(self._language.code) if self._language else view(all_words)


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
