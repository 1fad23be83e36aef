"""The commands that compare measures with human ratings."""

from pathlib import Path
from typing import Annotated, Any

import typer

from lexwalk.errors import InputError
from lexwalk.relatedness.evaluation.decisions import VERDICT
from lexwalk.relatedness.evaluation.sense_corpora import METHODS
from lexwalk.relatedness.measures import MEASURES, Measure
from lexwalk.service.cli.app import Output, command, shown
from lexwalk.service.cli.options import (
    Params,
    parse_params,
    split_commas,
)
from lexwalk.service.cli.plot import Picture, drawn, plot
from lexwalk.service.client import Lexwalk

Files = Annotated[list[str], typer.Argument(metavar="FILE...", help="Ratings, labels or queries, or - for stdin.")]

_MEASURES = (
    f"Repeatable, or with commas. Default: as fits the file. From {', '.join(MEASURES)}; "
    f"for entailment labels or duplicates, {VERDICT}; for a sense file, {' or '.join(METHODS)}."
)


def _measures(
    measure: Annotated[list[str] | None, typer.Option("--measure", "-m", help=_MEASURES)], params: Params = None
) -> Any:
    """Each parameter goes to the measures that have it."""
    names, parameters = split_commas(measure), parse_params(params)
    if not parameters:
        return _one_or_all(names)
    known = {name: Measure(name).entry.defaults() for name in names if name not in (*METHODS, VERDICT)}
    for key in parameters:
        if not any(key in each for each in known.values()):
            has = ", ".join(dict.fromkeys(key for each in known.values() for key in each)) or "none"
            raise InputError(f"No measure named with --measure has the parameter {key!r}. They have {has}.")
    own = {name: {key: parameters[key] for key in each if key in parameters} for name, each in known.items()}
    return _one_or_all([Measure(name, **own[name]) if name in own else name for name in names])


_JUDGED: dict[str, Any] = {
    "measure": _measures,
    "scores": Annotated[
        list[str] | None, typer.Option(metavar="COLUMN", help="Judge a column of outside scores. Repeatable.")
    ],
    "missing": "What becomes of unscored pairs: median, drop or zero.",
}


@command(
    Lexwalk.evaluate,
    **_JUDGED,
    examples="For labelled texts, the file of examples to classify from.",
    label_column="For labelled texts, the column of labels, in the file and in the examples.",
    texts="For queries, the file of texts to search, with their ids.",
    resamples="For the 95% bootstrap intervals. 0 gives none.",
    seed="Of the resamples.",
)
def evaluate(lw: Lexwalk, files: Files, **arguments: Any) -> Output:
    """Compare measures with human ratings, or verdicts, labels, rankings and senses with people's.

    Example: lexwalk evaluate ratings.tsv -m related -m wup
    """
    return shown(lw.evaluate(_one_or_all(files), **arguments))


@command(Lexwalk.evaluate, group=plot, **_JUDGED, examples=None, label_column=None, resamples=None, seed=None)
def scores(lw: Lexwalk, files: Files, output: Picture = Path("scores.png"), **arguments: Any) -> Output:
    """Draw scores against human ratings. Example: lexwalk plot scores ratings.tsv -m related -m wup"""
    return drawn(output, lambda: lw.plot_scores(files, **arguments), *files)


def _one_or_all(items: list[Any]) -> Any:
    return items[0] if len(items) == 1 else items or None
