"""Adds columns to the file that was read. New cells are spliced into its text, so all that it had stays as it was."""

import codecs
import csv
import hashlib
import io
import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from lexwalk.errors import InputError, require
from lexwalk.files import replacing
from lexwalk.service.tables.cells import spreadsheet_cell, to_json
from lexwalk.service.tables.delimited import Delimited
from lexwalk.service.tables.formats import Json, Lines, Parquet, Row, Source
from lexwalk.service.tables.table import Table

Results = Iterable[tuple[Row, Sequence[Any]]]
Edit = tuple[int, Callable[[str], str]]
"""A line's number, and what becomes of the line."""

_BEFORE_RECORD = re.compile(r"\s*[\[,]\s*")


def extend_in_place(path: Path, table: Table, added: dict[str, type], results: Results) -> None:
    """Add each row's new cells to `path`, which holds the table. A bad row is left as it is."""
    source, names = table.source, list(added)
    if isinstance(source, Parquet):
        return _extend_parquet(path, source, added, results)
    if not isinstance(source, Delimited | Lines | Json):
        raise _refusal(source, "its formulas, charts and formatting would be lost")
    encoding = _exact_encoding(source)
    with (
        replacing(path.resolve()) as staged,
        staged.open("w", encoding=encoding, newline="") as new,
        source.file.open(encoding=encoding, newline="") as old,
    ):
        if old.read(1) == "\ufeff":
            new.write("\ufeff")
        else:
            old.seek(0)
        if isinstance(source, Json) and source.unit == "row":
            new.writelines(islice(old, source.options.skip))
            pieces = _extended_array(old.read(), source, names, results)
        elif isinstance(source, Json):
            pieces = _edited(old, _json_edits(source, names, results))
        elif isinstance(source, Lines):
            pieces = _edited(old, _line_edits(source, [*table.names, *names], results))
        else:
            pieces = _edited(old, _delimited_edits(source, names, results))
        try:
            new.writelines(pieces)
        except UnicodeEncodeError as error:
            raise _refusal(source, f"{encoding} has no {error.object[error.start]!r}") from None


def _refusal(source: Source, cause: str) -> InputError:
    return InputError(f"Cannot add columns to {source.name} in place, as {cause}. Give --output another file.")


def _exact_encoding(source: Source) -> str:
    """The name of the file's encoding under which its text is written back byte for byte, with its byte order."""
    name = codecs.lookup(source.options.encoding).name
    if name.startswith("utf-8"):
        return "utf-8"
    with source.file.open("rb") as file:
        if name in ("utf-16", "utf-32"):
            return f"{name}-le" if file.read(2) == codecs.BOM_UTF16_LE else f"{name}-be"
        original, rewritten = hashlib.file_digest(file, "sha256"), hashlib.sha256()
        file.seek(0)
        for chunk in codecs.iterencode(codecs.iterdecode(file, name), name):
            rewritten.update(chunk)
    if rewritten.digest() != original.digest():
        raise _refusal(source, f"some of its characters would be written as other bytes of {name}")
    return name


def _edited(lines: Iterator[str], edits: Iterable[Edit]) -> Iterator[str]:
    """Every line, changed by its edit if it has one. The edits come in the lines' order."""
    done = 0
    for number, edit in edits:
        yield from islice(lines, number - done - 1)
        yield edit(next(lines))
        done = number
    yield from lines


def _appending(number: int, cells: str, above: str = "") -> Edit:
    """Put `cells` before the line's end, and any text `above` on a line of its own."""

    def edit(line: str) -> str:
        text = line.rstrip("\r\n")
        end = line[len(text) :]
        return (above and above + (end or "\n")) + text + cells + end

    return number, edit


def _delimited_edits(source: Delimited, names: list[str], results: Results) -> Iterator[Edit]:
    # The new columns go past the longest row, so that no stray cell comes to stand under their names.
    widest = max(len(row.cells) for row in source.records() if row.number >= source.start + (not source.header))
    if source.width == 1 and any(any(row.cells[1:]) for row in source.records() if row.number > source.start):
        raise _refusal(source, f"its texts hold {source.delimiter!r} without quotation marks, and would be split")
    records = source.records()

    def edit(number: int, values: Sequence[Any]) -> Edit:
        record = next(row for row in records if row.number == number)
        cells = [*[""] * (1 + widest - len(record.cells)), *map(spreadsheet_cell, values)]
        if source.quoted:
            csv.writer(line := io.StringIO(), delimiter=source.delimiter).writerow(cells)
            return _appending(record.last_line, line.getvalue().removesuffix("\r\n"))
        if any(source.delimiter in cell for cell in cells):
            raise _refusal(source, f"a new cell holds {source.delimiter!r}, and the file has no quoting")
        return _appending(record.last_line, source.delimiter.join(cells))

    if source.header:
        yield edit(source.start, names)
    yield from (edit(row.number, values) for row, values in results if not row.problem)


def _line_edits(source: Lines, names: list[str], results: Results) -> Iterator[Edit]:
    """A list of lines becomes TSV, with a header."""

    def tabbed(values: Sequence[Any]) -> str:
        return "".join(f"\t{spreadsheet_cell(value)}" for value in values)

    if source.header:
        yield _appending(source.first_line, tabbed(names[1:]))
    for row, values in results:
        if "\t" in row.cells[0]:
            raise _refusal(source, f"line {row.number} holds a tab, and would be split")
        yield _appending(row.number, tabbed(values), tabbed(names)[1:] if row.number == source.first_line else "")


def _json_edits(source: Json, names: list[str], results: Results) -> Iterator[Edit]:
    for row, values in results:
        if not row.problem:
            yield row.number, partial(_extended_record, source, dict(zip(names, values, strict=True)))


def _extended_array(text: str, source: Json, names: list[str], results: Results) -> Iterator[str]:
    decoder, end = json.JSONDecoder(), 0
    for row, values in results:
        before = _BEFORE_RECORD.match(text, end)
        assert before  # The text has been parsed as an array of this many records.
        end = decoder.raw_decode(text, before.end())[1]
        record = text[before.end() : end]
        yield before[0]
        yield record if row.problem else _extended_record(source, dict(zip(names, values, strict=True)), record)
    yield text[end:]


def _extended_record(source: Json, new: dict[str, Any], text: str) -> str:
    """The text of a JSON object or array, with the new members after its last."""
    record = json.loads(text.strip())
    if isinstance(record, str):
        raise _refusal(source, "a JSON string has no place for another value")
    members = new if isinstance(record, dict) else [*[None] * (source.width - len(record)), *new.values()]
    end = len(text.rstrip()[:-1].rstrip())
    return text[:end] + "," * bool(record) + to_json(members)[1:-1] + text[end:]


def _extend_parquet(path: Path, source: Parquet, added: dict[str, type], results: Results) -> None:
    """Through pyarrow, as DuckDB would drop the file's metadata, categories, time zones and durations."""
    pa, parquet = require("pyarrow", "dask"), require("pyarrow.parquet", "dask")
    types, cells = {str: pa.string(), int: pa.int64(), float: pa.float64()}, (values for _, values in results)
    with replacing(path.resolve()) as staged, parquet.ParquetFile(source.file) as old:
        schema = old.schema_arrow
        for name, kind in added.items():
            schema = schema.append(pa.field(name, types[kind]))
        with parquet.ParquetWriter(staged, schema) as new:
            for batch in old.iter_batches():
                columns = zip(zip(*islice(cells, len(batch)), strict=True), added.values(), strict=True)
                arrays = [pa.array(values, types[kind], from_pandas=True) for values, kind in columns]
                new.write_batch(pa.record_batch([*batch.columns, *arrays], schema=schema))
            next(cells, None)  # Lets the results finish, and print their counts.
