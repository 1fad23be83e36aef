"""The transition matrices on synsets: "association" for `related`, and "likeness" for `similar`."""

import zlib
from functools import partial
from importlib.resources import files
from typing import TYPE_CHECKING, Any

import numpy as np
import orjson

from lexwalk.relatedness.snapshot.columns import Columns
from lexwalk.relatedness.snapshot.snapshot import Index, Snapshot, index

if TYPE_CHECKING:
    from lexwalk.relatedness.walks.links import Links, Weights

DAMPING = 0.85

FITTED: dict[str, dict[str, float]] = orjson.loads(files(__package__).joinpath("fitted.json").read_bytes())
"""The weights of the two walks and of the word measures, written by benchmarks/fit_words.py."""


def background_of(steps: Any) -> np.ndarray:
    """The global PageRank, by power iteration. `steps` is the transition matrix times the damping."""
    size = steps.shape[0]
    background = np.full(size, 1 / size, steps.dtype)
    for _ in range(20):
        background = (1 - DAMPING) / size + background @ steps
    return background


def walk_columns(links: "Links", weights: "Weights") -> Columns:
    """The arrays that the push reads.

    Their "weights" are each step's damped probability, times the global PageRank of its start over that of its end.
    The push then yields personalised over global PageRank with no division.
    """
    from scipy import sparse

    steps = sparse.csr_array((links.strengths(weights), (links.start, links.end)), (links.size,) * 2)
    steps.eliminate_zeros()
    steps.data *= DAMPING / np.repeat(steps.sum(axis=1), np.diff(steps.indptr))
    background = background_of(steps)
    if links.imported.any():  # WordNet's own background stays as it was, or its words' lifts would shrink.
        own = np.flatnonzero(~links.imported)
        background[own] = background_of(steps[own][:, own])
    scaled = steps.data * np.repeat(background, np.diff(steps.indptr)) / background[steps.indices]
    return {
        "indptr": steps.indptr.astype(np.int32),
        "indices": steps.indices.astype(np.int32),
        "weights": scaled.astype(np.float32),
        "background": background.astype(np.float32),
        "as_seed": links.factors(weights, "seed").astype(np.float32),
        "in_vector": links.factors(weights, "vector").astype(np.float32),
    }


def _build(name: str, snapshot: Snapshot) -> Columns:
    from lexwalk.relatedness.walks.links import Links

    return walk_columns(Links(snapshot), FITTED[name])


def _declare(name: str) -> Index:
    return index(name, f"2-{zlib.crc32(orjson.dumps(FITTED[name])):08x}")(partial(_build, name))


WALKS = {name: _declare(name) for name in ("association", "likeness")}
