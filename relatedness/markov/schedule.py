"""An order in which to score pairs of words when only so many of their walks fit in memory."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np


class Round(NamedTuple):
    """Walk `words` into the rows from `first_row` on. Then the pairs at `pairs` are of the rows `left` and `right`."""

    words: np.ndarray
    first_row: int
    pairs: np.ndarray
    left: np.ndarray
    right: np.ndarray


def rounds(left: np.ndarray, right: np.ndarray, capacity: int) -> Iterator[Round]:
    """Cover each pair once with `capacity` rows. A group of words stays while its partners pass through the rest."""
    words, ends = np.unique(np.concatenate([left, right]), return_inverse=True)
    left, right = ends.reshape(2, -1)
    if len(words) <= capacity:
        yield Round(words, 0, np.arange(len(left)), left, right)
        return
    order = _partners_together(left, right, len(words))
    words, ends = words[order], np.argsort(order)[ends].reshape(2, -1)
    low, high, staying = ends.min(axis=0), ends.max(axis=0), capacity * 3 // 4
    for pairs in _groups(low // staying):
        own, own_rows = np.unique(low[pairs], return_inverse=True)
        partners = np.setdiff1d(high[pairs], own)
        outside, room = np.isin(high[pairs], partners), capacity - len(own)
        inside = pairs[~outside]
        yield Round(words[own], 0, inside, own_rows[~outside], np.searchsorted(own, high[inside]))
        pairs, own_rows = pairs[outside], own_rows[outside]
        turn, rows = np.divmod(np.searchsorted(partners, high[pairs]), room)
        for first, now in zip(range(0, len(partners), room), _groups(turn), strict=True):
            yield Round(
                words[partners[first : first + room]], len(own), pairs[now], own_rows[now], len(own) + rows[now]
            )


def _groups(keys: np.ndarray) -> list[np.ndarray]:
    """The positions of each key, in the keys' order."""
    order = np.argsort(keys, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(keys[order])) + 1) if len(keys) else []


def _partners_together(left: np.ndarray, right: np.ndarray, count: int) -> np.ndarray:
    from scipy import sparse
    from scipy.sparse.csgraph import reverse_cuthill_mckee

    return reverse_cuthill_mckee(sparse.csr_array((np.ones(len(left)), (left, right)), (count, count)))
