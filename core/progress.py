"""Progress and remarks for people. They go to stderr, so that stdout holds results alone."""

import math
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

PATIENCE = 1.0
"""Seconds that a wait may last without a word."""


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


@contextmanager
def stage(doing: str) -> Iterator[None]:
    """Announce a slow step, and then how long it took."""
    say(f"{doing} ...")
    start = time.perf_counter()
    yield
    say(f"  done in {time.perf_counter() - start:.1f} s")


class _Wait:
    """Steps that nest, or follow one another closely. To whoever waits, they are one."""

    def __init__(self) -> None:
        self.began, self.ended = time.monotonic(), -math.inf
        self.steps = 0
        self.said: set[str] = set()

    def announce(self, doing: str) -> None:
        if doing not in self.said:
            self.said.add(doing)
            say(f"{doing} ...")


_wait = _Wait()


@contextmanager
def stage_if_slow(doing: str) -> Iterator[None]:
    """Announce a step once the wait has lasted PATIENCE seconds, unless the step itself is very short."""
    global _wait
    now = time.monotonic()
    if not _wait.steps and now - _wait.ended > PATIENCE:
        _wait = _Wait()
    wait = _wait
    timer = threading.Timer(max(wait.began + PATIENCE - now, PATIENCE / 5), wait.announce, [doing])
    timer.daemon = True
    timer.start()
    wait.steps += 1
    try:
        yield
    finally:
        timer.cancel()
        wait.ended = time.monotonic()
        wait.steps -= 1
