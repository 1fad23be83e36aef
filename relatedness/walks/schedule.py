"""An order in which to score pairs of words when only so many of their vectors fit in memory."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np


class Round(NamedTuple):
    """Put `words` into the rows from `first_row` on. Then the pairs at `pairs` are of the rows `left` and `right`.

    Words put at row 0 stay until others are. `left` is always among those, and `right` among this round's words.
    """

    words: np.ndarray
    first_row: int
    pairs: np.ndarray
    left: np.ndarray
    right: np.ndarray


def rounds(left: np.ndarray, right: np.ndarray, capacity: int) -> Iterator[Round]:
    """Cover each pair once with `capacity` rows. The most used words stay, a group at a time, while partners pass."""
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
