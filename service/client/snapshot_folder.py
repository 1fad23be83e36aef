"""Follows a snapshot's folder, so that a long-lived client sees each new export."""

import hashlib
import os
import threading
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from lexwalk.relatedness.snapshot.snapshot import MANIFEST, Snapshot
from lexwalk.settings import Settings


class Opened(NamedTuple):
    snapshot: Snapshot
    origin: Mapping[str, Any]
    """Of the last export. The snapshot may be from an earlier one that gave the same graph."""
    stamp: tuple[int, ...] | None


class SnapshotFolder:
    def __init__(self, settings: Settings) -> None:
        self.path, self._writable = settings.snapshot or _in_home(settings), not settings.snapshot
        self._manifest = str(self.path / MANIFEST)
        self._opened: Opened | None = None
        self._opening = threading.Lock()

    def unchanged(self) -> Opened | None:
        """What was last opened, unless an export has replaced it. This costs one `stat`."""
        opened = self._opened
        return opened if opened and opened.stamp == self._stamp() else None

    def open(self) -> Opened:
        """Raises SnapshotError if the snapshot is missing, damaged or of another format."""
        with self._opening:  # Threads must end up sharing one Snapshot.
            return self.unchanged() or self._open()

    def close(self) -> None:
        self._opened = None

    def _open(self) -> Opened:
        stamp, earlier = self._stamp(), self._opened
        snapshot = Snapshot(self.path, writable=self._writable)
        # Keeping the object keeps all that was derived from it.
        same = earlier and earlier.snapshot.identity == snapshot.identity
        self._opened = opened = Opened(earlier.snapshot if earlier and same else snapshot, snapshot.origin, stamp)
        return opened

    def _stamp(self) -> tuple[int, ...] | None:
        try:
            found = os.stat(self._manifest)  # noqa: PTH116
        except OSError:
            return None
        return found.st_ino, found.st_mtime_ns, found.st_ctime_ns, found.st_size


def _in_home(settings: Settings) -> Path:
    """Each database has a folder of its own, so that none is ever scored with another's snapshot."""
    if not (login := settings.login):
        return settings.home / "snapshot"
    return settings.home / f"snapshot-{hashlib.sha256(f'{login.uri} {login.database}'.encode()).hexdigest()[:12]}"
