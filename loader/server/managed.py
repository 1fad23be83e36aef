"""The Neo4j that lexwalk runs. A new graph is built beside the present one, and takes its place only when whole."""

import re
import shutil
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

import psutil

from lexwalk.errors import DatabaseError, InputError
from lexwalk.graph import Graph
from lexwalk.loader.server import generations, processes
from lexwalk.loader.server.processes import Launcher
from lexwalk.loader.server.server import Server
from lexwalk.loader.writing.batches import constrain, create
from lexwalk.loader.writing.database import Database, Publish
from lexwalk.loader.writing.dump import Dump
from lexwalk.loader.writing.migrations import load_record
from lexwalk.progress import say, stage
from lexwalk.queries.exporter import export
from lexwalk.queries.runner import Runner
from lexwalk.queries.state import finished_state
from lexwalk.settings import Settings

_SCHEMA_STATEMENT = re.compile(r"CREATE (CONSTRAINT|[A-Z]+ INDEX) `")


class ManagedDatabase(Database):
    def __init__(self, settings: Settings, publish: Publish) -> None:
        super().__init__(settings, publish)
        self._home, self._launcher = settings.home, Launcher(settings.cache)
        self._process: psutil.Process | None = None

    def server(self, generation: int | None = None) -> Server:
        """The server of a generation, by default the present one."""
        return Server(self._home, generation or generations.current(self._home), self._launcher)

    def connected(self) -> Runner | None:
        return self._runner if self._process and processes.is_alive(self._process) else None

    def connect(self) -> Runner:
        if runner := self.connected():
            return runner
        server = self.server()
        if not server.process():
            say("Starting Neo4j ...")
        process = server.start()
        self.close()
        kill = partial(processes.end, [process], gently=False)  # See `_answers`. The next call starts it again.
        self._runner = Runner(server.login, f"that it is the one in {server.password_file}", kill)
        self._process = process
        return self._runner

    def holds_graph(self) -> bool:
        return bool(generations.current(self._home))

    def stop(self) -> bool:
        """End every Java process of the home, and tell whether there was one."""
        self.close()
        found = processes.running_in(generations.root(self._home))
        processes.end(found, gently=self._answers())
        self._tidy()
        return bool(found)

    def load(self, read: Callable[[], Graph], loaded_from: str) -> Path | None:
        with self._staging() as server:
            with ThreadPoolExecutor(1) as pool:
                created = pool.submit(server.create)
                graph = read()
                created.result()
            with stage("Importing the graph into Neo4j"):
                server.bulk_import(graph, load_record(graph, loaded_from))
            with stage("Starting Neo4j"):
                server.start()
            with stage("Exporting the snapshot"), closing(Runner(server.login)) as runner:
                constrain(runner)
                exported = export(runner)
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
