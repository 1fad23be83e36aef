"""Reads from the managed database's transaction log which nodes and edges its commits touched.

The log's layout is Neo4j's own, so this reads only the version that the pinned Neo4j writes, and gives up at any
entry that it does not know. It takes ids alone from the log. What they hold now is asked of the database.
"""

import struct
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from lexwalk.loader.server.commit_log import Position, written_between

_MOST_BYTES = 2**21
"""Some thousands of edits. For more, an export is quicker."""
_VERSION = 20
"""That of Neo4j 5.25 and 5.26. Each entry starts with it."""
_START, _COMMAND, _COMMIT = 1, 3, 5
_NEW_TYPE, _NEW_KEY, _NEW_LABEL = _NEW_NAMES = 4, 5, 8
_IN_USE, _SECOND_UNIT, _OF_NODE, _OF_EDGE = 0x01, 0x08, 0x40, 0x80


class Touched(NamedTuple):
    """Neo4j's ids. Some may be of elements that only had a pointer changed."""

    nodes: set[int]
    """Those that were created, altered or deleted, and the start of each edge that was created or deleted."""
    edges: set[int]
    """Those whose properties were set or removed."""
    last_commit: int
    writes: int
    """How many commits did more than register a new label, edge type or property key."""


def touched_between(folder: Path, first: Position, last: Position) -> Touched | None:
    """None if the log cannot tell: it has been rotated, or the commits are large or changed the schema."""
    if not (content := written_between(folder, first, last, _MOST_BYTES)):
        return None
    try:
        return _Reader(content).touched()
    except (struct.error, LookupError):
        return None


class _Reader:
    def __init__(self, content: bytes) -> None:
        # A position leaves out the zeros that a commit's checksum may end in.
        self._content, self._end, self._at = content + bytes(4), len(content), len(content) - len(content.lstrip(b"\0"))
        self._nodes: set[int] = set()
        self._edges: set[int] = set()
        node, properties, edge = self._node, self._properties, self._edge
        self._commands: dict[int, tuple[str, Callable[[int], None], int]] = {
            # A command's code: its first field, and the records that follow. Two are a before and an after.
            1: ("q", node, 2),
            2: ("q", properties, 2),
            3: ("q", edge, 2),
            **dict.fromkeys([_NEW_TYPE, _NEW_LABEL], ("i", self._name, 2)),
            _NEW_KEY: ("i", self._key_name, 2),
            9: ("q", self._edge_group, 2),
            16: ("12xq", self._skip, 0),  # a count of edges
            17: ("4xq", self._skip, 0),  # a count of nodes
            20: ("8xq", self._skip, 0),  # a node's degree
            **dict.fromkeys([22, 23], ("q", node, 1)),  # created, or deleted
            **dict.fromkeys([24, 25], ("q", properties, 1)),
            **dict.fromkeys([26, 27], ("q", edge, 1)),
        }

    def touched(self) -> Touched:
        commit = writes = 0
        while self._at < self._end:
            self._expect(_START)
            self._skip(*self._take("28xI"))
            codes = set()
            while self._expect(_COMMAND, _COMMIT) == _COMMAND:
                (code,) = self._take("B")
                layout, record, count = self._commands[code]
                (id,) = self._take(layout)
                for _ in range(count):
                    record(id)
                codes.add(code)
            (commit,) = self._take("q12x")
            writes += not codes.issubset(_NEW_NAMES)
        return Touched(self._nodes, self._edges, commit, writes)

    def _expect(self, *entries: int) -> int:
        version, entry = self._take("BB")
        if version != _VERSION or entry not in entries:
            raise LookupError
        return int(entry)

    def _node(self, id: int) -> None:
        self._nodes.add(id)
        (flags,) = self._take("B")
        self._skip(25 * bool(flags & _IN_USE) + 8 * bool(flags & _SECOND_UNIT))
        self._long_values()

    def _edge(self, _: int) -> None:
        (flags,) = self._take("B")
        self._nodes.update(self._take("q53x" if flags & _IN_USE else "4x"))
        self._skip(8 * bool(flags & _SECOND_UNIT))

    def _properties(self, _: int) -> None:
        flags, owner, values = self._take("B16xqB")
        if flags & _IN_USE:
            {_OF_NODE: self._nodes, _OF_EDGE: self._edges}[flags & (_OF_NODE | _OF_EDGE)].add(owner)
        for _ in range(values):
            self._skip(*self._take("B"))
            self._long_values()
        self._long_values()

    def _edge_group(self, _: int) -> None:
        (flags,) = self._take("B45x")
        self._skip(8 * bool(flags & _SECOND_UNIT))

    def _name(self, _: int) -> None:
        self._skip(5)
        self._long_values()

    def _key_name(self, id: int) -> None:
        self._skip(4)
        self._name(id)

    def _long_values(self) -> None:
        """Neo4j's dynamic records, which hold texts and lists."""
        for _ in range(*self._take("I")):
            if self._take("12xB")[0] & _IN_USE:
                self._skip(*self._take("I8x"))

    def _take(self, layout: str) -> tuple[Any, ...]:
        values = struct.unpack_from(f"<{layout}", self._content, self._at)
        self._at += struct.calcsize(f"<{layout}")
        return values

    def _skip(self, size: int) -> None:
        self._at += size
