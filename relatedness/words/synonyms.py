"""The neighbours that can stand in for a word: they share a likely sense or a degree, and are not opposites."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from lexwalk.degrees import UNRATED
from lexwalk.relatedness.lexicon.foreign_words import ForeignWords
from lexwalk.relatedness.lexicon.lexicon import Lexicon
from lexwalk.relatedness.lexicon.offensive import Offensive
from lexwalk.relatedness.lexicon.readings import Reading
from lexwalk.relatedness.lexicon.vocabulary import Vocabulary
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.relatedness.words.ancestry import Polarity
from lexwalk.relatedness.words.neighbors import as_part_of_speech, forms_of, parts_of_speech, scores_with
from lexwalk.relatedness.words.similar import Similar
from lexwalk.schema import GRADED_AS, SENSE, relation

_LIKELY = 0.2
"""A sense counts if it is at least this likely, as a share of the word's likeliest."""
_OF_ONE_DEGREE = 0.7
"""The least score of two adjectives that share only a fuzzy class, which holds "tall" as well as "wide"."""


class SynonymFinder:
    """Finds synonyms among the given words, or among all."""

    def __init__(self, snapshot: Snapshot, words: Sequence[Reading] | None, pos: str | None) -> None:
        self._snapshot, self._pos, self._lexicon = snapshot, pos, snapshot.view(Lexicon)
        self._scorer, self._polarity = snapshot.view(Similar), snapshot.view(Polarity)
        self._given: dict[int, list[Reading]] | None = None
        if words is not None:
            self._given = defaultdict(list)
            for word in words:
                for synset in word.synsets:
                    self._given[synset].append(word)

    def of(self, query: Reading, k: int, least: float, offensive: bool) -> list[tuple[str, float]]:
        """The best `k` by `similar` that score at least `least`."""
        marks = self._snapshot.view(Offensive)
        harmless = None if offensive else marks.harmless(query)
        senses = [synset for synset in self._likely(query) if synset in (harmless or query).synsets]
        own = forms_of(self._lexicon, query)

        def likely(word: Reading) -> list[int]:
            shown = marks.unmarked(word) if harmless else word
            return [synset for synset in self._likely(word) if shown and synset in shown.synsets]

        degrees = [each for each in self._snapshot.view(_degrees) if not each.isdisjoint(senses)]
        members = {
            word.text: word
            for synset in [*senses, *sorted(set().union(*degrees))]
            for word in self._members(synset, query)
            if synset in likely(word)
        }
        words = [word for word in members.values() if own.isdisjoint(forms_of(self._lexicon, word))]
        found = [
            (word.text, score)
            for word, score in zip(words, scores_with(self._scorer, query, words).tolist(), strict=True)
            if score >= least
            and (score >= _OF_ONE_DEGREE or not set(senses).isdisjoint(likely(word)))
            and not self._opposed(query, word)
        ]
        return sorted(found, key=lambda each: -each[1])[:k]

    def _likely(self, word: Reading) -> list[int]:
        """The word's likely synsets. A word built from its parts has none: its senses are those of the parts."""
        meant = as_part_of_speech(self._snapshot, word, self._pos) if self._pos else word
        if meant is None or (word.note and not word.foreign):
            return []
        least = _LIKELY * max(meant.weights)
        return [synset for synset, weight in zip(meant.synsets, meant.weights, strict=True) if weight >= least]

    def _members(self, synset: int, query: Reading) -> list[Reading]:
        """The synset's words in the query's language."""
        if self._given is not None:
            return self._given.get(synset, [])
        if query.foreign:
            language = self._snapshot.view(ForeignWords).languages[query.foreign.rpartition("@")[2]]
            return list(filter(None, map(language.find, language.words_of(synset))))
        synsets, words = self._snapshot.view(_words_by_synset)
        rows = words[slice(*synsets.searchsorted([synset, synset + 1]))].tolist()
        return [self._scorer.prepare(self._lexicon.vocabulary.names[row][:-2].replace("_", " ")) for row in rows]

    def _opposed(self, first: Reading, second: Reading) -> bool:
        """Whether they are opposites in any sense, as "king" and "queen" are, though they share a synset."""
        antonyms = self._snapshot.view(_antonyms)
        lemmas = [[self._lexicon.vocabulary.names[row][:-2] for row in self._lexicon.words(w)] for w in (first, second)]
        listed = any(frozenset((a, b)) in antonyms for a in lemmas[0] for b in lemmas[1])
        return listed or self._polarity.product(first, second) < 0


def _words_by_synset(snapshot: Snapshot) -> tuple[np.ndarray, np.ndarray]:
    senses = snapshot.graph.table(SENSE)
    order = np.argsort(senses["end"], kind="stable")
    order = order[senses["weight"][order] > 0]
    return senses["end"][order].astype(np.int64), senses["start"][order]


def _degrees(snapshot: Snapshot) -> list[set[int]]:
    """The adjective synsets in each fuzzy class, such as "very large". Unrated words are left out."""
    edges, rows = snapshot.graph.table(GRADED_AS), snapshot.view(Vocabulary).synsets_by_name
    parts = snapshot.view(parts_of_speech)
    classes: dict[int, set[int]] = defaultdict(set)
    for end, source, senses in zip(edges["end"].tolist(), edges["source"], edges["senses"], strict=True):
        if not source.startswith(UNRATED):
            classes[end].update(rows[name] for name in senses if name in rows and parts[rows[name]] == "a")
    return list(classes.values())


def _antonyms(snapshot: Snapshot) -> set[frozenset[str]]:
    edges = snapshot.graph.table(relation("ANTONYM"))
    lists = zip(edges["start_words"], edges["end_words"], strict=True)
    return {frozenset(pair) for starts, ends in lists for pair in zip(starts, ends, strict=False)}
