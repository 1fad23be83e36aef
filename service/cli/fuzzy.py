"""The commands on fuzzy words."""

import math
from dataclasses import astuple, fields
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import Annotated, Any

import typer

from lexwalk.progress import say
from lexwalk.service.cli.app import Output, command, shown
from lexwalk.service.cli.files import Destination, PairFile
from lexwalk.service.cli.options import (
    CATEGORIES,
    SENTENCE_MEASURE,
    text_argument,
)
from lexwalk.service.cli.plot import Picture, drawn, plot
from lexwalk.service.client import Lexwalk
from lexwalk.service.tables.out import protect_inputs, write_table

_ADDED = {"fuzzy_a": str, "fuzzy_b": str, "before": float, "after": float, "change": float}


@command(Lexwalk.fuzzy)
def fuzzy(
    lw: Lexwalk,
    phrase: Annotated[list[str], typer.Argument(help="A word with its hedges, a sentence, or - for standard input.")],
    **arguments: Any,
) -> Output:
    """Show a fuzzy word's scale, class, value and source. Example: lexwalk fuzzy "not very hot" """
    return shown(lw.fuzzy(text_argument(" ".join(phrase)), **arguments))


@command(
    Lexwalk.add_scale,
    source="The words replace this source's. Default: NAME (scale).",
    dry_run="Say what would change, and write nothing.",
)
def add_scale(
    lw: Lexwalk,
    file: Annotated[str, typer.Argument(help="A table of `word` and `value`, from -1 to 1, or - for standard input.")],
    name: Annotated[str | None, typer.Option(help="Default: the column `category`, or the file's name.")] = None,
    classes: Annotated[
        str | None, typer.Option(help="Five names with commas between, lowest first. Default: the column `classes`.")
    ] = None,
    **arguments: Any,
) -> Output:
    """Add a fuzzy scale of your own. Example: lexwalk add-scale spiciness.csv --classes bland,mild,medium,hot,fiery"""
    added = lw.add_scale(name, classes, file, **arguments)
    for note in added.notes:
        say(note)
    return shown(added)


@command(Lexwalk.plot_scale, group=plot)
def scale(
    lw: Lexwalk,
    category: str,
    phrases: Annotated[list[str] | None, typer.Argument(help="Phrases to mark on it.", show_default=False)] = None,
    output: Picture = Path("scale.png"),
) -> Output:
    """Draw a fuzzy scale. Example: lexwalk plot scale temperature "very hot" "not cold" """
    return drawn(output, lambda: lw.plot_scale(category, phrases or ()))


@command(
    Lexwalk.fuzzify_pairs,
    toward="more, less, a class, a fuzzy word, or a value from -1 to 1.",
    toward_b="For the second side of a pair. Default: as --toward.",
    measure=SENTENCE_MEASURE,
)
def fuzzify(
    lw: Lexwalk,
    file: PairFile,
    text: Annotated[str | None, typer.Argument(help="A sentence, or - for standard input.", show_default=False)] = None,
    word: Annotated[str | None, typer.Option(help="The word of the sentence to modify.")] = None,
    **arguments: Any,
) -> Output | None:
    """Amplify or diminish one aspect of a sentence. Example: lexwalk fuzzify "There is a house." --toward less

    With --pairs, fuzzify both sides of each row, and show the change in score.
    """
    if given := file.arguments(text):
        if arguments["toward_b"] or arguments["measure"].parameters:
            raise typer.BadParameter("--toward-b and --param are for a file. Add --pairs FILE.")
        asked = {"text": given[0], "category": arguments["category"], "toward": arguments["toward"]}
        changed = lw.fuzzify(**asked, word=word)
        return Output(asked | {"fuzzified": changed}, changed)
    if word is not None:
        raise typer.BadParameter("--word is for one sentence. Leave it out, or give a sentence instead of --pairs.")
    changes: list[float] = []

    def cells(pair: Any) -> tuple[Any, ...]:
        if not math.isnan(pair.change):
            changes.append(pair.change)
        return astuple(pair)

    file.extend(lw, partial(lw.fuzzify_pairs, **arguments), _ADDED, cells)
    if changes:
        mean, size = fmean(changes), fmean(map(abs, changes))
        say(f"Pairs fuzzified: {len(changes):,}. Mean change {mean:+.3f}; mean difference, either way, {size:.3f}.")
    return None


@command(
    Lexwalk.defuzzify,
    category=f"For rows that name none. {CATEGORIES}",
    low="The lowest rating that could be given, which becomes -1.",
    high="The highest, which becomes 1.",
)
def defuzzify(
    lw: Lexwalk,
    file: Annotated[str, typer.Argument(help="Words with a column for each rater, or - for standard input.")],
    to: Destination,
    **arguments: Any,
) -> None:
    """Turn raters' values into rows for `add`. Example: lexwalk defuzzify size-ratings.tsv --category size"""
    protect_inputs(to.output, file)
    rows = lw.defuzzify(file, **arguments)
    write_table(to.output, [field.name for field in fields(rows[0])], map(astuple, rows), json=to.json)
