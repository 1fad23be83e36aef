"""Latent semantic analysis (Landauer et al. 1998), with each synset's words, definition and examples as a document."""

import zlib
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from lexwalk.relatedness.baselines.stasis import information, unknown_note
from lexwalk.relatedness.lexicon.vocabulary import Vocabulary
from lexwalk.relatedness.reading.reader import Reader
from lexwalk.relatedness.scorer import Scorer
from lexwalk.relatedness.snapshot.columns import Columns
from lexwalk.relatedness.snapshot.snapshot import Snapshot, index
from lexwalk.schema import DEFINED_WITH, ILLUSTRATED_WITH, SENSE

DIMENSIONS = 300

_LEAST_DOCUMENTS = 4
"""A lemma in fewer documents is left out of the matrix. Its vector is folded in from its synsets' documents."""
_SMALL_GRAPH = 10_000
"""A graph with fewer synsets keeps every lemma."""
_POWER_STEPS = 4
_CACHED_WORDS = 20_000
_AT_ONCE = 4096


@index("lsa", 2)
def _space(snapshot: Snapshot) -> Columns:
    """The log-entropy matrix of documents by terms, and a vector for each term."""
    from scipy import sparse

    from lexwalk.relatedness.snapshot.matrices import edge_matrix

    graph = snapshot.graph
    rows: dict[str, int] = {}
    term = np.array([rows.setdefault(name[:-2], len(rows)) for name in snapshot.view(Vocabulary).names])
    counts = (edge_matrix(graph, SENSE) > 0).T.astype(float)
    for kind in (DEFINED_WITH, ILLUSTRATED_WITH):
        counts = counts + edge_matrix(graph, kind, graph.table(kind)["weight"] * graph.table(kind)["count"])
    counts = (counts @ sparse.csr_array((np.ones(len(term)), (np.arange(len(term)), term)))).tocsc()
    kept = np.flatnonzero(np.diff(counts.indptr) >= (_LEAST_DOCUMENTS if counts.shape[0] >= _SMALL_GRAPH else 0))
    documents = log_entropy(counts[:, kept].tocsr()).astype(np.float32)
    lemmas, dimensions = list(rows), min(DIMENSIONS, *documents.shape)
    start = np.array([random_vector(lemmas[column], dimensions) for column in kept])
    return {
        "term": np.where(np.isin(term, kept), np.searchsorted(kept, term), -1).astype(np.int32),
        "vectors": leading_subspace(documents, start).astype(np.float16),
        "indptr": documents.indptr,
        "indices": documents.indices,
        "weights": documents.data,
    }


def log_entropy(counts: Any) -> Any:
    """log(1 + count), times 1 - the entropy of the term over the documents / the most that it could be.

    >>> from scipy.sparse import csr_array
    >>> log_entropy(csr_array([[1.0, 1.0], [0.0, 1.0]])).toarray().round(3)
    array([[0.693, 0.   ],
           [0.   , 0.   ]])
    """
    shares = counts.data / counts.sum(axis=0)[counts.indices]
    entropy = np.bincount(counts.indices, -shares * np.log(shares), counts.shape[1])
    weighted = counts.copy()
    weighted.data = np.log1p(counts.data) * (1 - entropy / np.log(max(counts.shape[0], 2)))[counts.indices]
    return weighted


def leading_subspace(matrix: Any, start: np.ndarray) -> np.ndarray:
    """An orthonormal basis close to the span of the leading right singular vectors, with the shape of `start`.

    Subspace iteration (Halko et al. 2011) takes seconds where scipy's `svds` takes minutes. The basis is not rotated to
    the singular vectors themselves. Cosines do not need that, and a small edit reorders vectors of near-equal value.
    """
    from scipy import linalg

    basis = start
    for _ in range(_POWER_STEPS):
        basis, triangle = linalg.qr(matrix.T @ (matrix @ basis), mode="economic", overwrite_a=True)
        basis *= np.copysign(1, triangle.diagonal())  # QR leaves each column's sign open.
    return basis


def random_vector(lemma: str, dimensions: int) -> np.ndarray:
    """A Gaussian vector seeded by the lemma, so that it is the same in every process and after any edit."""
    return np.random.default_rng(zlib.crc32(lemma.encode(errors="replace"))).standard_normal(dimensions, np.float32)


class Point(NamedTuple):
    vector: np.ndarray
    """Of length 1."""
    words: tuple[str, ...]
    """Sorted. Texts with the same words are the same point."""
    note: str


class Lsa(Scorer[Point]):
    """The cosine of two texts' sums of word vectors, or 0 where it is negative. Word order plays no part."""

    def __init__(self, snapshot: Snapshot) -> None:
        super().__init__(snapshot)
        self._reader, self._vocabulary = snapshot.view(Reader), snapshot.view(Vocabulary)
        self._space = snapshot.view(_space)
        self._vector = lru_cache(_CACHED_WORDS)(self._word_vector)

    def prepare(self, item: Any) -> Point:
        sentence = self._reader.read_words(item)
        tokens = sorted(sentence.tokens, key=lambda token: token.form)
        words = [self._vector(token.lemma, token.pos if token.reading else "", token.frequency) for token in tokens]
        forms = tuple(token.form for token in tokens)
        return Point(_unit(np.add.reduce(words)), forms, unknown_note(sentence))

    def pairs(self, items: Sequence[Point], left: np.ndarray, right: np.ndarray) -> np.ndarray:
        vectors, (ids,) = np.array([item.vector for item in items]), _word_set_ids(items)
        blocks = (slice(start, start + _AT_ONCE) for start in range(0, len(left), _AT_ONCE))
        cosines = [np.einsum("ij,ij->i", vectors[left[at]], vectors[right[at]], dtype=np.float64) for at in blocks]
        return np.where(ids[left] == ids[right], 1, np.concatenate(cosines).clip(0, 1))

    def matrix(self, rows: Sequence[Point], columns: Sequence[Point]) -> np.ndarray:
        first, second = (np.array([item.vector for item in items], np.float64) for items in (rows, columns))
        scores = first @ second.T
        scores[np.equal.outer(*_word_set_ids(rows, columns))] = 1
        return scores.clip(0, 1, out=scores)

    def _word_vector(self, lemma: str, pos: str, frequency: float) -> np.ndarray:
        vector = self._trained(lemma, pos) if pos else None
        if vector is None or not vector.any():
            # A function word, a number or an unknown word is then nearly orthogonal to every other word.
            vector = random_vector(lemma, self._space["vectors"].shape[1])
        return _unit(vector) * np.float32(information(frequency) ** 2)

    def _trained(self, lemma: str, pos: str) -> np.ndarray | None:
        space, words = self._space, self._vocabulary
        if (row := words.rows.get(f"{lemma}#{pos}")) is None:
            return None
        if (term := space["term"][row]) >= 0:
            return space["vectors"][term].astype(np.float32)
        documents = [slice(*space["indptr"][synset : synset + 2]) for synset in words.synset[words.senses(row)]]
        return np.add.reduce([space["weights"][at] @ space["vectors"][space["indices"][at]] for at in documents])


def _unit(vector: np.ndarray) -> np.ndarray:
    return vector / (np.sqrt(vector @ vector) or np.float32(1))


def _word_set_ids(*groups: Sequence[Point]) -> list[np.ndarray]:
    """An id for each point of each group. Points with the same words share an id."""
    numbers: dict[tuple[str, ...], int] = {}
    return [np.array([numbers.setdefault(point.words, len(numbers)) for point in group]) for group in groups]
