"""The commands for exact walks."""

from pathlib import Path
from typing import Annotated, Any

import typer

from lexwalk.errors import InputError
from lexwalk.layout import aligned
from lexwalk.relatedness.walks.exact.parameters import MODELS, check_names
from lexwalk.service.cli.app import Output, command, text_argument
from lexwalk.service.cli.options import Params, parse_params
from lexwalk.service.cli.plot import Picture, drawn, plot
from lexwalk.service.client import Lexwalk
from lexwalk.service.tables import DETECT, TableOptions

Model = Annotated[str, typer.Option(help=f"One of {', '.join(MODELS)}.")]


@command()
def walk(
    lw: Lexwalk,
    words: Annotated[list[str], typer.Argument(metavar="WORD...", help="Several make a mixture, as in bank river=2.")],
    model: Model = "joined",
    k: Annotated[int, typer.Option("-k", help="How many nodes to show.")] = 15,
    params: Params = None,
) -> Output:
    """Show where the exact walk from a word spends its time.

    Example: lexwalk walk wizard --model link --param return_probability=0.2
    """
    seed = _seed([text_argument(word) for word in words])
    visits = lw.top_nodes(seed, model, k, **_walk_parameters(params))
    rows = [(f"{visit.probability:.3e}", visit.node, visit.definition) for visit in visits]
    return Output({"seed": seed, "model": model, "nodes": visits}, aligned(rows))


@command("walks", group=plot)
def plot_walks(
    lw: Lexwalk, word: str, near: str, far: str, params: Params = None, output: Picture = Path("walks.png")
) -> Output:
    """Draw a word's walk against a near word's and a far word's. Example: lexwalk plot walks wizard magician glass"""
    return drawn(output, lambda: lw.plot_walks(word, near, far, **_walk_parameters(params)))


@command("models", group=plot)
def plot_models(lw: Lexwalk, word: str, params: Params = None, output: Picture = Path("models.png")) -> Output:
    """Draw a word's MarkovLink walk against its MarkovGloss walk. Example: lexwalk plot models wizard"""
    return drawn(output, lambda: lw.plot_models(word, **_walk_parameters(params)))


@command("divergences", group=plot)
def plot_divergences(
    lw: Lexwalk,
    file: Annotated[str, typer.Argument(help="Rated pairs of words, or - for standard input.")],
    model: Model = "link",
    params: Params = None,
    output: Picture = Path("divergences.png"),
    options: TableOptions = DETECT,
) -> Output:
    """Draw how a model's measures agree with ratings as gamma varies. Example: lexwalk plot divergences ratings.tsv"""
    parameters = _walk_parameters(params, "nodes")
    return drawn(output, lambda: lw.plot_divergences(file, model, options=options, **parameters), file)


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
