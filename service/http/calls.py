"""The API: one entry for each method of the client that it offers."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any

from pydantic import Field

from lexwalk.queries.paths import Paths
from lexwalk.queries.runner import MAX_HOPS
from lexwalk.relatedness.measures import INDEX_MEASURES
from lexwalk.relatedness.sentences.alignment import Alignment
from lexwalk.relatedness.sentences.fuzzy.lookup import FuzzyValue
from lexwalk.relatedness.sentences.verdicts.verdict import Verdict
from lexwalk.relatedness.walks.exact.parameters import MODELS
from lexwalk.service.client.graph import MOST_CONCEPTS
from lexwalk.service.client.storage import Info
from lexwalk.service.explanations.concept_entry import ConceptEntry
from lexwalk.service.explanations.explanation import Explanation
from lexwalk.service.http import answers, limits
from lexwalk.service.http.arguments import Name, Text, Word, between, choice, example, many, measures, pair
from lexwalk.service.http.client import ServiceClient as Client
from lexwalk.service.http.limits import MOST_MIXED, MOST_PAIRS, Arguments

_GET, _POST = ("GET",), ("POST",)


@dataclass(frozen=True)
class Call:
    method: Callable[..., Any]
    """Its signature gives the arguments and their defaults, and its docstring the description."""
    answer: type
    """The method's own record, or one that wraps its result, with the notices if it takes a `report`."""
    verbs: tuple[str, ...] = (*_GET, *_POST)
    types: Mapping[str, Any] = field(default_factory=dict)
    """The JSON types of the arguments that arguments.py does not know, or knows otherwise."""
    size: Callable[[Arguments], int] = lambda _: 1
    """Counts the pairs to score, and raises LimitError if the request is past a limit."""
    slow: bool = False
    """Whether even a small request takes more than milliseconds."""
    needs_database: Callable[[Arguments], bool] = lambda _: False


_ON_TEXTS = {"measure": measures(lambda entry: entry.kind == "sentence")}
_ON_INDEX = {
    "measure": choice(*INDEX_MEASURES),
    "queries": example(many(Text | None, limits.MOST_QUERIES), ["a hot oven", "an open shop"]),
    "id": example(int | Text, 0),
}
_ON_EXAMPLES = {
    "measure": choice("search", "search-hybrid"),
    "examples": example(many(Text | None, limits.MOST_EXAMPLES), ["opening hours", "hot food"]),
    "labels": example(many(int | Name | None, limits.MOST_EXAMPLES), ["hours", "food"]),
}
_WORD_PAIRS = example(many(pair(Word | None) | None, MOST_PAIRS), [["coast", "shore"], ["bake", "oven"]])
_TEXT_PAIRS = example(many(pair(Text | None) | None), [["The shop is open.", "The store is open."]])
_WORDS = example(Word | many(Word, MOST_MIXED), "oven")
_VIA = Annotated[Name | many(Name, MOST_MIXED), Field(description="Types of edge to keep to, and words to pass.")]  # type: ignore[valid-type]
_TOWARD = Annotated[float | Name, Field(union_mode="left_to_right", description="more, less, a word, or -1 to 1")]

CALLS = {
    "score": Call(Client.score, answers.Score),
    "score_pairs": Call(Client.score_pairs, answers.Scores, _POST, {"pairs": _WORD_PAIRS}, limits.of_pairs),
    "matrix": Call(Client.matrix, answers.Matrix, _POST, {"measure": measures(lambda _: True)}, limits.of_matrix),
    "neighbors": Call(Client.neighbors, answers.Neighbors, types={"word": _WORDS}, size=limits.of_search, slow=True),
    "senses": Call(Client.senses, answers.Senses),
    "concept": Call(Client.concept, ConceptEntry),
    "knows": Call(Client.knows, answers.Known),
    "complete": Call(Client.complete, answers.Words, _GET),
    "explain": Call(
        Client.explain,
        Explanation,
        types={"top": between(0, MOST_CONCEPTS)},
        needs_database=lambda arguments: arguments["paths"],
    ),
    "paths": Call(
        Client.paths,
        Paths,
        types={"max_hops": between(0, MAX_HOPS), "via": _VIA, "k": between(1, 100)},
        needs_database=lambda _: True,
    ),
    "walk": Call(Client.top_nodes, answers.Walk, types={"model": choice(*MODELS)}, slow=True),
    "compare": Call(Client.compare, answers.Score, types=_ON_TEXTS),
    "compare_pairs": Call(
        Client.compare_pairs, answers.Scores, _POST, {"pairs": _TEXT_PAIRS, **_ON_TEXTS}, limits.of_pairs
    ),
    "align": Call(Client.align, Alignment, types={"measure": measures(lambda entry: entry.aligns)}),
    "verdict": Call(Client.verdict, Verdict),
    "verdict_pairs": Call(Client.verdict_pairs, answers.Verdicts, _POST, {"pairs": _TEXT_PAIRS}, limits.of_verdicts),
    "rank": Call(Client.rank, answers.Hits, types=_ON_INDEX, size=limits.of_rank, slow=True),
    "rank_many": Call(Client.rank_many, answers.ManyHits, _POST, _ON_INDEX, limits.of_rank, slow=True),
    "explain_hit": Call(Client.explain_hit, Alignment, _POST, _ON_INDEX, limits.of_rank, slow=True),
    "classify": Call(Client.classify, answers.Labels, _POST, _ON_EXAMPLES, limits.of_classify, slow=True),
    "dedupe": Call(Client.dedupe, answers.Groups, _POST, size=limits.of_dedupe),
    "fuzzy": Call(Client.fuzzy, FuzzyValue),
    "scale": Call(Client.scale, answers.Scale, slow=True),
    "fuzzify": Call(Client.fuzzify, answers.Text, types={"toward": _TOWARD, "word": Name}),
    "disambiguate": Call(Client.disambiguate, answers.ChosenSenses, slow=True),
    "info": Call(Client.info, Info, _GET),
    "measures": Call(Client.measures, answers.Measures, _GET),
    "scales": Call(Client.scales, answers.Scales, _GET),
}
