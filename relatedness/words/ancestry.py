"""Word vectors that the measures use beside the walk: for shared ancestors, parts of speech and antonymy."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from lexwalk.graph import Graph
from lexwalk.relatedness.compiled import kernel
from lexwalk.relatedness.lexicon.readings import Reading
from lexwalk.relatedness.snapshot.columns import Columns
from lexwalk.relatedness.snapshot.snapshot import Index, Snapshot, index
from lexwalk.relatedness.walks.push import Seeds
from lexwalk.relatedness.walks.row_sums import sum_terms
from lexwalk.relatedness.walks.synset_walks import FITTED
from lexwalk.relatedness.walks.vectors import Row, Space, Vectors
from lexwalk.schema import PARTS_OF_SPEECH, SENSE, relation

if TYPE_CHECKING:
    from scipy import sparse

_SENSE_POWER = 0.35
"""People look for the senses that make two words alike, so a rare sense counts for more than its share."""
_PER_LEVEL, _LEVELS = 0.8, 8
_HEAD = 2.0
"""The head of an adjective's cluster counts this many times as much as the adjective itself."""
_LARGEST_CLUSTER = 40
"""The head of more satellites counts for less: they are a list, as of colours or numbers, and no near-synonyms."""
_THROUGH = {"SIMILAR_TO": 0.7, "DERIVATION": 0.4, "VERB_GROUP": 0.4, "ALSO_SEE": 0.4, "PERTAINYM": 0.4}
"""How much of an antonym's pole a synset takes on through each relation."""
_FROM_HYPERNYM = 0.4


class _SumOfSenses(Space):
    """A word's vector is a weighted sum of a stored row for each sense."""

    block = 50_000

    def __init__(self, snapshot: Snapshot, rows: Index, *, unit: bool) -> None:
        stored = snapshot.view(rows)
        super().__init__(int(stored["width"][0]))
        self._rows, self._unit = Vectors(stored["indptr"], stored["indices"], stored["values"], self.width), unit
        self._lengths = stored["lengths"]
        self._kept = lru_cache(8192)(self._summed)

    def row(self, reading: Reading) -> Row:
        """It is shared through the cache, so leave it as it is."""
        return self._kept(reading.synsets, reading.weights)

    def _summed(self, synsets: tuple[int, ...], weights: tuple[float, ...]) -> Row:
        return self._vectors(Seeds.of([synsets], [weights]))[1:3]

    def vectors(self, readings: Sequence[Reading]) -> Vectors:
        return self._vectors(Seeds.of_senses(readings))

    def _vectors(self, senses: Seeds) -> Vectors:
        indptr, indices, values = _sum_rows(self._rows, senses, self._unit)
        return Vectors(indptr, indices, values, self.width)

    def estimates(self, reading: Reading) -> np.ndarray:
        products = self._rows.times(self.dense(reading))
        return products / self._lengths if self._unit else products


class Ancestry(_SumOfSenses):
    """Unit vectors over a word's senses and their ancestors, in which near and specific ones count most."""

    def __init__(self, snapshot: Snapshot) -> None:
        super().__init__(snapshot, _ancestors, unit=True)


class WeightedAncestry(Ancestry):
    """`Ancestry` as `related` uses it: shared ancestors have one weight for adjectives, and another for the rest."""

    def __init__(self, snapshot: Snapshot, weights: Mapping[str, float] = FITTED["related"]) -> None:
        super().__init__(snapshot)
        is_adjective = snapshot.view(_parts_of_speech)["indices"] == list(PARTS_OF_SPEECH).index("a")
        self._roots = np.sqrt(np.where(is_adjective, weights["clusters"], weights["hypernyms"]), dtype=np.float32)

    def _vectors(self, senses: Seeds) -> Vectors:
        vectors = super()._vectors(senses)
        return vectors._replace(values=vectors.values * self._roots[vectors.indices])

    def estimates(self, reading: Reading) -> np.ndarray:
        return super().estimates(reading) * self._roots


class Polarity(_SumOfSenses):
    """Vectors with an axis for each pair of antonyms. Words at opposite poles have a negative product."""

    def __init__(self, snapshot: Snapshot) -> None:
        super().__init__(snapshot, _poles, unit=False)


class PartsOfSpeech(_SumOfSenses):
    """Vectors with an axis for each part of speech. Words that have none in common have the product 0."""

    def __init__(self, snapshot: Snapshot) -> None:
        super().__init__(snapshot, _parts_of_speech, unit=False)

    def _vectors(self, senses: Seeds) -> Vectors:
        """A word with no senses may be of any part of speech."""
        indptr, indices, values, width = vectors = super()._vectors(senses)
        if not (is_empty := np.diff(indptr) == 0).any():
            return vectors
        at = np.repeat(indptr[:-1][is_empty], width)
        indices, values = np.insert(indices, at, np.arange(len(at)) % width), np.insert(values, at, 1)
        return Vectors(indptr + width * np.r_[0, np.cumsum(is_empty)], indices, values, width)


@index("ancestors", 3)
def _ancestors(snapshot: Snapshot) -> Columns:
    from scipy import sparse

    from lexwalk.relatedness.walks.imports import Imports

    graph, size = snapshot.graph, snapshot.graph.count("Synset")
    parents = _edges(graph, "HYPERNYM") + _edges(graph, "INSTANCE_HYPERNYM")
    upward = sparse.diags_array(_PER_LEVEL / np.sqrt(np.maximum(parents.sum(axis=1), 1))) @ parents
    ancestors = level = sparse.eye_array(size, format="csr")
    for _ in range(_LEVELS):
        level = level @ upward
        ancestors = ancestors.maximum(level)
    senses = graph.table(SENSE)
    counts = 1 + np.bincount(senses["end"], np.maximum(senses["count"], 0), size)
    # A vocabulary's concepts must not make the synsets above them seem commoner, and so less telling.
    imported, below = Imports(graph).concepts, ancestors.sign().T
    uses = np.where(imported, below @ counts, below @ (counts * ~imported))
    information = 1 - np.log(uses) / np.log(2 * counts[~imported].sum())
    # An adjective has no hypernym. The head of its cluster, which holds the antonym, stands in for one.
    is_head = _edges(graph, "ANTONYM", both_ways=True).sum(axis=1) > 0
    heads = _edges(graph, "SIMILAR_TO", both_ways=True) * is_head * ~is_head[:, None]
    heads = heads * (_LARGEST_CLUSTER / np.maximum(heads.sum(axis=0), _LARGEST_CLUSTER))
    return _stored(ancestors * information + _HEAD * heads * information[:, None])


@index("parts-of-speech", 1)
def _parts_of_speech(snapshot: Snapshot) -> Columns:
    from scipy import sparse

    parts = np.array(list(snapshot.graph.nodes["Synset"]["pos"]))
    return _stored(sparse.csr_array(parts[:, None] == list(PARTS_OF_SPEECH), dtype=np.float32))


@index("poles", 2)
def _poles(snapshot: Snapshot) -> Columns:
    from scipy import sparse

    graph, size = snapshot.graph, snapshot.graph.count("Synset")
    pairs = sparse.triu(_edges(graph, "ANTONYM", both_ways=True)).tocoo()
    axes, strength = np.arange(pairs.nnz), np.sqrt(pairs.data)
    poles = sparse.csr_array(
        (np.r_[strength, -strength], (np.r_[pairs.row, pairs.col], np.r_[axes, axes])), (size, pairs.nnz)
    )
    near = sparse.eye_array(size) + _FROM_HYPERNYM * _edges(graph, "HYPERNYM")
    for type, share in _THROUGH.items():
        near += share * _edges(graph, type, both_ways=True)
    return _stored(near @ poles)


def _edges(graph: Graph, type: str, *, both_ways: bool = False) -> "sparse.csr_array":
    """A relation's weights. One above 1 makes a kind no more of a kind, and an opposite no more opposite."""
    from lexwalk.relatedness.snapshot.matrices import edge_matrix, without_loops

    edges = without_loops(edge_matrix(graph, relation(type))).minimum(1)
    return edges.maximum(edges.T) if both_ways else edges


def _stored(matrix: "sparse.csr_array") -> Columns:
    rows = matrix.tocsr()
    return {
        "indptr": rows.indptr.astype(np.int32),
        "indices": rows.indices.astype(np.int32),
        "values": rows.data.astype(np.float32),
        "lengths": np.sqrt(rows.power(2).sum(axis=1)).astype(np.float32),
        "width": np.array([rows.shape[1]]),
    }


@kernel(error_model="numpy")
def _sum_rows(rows: Vectors, senses: Seeds, unit: bool) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For each word the sum of its senses' rows, with either the sum or the senses' weights scaled to length 1."""
    most = 0
    for sense in senses.nodes:
        most += rows.indptr[sense + 1] - rows.indptr[sense]
    starts, indices, values = (
        np.zeros(len(senses.bounds), np.int64),
        np.empty(most, np.int32),
        np.empty(most, np.float32),
    )
    columns, terms = np.empty(most, np.uint32), np.empty(most, np.float32)
    for word in range(len(starts) - 1):
        count, squares = 0, 0.0
        for i in range(senses.bounds[word], senses.bounds[word + 1]):
            weight = senses.priors[i] ** _SENSE_POWER
            squares += weight * weight
            for k in range(rows.indptr[senses.nodes[i]], rows.indptr[senses.nodes[i] + 1]):
                columns[count], terms[count] = rows.indices[k], weight * rows.values[k]
                count += 1
        distinct, sums = sum_terms(columns[:count], terms[:count], rows.width, unit)
        starts[word + 1], length = starts[word] + len(sums), 1.0 if unit else np.sqrt(squares)
        for k in range(len(sums)):
            indices[starts[word] + k], values[starts[word] + k] = distinct[k], sums[k] / length
    return starts, indices[: starts[-1]], values[: starts[-1]]
