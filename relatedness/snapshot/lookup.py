"""Finds many names among a stored column's, without making a Python string of each."""

from collections.abc import Sequence

import numpy as np

from lexwalk.relatedness.compiled import kernel
from lexwalk.relatedness.snapshot.columns import JsonColumn


def rows_of(wanted: Sequence[str], names: Sequence[str]) -> np.ndarray:
    """The row in `names`, which are distinct, of each of the `wanted`. One that is not there has -1.

    >>> rows_of(["mug", "cups", "cup"], ["cup", "mug"]).tolist()
    [1, -1, 0]
    """
    known, asked = JsonColumn.of(names), JsonColumn.of(wanted)
    text = np.concatenate([known.text, asked.text])
    starts = np.r_[known.offsets[:-1], len(known.text) + asked.offsets[:-1]]
    lengths = np.r_[np.diff(known.offsets), np.diff(asked.offsets)] - 1
    return _hash_join(text, starts, lengths, len(known))


@kernel
def _hash_join(text: np.ndarray, starts: np.ndarray, lengths: np.ndarray, known: int) -> np.ndarray:
    """The first `known` items fill a table with linear probing, and the others are looked up in it."""
    table, rows = np.full(4 * known + 1, -1, np.int32), np.empty(len(starts) - known, np.int32)
    for item in range(len(starts)):
        start, length, code = starts[item], lengths[item], 0
        for byte in text[start : start + length]:
            code = code * 1_000_003 + byte  # It may overflow.
        slot = code % len(table)
        while table[slot] >= 0:
            other, same = table[slot], 0
            while same < length == lengths[other] and text[starts[other] + same] == text[start + same]:
                same += 1
            if same == length:
                break
            slot = (slot + 1) % len(table)
        if item < known:
            table[slot] = item
        else:
            rows[item - known] = table[slot]
    return rows
