"""The options and the work that commands on files share: reading texts, writing tables and extending pairs."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import typer

from lexwalk.errors import InputError
from lexwalk.progress import say
from lexwalk.relatedness.batch import Notice, Report
from lexwalk.service.cli.options import ColumnA, ColumnB, Json, TextColumn, text_argument
from lexwalk.service.client import Lexwalk
from lexwalk.service.notices import reporting
from lexwalk.service.tables import DETECT, Batch, Table, TableOptions, pair_columns, text_column
from lexwalk.service.tables.formats import Row
from lexwalk.service.tables.out import SUFFIXES, output_format, write_extended

OutputFile = Annotated[Path | None, typer.Option("--output", "-o", help=f"Write a {SUFFIXES} file, not stdout.")]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Work on this Dask cluster.")]
Item = Annotated[str | None, typer.Argument(show_default=False)]
"""One side of a pair, which --pairs can stand in for."""

_MOST_CELLS = 2_000_000
"""Cells of a file of pairs in memory at a time."""


@dataclass(frozen=True)
class Destination:
    """Where a table goes. A path that cannot be written is refused before any work."""

    output: OutputFile = None
    json: Json = False

    def __post_init__(self) -> None:
        output_format(self.output)


class Texts(NamedTuple):
    table: Table
    rows: list[Row]
    items: list[Any]


@dataclass(frozen=True)
class TextReader:
    """How to read a file of words or texts."""

    column: TextColumn = None
    options: TableOptions = DETECT

    def read(self, file: str) -> Texts:
        table = Table(file, text_column(self.column), self.options)
        rows, (items,) = table.read()
        return Texts(table, rows, items)


@contextmanager
def by_line(*files: Texts, typed: int = 0) -> Iterator[Report]:
    """A report for `typed` words from the command line, and then for each file's rows, by their numbers in it."""
    with ExitStack() as stack:
        reports = [stack.enter_context(reporting(None, unit=file.table.unit)) for file in files]

        def tell(notice: Notice) -> None:
            if (at := notice.row - typed) < 0:
                return say(notice.message if notice.scored else f"Skipped: {notice.message}")
            for file, report in zip(files, reports, strict=True):
                if at < len(file.rows):
                    origin = f" ({file.table.name})" if typed or len(files) > 1 else ""
                    return report(_at_line(file.rows[at], notice, origin))
                at -= len(file.rows)

        yield tell


@dataclass(frozen=True)
class PairFile:
    """A file of pairs, which a command takes in place of its arguments."""

    pairs: Annotated[
        str | None, typer.Option(metavar="FILE", help="Take each row of a table, a folder of parts, or - for stdin.")
    ] = None
    column_a: ColumnA = None
    column_b: ColumnB = None
    output: OutputFile = None
    scheduler: Scheduler = None
    json: Json = False
    options: TableOptions = DETECT

    def arguments(self, *items: str | None) -> list[str]:
        """The command's arguments, or none if the file stands in their place."""
        given = [item for item in items if item is not None]
        if len(given) != (len(items) if self.pairs is None else 0):
            wanted = "two arguments, in quotes if they hold spaces" if len(items) == 2 else "a text in quotes"
            raise typer.BadParameter(f"Give either {wanted}, or --pairs FILE.")
        if given and self != type(self)(json=self.json):
            raise typer.BadParameter("Options such as --output and --scheduler are for a file. Add --pairs FILE.")
        if given.count("-") > 1:
            raise InputError("Only one argument can come from standard input. For a table of pairs, use --pairs -.")
        return list(map(text_argument, given))

    def extend(
        self,
        lw: Lexwalk,
        call: Callable[..., Any],
        added: dict[str, type],
        cells: Callable[[Any], Sequence[Any]],
        *,
        size: int = 10_000,
        every_note: bool = False,
    ) -> None:
        """`extend_table` on the file of pairs."""
        to = Destination(self.output, self.json)
        table = Table(str(self.pairs), pair_columns(self.column_a, self.column_b), self.options)
        extend_table(lw, table, to, self.scheduler, call, added, cells, size=size, every_note=every_note)


def extend_table(
    lw: Lexwalk,
    table: Table,
    to: Destination,
    scheduler: str | None,
    call: Callable[..., Any],
    added: dict[str, type],
    cells: Callable[[Any], Sequence[Any]],
    *,
    size: int = 10_000,
    every_note: bool = False,
) -> None:
    """Stream the rows to the output, `size` at a time, each with its `added` columns.

    `call(items, report=...)` gives a result for each text or pair, and may run on a Dask worker, so it must pickle.
    `cells` runs here, and turns one result into its cells.
    """
    from tqdm import tqdm

    call([])  # A bad parameter or a missing snapshot stops us here, before any output.
    with ExitStack() as stack:
        work, size = partial(_run_batch, call), min(size, _MOST_CELLS // table.source.width)
        batches: Iterator[tuple[Batch, tuple[Any, list[Notice]]]]
        if scheduler is None:
            batches = ((batch, work(batch.values)) for batch in table.batches(size))
        else:
            from lexwalk.service.client.cluster import connect

            cluster = stack.enter_context(connect(scheduler, lw))
            size = 1 + min(size // 10, table.source.count() // (4 * cluster.threads))
            batches = cluster.map(work, ((batch, batch.values) for batch in table.batches(size)))
        report = stack.enter_context(reporting(None, unit=table.unit, every_note=every_note))
        watched = sys.stderr.isatty() and (to.output is not None or not sys.stdout.isatty())
        total = table.source.count() if watched else None
        bar = tqdm(total=total, unit=" rows", unit_scale=True, leave=False, disable=not watched)

        def extended_rows() -> Iterator[tuple[Row, Sequence[Any]]]:
            for batch, (results, notices) in batches:
                bar.clear()
                for notice in notices:
                    report(_at_line(batch.rows[notice.row], notice))
                bar.update(len(results))
                bar.refresh()
                yield from zip(batch.rows, map(cells, results), strict=True)

        with bar:
            write_extended(to.output, table, added, extended_rows(), json=to.json)


def _run_batch(call: Callable[..., Any], columns: list[list[Any]]) -> tuple[Any, list[Notice]]:
    notices: list[Notice] = []
    return call(zip(*columns, strict=True) if len(columns) > 1 else columns[0], report=notices.append), notices


def _at_line(row: Row, notice: Notice, origin: str = "") -> Notice:
    return replace(notice, row=row.number, message=(row.problem or notice.message) + origin)
