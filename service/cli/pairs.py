"""The commands that score one pair or a file of pairs."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any

import typer

from lexwalk.errors import InputError
from lexwalk.layout import figure
from lexwalk.relatedness.measures import Measure
from lexwalk.service.cli.app import Output, command, shown
from lexwalk.service.cli.files import Item, PairFile
from lexwalk.service.cli.options import SENTENCE_MEASURE
from lexwalk.service.client import Lexwalk

_WORD_PAIRS = 250_000
"""Pairs in memory at a time. A word is walked once for a batch, so larger ones are quicker."""


@dataclass(frozen=True)
class ScoredFile(PairFile):
    score_column: Annotated[str, typer.Option(help="The name of the column to add.")] = "score"

    def add_scores(self, lw: Lexwalk, call: Callable[..., Any], **settings: Any) -> None:
        self.extend(lw, call, {self.score_column: float}, lambda score: [float(score)], **settings)


@command(Lexwalk.score_pairs, correct="Read a misspelt word as its closest spelling.")
def score(
    lw: Lexwalk,
    file: ScoredFile,
    a: Item = None,
    b: Item = None,
    context_a: Annotated[str | None, typer.Option(help="A sentence that shows which sense of A is meant.")] = None,
    context_b: Annotated[str | None, typer.Option(help="A sentence that shows which sense of B is meant.")] = None,
    **arguments: Any,
) -> Output | None:
    """Score how close two words are, or each pair in a file. Example: lexwalk score coast shore"""
    if pair := file.arguments(a, b):
        return _scored(pair, arguments["measure"], lw.score(*pair, context=(context_a, context_b), **arguments))
    if context_a or context_b:
        raise InputError("A context belongs to one pair. Leave it out, or give two words instead of --pairs.")
    file.add_scores(lw, partial(lw.score_pairs, **arguments), size=_WORD_PAIRS, every_note=arguments["correct"])
    return None


@command(Lexwalk.compare_pairs, measure=SENTENCE_MEASURE)
def compare(
    lw: Lexwalk,
    file: ScoredFile,
    s: Item = None,
    t: Item = None,
    explain: Annotated[bool, typer.Option("--explain", help="Show which word met which, and what it added.")] = False,
    **arguments: Any,
) -> Output | None:
    """Score two sentences, or each pair in a file. Example: lexwalk compare 'A dog ran.' 'A puppy fled.'"""
    if pair := file.arguments(s, t):
        if explain:
            return shown(lw.align(*pair, **arguments))
        return _scored(pair, arguments["measure"], lw.compare(*pair, **arguments))
    if explain:
        raise InputError("--explain shows one pair. Leave it out, or give two sentences instead of --pairs.")
    file.add_scores(lw, partial(lw.compare_pairs, **arguments))
    return None


def _scored(pair: list[str], measure: Measure, value: float) -> Output:
    return Output({"a": pair[0], "b": pair[1], "measure": str(measure), "score": value}, figure(value))
