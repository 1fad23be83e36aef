"""Writes the home's snapshot, from an export or from an edit, with a record of the database that it stands for."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lexwalk.errors import DatabaseError, InvalidGraphError, SnapshotError
from lexwalk.files import remove_partial
from lexwalk.loader.server import commit_log, generations
from lexwalk.loader.server.commit_log import Position
from lexwalk.loader.server.log_entries import Touched, touched_between
from lexwalk.progress import say, stage
from lexwalk.queries.changes import GraphChanges, UnclearError
from lexwalk.relatedness.snapshot.snapshot import Snapshot, write_manifest
from lexwalk.schema import FORMAT
from lexwalk.service.client.freshness import Freshness, failure_record
from lexwalk.service.client.snapshot_folder import Opened, SnapshotFolder
from lexwalk.settings import Settings

if TYPE_CHECKING:
    from lexwalk.loader.server.managed import ManagedDatabase
    from lexwalk.queries.exporter import Export
    from lexwalk.queries.runner import Runner


class Publisher:
    """Whoever writes through it holds the home's lock."""

    def __init__(self, settings: Settings, folder: SnapshotFolder) -> None:
        self._settings, self._folder = settings, folder
        self._is_managed = not (settings.snapshot or settings.login)

    def open(self) -> Opened | None:
        try:
            return self._folder.open()
        except SnapshotError:
            return None

    def freshness(self, origin: Mapping[str, Any]) -> Freshness:
        return Freshness(self._settings.home if self._is_managed else None, origin)

    def catch_up(self, runner: "Runner", managed: "ManagedDatabase | None") -> Opened:
        """Read what was touched since the snapshot was made, if the transaction log tells. Otherwise export."""
        if managed and not self.is_unfinished() and (opened := self.open()):
            with suppress(UnclearError, DatabaseError):  # The export then tries, and says what failed.
                self._follow_log(runner, managed, opened)
                return self._folder.open()
        return self.export(runner, managed)

    def export(self, runner: "Runner", managed: "ManagedDatabase | None", upgrade: bool = False) -> Opened:
        from lexwalk.loader.writing.batches import reserve_names
        from lexwalk.loader.writing.migrations import upgrade_graph
        from lexwalk.queries.exporter import export

        if self.is_unfinished():
            raise DatabaseError("An interrupted edit could not be finished. Mend the cause, and run `lexwalk export`.")
        position = None
        try:
            with stage("Exporting the snapshot"):
                if self._is_managed:
                    reserve_names(runner)
                position = managed.position() if managed else None
                exported = export(runner)
                if exported.state.format < FORMAT and (upgrade or self._is_managed):
                    say(f"  upgrading the graph from format {exported.state.format} to {FORMAT}")
                    upgrade_graph(runner, exported.graph, exported.state.format)
                    position = managed.position() if managed else None
                    exported = export(runner)
                self.publish(exported, self.generation(), position)
        except InvalidGraphError as error:
            if self._is_managed and (opened := self.open()):
                self.record(opened, failure=failure_record(error, self.generation(), position))
            raise
        return self._folder.open()

    def patch(
        self, managed: "ManagedDatabase", opened: Opened, changes: "list[GraphChanges]", commits: int
    ) -> str | None:
        """Apply an edit to the snapshot, unless someone else has written too. If no one has, give the bookmark."""
        from lexwalk.service.client.patching import patched

        position, bookmark = managed.position(), managed.connect().bookmark()
        before, after = map(commit_log.commit_number, (opened.origin.get("bookmark", ""), bookmark))
        if not (position and before):
            return None
        if after != before + commits:  # Neo4j commits a new edge type by itself.
            touched = self._touched(managed, opened, position, bookmark)
            if not touched or touched.writes != commits:
                return None
        if not any(changes):
            self.record(opened, position=list(position), bookmark=bookmark)
        elif changed := patched(opened.snapshot.graph, changes):
            Snapshot.write(changed, self._folder.path, {**opened.origin, "position": [*position], "bookmark": bookmark})
        return bookmark

    def _touched(self, managed: "ManagedDatabase", opened: Opened, position: Position, bookmark: str) -> Touched | None:
        """Since the snapshot was made. None unless the log tells, and its `position` is at the bookmark's commit."""
        generation, format, earlier = map(opened.origin.get, ("generation", "format", "position"))
        if (generation, format) != (self.generation(), FORMAT) or not earlier:
            return None
        found = touched_between(managed.server().folder, Position(*earlier), position)
        return found if found and found.last_commit == commit_log.commit_number(bookmark) else None

    def _follow_log(self, runner: "Runner", managed: "ManagedDatabase", opened: Opened) -> None:
        from lexwalk.queries.exporter import Export
        from lexwalk.queries.rereading import reread
        from lexwalk.queries.state import finished_state
        from lexwalk.service.client.editing import carry_claims
        from lexwalk.service.client.patching import patched

        origin, old, generation = opened.origin, opened.snapshot.graph, self.generation()
        folder, position, bookmark = managed.server().folder, managed.position(), runner.bookmark()
        if not (position and (touched := self._touched(managed, opened, position, bookmark))):
            raise UnclearError
        (changes, has_claims), state = reread(runner, old, touched.nodes, touched.edges), finished_state(runner)
        # Neo4j's reads are not isolated from commits.
        is_sure = state.format == FORMAT and not commit_log.Watch(folder, position).has_moved()
        if not (is_sure and (graph := patched(old, [changes], detaching=True))):
            raise UnclearError
        self.publish(Export(graph, bookmark, state), generation, position)
        if not has_claims:
            carry_claims(folder, origin.get("bookmark", ""), bookmark, changes)

    def publish(self, exported: "Export", generation: int, position: Position | None = None) -> None:
        """`position` is from before the export. A load gives none, since no one else can write to its database."""
        remove_partial(self._folder.path)
        state, login, position = exported.state, self._settings.login, position or self.position(generation)
        origin = {
            "database": f"{login.uri}/{login.database}" if login else "managed",
            "generation": generation,
            "position": position and list(position),
            "bookmark": exported.bookmark,
            "format": state.format,
            "loaded_from": state.loaded_from,
            "notice": state.notice,
        }
        Snapshot.write(exported.graph, self._folder.path, origin)

    def record(self, opened: Opened, **changes: Any) -> Opened:
        """Change the origin of the snapshot, whose graph stays as it is."""
        write_manifest(self._folder.path, opened.snapshot.identity, {**opened.origin, **changes})
        return self._folder.open()

    def record_unedited(self, managed: "ManagedDatabase", opened: Opened) -> None:
        """Record that the database holds the snapshot's graph, and no added source. The first edit needs no scan."""
        from lexwalk.loader.edits.claim_files import save_claims

        if position := managed.position():
            bookmark = managed.connect().bookmark()
            self.record(opened, position=list(position), bookmark=bookmark)
            save_claims(managed.server().folder / generations.CLAIMS, bookmark, {})

    def database_folder(self) -> Path | None:
        """None for the user's own database."""
        return generations.folder(self._settings.home, self.generation()) if self._is_managed else None

    def is_unfinished(self) -> bool:
        return self._is_managed and generations.has_journal(self._settings.home, self.generation())

    def generation(self) -> int:
        return generations.current(self._settings.home) if self._is_managed else 0

    def position(self, generation: int) -> Position | None:
        return commit_log.position(generations.folder(self._settings.home, generation))
