"""A word's vector with its usage: the lift on WordNet, plus the root of a two-step walk on the usage links."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import repeat
from typing import NamedTuple

import numpy as np

from lexwalk.checks import number
from lexwalk.relatedness.compiled import kernel
from lexwalk.relatedness.lexicon.readings import Reading
from lexwalk.relatedness.lexicon.vocabulary import Vocabulary
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.relatedness.walks.lift import Lift, LiftSpace
from lexwalk.relatedness.walks.prefetch import prefetch_edges
from lexwalk.relatedness.walks.push import Scratch, Seeds, Walk, add_mass, lift_terms
from lexwalk.relatedness.walks.row_sums import sum_terms
from lexwalk.relatedness.walks.synset_walks import FITTED
from lexwalk.relatedness.walks.usage_steps import usage_steps
from lexwalk.relatedness.walks.vectors import Row, Vectors
from lexwalk.schema import USED_WITH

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


class _Usage(NamedTuple):
    steps: Vectors
    loose: Vectors
    strength: np.ndarray
    weight: float
    least: float
    """Chances below this are left out."""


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

    def computed(self, readings: Sequence[Reading], coarseness: float) -> list[Row]:
        nodes, priors, chosen = [], [], list[float]()
        for reading in readings:
            words = self.words_as_such(reading)
            nodes.append((*reading.synsets, *words))
            priors.append((*reading.weights, *words.values()))
            # A context, a pin or the caller may have chosen senses. A foreign word is given as its synsets too, but as
            # for any word, their weights are only priors.
            given = {row: share for label, row, share in reading.starts if label == "Synset" and reading.is_spelling}
            chosen += map(given.get, nodes[-1], repeat(0.0))
        usage = _Usage(self.steps, self.loose, self.strength, float(self.weight), _LEAST_CHANCE * (coarseness - 1))
        push = self.wordnet.model, Seeds.of_senses(readings), *self.wordnet.thresholds(max(coarseness, COARSENESS))
        return _joined_rows(*push, usage, Seeds.of(nodes, priors), np.array(chosen, np.float64), self.scratch)

    def words_as_such(self, reading: Reading) -> dict[int, float]:
        """The node and the prior of each word that the reading starts from. A sense starts from none."""
        priors: dict[int, float] = {}
        for label, row, share in reading.starts:
            if share and (node := self._node_of.get(self._token_of(label, row))):
                has_senses = label == "TokenPOS" or sum(reading.weights) > 1 - 1e-6
                priors[node] = priors.get(node, 0) + share * (_AS_SUCH if has_senses else 1)
        return priors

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


@kernel
def _joined_rows(
    walk: Walk,
    senses: Seeds,
    limit: float,
    floor: float,
    usage: _Usage,
    seeds: Seeds,
    chosen: np.ndarray,
    scratch: Scratch,
) -> list[Row]:
    """Each word's unit vector of lift + weight * sqrt(p), where p is the chance that the walk stops at a node."""
    stopped, nodes, terms = scratch.waiting, scratch.nodes, scratch.terms
    rows = []
    for word in range(len(senses.bounds) - 1):
        count = lift_terms(walk, senses, word, limit, floor, scratch)
        for i in range(count, _walk(usage, seeds, chosen, word, stopped, nodes, count)):
            node = nodes[i]
            chance, stopped[node] = stopped[node], 0
            nodes[count], terms[count] = node, usage.weight * np.sqrt(chance)
            count += np.uint64(chance > usage.least)
        rows.append(sum_terms(nodes[:count], terms[:count], len(stopped), np.bool_(True)))
    return rows


@kernel(error_model="numpy", _nrt=False)
def _walk(
    usage: _Usage,
    seeds: Seeds,
    chosen: np.ndarray,
    word: int,
    stopped: np.ndarray,
    reached: np.ndarray,
    count: np.uint64,
) -> np.uint64:
    """Add to `stopped` the chance that a word's walk stops at each node, as `add_mass` does.

    A seed's mass is the root of its prior times its strength, so a sense in wide use counts for more than WordNet's
    counts say. A `chosen` share stays as it is.
    """
    (indptr, indices, chances, _), loose = usage.steps, usage.loose
    own, free, total = range(seeds.bounds[word], seeds.bounds[word + 1]), 1.0, WEAK
    for i in own:
        free -= chosen[i]
        total += np.sqrt(max(seeds.priors[i] - chosen[i], 0.0)) * usage.strength[seeds.nodes[i]]
        for first in range(indptr[seeds.nodes[i]], indptr[seeds.nodes[i] + 1]):
            prefetch_edges(indices, chances, indptr[indices[first]])
    for i in own:
        seed, strength = np.uint32(seeds.nodes[i]), usage.strength[seeds.nodes[i]]
        mass = np.sqrt(max(seeds.priors[i] - chosen[i], 0.0)) * strength * max(free, 0.0) / total
        mass += chosen[i] * strength / (strength + WEAK)
        count = add_mass(stopped, reached, count, seed, np.float32(AFTER_STEPS[0] * mass))
        count = _step(loose, seed, AFTER_STEPS[1] * mass, stopped, reached, count)
        count = _step(usage.steps, seed, AFTER_STEPS[1] * mass, stopped, reached, count)
        for first in range(indptr[seed], indptr[seed + 1]):
            via = np.uint32(indices[first])
            count = _step(usage.steps, via, AFTER_STEPS[2] * mass * chances[first], stopped, reached, count)
    return count


@kernel(_nrt=False)
def _step(
    steps: Vectors, node: int, mass: float, stopped: np.ndarray, reached: np.ndarray, count: np.uint64
) -> np.uint64:
    for edge in range(np.uint64(steps.indptr[node]), np.uint64(steps.indptr[node + 1])):
        count = add_mass(stopped, reached, count, np.uint32(steps.indices[edge]), np.float32(mass) * steps.values[edge])
    return count
