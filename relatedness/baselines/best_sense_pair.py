"""From a measure on synsets to one on words: the best pair of their senses."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from itertools import chain

import numpy as np

from lexwalk.cancellation import CANCELLATION
from lexwalk.relatedness.compiled import in_parallel, kernel
from lexwalk.relatedness.lexicon.readings import Reading
from lexwalk.relatedness.scorer import WordScorer

SynsetMeasure = Callable[[np.ndarray, np.ndarray], np.ndarray]
"""Scores synset `first[i]` against `second[i]`, with NaN where it does not apply."""


def sense_lists(readings: Sequence[Reading]) -> tuple[np.ndarray, np.ndarray]:
    """Where the synsets of each reading start, and the synsets end to end."""
    lists = [reading.synsets for reading in readings]
    return np.cumsum([0, *map(len, lists)]), np.fromiter(chain.from_iterable(lists), np.int32)


def best_of_senses(
    measure: SynsetMeasure,
    readings: Sequence[Reading],
    left: np.ndarray,
    right: np.ndarray,
    pos: np.ndarray | None = None,
    *,
    at_once: int = 30_000,
) -> np.ndarray:
    """The highest score of any sense of `readings[left[i]]` with any of `readings[right[i]]`, or NaN.

    Given each synset's `pos`, only senses of one part of speech are paired. `measure` gets some `at_once` pairs a call.
    """
    starts, synsets = sense_lists(readings)
    parts = np.zeros(len(synsets), np.int8) if pos is None else pos[synsets]
    sizes = np.diff(starts)
    work = np.cumsum(sizes[left] * sizes[right])
    bounds = [0, *(np.flatnonzero(np.diff(work // at_once)) + 1), len(left)]
    scores, cancellation = np.full(len(left), np.nan), CANCELLATION.get()

    def score_blocks(start: int, stop: int) -> None:
        for block in map(slice, bounds[start:stop], bounds[start + 1 : stop + 1]):
            cancellation.check()
            first, second, owners = _sense_pairs(starts, synsets, parts, left[block], right[block])
            _keep_highest(scores[block], owners, measure(first, second))

    in_parallel(score_blocks, len(bounds) - 1, 2)
    return scores


class BestSenses(WordScorer):
    """A measure that is defined on synsets."""

    pos: np.ndarray | None = None
    at_once = 30_000

    @abstractmethod
    def synsets(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """Score synset `first[i]` against `second[i]`."""

    def pairs(self, items: Sequence[Reading], left: np.ndarray, right: np.ndarray) -> np.ndarray:
        return best_of_senses(self.synsets, items, left, right, self.pos, at_once=self.at_once)


@kernel
def _sense_pairs(
    starts: np.ndarray, synsets: np.ndarray, parts: np.ndarray, left: np.ndarray, right: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    most = 0
    for i in range(len(left)):
        most += (starts[left[i] + 1] - starts[left[i]]) * (starts[right[i] + 1] - starts[right[i]])
    found, count = np.empty((3, most), np.int64), 0
    for i in range(len(left)):
        for a in range(starts[left[i]], starts[left[i] + 1]):
            for b in range(starts[right[i]], starts[right[i] + 1]):
                if parts[a] == parts[b]:
                    found[0, count], found[1, count], found[2, count] = synsets[a], synsets[b], i
                    count += 1
    return found[0, :count], found[1, :count], found[2, :count]


@kernel
def _keep_highest(highest: np.ndarray, owners: np.ndarray, scores: np.ndarray) -> None:
    for i in range(len(scores)):
        if np.isnan(highest[owners[i]]) or scores[i] > highest[owners[i]]:
            highest[owners[i]] = scores[i]
