"""Tells whether the managed database has had a commit, from the end of its transaction log and without Neo4j.

Neo4j appends each commit to the log, and nothing else: a start, a stop or a copy of the home leaves its content as
it was. Its size and file times tell nothing, since the file may be padded with zeros and a copy may change the times.
"""

import os
import re
from pathlib import Path
from typing import NamedTuple

_LOGS, _PREFIX = Path("data", "transactions", "neo4j"), "neostore.transaction.db."
_TAIL, _CHUNK = 32, 2**20
# The entry that ends a transaction: its type, the transaction's number, the time and a checksum.
_COMMIT = re.compile(rb"\x05(.{6})\0\0.{6}\0\0.{1,4}\Z", re.DOTALL)


class Position(NamedTuple):
    """The end of the log at one moment."""

    version: int
    """The number in the name of the newest file."""
    offset: int
    tail: str
    """The bytes from the offset to the end, in hexadecimal."""

    @property
    def last_transaction(self) -> int | None:
        """Its number. None if the file has no commit yet."""
        found = _COMMIT.search(bytes.fromhex(self.tail))
        return int.from_bytes(found[1], "little") if found else None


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


def _file(folder: Path, version: int) -> Path:
    return folder / _LOGS / f"{_PREFIX}{version}"


def _version(file: Path) -> int:
    return int(file.suffix[1:])
