"""Three learners that each score a text for each label. Their errors differ, so their scores are added up."""

import numpy as np
from scipy import linalg, sparse

from lexwalk.relatedness.search.classifier_features import Features
from lexwalk.relatedness.search.quantised import unit

_SHARPNESS, _RIDGE, _SHARING = 2.0, 0.05, 2.0
_MOST_LANDMARKS = 2000
_BLOCK = 2000
_NAME_COUNT, _SMOOTHING = 4, 0.3


class Evidence:
    """Fitted on examples, whose `labels` are numbers from 0. Those marked in `named` are the labels' own names."""

    def __init__(self, examples: Features, labels: np.ndarray, named: np.ndarray) -> None:
        members = sparse.csr_array((np.ones(len(labels), np.float32), (np.arange(len(labels)), labels)))
        self._centroids = [unit(members.T @ view) for view in examples.views]
        fitted = zip(examples.views, self._centroids, strict=True)
        self._ridges = [_KernelRidge(view, members, centroids) for view, centroids in fitted]
        self._bayes = _NaiveBayes(examples, sparse.diags_array(np.where(named, _NAME_COUNT, 1.0)) @ members)

    def of(self, texts: Features) -> np.ndarray:
        """An array of texts by labels by kinds: naive Bayes, and for each view the ridge and the centroid's cosine."""
        kinds = [self._bayes.scores(texts)]
        for view, ridge, centroids in zip(texts.views, self._ridges, self._centroids, strict=True):
            kinds += [ridge.scores(view), view @ centroids.T]
        return np.stack(kinds, axis=-1)


class _KernelRidge:
    """Ridge regression on the labels, with a Gaussian kernel. An example counts a little for labels like its own.

    With many examples, the function is built on an even sample of them (Nystrom's method), and still fitted to all.
    """

    def __init__(self, vectors: np.ndarray, members: sparse.csr_array, centroids: np.ndarray) -> None:
        by_label = np.argsort(members.indices, kind="stable")
        picks = np.linspace(0, len(vectors) - 1, min(len(vectors), _MOST_LANDMARKS)).round().astype(int)
        self._landmarks = vectors[by_label[picks]]
        own = self._kernel(self._landmarks).astype(float) + 1e-4 * np.eye(len(picks))  # Examples may be equal.
        if len(picks) == len(vectors):
            system, targets = own + _RIDGE * np.eye(len(picks)), members[by_label].toarray()
        else:
            system, targets = _RIDGE * own, np.zeros((len(picks), members.shape[1]))
            for start in range(0, len(vectors), _BLOCK):
                block = self._kernel(vectors[start : start + _BLOCK]).astype(float)
                system += block.T @ block
                targets += block.T @ members[start : start + _BLOCK]
        weights = linalg.cho_solve(linalg.cho_factor(system), targets).astype(np.float32)
        weights += _SHARING * weights @ (centroids @ centroids.T) ** 2
        self._weights = weights - weights.mean(axis=1, keepdims=True)

    def scores(self, vectors: np.ndarray) -> np.ndarray:
        return self._kernel(vectors) @ self._weights

    def _kernel(self, vectors: np.ndarray) -> np.ndarray:
        return np.exp(_SHARPNESS * (vectors @ self._landmarks.T - 1))


class _NaiveBayes:
    """Naive Bayes in which a word of an example also counts for the words that are like it."""

    def __init__(self, examples: Features, members: sparse.csr_array) -> None:
        counts = sparse.csr_array((examples.weights > 0).T @ members)
        used = np.flatnonzero(np.diff(counts.indptr))
        self._words = examples.words[used]
        self._shares = (counts[used] @ sparse.diags_array(1 / np.maximum(counts.sum(axis=0), 1))).astype(np.float32)

    def scores(self, texts: Features) -> np.ndarray:
        used = np.unique(texts.weights.indices)
        scores = np.zeros((len(texts.parsed), self._shares.shape[1]), np.float32)
        for start in range(0, len(used), _BLOCK):
            block = used[start : start + _BLOCK]
            cosines = np.maximum(self._words @ texts.words[block].T, 0)
            likelihoods = (self._shares.T @ (cosines * cosines * cosines)).T
            ratios = likelihoods / (likelihoods.mean(axis=1, keepdims=True) + 1e-5)
            scores += texts.weights[:, block] @ np.log((ratios + _SMOOTHING) / (1 + _SMOOTHING))
        # The words of a text are not independent, so their evidence grows more slowly than their number.
        return scores / np.sqrt(np.maximum(texts.weights.sum(axis=1), 1e-9))[:, None]
