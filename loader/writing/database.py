"""What the managed database and the user's own have in common."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, Protocol

from lexwalk.files import remove_partial
from lexwalk.graph import Graph
from lexwalk.loader.writing.dump import Dump, write_dump
from lexwalk.loader.writing.migrations import load_record
from lexwalk.progress import stage
from lexwalk.queries.exporter import Export
from lexwalk.queries.runner import Runner
from lexwalk.settings import Settings

Publish = Callable[[Export, int], None]
"""Writes the snapshot of an export, given the generation of the managed database that it came from."""


class Carried(Protocol):
    """What the user added to the graph that a load replaces."""

    saved: str
    """All of it as text, which an unfinished load keeps for the next."""

    def fit(self, graph: Graph) -> None:
        """Work out its place in the new graph, and say what has none. Nothing has changed yet."""

    def write(self, runner: Runner) -> None:
        """Add it to the new graph, which is not yet in use."""


class Load(NamedTuple):
    read: Callable[[], Graph]
    loaded_from: str
    notice: str
    carried: Carried | None = None

    def graph(self) -> Graph:
        graph = self.read()
        if self.carried:
            self.carried.fit(graph)
        return graph

    def record(self, graph: Graph) -> dict[str, object]:
        """What the Lexicon node holds."""
        return load_record(graph, self.loaded_from) | ({"notice": self.notice} if self.notice else {})


class Database(ABC):
    """Callers hold the home's lock, except for `connected`."""

    def __init__(self, settings: Settings, publish: Publish) -> None:
        self._settings, self._publish = settings, publish
        self._runner: Runner | None = None

    def connected(self) -> Runner | None:
        """The runner, if it can be used as it is."""
        return self._runner

    @abstractmethod
    def connect(self) -> Runner: ...

    @abstractmethod
    def holds_graph(self) -> bool:
        """Whether a load would replace something."""

    @abstractmethod
    def load(self, load: Load) -> Path | None:
        """Make a graph the database's, and publish it. Gives the backup of what was there."""

    @abstractmethod
    def restore(self, dump: Dump) -> Path | None:
        """As `load`, but the caller exports."""

    def close(self) -> None:
        runner, self._runner = self._runner, None
        if runner:
            runner.close()

    def _back_up(self, *, whole: bool) -> Path:
        path = self._backup_path(".jsonl.gz")
        with stage(f"Backing up the present graph to {path}"):
            write_dump(self.connect(), path, whole=whole)
        return path

    def _backup_path(self, suffix: str) -> Path:
        folder = self._settings.home / "backups"
        folder.mkdir(0o700, exist_ok=True)
        remove_partial(folder)
        while (path := folder / f"{time.strftime('%Y-%m-%d-%H%M%S')}{suffix}").exists():
            time.sleep(0.2)
        return path
