"""Keeps offensive senses out of paths and explanations."""

from collections.abc import Sequence

from lexwalk.errors import InputError
from lexwalk.queries.paths import Senses
from lexwalk.relatedness.lexicon.offensive import Offensive
from lexwalk.relatedness.lexicon.readings import Reading
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.relatedness.walks.hops import hops_along
from lexwalk.relatedness.walks.routes import Route


class RouteFilter:
    """It hides nothing if `offensive` is set, or if one of the query's words is itself offensive."""

    def __init__(self, snapshot: Snapshot, query: Sequence[Reading], offensive: bool) -> None:
        if not isinstance(offensive, bool):
            raise InputError(f"offensive is True or False, not {offensive!r:.80}.")
        self._snapshot, self._marks = snapshot, snapshot.view(Offensive)
        self._shows_all = offensive or self._marks.is_query(*query)
        self.hidden_senses: Senses = () if self._shows_all else self._marks.senses
        own = {synset for reading in query for synset in self.shown(reading).synsets}
        self.hidden_synsets = set() if self._shows_all else self._marks.synsets - own

    def shown(self, reading: Reading) -> Reading:
        """The senses of a query's word that a route may start or end at."""
        return reading if self._shows_all else self._marks.harmless(reading) or reading

    def doubts(self, route: Route) -> bool:
        """Whether a route that was found elsewhere may pass a hidden sense."""
        return not self._shows_all and not self._marks.with_marked_word.isdisjoint(route)

    def shortest(
        self, types: frozenset[str] | None, words: Sequence[Reading], most_hops: int, count: int
    ) -> list[Route]:
        """The shortest routes from the first word to the second, through any further words."""
        first, second, *through = map(self.shown, words)
        hops = self._snapshot.view(hops_along)(types, self._shows_all)
        return hops.shortest(first, second, most_hops, count, through, self.hidden_synsets)
