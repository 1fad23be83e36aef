"""Keeps a client's snapshot and database: sets them up, and keeps the one in step with the other."""

from lexwalk.relatedness.snapshot import Snapshot
from lexwalk.settings import Settings


class Store:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._snapshot: Snapshot | None = None

    def snapshot(self) -> Snapshot:
        """The snapshot to score from."""
        if self._snapshot is None:
            named = self.settings.snapshot
            self._snapshot = Snapshot(named or self.settings.home / "snapshot", writable=not named)
        return self._snapshot

    def close(self) -> None:
        self._snapshot = None
