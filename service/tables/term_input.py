"""The rows of terms that `add` takes, from a table or from Python."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, is_dataclass, replace
from itertools import islice
from typing import Any

import orjson

from lexwalk.errors import InputError, LimitError
from lexwalk.loader.edits.term_rows import COLUMNS, Term, field_of, read_term
from lexwalk.loader.sources.reports import Notes, Problems
from lexwalk.relatedness.batch import is_missing
from lexwalk.service.tables import Column, Table, TableOptions
from lexwalk.text.forms import fold

MOST_ROWS = 500_000
"""In one call, which is one transaction."""

Cells = dict[str, dict[Any, Any]]
"""The filled cells of each row that has some, by its place, such as "Line 3"."""


def read_cells(rows: Any, options: TableOptions, problems: Problems) -> Cells:
    is_file = isinstance(rows, str | os.PathLike)
    placed = _file_rows(rows, options, problems) if is_file else _python_rows(rows, problems)
    filled = ((place, {key: cell for key, cell in row.items() if not is_missing(cell)}) for place, row in placed)
    cells = dict(islice((row for row in filled if row[1]), MOST_ROWS + 1))
    check_size(len(cells))
    return cells


def check_size(rows: int) -> None:
    if rows > MOST_ROWS:
        raise LimitError(f"One source holds at most {MOST_ROWS:,} rows. Split the rows into several files.")


def read_terms(rows: Cells, problems: Problems, notes: Notes) -> list[Term]:
    """The rows that can be read."""
    columns = dict.fromkeys(column for cells in rows.values() for column in cells)
    if rows and not any(map(field_of, columns)):
        raise InputError(f"No column has a known name. Name them from: {', '.join(COLUMNS)}.")
    for column in columns:
        if not field_of(column):
            notes.add(f"The column {str(column)!r} was ignored.")
    written = (cell for cells in rows.values() for column, cell in cells.items() if field_of(column) == "term")
    with_commas = {fold(term) for term in written if isinstance(term, str) and "," in term}
    terms = []
    for place, cells in rows.items():
        with problems.at(place):
            terms.append(read_term(place, cells, with_commas))
    return terms


def _file_rows(path: Any, options: TableOptions, problems: Problems) -> Iterator[tuple[str, Mapping[Any, Any]]]:
    if options.header is False:
        raise InputError(f"The terms need a header that names the columns, from: {', '.join(COLUMNS)}.")
    table = Table(
        path, [Column(usual=names, required=False) for names in COLUMNS.values()], replace(options, header=True)
    )
    if not table.source.header or "term" not in map(field_of, table.names):
        raise InputError(
            f"{table.name} has no column `term`. Start it with a header, from: {', '.join(COLUMNS)}. "
            "If it is no table, say what it is with --kind."
        )
    for row in table.source.rows():
        place = f"{table.unit.capitalize()} {row.number}"
        filled = [(name, cell) for name, cell in zip(table.names, row.cells, strict=False) if not is_missing(cell)]
        if row.problem or len(dict(filled)) < len(filled):
            twice = "Two of its columns have one name. Rename one, or join their cells with `;`."
            problems.add(place, row.problem or twice)
        else:
            yield place, orjson.loads(row.json) if row.json else dict(filled)


def _python_rows(rows: Any, problems: Problems) -> Iterator[tuple[str, Mapping[Any, Any]]]:
    if hasattr(rows, "columns") and hasattr(rows, "to_dict"):
        rows = rows.to_dict("records")
    example = "{'term': 'kubernetes', 'definition': 'software that runs containers'}"
    if not isinstance(rows, Iterable) or isinstance(rows, bytes):
        raise InputError(f"Give a file, or rows such as [{example}], not {type(rows).__name__}.")
    for number, row in enumerate([rows] if isinstance(rows, Mapping) else rows):
        if is_dataclass(row) and not isinstance(row, type):
            row = asdict(row)
        if isinstance(row, Mapping):
            yield f"Row {number}", row
        else:
            problems.add(f"Row {number}", f"It is {row!r:.80}. Give a mapping such as {example}.")
