"""Progress and remarks for people. They go to stderr, so that stdout holds results alone."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


@contextmanager
def stage(doing: str) -> Iterator[None]:
    """Announce a slow step, and then how long it took."""
    say(f"{doing} ...")
    start = time.perf_counter()
    yield
    say(f"  done in {time.perf_counter() - start:.1f} s")
