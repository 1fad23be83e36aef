"""A file of named columns, memory-mapped: an 8-byte length, a JSON header, then the arrays.

Numbers are stored as they are. Any other column is one JSON array, with the offset of each item, so that
one item or all can be decoded quickly. One file holds them all, so a reader keeps them whole even when
an export replaces the file.
"""

import mmap
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
import orjson

from lexwalk.errors import SnapshotError
from lexwalk.files import replacing

Columns = Mapping[str, Any]

_ALIGNMENT = 64
_OFFSETS = "\0offsets"


class JsonColumn(Sequence[Any]):
    def __init__(self, text: np.ndarray, offsets: np.ndarray) -> None:
        self.text, self.offsets = text, offsets

    @classmethod
    def of(cls, items: Sequence[Any]) -> "JsonColumn":
        if isinstance(items, cls):
            return items
        # Encoding twice is faster than keeping the pieces, each of which holds a large buffer.
        offsets = np.cumsum(np.fromiter((0, *map(len, map(orjson.dumps, items))), np.int64) + 1)
        return cls(np.frombuffer(orjson.dumps(list(items)), np.uint8), offsets)

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __getitem__(self, row: Any) -> Any:
        at, offset = range(len(self.offsets) - 1)[row], self.offsets.item
        if isinstance(at, range):
            return [self[i] for i in at]
        return orjson.loads(self.text.data[offset(at) : offset(at + 1) - 1])

    def __iter__(self) -> Iterator[Any]:
        return iter(orjson.loads(self.text.data))


def encode(columns: Columns) -> list[Any]:
    """The file's content, as buffers."""
    arrays = {}
    for name, column in columns.items():
        if isinstance(column, np.ndarray):
            arrays[name] = np.asarray(column, order="C")
        else:
            packed = JsonColumn.of(column)
            arrays[name], arrays[name + _OFFSETS] = packed.text, packed.offsets
    layout, size = {}, 0
    buffers: list[Any] = []
    for name, array in arrays.items():
        layout[name] = (array.dtype.str, array.shape, size)
        buffers += [array.reshape(-1).view(np.uint8), bytes(-array.nbytes % _ALIGNMENT)]
        size += array.nbytes + len(buffers[-1])
    header = orjson.dumps({"size": size, "arrays": layout})
    header += b" " * (-(8 + len(header)) % _ALIGNMENT)
    return [len(header).to_bytes(8, "little"), header, *buffers]


def write(path: Path, buffers: list[Any]) -> None:
    """A file that already has this content is left alone: Windows cannot replace a file that is memory-mapped."""
    with suppress(OSError), path.open("rb") as earlier:
        if all(earlier.read(len(buffer)) == bytes(buffer) for buffer in buffers) and not earlier.read(1):
            return
    with replacing(path) as staged, staged.open("wb") as file:
        file.writelines(buffers)


def read(path: Path) -> Columns:
    """Map a file's columns, read-only. Raises SnapshotError if it is damaged."""
    with path.open("rb") as file:
        try:
            return decode(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
        except (ValueError, KeyError, TypeError) as error:
            raise SnapshotError(f"{path} is damaged or cut short.") from error


def decode(content: bytes | mmap.mmap) -> Columns:
    start = 8 + int.from_bytes(content[:8], "little")
    header = orjson.loads(content[8 : min(start, len(content))])
    if len(content) != start + header["size"]:
        raise ValueError("The size is not the header's.")
    columns: dict[str, Any] = {}
    for name, (dtype, shape, at) in header["arrays"].items():
        array = np.frombuffer(content, dtype, int(np.prod(shape)), start + at).reshape(shape)
        if name.endswith(_OFFSETS):
            owner = name.removesuffix(_OFFSETS)
            columns[owner] = JsonColumn(columns[owner], array)
        else:
            columns[name] = array
    return columns
