"""The commands on all the words or texts of a file at once."""

from typing import Annotated, Any

import typer

from lexwalk.progress import say
from lexwalk.relatedness.measures import Measure
from lexwalk.service.cli.app import Output, command
from lexwalk.service.cli.files import Destination, TextReader, by_line
from lexwalk.service.cli.options import (
    measure_reader,
)
from lexwalk.service.client import Lexwalk
from lexwalk.service.tables.out import protect_inputs, write_extended, write_table

File = Annotated[str, typer.Argument(help="A table, a text file with one item on each line, or - for stdin.")]


@command(Lexwalk.matrix, measure=measure_reader(None))
def matrix(
    lw: Lexwalk,
    file: File,
    measure: Measure,
    reader: TextReader,
    to: Destination,
    columns: Annotated[str | None, typer.Argument(help="A second file, for the columns. Default: the first.")] = None,
) -> Output | None:
    """Score each word or sentence of a file against each other. Example: lexwalk matrix words.txt -o matrix.csv"""
    protect_inputs(to.output, file, columns)
    files = [reader.read(name) for name in dict.fromkeys([file, columns or file])]
    down, across = files[0].items, files[-1].items
    with by_line(*files) as report:
        scores = lw.matrix(down, across if len(files) > 1 else None, measure, report=report)
    if to.json and to.output is None:
        return Output({"measure": str(measure), "rows": down, "columns": across, "scores": scores.tolist()}, "")
    names = [measure.kind, *("" if item is None else str(item) for item in across)]
    write_table(to.output, names, ([item, *row.tolist()] for item, row in zip(down, scores, strict=True)))
    return None


_LOOSER = (
    "Allow looser merges, from this `align` score up, but none across a difference of value, symbol, name, negation, "
    "opposite or role."
)


@command(Lexwalk.dedupe, min_score=_LOOSER)
def dedupe(lw: Lexwalk, file: File, reader: TextReader, to: Destination, **arguments: Any) -> None:
    """Give each row its group of duplicates and their representative. Example: lexwalk dedupe answers.csv

    By default, only texts whose verdict is `same` are merged.
    """
    read = reader.read(file)
    with by_line(read) as report:
        found = lw.dedupe(read.items, **arguments, report=report)
    texts = [text if isinstance(text, str) else None for text in read.items]
    cells = ((each.group, texts[each.representative], each.score) for each in found)
    added = {"group": int, "representative": str, "score": float}
    write_extended(to.output, read.table, added, zip(read.rows, cells, strict=True), json=to.json)
    say(f"Rows: {len(found):,}. Groups: {len({each.group for each in found}):,}.")
