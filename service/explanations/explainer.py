"""Works out an Explanation: all but the paths from the snapshot, and then the paths, named by Neo4j."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from lexwalk.queries.paths import Concept, together
from lexwalk.queries.runner import MAX_HOPS, Runner
from lexwalk.relatedness import batch
from lexwalk.relatedness.lexicon.lexicon import Lexicon, Word
from lexwalk.relatedness.lexicon.readings import Reading
from lexwalk.relatedness.measures import Measure
from lexwalk.relatedness.scorer import Scorer
from lexwalk.relatedness.walks.routes import Route, UsageLinks
from lexwalk.relatedness.walks.shares import Shares
from lexwalk.relatedness.words.neighbors import KEPT_SHARE, scores_with
from lexwalk.schema import SENSE
from lexwalk.service.explanations.explanation import Explanation, Share, Theme
from lexwalk.service.explanations.headlines import Headlines
from lexwalk.service.explanations.path_search import spellings
from lexwalk.service.explanations.percentiles import WEAK, percentile_of, strength_of
from lexwalk.service.explanations.route_filter import RouteFilter
from lexwalk.service.explanations.ways import joined, likeliest_ways, shortest_ways
from lexwalk.text.forms import fold

_TAXONOMY = frozenset(["HYPERNYM", "INSTANCE_HYPERNYM"])
_LEFT_OUT = "Offensive concepts add to the score, and are not listed."
_BY_LARGEST = 5
_MOST_CONCEPTS = 2000
"""Those that headlines and themes look at. An exact walk has a share for every synset."""


class Explainer:
    def __init__(self, scorer: Scorer[Any], measure: Measure, a: Word, b: Word, top: int, offensive: bool) -> None:
        self._scorer, self._measure = scorer, measure
        self._snapshot, self._graph = scorer.snapshot, scorer.snapshot.graph
        self._lexicon, items = scorer.snapshot.view(Lexicon), [scorer.prepare(a), scorer.prepare(b)]
        first, second = self._readings = self._reading(a, items[0]), self._reading(b, items[1])
        self._words = [spellings(self._lexicon, reading) for reading in self._readings]
        self._lift = getattr(scorer, "lift", None)
        usage = self._lift is not None and self._lift is not self._lift.wordnet
        self._filter = RouteFilter(self._snapshot, self._readings, offensive, self._types(), usage=usage)
        self._listed: list[int] = []
        self._found_ways: dict[int, tuple[Route, Route]] = {}
        self._named: int | None = None
        """The concept that the headline names, if it has no reason with a route of its own."""
        self._shared: dict[int, float] = {}
        """The share of each concept that may be shown, largest first."""
        notes: list[str] = []
        score = batch.score_one(scorer, a, b, lambda notice: notes.append(notice.message))
        if first.synsets and first.meaning == second.meaning:
            notes.append("Both are read as the same senses.")
        if hasattr(scorer, "remarks"):
            notes += scorer.remarks(*items)
        if hasattr(scorer, "shares") and self._rests_on_hidden_senses(score):
            notes.append("Much of the score comes from an offensive sense, which the paths leave out.")
        percentile = percentile_of(score, scorer, measure.entry.cost)
        strength = strength_of(percentile)
        found = Explanation(first.text, second.text, str(measure), score, notes=tuple(notes))
        found = replace(found, percentile=percentile, strength=strength, weak=strength in WEAK or score <= 0)
        if hasattr(scorer, "shares"):
            found = self._taken_apart(found, scorer.shares(first, second), top)
        self.without_paths = self._with_reasons(found)

    def with_paths(self, runner: Runner) -> Explanation:
        found = self.without_paths
        if self._filter.types == frozenset() or not all(reading.starts for reading in self._readings):
            return found
        ways, routes = self._ways(self._listed), self.routes()
        namer = self._filter.namer(runner, [*(route for route, _ in routes), *(way for pair in ways for way in pair)])
        paths = tuple(
            path for route, types in routes if (path := namer.path(route, self._words[0], self._words[1], types))
        )
        shares = []
        for share, pair in zip(found.shares, ways, strict=True):
            last = [fold(share.concept.word)]
            from_a, from_b = (namer.path(route, words, last) for route, words in zip(pair, self._words, strict=True))
            shares.append(replace(share, from_a=from_a, from_b=from_b))
        cypher = together([*paths, *(path for share in shares for path in (share.from_a, share.from_b) if path)])
        is_apart = not paths and self._measure.entry.paths != "taxonomy"
        notes = found.notes + ("The measure follows no path between them.",) * is_apart
        return replace(found, shares=tuple(shares), paths=paths, cypher=cypher, notes=notes)

    def routes(self) -> list[tuple[Route, Sequence[str]]]:
        """The routes between the words, the headline's first, each with the types of its hops if those are chosen."""
        if self._reasons or self._measure.entry.paths == "taxonomy":
            return [(reason.route, reason.types) for reason in self._reasons]
        if self._measure.entry.paths == "model":
            return [(route, ()) for route in self._filter.shortest(self._readings, MAX_HOPS, 1)]
        # The route goes by the concept that the headline names, or else by one of the largest.
        named = [self._named] if self._named is not None else []
        for concepts in (named, list(self._shared)[:_BY_LARGEST]):
            if routes := list(filter(None, (joined(*pair) for pair in self._ways(concepts)))):
                return [(min(routes, key=len), ())]
        return []

    def _types(self) -> frozenset[str] | None:
        """The types of edge that the measure follows, or None for all. Some, such as `lesk`, follow no path."""
        entry = self._measure.entry
        if entry.paths == "model":
            from lexwalk.relatedness.walks.exact.parameters import Parameters
            from lexwalk.relatedness.walks.exact.transitions import OVERLAP, type_weights

            parameters = Parameters.of(
                entry.arguments[0], {"edge_weights": self._measure.parameters.get("edge_weights")}
            )
            used = {type for type, weights in type_weights(self._graph, parameters).items() if any(weights)}
            return frozenset(used if OVERLAP.type in used else used - {SENSE.type})
        return _TAXONOMY if entry.paths == "taxonomy" else None if self._lift else frozenset()

    def _rests_on_hidden_senses(self, score: float) -> bool:
        a, b = map(self._filter.shown, self._readings)
        return (a, b) != self._readings and scores_with(self._scorer, a, [b])[0] < KEPT_SHARE * score

    def _reading(self, word: Word, item: Any) -> Reading:
        """Some measures prepare a word in a form of their own, and some score words that have no senses."""
        if isinstance(item, Reading):
            return item
        return self._lexicon.read(word) if item.synsets else Reading(item.text, (), (), ())

    def _taken_apart(self, found: Explanation, parts: Shares, top: int) -> Explanation:
        amounts = parts.amounts.astype(float)
        count = int(np.count_nonzero(amounts > 0))
        nodes = self._snapshot.view(UsageLinks).nodes[parts.synsets[: min(count, _MOST_CONCEPTS)]]
        hidden = np.isin(nodes, list(self._filter.hidden_synsets))
        shown = np.flatnonzero(~hidden)
        whole = float(amounts[:count].sum()) + sum(term for term in parts.other_terms.values() if term > 0)
        self._shared = dict(zip(nodes[shown].tolist(), (amounts[shown] / (whole or 1)).tolist(), strict=True))
        self._listed = nodes[shown[:top]].tolist()
        listed = zip(self._listed, amounts[shown[:top]].tolist(), strict=True)
        return replace(
            found,
            shares=tuple(Share(self._concept(node), amount, self._shared[node]) for node, amount in listed),
            concepts=count,
            rest=float(np.delete(amounts, shown[:top]).sum()),
            other_terms={name: float(term) for name, term in parts.other_terms.items()},
            notes=found.notes
            + (_LEFT_OUT,) * bool(hidden[:top].any())
            + ("Their walks have no concept in common.",) * (not count and not parts.other_terms),
        )

    def _with_reasons(self, found: Explanation) -> Explanation:
        headlines = Headlines(self._snapshot, self._readings, self._shared, self._filter)
        if self._measure.entry.paths == "taxonomy":
            self._reasons = headlines.by_common_ancestor(self._scorer)
            apart = ("The closest senses have no common ancestor, and meet only in a simulated root.",) * (
                not self._reasons
            )
            found = replace(found, notes=found.notes + apart)
        else:
            self._reasons = headlines.reasons()
        themes = (
            Theme(headlines.name(name), sum(map(self._shared.__getitem__, members)), tuple(map(self._concept, members)))
            for name, members in (() if found.weak else headlines.themes.groups())
        )
        headline, self._named = headlines.headline(found, self._reasons, self._measure)
        return replace(found, themes=tuple(themes), headline=headline)

    def _concept(self, node: int) -> Concept:
        return Concept.at(self._graph, node, *self._words[0], *self._words[1], hidden=self._filter.hidden_senses)

    def _ways(self, concepts: list[int]) -> list[tuple[Route, Route]]:
        """For each concept, the route to it from each word."""
        if new := [concept for concept in concepts if concept not in self._found_ways]:
            first, second = map(self._filter.shown, self._readings)
            ways = zip(self._ways_from(first, second, new), self._ways_from(second, first, new), strict=True)
            self._found_ways.update(zip(new, ways, strict=True))
        return [self._found_ways[concept] for concept in concepts]

    def _ways_from(self, word: Reading, other: Reading, concepts: list[int]) -> list[Route]:
        if not self._lift:
            return shortest_ways(self._snapshot, word, concepts, self._filter)
        return likeliest_ways(self._snapshot, self._lift.wordnet, word, other, concepts, self._filter)
