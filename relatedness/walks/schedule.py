"""An order in which to score pairs of words when only so many of their vectors fit in memory."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np


class Round(NamedTuple):
    """One step: compute the vectors of `words`, and then score the pairs whose positions are `pairs`.

    The vectors are numbered from `first_row`. Those of a round that starts at row 0 are kept until the next such round.
    `left` holds each pair's row among the kept vectors, and `right` its row among this round's.
    """

    words: np.ndarray
    first_row: int
    pairs: np.ndarray
    left: np.ndarray
    right: np.ndarray


def rounds(left: np.ndarray, right: np.ndarray, capacity: int) -> Iterator[Round]:
    """Cover each pair once, with at most `capacity` vectors in memory, as a block nested-loop join does.

    The words are taken in groups, most used first. A group is kept while its partners are computed in small batches.
    """
    words, ends, uses = np.unique(np.concatenate([left, right]), return_inverse=True, return_counts=True)
    if len(words) <= capacity:
        yield Round(words, 0, np.arange(len(left)), *ends.reshape(2, -1))
        return
    by_use = np.argsort(-uses, kind="stable")
    words, ends = words[by_use], np.argsort(by_use)[ends].reshape(2, -1)
    low, high, staying = ends.min(axis=0), ends.max(axis=0), capacity * 8 // 9
    for pairs in _groups(low // staying):
        own, own_rows = np.unique(low[pairs], return_inverse=True)
        inside = np.isin(high[pairs], own)
        yield Round(words[own], 0, pairs[inside], own_rows[inside], own.searchsorted(high[pairs[inside]]))
        pairs, own_rows, room = pairs[~inside], own_rows[~inside], capacity - len(own)
        partners, places = np.unique(high[pairs], return_inverse=True)
        for turn, now in enumerate(_groups(places // room)):
            passing = partners[turn * room : (turn + 1) * room]
            yield Round(words[passing], len(own), pairs[now], own_rows[now], len(own) + places[now] % room)


def _groups(keys: np.ndarray) -> list[np.ndarray]:
    """The positions of each key, in the keys' order."""
    order = np.argsort(keys, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(keys[order])) + 1) if len(keys) else []
