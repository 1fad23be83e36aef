"""One generation of the managed Neo4j: its creation, its start and its end."""

import re
import secrets
import shutil
import time
from collections.abc import Callable
from pathlib import Path

import psutil

from lexwalk.errors import DatabaseError
from lexwalk.files import replacing
from lexwalk.graph import Graph
from lexwalk.loader.server import commit_log, generations, processes
from lexwalk.loader.server.configuration import HOST, configure, read_ports
from lexwalk.loader.server.processes import Launcher
from lexwalk.loader.writing.bulk_import import write_import_files
from lexwalk.progress import say
from lexwalk.settings import Login

_ADMIN = "org.neo4j.cli.AdminTool"
_PATIENCE, _STARTS = 300, 3
_STARTED = re.compile(r"INFO +Started\.")
_TAKEN = re.compile(r"already in use|BindException|FileLockException")


class Server:
    def __init__(self, home: Path, generation: int, launcher: Launcher) -> None:
        self.generation, self.folder = generation, generations.folder(home, generation)
        self.password_file = generations.root(home) / "password"
        self._launcher = launcher
        self._log = self.folder / "console.log"

    @property
    def uri(self) -> str:
        return f"bolt://{HOST}:{read_ports(self.folder).bolt}"

    @property
    def browser(self) -> str:
        return f"http://{HOST}:{read_ports(self.folder).http}/browser/"

    @property
    def login(self) -> Login:
        return Login(self.uri, password=self.password_file.read_text("utf-8").strip())

    def process(self) -> psutil.Process | None:
        """The running server. One that was started on files which have since been moved or replaced does not count."""
        found = processes.running_in(self.folder, processes.SERVER)
        return next((process for process in found if processes.serves(process, self.folder)), None)

    def files(self) -> tuple[str, int]:
        """Changes when the server's files are replaced. It is far quicker to check than `process`."""
        log = commit_log.newest_file(self.folder)
        return processes.stamp(self.folder), log.stat().st_ino if log else 0

    def create(self) -> None:
        """Make the folder of an empty database, with the home's password."""
        self.stop(gently=False)  # a server whose folder was deleted under it
        self.folder.parent.mkdir(0o700, parents=True, exist_ok=True)
        self.folder.mkdir(0o700)
        if not self.password_file.exists():
            with replacing(self.password_file) as staged:
                staged.touch(0o600)
                staged.write_text(secrets.token_hex(16), "utf-8")
        configure(self.folder)
        # Java reads these arguments from the file, which keeps the password out of the list of processes.
        arguments = self.folder / "arguments"
        arguments.touch(0o600)
        arguments.write_text(f"{_ADMIN} dbms set-initial-password {self.login.password}", "utf-8")
        self._run([f"@{arguments.name}"], "set its password")
        arguments.unlink()

    def bulk_import(self, graph: Graph, record: dict[str, object]) -> None:
        """Fill the stopped database. `record` is stored on the Lexicon node."""
        options = write_import_files(graph, record, self.folder / "import")
        self._run([_ADMIN, "database", "import", "full", "neo4j", *options], "import the graph")
        shutil.rmtree(self.folder / "import")

    def start(self) -> psutil.Process:
        """Start the server unless it runs, and wait until it is ready."""
        found = self.process()  # Its starter may have been killed before it was ready.
        if found and self._await(lambda: processes.is_alive(found)):
            return found
        if processes.running_in(self.folder, processes.SERVER):
            say("Neo4j was running on files that have since been moved or replaced, so it is started again.")
            self.stop(gently=False)  # A clean shutdown would write its old state into the new files.
        for _ in range(_STARTS):
            configure(self.folder)
            places = ["--home-dir", str(self.folder), "--config-dir", str(self.folder / "conf")]
            with self._log.open("wb") as log:
                child = self._launcher.launch(self.folder, [processes.SERVER, *places, "--console-mode"], log)
            process = psutil.Process(child.pid)
            child.returncode = 0  # The server outlives this object on purpose, and psutil waits for it.
            if self._await(lambda: processes.is_alive(process)):  # noqa: B023
                return process
            if not _TAKEN.search(self._output()):
                break
        raise DatabaseError(self._failure("start"))

    def stop(self, *, gently: bool = True) -> None:
        processes.end(processes.running_in(self.folder), gently=gently)

    def complete(self) -> None:
        """Make this generation the home's database."""
        with replacing(self.folder / generations.COMPLETE) as staged:
            staged.touch()

    def discard(self) -> None:
        self.stop(gently=False)
        (self.folder / generations.COMPLETE).unlink(missing_ok=True)
        shutil.rmtree(self.folder, ignore_errors=True)

    def _await(self, is_alive: Callable[[], bool]) -> bool:
        deadline = time.monotonic() + _PATIENCE
        while is_alive() and time.monotonic() < deadline:
            if _STARTED.search(self._output()):
                return True
            time.sleep(0.1)
        self.stop(gently=False)
        return False

    def _run(self, arguments: list[str], purpose: str) -> None:
        with self._log.open("wb") as log:
            child = self._launcher.launch(self.folder, arguments, log)
        if child.wait():
            raise DatabaseError(self._failure(purpose))

    def _output(self) -> str:
        return self._log.read_text("utf-8", "replace")

    def _failure(self, purpose: str) -> str:
        causes = re.findall(r"^.*(?:Caused by|ERROR|Error|Exception).*$", self._output(), re.MULTILINE)
        cause = f" ({causes[-1].strip():.300})" if causes else ""
        free = shutil.disk_usage(self.folder).free // 2**20
        return f"Neo4j could not {purpose}{cause}. Check the memory, and the disk of {self.folder} ({free:,} MB free)."
