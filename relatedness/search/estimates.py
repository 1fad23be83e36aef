"""A cheap estimate of `align`, over all the texts of an index at once.

A text is a bag of weighted terms. Each term counts for as much as it resembles the closest term of the other text.
"""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse

from lexwalk.garbage import no_collections
from lexwalk.relatedness.compiled import in_parallel
from lexwalk.relatedness.search import scanning
from lexwalk.relatedness.search.terms import SAME, Bags, Features, counterparts, lifts, ties
from lexwalk.relatedness.sentences.align import Align
from lexwalk.relatedness.sentences.analysis import Analysis
from lexwalk.relatedness.snapshot.columns import Columns

_MARGIN = 0.15
"""How far the estimate of a close pair may fall below its score."""
_OTHER_WORD = np.float32(0.9)
"""What `align` leaves, on average, of a match between different words."""
_MOST_VISITS = 2_000
"""Duplicates are not looked for through a word that so many candidates share, as they do in a form letter."""
_MOST_HOLDERS = 1_000
"""In a search for pairs, a feature of more terms than this links none of them: that would take quadratic time."""
_FLOOR = 0.3
"""In a search for pairs, terms that are less alike than this count as unrelated."""


@no_collections()
def describe(scorer: Align, items: Sequence[Analysis]) -> Columns:
    """The columns that `Estimates` reads."""
    bags = Bags.of(scorer, items)
    kinds: dict[object, int] = {}
    return {
        "facts": np.array([kinds.setdefault(item.facts, len(kinds)) for item in items], np.int32),
        "glue": np.array([item.glue for item in items]),
        "starts": bags.starts,
        "terms": bags.numbers,
        "weights": bags.weights,
        **_Inverted.columns("lift", lifts(scorer, bags.terms), len(bags.terms)),
        **_Inverted.columns("tie", ties(scorer, bags.terms), len(bags.terms)),
    }


class _Inverted:
    """For each feature, the terms that have it."""

    _PARTS = ("values", "terms", "starts")

    def __init__(self, stored: Columns, family: str, size: int) -> None:
        self._names = stored[f"{family} names"]
        arrays: Any = tuple(stored[f"{family} {part}"] for part in self._PARTS)
        self.matrix = _checked(arrays, (len(self._names), size))

    @classmethod
    def columns(cls, family: str, found: Features, size: int) -> Columns:
        names, rows = np.unique(found.names, return_inverse=True)
        matrix = sparse.csr_array((found.values, (rows.astype(np.int32), found.terms)), (len(names), size))
        arrays = names, matrix.data, matrix.indices, matrix.indptr
        return {f"{family} {part}": array for part, array in zip(("names", *cls._PARTS), arrays, strict=True)}

    def features(self) -> Features:
        """Those of the index's own terms, but for the commonest."""
        entries = self.matrix.tocoo()
        kept = np.diff(self.matrix.indptr)[entries.row] <= _MOST_HOLDERS
        return Features(entries.col[kept], self._names[entries.row[kept]], entries.data[kept])

    def rows(self, found: Features, size: int) -> Any:
        """A row for each of `size` terms, ready to multiply with `matrix`."""
        places = np.searchsorted(self._names, found.names).astype(np.int32)
        known = places < len(self._names)
        known[known] = self._names[places[known]] == found.names[known]
        return sparse.csr_array((found.values[known], (found.terms[known], places[known])), (size, len(self._names)))


class Estimates:
    def __init__(self, scorer: Align, stored: Columns) -> None:
        self._scorer, self.stored, self._facts = scorer, stored, stored["facts"]
        self._bags = stored["starts"], stored["terms"], stored["weights"]
        for array in self._bags:  # as they are in a loaded index, so that the kernels are compiled once
            array.setflags(write=False)
        self._size = int(stored["terms"].max(initial=-1)) + 1
        if len(stored["glue"]) != len(self._facts):
            raise ValueError("The columns differ in length.")
        self._texts = _checked(self._bags[::-1], (len(self._facts), self._size))
        self._lifts, self._ties = (_Inverted(stored, family, self._size) for family in ("lift", "tie"))

    def against(self, query: Analysis) -> np.ndarray:
        """The estimate for each text."""
        bag = Bags.of(self._scorer, [query])
        rows = self._rows(lifts(self._scorer, bag.terms), ties(self._scorer, bag.terms), len(bag.terms))
        table = self._similarities(*rows).T.toarray(order="C")
        glue = self.stored["glue"] + query.glue
        own = np.bincount(bag.numbers, bag.weights).astype(np.float32)

        def part(start: int, stop: int) -> np.ndarray:
            return scanning.scan(
                self._bags[0][start : stop + 1], *self._bags[1:], glue[start:stop], table, own, self._scorer.model
            )

        return np.concatenate(in_parallel(part, len(self._facts), 20_000))

    def _rows(self, lifted: Features, tied: Features, size: int) -> tuple[Any, Any]:
        return self._lifts.rows(lifted, size), self._ties.rows(counterparts(tied), size)

    def _similarities(self, lifted: Any, tied: Any) -> Any:
        """Of the terms in these rows, to each term of the index."""
        walk, direct = lifted @ self._lifts.matrix, tied @ self._ties.matrix
        walk.data = self._scorer.walk_similarity(walk.data).astype(np.float32) * _OTHER_WORD
        direct.data = np.where(direct.data > SAME, np.float32(1), np.minimum(direct.data, _OTHER_WORD))
        return walk + direct - walk.multiply(direct)

    def pairs(self, texts: np.ndarray, least: float) -> tuple[np.ndarray, np.ndarray]:
        """Each of these texts with each earlier one that may score `least` against it."""
        size = len(self._facts)
        return self._probe(texts, np.zeros(size, np.int32), np.ones(size, bool), least, size, math.inf)

    def duplicates(self, texts: np.ndarray, allowed: np.ndarray, least: float, most: int) -> tuple[np.ndarray, ...]:
        """As `pairs`, but only the best few of the allowed texts, and only those with the same facts."""
        dearest = _MOST_VISITS * len(self._facts) / max(1, int(allowed.sum()))
        return self._probe(texts, np.array(self._facts), allowed, least, most, dearest)

    def _probe(
        self, texts: np.ndarray, kinds: np.ndarray, allowed: np.ndarray, least: float, most: int, dearest: float
    ) -> tuple[np.ndarray, np.ndarray]:
        arrays = (*self._bags, np.array(self.stored["glue"]), *self._links, kinds, allowed)

        def part(start: int, stop: int) -> tuple[np.ndarray, np.ndarray]:
            return scanning.probe(texts[start:stop], *arrays, least - _MARGIN, most, dearest, self._scorer.model)

        left, right = map(np.concatenate, zip(*in_parallel(part, len(texts), 50), strict=True))
        return left, right

    @cached_property
    def _links(self) -> tuple[np.ndarray, ...]:
        """For each term: the terms like it and their similarities, the texts that hold it, and the cost of a visit."""
        rows = self._rows(self._lifts.features(), self._ties.features(), self._size)

        def part(start: int, stop: int) -> list[sparse.csr_array]:
            blocks = []
            for at in range(start, stop, 200):
                block = self._similarities(*(each[at : min(at + 200, stop)] for each in rows))
                block.data[block.data < _FLOOR] = 0
                block.eliminate_zeros()
                blocks.append(block.copy())  # The copy lets go of the unpruned arrays.
            return blocks

        alike = sparse.vstack(
            [block for blocks in in_parallel(part, self._size, 200) for block in blocks], format="csr"
        )
        holders = self._texts.tocsc()
        costs = (alike > 0) @ np.diff(holders.indptr).astype(np.float64)
        return (
            *(alike.indptr.astype(np.int64), alike.indices.astype(np.int32), alike.data),
            *(holders.indptr.astype(np.int64), holders.indices.astype(np.int32), costs),
        )


def _checked(arrays: Any, shape: tuple[int, int]) -> Any:
    """A sparse matrix. The kernels check no bounds, and a file can be damaged."""
    matrix = sparse.csr_array(arrays, shape)
    matrix.check_format()
    return matrix
