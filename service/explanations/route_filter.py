"""What a path may pass: only some types of edge, no guessed sense of a gloss word, and no offensive sense."""

from collections.abc import Iterable, Sequence

from lexwalk.errors import InputError
from lexwalk.queries.naming import Link, Namer
from lexwalk.queries.paths import Senses
from lexwalk.queries.runner import Runner
from lexwalk.relatedness.lexicon.offensive import Offensive
from lexwalk.relatedness.lexicon.readings import Reading
from lexwalk.relatedness.lexicon.vocabulary import Vocabulary
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.relatedness.walks.gloss_links import GlossLinks
from lexwalk.relatedness.walks.hops import hops_along
from lexwalk.relatedness.walks.routes import Route, UsageLinks
from lexwalk.schema import PARTS_OF_SPEECH, SENSE, USED_WITH


class RouteFilter:
    """It hides no sense if `offensive` is set, or if one of the query's words is itself offensive."""

    def __init__(
        self,
        snapshot: Snapshot,
        query: Sequence[Reading],
        offensive: bool,
        types: frozenset[str] | None = None,
        *,
        usage: bool = True,
    ) -> None:
        if not isinstance(offensive, bool):
            raise InputError(f"offensive is True or False, not {offensive!r:.80}.")
        self._snapshot, self._marks, self.types, self.usage = snapshot, snapshot.view(Offensive), types, usage
        self.shows_all = offensive or self._marks.is_query(*query)
        self.hidden_senses: Senses = () if self.shows_all else self._marks.senses
        own = {synset for reading in query for synset in self.shown(reading).synsets}
        self.hidden_synsets = set() if self.shows_all else (self._marks.synsets | snapshot.view(_offensive_words)) - own
        """The nodes that no route may visit, offensive words as such among them."""

    def shown(self, reading: Reading) -> Reading:
        """The senses of a query's word that a route may start or end at."""
        return reading if self.shows_all else self._marks.harmless(reading) or reading

    def follows(self, type: str) -> bool:
        return self.types is None or type in self.types

    def shortest(self, words: Sequence[Reading], most_hops: int, count: int) -> list[Route]:
        """The shortest routes from the first word to the second, through any further words."""
        first, second, *through = map(self.shown, words)
        hops = self._snapshot.view(hops_along)(self.types, self.usage, self.shows_all)
        routes = hops.shortest(first, second, most_hops, count, through, self.hidden_synsets)
        if through or not most_hops or (routes and len(routes[0]) <= 2):
            return routes
        return self.direct(first, second)[:count] or routes

    def direct(self, first: Reading, second: Reading) -> list[Route]:
        """The usage links between two of the query's words. Only here may a path take a loose one."""
        if not (self.usage and self.follows(USED_WITH.type)):
            return []
        usage = self._snapshot.view(UsageLinks)
        return usage.direct(usage.nodes_of(first), usage.nodes_of(second))

    def namer(self, runner: Runner, routes: Iterable[Route]) -> Namer:
        return Namer(runner, self._snapshot.graph, routes, self._allows, self.hidden_senses)

    def _allows(self, link: Link) -> bool:
        if not self.follows(link.type):
            return False
        if link.tokens:
            return self.usage
        if any(sense in self.hidden_senses for sense in link.senses):
            return False
        graph, (user, used) = self._snapshot.graph, link.along_the_edge
        if not link.word or link.type == SENSE.type or used >= graph.count("Synset"):
            return True
        return any(
            each.is_sure and each.sense == used and graph.nodes["TokenPOS"]["name"][each.word] == link.word
            for each in self._snapshot.view(GlossLinks).of(user, link.type)
        )


def _offensive_words(snapshot: Snapshot) -> set[int]:
    words, lemmas = snapshot.view(Vocabulary), snapshot.view(Offensive).lemmas
    rows = (words.rows.get(f"{lemma}#{pos}") for lemma in lemmas for pos in PARTS_OF_SPEECH)
    return {snapshot.graph.count("Synset") + words.token[row] for row in rows if row and words.token[row] >= 0}
