"""A reason that a person would give for two words being related, and what the finders of reasons share.

A reason's merit is that of its kind, times how much of the score rests on the senses and concepts that it names.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.relatedness.walks.routes import Route
from lexwalk.service.explanations.neighborhoods import Neighborhoods, weight_of_share
from lexwalk.service.explanations.route_filter import RouteFilter
from lexwalk.service.explanations.wording import Wording

MERITS = {
    "own relation": 3.0,
    "same sense": 1.1,
    "kind of": 1.0,
    "both kinds": 0.95,
    "definition": 0.85,
    "near opposites": 0.8,
    "compound": 0.75,
    "definition by a kind": 0.7,
    "definition of its kind": 0.65,
    "part of its kind": 0.65,
    "defined alike": 0.62,
    "usage": 0.5,
}
IS_A = "HYPERNYM"

_LEAST_SENSE, _MOST_SENSES = 0.04, 5
_LARGE_SHARE = 0.04


class Reason(NamedTuple):
    merit: float
    kind: str
    """An explanation shows one reason of each kind at most."""
    sentence: str
    route: Route
    types: Sequence[str]
    """The type of each hop."""
    support: float = 0
    """The least that its two senses count for, because the concept that it names carries the score."""


class Side(NamedTuple):
    """One of the two words."""

    text: str
    spellings: Sequence[str]
    nodes: Mapping[int, float]
    """How much each of its senses counts here, beside the one that counts most."""

    @property
    def main_senses(self) -> list[tuple[int, float]]:
        ranked = sorted(self.nodes.items(), key=lambda each: -each[1])
        return [(node, weight) for node, weight in ranked[:_MOST_SENSES] if weight >= _LEAST_SENSE]


class ReasonFinder(ABC):
    def __init__(
        self, snapshot: Snapshot, first: Side, second: Side, shared: Mapping[int, float], allowed: RouteFilter
    ) -> None:
        """`shared` has each concept's share of the score."""
        self._snapshot, self._graph, self._allowed = snapshot, snapshot.graph, allowed
        self._around, self._say = snapshot.view(Neighborhoods), Wording(snapshot, allowed.hidden_senses)
        self._first, self._second, self._shared = first, second, shared
        self._both = f"{first.text} and {second.text}"

    @abstractmethod
    def _between(self, a: int, b: int) -> Iterator[Reason]:
        """The reasons that treat a sense of the first word and a sense of the second alike."""

    @abstractmethod
    def _one_way(self, one: Side, other: Side, a: int, b: int) -> Iterator[Reason]:
        """What `one`, in the sense a, is to `other` in the sense b. It is asked both ways round."""

    def reasons(self) -> Iterator[Reason]:
        """Those whose routes the measure follows. Each route leads from the first word to the second."""
        first, second, allowed = self._first, self._second, self._allowed
        for (a, of_a), (b, of_b) in product(first.main_senses, second.main_senses):
            back = self._one_way(second, first, b, a)
            turned = (each._replace(route=each.route[::-1], types=each.types[::-1]) for each in back)
            for reason in (*self._between(a, b), *self._one_way(first, second, a, b), *turned):
                is_open = allowed.hidden_synsets.isdisjoint(reason.route) and all(map(allowed.follows, reason.types))
                if reason.merit and is_open and len(set(reason.route)) == len(reason.route):
                    yield reason._replace(merit=reason.merit * max((of_a * of_b) ** 0.4, reason.support))

    def _is_news(self, concept: int) -> bool:
        """Whether naming it would say anything: it is no catch-all, and is not one of the two words over again."""
        if any(concept in dict(side.main_senses) for side in (self._first, self._second)):
            return False
        words = (*self._first.spellings, *self._second.spellings)
        return bool(self._around.specificity(concept)) and self._around.best_known(concept)[1] not in words

    def _carries(self, concept: int) -> float:
        """From 0 for a concept with no share of the score to 1 for one with a large share."""
        return min(1, self._shared.get(concept, 0) / _LARGE_SHARE) ** 0.5

    def _telling(self, concept: int) -> float:
        """How well a third concept explains the pair: readers know it, it is specific, and it carries the score."""
        around, by_share = self._around, weight_of_share(self._shared.get(concept, 0)) if self._shared else 1
        worth = around.best_known(concept)[0] ** 0.6 * around.specificity(concept) ** 0.75 * by_share
        return worth * (1 if around.pos(concept) == "n" else 0.85)
