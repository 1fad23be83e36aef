"""Every item of one list against every item of another."""

from collections.abc import Iterable, Mapping, Sized
from typing import Any

import numpy as np

from lexwalk.errors import InputError, LimitError
from lexwalk.relatedness.batch import Items, Notice, Report
from lexwalk.relatedness.scorer import Scorer

_BYTES_A_CELL = 24
"""The result, and two working copies."""


def as_list(items: Iterable[Any], what: str) -> list[Any]:
    """The items of any iterable, a pandas Series, or a frame or array with one column."""
    if len(getattr(items, "shape", ())) == 2:
        cells = items.toarray() if hasattr(items, "toarray") else np.asarray(items)
        if cells.shape[1] != 1:
            raise InputError(f"There are {cells.shape[1]} columns. Select the one that holds the {what}.")
        return cells[:, 0].tolist()
    if isinstance(items, str | bytes | Mapping) or not isinstance(items, Iterable):
        raise InputError(f"Give a list of {what}, not {type(items).__name__}.")
    return list(items)


def check_fits(rows: Sized, columns: Sized) -> None:
    import psutil

    needed, free = len(rows) * len(columns) * _BYTES_A_CELL, psutil.virtual_memory().available
    if needed > free:
        raise LimitError(
            f"A {len(rows):,} by {len(columns):,} matrix needs {needed / 1e9:,.1f} GB, and {free / 1e9:,.1f} GB are "
            "free. To keep only the close pairs, use `index(texts).near_pairs(min_score)`, or `neighbors` for words."
        )


def read_items(scorer: Scorer[Any], inputs: list[Any], report: Report, first: int = 0) -> Items:
    """Prepare the inputs, and report those that could not be read, or not as written, counting from `first`."""
    items = Items(scorer, inputs)
    for at in np.flatnonzero((items.places < 0) | items.noted).tolist():
        report(Notice(first + at, items.message(items.places[at]), bool(items.noted[at])))
    return items


def score_matrix(scorer: Scorer[Any], rows: Items, columns: Items) -> np.ndarray:
    """NaN fills the row or column of an item that could not be read."""
    shape = len(rows.places), len(columns.places)
    if not (rows.prepared and columns.prepared):
        return np.full(shape, np.nan)
    scores = scorer.matrix(rows.prepared, columns.prepared)
    if scores.shape != shape:
        scores = scores.take(np.maximum(rows.places, 0), 0).take(np.maximum(columns.places, 0), 1)
        scores[rows.places < 0] = scores[:, columns.places < 0] = np.nan
    return scores
