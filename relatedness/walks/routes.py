"""The likeliest routes that the walks take from a word.

A route is a list of nodes. A node is a row of the Synset table or, past its end, a row of the Token table: a word as
such, with no sense.
"""

from collections.abc import Callable, Collection, Mapping, Sequence

import numpy as np
from scipy import sparse

from lexwalk.relatedness.lexicon.readings import Reading
from lexwalk.relatedness.lexicon.vocabulary import Vocabulary
from lexwalk.relatedness.snapshot.columns import Columns
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.relatedness.walks.usage_steps import usage_steps

Route = list[int]
StepsFrom = Callable[[np.ndarray], sparse.coo_array]
"""For each of some synsets, a row with the probability of a step to every synset."""

_NEVER_FOLLOWED = 1e-6
"""A route that is less likely is not extended, which bounds the time."""
_AS_SUCH = 0.1
"""The prior of a word as such, if it has senses too."""


class Routes:
    """The likeliest route from a word's senses to each synset, searched until the `targets` are certain."""

    def __init__(self, steps_from: StepsFrom, size: int, reading: Reading, targets: Sequence[int]) -> None:
        self.probability, self._previous = np.zeros(size), np.full(size, -1)
        self.probability[list(reading.synsets)] = reading.weights
        self._waiting = self.probability > 0
        # Dijkstra's search, taking a band of probabilities at a time so that numpy does the work.
        bound = 1.0
        while bound > (enough := max(self.probability[list(targets)].min(initial=1), _NEVER_FOLLOWED)):
            bound = max(bound / 4, enough)
            while len(band := np.flatnonzero(self._waiting & (self.probability >= bound))):
                self._extend(band, steps_from)

    def to(self, synset: int) -> Route:
        """Empty if the search did not get there."""
        route = [synset] if self.probability[synset] else []
        while route and self._previous[route[-1]] >= 0:
            route.append(int(self._previous[route[-1]]))
        return route[::-1]

    def _extend(self, band: np.ndarray, steps_from: StepsFrom) -> None:
        self._waiting[band] = False
        steps = steps_from(band)
        start, end = band[steps.row], steps.col
        probability = self.probability[start] * steps.data
        better = probability > self.probability[end]
        start, end, probability = start[better], end[better], probability[better]
        np.maximum.at(self.probability, end, probability)
        best = probability == self.probability[end]
        self._previous[end[best]] = start[best]
        self._waiting[end] = True


class UsageLinks:
    """The steps of the walk on usage links, between the nodes of routes. Get it with `snapshot.view(UsageLinks)`."""

    def __init__(self, snapshot: Snapshot) -> None:
        stored, self._synsets = snapshot.view(usage_steps), snapshot.graph.count("Synset")
        self._token_of = snapshot.view(Vocabulary).token
        self.size = self._synsets + snapshot.graph.count("Token")
        self.nodes = np.r_[np.arange(self._synsets), self._synsets + stored["tokens"]].astype(np.int32)
        """The node for each of `usage_steps`, which numbers only the words that have links."""
        self.weights, self._loose = (self._weights(stored, kind) for kind in ("", "loose "))
        """Each step's weight, about that of its edge. Loose links are kept apart, as no route goes on from one."""

    def nodes_of(self, reading: Reading) -> dict[int, float]:
        """The prior of each of a word's senses, and of the word as such if it has links of its own."""
        priors = dict(zip(reading.synsets, reading.weights, strict=True))
        for label, row, share in reading.starts:
            token = row if label == "Token" else self._token_of[row] if label == "TokenPOS" else -1
            if token >= 0 and share and self.steps(self._synsets + token, loose=True):
                priors[self._synsets + token] = share * (_AS_SUCH if reading.synsets else 1)
        return priors

    def steps(self, node: int, *, loose: bool = False) -> dict[int, float]:
        """The nodes one step away, with the weight of each."""
        found: dict[int, float] = {}
        for links in (self._loose, self.weights) if loose else (self.weights,):
            at = slice(*links.indptr[node : node + 2])
            found.update(zip(links.indices[at].tolist(), links.data[at].tolist(), strict=True))
        return found

    def between(self, first: int, second: int) -> float:
        """The weight of the link between two nodes, loose or not, or 0."""
        return self.steps(first, loose=True).get(second) or self.steps(second).get(first, 0)

    def direct(self, first: Collection[int], second: Collection[int]) -> list[Route]:
        """The links, loose or not, from some nodes to others, strongest first."""
        weights = {(a, b): weight for a in first for b, weight in self.steps(a, loose=True).items() if b in second}
        return [list(route) for route in sorted(weights, key=lambda route: -weights[route])]

    def route(self, priors: Mapping[int, float], target: int, avoid: Collection[int]) -> Route:
        """The best of the shortest routes to the target, of the walk's two steps at most. Empty if there is none."""
        routes: dict[tuple[int, ...], float] = {(node,): prior**0.25 for node, prior in priors.items()}
        for hops in range(3):
            if found := [route for route in routes if route[-1] == target]:
                return list(max(found, key=routes.__getitem__))
            routes = {
                (*route, node): weight * step
                for route, weight in routes.items()
                for node, step in self.steps(route[-1]).items()
                if node == target or (not hops and node not in avoid)
            }
        return []

    def _weights(self, stored: Columns, kind: str) -> sparse.csr_array:
        counts = np.diff(stored[f"{kind}indptr"])
        bounds = np.r_[0, np.bincount(self.nodes, counts, self.size).cumsum()].astype(np.int32)
        # The fourth root undoes the power by which `usage_steps` sharpens the weights.
        weights = np.sqrt(np.sqrt(stored[f"{kind}chances"] * np.repeat(stored["strength"], counts)))
        return sparse.csr_array((weights, self.nodes[stored[f"{kind}indices"]], bounds), (self.size, self.size))
