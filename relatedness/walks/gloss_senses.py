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
        self._graph, self.imports = graph, Imports(graph)
        self.priors = stochastic(edge_matrix(graph, SENSE))
        """Word by synset: how likely each sense is."""
        # A vocabulary has no say in the rarity of words, or in the contexts of WordNet's synsets.
        self.senses, in_wordnet = self.imports.senses_without_labels(), ~self.imports.concepts
        defined, illustrated = (edge_matrix(graph, kind) > 0 for kind in (DEFINED_WITH, ILLUSTRATED_WITH))
        self.rarity = _rarity((defined + illustrated)[in_wordnet])
        """Each word's inverse document frequency in the glosses, from 0 to 1."""
        own = defined + 0.4 * illustrated + 1.5 * (self.senses > 0).T
        own = _unit_rows(own @ sparse.diags_array(_rarity(own[in_wordnet]) ** 1.5))
        related = sum(map(self.imports.relatives, graph.relations), sparse.csr_array((own.shape[0],) * 2))
        theirs = sparse.diags_array(0.8 / np.sqrt(np.maximum(related.sum(axis=1), 1))) @ related @ own
        self._contexts = _unit_rows(own + theirs).astype(np.float32)

    def mentions(self, kind: EdgeKind) -> Mentions:
        """Each sense of a gloss word gets prior ** 0.9 * (fit + 0.005) ** 1.2, and the likely ones share the word."""
        edges, contexts = edge_matrix(self._graph, kind).tocoo(), self._contexts
        choices = self.priors[edges.col].tocoo()
        edge, sense = choices.row, choices.col
        synset, word = edges.row[edge], edges.col[edge]

        def part(start: int, stop: int) -> np.ndarray:
            rows = (each[start:stop] for each in (synset, word, sense))
            return _fits(contexts.indptr, contexts.indices, contexts.data, contexts.shape[1], *rows)

        fit = np.concatenate(in_parallel(part, len(edge), 100_000))
        odds, best = choices.data**0.9 * (fit + 0.005) ** 1.2, np.zeros(edges.nnz)
        np.maximum.at(best, edge, odds)
        odds[odds < _LEAST_OF_BEST * best[edge]] = 0
        kept = (odds > 0) & (synset != sense)
        weight = edges.data[edge[kept]] * odds[kept] / np.bincount(edge, odds)[edge[kept]]
        return Mentions(synset[kept], word[kept], sense[kept], weight, fit[kept])


def _rarity(uses: sparse.csr_array) -> np.ndarray:
    size = uses.shape[0] + 2
    return np.log(size / (1 + (uses > 0).sum(axis=0))) / np.log(size)


def _unit_rows(matrix: sparse.csr_array) -> sparse.csr_array:
    return stochastic(matrix.power(2)).sqrt()


@kernel
def _fits(
    indptr: np.ndarray,
    indices: np.ndarray,
    values: np.ndarray,
    width: int,
    synsets: np.ndarray,
    words: np.ndarray,
    senses: np.ndarray,
) -> np.ndarray:
    """The product of rows `synsets[i]` and `senses[i]`, without column `words[i]`."""
    dense, fits = np.zeros(width, np.float32), np.empty(len(synsets), np.float32)
    filled = range(0)
    for i in range(len(synsets)):
        if i == 0 or synsets[i] != synsets[i - 1]:
            for k in filled:
                dense[indices[k]] = 0
            filled = range(np.int64(indptr[synsets[i]]), np.int64(indptr[synsets[i] + 1]))
            for k in filled:
                dense[indices[k]] = values[k]
        left_out, dense[words[i]], total = dense[words[i]], 0, np.float32(0)
        for at in range(np.uint64(indptr[senses[i]]), np.uint64(indptr[senses[i] + 1])):
            total += dense[np.uint32(indices[at])] * values[at]
        dense[words[i]], fits[i] = left_out, total
    return fits
