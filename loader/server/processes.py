"""Neo4j's Java processes. Each names its folder on its command line, and that is how it is found again.

A file of process ids would miss a process whose starter was killed, and could name an id that was since reused.
"""

import os
import subprocess
import sys
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import IO

import psutil

from lexwalk.errors import DatabaseError
from lexwalk.loader.server.java import find_java

SERVER = "org.neo4j.server.CommunityEntryPoint"

_MARK, _STAMP = "-Dlexwalk.folder=", "-Dlexwalk.stamp="
_OPTIONS = (
    *(f"--add-opens=java.base/{package}=ALL-UNNAMED" for package in ("java.nio", "java.io", "sun.nio.ch")),
    "-Xms256m",
    # Exports and edits collect their results in memory. The heap only grows as far as they need.
    f"-Xmx{max(2048, psutil.virtual_memory().total >> 21)}m",
    "-XX:MaxNewSize=680m",
    "-XX:+UseParallelGC",
    # These halve the work of a start. The jars were already checked against their checksums.
    "-XX:TieredStopAtLevel=1",
    "-XX:+UnlockDiagnosticVMOptions",
    "-XX:-BytecodeVerificationRemote",
    "-Dfile.encoding=UTF-8",
)
_PATIENCE = 60
# On Windows each process gets a hidden console of its own, so that it outlives the user's.
_OWN_CONSOLE = getattr(subprocess, "CREATE_NO_WINDOW", 0)
# Windows has no SIGTERM. Java shuts down cleanly on Ctrl-C, which only a process on its console can send.
_SEND_CTRL_C = """
import ctypes, sys
kernel = ctypes.windll.kernel32
kernel.FreeConsole()
attached = kernel.AttachConsole(int(sys.argv[1])) and kernel.SetConsoleCtrlHandler(None, True)
sys.exit(not (attached and kernel.GenerateConsoleCtrlEvent(0, 0)))
"""


class Launcher:
    """Starts Neo4j's programs. The first use finds or downloads Java and the jars."""

    def __init__(self, cache: Path) -> None:
        self._cache = cache

    @cached_property
    def _command(self) -> list[str]:
        from lexwalk.loader.sources.downloads import fetch, pinned  # Most commands start no Java, and need no HTTP.

        jars = fetch("neo4j", pinned("neo4j"), self._cache)
        return [find_java(self._cache), *_OPTIONS, "-cp", str(jars / "*")]

    def launch(self, folder: Path, arguments: list[str], log: IO[bytes]) -> "subprocess.Popen[bytes]":
        """Start a program in a Neo4j home, apart from the terminal."""
        inherited = {key: value for key, value in os.environ.items() if not key.startswith(("NEO4J_", "LEXWALK_"))}
        return subprocess.Popen(
            [*self._command, *_marks(folder), *arguments],
            cwd=folder,
            # In an ASCII locale, Java cannot open a path that has an accent.
            env=inherited | {"NEO4J_HOME": str(folder), "NEO4J_CONF": str(folder / "conf"), "LC_ALL": "C.UTF-8"},
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            start_new_session=True,
            creationflags=_OWN_CONSOLE,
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


def stamp(folder: Path) -> str:
    """What tells a Neo4j home from any copy of it, even one that was written over it.

    The settings file is written before each start and never after, and no copy keeps its inode and change time.
    """
    try:
        settings = (folder / "conf" / "neo4j.conf").stat()
    except OSError:
        return ""
    return f"{settings.st_ino}-{settings.st_ctime_ns}"


def serves(process: psutil.Process, folder: Path) -> bool:
    """Whether the process works on the files that are now in the folder, and not on some that were moved or deleted."""
    try:
        if not set(_marks(folder)) <= set(process.cmdline()):
            return False
    except psutil.Error:
        return False
    # rsync replaces only the files that differ. Linux shows which open files were deleted.
    with suppress(OSError):
        for descriptor in Path(f"/proc/{process.pid}/fd").iterdir():
            with suppress(OSError):
                file = descriptor.readlink()
                if file.name.startswith("neostore") and file.name.endswith(" (deleted)"):
                    return False
    return True


def _marks(folder: Path) -> list[str]:
    return [f"{_MARK}{folder.resolve()}", f"{_STAMP}{stamp(folder)}"]


def is_alive(process: psutil.Process) -> bool:
    try:
        # A dying Java looks like a zombie while its other threads still hold the ports and the store's lock.
        return process.is_running() and (process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1)
    except psutil.Error:
        return False


def end(processes: list[psutil.Process], *, gently: bool = True) -> None:
    """End these processes and wait until they have gone. psutil never signals a reused id."""
    for signal in (_ask_to_end, psutil.Process.kill)[not gently :]:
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


def _ask_to_end(process: psutil.Process) -> None:
    if psutil.WINDOWS and process.is_running():
        sending = [sys.executable, "-c", _SEND_CTRL_C, str(process.pid)]
        if not subprocess.run(sending, creationflags=_OWN_CONSOLE, check=False).returncode:
            return
    process.terminate()
