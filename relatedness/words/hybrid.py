"""The `hybrid` measure: `related` mixed with a small embedding model, which also knows words that the graph lacks."""

import threading
from collections import OrderedDict
from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np

from lexwalk.errors import UnknownWordError
from lexwalk.relatedness.lexicon.lexicon import Word
from lexwalk.relatedness.lexicon.readings import Reading
from lexwalk.relatedness.lexicon.written_forms import is_notation, spellings_of
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.relatedness.walks.shares import Shares
from lexwalk.relatedness.walks.synset_walks import FITTED
from lexwalk.relatedness.words.embedding import Embedder, load_embedder
from lexwalk.relatedness.words.related import Related
from lexwalk.relatedness.words.taught_scorer import TaughtScorer
from lexwalk.settings import PathLike
from lexwalk.text.forms import fold

_FRAMES = ("a photo of a {}", "the word {}")
"""The model was trained on sentences, and places a word better inside a phrase."""
_CACHED_WORDS = 20_000
_AT_ONCE = 10_000


def joined(related: np.ndarray, cosine: np.ndarray, weights: Mapping[str, float] = FITTED["hybrid"]) -> np.ndarray:
    """(1 - w) * sqrt(related) + w * the model's cosine. Where `related` is NaN, its root is predicted from the cosine.

    >>> joined(np.array([0.25, np.nan]), np.array([0.7, 0.5]), {"model": 0.5, "intercept": 0.3, "slope": 0.4})
    array([0.6, 0.5])
    """
    walk = np.where(np.isnan(related), weights["intercept"] + weights["slope"] * cosine, np.sqrt(related))
    return np.clip((1 - weights["model"]) * walk + weights["model"] * cosine, 0, 1)


class WordEmbedding:
    """A model's vectors for words, centred on their mean over common words.

    The cache is no `lru_cache`, because the words that it lacks must go through the model in one batch.
    """

    def __init__(self, embedder: Embedder) -> None:
        from wordfreq import top_n_list

        self._embedder, self._lock = embedder, threading.Lock()
        self._centre = self._framed(top_n_list("en", 8000, "small")[500::25]).mean(axis=0)
        self._cache: OrderedDict[str, np.ndarray] = OrderedDict()

    def of_words(self, words: Sequence[Mapping[str, float]]) -> np.ndarray:
        """A unit row for each word, which is given as its spellings and their weights."""
        with self._lock:
            found = {text: self._cache.get(text) for word in words for text in word}
        new = [text for text, vector in found.items() if vector is None]
        vectors = {text: vector for text, vector in found.items() if vector is not None}
        for start in range(0, len(new), _AT_ONCE):
            some = new[start : start + _AT_ONCE]
            vectors.update(zip(some, map(np.copy, self._framed(some) - self._centre), strict=True))
        with self._lock:
            self._cache.update(vectors)
            while len(self._cache) > _CACHED_WORDS:
                self._cache.popitem(last=False)
        rows = np.empty((len(words), self._embedder.width), np.float32)
        for row, word in zip(rows, words, strict=True):
            row[:] = sum(share * vectors[text] for text, share in word.items())
            row /= np.linalg.norm(row)
        return rows

    def _framed(self, words: Sequence[str]) -> np.ndarray:
        return np.sum([self._embedder.embed([frame.format(word) for word in words]) for frame in _FRAMES], axis=0)


_word_embedding = lru_cache(2)(WordEmbedding)


class Hybrid(TaughtScorer):
    """Scores pairs by `joined`. A word that the graph lacks becomes a Reading with no starts."""

    def __init__(self, snapshot: Snapshot, *, model: PathLike | None = None, usage: float = 1.0) -> None:
        super().__init__(snapshot)
        self.usage, self._related = usage, Related(snapshot, usage=usage)
        self._embedding, self.lift = _word_embedding(load_embedder(snapshot, model)), self._related.lift

    def prepare(self, item: Word) -> Reading:
        try:
            return self._related.prepare(item)
        except UnknownWordError:
            if not isinstance(item, str) or is_notation(item) or not any(map(str.isalnum, item)):
                raise
        return Reading(
            item, (), (), (), f"{item!r} is not in {self.snapshot.graph.name}, so the model alone scored it."
        )

    def untaught_pairs(self, items: Sequence[Reading], left: np.ndarray, right: np.ndarray) -> np.ndarray:
        vectors, identities = self._embedded(items)
        cosines = np.empty(len(left))
        for start in range(0, len(left), _AT_ONCE):
            some = slice(start, start + _AT_ONCE)
            cosines[some] = (vectors[left[some]].astype(np.float64) * vectors[right[some]]).sum(axis=1)
        known, related = _known(items), np.full(len(left), np.nan)
        if (both := known[left] & known[right]).any():
            related[both] = self._related.untaught_pairs(items, left[both], right[both])
        return np.where(identities[left] == identities[right], 1, joined(related, cosines))

    def untaught_matrix(self, rows: Sequence[Reading], columns: Sequence[Reading]) -> np.ndarray:
        vectors, identities = self._embedded([*rows, *columns])
        scores = self._related.untaught_matrix(rows, columns)
        scores[~_known(rows)], scores[:, ~_known(columns)] = np.nan, np.nan
        across = vectors[len(rows) :].astype(np.float64).T
        for start in range(0, len(rows), 500):
            block = slice(start, min(start + 500, len(rows)))
            same = identities[block, None] == identities[len(rows) :]
            scores[block] = np.where(same, 1, joined(scores[block], vectors[block] @ across))
        return scores

    def untaught_shares(self, first: Reading, second: Reading) -> Shares:
        score = float(self.untaught_pairs([first, second], np.array([0]), np.array([1]))[0])
        synsets, amounts = np.empty(0, np.int32), np.empty(0)
        if first.starts and second.starts:
            synsets, amounts, _ = self._related.untaught_shares(first, second)
            amounts = (1 - FITTED["hybrid"]["model"]) * amounts / np.sqrt(amounts.sum())
        return Shares(synsets, amounts, {"the embedding model": score - float(amounts.sum())})

    def embeddings(self, items: Sequence[Reading]) -> np.ndarray:
        return self._embedding.of_words([spellings_of(self.snapshot.graph, item) for item in items])

    def _embedded(self, items: Sequence[Reading]) -> tuple[np.ndarray, np.ndarray]:
        """Each item's vector, and an id that is equal for items that are the same word."""
        seen: dict[object, int] = {}
        identities = [seen.setdefault((fold(item.text), item.meaning), len(seen)) for item in items]
        return self.embeddings(items), np.array(identities)


def _known(items: Sequence[Reading]) -> np.ndarray:
    return np.array([bool(item.starts) for item in items], bool)
