"""The is-a hierarchy of a snapshot: ancestors, depths, and the common subsumers of two synsets."""

from typing import Any, NamedTuple

import numpy as np

from lexwalk.relatedness.compiled import kernel
from lexwalk.relatedness.snapshot.columns import Columns
from lexwalk.relatedness.snapshot.snapshot import Snapshot, index
from lexwalk.schema import PARTS_OF_SPEECH, relation

NOUN, VERB = 0, 1
_BEYOND_ANY_DEPTH = 1e6


class Meeting(NamedTuple):
    """For each pair of synsets, a common ancestor and the edges on the path through it, or -1 for both."""

    subsumer: np.ndarray
    length: np.ndarray


class Taxonomy:
    """Get it with `snapshot.view(Taxonomy)`. Synsets are rows of the Synset table, and instance edges count.

    A top is a synset with no hypernym. Verbs have many, so one more row, `root`, stands above them all.
    Adjectives and adverbs have no hierarchy.
    """

    def __init__(self, snapshot: Snapshot) -> None:
        stored = snapshot.view(_hierarchy)
        self._lists = stored["indptr"], stored["ancestors"], stored["steps"]
        self.pos: np.ndarray = stored["pos"]
        """The place of each synset's part of speech in n, v, a, r."""
        self.depth: np.ndarray = stored["depth"]
        """The nodes on the longest path to a top: 1 for a top, and 0 for `root`."""
        self.least_depth: np.ndarray = stored["least_depth"]
        self.name_rank: np.ndarray = stored["name_rank"]
        """The place of each synset in the order of names, with `root` first."""
        self.root = len(self.pos) - 1

    def ancestors(self, synset: int) -> dict[int, int]:
        """The synset and all above it, each with the fewest edges that lead there."""
        indptr, ancestors, steps = self._lists
        at = slice(indptr[synset], indptr[synset + 1])
        return dict(zip(ancestors[at].tolist(), steps[at].tolist(), strict=True))

    def totals(self, counts: np.ndarray) -> np.ndarray:
        """Each synset's count plus those of all below it, each taken once."""
        indptr, ancestors, _ = self._lists
        return np.bincount(ancestors, np.repeat(counts, np.diff(indptr)), len(counts))

    def shortest(self, first: np.ndarray, second: np.ndarray) -> Meeting:
        """The shortest path from `first[i]` up and down to `second[i]`. In a tie, the deepest subsumer wins."""
        return Meeting(*_meet(*self._lists, first, second, self.depth, _BEYOND_ANY_DEPTH))

    def best(self, first: np.ndarray, second: np.ndarray, merit: np.ndarray) -> Meeting:
        """The common ancestor of the highest merit, given a float for each synset and `root`."""
        return Meeting(*_meet(*self._lists, first, second, merit, 0.0))

    def subsumes(self, upper: np.ndarray, lower: np.ndarray) -> np.ndarray:
        """Whether `upper[i]` is `lower[i]` or one of its ancestors."""
        return _subsumes(*self._lists[:2], upper, lower)


@kernel
def _subsumes(indptr: np.ndarray, ancestors: np.ndarray, upper: np.ndarray, lower: np.ndarray) -> np.ndarray:
    found = np.zeros(len(upper), np.bool_)
    for i in range(len(upper)):
        for at in range(indptr[lower[i]], indptr[lower[i] + 1]):
            found[i] |= ancestors[at] == upper[i]
    return found


@kernel
def _meet(
    indptr: np.ndarray,
    ancestors: np.ndarray,
    steps: np.ndarray,
    first: np.ndarray,
    second: np.ndarray,
    merit: np.ndarray,
    cost_of_an_edge: float,
) -> tuple[np.ndarray, np.ndarray]:
    subsumers, lengths = np.full(len(first), -1), np.full(len(first), -1)
    # Each synset's distance above the first of the pair, plus 1. It is reused while the first stays the same.
    above, marked = np.zeros(len(merit), np.int16), 0
    for i in range(len(first)):
        if i == 0 or first[i] != marked:
            for at in range(indptr[marked], indptr[marked + 1]):
                above[ancestors[at]] = 0
            marked = first[i]
            for at in range(indptr[marked], indptr[marked + 1]):
                above[ancestors[at]] = steps[at] + 1
        best = -np.inf
        for at in range(indptr[second[i]], indptr[second[i] + 1]):
            ancestor = ancestors[at]
            if above[ancestor]:
                length = above[ancestor] - 1 + steps[at]
                worth = merit[ancestor] - cost_of_an_edge * length
                if worth > best:
                    best, subsumers[i], lengths[i] = worth, ancestor, length
    return subsumers, lengths


@index("taxonomy", 1)
def _hierarchy(snapshot: Snapshot) -> Columns:
    from scipy import sparse

    from lexwalk.relatedness.snapshot.matrices import edge_matrix

    graph = snapshot.graph
    synsets, size = graph.nodes["Synset"], graph.count("Synset")
    parents = (edge_matrix(graph, relation("HYPERNYM")) + edge_matrix(graph, relation("INSTANCE_HYPERNYM"))) > 0
    place = {letter: i for i, letter in enumerate(PARTS_OF_SPEECH)}
    pos = np.array([*(place[letter] for letter in synsets["pos"]), VERB], np.int8)
    nodes = _nodes_to_ancestors(parents)
    # As in NLTK, the root is one step beyond a verb's farthest ancestor.
    to_root = np.where(pos[:-1] == VERB, nodes.max(axis=1).toarray() + 1, 0)
    blocks: Any = [[nodes, to_root[:, None]], [None, np.ones((1, 1), int)]]
    nodes = sparse.block_array(blocks, format="csr")
    nodes.sort_indices()
    least, most = _depths(parents)
    names = list(synsets["name"])
    return {
        "indptr": nodes.indptr.astype(np.int32),
        "ancestors": nodes.indices.astype(np.int32),
        "steps": (nodes.data - 1).astype(np.int16),
        "pos": pos,
        "depth": np.append(most, 0),
        "least_depth": np.append(least, 0),
        "name_rank": np.argsort([size, *sorted(range(size), key=names.__getitem__)]).astype(np.int32),
    }


def _nodes_to_ancestors(parents: Any) -> Any:
    """The nodes on the shortest path from each synset to each ancestor, by a breadth-first search from all at once."""
    from scipy import sparse

    frontier = sparse.eye_array(parents.shape[0], dtype=bool, format="csr")
    nodes, level = frontier.astype(np.int32), 1
    while (frontier := (frontier @ parents) > nodes).nnz:
        level += 1
        nodes = nodes + level * frontier.astype(np.int32)
    return nodes


def _depths(parents: Any) -> tuple[np.ndarray, np.ndarray]:
    """The nodes on the shortest and the longest path to a top. The edges of a cycle add no depth."""
    from scipy.sparse.csgraph import connected_components

    _, loop = connected_components(parents, connection="strong")
    child, parent = parents.nonzero()
    child, parent = child[loop[child] != loop[parent]], parent[loop[child] != loop[parent]]
    least, most = np.ones(len(loop)), np.ones(len(loop))
    least[child] = np.inf
    while (most[child] <= most[parent]).any() or (least[child] > least[parent] + 1).any():
        np.minimum.at(least, child, least[parent] + 1)
        np.maximum.at(most, child, most[parent] + 1)
    return least, most
