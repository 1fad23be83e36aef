"""A cheap estimate of `align`, over all the texts of an index at once.

A text is a bag of weighted terms. Each term counts for as much as it resembles the closest term of the other text.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse

from lexwalk.relatedness.columns import Columns
from lexwalk.relatedness.compiled import in_parallel
from lexwalk.relatedness.reading import Reading
from lexwalk.relatedness.scorer import Scorer
from lexwalk.relatedness.search import scanning
from lexwalk.relatedness.words.lift import Lift

_MARGIN = 0.15
"""How far the estimate of a close pair may fall below its score."""
_FLOOR = 0.1
"""In a search for pairs, terms that are less alike than this count as unrelated."""


def _terms(item: Any) -> list[tuple[str, Reading | None, float]]:
    return [(t.lemma, t.reading, 1e-3 / (1e-3 + t.frequency)) for t in item.tokens]


def _facts(item: Any) -> object:
    return 0


def _similarity(cosines: np.ndarray) -> np.ndarray:
    return cosines


def describe(scorer: Scorer[Any], items: Sequence[Any]) -> Columns:
    """The columns that `Estimates` reads."""
    numbers: dict[str, int] = {}
    facts: dict[object, int] = {}
    readings: list[Reading | None] = []
    terms, weights, starts = [], [], [0]
    for item in items:
        for key, reading, weight in _terms(item):
            if key not in numbers:
                numbers[key] = len(readings)
                readings.append(reading)
            terms.append(numbers[key])
            weights.append(weight)
        starts.append(len(terms))
    by_synset = _vectors(scorer, readings).tocsc()
    return {
        "keys": list(numbers),
        "facts": np.array([facts.setdefault(_facts(item), len(facts)) for item in items], np.int32),
        "starts": np.array(starts, np.int64),
        "terms": np.array(terms, np.int32),
        "weights": np.array(weights, np.float32),
        "synset starts": by_synset.indptr,
        "synset terms": by_synset.indices,
        "synset values": by_synset.data,
    }


class Estimates:
    def __init__(self, scorer: Scorer[Any], stored: Columns) -> None:
        self._scorer, self._facts = scorer, stored["facts"]
        self._numbers = {key: term for term, key in enumerate(stored["keys"])}
        self._bags = stored["starts"], stored["terms"], stored["weights"]
        self._texts = sparse.csr_array(self._bags[::-1], (len(self._facts), len(self._numbers)))
        self._by_synset = sparse.csr_array(
            (stored["synset values"], stored["synset terms"], stored["synset starts"]),
            (scorer.snapshot.graph.count("Synset"), len(self._numbers)),
        )
        # The kernels check no bounds, and a file can be damaged.
        self._texts.check_format()
        self._by_synset.check_format()

    def against(self, query: Any) -> np.ndarray:
        """The estimate for each text."""
        keys, readings, weights = zip(*_terms(query), strict=True)
        table = np.ascontiguousarray(_similarity((_vectors(self._scorer, readings) @ self._by_synset).toarray()).T)
        for place, key in enumerate(keys):
            if key in self._numbers:
                table[self._numbers[key], place] = 1
        return scanning.scan(*self._bags, table, np.array(weights, np.float32))

    def pairs(self, texts: np.ndarray, least: float) -> tuple[np.ndarray, np.ndarray]:
        """Each of these texts with each earlier one that may score `least` against it."""
        size = len(self._facts)
        return self._probe(texts, np.zeros(size, np.int32), np.ones(size, bool), least, size)

    def duplicates(self, texts: np.ndarray, allowed: np.ndarray, least: float, most: int) -> tuple[np.ndarray, ...]:
        """As `pairs`, but only the best few of the allowed texts, and only those with the same facts."""
        return self._probe(texts, np.array(self._facts), allowed, least, most)

    def _probe(
        self, texts: np.ndarray, kinds: np.ndarray, allowed: np.ndarray, least: float, most: int
    ) -> tuple[np.ndarray, np.ndarray]:
        arrays = (*self._bags, *self._links, kinds, allowed)

        def part(start: int, stop: int) -> tuple[np.ndarray, np.ndarray]:
            return scanning.probe(texts[start:stop], *arrays, least - _MARGIN, most)

        left, right = map(np.concatenate, zip(*in_parallel(part, len(texts), 50), strict=True))
        return left, right

    @cached_property
    def _links(self) -> tuple[np.ndarray, ...]:
        """For each term: the terms like it and their similarities, the texts that hold it, and the cost of a visit."""
        vectors, size = self._by_synset.T.tocsr(), len(self._numbers)

        def part(start: int, stop: int) -> list[sparse.csr_array]:
            blocks = []
            for at in range(start, stop, 200):
                block = vectors[at : min(at + 200, stop)] @ self._by_synset
                block.data = _similarity(block.data)
                block.data[block.data < _FLOOR] = 0
                block.eliminate_zeros()
                blocks.append(block.copy())  # The copy lets go of the unpruned arrays.
            return blocks

        alike = sparse.vstack([block for blocks in in_parallel(part, size, 200) for block in blocks], format="csr")
        alike = alike.maximum(sparse.eye_array(size, dtype=np.float32, format="csr"))
        holders = self._texts.tocsc()
        costs = (alike > 0) @ np.diff(holders.indptr).astype(np.float64)
        return (
            *(alike.indptr.astype(np.int64), alike.indices.astype(np.int32), alike.data),
            *(holders.indptr.astype(np.int64), holders.indices.astype(np.int32), costs),
        )


def _vectors(scorer: Scorer[Any], readings: Sequence[Reading | None]) -> sparse.csr_array:
    """A row for each term, which is empty if it has no reading."""
    lift, known = scorer.snapshot.view(Lift), [reading for reading in readings if reading]
    shape = len(readings), len(lift.background)
    if not known:
        return sparse.csr_array(shape, dtype=np.float32)
    found = lift.vectors(known, 8)
    starts = found.indptr[np.cumsum([0, *map(bool, readings)])]
    return sparse.csr_array((found.values, found.indices.astype(np.int32), starts.astype(np.int32)), shape)
