"""Runs a function in a second Python process, for work that holds the GIL.

`multiprocessing` would run the user's script again unless it has a `__main__` guard, and a fork is unsafe in a thread.
"""

import gc
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

T = TypeVar("T")


@contextmanager
def in_other_process(function: Callable[..., T], *arguments: Any) -> Iterator[Callable[[], T]]:
    """Start `function(*arguments)`, and yield a call that waits for its result.

    The process ends with the block, or with this process. If it cannot start or fails, the call does the work here,
    and so raises any error here.
    """
    work = partial(function, *arguments)
    if not (child := _start()):
        yield work
        return
    requests, results = child.stdin, child.stdout
    assert requests and results

    def result() -> T:
        with suppress(EOFError, pickle.UnpicklingError):
            return pickle.load(results)
        return work()

    try:
        with suppress(OSError):
            requests.write(pickle.dumps(pickle.dumps(work)))  # As bytes, it is read whole before any slow import.
            requests.flush()
        yield result
    finally:
        child.kill()
        with suppress(OSError):
            child.communicate()


def _start() -> "subprocess.Popen[bytes] | None":
    if not Path(sys.executable or "").name.lower().startswith("python"):
        return None  # It is a program that embeds Python.
    try:
        return subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
    except OSError:
        return None


def _end_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)  # The pipe closes however the parent ends.
    os._exit(1)


def _serve() -> None:
    work, results = pickle.load(sys.stdin.buffer), sys.stdout.buffer
    sys.stdout = sys.stderr
    threading.Thread(target=_end_with_parent, daemon=True).start()
    gc.set_threshold(200_000)  # The work keeps most of the objects that it makes.
    results.write(pickle.dumps(pickle.loads(work)()))
    results.flush()
    os._exit(0)


if __name__ == "__main__":
    _serve()
