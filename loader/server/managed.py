"""The Neo4j that lexwalk runs. A new graph is built beside the present one, and takes its place only when whole."""

import re
import shutil
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

import psutil

from lexwalk.errors import DatabaseError, InputError
from lexwalk.loader.server import commit_log, generations, processes
from lexwalk.loader.server.processes import Launcher
from lexwalk.loader.server.server import Server
from lexwalk.loader.sources.wordnets import VERSIONS
from lexwalk.loader.writing.batches import constrain, create, reserve_names
from lexwalk.loader.writing.database import Database, Load, Publish
from lexwalk.loader.writing.dump import Dump
from lexwalk.progress import say, stage
from lexwalk.queries.exporter import Export, export
from lexwalk.queries.runner import Runner, query
from lexwalk.queries.state import finished_state, recorded_state
from lexwalk.settings import Settings

_SCHEMA_STATEMENT = re.compile(r"CREATE (CONSTRAINT|[A-Z]+ INDEX) `")


class ManagedDatabase(Database):
    def __init__(self, settings: Settings, publish: Publish) -> None:
        super().__init__(settings, publish)
        self._home, self._launcher = settings.home, Launcher(settings.cache)
        self._process: psutil.Process | None = None
        self._files: tuple[str, int] | None = None

    def server(self, generation: int | None = None) -> Server:
        """The server of a generation, by default the present one."""
        return Server(self._home, generation or generations.current(self._home), self._launcher)

    def connected(self) -> Runner | None:
        is_same = self._process and processes.is_alive(self._process) and self._files == self.server().files()
        return self._runner if is_same and not self.is_unused() else None

    def connect(self) -> Runner:
        if runner := self.connected():
            return runner
        server = self.server()
        if not server.process():
            say("Starting Neo4j ...")
        process = server.start()
        if not self._runner or process != self._process:  # After a mere new log file, other threads keep their runner.
            self.close()
            kill = partial(processes.end, [process], gently=False)  # See `_answers`. The next call starts it again.
            self._runner = Runner(server.login, f"that it is the one in {server.password_file}", kill)
        self._process, self._files = process, server.files()
        return self._runner

    def position(self) -> commit_log.Position | None:
        """The end of the transaction log. A read that starts after this call sees every commit up to there."""
        found = commit_log.position(self.server().folder)

        def committing() -> set[str]:
            return {row["id"] for row in self.connect().run(query("internal/committing"))}

        pending = committing()
        while pending:
            time.sleep(0.05)
            pending &= committing()
        return found

    def holds_graph(self) -> bool:
        return bool(generations.current(self._home))

    def is_unused(self) -> bool:
        """Whether the database is as its import left it, and needs `prepare`."""
        return (self.server().folder / generations.UNUSED).exists()

    def prepare(self) -> None:
        """Give an unused database its constraints and names. These commits change nothing in the graph."""
        runner = self.connect()
        with stage("Indexing the database"):
            constrain(runner)
            reserve_names(runner)
        (self.server().folder / generations.UNUSED).unlink()

    def stop(self) -> bool:
        """End every Java process of the home, and tell whether there was one."""
        self.close()
        found = processes.running_in(generations.root(self._home))
        processes.end(found, gently=self._answers())
        self._tidy()
        return bool(found)

    def load(self, load: Load) -> Path | None:
        with self._staging() as server:
            with ThreadPoolExecutor(1) as pool:
                created = pool.submit(server.create)
                graph = load.graph()
                created.result()
            record = load.record(graph)
            with stage("Importing the graph into Neo4j"):
                server.bulk_import(graph, record)
            # A test shows that a pinned wordnet comes back as it went in. Anything else is read back, and checked.
            is_known = load.loaded_from in VERSIONS and not load.carried
            if is_known and not self.holds_graph():  # Scores need no server, so its start waits for its first use.
                (server.folder / generations.UNUSED).touch()
                self._publish(Export(graph, "", recorded_state([{"name": graph.name, **record}])), server.generation)
                return None
            with stage("Starting Neo4j"):
                server.start()
            with stage("Exporting the snapshot"), closing(Runner(server.login)) as runner:
                constrain(runner)
                reserve_names(runner)
                if load.carried:
                    load.carried.write(runner)
                exported = Export(graph, runner.bookmark(), finished_state(runner)) if is_known else export(runner)
            backup = self._retire()
            self._publish(exported, server.generation)
        return backup

    def restore(self, dump: Dump) -> Path | None:
        if not all(map(_SCHEMA_STATEMENT.match, dump.schema)):
            raise InputError(f"{dump.path} lists a statement that makes no index or constraint. It is not run.")
        with self._staging() as server:
            with stage(f"Restoring {dump.name} into a new database"):
                server.create()
                server.start()
                with closing(Runner(server.login)) as runner:
                    create(runner.write_batch, dump, {})
                    _recreate(runner, dump.schema)
                    constrain(runner)
                    reserve_names(runner)
                    finished_state(runner)
            return self._retire()

    def _answers(self) -> bool:
        """Whether the server may be stopped gently.

        One that halted on a full disk would write the rest of its buffer after the torn end of its log, and never
        start again. Killed, it recovers every committed write.
        """
        if not (server := self.server()).process():
            return False
        try:
            with closing(Runner(server.login)) as runner:
                runner.bookmark()
        except (DatabaseError, OSError):
            return False
        return True

    @contextmanager
    def _staging(self) -> Iterator[Server]:
        """The next generation. It becomes the database if the block ends well."""
        self._tidy()
        server = self.server(generations.current(self._home) + 1)
        try:
            yield server
            server.complete()
        finally:
            self._tidy()

    def _retire(self) -> Path | None:
        """Back up the present database, and stop it so that it takes no write that the backup lacks."""
        if not self.holds_graph():
            return None
        server = self.server()
        try:
            backup = self._back_up(whole=True)
        except DatabaseError as error:
            backup = self._backup_path("")
            say(f"{error}\nIt cannot be dumped, so its files are copied to {backup} ...")
            server.stop(gently=False)
            shutil.copytree(server.folder, backup)
        self.close()
        server.stop()
        return backup

    def _tidy(self) -> None:
        """Remove the generations that were replaced or never completed, and what still runs in them."""
        current = generations.current(self._home)
        for generation in set(generations.present(self._home)) - {current}:
            self.server(generation).discard()


def _recreate(runner: Runner, schema: list[str]) -> None:
    for statement in schema:
        try:
            runner.write_batch(statement)
        except DatabaseError as error:  # The Community edition lacks some kinds of constraint.
            say(f"Left out {statement}: {error}")
