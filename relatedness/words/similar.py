"""The `similar` measure: likeness, from a walk, shared ancestors and antonymy."""

from collections.abc import Mapping

import numpy as np

from lexwalk.relatedness.reading import Reading
from lexwalk.relatedness.snapshot import Snapshot
from lexwalk.relatedness.words.concepts import FITTED
from lexwalk.relatedness.words.kinship import Ancestry, Polarity
from lexwalk.relatedness.words.lift import Likeness
from lexwalk.relatedness.words.related import LiftScorer
from lexwalk.relatedness.words.shares import Shares


def terms(
    cosine: np.ndarray, ancestry: np.ndarray, polarity: np.ndarray, weights: Mapping[str, float] = FITTED["similar"]
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """What the walk adds, what shared ancestors add, and the share of both that opposite poles take away.

    >>> [float(term) for term in terms(0.25, 1.0, -0.125, {"ancestry": 0.5, "opposition": 0.5, "most lost": 0.9})]
    [0.25, 0.5, 0.25]
    """
    walk = (1 - weights["ancestry"]) * np.sqrt(np.minimum(cosine, 1))
    kin = weights["ancestry"] * np.sqrt(np.minimum(ancestry, 1))
    return walk, kin, np.minimum(weights["opposition"] * np.cbrt(np.maximum(-polarity, 0)), weights["most lost"])


class Similar(LiftScorer):
    def __init__(self, snapshot: Snapshot) -> None:
        super().__init__(snapshot, snapshot.view(Likeness), snapshot.view(Ancestry), snapshot.view(Polarity))

    def combine(self, *products: np.ndarray) -> np.ndarray:
        walk, kin, lost = terms(products[0], products[1], products[2])
        return np.minimum(walk + kin, 1) * (1 - lost)

    def shares(self, first: Reading, second: Reading) -> Shares:
        cosine, ancestry, polarity = (np.array(space.product(first, second)) for space in self._spaces)
        walk, kin, lost = map(float, terms(cosine, ancestry, polarity))
        if first.meaning == second.meaning:
            walk = 1 - kin
        others = {"senses and ancestors in common": kin, "opposite meanings": -lost * (walk + kin)}
        return Shares(*self._spread(first, second, walk), {name: term for name, term in others.items() if term})
