"""The word similarity of STASIS and FAST, exp(-alpha l) tanh(beta h), on WordNet or on a fuzzy scale."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from lexwalk.degrees import CLASS_WIDTH, level
from lexwalk.relatedness.baselines.hierarchy import Taxonomy
from lexwalk.relatedness.compiled import in_parallel, kernel
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.schema import SENSE

_CACHED_WORDS = 50_000


class Words(NamedTuple):
    """A batch of words as arrays, for the kernels. The ancestors of word i are at `starts[i] : starts[i + 1]`."""

    starts: np.ndarray
    ancestors: np.ndarray
    """Synset rows. A value of `len(heights)` or more stands for a lemma of one of the word's synsets."""
    nearness: np.ndarray
    """exp(-alpha steps)."""
    steps: np.ndarray
    """The fewest edges from any sense up to that ancestor."""
    values: np.ndarray
    """A column for each fuzzy category, and NaN where the word is not on it."""
    levels: np.ndarray
    heights: np.ndarray
    """tanh(beta depth) for each synset."""
    alpha: float
    beta: float
    nodes: int


class Ancestry:
    """The ancestors of all the senses of a word together. Get it with `snapshot.view(Ancestry)`."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.taxonomy, senses = snapshot.view(Taxonomy), snapshot.graph.table(SENSE)
        order, synsets = np.argsort(senses["end"], kind="stable"), len(self.taxonomy.depth)
        self._members = senses["start"][order] + synsets
        self._first = np.searchsorted(senses["end"][order], np.arange(synsets))
        self.nodes = synsets + snapshot.graph.count("TokenPOS")
        self.of = lru_cache(_CACHED_WORDS)(self._gather)

    def _gather(self, synsets: tuple[int, ...]) -> np.ndarray:
        found: dict[int, int] = {}
        for synset in synsets:
            for ancestor, steps in self.taxonomy.ancestors(synset).items():
                found[ancestor] = min(steps, found.get(ancestor, steps))
            found |= dict.fromkeys(self._members[self._first[synset] : self._first[synset + 1]].tolist(), 0)
        return np.array([list(found), list(found.values())], np.int32)


class Similarity:
    """Equation 1 of Chandran et al., with its two parameters set."""

    def __init__(self, snapshot: Snapshot, alpha: float, beta: float) -> None:
        self._ancestry, self._alpha, self._beta = snapshot.view(Ancestry), alpha, beta
        self._heights = np.tanh(beta * self._ancestry.taxonomy.depth)

    def words(self, senses: Sequence[tuple[int, ...]], values: np.ndarray) -> Words:
        """Pack words, given the synsets of each and its row of fuzzy values."""
        lists = list(map(self._ancestry.of, senses))
        ancestors, steps = np.concatenate(lists, axis=1)
        starts, nearness = np.cumsum([0, *(each.shape[1] for each in lists)]), np.exp(-self._alpha * steps)
        levels = np.zeros(values.shape, np.int8)
        graded = ~np.isnan(values)
        levels[graded] = list(map(level, values[graded]))
        parameters = self._heights, self._alpha, self._beta, self._ancestry.nodes
        return Words(starts, ancestors, nearness, steps, values, levels, *parameters)


def pair_similarities(words: Words, left: np.ndarray, right: np.ndarray) -> np.ndarray:
    """The similarity of words `left[i]` and `right[i]`. It is NaN if they share no scale and no ancestor."""
    return np.concatenate(in_parallel(lambda a, b: _pairs(words, left[a:b], right[a:b]), len(left), 20_000))


@kernel
def _pairs(words: Words, left: np.ndarray, right: np.ndarray) -> np.ndarray:
    scores, marks = np.empty(len(left)), np.zeros(words.nodes, np.int32)
    for i in range(len(left)):
        mark(words, left[i], marks)
        scores[i] = similarity(words, left[i], right[i], marks)
        unmark(words, left[i], marks)
    return scores


@kernel
def mark(words: Words, word: int, marks: np.ndarray) -> None:
    """Record in `marks` where each of a word's ancestors is stored, so that `similarity` finds them at once."""
    for at in range(words.starts[word], words.starts[word + 1]):
        marks[words.ancestors[at]] = at + 1


@kernel
def unmark(words: Words, word: int, marks: np.ndarray) -> None:
    for at in range(words.starts[word], words.starts[word + 1]):
        marks[words.ancestors[at]] = 0


@kernel
def similarity(words: Words, marked: int, other: int, marks: np.ndarray) -> float:
    """The similarity on a scale that both words share, or else on WordNet, or NaN. Call `mark` on the first word."""
    best = -1.0
    for scale in range(words.values.shape[1]):
        length = abs(words.values[marked, scale] - words.values[other, scale]) / CLASS_WIDTH
        if not math.isnan(length):
            first, second = words.levels[marked, scale], words.levels[other, scale]
            depth = 1 + (min(abs(first), abs(second)) if first * second > 0 else 0)
            best = max(best, math.exp(-words.alpha * length) * math.tanh(words.beta * depth) if length else 1.0)
    if best >= 0:
        return best
    highest, share_a_word = -1.0, False
    for at in range(words.starts[other], words.starts[other + 1]):
        ancestor = words.ancestors[at]
        if not marks[ancestor]:
            continue
        if ancestor >= len(words.heights):
            share_a_word = True
        elif words.steps[at] == 0 and words.steps[marks[ancestor] - 1] == 0:
            return 1.0
        else:
            highest = max(highest, words.heights[ancestor])
            best = max(best, words.nearness[at] * words.nearness[marks[ancestor] - 1] * words.heights[ancestor])
    if best < 0:
        return math.nan
    return max(best, math.exp(-words.alpha) * highest) if share_a_word else best
