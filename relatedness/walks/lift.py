"""Lift vectors: the logarithm of a word's personalised PageRank over the global PageRank, for each synset.

The global PageRank, whose walk restarts anywhere, is called the background. Dividing by it keeps hubs from dominating.
"""

from abc import abstractmethod
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from lexwalk.relatedness.compiled import in_parallel
from lexwalk.relatedness.lexicon.readings import Reading
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.relatedness.walks.push import Scratch, Seeds, Walk, lift_rows
from lexwalk.relatedness.walks.synset_walks import FITTED, WALKS
from lexwalk.relatedness.walks.vectors import Row, Space, Vectors

FLOOR = 0.7
"""A synset is in a word's vector if its personalised PageRank is over this many times its background."""
LIMIT = 10.0
"""The tolerance of the push: a synset passes its residual on only once that is over this many times its background."""

CACHED_FULL, CACHED_COARSE = 6000, 20_000
"""Vectors. A full one takes about 20 kB, and a coarse one of the sentence measures about 3 kB."""
_FULL_SIZE = 100_000
"""Synsets. A smaller graph gets a smaller tolerance."""
_AFTER_STEPS = (0.05, 0.1, 1.0, 1.0)
"""In `estimates`, the weights of walks of 0, 1, 2 and 3 steps."""


class LiftSpace(Space):
    """Unit vectors from a walk, whose first columns are the synsets."""

    wordnet: "Lift"
    """The walk on WordNet's links alone."""

    def __init__(self, width: int) -> None:
        super().__init__(width)
        # Each word has a slot: a list that is empty until a batch fills it with the word's vector.
        self._full, self._coarse = (lru_cache(size)(lambda *_: []) for size in (CACHED_FULL, CACHED_COARSE))

    @abstractmethod
    def computed(self, readings: Sequence[Reading], coarseness: float) -> list[Row]:
        """The words' vectors, with no cache. One kernel makes them all, so threads seldom wait for the GIL."""

    def rows(self, readings: Sequence[Reading], coarseness: float = 1) -> list[Row]:
        """A `coarseness` of n multiplies FLOOR and LIMIT by n, which makes the vectors about n times shorter.

        They are shared through the cache, so leave them as they are.
        """
        slots = [self._slot(reading, coarseness) for reading in readings]
        empty = list({id(slot): at for at, slot in enumerate(slots) if not slot}.values())

        def fill(start: int, stop: int) -> None:
            places = empty[start:stop]
            for at, row in zip(places, self.computed([readings[at] for at in places], coarseness), strict=True):
                slots[at][:] = [row]

        if empty:
            in_parallel(fill, len(empty), 8)
        return [slot[0] for slot in slots]

    def row(self, reading: Reading, coarseness: float = 1) -> Row:
        return (self._slot(reading, coarseness) or self.rows([reading], coarseness))[0]

    def _slot(self, reading: Reading, coarseness: float) -> list[Row]:
        cache = self._full if coarseness == 1 else self._coarse
        return cache(reading.starts, reading.synsets, reading.weights, reading.is_spelling, coarseness)

    def vectors(self, readings: Sequence[Reading], coarseness: float = 1) -> Vectors:
        return Vectors.of(self.rows(readings, coarseness), self.width)

    def forget(self) -> None:
        """Empty the cache of vectors."""
        self._full.cache_clear()
        self._coarse.cache_clear()

    @property
    def scratch(self) -> Scratch:
        if not hasattr(self._threads, "scratch"):
            self._threads.scratch = Scratch.of(self.width)
        return self._threads.scratch


class Lift(LiftSpace):
    """The walk of `related` on WordNet's links. Get it with `snapshot.view(Lift)`."""

    walk = "association"

    def __init__(self, snapshot: Snapshot) -> None:
        self.wordnet, self.columns = self, snapshot.view(WALKS[self.walk])
        self.background: np.ndarray = self.columns["background"]
        super().__init__(len(self.background))
        arrays = {name: self.columns[name] for name in Walk._fields[:-1]}
        self.model = Walk(**arrays, power=1.0 + FITTED[self.walk].get("prior", 0))
        # A small graph has a large background, and the push would stop at its seeds.
        self._limit = LIMIT * min(1, self.width / _FULL_SIZE)

    def steps_from(self, synset: int) -> tuple[np.ndarray, np.ndarray]:
        """The synsets that the walk can step to from this one, and the damped probability of each step."""
        at = slice(*self.columns["indptr"][synset : synset + 2])
        to = self.columns["indices"][at]
        return to, self.columns["weights"][at] * self.background[to] / self.background[synset]

    def thresholds(self, coarseness: float) -> tuple[float, float]:
        """The limit and the floor of the push."""
        return self._limit * coarseness, FLOOR * coarseness

    def computed(self, readings: Sequence[Reading], coarseness: float) -> list[Row]:
        return lift_rows(self.model, Seeds.of_senses(readings), *self.thresholds(coarseness), self.scratch)

    def estimates(self, reading: Reading) -> np.ndarray:
        """A quick estimate of the word's cosine with every synset, to shortlist neighbours.

        It is the mean of the word's vector over short walks from the synset, scaled so that the word's senses get 1.
        """
        steps = Vectors(self.columns["indptr"], self.columns["indices"], self.columns["weights"], self.width)
        reached = self.dense(reading) * self.columns["in_vector"] * self.background
        total = _AFTER_STEPS[0] * reached
        for share in _AFTER_STEPS[1:]:
            reached = steps.times(reached)
            total += share * reached
        total /= self.background
        return total / (float(total[list(reading.synsets)] @ reading.weights) or 1)


class Likeness(Lift):
    """The walk of `similar`: the same links, with weights fitted to ratings of similarity."""

    walk = "likeness"
