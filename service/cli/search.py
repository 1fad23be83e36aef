"""The commands on many words or texts at once."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from lexwalk.checks import whole
from lexwalk.errors import InputError
from lexwalk.layout import aligned
from lexwalk.progress import say
from lexwalk.relatedness.measures import Measure
from lexwalk.service.cli.app import Output, command
from lexwalk.service.cli.files import Destination, TextReader, Texts, by_line
from lexwalk.service.cli.options import (
    measure_reader,
    text_argument,
)
from lexwalk.service.client import Lexwalk
from lexwalk.service.tables.formats import format_of
from lexwalk.service.tables.out import protect_inputs, write_extended, write_table

if TYPE_CHECKING:
    from lexwalk.relatedness.search.index import TextIndex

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


@command(Lexwalk.index, measure=None, ids=None, labels=None)
def index(
    lw: Lexwalk,
    file: File,
    output: Annotated[Path, typer.Option("--output", "-o", help="The index file to write.")],
    reader: TextReader,
    **arguments: Any,
) -> Output:
    """Read a file of texts once, so that `rank` starts at once. Example: lexwalk index faq.csv -o faq.index"""
    protect_inputs(output, file)
    if output.is_dir() or not output.parent.is_dir() or format_of(output) == "xlsx":
        raise InputError(f"Cannot write {output}. Name a file such as texts.index, in a folder that exists.")
    built = _index_of(lw, reader.read(file), **arguments)
    built.save(output)
    return Output({"texts": len(built), "index": str(output)}, f"Indexed {len(built):,} texts in {output}.")


@command()
def rank(
    lw: Lexwalk,
    query: str,
    file: Annotated[str, typer.Argument(help="The texts, as for `index`, or a file that `index` wrote.")],
    reader: TextReader,
    # Not derived from TextIndex.rank, as importing it would slow the start of every command.
    k: Annotated[int, typer.Option("-k", help="How many texts to give.")] = 10,
) -> Output:
    """List the texts that are closest to a query. Example: lexwalk rank "I forgot my password" faq.csv -k 3"""
    from lexwalk.relatedness.search.index import is_index

    if query == file == "-":
        raise InputError("Only one of the query and the texts can come from standard input.")
    whole("k", k)  # before the slow part
    texts = lw.load_index(file) if is_index(Path(file)) else _index_of(lw, reader.read(file))
    hits = texts.rank(text_argument(query), k)
    rows = [(hit.score, hit.position, " ".join(hit.text.split())) for hit in hits]
    return Output(hits, aligned(rows, ("score", "position", "text")))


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


def _index_of(lw: Lexwalk, texts: Texts, **arguments: Any) -> "TextIndex":
    with by_line(texts) as report:
        return lw.index(texts.items, **arguments, report=report)
