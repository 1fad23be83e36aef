"""Gloss Vectors (Patwardhan and Pedersen 2006): a synset is the sum of the contexts of the words in its gloss."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from lexwalk.relatedness.baselines.best_sense_pair import BestSenses, sense_lists
from lexwalk.relatedness.baselines.extended_glosses import Glosses, extended_gloss
from lexwalk.relatedness.compiled import in_parallel, kernel
from lexwalk.relatedness.lexicon.readings import Reading
from lexwalk.relatedness.snapshot.columns import Columns
from lexwalk.relatedness.snapshot.snapshot import Snapshot, index

DIMENSIONS = 5000
"""A context counts the most frequent content words only."""

_SYNSETS_IN_BLOCK = 1000


@index("gloss-contexts", 1)
def _contexts(snapshot: Snapshot) -> Columns:
    """A unit row for each content word: its co-occurrence count with each frequent word, times that word's idf."""
    from scipy import sparse

    glosses, size = Glosses.of(snapshot), snapshot.graph.count("Synset")
    owners = np.repeat(np.tile(np.arange(size), 3), np.diff(glosses.first_token))
    content = glosses.tokens >= 0
    shape = size, glosses.tokens.max(initial=0) + 1
    holds = sparse.csc_array((np.ones(content.sum()), (owners[content], glosses.tokens[content])), shape).sign()
    frequency = np.diff(holds.indptr)
    kept = np.argsort(-frequency, kind="stable")[:DIMENSIONS]
    idf = np.log((size + 1) / np.maximum(frequency, 1))
    contexts = holds.T @ holds[:, kept] @ sparse.diags_array(idf[kept])
    lengths = np.sqrt(contexts.power(2).sum(axis=1))
    contexts = sparse.csr_array(sparse.diags_array(1 / np.where(lengths, lengths, 1)) @ contexts)
    contexts.sort_indices()
    return {
        "indptr": contexts.indptr.astype(np.int32),
        "indices": contexts.indices.astype(np.uint16),
        "values": contexts.data.astype(np.float32),
    }


class GlossVectors(BestSenses):
    """The cosine of two synsets' vectors."""

    at_once = 1000

    def __init__(self, snapshot: Snapshot) -> None:
        super().__init__(snapshot)
        contexts = snapshot.view(_contexts)
        self._arrays = Glosses.of(snapshot), contexts["indptr"], contexts["indices"], contexts["values"]

    def synsets(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        distinct, places = np.unique([first, second], return_inverse=True)
        cosines = _products(_vectors(*self._arrays, distinct), *places.reshape(2, -1))
        return np.where(first == second, 1, np.minimum(cosines, 1))

    def matrix(self, rows: Sequence[Reading], columns: Sequence[Reading]) -> np.ndarray:
        """Computed in blocks, so that a synset's vector is built once for many pairs."""
        scores = np.empty((len(rows), len(columns)))
        for down, row_starts, first in _blocks(rows):
            vectors = self._all_vectors(first)
            for across, column_starts, second in _blocks(columns):
                cosines = np.where(first[:, None] == second, 1, np.minimum(vectors @ self._all_vectors(second).T, 1))
                scores[down, across] = np.maximum.reduceat(np.maximum.reduceat(cosines, row_starts), column_starts, 1)
        return scores

    def _all_vectors(self, synsets: np.ndarray) -> np.ndarray:
        return np.concatenate(in_parallel(lambda i, j: _vectors(*self._arrays, synsets[i:j]), len(synsets), 50))


def _blocks(readings: Sequence[Reading]) -> list[tuple[slice, np.ndarray, np.ndarray]]:
    """Split the readings into blocks. Each is a slice, the offset of each reading's synsets, and the synsets."""
    starts, synsets = sense_lists(readings)
    bounds = [*np.unique(starts[:-1] // _SYNSETS_IN_BLOCK, return_index=True)[1], len(readings)]
    return [
        (slice(i, j), starts[i:j] - starts[i], synsets[starts[i] : starts[j]].astype(np.int64))
        for i, j in pairwise(bounds)
    ]


@kernel
def _vectors(
    glosses: Glosses, indptr: np.ndarray, indices: np.ndarray, values: np.ndarray, synsets: np.ndarray
) -> np.ndarray:
    vectors, counts = np.zeros((len(synsets), DIMENSIONS)), np.zeros(len(indptr), np.int32)
    for row in range(len(synsets)):
        vector, tokens = vectors[row], extended_gloss(glosses, synsets[row])[0]
        content = tokens[tokens >= 0]
        for word in content:
            counts[word] += 1
        for word in content:
            if counts[word]:
                _add(vector, counts[word], indices[indptr[word] : indptr[word + 1]], values[indptr[word] :])
                counts[word] = 0
        vector *= 1 / max(np.sqrt(_product(vector, vector)), 1e-300)
    return vectors


@kernel
def _add(vector: np.ndarray, times: int, indices: np.ndarray, values: np.ndarray) -> None:
    for at in range(len(indices)):
        vector[indices[at]] += times * values[at]


@kernel
def _products(vectors: np.ndarray, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return np.array([_product(vectors[first[i]], vectors[second[i]]) for i in range(len(first))])


@kernel(fastmath={"reassoc"})  # Summing in any order lets the loop use SIMD.
def _product(first: np.ndarray, second: np.ndarray) -> float:
    total = 0.0
    for i in range(len(first)):
        total += first[i] * second[i]
    return total
