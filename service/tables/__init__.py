"""The one way in for users' tables: CSV, TSV, JSON Lines, Parquet, plain lines of text, and `-` for standard input.

`Table` reads the columns that a command needs, and `out` writes results.
"""

import codecs
import re
import shutil
import sys
import tempfile
import weakref
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from lexwalk.errors import InputError
from lexwalk.progress import say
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
    is_number,
    label,
)
from lexwalk.settings import PathLike

__all__ = ["DETECT", "Batch", "Column", "Table", "TableOptions", "pair_columns", "text_column"]

_OPENINGS = {b"PAR1\x15": "parquet", b'{"': "jsonl", b'["': "jsonl", b'[{"': "json", b'[["': "json"}
_ITEMS = ("word", "sentence", "text", "term", "question", "phrase", "sent", "w", "s")
_TEXTS = (
    *("text", "word", "sentence", "term", "phrase", "question", "answer", "response", "comment"),
    *("feedback", "review", "message", "query"),
)
_BOOKKEEPING = ("", "id", "idx", "index", "key", "date", "time", "timestamp")


def pair_columns(a: str | int | None = None, b: str | int | None = None) -> list[Column]:
    """The two columns of a file of pairs."""
    return [
        Column(chosen, (letter, *(item + mark for item in _ITEMS for mark in (digit, letter))))
        for chosen, letter, digit in ((a, "a", "1"), (b, "b", "2"))
    ]


def text_column(chosen: str | int | None = None) -> list[Column]:
    """The one column of a file of words or texts."""
    return [Column(chosen, _TEXTS)]


class Batch(NamedTuple):
    rows: list[Row]
    """Each has its `number` in the file, all its `cells`, and a `problem` if it could not be read."""
    values: list[list[Any]]
    """For each column that was asked for, its cell in each row: None in a bad row, or if the column is absent."""


@dataclass
class Table:
    """A file or a folder of parts, and the columns wanted from it. Blank rows are skipped; bad rows are kept."""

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
                self.source = self._open(self._seekable(path), self.name, format_of(path))
        self.unit = self.source.unit
        """What a row's number counts: "line", or "row" where the format has no lines."""
        self.positions = self._choose()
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

    def _seekable(self, path: Path) -> Path:
        """The file itself, or a copy of what a pipe holds."""
        if str(self.path) != "-":
            if not (self.path and path.exists()):
                raise InputError(f"There is no file {self.name!r}. Give a file, or - for standard input.")
            if path.is_file():
                return path
        with tempfile.NamedTemporaryFile(prefix="lexwalk-", delete=False) as copy:
            weakref.finalize(self, Path(copy.name).unlink, missing_ok=True)
            if str(self.path) == "-":
                shutil.copyfileobj(sys.stdin.buffer, copy)
            else:
                with path.open("rb") as pipe:
                    shutil.copyfileobj(pipe, copy)
        return Path(copy.name)

    def _open(self, file: Path, name: str, by_suffix: str | None) -> Source:
        with file.open("rb") as opened:
            top = opened.read(1000).removeprefix(codecs.BOM_UTF8).lstrip()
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
            if format_of(file) and file.is_file() and not any(p[0] in "._" for p in file.relative_to(folder).parts)
        ]
        files.sort(key=lambda file: re.sub(r"\d+", lambda digits: digits[0].zfill(20), str(file)))
        kinds = set(map(format_of, files))
        if len(kinds) != 1:
            raise InputError(f"{self.name} is a folder, but not of tables in one format. Give a file.")
        if kinds == {"parquet"}:
            return Parquet(folder, self.name, self.options, files)
        return Parts(self.name, [self._open(file, str(file), format_of(file)) for file in files])

    def _choose(self) -> list[int | None]:
        """Each column's position: as chosen, else by its usual names, else the next free one of its type."""
        found = [self._chosen(column.chosen) for column in self.columns]
        labels = [label(name) for name in self.source.header or ()]
        rivals: set[int] = set()
        for place, column in enumerate(self.columns):
            if found[place] is None:
                named = (labels.index(name) for name in map(label, column.usual) if name in labels)
                free = [at for at in named if at not in found]
                found[place] = min(free, key=lambda at: self._misfit(at, column), default=None)
                rivals.update(at for at in free if column.required and not self._misfit(at, column))
        guessed = [place for place, column in enumerate(self.columns) if found[place] is None and column.required]
        for place in guessed:
            free = [at for at in range(self.source.width) if at not in found]
            if not free:
                raise InputError(
                    f"{self.name} has {self._listed()}, and this needs {sum(each.required for each in self.columns)}. "
                    "If it was split in the wrong places, set --delimiter or --format."
                )
            found[place] = min(free, key=lambda at: self._misfit(at, self.columns[place]))
        if guessed:
            rivals.update(at for at in range(self.source.width) if not self._misfit(at, self.columns[guessed[0]]))
        if rivals.difference(found):
            shown = [repr(self.source.header[at]) if self.source.header else at + 1 for at in found if at is not None]
            say(f"Reading column {' and '.join(map(str, shown))} of {self.name}. --help shows how to choose others.")
        return found

    def _chosen(self, chosen: str | int | None) -> int | None:
        if chosen is None:
            return None
        header, text = self.source.header or [], str(chosen)
        named = [at for at, name in enumerate(header) if name == chosen]
        if not named and text.isdecimal() and 1 <= int(text) <= self.source.width:
            return int(text) - 1
        named = named or [at for at, name in enumerate(header) if label(name) == label(text)]
        if len(named) != 1:
            fault = "more than one" if named else "no"
            raise InputError(
                f"{self.name} has {fault} column {chosen!r}. It has {self._listed()}. Give a name or a position from 1."
            )
        return named[0]

    def _misfit(self, at: int, column: Column) -> bool:
        cells = [row.cells[at] for row in self.source.sample if not row.problem and row.cells[at] not in ("", None)]
        name = self.source.header[at].casefold() if self.source.header else None
        if name in _BOOKKEEPING or (name or "").endswith(("_id", " id")):
            return True
        if column.numeric:
            fitting = sum(is_number(str(cell)) for cell in cells)
        else:
            fitting = sum(isinstance(cell, str) and any(map(str.isalpha, cell)) for cell in cells)
        return 2 * fitting < len(cells) or not (cells or name)

    def _listed(self) -> str:
        count = f"{self.source.width} column{'s' * (self.source.width != 1)}"
        return f"{count} ({', '.join(self.source.header):.300})" if self.source.header else f"{count} and no header"

    def _invented_names(self) -> list[str]:
        usual = {at: column.usual[0] for column, at in zip(self.columns, self.positions, strict=True) if column.usual}
        return [usual.get(at, f"column{at + 1}") for at in range(self.source.width)]
