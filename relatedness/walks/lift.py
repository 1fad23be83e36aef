"""Lift vectors: where a word's walk goes more often than any walk does."""

import threading
from collections import OrderedDict
from collections.abc import Hashable, Sequence

import numpy as np

from lexwalk.relatedness.compiled import in_parallel
from lexwalk.relatedness.lexicon.readings import Reading
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.relatedness.walks.push import Scratch, lift_vector
from lexwalk.relatedness.walks.synset_walks import DAMPING, FITTED, WALKS
from lexwalk.relatedness.walks.vectors import Row, Space, Vectors

FLOOR = 0.7
"""A synset is in a word's vector if the word's walk visits it more than this many times as often as any walk."""
LIMIT = 10.0
"""The push leaves mass waiting up to this many times a synset's background."""

_CACHE_BYTES = 128_000_000
_BYTES_AROUND_A_ROW = 1000
_FULL_SIZE = 100_000
_AFTER_STEPS = (0.05, 0.1, 1.0, 1.0)


class Lift(Space):
    """The walk of `related`. Get it with `snapshot.view(Lift)`."""

    walk = "association"

    def __init__(self, snapshot: Snapshot) -> None:
        self.columns = snapshot.view(WALKS[self.walk])
        self.background: np.ndarray = self.columns["background"]
        super().__init__(len(self.background))
        names = ("indptr", "indices", "weights", "background", "as_seed", "in_vector")
        power = 1.0 + FITTED[self.walk].get("prior", 0)
        self._model = (*(self.columns[name] for name in names), DAMPING, power)
        # A small graph has a large background, and the push would stop at its seeds.
        self._limit = LIMIT * min(1, self.width / _FULL_SIZE)
        self._cache: OrderedDict[Hashable, Row] = OrderedDict()
        self._cached_bytes, self._lock = 0, threading.Lock()

    def steps_from(self, synset: int) -> tuple[np.ndarray, np.ndarray]:
        """The synsets that the walk can step to from this one, and the damped probability of each step."""
        at = slice(*self.columns["indptr"][synset : synset + 2])
        to = self.columns["indices"][at]
        return to, self.columns["weights"][at] * self.background[to] / self.background[synset]

    def vectors(self, readings: Sequence[Reading], coarseness: float = 1) -> Vectors:
        """A `coarseness` of 2 to 8 gives vectors that are about so many times shorter and cheaper."""

        def part(start: int, stop: int) -> list[Row]:
            return [self.row(reading, coarseness) for reading in readings[start:stop]]

        return Vectors.of([row for rows in in_parallel(part, len(readings), 16) for row in rows], self.width)

    def row(self, reading: Reading, coarseness: float = 1) -> Row:
        """One word's vector. It is shared through the cache, so leave it as it is."""
        key = reading.synsets, reading.weights, coarseness
        with self._lock:
            if (row := self._cache.get(key)) is not None:
                self._cache.move_to_end(key)
                return row
        if not hasattr(self._threads, "scratch"):
            self._threads.scratch = Scratch.of(self.width)
        senses = np.array(reading.synsets, np.int64), np.array(reading.weights, np.float64)
        row = lift_vector(*self._model, *senses, self._limit * coarseness, FLOOR * coarseness, *self._threads.scratch)
        with self._lock:
            if self._cache.setdefault(key, row) is row:
                self._cached_bytes += _bytes(row)
            while self._cached_bytes > _CACHE_BYTES:
                self._cached_bytes -= _bytes(self._cache.popitem(last=False)[1])
        return row

    def estimates(self, reading: Reading) -> np.ndarray:
        """The mean of the word's vector over where each synset's first few steps lead, as a share of the word's own."""
        steps = Vectors(self.columns["indptr"], self.columns["indices"], self.columns["weights"], self.width)
        reached = self.dense(reading) * self.columns["in_vector"] * self.background
        total = _AFTER_STEPS[0] * reached
        for share in _AFTER_STEPS[1:]:
            reached = steps.times(reached)
            total += share * reached
        total /= self.background
        return total / (float(total[list(reading.synsets)] @ reading.weights) or 1)

    def forget(self) -> None:
        """Empty the cache of vectors."""
        with self._lock:
            self._cache.clear()
            self._cached_bytes = 0


class Likeness(Lift):
    """The walk of `similar`: the same links, weighted for likeness."""

    walk = "likeness"


def _bytes(row: Row) -> int:
    return 2 * row[0].nbytes + _BYTES_AROUND_A_ROW
