"""How kernels are compiled, and how they run on all cores."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

import numba

T = TypeVar("T")

THREADS: int = numba.config.NUMBA_NUM_THREADS
"""The cores that this process may use, or NUMBA_NUM_THREADS."""

_LAST_EDIT = f"_{max(file.stat().st_mtime_ns for file in Path(__file__).parent.rglob('*.py')):x}"


def kernel(function: Any = None, **options: Any) -> Any:
    """`numba.njit` without the GIL, cached on disk wherever there is a folder to write to."""
    if function is None:
        return lambda function: kernel(function, **options)
    # numba notices an edit only in a kernel's own file, not in those that it calls. It names its cache after this.
    function.__qualname__ += _LAST_EDIT
    try:
        return numba.njit(function, nogil=True, cache=True, **options)
    except RuntimeError:  # a read-only install and no writable home
        return numba.njit(function, nogil=True, **options)


def in_parallel(work: Callable[[int, int], T], count: int, least: int = 1) -> list[T]:
    """Call `work(start, stop)` on even parts of `range(count)`, none smaller than `least`. Return its results in order.

    Plain threads, unlike numba's own, can be used from many threads at once and after a fork.
    """
    parts = min(4 * THREADS, count // least)
    if parts < 2 or THREADS == 1:
        return [work(0, count)]
    bounds = [count * part // parts for part in range(parts + 1)]
    return list(_pool.map(work, bounds, bounds[1:]))


def _new_pool() -> None:
    global _pool
    _pool = ThreadPoolExecutor(THREADS, "lexwalk")


_pool: ThreadPoolExecutor
_new_pool()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_new_pool)
