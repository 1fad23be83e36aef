"""Word sense disambiguation of the glosses, in the manner of Lesk.

A synset's context is a tf-idf vector of its lemmas and gloss, and those of its related synsets. A word in a gloss is
given the senses whose contexts are most like that of the gloss's synset.
"""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from lexwalk.graph import Graph
from lexwalk.relatedness.compiled import in_parallel, kernel
from lexwalk.relatedness.snapshot.matrices import edge_matrix, stochastic
from lexwalk.relatedness.walks.imports import Imports
from lexwalk.schema import DEFINED_WITH, ILLUSTRATED_WITH, SENSE, EdgeKind

_LEAST_OF_BEST = 0.6
"""A sense is kept if it is at least this likely, as a share of the likeliest."""


class Mentions(NamedTuple):
    """One row for each word of a gloss and each sense in which it may be meant."""

    synset: np.ndarray
    word: np.ndarray
    sense: np.ndarray
    weight: np.ndarray
    """The gloss edge's weight, times the sense's share of the word."""
    fit: np.ndarray
    """The cosine of the synset's context and the sense's, with the word itself left out."""


class Glosses:
    def __init__(self, graph: Graph) -> None:
        self.imports = Imports(graph)
        self._edges = {kind: edge_matrix(graph, kind) for kind in (DEFINED_WITH, ILLUSTRATED_WITH)}
        self.priors = stochastic(edge_matrix(graph, SENSE))
        """Word by synset: how likely each sense is."""
        # A vocabulary has no say in the rarity of words, or in the contexts of WordNet's synsets.
        self.senses, in_wordnet = self.imports.senses_without_labels(), ~self.imports.concepts
        defined, illustrated = (edges > 0 for edges in self._edges.values())
        self.rarity = _rarity(defined + illustrated, in_wordnet)
        """Each word's inverse document frequency in the glosses, from 0 to 1."""
        own = defined + 0.4 * illustrated + 1.5 * (self.senses > 0).T
        own.data *= (_rarity(own, in_wordnet) ** 1.5)[own.indices]
        related = self.imports.relatives()
        related.data *= np.repeat(0.8 / np.sqrt(np.maximum(related.sum(axis=1), 1)), np.diff(related.indptr))
        contexts = _unit_rows((related + sparse.eye_array(len(in_wordnet))) @ _unit_rows(own))
        self._contexts = contexts.indptr, contexts.indices, contexts.data.astype(np.float32), contexts.shape[1]

    def mentions(self, kind: EdgeKind) -> Mentions:
        """Each sense of a gloss word gets prior ** 0.9 * (fit + 0.005) ** 1.2, and the likely ones share the word."""
        edges = self._edges[kind].tocsc().tocoo()
        priors = sparse.csr_array((self.priors.data**0.9, self.priors.indices, self.priors.indptr), self.priors.shape)

        def part(start: int, stop: int) -> Mentions:
            synsets, words, weights = edges.row[start:stop], edges.col[start:stop], edges.data[start:stop]
            choices = priors[words]
            edge, sense = np.repeat(np.arange(len(words)), np.diff(choices.indptr)), choices.indices
            fit = _fits(*self._contexts, synsets, words, choices.indptr, sense)
            odds, best = choices.data * (fit + 0.005) ** 1.2, np.zeros(len(words))
            np.maximum.at(best, edge, odds)
            likely = np.flatnonzero((odds >= _LEAST_OF_BEST * best[edge]) & (odds > 0))
            totals, kept = np.bincount(edge[likely], odds[likely]), likely[synsets[edge[likely]] != sense[likely]]
            weight = weights[edge[kept]] * odds[kept] / totals[edge[kept]]
            return Mentions(synsets[edge[kept]], words[edge[kept]], sense[kept], weight, fit[kept])

        by_word = Mentions(*map(np.concatenate, zip(*in_parallel(part, edges.nnz, 20_000), strict=True)))
        order = _counting_sort(by_word.synset, edges.shape[0])
        return Mentions(*(column[order] for column in by_word))


def _counting_sort(keys: np.ndarray, size: int) -> np.ndarray:
    """A stable argsort of keys below `size`, in linear time."""
    places = np.arange(len(keys) + 1, dtype=np.int32)
    return sparse.csc_array((np.ones(len(keys), bool), keys, places), (size, len(keys))).tocsr().indices


def _rarity(uses: sparse.csr_array, counted: np.ndarray) -> np.ndarray:
    """Each column's inverse document frequency in the rows that are `counted`."""
    size, used = counted.sum() + 2, uses.indices[np.repeat(counted, np.diff(uses.indptr))]
    return np.log(size / (1 + np.bincount(used, minlength=uses.shape[1]))) / np.log(size)


def _unit_rows(matrix: sparse.csr_array) -> sparse.csr_array:
    """Scales in place, which spares the sorting that scipy's own operations start with."""
    squares = sparse.csr_array((matrix.data**2, matrix.indices, matrix.indptr), matrix.shape) @ np.ones(matrix.shape[1])
    matrix.data /= np.repeat(np.sqrt(squares), np.diff(matrix.indptr))
    return matrix


@kernel
def _fits(
    indptr: np.ndarray,
    indices: np.ndarray,
    values: np.ndarray,
    width: int,
    synsets: np.ndarray,
    words: np.ndarray,
    bounds: np.ndarray,
    senses: np.ndarray,
) -> np.ndarray:
    """The product of row `synsets[i]` with each row in `senses[bounds[i] : bounds[i + 1]]`, less column `words[i]`.

    A word's edges come together, and have the same senses. So its senses' rows are put in one inverted index.
    """
    fits, latest = np.zeros(len(senses), np.float32), np.full(width, -1, np.int32)
    # Each posting: its column, the place of its sense among the word's, its value, and the column's posting before it.
    columns, places, before = np.empty((3, len(values)), np.int32)
    posted, count = np.empty(len(values), np.float32), 0
    for i in range(len(words)):
        if i == 0 or words[i] != words[i - 1]:
            for posting in range(count):
                latest[columns[posting]] = -1
            count = 0
            for place, sense in enumerate(senses[bounds[i] : bounds[i + 1]]):
                for at in range(np.uint64(indptr[sense]), np.uint64(indptr[sense + 1])):
                    columns[count], places[count], posted[count] = indices[at], place, values[at]
                    before[count], latest[np.uint32(indices[at])] = latest[np.uint32(indices[at])], count
                    count += 1
            latest[words[i]] = -1
        for at in range(np.uint64(indptr[synsets[i]]), np.uint64(indptr[synsets[i] + 1])):
            posting = latest[np.uint32(indices[at])]
            while posting >= 0:
                fits[np.uint64(bounds[i] + places[posting])] += values[at] * posted[posting]
                posting = before[posting]
    return fits
