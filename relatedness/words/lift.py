"""Lift vectors: where a word's walk goes more often than any walk does."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from lexwalk.relatedness.compiled import in_parallel
from lexwalk.relatedness.reading import Reading
from lexwalk.relatedness.snapshot import Snapshot
from lexwalk.relatedness.words import push
from lexwalk.relatedness.words.concepts import DAMPING, concept_steps

if TYPE_CHECKING:
    from scipy import sparse

_LIMIT, _FLOOR = np.float32(6), np.float32(1.5)


class Vectors(NamedTuple):
    """Sparse unit rows over the synsets, with sorted indices."""

    indptr: np.ndarray
    indices: np.ndarray
    values: np.ndarray
    width: int

    def cosines(self, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        """Of rows `left[i]` and `right[i]`."""

        def part(start: int, stop: int) -> np.ndarray:
            return push.products(
                self.indptr, self.indices, self.values, left[start:stop], right[start:stop], self.width
            )

        return np.minimum(np.concatenate(in_parallel(part, len(left), 100)), 1)

    def to_scipy(self) -> "sparse.csr_array":
        from scipy import sparse

        return sparse.csr_array((self.values, self.indices, self.indptr), (len(self.indptr) - 1, self.width))


class Lift:
    """Get it with `snapshot.view(Lift)`."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._steps = snapshot.view(concept_steps)
        self.background: np.ndarray = self._steps["background"]

    def steps_from(self, synset: int) -> tuple[np.ndarray, np.ndarray]:
        """The synsets that the walk can step to from this one, and the damped probability of each step."""
        at = slice(*self._steps["indptr"][synset : synset + 2])
        to = self._steps["indices"][at]
        return to, self._steps["weights"][at] * self.background[to] / self.background[synset]

    def vectors(self, readings: Sequence[Reading], coarseness: float = 1) -> Vectors:
        size, limit, floor = len(self.background), np.float32(_LIMIT * coarseness), np.float32(_FLOOR * coarseness)
        graph = [self._steps[name] for name in ("indptr", "indices", "weights")]

        def part(start: int, stop: int) -> list[tuple[np.ndarray, np.ndarray]]:
            scratch = np.zeros(size, np.float32), np.zeros(size, np.float32), np.empty(2 * size, np.int32)
            rows = []
            for reading in readings[start:stop]:
                seeds = np.array(reading.synsets)
                masses = (1 - DAMPING) * np.array(reading.weights) / self.background[seeds]
                rows.append(push.push(*graph, seeds, masses, limit, floor, *scratch))
            return rows

        synsets, values = zip(*(row for rows in in_parallel(part, len(readings), 8) for row in rows), strict=True)
        return Vectors(np.cumsum([0, *map(len, synsets)]), np.concatenate(synsets), np.concatenate(values), size)
