"""Neo4j's Java processes. Each names its folder on its command line, and that is how it is found again.

A file of process ids would miss a process whose starter was killed, and could name an id that was since reused.
"""

import os
import subprocess
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import IO

import psutil

from lexwalk.errors import DatabaseError
from lexwalk.loader.server.java import find_java
from lexwalk.loader.sources.downloads import fetch, pinned

SERVER = "org.neo4j.server.CommunityEntryPoint"

_MARK = "-Dlexwalk.folder="
_OPTIONS = (
    *(f"--add-opens=java.base/{package}=ALL-UNNAMED" for package in ("java.nio", "java.io", "sun.nio.ch")),
    "-Xms256m",
    "-Xmx2g",
    "-XX:+UseParallelGC",
    # These halve the work of a start. The checksums already vouch for the jars.
    "-XX:TieredStopAtLevel=1",
    "-XX:+UnlockDiagnosticVMOptions",
    "-XX:-BytecodeVerificationRemote",
    "-Dfile.encoding=UTF-8",
)
_PATIENCE = 60


class Launcher:
    """Starts Neo4j's programs. The first use finds or downloads Java and the jars."""

    def __init__(self, cache: Path) -> None:
        self._cache = cache

    @cached_property
    def _command(self) -> list[str]:
        jars = fetch("neo4j", pinned("neo4j"), self._cache)
        return [find_java(self._cache), *_OPTIONS, "-cp", str(jars / "*")]

    def launch(self, folder: Path, arguments: list[str], log: IO[bytes]) -> "subprocess.Popen[bytes]":
        """Start a program in a Neo4j home, apart from the terminal."""
        inherited = {key: value for key, value in os.environ.items() if not key.startswith(("NEO4J_", "LEXWALK_"))}
        return subprocess.Popen(
            [*self._command, f"{_MARK}{folder.resolve()}", *arguments],
            cwd=folder,
            # In an ASCII locale, Java cannot open a path that has an accent.
            env=inherited | {"NEO4J_HOME": str(folder), "NEO4J_CONF": str(folder / "conf"), "LC_ALL": "C.UTF-8"},
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            start_new_session=True,
        )


def running_in(folder: Path, program: str | None = None) -> list[psutil.Process]:
    """The processes that were launched in this folder, or in one below it."""
    found, folder = [], folder.resolve()
    for pid in psutil.pids():
        with suppress(psutil.Error):
            process = psutil.Process(pid)
            arguments = process.cmdline()
            marks = [Path(each.removeprefix(_MARK)) for each in arguments if each.startswith(_MARK)]
            if not marks or program not in (None, *arguments):
                continue
            # The working folder follows a home that was renamed.
            if marks[0].is_relative_to(folder) or Path(process.cwd()).is_relative_to(folder):
                found.append(process)
    return found


def is_alive(process: psutil.Process) -> bool:
    try:
        # A dying Java looks like a zombie while its other threads still hold the ports and the store's lock.
        return process.is_running() and (process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1)
    except psutil.Error:
        return False


def end(processes: list[psutil.Process], *, gently: bool = True) -> None:
    """End these processes and wait until they have gone. psutil never signals a reused id."""
    for signal in (psutil.Process.terminate, psutil.Process.kill)[not gently :]:
        for process in processes:
            try:
                signal(process)
            except psutil.NoSuchProcess:
                pass
            except psutil.AccessDenied as error:
                raise DatabaseError(
                    f"Another user started Neo4j (process {process.pid}). Stop it as that user."
                ) from error
        # An orphan stays a zombie where nothing reaps it, as in many containers.
        for _ in range(_PATIENCE * 10):
            psutil.wait_procs(processes, 0.1)
            if not any(map(is_alive, processes)):
                return
