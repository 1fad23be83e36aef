"""The commands for a word's nearest words."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer

from lexwalk.errors import InputError
from lexwalk.layout import aligned
from lexwalk.progress import say
from lexwalk.relatedness.batch import Notice, Report
from lexwalk.relatedness.measures import Measure
from lexwalk.service.cli.app import Output, command, text_argument
from lexwalk.service.cli.options import Params, parse_params
from lexwalk.service.client import Lexwalk
from lexwalk.service.client.neighbors import SYNONYM_SCORE, Synonyms
from lexwalk.service.tables import DETECT, Batch, Table, TableOptions, text_column
from lexwalk.service.tables.out import output_format, write_table

_FILE = "FILE"


@command()
def neighbors(
    lw: Lexwalk,
    words: Annotated[list[str] | None, typer.Argument(help="A word, or several to take together.")] = None,
    k: Annotated[int, typer.Option("-k", help="The most words to give.")] = 10,
    pos: Annotated[str | None, typer.Option(help="Keep to one part of speech: n, v, a or r.")] = None,
    measure: Annotated[
        str | None, typer.Option("--measure", "-m", help="related (default) or similar. With --vocabulary, others too.")
    ] = None,
    params: Params = None,
    min_score: Annotated[
        float | None, typer.Option(help=f"The least score. Default: 0, and {SYNONYM_SCORE} with --synonyms.")
    ] = None,
    vocabulary: Annotated[str | None, typer.Option(metavar=_FILE, help="Keep to the words of this file.")] = None,
    synonyms: Annotated[
        str | None, typer.Option(metavar=_FILE, help="Write a Solr synonyms file for the words of this file.")
    ] = None,
    offensive: Annotated[bool, typer.Option("--offensive", help="Include slurs and obscenities.")] = False,
    column: Annotated[str | None, typer.Option(help="The files' column: its name, or its position from 1.")] = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="Write to this file.")] = None,
    options: TableOptions = DETECT,
) -> Output | None:
    """List the words closest to a word, or write a Solr synonyms file. Example: lexwalk neighbors violin --pos n"""
    if bool(words) == bool(synonyms):
        raise InputError("Give either a word, as in `lexwalk neighbors violin`, or --synonyms with a file of words.")
    if synonyms and (params or measure not in (None, "similar")):
        raise InputError("Synonyms are always ranked by similar. Leave out --measure and --param.")
    chosen, names = Measure(measure or "related", **parse_params(params)), [synonyms, vocabulary]
    if output and any(name and Path(name).resolve() == output.resolve() for name in names):
        raise InputError(f"Cannot write {output}, which is an input. Name another file.")
    if not synonyms:
        output_format(output)
    tables = {name: Table(name, text_column(column), options) for name in filter(None, dict.fromkeys(names))}
    batches = {name: table.read() for name, table in tables.items()}
    given = batches[synonyms].values[0] if synonyms else list(map(text_argument, words or ()))
    kept: dict[str, Any] = {"vocabulary": batches[vocabulary].values[0] if vocabulary else None, "offensive": offensive}
    kept |= {} if min_score is None else {"min_score": min_score}
    with _by_file([(tables[name], batches[name]) for name in names if name], 0 if synonyms else len(given)) as report:
        if synonyms:
            return _synonyms(lw.synonyms(given, k, pos, **kept, report=report), output)
        found = lw.neighbors(given if len(given) > 1 else given[0], k, pos, chosen, **kept, report=report)
    if not found:
        say("No word is close enough.")
    rows = [(each.word, each.score) for each in found]
    if output:
        write_table(output, ["word", "score"], rows)
        return None
    return Output(found, aligned(rows))


def _synonyms(found: Synonyms, output: Path | None) -> Output | None:
    if output:
        found.save(output)
    say(f"Found synonyms for {len(found.words):,} of the words.")
    return None if output else Output(found.words, str(found).removesuffix("\n"))


@contextmanager
def _by_file(files: list[tuple[Table, Batch]], typed: int) -> Iterator[Report]:
    """A report for `typed` words from the command line, and then the rows of each file."""
    from lexwalk.service.cli.search import by_number

    with ExitStack() as stack:
        reports = [stack.enter_context(by_number(*file, named=True)) for file in files]
        parts = list(zip([_tell, *reports], [typed, *(len(batch.rows) for _, batch in files)], strict=True))

        def sorted_out(notice: Notice) -> None:
            for report, size in parts:
                if 0 <= notice.row < size:
                    report(notice)
                notice = replace(notice, row=notice.row - size)

        yield sorted_out


def _tell(notice: Notice) -> None:
    say(notice.message if notice.scored else f"Skipped: {notice.message}")
