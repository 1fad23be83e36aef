"""The commands that compare measures with human ratings."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import typer

from lexwalk.errors import InputError
from lexwalk.relatedness.evaluation.sense_corpora import METHODS
from lexwalk.relatedness.measures import MEASURES, Measure
from lexwalk.service.cli.app import Output, command
from lexwalk.service.cli.options import Params, Raters, parse_params, split_commas
from lexwalk.service.cli.plot import Picture, drawn, plot
from lexwalk.service.client import Lexwalk
from lexwalk.service.tables import DETECT, TableOptions

Files = Annotated[list[str], typer.Argument(metavar="FILE...", help="Rated pairs, or - for standard input.")]

_MEASURES = (
    f"Repeatable, or with commas. Default: as fits the file. From {', '.join(MEASURES)}; "
    f"for a sense file, {' or '.join(METHODS)}."
)


@dataclass(frozen=True)
class Judging:
    """What to judge, and where the file holds it."""

    measure: Annotated[list[str] | None, typer.Option("--measure", "-m", help=_MEASURES)] = None
    params: Params = None
    scores: Annotated[
        list[str] | None, typer.Option(metavar="COLUMN", help="Judge a column of outside scores. Repeatable.")
    ] = None
    missing: Annotated[str, typer.Option(help="What becomes of unscored pairs: median, drop or zero.")] = "median"
    column_a: Annotated[str | None, typer.Option(help="The first column: its name, or its position from 1.")] = None
    column_b: Annotated[str | None, typer.Option(help="The second column.")] = None
    rating: Annotated[str | None, typer.Option(metavar="COLUMN", help="The human ratings.")] = None
    raters: Raters = None

    def arguments(self) -> dict[str, Any]:
        chosen = {name: getattr(self, name) for name in ("scores", "missing", "column_a", "column_b", "rating")}
        return chosen | {"measure": _one_or_all(self._measures()), "raters": split_commas(self.raters)}

    def _measures(self) -> list[Any]:
        """Each parameter goes to the measures that have it."""
        names, parameters = split_commas(self.measure), parse_params(self.params)
        if not parameters:
            return names
        known = {name: MEASURES[Measure(name).name].defaults() for name in names if name not in METHODS}
        for key in parameters:
            if not any(key in each for each in known.values()):
                has = ", ".join(dict.fromkeys(key for each in known.values() for key in each)) or "none"
                raise InputError(f"No measure named with --measure has the parameter {key!r}. They have {has}.")
        own = {name: {key: parameters[key] for key in each if key in parameters} for name, each in known.items()}
        return [Measure(name, **own[name]) if name in own else name for name in names]


@command()
def evaluate(
    lw: Lexwalk,
    files: Files,
    judging: Judging,
    resamples: Annotated[int, typer.Option(help="For the 95% bootstrap intervals. 0 gives none.")] = 1000,
    seed: Annotated[int, typer.Option(help="Of the resamples.")] = 0,
    options: TableOptions = DETECT,
) -> Output:
    """Compare measures with human ratings, or chosen senses with those of NAME.data.xml.

    Example: lexwalk evaluate ratings.tsv -m related -m wup
    """
    result = lw.evaluate(_one_or_all(files), **judging.arguments(), resamples=resamples, seed=seed, options=options)
    return Output(result, str(result))


@command("scores", group=plot)
def plot_scores(
    lw: Lexwalk, files: Files, judging: Judging, output: Picture = Path("scores.png"), options: TableOptions = DETECT
) -> Output:
    """Draw scores against human ratings. Example: lexwalk plot scores ratings.tsv -m related -m wup"""
    return drawn(output, lambda: lw.plot_scores(files, **judging.arguments(), options=options), *files)


def _one_or_all(items: list[Any]) -> Any:
    return items[0] if len(items) == 1 else items or None
