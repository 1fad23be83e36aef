"""The client's calls that query and explain from the graph."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from lexwalk.checks import number, whole
from lexwalk.errors import DatabaseError, InputError
from lexwalk.progress import say
from lexwalk.queries import library
from lexwalk.queries.runner import MAX_HOPS, TIMEOUT, Row, Runner, query
from lexwalk.relatedness.lexicon.lexicon import Lexicon, Word
from lexwalk.relatedness.measures import Measure
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.schema import USED_WITH, relation
from lexwalk.service.client.base import Base

if TYPE_CHECKING:
    from lexwalk.queries.paths import Paths
    from lexwalk.service.explanations.explanation import Explanation

MOST_CONCEPTS, MOST_PATHS = 100, 1000

_WORD_PARAMETERS = ("word", "a", "b", "node")
_NEEDS_DATABASE = "The paths need the database, and this is a snapshot alone."


class GraphCalls(Base):
    def explain(
        self,
        a: Word,
        b: Word,
        measure: str | Measure = "related",
        *,
        top: int = 5,
        paths: bool = True,
        offensive: bool = False,
    ) -> "Explanation":
        """The score with its percentile, a headline, themes, the `top` concepts that carry it, and paths.

        Only the paths need the database. Slurs and obscenities are left out, unless `offensive` is set or one of the
        words is itself one.
        """
        from lexwalk.service.explanations.explainer import Explainer

        chosen, top = Measure.of(measure, "word"), whole("top", top, 0, MOST_CONCEPTS)

        def explainer(snapshot: Snapshot) -> Explainer:
            return Explainer(self._scorer(chosen, "word", snapshot), chosen, a, b, top, offensive)

        if paths and self._store.has_database:
            return self._store.read(lambda runner, snapshot: explainer(snapshot).with_paths(runner))
        explanation = explainer(self.snapshot).without_paths
        return replace(explanation, notes=(*explanation.notes, _NEEDS_DATABASE)) if paths else explanation

    def paths(
        self, a: Word, b: Word, max_hops: int = 6, via: Any = None, *, k: int = 3, offensive: bool = False
    ) -> "Paths":
        """The best `k` of the shortest paths, or none. A hop is a relation, a gloss or usage link, or a shared word.

        `via` lists types of edge to keep to, such as "HYPERNYM" or "WORDNET", and words to pass through in order.
        `offensive` lets a path pass through slurs and obscenities.
        """
        from lexwalk.service.explanations.path_search import find_paths

        max_hops, k = whole("max_hops", max_hops, 0, MAX_HOPS), whole("k", k, 1, MOST_PATHS)
        via = list(via) if isinstance(via, Iterator) else via  # The search may be run again.
        return self._store.read(
            lambda runner, snapshot: find_paths(runner, snapshot, a, b, max_hops, via, k, offensive)
        )

    def cypher(
        self, query: str, parameters: Mapping[str, Any] | None = None, write: bool = False, *, timeout: float = TIMEOUT
    ) -> list[Row]:
        """A query's rows. It may change the graph only with `write`, and the scores then follow.

        A write that leaves the graph invalid is stored, and raises InvalidGraphError.
        """
        if not isinstance(query, str) or not query.strip():
            raise InputError("Give the text of a query, such as: MATCH (n:Synset) RETURN count(n)")
        if not isinstance(write, bool):
            raise InputError(f"write is True or False, not {write!r:.80}.")
        parameters, timeout = _mapping(parameters), number("timeout", timeout, 0, 86_400, strictly=True)
        runner = self._store.runner()
        if not write:
            rows = runner.run(query, parameters, timeout=timeout)
            self._store.catch_up()
            return rows
        before = runner.bookmark()
        try:
            rows = runner.run(query, parameters, write=True, timeout=timeout)
        except DatabaseError:
            with suppress(DatabaseError):  # `CALL ... IN TRANSACTIONS` keeps the batches before the one that failed.
                if runner.bookmark() != before:
                    say("The database has changed, so part of the query may be stored.")
                    self._store.catch_up()
            raise
        self._store.follow_write()
        return rows

    def queries(self) -> list[library.Query]:
        """The ready queries, which `query` runs."""
        return library.library()

    def query(self, name: str, parameters: Mapping[str, Any] | None = None, /, **more: Any) -> list[Row]:
        """The rows of a ready query, as in `query("senses", word="dog")`. With no parameters, those of its example."""
        found, given = library.find(name), _mapping(parameters) | more
        if unknown := given.keys() - found.parameters:
            has = ", ".join(found.parameters) or "none"
            raise InputError(f"The query {found.name} has no parameter {min(unknown)!r}. It has {has}.")
        if given and (missing := [key for key in found.required if key not in given]):
            raise InputError(f"The query {found.name} needs {' and '.join(missing)}, as in {found.example}.")
        if "limit" in given:
            given["limit"] = whole("limit", given["limit"], 1, 10**9)
        if found.required and not given:
            say(f"With the example's parameters: {found.example}")
        return self._store.read(lambda runner, snapshot: _run_ready(runner, snapshot, found, given))


def _run_ready(runner: Runner, snapshot: Snapshot, ready: library.Query, given: dict[str, Any]) -> list[Row]:
    from lexwalk.service.explanations.path_search import read_via

    types, words = read_via(snapshot.graph, given.get("types"))
    if words:
        raise InputError(f"There is no edge type {words[0]!r:.80}. `query statistics` lists them.")
    if types and USED_WITH.type in types and relation(USED_WITH.type) not in snapshot.graph.edges:
        raise InputError(f"The query {ready.name} goes from synset to synset, and usage links join words. Use `paths`.")
    categories = list(snapshot.graph.nodes["FuzzyCategory"]["name"])
    if "category" in given and given["category"] not in categories:
        raise InputError(f"There is no category {given['category']!r:.80}. Choose from {', '.join(categories)}.")
    values = runner.run(f"RETURN {ready.example} AS example")[0]["example"] | given
    for key in given.keys() & _WORD_PARAMETERS:
        if key != "node" or given[key] not in [*categories, *snapshot.graph.nodes["FuzzyClass"]["name"]]:
            label, values[key] = _node(snapshot, given[key])
            if label == "Synset" and key == "word" and "Synset {name: $word}" not in ready.cypher:
                raise InputError(f"The query {ready.name} takes a word, such as dog or dog#n, and not one sense.")
    parameters = {key: value for key, value in values.items() if key != "types"}
    return runner.run(query(ready.name, hops=given.get("max_hops"), types=types and sorted(types)), parameters)


def _node(snapshot: Snapshot, word: Word) -> tuple[str, str]:
    """The label and name of the node that stands for most of a word, in whatever form it was given."""
    starts = snapshot.view(Lexicon).read(str(word) if isinstance(word, int | float) else word).starts
    label, row, _ = max(starts, key=lambda start: (start.label == "Token", start.label == "TokenPOS", start.share))
    return label, snapshot.graph.nodes[label]["name"][row]


def _mapping(parameters: Any) -> dict[str, Any]:
    if parameters is not None and not (isinstance(parameters, Mapping) and all(isinstance(k, str) for k in parameters)):
        raise InputError(f"The parameters map names to values, as in {{'word': 'dog'}}, not {parameters!r:.80}.")
    return dict(parameters or {})
