"""The command line. Each command parses, calls the client and prints."""

import gc
from importlib import import_module

from lexwalk.service.cli.app import app

# In the order of --help.
for _commands in (
    "pairs",
    "graph",
    "words",
    "neighbors",
    "search",
    "fuzzy",
    "walks",
    "evaluation",
    "edits",
    "storage",
    "serve",
):
    import_module(f"{__name__}.{_commands}")


def main() -> None:
    gc.set_threshold(200_000)  # Loading and batches keep millions of objects, which each collection would scan again.
    try:
        app(prog_name="lexwalk")
    finally:
        gc.freeze()  # Collecting numba's objects on the way out takes a tenth of a short command.
