"""The commands on fuzzy words."""

import math
from collections.abc import Iterator
from dataclasses import astuple, fields, replace
from pathlib import Path
from statistics import fmean
from typing import Annotated, Any

import typer

from lexwalk.degrees import CLASSES
from lexwalk.progress import say
from lexwalk.relatedness.batch import Notice
from lexwalk.relatedness.measures import Measure
from lexwalk.service.cli.app import Json, Output, command, text_argument
from lexwalk.service.cli.options import Params, Raters, SentenceMeasure, TextColumn, parse_params, split_commas
from lexwalk.service.cli.plot import Picture, drawn, plot
from lexwalk.service.client import Lexwalk
from lexwalk.service.notices import reporting
from lexwalk.service.tables import DETECT, Table, TableOptions, pair_columns
from lexwalk.service.tables.formats import Row
from lexwalk.service.tables.out import OutputFile, output_format, protect_inputs, write_extended, write_table

_CATEGORIES = f"One of {', '.join(CLASSES)}."
_ADDED = {"fuzzy_a": str, "fuzzy_b": str, "before": float, "after": float, "change": float}
_BATCH = 5_000


@command()
def fuzzy(
    lw: Lexwalk,
    phrase: Annotated[list[str], typer.Argument(help="A word with its hedges, a sentence, or - for standard input.")],
    category: Annotated[str | None, typer.Option("--category", "-c", help=_CATEGORIES)] = None,
) -> Output:
    """Show a fuzzy word's scale, class, value and source. Example: lexwalk fuzzy "not very hot" """
    found = lw.fuzzy(text_argument(" ".join(phrase)), category)
    return Output(found, str(found))


@command("scale", group=plot)
def plot_scale(
    lw: Lexwalk,
    category: Annotated[str, typer.Argument(help=_CATEGORIES)],
    phrases: Annotated[list[str] | None, typer.Argument(help="Phrases to mark on it.", show_default=False)] = None,
    output: Picture = Path("scale.png"),
) -> Output:
    """Draw a fuzzy scale. Example: lexwalk plot scale temperature "very hot" "not cold" """
    return drawn(output, lambda: lw.plot_scale(category, phrases or ()))


@command()
def fuzzify(
    lw: Lexwalk,
    text: Annotated[str | None, typer.Argument(help="A sentence, or - for standard input.", show_default=False)] = None,
    category: Annotated[str, typer.Option("--category", "-c", help=_CATEGORIES)] = "size",
    toward: Annotated[str, typer.Option(help="more, less, a class, a fuzzy word, or a value from -1 to 1.")] = "more",
    word: Annotated[str | None, typer.Option(help="The word of the sentence to modify.")] = None,
    pairs: Annotated[
        str | None, typer.Option(metavar="FILE", help="Fuzzify both sides of each row, and show the change in score.")
    ] = None,
    toward_b: Annotated[str | None, typer.Option(help="For the second side of a pair. Default: as --toward.")] = None,
    column_a: Annotated[str | None, typer.Option(help="The first column: its name, or its position from 1.")] = None,
    column_b: Annotated[str | None, typer.Option(help="The second column.")] = None,
    measure: SentenceMeasure = "align",
    params: Params = None,
    output: OutputFile = None,
    json: Json = False,
    options: TableOptions = DETECT,
) -> Output | None:
    """Amplify or diminish one aspect of a sentence. Example: lexwalk fuzzify "There is a house." --toward less"""
    if text is not None and pairs is None:
        if any((toward_b, column_a, column_b, params, output, options != DETECT)):
            raise typer.BadParameter("Options such as --output and --toward-b are for a file. Add --pairs FILE.")
        text = text_argument(text)
        changed = lw.fuzzify(text, category, toward, word=word)
        return Output({"text": text, "category": category, "toward": toward, "fuzzified": changed}, changed)
    if pairs is None or text is not None or word is not None:
        raise typer.BadParameter("Give either a sentence in quotes, with --word if you like, or --pairs FILE.")
    output_format(output)
    table = Table(pairs, pair_columns(column_a, column_b), options)
    settings = category, toward, toward_b, Measure(measure, **parse_params(params))
    lw.fuzzify_pairs([], *settings)  # A bad setting stops us here, before any output.
    write_extended(output, table, _ADDED, _fuzzified_rows(lw, table, settings), json=json)
    return None


def _fuzzified_rows(lw: Lexwalk, table: Table, settings: tuple[Any, ...]) -> Iterator[tuple[Row, tuple[Any, ...]]]:
    changes: list[float] = []
    with reporting(None, unit=table.unit) as report:
        for batch in table.batches(_BATCH):
            notices: list[Notice] = []
            results = lw.fuzzify_pairs(zip(*batch.values, strict=True), *settings, report=notices.append)
            for notice in notices:
                row = batch.rows[notice.row]
                report(replace(notice, row=row.number, message=row.problem or notice.message))
            changes += [result.change for result in results if not math.isnan(result.change)]
            yield from zip(batch.rows, map(astuple, results), strict=True)
    if changes:
        mean, size = fmean(changes), fmean(map(abs, changes))
        say(f"Pairs fuzzified: {len(changes):,}. Mean change {mean:+.3f}; mean difference, either way, {size:.3f}.")


@command()
def defuzzify(
    lw: Lexwalk,
    file: Annotated[str, typer.Argument(help="Words with a column for each rater, or - for standard input.")],
    category: Annotated[
        str | None, typer.Option("--category", "-c", help=f"For rows that name none. {_CATEGORIES}")
    ] = None,
    low: Annotated[float, typer.Option(help="The lowest rating that could be given, which becomes -1.")] = 0,
    high: Annotated[float, typer.Option(help="The highest, which becomes 1.")] = 10,
    column: TextColumn = None,
    raters: Raters = None,
    output: OutputFile = None,
    json: Json = False,
    options: TableOptions = DETECT,
) -> None:
    """Turn raters' values into rows for `add`. Example: lexwalk defuzzify size-ratings.tsv --category size"""
    output_format(output)
    protect_inputs(output, file)
    rows = lw.defuzzify(file, category, low=low, high=high, column=column, raters=split_commas(raters), options=options)
    write_table(output, [field.name for field in fields(rows[0])], map(astuple, rows), json=json)
