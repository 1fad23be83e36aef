"""The one way out for tables. A file appears whole or not at all."""

import csv
import io
import os
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from decimal import Decimal
from pathlib import Path
from types import SimpleNamespace
from typing import Any, TextIO

from lexwalk.errors import InputError
from lexwalk.files import replacing
from lexwalk.service.tables.cells import Structured, spreadsheet_cell, to_json
from lexwalk.service.tables.delimited import Delimited
from lexwalk.service.tables.formats import Json, Parquet, Parts, Row, Source, database, format_of, literally
from lexwalk.service.tables.grid import Grid
from lexwalk.service.tables.in_place import extend_in_place
from lexwalk.service.tables.table import Table
from lexwalk.service.tables.workbook import write_workbook
from lexwalk.settings import PathLike

SUFFIXES = ".csv, .tsv, .xlsx, .jsonl, .json or .parquet"

_GRIDS = ("csv", "tsv", "xlsx")
"""Formats in which columns may share a name."""
_SQL_TYPES = {str: "VARCHAR", bool: "BOOLEAN", int: "BIGINT", float: "DOUBLE"}


def write_table(path: Path | None, names: Sequence[str], rows: Iterable[Sequence[Any]], *, json: bool = False) -> None:
    """Write rows in the format of the path's suffix. Standard output gets TSV, or with `json` an array."""
    kind = output_format(path, "json" if json else "tsv")
    _write(path, kind, list(names) if kind in _GRIDS else _unique(names), (Row(0, list(row)) for row in rows))


def write_extended(
    path: Path | None,
    table: Table,
    added: dict[str, type],
    rows: Iterable[tuple[Row, Sequence[Any]]],
    *,
    json: bool = False,
) -> None:
    """Write each of the table's rows with its cells for the `added` columns, given by name and type.

    Standard output, or a path with no suffix, keeps the table's format. A name in use gets a number. The
    table's own file keeps all that it had.
    """
    source = table.source
    kept = source.format in ("csv", "jsonl") or (source.format in ("parquet", "xlsx") and str(path or "-") != "-")
    kind = output_format(path, "json" if json else source.format if kept else "tsv")
    names = _unique([*table.names, *added])
    new = dict(
        zip(names[source.width :], (str if each is Structured else each for each in added.values()), strict=True)
    )
    in_place = path is not None and not isinstance(table.path, Source) and _overwrites(path, table.path)
    if Structured in added.values():
        as_json = isinstance(source, Json) if in_place else kind.startswith("json")
        rows = ((row, [_form_of(cell, as_json) for cell in cells]) for row, cells in rows)
    if path and in_place:
        if source.file.is_dir() or isinstance(source, Parts) or (json and not format_of(path)):
            raise _overwriting(path)
        return extend_in_place(path, table, new, rows)
    if path and kind == "parquet" and isinstance(source, Parquet):
        return _write_parquet(path, list(new), (cells for _, cells in rows), new, beside=source)
    if kind in _GRIDS:
        names[: source.width] = table.names

    def extended(row: Row, cells: Sequence[Any]) -> Row:
        if row.json and kind.startswith("json") and any(cell is not None for cell in row.cells):
            return Row(0, [], json=f"{row.json[:-1]},{to_json(dict(zip(new, cells, strict=True)))[1:]}")
        return Row(0, [*row.cells, *cells])

    headless = isinstance(source, Grid) and not source.header
    bare = source.format == "text" or (isinstance(source, Delimited) and not source.quoted)
    _write(path, kind, names, (extended(*each) for each in rows), new, header=not headless, bare=bare)


def _form_of(cell: Any, as_json: bool) -> Any:
    if not isinstance(cell, Structured):
        return cell
    return cell.data if as_json else cell.text


def output_format(path: Path | None, otherwise: str = "tsv") -> str:
    """The format to write. Call it before slow work, to refuse at once a path that cannot be written."""
    if path is None or str(path) == "-":
        return otherwise
    if path.is_dir() or not path.parent.is_dir():
        raise InputError(f"Cannot write {path}. Name a file in a folder that exists.")
    if not format_of(path) and path.suffix.lower() not in ("", ".txt"):
        raise InputError(f"Cannot write {path.suffix} files. Use {SUFFIXES}.")
    return format_of(path) or otherwise


def protect_inputs(path: Path | None, *inputs: PathLike | None) -> None:
    """Refuse an output that would replace an input. Call it before slow work."""
    if path and any(_overwrites(path, each) for each in inputs if each):
        raise _overwriting(path)


def _overwrites(path: Path, given: PathLike) -> bool:
    """Whether `path` is that input under any name, the file behind standard input, or a part of an input folder."""
    if str(path) == "-" or not path.is_file():
        return False
    with suppress(OSError, ValueError):  # An input that is absent, or a stream with no file, is not at risk.
        if str(given) == "-":
            return os.path.samestat(path.stat(), os.fstat(sys.stdin.fileno())) or _is_piped_in(path)
        files = Path(given).rglob("*") if Path(given).is_dir() else [Path(given)]
        return any(file.is_file() and file.samefile(path) for file in files)
    return False


def _is_piped_in(path: Path) -> bool:
    """A pipe does not tell its source, so this is whether it starts with the very lines that the file does."""
    piped = sys.stdin.buffer.peek() if isinstance(sys.stdin.buffer, io.BufferedReader) else b""
    with path.open("rb") as file:
        start = file.read(len(piped) + 1)
    return bool(piped) and (start == piped or (b"\n" in piped and start.startswith(piped)))


def _overwriting(path: Path) -> InputError:
    return InputError(f"Cannot write {path}, which is an input and would be lost. Name another file.")


def _write(
    path: Path | None,
    kind: str,
    names: list[str],
    rows: Iterable[Row],
    types: dict[str, type] | None = None,
    *,
    header: bool = True,
    bare: bool = False,
) -> None:
    if path and kind == "parquet":
        return _write_parquet(path, names, (row.cells for row in rows), types or {})
    if path and kind == "xlsx":
        with replacing(path.resolve()) as staged:
            return write_workbook(staged, names if header else None, (row.cells for row in rows))
    with opened(path) as file:
        if kind in ("csv", "tsv"):
            write = _row_writer(file, kind, bare)
            if header:
                write(list(map(spreadsheet_cell, names)))
            for row in rows:
                write(list(map(spreadsheet_cell, row.cells)))
            return
        records = (row.json or to_json(dict(zip(names, row.cells, strict=True))) for row in rows)
        if kind == "jsonl":
            file.writelines(f"{record}\n" for record in records)
        else:
            file.write(f"[{next(records, '')}")
            file.writelines(f",\n{record}" for record in records)
            file.write("]\n")


def _row_writer(file: TextIO, kind: str, bare: bool) -> Callable[[list[str]], object]:
    """A `bare` TSV keeps quotation marks as they were typed, unless a cell holds a tab."""
    # The writer quotes a cell with a carriage return only if its own lines end in one.
    unix_lines = SimpleNamespace(write=lambda line: file.write(f"{line[:-2]}\n"))
    quoting = csv.writer(unix_lines, delimiter="," if kind == "csv" else "\t").writerow

    def as_typed(cells: list[str]) -> object:
        line = "\t".join(cells)
        return file.write(f"{line}\n") if line.count("\t") < len(cells) else quoting(cells)

    return as_typed if bare and kind == "tsv" else quoting


@contextmanager
def opened(path: Path | None) -> Iterator[TextIO]:
    """Standard output, or a text file that appears when it is whole."""
    if path is None or str(path) == "-":
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", newline="")
        yield sys.stdout
    elif format_of(path) == "xlsx":
        raise InputError(f"Cannot write {path}, as this result is plain text and no workbook. Name a .txt file.")
    elif path.exists() and not path.is_file():  # a pipe or a device cannot be replaced
        with path.open("w", encoding="utf-8", newline="") as file:
            yield file
    else:
        with replacing(path.resolve()) as staged, staged.open("w", encoding="utf-8", newline="") as file:
            yield file


def _write_parquet(
    path: Path, names: list[str], rows: Iterable[Sequence[Any]], types: dict[str, type], beside: Parquet | None = None
) -> None:
    """Stage the rows as JSON Lines for DuckDB to convert. The columns of a table `beside` them keep their types."""
    seen: set[tuple[int, type]] = {(names.index(name), kind) for name, kind in types.items()}
    with tempfile.TemporaryDirectory(prefix="lexwalk-") as folder, replacing(path.resolve()) as staged:
        spool = Path(folder, "rows.jsonl")
        with spool.open("w", encoding="utf-8") as file:
            for cells in rows:
                seen.update(enumerate(map(_type, cells)))
                file.write(to_json({f"c{at}": cell for at, cell in enumerate(cells)}) + "\n")
        kinds: list[set[type]] = [set() for _ in names]
        for at, kind in seen:
            kinds[at].add(kind)
        given: dict[str, Any] = {"rows": literally(spool)}
        given["columns"] = {f"c{at}": _sql_type(each) for at, each in enumerate(kinds)}
        quoted = (name.replace('"', '""') for name in names)
        query = "SELECT " + ", ".join(f'c{at} AS "{name}"' for at, name in enumerate(quoted))
        query += " FROM read_json($rows, columns = $columns, format = 'newline_delimited', hive_partitioning = false)"
        if beside:
            query, given = f"FROM {Parquet.SCAN} POSITIONAL JOIN ({query})", given | beside.parameters
        with database(f"write {path}") as connection:
            connection.execute(f"COPY ({query}) TO $to (FORMAT parquet)", {**given, "to": str(staged)})


def _type(cell: Any) -> type:
    return Decimal if isinstance(cell, int) and cell.bit_length() > 63 else type(cell)


def _sql_type(kinds: set[type]) -> str:
    found = {_SQL_TYPES.get(kind, "JSON") for kind in kinds - {type(None)}} or {"VARCHAR"}
    return found.pop() if len(found) == 1 else "DOUBLE" if found == {"BIGINT", "DOUBLE"} else "JSON"


def _unique(names: Iterable[str]) -> list[str]:
    """Number the repeats, which JSON and Parquet cannot hold.

    >>> _unique(["a", "score", "", "Score"])
    ['a', 'score', 'column3', 'Score_2']
    """
    taken: dict[str, str] = {}
    for at, given in enumerate(names, 1):
        name, repeat = given or f"column{at}", 1
        while name.casefold() in taken:
            repeat += 1
            name = f"{given or 'column'}_{repeat}"
        taken[name.casefold()] = name
    return list(taken.values())
