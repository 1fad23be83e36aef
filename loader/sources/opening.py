"""Opens a user's file, which may be compressed with gzip."""

import codecs
import gzip
import io
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from lexwalk.errors import InputError


def suffix_of(path: Path) -> str:
    """
    >>> suffix_of(Path("UAT.RDF.gz"))
    '.rdf'
    """
    return Path(path.name.lower().removesuffix(".gz")).suffix


def unquoted(cell: str) -> str:
    """Without the quotes that a spreadsheet puts around text with a comma."""
    cell = cell.strip()
    return cell[1:-1].replace('""', '"') if re.fullmatch(r'"([^"]|"")*"', cell) else cell


@contextmanager
def open_bytes(path: Path) -> Iterator[IO[bytes]]:
    with path.open("rb") as file:
        opened: Any = gzip.GzipFile(fileobj=file) if file.peek(2).startswith(b"\x1f\x8b") else file
        try:
            yield opened
        except (gzip.BadGzipFile, zlib.error, EOFError):
            raise InputError(f"{path} is a damaged or incomplete gzip file. Get it again.") from None


@contextmanager
def open_text(path: Path, encoding: str = "utf-8") -> Iterator[IO[str]]:
    codec = "utf-8-sig" if codecs.lookup(encoding).name == "utf-8" else encoding
    with open_bytes(path) as file:
        try:
            yield io.TextIOWrapper(file, codec)
        except UnicodeError:
            raise InputError(
                f"{path} is not {encoding} text. Name its encoding, such as --encoding cp1252 or utf-16, "
                "or save it as UTF-8."
            ) from None
