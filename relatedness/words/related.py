"""The `related` measure, from two words' lifts and shared ancestors, and what `similar` shares with it."""

from abc import abstractmethod
from collections.abc import Hashable, Iterable, Sequence
from itertools import product
from typing import Any

import numpy as np

from lexwalk.relatedness.lexicon.lexicon import Word
from lexwalk.relatedness.lexicon.readings import Reading
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.relatedness.walks.lift import Lift
from lexwalk.relatedness.walks.shares import Shares, divided
from lexwalk.relatedness.walks.synset_walks import WALKS
from lexwalk.relatedness.walks.usage_lift import UsageLift, with_usage
from lexwalk.relatedness.walks.usage_steps import usage_steps
from lexwalk.relatedness.walks.vectors import Space, Vectors
from lexwalk.relatedness.words.ancestry import WeightedAncestry
from lexwalk.relatedness.words.composition import Composer
from lexwalk.relatedness.words.taught_scorer import TaughtScorer

_TILE = 2500
"""A matrix is scored in squares of this many words, whose vectors fit in the cache."""


class LiftScorer(TaughtScorer):
    """Combines two words' dot products in the lift and in other vector spaces. Words with equal senses score 1."""

    longest_chunk = 1_000_000

    def __init__(self, snapshot: Snapshot, walk: type[Lift], usage: float, *others: Space) -> None:
        super().__init__(snapshot)
        self.usage, self.lift = usage, with_usage(snapshot, walk, usage)
        self._spaces = (self.lift, *others)
        self._composer = snapshot.view(Composer)

    @abstractmethod
    def combine(self, *products: np.ndarray) -> np.ndarray:
        """The scores, from the products in each space."""

    def prepare(self, item: Word) -> Reading:
        reading = self._composer.read(item)
        if reading.synsets or self.lift is not self.lift.wordnet:
            return reading
        # With no usage links, a word that has only them is built from its parts, or is unknown.
        return (isinstance(item, str) and self._composer.senses_of(item)) or self.lexicon.read(item)

    def untaught_pairs(self, items: Sequence[Reading], left: np.ndarray, right: np.ndarray) -> np.ndarray:
        if len(left) == 1:  # For one pair, arrays cost as much as the products do.
            a, b = items[left[0]], items[right[0]]
            products: list[Any] = [space.product(a, b) for space in self._spaces]
            return np.array([1.0 if a.meaning == b.meaning else self.combine(*products)])
        scores = self.combine(*(space.products(items, left, right) for space in self._spaces))
        meanings = _numbered(item.meaning for item in items)
        scores[meanings[left] == meanings[right]] = 1
        return scores

    def untaught_matrix(self, rows: Sequence[Reading], columns: Sequence[Reading]) -> np.ndarray:
        down, across = np.split(_numbered(item.meaning for item in (*rows, *columns)), [len(rows)])
        scores = np.empty((len(rows), len(columns)))
        for top, side in product(range(0, len(rows), _TILE), range(0, len(columns), _TILE)):
            these, those = slice(top, top + _TILE), slice(side, side + _TILE)
            tile = self.combine(*(space.table(rows[these], columns[those]) for space in self._spaces))
            scores[these, those] = np.where(down[these, None] == across[those], 1, tile)
        return scores

    def estimates(self, query: Reading, senses: Vectors, seeds: Vectors, in_use: np.ndarray) -> np.ndarray:
        """The query's approximate score with each word.

        A word is given as the weights of its senses, those of its usage walk's seeds, and the length of that walk.
        """
        lift = self.lift
        cosines, *others = (senses.times(space.estimates(query)) for space in (lift.wordnet, *self._spaces[1:]))
        if isinstance(lift, UsageLift):
            has_senses = np.diff(senses.indptr) > 0
            lengths = np.sqrt(has_senses + (lift.weight * in_use) ** 2 + 1e-9, dtype=np.float32)
            cosines = (cosines + lift.weight * in_use * seeds.times(lift.estimates(query))) / lengths
        return self.combine(cosines, *others)


def association(cosine: np.ndarray, ancestry: np.ndarray) -> np.ndarray:
    """sqrt(c + (1 - c) k): shared ancestors make up a part of what the walk's cosine lacks.

    >>> float(association(0.2, 0.2).round(3))
    0.6
    """
    return np.sqrt(np.minimum(cosine + (1 - cosine) * ancestry, 1))


class Related(LiftScorer):
    def __init__(self, snapshot: Snapshot, *, usage: float = 1.0) -> None:
        with snapshot.building(WALKS[Lift.walk], usage_steps):
            super().__init__(snapshot, Lift, usage, snapshot.view(WeightedAncestry))

    def combine(self, *products: np.ndarray) -> np.ndarray:
        return association(products[0], products[1])

    def untaught_shares(self, first: Reading, second: Reading) -> Shares:
        """Both products are sums over nodes, so the whole score is one too."""
        score = self.untaught_pairs([first, second], np.array([0]), np.array([1]))[0]
        (visited, walk), (ancestors, kin) = (space.terms(first, second) for space in self._spaces)
        kin = kin / (kin.sum() or 1) * max(score**2 - walk.sum(), 0)
        synsets, places = np.unique(np.r_[visited, ancestors], return_inverse=True)
        return Shares(*divided(score, synsets, np.bincount(places, np.r_[walk, kin])), {})


def _numbered(keys: Iterable[Hashable]) -> np.ndarray:
    """A number for each key, counting from 0 and the same for equal keys."""
    seen: dict[Hashable, int] = {}
    return np.array([seen.setdefault(key, len(seen)) for key in keys], np.int64)
