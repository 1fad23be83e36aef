"""The commands on many words or texts at once."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lexwalk.checks import whole
from lexwalk.errors import InputError
from lexwalk.layout import aligned
from lexwalk.progress import say
from lexwalk.relatedness.batch import Notice, Report
from lexwalk.relatedness.measures import Measure
from lexwalk.service.cli.app import Json, Output, command, text_argument
from lexwalk.service.cli.options import AnyMeasure, Params, TextColumn, parse_params
from lexwalk.service.client import Lexwalk
from lexwalk.service.notices import reporting
from lexwalk.service.tables import DETECT, Batch, Table, TableOptions, text_column
from lexwalk.service.tables.formats import format_of
from lexwalk.service.tables.out import OutputFile, output_format, protect_inputs, write_extended, write_table

if TYPE_CHECKING:
    from lexwalk.relatedness.search.index import TextIndex

File = Annotated[str, typer.Argument(help="A table, a text file with one item on each line, or - for stdin.")]


@command()
def matrix(
    lw: Lexwalk,
    file: File,
    columns: Annotated[str | None, typer.Argument(help="A second file, for the columns. Default: the first.")] = None,
    measure: AnyMeasure = "related",
    params: Params = None,
    column: TextColumn = None,
    output: OutputFile = None,
    json: Json = False,
    options: TableOptions = DETECT,
) -> Output | None:
    """Score each word or sentence of a file against each other. Example: lexwalk matrix words.txt -o matrix.csv"""
    chosen = Measure(measure, **parse_params(params))
    output_format(output)
    protect_inputs(output, file, columns)
    tables = [Table(name, text_column(column), options) for name in dict.fromkeys([file, columns or file])]
    batches = [table.read() for table in tables]
    down, across = batches[0].values[0], batches[-1].values[0]
    notices: list[Notice] = []
    scores = lw.matrix(down, across if len(tables) > 1 else None, chosen, report=notices.append)
    for table, batch, first in zip(tables, batches, (0, len(down)), strict=False):
        with by_number(table, batch, named=len(tables) > 1) as report:
            for notice in notices:
                if first <= notice.row < first + len(batch.rows):
                    report(replace(notice, row=notice.row - first))
    if json and output is None:
        return Output({"measure": str(chosen), "rows": down, "columns": across, "scores": scores.tolist()}, "")
    names = [chosen.kind, *("" if item is None else str(item) for item in across)]
    write_table(output, names, ([item, *row.tolist()] for item, row in zip(down, scores, strict=True)))
    return None


@command()
def index(
    lw: Lexwalk,
    file: File,
    output: Annotated[Path, typer.Option("--output", "-o", help="The index file to write.")],
    column: TextColumn = None,
    options: TableOptions = DETECT,
) -> Output:
    """Read a file of texts once, so that `rank` starts at once. Example: lexwalk index faq.csv -o faq.index"""
    protect_inputs(output, file)
    if output.is_dir() or not output.parent.is_dir() or format_of(output) == "xlsx":
        raise InputError(f"Cannot write {output}. Name a file such as texts.index, in a folder that exists.")
    built = _index_of(lw, Table(file, text_column(column), options))
    built.save(output)
    return Output({"texts": len(built), "index": str(output)}, f"Indexed {len(built):,} texts in {output}.")


@command()
def rank(
    lw: Lexwalk,
    query: str,
    file: Annotated[str, typer.Argument(help="The texts, as for `index`, or a file that `index` wrote.")],
    k: Annotated[int, typer.Option("-k", help="How many texts to give.")] = 10,
    column: TextColumn = None,
    options: TableOptions = DETECT,
) -> Output:
    """List the texts that are closest to a query. Example: lexwalk rank "I forgot my password" faq.csv -k 3"""
    from lexwalk.relatedness.search.index import is_index

    if query == file == "-":
        raise InputError("Only one of the query and the texts can come from standard input.")
    whole("k", k)  # before the slow part
    texts = lw.load_index(file) if is_index(Path(file)) else _index_of(lw, Table(file, text_column(column), options))
    hits = texts.rank(text_argument(query), k)
    rows = [(hit.score, hit.position, " ".join(hit.text.split())) for hit in hits]
    return Output(hits, aligned(rows, ("score", "position", "text")))


@command()
def dedupe(
    lw: Lexwalk,
    file: File,
    min_score: Annotated[
        float | None, typer.Option(help="The least `align` score of a duplicate. Default: 0.9.")
    ] = None,
    column: TextColumn = None,
    output: OutputFile = None,
    json: Json = False,
    options: TableOptions = DETECT,
) -> None:
    """Give each row its group of duplicates and their representative. Example: lexwalk dedupe answers.csv"""
    output_format(output)
    table = Table(file, text_column(column), options)
    batch = table.read()
    with by_number(table, batch) as report:
        found = lw.dedupe(batch.values[0], min_score, report=report)
    texts = [text if isinstance(text, str) else None for text in batch.values[0]]
    cells = ((each.group, texts[each.representative], each.score) for each in found)
    added = {"group": int, "representative": str, "score": float}
    write_extended(output, table, added, zip(batch.rows, cells, strict=True), json=json)
    say(f"Rows: {len(found):,}. Groups: {len({each.group for each in found}):,}.")


def _index_of(lw: Lexwalk, table: Table) -> "TextIndex":
    batch = table.read()
    with by_number(table, batch) as report:
        return lw.index(batch.values[0], report=report)


@contextmanager
def by_number(table: Table, batch: Batch, *, named: bool = False) -> Iterator[Report]:
    """A report that gives each row the number that it has in its file."""
    with reporting(None, unit=table.unit) as report:

        def renumbered(notice: Notice) -> None:
            row = batch.rows[notice.row]
            report(Notice(row.number, (row.problem or notice.message) + f" ({table.name})" * named, notice.scored))

        yield renumbered
