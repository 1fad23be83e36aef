"""The routes of fewest hops between two words. A hop is a relation, a gloss link or a shared word."""

from collections.abc import Callable, Collection, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from scipy import sparse

from lexwalk.graph import Graph
from lexwalk.relatedness.lexicon.offensive import Offensive
from lexwalk.relatedness.lexicon.readings import Reading
from lexwalk.relatedness.snapshot.matrices import both_ways, edge_matrix, stochastic
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.relatedness.walks.routes import Route
from lexwalk.schema import DEFINED_WITH, ILLUSTRATED_WITH, SENSE, is_relation

_GLOSS_WEIGHTS = {DEFINED_WITH: 0.7, ILLUSTRATED_WITH: 0.2}
"""Beside 1 for a relation. Like all weights here, they only order routes of one length."""
_LEAST_BEAM = 64


class Hops:
    """The hops along some types of edge, weighted so that a hub, or a rare sense of a word, counts for little."""

    def __init__(self, graph: Graph, types: Collection[str] | None = None, closed: np.ndarray | None = None) -> None:
        """`closed` tells for each SENSE edge whether hops must avoid it."""
        self._size = size = graph.count("Synset")
        kinds = [kind for kind in graph.edges if types is None or kind.type in types]
        relations = (both_ways(graph, kind) for kind in kinds if is_relation(kind))
        glosses = (_GLOSS_WEIGHTS[kind] * edge_matrix(graph, kind) for kind in kinds if kind in _GLOSS_WEIGHTS)
        self._relations = sum(relations, sparse.csr_array((size, size)))
        self._mentions = sum(glosses, sparse.csr_array((size, graph.count("TokenPOS"))))
        self._mentioned_by = self._mentions.T.tocsr()
        self._senses = stochastic(edge_matrix(graph, SENSE))
        if closed is not None:
            self._senses = self._senses.multiply(edge_matrix(graph, SENSE, ~closed)).tocsr()
        self._words = self._senses.T.tocsr()
        self._sharing = float(SENSE in kinds)
        self._per_degree = 1 / (1 + self._hop(np.ones(self._size)))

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
            if hops:
                ends = sparse.csr_array((weight[best], (np.arange(len(best)), routes[:, -1])), (len(best), self._size))
                options = self._hop(ends).tocoo()
        return routes.tolist()

    def _hop(self, weights: Any) -> Any:
        """Take a dense vector, or sparse rows, one hop further."""
        words = _times(weights, self._words)
        to_senses = _times(weights, self._mentions) + self._sharing * words
        return _times(weights, self._relations) + _times(to_senses, self._senses) + _times(words, self._mentioned_by)

    def _weights(self, reading: Reading) -> np.ndarray:
        return np.bincount(reading.synsets, reading.weights, self._size)


def _passing(layer: np.ndarray, stops: list[np.ndarray]) -> np.ndarray:
    """At the synsets of stop p, give row p the weights of row p + 1: reaching a stop counts as passing it."""
    for passed in reversed(range(len(stops))):
        layer[passed] = np.where(stops[passed], layer[passed + 1], layer[passed])
    return layer


def _times(weights: Any, matrix: sparse.csr_array) -> Any:
    """The product. A search has often reached few nodes, and then only their rows are read."""
    if isinstance(weights, np.ndarray) and len(rows := np.flatnonzero(weights > 0)) < len(weights) // 8:
        return weights[rows] @ matrix[rows]
    return weights @ matrix


def hops_along(snapshot: Snapshot) -> Callable[[frozenset[str] | None, bool], Hops]:
    """`snapshot.view(hops_along)(types, offensive)` gives the Hops along some types of edge, or all for None."""

    @lru_cache(4)
    def hops(types: frozenset[str] | None, offensive: bool) -> Hops:
        return Hops(snapshot.graph, types, None if offensive else snapshot.view(Offensive).edges)

    return hops
