"""The command line. Each command parses, calls the client and prints."""

import gc
import io
import signal
import sys
from importlib import import_module

from lexwalk.service.cli.app import app

# In the order of --help.
for _commands in (
    "pairs",
    "verdicts",
    "graph",
    "words",
    "concepts",
    "neighbors",
    "index",
    "search",
    "classify",
    "fuzzy",
    "walks",
    "evaluation",
    "edits",
    "teaching",
    "storage",
    "serve",
):
    import_module(f"{__name__}.{_commands}")


def main() -> None:
    gc.set_threshold(200_000)  # Loading and batches keep millions of objects, which each collection would scan again.
    _print_any_text()
    for name in ("SIGTERM", "SIGHUP"):
        if (number := getattr(signal, name, None)) and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, _exit_cleanly)
    _keep_only_the_named_command()
    try:
        app(prog_name="lexwalk")
    finally:
        gc.freeze()  # Collecting numba's objects on the way out takes a tenth of a short command.


def _keep_only_the_named_command() -> None:
    """Typer would build the options of every command, which takes a twentieth of a short one."""
    if named := [
        each for each in app.registered_commands if each.callback and [each.callback.__name__] == sys.argv[1:2]
    ]:
        app.registered_commands, app.registered_groups = named, []


def _print_any_text() -> None:
    """Files and pipes get UTF-8, whatever the locale. A terminal gets escapes for the letters that it lacks."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="backslashreplace")


def _exit_cleanly(number: int, _frame: object) -> None:
    """Unwind as Ctrl-C does, which deletes half-written files. A second signal ends the process at once."""
    signal.signal(number, signal.SIG_DFL)
    sys.exit(128 + number)
