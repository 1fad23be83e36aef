"""Works out an Explanation: the score and its shares from the snapshot, and then the paths, named by Neo4j."""

from dataclasses import replace
from typing import Any

import numpy as np

from lexwalk.queries.paths import Concept, Namer, together
from lexwalk.queries.runner import MAX_HOPS, Runner, query
from lexwalk.relatedness import batch
from lexwalk.relatedness.lexicon.lexicon import Lexicon, Word
from lexwalk.relatedness.lexicon.readings import Reading
from lexwalk.relatedness.measures import Measure
from lexwalk.relatedness.scorer import Scorer
from lexwalk.relatedness.walks.lift import Lift
from lexwalk.relatedness.walks.routes import Route, Routes
from lexwalk.relatedness.walks.shares import Shares
from lexwalk.relatedness.words.neighbors import KEPT_SHARE, scores_with
from lexwalk.schema import SENSE, relation
from lexwalk.service.explanations.explanation import Explanation, Share
from lexwalk.service.explanations.path_search import spellings
from lexwalk.service.explanations.route_filter import RouteFilter
from lexwalk.text.forms import fold

_TAXONOMY = frozenset(["HYPERNYM", "INSTANCE_HYPERNYM"])
_LEFT_OUT = "Offensive concepts add to the score, and are not listed."


class Explainer:
    def __init__(self, scorer: Scorer[Any], measure: Measure, a: Word, b: Word, top: int, offensive: bool) -> None:
        self._scorer, self._measure = scorer, measure
        self._snapshot, self._graph = scorer.snapshot, scorer.snapshot.graph
        self._lexicon, items = scorer.snapshot.view(Lexicon), [scorer.prepare(a), scorer.prepare(b)]
        first, second = self._readings = self._reading(a, items[0]), self._reading(b, items[1])
        self._words = [spellings(self._lexicon, reading) for reading in self._readings]
        self._filter = RouteFilter(self._snapshot, self._readings, offensive)
        self._concepts: list[int] = []
        notes: list[str] = []
        score = batch.score_one(scorer, a, b, lambda notice: notes.append(notice.message))
        if first.synsets and first.meaning == second.meaning:
            notes.append("Both are read as the same senses.")
        if hasattr(scorer, "remarks"):
            notes += scorer.remarks(*items)
        if hasattr(scorer, "shares") and self._rests_on_hidden_senses(score):
            notes.append("Much of the score comes from an offensive sense, which the paths leave out.")
        self.without_paths = Explanation(first.text, second.text, str(measure), score, notes=tuple(notes))
        if hasattr(scorer, "shares"):
            self._take_apart(scorer.shares(first, second), top)

    def with_paths(self, runner: Runner) -> Explanation:
        if not all(reading.synsets for reading in self._readings):
            return self.without_paths
        entry, types = self._measure.entry, None
        ways: list[tuple[Route, Route]] = []
        if entry.paths == "taxonomy":
            types, links = _TAXONOMY, [self._through_subsumer(runner)]
        elif entry.paths == "model":
            types = self._types_of_model(*entry.arguments)
            links, ways = self._shortest(types)
        else:
            links, ways = self._likeliest()
        links = [route for route in links if route]
        namer = Namer(
            runner,
            self._graph,
            [*links, *(route for pair in ways for route in pair)],
            types,
            self._filter.hidden_senses,
        )
        paths = tuple(namer.path(route, *self._words) for route in links)
        shares = []
        for share, pair in zip(self.without_paths.shares, ways, strict=True):
            last = [fold(share.concept.word)]
            from_a, from_b = (
                namer.path(route, words, last) if route else None
                for route, words in zip(pair, self._words, strict=True)
            )
            shares.append(replace(share, from_a=from_a, from_b=from_b))
        cypher = together([*paths, *(path for share in shares for path in (share.from_a, share.from_b) if path)])
        apart = "The closest senses have no common ancestor." if types == _TAXONOMY else "No path joins them."
        notes = self.without_paths.notes + (apart,) * (not paths)
        return replace(self.without_paths, shares=tuple(shares), paths=paths, cypher=cypher, notes=notes)

    def _rests_on_hidden_senses(self, score: float) -> bool:
        a, b = map(self._filter.shown, self._readings)
        return (a, b) != self._readings and scores_with(self._scorer, a, [b])[0] < KEPT_SHARE * score

    def _reading(self, word: Word, item: Any) -> Reading:
        """Some measures prepare a word in a form of their own, and some score words that have no senses."""
        if isinstance(item, Reading):
            return item
        return self._lexicon.read(word) if item.synsets else Reading(item.text, (), (), ())

    def _take_apart(self, parts: Shares, top: int) -> None:
        if (is_word := parts.synsets >= self._graph.count("Synset")).any():
            used = {"words that are used with both": float(parts.amounts[is_word].sum())}
            parts = Shares(parts.synsets[~is_word], parts.amounts[~is_word], parts.other_terms | used)
        amounts = parts.amounts.astype(float)
        count = int(np.count_nonzero(amounts > 0))
        hidden = np.isin(parts.synsets[:count], list(self._filter.hidden_synsets))
        listed = np.flatnonzero(~hidden)[:top]
        self._concepts = parts.synsets[listed].tolist()
        words = [*self._words[0], *self._words[1]]
        whole = float(amounts[:count].sum()) + sum(term for term in parts.other_terms.values() if term > 0)
        shares = tuple(
            Share(Concept.at(self._graph, row, *words, hidden=self._filter.hidden_senses), amount, amount / whole)
            for row, amount in zip(self._concepts, amounts[listed].tolist(), strict=True)
        )
        self.without_paths = replace(
            self.without_paths,
            shares=shares,
            concepts=count,
            rest=float(np.delete(amounts, listed).sum()),
            other_terms={name: float(term) for name, term in parts.other_terms.items()},
            notes=self.without_paths.notes
            + (_LEFT_OUT,) * bool(hidden[:top].any())
            + ("Their walks have no concept in common.",) * (not count and not parts.other_terms),
        )

    def _likeliest(self) -> tuple[list[Route], list[tuple[Route, Route]]]:
        """The routes that the lift's walk takes: between the words, and from each to each concept."""
        lift = self._scorer.lift.wordnet if hasattr(self._scorer, "lift") else self._snapshot.view(Lift)
        a, b = map(self._filter.shown, self._readings)
        first, second = (Routes(lift.steps_from, len(lift.background), word, self._concepts) for word in (a, b))

        def checked(route: Route, start: Reading, end: Reading) -> Route:
            return self._fewest_hops(None, start, end) if self._filter.doubts(route) else route

        if self._readings[0].meaning == self._readings[1].meaning:
            links = [[a.synsets[int(np.argmax(a.weights))]]]
        else:
            links = [checked(first.meet(second, lift.background), a, b) or self._fewest_hops(None, a, b)]
            links += self._opposites(links[0])
        ends = {row: self._lexicon.synset(row) for row in self._concepts}
        return links, [(checked(first.to(row), a, end), checked(second.to(row), b, end)) for row, end in ends.items()]

    def _types_of_model(self, model: str) -> frozenset[str]:
        from lexwalk.relatedness.walks.exact.parameters import Parameters
        from lexwalk.relatedness.walks.exact.transitions import OVERLAP, type_weights

        parameters = Parameters.of(model, {"edge_weights": self._measure.parameters.get("edge_weights")})
        used = {type for type, weights in type_weights(self._graph, parameters).items() if any(weights)}
        return frozenset(used if OVERLAP.type in used else used - {SENSE.type})

    def _shortest(self, types: frozenset[str]) -> tuple[list[Route], list[tuple[Route, Route]]]:
        """The shortest routes, for a walk that follows only some types of edge."""
        first, second = self._readings
        concepts = map(self._lexicon.synset, self._concepts)
        ways = [(self._fewest_hops(types, first, each), self._fewest_hops(types, second, each)) for each in concepts]
        return [self._fewest_hops(types, first, second)], ways

    def _fewest_hops(self, types: frozenset[str] | None, first: Reading, second: Reading) -> Route:
        return next(iter(self._filter.shortest(types, [first, second], MAX_HOPS, 1)), [])

    def _opposites(self, shown: Route) -> list[Route]:
        """The antonym edge between the words' likeliest senses, unless one is shown: a score alone hides it."""
        table, size = self._graph.table(relation("ANTONYM")), self._graph.count("Synset")
        start, end = np.concatenate([table["start"], table["end"]]), np.concatenate([table["end"], table["start"]])
        first, second = (
            np.bincount(word.synsets, word.weights, size) for word in map(self._filter.shown, self._readings)
        )
        strength = first[start] * second[end] * np.tile(table["weight"], 2) * (start != end)
        found = [[int(start[edge]), int(end[edge])] for edge in sorted(np.flatnonzero(strength), key=strength.item)]
        return [] if shown in found else found[-1:]

    def _through_subsumer(self, runner: Runner) -> Route:
        """Up and down the taxonomy, between the pair of senses that gave the score."""
        lexicon = self._lexicon
        first, second = ([lexicon.synset(row) for row in self._filter.shown(word).synsets] for word in self._readings)
        a, b = divmod(int(np.nanargmax(self._scorer.matrix(first, second))), len(second))
        rows = runner.run(query("lowest_common_subsumer"), {"a": first[a].text, "b": second[b].text})
        return [lexicon.vocabulary.synsets_by_name[name] for row in rows for name in row["chain"]]
