"""The one way in for tables: finds a file's format, and reads the columns that a command needs."""

import codecs
import re
import shutil
import sys
import tempfile
import weakref
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from lexwalk.errors import InputError
from lexwalk.service.tables.columns import choose_columns
from lexwalk.service.tables.delimited import Delimited
from lexwalk.service.tables.formats import (
    DETECT,
    Column,
    Json,
    Lines,
    Parquet,
    Parts,
    Row,
    Source,
    TableOptions,
    format_of,
)
from lexwalk.service.tables.workbook import Workbook
from lexwalk.settings import PathLike

_OPENINGS = {b"PAR1\x15": "parquet", b'{"': "jsonl", b'["': "jsonl", b'[{"': "json", b'[["': "json"}
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


class Batch(NamedTuple):
    rows: list[Row]
    """Each has its `number` in the file, all its `cells`, and a `problem` if it could not be read."""
    values: list[list[Any]]
    """For each column that was asked for, its cell in each row: None in a bad row, or if the column is absent."""


@dataclass
class TableFile:
    """An open file or folder of parts. The `columns` help to find its header, and need not be in it."""

    path: PathLike | Source
    columns: Sequence[Column]
    options: TableOptions = DETECT

    def __post_init__(self) -> None:
        if isinstance(self.path, Source):
            self.source, self.name = self.path, self.path.name
        else:
            self.name = "standard input" if str(self.path) == "-" else str(self.path)
            path = Path(self.path)
            if str(self.path) not in ("", "-") and path.is_dir():
                self.source = self._open_folder(path)
            else:
                with ExitStack() as cleanup:
                    self.source = self._open(self._seekable(path, cleanup), self.name, format_of(path))
                    weakref.finalize(self.source, cleanup.pop_all().close)  # The source can outlive this object.
        self.unit = self.source.unit
        """What a row's number counts: "line", or "row" where the format has no lines."""

    def _seekable(self, path: Path, cleanup: ExitStack) -> Path:
        """The file itself, or a copy of what a pipe holds."""
        if str(self.path) != "-":
            if not (self.path and path.exists()):
                raise InputError(f"There is no file {self.name!r}. Give a file, or - for standard input.")
            if path.is_file():
                return path
        with tempfile.NamedTemporaryFile(prefix="lexwalk-", delete=False) as copy:
            cleanup.callback(Path(copy.name).unlink, missing_ok=True)
            if str(self.path) == "-":
                shutil.copyfileobj(sys.stdin.buffer, copy)
            else:
                with path.open("rb") as pipe:
                    shutil.copyfileobj(pipe, copy)
        return Path(copy.name)

    def _open(self, file: Path, name: str, by_suffix: str | None) -> Source:
        with file.open("rb") as opened:
            top = opened.read(1000).removeprefix(codecs.BOM_UTF8).lstrip()
        if top.startswith(_OLD_EXCEL):
            raise InputError(f"{name} is an .xls workbook, or has a password. Save it as .xlsx with none, or as CSV.")
        by_suffix = "xlsx" if top.startswith(_ZIP) else by_suffix
        start = b"".join(top.split())
        by_content = next((kind for opening, kind in _OPENINGS.items() if start.startswith(opening)), None)
        # A first line such as `id,text` shows that these are no plain lines, and `Question, please` does not.
        cells = re.split("[,;\t]", top.partition(b"\n")[0].decode(errors="replace").strip().casefold())
        named = not set(cells).isdisjoint(self.columns[0].usual)
        headed = named and len(cells) > 1 and not any(cell.startswith(" ") for cell in cells)
        in_columns = len(self.columns) > 1 or self.columns[0].chosen is not None or self.options.delimiter or headed
        if by_suffix == "jsonl" and by_content == "json":
            by_suffix = None
        if start.startswith(b'["') and not in_columns:  # a list of texts, not one row of cells
            by_content = "json"
        kind = self.options.format or by_suffix or by_content or ("csv" if in_columns else "text")
        options = replace(self.options, format=kind)
        if kind == "xlsx":
            return Workbook(file, name, options, self.columns)
        if options.sheet is not None:
            raise InputError(f"{name} is not an Excel workbook, so it has no sheets. Leave out --sheet.")
        if kind in ("csv", "tsv"):
            return Delimited(file, name, options, self.columns)
        if kind == "parquet":
            return Parquet(file, name, options, [file])
        return (Lines if kind == "text" else Json)(file, name, options)

    def _open_folder(self, folder: Path) -> Source:
        """The parts of a partitioned dataset, as Dask and Spark write them: part.2 comes before part.10."""
        files = [
            file
            for file in folder.rglob("*")
            if format_of(file) and file.is_file() and not any(p[0] in "._~" for p in file.relative_to(folder).parts)
        ]
        files.sort(key=lambda file: re.sub(r"\d+", lambda digits: digits[0].zfill(20), str(file)))
        kinds = set(map(format_of, files))
        if len(kinds) != 1:
            raise InputError(f"{self.name} is a folder, but not of tables in one format. Give a file.")
        if kinds == {"parquet"}:
            return Parquet(folder, self.name, self.options, files)
        return Parts(self.name, [self._open(file, str(file), format_of(file)) for file in files])


class Table(TableFile):
    """A table and the columns wanted from it. Blank rows are skipped; bad rows are kept."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self.positions = choose_columns(self.source, self.columns)
        self.names = self.source.header or self._invented_names()

    def batches(self, size: int = 100_000) -> Iterator[Batch]:
        rows = self.source.rows()
        while chunk := list(islice(rows, size)):
            yield self._batch(chunk)

    def read(self) -> Batch:
        """The whole table."""
        return self._batch(list(self.source.rows()))

    def _batch(self, rows: list[Row]) -> Batch:
        values = []
        for column, at in zip(self.columns, self.positions, strict=True):
            cells = [None if at is None or row.problem else row.cells[at] for row in rows]
            if self.source.typed and not column.numeric:  # 747 and true are words too
                cells = [str(cell).lower() if isinstance(cell, int) else cell for cell in cells]
            values.append(cells)
        return Batch(rows, values)

    def _invented_names(self) -> list[str]:
        usual = {at: column.usual[0] for column, at in zip(self.columns, self.positions, strict=True) if column.usual}
        return [usual.get(at, f"column{at + 1}") for at in range(self.source.width)]
