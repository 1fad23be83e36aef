"""The routes of fewest hops between two words. A hop is a relation, a gloss link, a shared word or a usage link."""

from collections.abc import Callable, Collection, Sequence
from functools import lru_cache, partial

import numpy as np
from scipy import sparse

from lexwalk.relatedness.lexicon.offensive import Offensive
from lexwalk.relatedness.lexicon.readings import Reading
from lexwalk.relatedness.snapshot.matrices import edge_matrix, stochastic
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.relatedness.walks.gloss_links import GlossLinks
from lexwalk.relatedness.walks.routes import Route, UsageLinks
from lexwalk.schema import DEFINED_WITH, ILLUSTRATED_WITH, SENSE, USED_WITH

_GLOSS_WEIGHTS = {DEFINED_WITH: 0.7, ILLUSTRATED_WITH: 0.2}
"""Beside 1 for a relation. Like all weights here, they only order routes of one length."""
_LEAST_BEAM = 64


def wordnet_hops(snapshot: Snapshot, types: Collection[str] | None, offensive: bool) -> sparse.csr_array:
    """Synset by synset: the weight of the relations, sure gloss links and shared words between two, either way."""
    graph, size = snapshot.graph, snapshot.graph.count("Synset")
    kinds = [kind for kind in graph.edges if types is None or kind.type in types]
    senses = stochastic(edge_matrix(graph, SENSE))
    if not offensive:
        senses = senses.multiply(edge_matrix(graph, SENSE, ~snapshot.view(Offensive).edges)).tocsr()
    one_way = [edge_matrix(graph, kind) for kind in kinds if kind in graph.relations]
    for kind in _GLOSS_WEIGHTS.keys() & kinds:
        synset, word, sense = snapshot.view(GlossLinks).sure(kind)
        if len(word):
            weights = _GLOSS_WEIGHTS[kind] * (senses[word, sense] > 0)
            one_way.append(sparse.csr_array((weights, (synset, sense)), (size, size)))
    links = sum(one_way, sparse.csr_array((size, size)))
    return (links + links.T + (senses.T @ senses if SENSE in kinds else 0)).astype(np.float32).tocsr()


class Hops:
    """The hops along some types of edge, weighted so that a hub, or a rare sense of a word, counts for little."""

    def __init__(self, snapshot: Snapshot, types: Collection[str] | None, usage: bool, offensive: bool) -> None:
        self._usage, wordnet = snapshot.view(UsageLinks), wordnet_hops(snapshot, types, offensive).tocoo()
        self._size = self._usage.size
        self.links = sparse.csr_array((wordnet.data, (wordnet.row, wordnet.col)), (self._size, self._size))
        if usage and (types is None or USED_WITH.type in types):
            self.links = self.links + self._usage.weights.maximum(self._usage.weights.T)
        self._per_degree = 1 / (1 + self.links.sum(axis=1, dtype=float))

    def shortest(
        self,
        first: Reading,
        second: Reading,
        most_hops: int,
        count: int,
        through: Sequence[Reading] = (),
        avoid: Collection[int] = (),
    ) -> list[Route]:
        """The best `count` of the shortest routes that pass a sense of each word of `through`, in order.

        No route visits a synset of `avoid`.
        """
        passable = self._per_degree.copy()
        passable[list(avoid)] = 0
        starts, stops = self._weights(first), [self._weights(word) > 0 for word in through]
        # A breadth-first search from `second`. ahead[h][p] is each synset's weight of routes to it in h more hops,
        # when p of the stops are already passed.
        ahead = [_passing(np.vstack([np.zeros((len(stops), self._size)), self._weights(second)]), stops)]
        routes, width = self._trace(starts, passable, stops, ahead, 0, count), max(count, _LEAST_BEAM)
        # Taking one hop from `first` saves the last and largest layer of that search.
        after_one = self._hop(starts) > 0
        for hops in range(1, most_hops + 1):
            if routes:
                break
            if hops > 1:
                ahead.append(_passing(np.array([self._hop(row * passable) for row in ahead[-1]]), stops))
            if ahead[-1][:, after_one].any():
                routes = self._trace(starts, passable, stops, ahead, hops, width)
        return routes[:count]

    def _trace(
        self,
        starts: np.ndarray,
        passable: np.ndarray,
        stops: list[np.ndarray],
        ahead: list[np.ndarray],
        length: int,
        width: int,
    ) -> list[Route]:
        """A beam search for routes of this length that never visit a synset twice, best first."""
        routes, passed = np.empty((1, 0), np.int64), np.zeros(1, np.int64)
        options = sparse.coo_array(starts[None])
        for hops in reversed(range(length + 1)):
            route, synset = options.coords
            weight, best = options.data * passable[synset], np.arange(options.nnz)
            if hops < len(ahead):
                promise = weight * ahead[hops][passed[route], synset] * (routes[route] != synset[:, None]).all(axis=1)
                best = np.flatnonzero(promise)
                best = best[np.argsort(-promise[best], kind="stable")[:width]]
            routes, passed = np.column_stack([routes[route[best]], synset[best]]), passed[route[best]]
            for place, stop in enumerate(stops):
                passed += (passed == place) & stop[routes[:, -1]]
            if not len(routes):
                break
            if hops:
                options = (sparse.diags_array(weight[best]) @ self.links[routes[:, -1]]).tocoo()
        return routes.tolist()

    def _hop(self, weights: np.ndarray) -> np.ndarray:
        """Take the weights one hop further. A search has often reached few nodes, and then reads only their rows."""
        rows = np.flatnonzero(weights > 0)
        return weights[rows] @ self.links[rows] if len(rows) < self._size // 16 else weights @ self.links

    def _weights(self, reading: Reading) -> np.ndarray:
        priors = self._usage.nodes_of(reading)
        return np.bincount(np.array(list(priors), int), list(priors.values()), self._size)


def _passing(layer: np.ndarray, stops: list[np.ndarray]) -> np.ndarray:
    """At the synsets of stop p, give row p the weights of row p + 1: reaching a stop counts as passing it."""
    for passed in reversed(range(len(stops))):
        layer[passed] = np.where(stops[passed], layer[passed + 1], layer[passed])
    return layer


def hops_along(snapshot: Snapshot) -> Callable[[frozenset[str] | None, bool, bool], Hops]:
    """`snapshot.view(hops_along)(types, usage, offensive)` gives those Hops, made once. None is every type."""
    return lru_cache(4)(partial(Hops, snapshot))
