"""The command that labels each text of a file."""

from operator import attrgetter
from pathlib import Path
from typing import Annotated

import typer

from lexwalk.errors import InputError
from lexwalk.relatedness.measures import Measure
from lexwalk.service.cli.app import command
from lexwalk.service.cli.files import Destination, Scheduler, TextReader, extend_table
from lexwalk.service.cli.options import Params, parse_params
from lexwalk.service.client import Lexwalk
from lexwalk.service.client.evaluated_measures import by_line
from lexwalk.service.tables import Table, TableOptions, text_column
from lexwalk.service.tables.out import protect_inputs
from lexwalk.service.tables.routing import read_examples

_EXAMPLES = "A table of texts and labels, a file with a label's name on each line, or a file that `index` wrote."
_ADDED = {"label": str, "confidence": float, "best": str, "example": str}


@command()
def classify(
    lw: Lexwalk,
    examples: Annotated[str, typer.Argument(help=_EXAMPLES)],
    file: Annotated[str, typer.Argument(help="A table, a text file with one text on each line, or - for stdin.")],
    reader: TextReader,
    to: Destination,
    measure: Annotated[str | None, typer.Option("--measure", "-m", help="search (default) or search-hybrid.")] = None,
    params: Params = None,
    example_column: Annotated[str | None, typer.Option(help="The column of EXAMPLES that holds the texts.")] = None,
    label_column: Annotated[str | None, typer.Option(help="The column of EXAMPLES that holds the labels.")] = None,
    scheduler: Scheduler = None,
) -> None:
    """Give each text a label, or none if nothing fits. Example: lexwalk classify examples.csv messages.csv

    --encoding is for both files, and the other options on formats are for FILE.
    """
    from lexwalk.relatedness.search.index_file import is_index

    if examples == file == "-":
        raise InputError("Only one of the examples and the texts can come from standard input.")
    protect_inputs(to.output, examples)
    table = Table(file, text_column(reader.column), reader.options)
    if is_index(Path(examples)):
        if measure or params or example_column or label_column:
            raise InputError(f"{examples} is an index, which has its measure and its labels. Leave out those options.")
        index = lw.load_index(examples)
    else:
        chosen = Measure(measure or "search", **parse_params(params))
        read = read_examples(
            examples, example_column, label_column, TableOptions(encoding=reader.options.encoding), None
        )
        with by_line(read, str(chosen), None) as report:
            index = lw.index(read.texts, chosen, labels=read.keys, report=report)
    cells = attrgetter(*_ADDED)
    extend_table(lw, table, to, scheduler, index.classify, _ADDED, cells)
