"""Taught scores: the pairs whose score the user has set, and the readings that each applies to."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from lexwalk.errors import InputError
from lexwalk.relatedness.lexicon.notation import lemma_of
from lexwalk.relatedness.lexicon.readings import Reading
from lexwalk.relatedness.lexicon.vocabulary import Vocabulary
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.relatedness.words.composition import Composer
from lexwalk.schema import TAUGHT_SCORE, UNRELATED_TYPES, is_relation
from lexwalk.text.forms import Morphology, fold

SYNONYMOUS = 0.95
"""Two words that were taught at least this score can stand for each other."""
APART = 0.5
"""Two words that were taught less than this are no synonyms, whatever senses they share."""

_NEARLY_ALL = 0.8
"""A word that has this share in one lemma, part of speech or sense is taken as that."""
_REGULAR_ENDINGS = ("s", "ed", "ing", "er", "est")
_LEAST_FOR_INFLECTION, _LEAST_FOR_HOMOGRAPH = 0.1, 0.5
"""The share that a lemma needs of another word: "running" follows "run", while "rose" does not follow "rise"."""
_LEAST_FOR_BASE = 0.02
"""The share that it needs of a form that is no word of its own."""
_LIKELIEST = "likeliest "
"""Before a synset's name, it stands for each word whose likeliest sense that is."""
_CACHED_WORDS = 50_000


class Lesson(NamedTuple):
    a: str
    b: str
    score: float
    edge: str
    """The type of the edge that holds it."""


class Lessons:
    """Get it with `snapshot.view(Lessons)`. It is false if nothing is taught."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot, self._nodes = snapshot, snapshot.graph.nodes
        self._by_name: dict[str, dict[str, Lesson]] = {}
        self.names = lru_cache(_CACHED_WORDS)(lambda reading: tuple(dict.fromkeys(self._names_of(reading))))
        """The names whose lessons a word follows, its own first."""
        unrelated = [kind for kind in snapshot.graph.edges if kind.type in UNRELATED_TYPES]
        for kind in [*unrelated, TAUGHT_SCORE]:
            table, names = snapshot.graph.table(kind), self._nodes[kind.start]["name"]
            prefix = _LIKELIEST * is_relation(kind)
            for row in range(len(table["start"])) if kind == TAUGHT_SCORE else np.flatnonzero(table["weight"]):
                a, b = names[int(table["start"][row])], names[int(table["end"][row])]
                lesson = Lesson(a, b, float(table["score"][row]) if kind == TAUGHT_SCORE else 0.0, kind.type)
                self._by_name.setdefault(prefix + a, {})[prefix + b] = lesson
                self._by_name.setdefault(prefix + b, {})[prefix + a] = lesson

    def __bool__(self) -> bool:
        return bool(self._by_name)

    def name(self, reading: Reading) -> str:
        """What a lesson on this word is stored under: `cup` for "Cups", `cup#n`, `cup.n.01` or `cane@it`."""
        return self.names(reading)[0]

    def find(self, first: Reading, second: Reading) -> Lesson | None:
        """The lesson for two words. One on the words as they were named comes before one that they only follow."""
        if not self or self.name(first) == self.name(second):
            return None
        # The names settle a tie, so that the order within the pair does not matter.
        found = [
            (i + j, lesson)
            for i, a in enumerate(self.names(first))
            for j, b in enumerate(self.names(second))
            if (lesson := self._by_name.get(a, {}).get(b))
        ]
        return min(found)[1] if found else None

    def partners(self, reading: Reading) -> list[tuple[Reading, float]]:
        """The words that this one has a lesson with, and their scores. A sense is given as its words that follow it."""
        others = [other for name in self.names(reading) for other in self._by_name.get(name, ())] if self else []
        found = []
        for text in dict.fromkeys(word for other in others for word in self._words_of(other)):
            with suppress(InputError):  # The word's source may have been removed.
                word = self._snapshot.view(Composer).read(text)
                if lesson := self.find(reading, word):
                    found.append((word, lesson.score))
        return found

    def candidates(
        self, query: Reading, words: Sequence[Reading] | None, code: str = ""
    ) -> list[tuple[Reading, float]]:
        """The query's partners among the given words, or else among all of the language with this code, or English."""
        if words is not None:
            return [(words[column], score) for _, column, score in sorted(self.between([query], words))]
        return [(word, score) for word, score in self.partners(query) if word.foreign.rpartition("@")[2] == code]

    def between(self, rows: Sequence[Reading], columns: Sequence[Reading]) -> Iterator[tuple[int, int, float]]:
        """The row, the column and the score of each taught pair."""
        if not self:
            return
        places = defaultdict(list)
        for column, word in enumerate(columns):
            for name in self._by_name.keys() & self.names(word):
                places[name].append(column)
        for row, word in enumerate(rows if places else ()):
            others = (other for name in self.names(word) for other in self._by_name.get(name, ()))
            for column in {column for other in others for column in places.get(other, ())}:
                if lesson := self.find(word, columns[column]):
                    yield row, column, lesson.score

    def in_pairs(self, items: Sequence[Reading], left: np.ndarray, right: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The places of the taught pairs in a batch, and their scores."""
        scores = {row * len(items) + column: score for row, column, score in self.between(items, items)}
        pairs = left.astype(np.int64) * len(items) + right
        places = np.flatnonzero(np.isin(pairs, list(scores)))
        return places, np.array([scores[pair] for pair in pairs[places].tolist()])

    def _words_of(self, name: str) -> list[str]:
        row = self._snapshot.view(Vocabulary).synsets_by_name.get(name.removeprefix(_LIKELIEST))
        words = [lemma_of(name)] if row is None else map(fold, self._nodes["Synset"]["lemmas"][row])
        return [word.replace("_", " ") for word in words]

    def _names_of(self, reading: Reading) -> Iterator[str]:
        form, synsets = fold(reading.text), self._nodes["Synset"]
        if not reading.starts or " + " in reading.text or "built from its parts" in reading.note:
            # A lesson on "cup" is not about "cup holder".
            yield from (form, *self._morphology.bases(form, "n"), *self._morphology.bases(form, "v"))
            return
        weight, likeliest = max(zip(reading.weights, reading.synsets, strict=True), default=(0, -1))
        sense = synsets["name"][likeliest] if weight else ""
        lemmas = [] if reading.foreign else self._lemmas(reading, form)
        if reading.foreign and not (form.count("#") == 2 and weight == 1):
            yield reading.foreign.replace(" ", "_")
        parts: dict[str, float] = defaultdict(float)
        for synset, share in zip(reading.synsets, reading.weights, strict=True):
            parts[synsets["pos"][synset]] += share
        tagged = [f"{lemma}#{pos}" for lemma in lemmas for pos, share in parts.items() if share >= _NEARLY_ALL]
        yield from [*tagged, *lemmas] if form[-2:-1] == "#" else [*lemmas, *tagged]
        if weight >= _NEARLY_ALL:
            yield sense
        yield from (form, _LIKELIEST + sense)

    def _lemmas(self, reading: Reading, form: str) -> list[str]:
        """The word's own lemma, and then any other that it is an inflection of. A sense has none."""
        words, tokens = self._snapshot.view(Vocabulary), self._nodes["Token"]["name"]
        starts = [start for start in reading.starts if start.label != "Synset"]
        shares: dict[str, float] = defaultdict(float)
        # Where a pin or a context has chosen the senses, the word's own nodes have no share.
        weights = [start.share for start in starts] if any(start.share for start in starts) else [1.0]
        for (label, row, _), weight in zip(starts, weights, strict=False):
            shares[tokens[row] if label == "Token" else words.names[row][:-2]] += weight / sum(weights)
        own = next((tokens[row] for label, row, _ in starts if label == "Token"), None)
        ranked = sorted(shares, key=lambda lemma: -shares[lemma])
        if own is None:  # "leaves" follows both "leaf" and "leave", and a lesson on it is about neither.
            bases = [lemma for lemma in ranked if shares[lemma] >= _LEAST_FOR_BASE]
            return bases if len(bases) < 2 else [form, *bases]
        least = _LEAST_FOR_INFLECTION if form.endswith(_REGULAR_ENDINGS) else _LEAST_FOR_HOMOGRAPH
        first = ranked[0] if shares[ranked[0]] >= _NEARLY_ALL else own
        return [first, own, *(lemma for lemma in ranked if shares[lemma] >= least)]

    @cached_property
    def _morphology(self) -> Morphology:
        """For the inflections of taught words that the graph has no senses for."""
        return Morphology({f"{name}#{pos}" for name in self._by_name for pos in "nv"}, {})
