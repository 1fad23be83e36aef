"""The `similar` measure: how alike two words are, from a walk, shared ancestors and antonymy."""

from collections.abc import Mapping

import numpy as np

from lexwalk.relatedness.lexicon.readings import Reading
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.relatedness.walks.lift import Likeness
from lexwalk.relatedness.walks.shares import Shares, divided
from lexwalk.relatedness.walks.synset_walks import FITTED, WALKS
from lexwalk.relatedness.walks.usage_steps import usage_steps
from lexwalk.relatedness.words.ancestry import Ancestry, PartsOfSpeech, Polarity
from lexwalk.relatedness.words.lessons import SYNONYMOUS
from lexwalk.relatedness.words.related import LiftScorer

SPACES = (Ancestry, Polarity, PartsOfSpeech)

_ACROSS_PARTS_OF_SPEECH = 0.3
"""The share lost by words with no part of speech in common: an act is close to its tool, and still not like it."""


def terms(
    cosine: np.ndarray, ancestry: np.ndarray, polarity: np.ndarray, weights: Mapping[str, float] = FITTED["similar"]
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """What the walk adds, what shared ancestors add, and the share of both that opposite poles take away.

    >>> [float(term) for term in terms(0.25, 1.0, -0.125, {"ancestry": 0.5, "opposition": 0.5, "most lost": 0.9})]
    [0.25, 0.5, 0.25]
    """
    walk = (1 - weights["ancestry"]) * np.sqrt(np.minimum(cosine, 1))
    shared = weights["ancestry"] * np.sqrt(np.minimum(ancestry, 1))
    return walk, shared, np.minimum(weights["opposition"] * np.cbrt(np.maximum(-polarity, 0)), weights["most lost"])


def likeness(
    cosine: np.ndarray,
    ancestry: np.ndarray,
    polarity: np.ndarray,
    parts: np.ndarray,
    weights: Mapping[str, float] = FITTED["similar"],
) -> np.ndarray:
    """The score, from two words' products in the lift and in the `SPACES`."""
    walk, shared, lost = terms(cosine, ancestry, polarity, weights)
    return np.minimum(walk + shared, 1) * (1 - lost) * (1 - _ACROSS_PARTS_OF_SPEECH * (parts == 0))


class Similar(LiftScorer):
    def __init__(self, snapshot: Snapshot, *, usage: float = 1.0) -> None:
        with snapshot.building(WALKS[Likeness.walk], usage_steps):
            super().__init__(snapshot, Likeness, usage, *map(snapshot.view, SPACES))

    def combine(self, *products: np.ndarray) -> np.ndarray:
        return likeness(products[0], products[1], products[2], products[3])

    def taught(self, scores: np.ndarray, lessons: np.ndarray) -> np.ndarray:
        """Two words are no more alike than they are related. Only a lesson near 1 says that they are alike."""
        return np.where(lessons >= SYNONYMOUS, lessons, np.minimum(scores, lessons))

    def untaught_shares(self, first: Reading, second: Reading) -> Shares:
        cosine, ancestry, polarity, parts = (np.array(space.product(first, second)) for space in self._spaces)
        walk, shared, lost = map(float, terms(cosine, ancestry, polarity))
        if first.meaning == second.meaning:
            walk = 1 - shared
        others = {
            "senses and ancestors in common": shared,
            "opposite meanings": -lost * (walk + shared),
            "different parts of speech": 0 if parts else -_ACROSS_PARTS_OF_SPEECH * (1 - lost) * (walk + shared),
        }
        named = {name: term for name, term in others.items() if term}
        return Shares(*divided(walk, *self.lift.terms(first, second)), named)
