"""The commands that score one pair or a file of pairs."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated, Any

import numpy as np
import typer

from lexwalk.errors import InputError
from lexwalk.layout import figure
from lexwalk.relatedness.batch import Notice
from lexwalk.relatedness.measures import Measure
from lexwalk.service.cli.app import Json, Output, command, text_argument
from lexwalk.service.cli.options import Params, SentenceMeasure, WordMeasure, parse_params
from lexwalk.service.client import Lexwalk
from lexwalk.service.notices import reporting
from lexwalk.service.tables import DETECT, Batch, Table, TableOptions, pair_columns
from lexwalk.service.tables.formats import Row
from lexwalk.service.tables.out import OutputFile, output_format, write_extended

Item = Annotated[str | None, typer.Argument(show_default=False)]
Scored = tuple[np.ndarray, list[Notice]]

_BATCH = {"word": 250_000, "sentence": 10_000}
"""Pairs in memory at a time. A word is walked once for a batch, so larger ones are quicker."""
_MOST_CELLS = 2_000_000


@dataclass(frozen=True)
class PairFile:
    pairs: Annotated[
        str | None, typer.Option(metavar="FILE", help="Score each row of a table, a folder of parts, or - for stdin.")
    ] = None
    column_a: Annotated[str | None, typer.Option(help="The first column: its name, or its position from 1.")] = None
    column_b: Annotated[str | None, typer.Option(help="The second column.")] = None
    score_column: Annotated[str, typer.Option(help="The name of the column to add.")] = "score"
    output: OutputFile = None
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Score on this Dask cluster.")] = None


@command()
def score(
    lw: Lexwalk,
    a: Item = None,
    b: Item = None,
    measure: WordMeasure = "related",
    params: Params = None,
    correct: Annotated[bool, typer.Option("--correct", help="Read a misspelt word as its closest spelling.")] = False,
    context_a: Annotated[str | None, typer.Option(help="A sentence that shows which sense of A is meant.")] = None,
    context_b: Annotated[str | None, typer.Option(help="A sentence that shows which sense of B is meant.")] = None,
    json: Json = False,
    file: PairFile = PairFile(),
    options: TableOptions = DETECT,
) -> Output | None:
    """Score how close two words are, or each pair in a file. Example: lexwalk score coast shore"""
    chosen = Measure.of(Measure(measure, **parse_params(params)), "word")
    if pair := _one_pair(a, b, file, options):
        return _shown(pair, chosen, lw.score(*pair, chosen, correct=correct, context=(context_a, context_b)))
    if context_a or context_b:
        raise InputError("A context belongs to one pair. Leave it out, or give two words instead of --pairs.")
    call = partial(lw.score_pairs, measure=chosen, correct=correct)
    _score_file(lw, call, chosen, file, options, json, every_note=correct)
    return None


@command()
def compare(
    lw: Lexwalk,
    s: Item = None,
    t: Item = None,
    measure: SentenceMeasure = "align",
    params: Params = None,
    explain: Annotated[bool, typer.Option("--explain", help="Show which word met which, and what it added.")] = False,
    json: Json = False,
    file: PairFile = PairFile(),
    options: TableOptions = DETECT,
) -> Output | None:
    """Score two sentences, or each pair in a file. Example: lexwalk compare 'A dog ran.' 'A puppy fled.'"""
    chosen = Measure.of(Measure(measure, **parse_params(params)), "sentence")
    if pair := _one_pair(s, t, file, options):
        if explain:
            alignment = lw.align(*pair, chosen)
            return Output(alignment, str(alignment))
        return _shown(pair, chosen, lw.compare(*pair, chosen))
    if explain:
        raise InputError("--explain shows one pair. Leave it out, or give two sentences instead of --pairs.")
    _score_file(lw, partial(lw.compare_pairs, measure=chosen), chosen, file, options, json)
    return None


def _one_pair(a: str | None, b: str | None, file: PairFile, options: TableOptions) -> tuple[str, str] | None:
    """The two arguments, or None if a file stands in their place."""
    if file.pairs is not None and a is None:
        return None
    if file.pairs is not None or a is None or b is None:
        raise typer.BadParameter("Give either two arguments, in quotes if they hold spaces, or --pairs FILE.")
    if (file, options) != (PairFile(), DETECT):
        raise typer.BadParameter("Options such as --output and --scheduler are for a file. Add --pairs FILE.")
    if a == b == "-":
        raise InputError("Only one argument can come from standard input. For a table of pairs, use --pairs -.")
    return text_argument(a), text_argument(b)


def _shown(pair: tuple[str, str], measure: Measure, value: float) -> Output:
    return Output({"a": pair[0], "b": pair[1], "measure": str(measure), "score": value}, figure(value))


def _score_file(
    lw: Lexwalk,
    call: Callable[..., np.ndarray],
    measure: Measure,
    file: PairFile,
    options: TableOptions,
    json: bool,
    *,
    every_note: bool = False,
) -> None:
    from tqdm import tqdm

    output_format(file.output)
    table = Table(str(file.pairs), pair_columns(file.column_a, file.column_b), options)
    call([])  # A bad parameter or a missing snapshot stops us here, before any output.
    with ExitStack() as stack:
        work, size = partial(_score_batch, call), min(_BATCH[measure.kind], _MOST_CELLS // table.source.width)
        results: Iterator[tuple[Batch, Scored]]
        if file.scheduler is None:
            results = ((batch, work(batch.values)) for batch in table.batches(size))
        else:
            from lexwalk.service.client.cluster import connect

            cluster = stack.enter_context(connect(file.scheduler, lw))
            size = 1 + min(size // 10, table.source.count() // (4 * cluster.threads))
            results = cluster.map(work, ((batch, batch.values) for batch in table.batches(size)))
        report = stack.enter_context(reporting(None, unit=table.unit, every_note=every_note))
        watched = sys.stderr.isatty() and (file.output is not None or not sys.stdout.isatty())
        total = table.source.count() if watched else None
        bar = stack.enter_context(tqdm(total=total, unit=" pairs", unit_scale=True, leave=False, disable=not watched))

        def scored_rows() -> Iterator[tuple[Row, tuple[float]]]:
            for batch, (scores, notices) in results:
                bar.clear()
                for notice in notices:
                    row = batch.rows[notice.row]
                    report(replace(notice, row=row.number, message=row.problem or notice.message))
                bar.update(len(scores))
                bar.refresh()
                yield from zip(batch.rows, zip(scores.tolist()), strict=True)

        write_extended(file.output, table, {file.score_column: float}, scored_rows(), json=json)


def _score_batch(call: Callable[..., np.ndarray], columns: list[list[Any]]) -> Scored:
    notices: list[Notice] = []
    return call(zip(*columns, strict=True), report=notices.append), notices
