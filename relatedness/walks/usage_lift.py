"""A word's vector with its usage: the lift on WordNet, plus the root of a two-step walk on the usage links."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from lexwalk.checks import number
from lexwalk.relatedness.compiled import kernel
from lexwalk.relatedness.lexicon.readings import Reading
from lexwalk.relatedness.lexicon.vocabulary import Vocabulary
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.relatedness.walks.lift import CACHED_COARSE, CACHED_FULL, Lift, LiftSpace
from lexwalk.relatedness.walks.push import Scratch, mark, take_marked
from lexwalk.relatedness.walks.synset_walks import FITTED
from lexwalk.relatedness.walks.usage_steps import usage_steps
from lexwalk.relatedness.walks.vectors import Row, Vectors
from lexwalk.schema import USED_WITH

Seeds = tuple[tuple[int, float], ...]
"""Nodes and their shares."""

AFTER_STEPS = (0.36, 0.36, 0.28)
"""How likely the walk is to stop after 0, 1 and 2 steps."""
_AS_SUCH = 0.1
"""The prior of a word's links that name no sense, beside the priors of its senses."""
WEAK = 0.01
"""Where a word's links are this strong in all, they count half. One stray link must not define a rare sense."""
COARSENESS = 2
"""The links reach what the far fringe of the lift would, so the push can stop at half its size."""
_LEAST_CHANCE = 2e-4
"""For each step of coarseness past 1, the chance below which a node is left out."""


def with_usage(snapshot: Snapshot, walk: type[Lift] = Lift, usage: float = 1, weight: float | None = None) -> LiftSpace:
    """A walk's vectors, with the usage links at `usage` times their weight. At 0, WordNet's alone.

    The `weight` is by default the one that was fitted for the walk.
    """
    if not number("usage", usage, 0, 100) or USED_WITH not in snapshot.graph.edges:
        return snapshot.view(walk)
    make = _Maker(walk, usage * (weight or FITTED["usage"][walk.walk]))
    return snapshot.view(make) if usage == 1 else make(snapshot)  # A caller's own values must not pile up.


@dataclass(frozen=True)
class _Maker:
    walk: type[Lift]
    weight: float

    def __call__(self, snapshot: Snapshot) -> "UsageLift":
        return UsageLift(snapshot, snapshot.view(self.walk), self.weight)


class UsageLift(LiftSpace):
    """Its columns are the nodes of `usage_steps`: the synsets, and then the words in `tokens`."""

    def __init__(self, snapshot: Snapshot, lift: Lift, weight: float) -> None:
        columns = snapshot.view(usage_steps)
        self.wordnet, self.weight, self.tokens, self.strength = lift, weight, columns["tokens"], columns["strength"]
        super().__init__(len(self.strength))
        self.steps, self.loose = (
            Vectors(columns[f"{kind}indptr"], columns[f"{kind}indices"], columns[f"{kind}chances"], self.width)
            for kind in ("", "loose ")
        )
        self._node_of = dict(zip(self.tokens.tolist(), range(lift.width, self.width), strict=True))
        self._token_of = snapshot.view(Vocabulary).token_of
        self._full, self._coarse = lru_cache(CACHED_FULL)(self._joined), lru_cache(CACHED_COARSE)(self._joined)

    def row(self, reading: Reading, coarseness: float = 1) -> Row:
        cached = self._full if coarseness == 1 else self._coarse
        # A foreign word is given as its synsets, but as for any word, its senses' weights are only priors.
        starts = reading.starts if reading.is_spelling else ()
        chosen = tuple((row, share) for label, row, share in starts if label == "Synset")
        return cached(reading.synsets, reading.weights, self.words_as_such(reading), chosen, coarseness)

    def words_as_such(self, reading: Reading) -> Seeds:
        """The node and the prior of each word that the reading starts from. A sense starts from none."""
        priors: dict[int, float] = {}
        for label, row, share in reading.starts:
            if share and (node := self._node_of.get(self._token_of(label, row))):
                has_senses = label == "TokenPOS" or sum(reading.weights) > 1 - 1e-6
                priors[node] = priors.get(node, 0) + share * (_AS_SUCH if has_senses else 1)
        return tuple(priors.items())

    def _joined(
        self, synsets: Sequence[int], priors: Sequence[float], words: Seeds, chosen: Seeds, coarseness: float
    ) -> Row:
        """`chosen` are the senses that a context, a pin or the caller chose, and their shares of the `priors`."""
        if not hasattr(self._threads, "scratch"):
            self._threads.scratch = Scratch.of(self.width)
        nodes, given = (*synsets, *(node for node, _ in words)), dict(chosen)
        shares = np.array([(*priors, *(prior for _, prior in words)), [given.get(node, 0.0) for node in nodes]])
        lift = self.wordnet.push(synsets, priors, max(coarseness, COARSENESS))
        walk = *self.steps[:3], *self.loose[:3], self.strength, np.array(nodes, np.int64), *shares
        least = _LEAST_CHANCE * (coarseness - 1)
        return _joined_vector(*lift, *walk, self.weight, least, *self._threads.scratch)

    def estimates(self, reading: Reading) -> np.ndarray:
        """A quick estimate of the word's product with the usage walk from every node, scaled so that the best gets 1.

        It is the mean of the root of the word's vector over that walk.
        """
        reached = np.sqrt(self.dense(reading))
        total = AFTER_STEPS[0] * reached
        for share in AFTER_STEPS[1:]:
            reached = self.steps.times(reached)
            total += share * reached
        return total / (total.max() or 1)

    def forget(self) -> None:
        self._full.cache_clear()
        self._coarse.cache_clear()


@kernel
def _joined_vector(
    synsets: np.ndarray,
    lifts: np.ndarray,
    indptr: np.ndarray,
    indices: np.ndarray,
    chances: np.ndarray,
    loose_indptr: np.ndarray,
    loose_indices: np.ndarray,
    loose_chances: np.ndarray,
    strength: np.ndarray,
    seeds: np.ndarray,
    priors: np.ndarray,
    chosen: np.ndarray,
    weight: float,
    least: float,
    stopped: np.ndarray,
    lifted: np.ndarray,
    marks: np.ndarray,
    queue: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """The unit vector of lift + weight * sqrt(p), where p is the chance that the walk stops at a node.

    A seed's mass is the root of its prior times its strength, so a sense in wide use counts for more than WordNet's
    counts say. A `chosen` share stays as it is. Chances below `least` are left out.
    """
    masses = np.sqrt(np.maximum(priors - chosen, 0)) * strength[seeds]
    masses *= max(1 - chosen.sum(), 0) / (masses.sum() + WEAK)
    masses += chosen * strength[seeds] / (strength[seeds] + WEAK)
    for i, seed in enumerate(seeds):
        stopped[seed] += AFTER_STEPS[0] * masses[i]
        mark(marks, seed)
        for link in range(loose_indptr[seed], loose_indptr[seed + 1]):
            stopped[loose_indices[link]] += AFTER_STEPS[1] * masses[i] * loose_chances[link]
            mark(marks, loose_indices[link])
        for first in range(indptr[seed], indptr[seed + 1]):
            via, mass = indices[first], masses[i] * chances[first]
            stopped[via] += AFTER_STEPS[1] * mass
            mark(marks, via)
            for second in range(np.uint64(indptr[via]), np.uint64(indptr[via + 1])):
                stopped[np.uint32(indices[second])] += np.float32(AFTER_STEPS[2] * mass) * chances[second]
                mark(marks, indices[second])
    for i, synset in enumerate(synsets):
        lifted[synset] = lifts[i]
        mark(marks, synset)
    marked = take_marked(marks, queue)
    nodes, values, kept = np.empty(marked, np.int32), np.empty(marked, np.float32), 0
    for node in queue[:marked]:
        nodes[kept], values[kept] = node, lifted[node] + weight * np.sqrt(stopped[node]) * (stopped[node] > least)
        lifted[node] = stopped[node] = 0
        kept += values[kept] > 0
    values = values[:kept]
    values /= np.sqrt((values * values).sum())
    return nodes[:kept], values
