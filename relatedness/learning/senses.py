"""The predominant sense of each noun in a collection, in the manner of McCarthy et al. 2004.

A sense is judged by its walk's cosine with the words that its noun is used with, and with the collection's key words.
It reads WordNet's links and sense weights alone, so what was learned or pinned before has no say.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from lexwalk.relatedness.lexicon.lexicon import Lexicon
from lexwalk.relatedness.snapshot.matrices import strongest
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.relatedness.walks.lift import Lift

_PRIOR, _NEIGHBORS, _DOMAIN = 0.5, 3.0, 2.0
"""The weights of a sense's log prior, and of its log fit to the noun's neighbours and to the key words."""
_ROUNDS, _COARSENESS, _LEAST_FIT = 2, 4, 0.003
_ENTRIES = 200
"""Of a word's vector, which bounds the time."""


class Sense(NamedTuple):
    synset: int
    prior: float
    """Its share of the noun in WordNet."""
    probability: float
    """The same in the collection."""


def predominant_senses(
    snapshot: Snapshot, words: Sequence[str], parts: Sequence[str], association: sparse.csr_array, keyness: np.ndarray
) -> dict[str, Sense]:
    """The likeliest sense of each known word, among those of the parts of speech that `parts` gives it."""
    lexicon = snapshot.view(Lexicon)
    known = lexicon.vocabulary
    found = [
        (at, synset, weight)
        for at, (word, own) in enumerate(zip(words, parts, strict=True))
        for row in (known.rows.get(f"{word}#{pos}") for pos in own)
        if row is not None
        for synset, weight in zip(known.synset[known.senses(row)], known.weight[known.senses(row)], strict=True)
        if weight >= known.total[row] * 1e-4 and weight
    ]
    if not found:
        return {}
    owners, synsets, weights = map(np.array, zip(*found, strict=True))
    priors = chances = weights / np.bincount(owners, weights)[owners]
    senses = snapshot.view(Lift).vectors(list(map(lexicon.synset, synsets.tolist())), _COARSENESS).to_scipy()
    for _ in range(_ROUNDS):  # In the second, the neighbours are taken in the senses that the first found.
        meanings = sparse.csr_array((chances, (owners, np.arange(len(owners)))), (len(words), len(owners))) @ senses
        near, domain = _fits(senses, owners, strongest(meanings.astype(np.float32), _ENTRIES), association, keyness)
        odds = priors**_PRIOR * (near + _LEAST_FIT) ** _NEIGHBORS * (domain + _LEAST_FIT) ** _DOMAIN
        chances = odds / np.bincount(owners, odds)[owners]
    best = {words[owners[at]]: at for at in np.argsort(chances, kind="stable").tolist()}
    return {word: Sense(int(synsets[at]), float(priors[at]), float(chances[at])) for word, at in best.items()}


def _fits(
    senses: sparse.csr_array, owners: np.ndarray, meanings: sparse.csr_array, near: sparse.csr_array, key: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Each sense's mean cosine with its word's neighbours, and with the key words other than its own."""
    by_neighbors, own = np.zeros(len(owners)), (senses * meanings[owners]).sum(axis=1)
    for rows in np.array_split(np.arange(len(owners)), len(owners) // 1000 + 1):
        words, places = np.unique(owners[rows], return_inverse=True)
        by_neighbors[rows] = (senses[rows] * (near[words] @ meanings)[places]).sum(axis=1)
    by_domain = (senses @ (key @ meanings) - own * key[owners]) / (key.sum() or 1)
    return by_neighbors / np.maximum(near.sum(axis=1), 1e-9)[owners], np.maximum(by_domain, 0)
