"""What the table formats share, and the readers of those that need no detection."""

import codecs
import glob
import json
import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import typer

from lexwalk.errors import InputError
from lexwalk.progress import say

FORMATS = ("csv", "tsv", "xlsx", "jsonl", "json", "parquet", "text")
SAMPLE = 1000
"""Rows that detection looks at."""

_SUFFIXES = {f".{name}": name for name in FORMATS[:-1]} | {".tab": "tsv", ".ndjson": "jsonl", ".pq": "parquet"}
_NOT_JSON = re.compile("NaN|Infinity")
_NUMBER = re.compile(r"\s*[-+]?(\d[\d.,]*|[.,]\d+)([eE][-+]?\d+)?%?\s*")


@dataclass(frozen=True)
class TableOptions:
    """Overrides of what is detected in a file. As a command's argument, it stands for these options."""

    format: Annotated[str | None, typer.Option(help=f"The input's format: {', '.join(FORMATS)}.")] = None
    delimiter: Annotated[str | None, typer.Option(help="The character between cells, or `tab`.")] = None
    header: Annotated[bool | None, typer.Option("--header/--no-header", help="Whether a row names the columns.")] = None
    skip: Annotated[int, typer.Option(help="Lines to skip at the top, such as a title.")] = 0
    quoted: Annotated[
        bool | None, typer.Option("--quoted/--not-quoted", help="Whether quotation marks enclose cells.")
    ] = None
    encoding: Annotated[str, typer.Option(help="The input's encoding.")] = "utf-8"
    sheet: Annotated[str | None, typer.Option(help="The name of the workbook's sheet to read.")] = None

    def __post_init__(self) -> None:
        if self.format not in (None, *FORMATS):
            raise InputError(f"There is no format {self.format!r}. Choose from {', '.join(FORMATS)}.")
        if self.delimiter in ("tab", r"\t"):
            object.__setattr__(self, "delimiter", "\t")
        if self.delimiter is not None and (len(self.delimiter) != 1 or self.delimiter in '"\r\n'):
            raise InputError(f"The delimiter must be one character, such as ';', or `tab`, not {self.delimiter!r}.")
        if self.skip < 0:
            raise InputError(f"The number of lines to skip must be 0 or more, not {self.skip}.")
        try:
            "a".encode(self.encoding)
        except LookupError:
            raise InputError(f"There is no encoding {self.encoding!r}. Try utf-8, utf-16 or cp1252.") from None


DETECT = TableOptions()


class Column(NamedTuple):
    """A column that a command needs: how to find it, and what to make of its cells."""

    chosen: str | int | None = None
    """The user's choice: a name, or a position from 1."""
    usual: tuple[str, ...] = ()
    """Names to look for when the user chose none. They also mark a row as the header."""
    numeric: bool = False
    required: bool = True
    """A column that is not required is found by name only."""
    option: str = "--column"
    """How the user chooses it, for messages."""


class Row(NamedTuple):
    number: int
    cells: list[Any]
    problem: str = ""
    json: str = ""
    """The row as it was written, if it was a JSON object on a line."""
    last_line: int = 0
    """Where a record of CSV or TSV ends, as a quoted cell can span lines."""


def format_of(path: Path) -> str | None:
    return _SUFFIXES.get(path.suffix.lower())


def is_number(cell: str) -> bool:
    return _NUMBER.fullmatch(cell) is not None


def label(name: str) -> str:
    """A column's name without case, spaces or punctuation.

    >>> label("Word 1") == label("word_1")
    True
    """
    return re.sub(r"[\W_]", "", name.casefold())


@contextmanager
def database(doing: str) -> Iterator[Any]:
    """A DuckDB in memory that loads no extension, and so never goes to the network."""
    import duckdb

    config = {"autoinstall_known_extensions": False, "autoload_known_extensions": False, "threads": 1}
    try:
        with duckdb.connect(config={**config, "temp_directory": ""}) as connection:
            connection.execute("SET enable_progress_bar = false")
            yield connection
    except duckdb.Error as error:
        raise InputError(f"Cannot {doing}: {str(error).splitlines()[0]}") from None


def literally(path: Path) -> str:
    """A path in which DuckDB sees neither a pattern nor a URL."""
    return glob.escape(str(path.absolute()))


class Source(ABC):
    """A file's rows, each `width` cells wide."""

    format: str
    unit = "line"
    typed = False
    """Whether cells can be other than text."""
    header: list[str] | None = None
    width = 1

    def __init__(self, file: Path, name: str, options: TableOptions) -> None:
        self.file, self.name, self.options = file, name, options

    @abstractmethod
    def _rows(self) -> Iterator[Row | None]:
        """None stands for a blank row."""

    def rows(self) -> Iterator[Row]:
        blank = 0
        for row in self._rows():
            if row is None:
                blank += 1
            else:
                yield row
        if blank:
            say(f"Skipped {blank:,} blank {self.unit}{'s' * (blank != 1)} of {self.name}.")

    @cached_property
    def sample(self) -> list[Row]:
        return list(islice(filter(None, self._rows()), SAMPLE))

    def count(self) -> int:
        """About how many rows there are, for a progress bar."""
        return sum(1 for _ in self._lines()) - bool(self.header and not self.typed)

    def _lines(self) -> Iterator[tuple[int, str]]:
        """Each line with its number and its own line end."""
        encoding = self.options.encoding
        codec = "utf-8-sig" if codecs.lookup(encoding).name == "utf-8" else encoding
        try:
            with self.file.open(encoding=codec, newline="") as text:
                for number, line in islice(enumerate(text, 1), self.options.skip, None):
                    if "\0" in line:
                        raise UnicodeError
                    yield number, line
        except UnicodeError:
            raise InputError(
                f"{self.name} is not {encoding} text. Name its encoding, such as --encoding cp1252 or utf-16, "
                "or save it as UTF-8 CSV."
            ) from None

    def _empty(self) -> InputError:
        return InputError(f"{self.name} is empty. Give a file with at least one row.")


class Lines(Source):
    """One item on each line."""

    format = "text"

    def __init__(self, file: Path, name: str, options: TableOptions) -> None:
        super().__init__(file, name, options)
        self.first_line, first = next((each for each in self._lines() if not each[1].isspace()), (0, ""))
        if not first:
            raise self._empty()
        self.header = [first.strip()] if options.header else None

    def _rows(self) -> Iterator[Row | None]:
        rows = (None if line.isspace() else Row(number, [line.rstrip("\r\n")]) for number, line in self._lines())
        if self.header:
            next(filter(None, rows))
        return rows


class Json(Source):
    """JSON Lines, or one JSON array. A record is an object, an array of cells, or one text."""

    format, typed = "jsonl", True

    def __init__(self, file: Path, name: str, options: TableOptions) -> None:
        super().__init__(file, name, options)
        self._array = None
        if options.format == "json":
            whole = _parse("".join(line for _, line in self._lines()))
            if isinstance(whole, list):
                self._array, self.unit = whole, "row"
        keys: dict[str, Any] = {}
        self.width = 0
        for _, _, record in self._records():
            if isinstance(record, dict):
                keys |= record
            elif isinstance(record, list | str):
                self.width = max(self.width, len(record) if isinstance(record, list) else 1)
        self.header, self.width = list(keys) or None, len(keys) or self.width
        if not self.width:
            raise InputError(f'{name} holds no JSON records. Write one a line, such as {{"a": "cup", "b": "mug"}}.')

    def _records(self) -> Iterator[tuple[int, str, Any]]:
        if self._array is not None:
            return ((number, json.dumps(record), record) for number, record in enumerate(self._array, 1))
        return ((number, line.strip(), _parse(line)) for number, line in self._lines())

    def _rows(self) -> Iterator[Row | None]:
        for number, line, record in self._records():
            if not line:
                yield None
            elif self.header and isinstance(record, dict):
                yield Row(number, list(map(record.get, self.header)), json="" if _NOT_JSON.search(line) else line)
            elif not self.header and isinstance(record, list | str):
                cells = record if isinstance(record, list) else [record]
                yield Row(number, cells + [None] * (self.width - len(cells)))
            else:
                yield Row(number, [line] + [None] * (self.width - 1), "This is not a JSON record like the others.")


def _parse(text: str) -> Any:
    # Unlike orjson, json keeps long integers exact and reads the NaN that Python writes.
    try:
        record = json.loads(text)
        if "\\ud" in text or "\\uD" in text:
            json.dumps(record, ensure_ascii=False).encode()  # half a surrogate pair could not be written again
    except (ValueError, RecursionError):
        return None
    return record


class Parquet(Source):
    format, unit, typed = "parquet", "row", True
    SCAN = "read_parquet($files, hive_partitioning = $hive, hive_types_autocast = false, union_by_name = true)"

    def __init__(self, file: Path, name: str, options: TableOptions, parts: list[Path]) -> None:
        super().__init__(file, name, options)
        # Within a dataset, a folder named year=2024 stands for a column.
        hive = all("=" in str(part.parent.relative_to(file)) for part in parts) if file.is_dir() else False
        self.parameters = {"files": list(map(literally, parts)), "hive": hive}
        with self._query(f"DESCRIBE FROM {self.SCAN}") as result:
            self._types = {column: kind for column, kind, *_ in result.fetchall()}
        self.header, self.width = list(self._types), len(self._types)

    def count(self) -> int:
        with self._query(f"SELECT count(*) FROM {self.SCAN}") as result:
            return int(result.fetchone()[0])

    def _rows(self) -> Iterator[Row]:
        with self._query(f"SELECT {', '.join(map(self._plain, range(self.width)))} FROM {self.SCAN}") as result:
            nested = [at for at in range(self.width) if self._plain(at).startswith("to_json")]
            fetched = (list(row) for rows in iter(lambda: result.fetchmany(SAMPLE), []) for row in rows)
            for number, cells in enumerate(fetched, 1):
                for at in nested:
                    cells[at] = cells[at] and _parse(cells[at])
                yield Row(number, cells)

    def _plain(self, at: int) -> str:
        """SQL for a column as values that JSON can hold. Dates and the like become text."""
        kind = list(self._types.values())[at]
        if kind.endswith("]") or kind.startswith(("STRUCT", "MAP", "JSON")):
            return f"to_json(#{at + 1})"
        return f"#{at + 1}" if re.search("INT(EGER)?$|^(BOOLEAN|DOUBLE|DECIMAL)", kind) else _as_text(at, kind)

    @contextmanager
    def _query(self, sql: str) -> Iterator[Any]:
        with database(f"read {self.name} as Parquet") as connection:
            yield connection.execute(sql, self.parameters)


class Parts(Source):
    """Files with the same columns, one after the other."""

    unit = "row"

    def __init__(self, name: str, parts: list[Source]) -> None:
        first, self._parts = parts[0], parts
        super().__init__(first.file, name, first.options)
        self.format, self.typed, self.header, self.width = first.format, first.typed, first.header, first.width
        for part in parts:
            if (part.header, part.width) != (first.header, first.width):
                raise InputError(f"{part.name} has other columns than {first.name}. Keep one table in a folder.")

    def count(self) -> int:
        return sum(part.count() for part in self._parts)

    def _rows(self) -> Iterator[Row | None]:
        rows = (row for part in self._parts for row in part._rows())
        return (row and row._replace(number=number) for number, row in enumerate(rows, 1))


def _as_text(at: int, kind: str) -> str:
    # A float goes by way of its shortest text, so that 0.1 does not become 0.10000000149.
    return f"#{at + 1}::VARCHAR" + "::DOUBLE" * (kind == "FLOAT")
