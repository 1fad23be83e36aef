"""Word vectors that the measures use beside the walk: for shared ancestors, parts of speech and antonymy."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import chain
from typing import TYPE_CHECKING

import numpy as np

from lexwalk.graph import Graph
from lexwalk.relatedness.compiled import kernel
from lexwalk.relatedness.lexicon.readings import Reading
from lexwalk.relatedness.snapshot.columns import Columns
from lexwalk.relatedness.snapshot.snapshot import Index, Snapshot, index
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

    block = 100_000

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
        senses = np.array(synsets, np.int64), np.array(weights, np.float64)
        return _sum_rows(*self._rows[:3], *senses, self._unit)

    def vectors(self, readings: Sequence[Reading]) -> Vectors:
        bounds = np.cumsum([0, *(len(reading.synsets) for reading in readings)])
        senses = np.fromiter(chain.from_iterable(reading.synsets for reading in readings), np.int64)
        priors = np.fromiter(chain.from_iterable(reading.weights for reading in readings), np.float64)
        indptr, indices, values = _sum_for_each(*self._rows[:3], bounds, senses, priors, self._unit)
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

    def _summed(self, synsets: tuple[int, ...], weights: tuple[float, ...]) -> Row:
        indices, values = super()._summed(synsets, weights)
        return indices, values * self._roots[indices]

    def vectors(self, readings: Sequence[Reading]) -> Vectors:
        vectors = super().vectors(readings)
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
        self._any = np.arange(self.width, dtype=np.int32), np.ones(self.width, np.float32)

    def row(self, reading: Reading) -> Row:
        """A word with no senses may be of any part of speech."""
        return super().row(reading) if reading.synsets else self._any

    def vectors(self, readings: Sequence[Reading]) -> Vectors:
        if all(reading.synsets for reading in readings):
            return super().vectors(readings)
        return Space.vectors(self, readings)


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


@kernel
def _sum_rows(
    indptr: np.ndarray, indices: np.ndarray, values: np.ndarray, senses: np.ndarray, priors: np.ndarray, unit: bool
) -> tuple[np.ndarray, np.ndarray]:
    """The sum of the senses' rows, with either the sum or the senses' weights scaled to length 1."""
    weights = priors**_SENSE_POWER
    terms = [
        (indices[k], weights[i] * values[k]) for i, s in enumerate(senses) for k in range(indptr[s], indptr[s + 1])
    ]
    terms.sort()
    columns, sums, last = np.empty(len(terms), np.int32), np.zeros(len(terms)), -1
    for column, value in terms:
        last += last < 0 or column != columns[last]
        columns[last] = column
        sums[last] += value
    length = np.sqrt(((sums if unit else weights) ** 2).sum())
    return columns[: last + 1], (sums[: last + 1] / length).astype(np.float32)


@kernel
def _sum_for_each(
    indptr: np.ndarray,
    indices: np.ndarray,
    values: np.ndarray,
    bounds: np.ndarray,
    senses: np.ndarray,
    priors: np.ndarray,
    unit: bool,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """`_sum_rows` for the senses between each two bounds, as the arrays of `Vectors`."""
    most = (indptr[senses + 1] - indptr[senses]).sum()
    starts, columns, sums = np.zeros(len(bounds), np.int64), np.empty(most, np.int32), np.empty(most, np.float32)
    for i in range(len(bounds) - 1):
        own = slice(bounds[i], bounds[i + 1])
        row = _sum_rows(indptr, indices, values, senses[own], priors[own], unit)
        starts[i + 1] = starts[i] + len(row[0])
        for k in range(len(row[0])):
            columns[starts[i] + k], sums[starts[i] + k] = row[0][k], row[1][k]
    return starts, columns[: starts[-1]], sums[: starts[-1]]
