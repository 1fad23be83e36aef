"""The likeliest sense of each word in a gloss, and whether it is sure enough for a path to claim it."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy import sparse

from lexwalk.relatedness.snapshot.columns import Columns
from lexwalk.relatedness.snapshot.matrices import both_ways, edge_matrix
from lexwalk.relatedness.snapshot.snapshot import Snapshot, index
from lexwalk.relatedness.walks.gloss_senses import Glosses
from lexwalk.schema import DEFINED_WITH, ILLUSTRATED_WITH, EdgeKind

GLOSSES = (DEFINED_WITH, ILLUSTRATED_WITH)

_SURE, _BY_CONTEXT = 0.85, 3
"""A sense is sure if a relation joins it to the gloss's synset, or else if two figures reach _SURE: its share of the
word in this gloss, and its prior plus _BY_CONTEXT times the fit of its context."""


class Mention(NamedTuple):
    word: int
    """A row of the TokenPOS table."""
    sense: int
    is_sure: bool


@index("gloss-links", 3)
def _columns(snapshot: Snapshot) -> Columns:
    graph, glosses, size = snapshot.graph, Glosses(snapshot.graph), snapshot.graph.count("Synset")
    related = sum((both_ways(graph, kind) for kind in graph.relations), sparse.csr_array((size, size))).tocoo()
    columns: dict[str, np.ndarray] = {}
    for kind in GLOSSES:
        found = glosses.mentions(kind)
        synset, word, sense = (each.astype(np.int64) for each in (found.synset, found.word, found.sense))
        weights, priors = (
            _at(*each) for each in ((edge_matrix(graph, kind), synset, word), (glosses.priors, word, sense))
        )
        share = np.minimum(found.weight / weights, priors + _BY_CONTEXT * found.fit)
        share += np.isin(synset * size + sense, related.row.astype(np.int64) * size + related.col)
        order = np.lexsort((-share, word, synset))
        best = order[np.unique((synset * graph.count("TokenPOS") + word)[order], return_index=True)[1]]
        columns |= {
            f"{kind.type} bounds": np.searchsorted(synset[best], np.arange(size + 1)).astype(np.int32),
            f"{kind.type} word": word[best].astype(np.int32),
            f"{kind.type} sense": sense[best].astype(np.int32),
            f"{kind.type} is_sure": (share[best] >= _SURE).astype(np.int8),
        }
    return columns


def _at(matrix: sparse.csr_array, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    return matrix[rows, columns] if len(rows) else np.empty(0)


class GlossLinks:
    """Get it with `snapshot.view(GlossLinks)`."""

    def __init__(self, snapshot: Snapshot) -> None:
        stored = snapshot.view(_columns)
        self._columns = {
            kind.type: [stored[f"{kind.type} {name}"] for name in ("bounds", *Mention._fields)] for kind in GLOSSES
        }
        self.uses = np.bincount(self.sure(DEFINED_WITH)[2], minlength=snapshot.graph.count("Synset"))
        """How many definitions surely use each synset."""

    def of(self, synset: int, type: str = DEFINED_WITH.type) -> Iterator[Mention]:
        """The words of a synset's definition, or of its examples."""
        bounds, *columns = self._columns[type]
        return map(Mention, *(column[bounds[synset] : bounds[synset + 1]].tolist() for column in columns))

    def sure(self, kind: EdgeKind) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The gloss's synset, the word and the sense of every sure mention."""
        bounds, word, sense, is_sure = self._columns[kind.type]
        kept = np.flatnonzero(is_sure)
        return np.repeat(np.arange(len(bounds) - 1, dtype=np.int32), np.diff(bounds))[kept], word[kept], sense[kept]
