"""The commands for exact walks."""

from pathlib import Path
from typing import Annotated, Any

import typer

from lexwalk.errors import InputError
from lexwalk.layout import aligned
from lexwalk.relatedness.walks.exact.parameters import MODELS, check_names
from lexwalk.service.cli.app import Output, command
from lexwalk.service.cli.options import (
    Params,
    parse_params,
    text_argument,
)
from lexwalk.service.cli.plot import Picture, drawn, plot
from lexwalk.service.client import Lexwalk

_MODEL = f"One of {', '.join(MODELS)}."


@command(Lexwalk.top_nodes, seed=None, model=_MODEL, k="How many nodes to show.")
def walk(
    lw: Lexwalk,
    words: Annotated[list[str], typer.Argument(metavar="WORD...", help="Several make a mixture, as in bank river=2.")],
    params: Params = None,
    **arguments: Any,
) -> Output:
    """Show where the exact walk from a word spends its time.

    Example: lexwalk walk wizard --model link --param return_probability=0.2
    """
    seed = _seed([text_argument(word) for word in words])
    visits = lw.top_nodes(seed, **arguments, **_walk_parameters(params))
    rows = [(f"{visit.probability:.3e}", visit.node, visit.definition) for visit in visits]
    return Output({"seed": seed, "model": arguments["model"], "nodes": visits}, aligned(rows))


@command(Lexwalk.plot_walks, group=plot)
def walks(lw: Lexwalk, params: Params = None, output: Picture = Path("walks.png"), **arguments: Any) -> Output:
    """Draw a word's walk against a near word's and a far word's. Example: lexwalk plot walks wizard magician glass"""
    return drawn(output, lambda: lw.plot_walks(**arguments, **_walk_parameters(params)))


@command(Lexwalk.plot_models, group=plot)
def models(lw: Lexwalk, params: Params = None, output: Picture = Path("models.png"), **arguments: Any) -> Output:
    """Draw a word's MarkovLink walk against its MarkovGloss walk. Example: lexwalk plot models wizard"""
    return drawn(output, lambda: lw.plot_models(**arguments, **_walk_parameters(params)))


@command(Lexwalk.plot_divergences, group=plot, file="Rated pairs of words, or - for standard input.", model=_MODEL)
def divergences(
    lw: Lexwalk, file: str, params: Params = None, output: Picture = Path("divergences.png"), **arguments: Any
) -> Output:
    """Draw how a model's measures agree with ratings as gamma varies. Example: lexwalk plot divergences ratings.tsv"""
    parameters = _walk_parameters(params, "nodes")
    return drawn(output, lambda: lw.plot_divergences(file, **arguments, **parameters), file)


def _walk_parameters(params: list[str] | None, *others: str) -> dict[str, Any]:
    parameters = parse_params(params)
    check_names(parameters.keys() - others)
    return parameters


def _seed(words: list[str]) -> str | dict[str, float]:
    """One word, or a mixture of WORD or WORD=WEIGHT."""
    if len(words) == 1 and "=" not in words[0]:
        return words[0]
    mixture: dict[str, float] = {}
    for each in words:
        word, equals, weight = each.partition("=")
        try:
            mixture[word] = mixture.get(word, 0) + (float(weight) if equals else 1)
        except ValueError:
            raise InputError(f"The weight in {each!r} is not a number. Write it as in {word}=2.") from None
    return mixture
