"""Tells whether the managed database has had a commit, from the end of its transaction log and without Neo4j.

Neo4j appends each commit to the log, and nothing else: a start, a stop or a copy of the home leaves its content as
it was. Its size and file times tell nothing, since the file may be padded with zeros and a copy may change the times.
"""

import base64
import os
import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

_LOGS, _PREFIX = Path("data", "transactions", "neo4j"), "neostore.transaction.db."
_TAIL, _CHUNK = 32, 2**20
# In PackStream: a list of the database's id and the number of a commit, and an empty list.
_BOOKMARK = re.compile(rb"\x91\xcc\x10.{16}(?:([\x00-\x7f])|\xc9(.{2})|\xca(.{4})|\xcb(.{8}))\x90", re.DOTALL)


class Position(NamedTuple):
    """The end of the log at one moment."""

    version: int
    """The number in the name of the newest file."""
    offset: int
    tail: str
    """The bytes from the offset to the end, in hexadecimal."""


class Watch:
    """Compares the log with a position. This takes microseconds, so it can precede each score."""

    def __init__(self, folder: Path, position: Position) -> None:
        self._file, self._next_file = (str(_file(folder, position.version + step)) for step in (0, 1))
        self._offset, self._tail = position.offset, bytes.fromhex(position.tail)

    def has_moved(self) -> bool:
        try:
            with open(self._file, "rb", buffering=0) as file:  # noqa: PTH123
                file.seek(self._offset)
                tail = file.read(2 * _TAIL)
        except PermissionError:  # Another user's home: its owner keeps the snapshot up to date.
            return False
        except OSError:
            return True
        return tail.rstrip(b"\0") != self._tail or os.access(self._next_file, os.F_OK)


def commit_number(bookmark: str) -> int | None:
    """The commit that a bookmark of the managed database names. None if the bookmark has another form.

    >>> commit_number("FB:kcwQ1rJ2nUvdQ4G/gHvjtqSNqw+Q"), commit_number("")
    (15, None)
    """
    found = _BOOKMARK.fullmatch(base64.b64decode(bookmark.removeprefix("FB:")))
    return int.from_bytes(b"".join(found.groups(b"")), "big") if found else None


def newest_file(folder: Path) -> Path | None:
    try:
        return max((folder / _LOGS).glob(f"{_PREFIX}*[0-9]"), key=_version, default=None)
    except PermissionError:
        return None


def position(folder: Path) -> Position | None:
    """None if the Neo4j home has no log."""
    if not (newest := newest_file(folder)):
        return None
    with newest.open("rb") as file:
        start = end = 0
        while written := file.read(_CHUNK).rstrip(b"\0"):
            start, end = start + _CHUNK, start + len(written)
        offset = file.seek(max(end - _TAIL, 0))
        return Position(_version(newest), offset, file.read(end - offset).hex())


def written_between(folder: Path, first: Position, last: Position, most: int) -> bytes | None:
    """None unless both positions are in one file that is still there, and at most `most` bytes apart."""
    before, after = bytes.fromhex(first.tail), bytes.fromhex(last.tail)
    size = last.offset + len(after) - first.offset
    if first.version != last.version or not 0 <= size <= most:
        return None
    with suppress(OSError), _file(folder, first.version).open("rb") as file:
        file.seek(first.offset)
        if (content := file.read(size)).startswith(before):
            return content[len(before) :]
    return None


def _file(folder: Path, version: int) -> Path:
    return folder / _LOGS / f"{_PREFIX}{version}"


def _version(file: Path) -> int:
    return int(file.suffix[1:])
