"""Whether a snapshot still stands for the managed database. This reads a few bytes, and never starts Neo4j.

A snapshot's origin records the database's `generation`, its `format`, and the `position` of its transaction log.
If a later export failed, `failure` records why, and at which position, so that each command does not try it again.
"""

import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from lexwalk.errors import InvalidGraphError, LexwalkError
from lexwalk.loader.server import generations
from lexwalk.loader.server.commit_log import Position, Watch
from lexwalk.schema import FORMAT

RETRY_AFTER = 600
"""Seconds until a failure that may pass by itself, such as a full disk, is tried again."""


class Freshness:
    def __init__(self, home: Path | None, origin: Mapping[str, Any]) -> None:
        """`home` is None unless the database is the managed one."""
        generation, failure = generations.current(home) if home else 0, origin.get("failure", {})
        if (failure.get("format"), failure.get("generation")) != (FORMAT, generation):
            failure = {}
        self.failure: str | None = failure.get("reason")
        """Why the snapshot is behind, if that is known."""
        self._retry_at = failure.get("retry_at")
        self.is_invalid = bool(failure) and not self._retry_at
        self._watch, self._needs_export = None, False
        if home and generation:
            checked = failure or origin
            if position := checked.get("position"):
                self._watch = Watch(generations.folder(home, generation), Position(*position))
            is_older = checked.get("format", FORMAT) < FORMAT or checked.get("generation") != generation
            self._needs_export = is_older or not (position or failure)
            self._needs_export |= not failure and generations.has_journal(home, generation)

    def holds(self) -> bool:
        """False if the database may have something new for an export."""
        if self._needs_export or (self._retry_at and time.time() > self._retry_at):
            return False
        return not (self._watch and self._watch.has_moved())


def failure_record(error: LexwalkError, generation: int, position: Position | None) -> dict[str, Any]:
    return {
        "reason": str(error),
        "format": FORMAT,
        "generation": generation,
        "position": position and list(position),
        "retry_at": None if isinstance(error, InvalidGraphError) else time.time() + RETRY_AFTER,
    }
