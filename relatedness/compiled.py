"""How kernels are compiled, and how they run on all cores."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

import numba

from lexwalk.relatedness.kernel_cache import KernelCache
from lexwalk.relatedness.kernel_compiler import dispatcher

T = TypeVar("T")

THREADS: int = numba.config.NUMBA_NUM_THREADS
"""The cores that this process may use, or NUMBA_NUM_THREADS."""


def kernel(function: Any = None, **options: Any) -> Any:
    """`numba.njit` without the GIL, cached on disk wherever there is a folder to write to."""
    if function is None:
        return lambda function: kernel(function, **options)
    compiled = dispatcher(function, nogil=True, **options)
    with suppress(RuntimeError):  # a read-only install and no writable home
        compiled._cache = KernelCache(compiled)
    return compiled


def in_parallel(work: Callable[[int, int], T], count: int, least: int = 1) -> list[T]:
    """Call `work(start, stop)` on even parts of `range(count)`, none smaller than `least`. Return its results in order.

    Plain threads, unlike numba's own, can be used from many threads at once and after a fork.
    """
    parts = min(4 * THREADS, count // least)
    if parts < 2 or THREADS == 1:
        return [work(0, count)]
    bounds = [count * part // parts for part in range(parts + 1)]
    return list(_pool.map(work, bounds, bounds[1:]))


def ahead(work: Callable[[Any], T], items: Iterable[Any], most: int) -> Iterator[T]:
    """As `map`, but all cores work on the next items, `most` of them at most, while the caller uses a result."""
    if THREADS == 1:
        yield from map(work, items)
        return
    coming: deque[Future[T]] = deque()
    for item in items:
        coming.append(_pool.submit(work, item))
        if len(coming) > min(THREADS, most):
            yield coming.popleft().result()
    while coming:
        yield coming.popleft().result()


def _new_pool() -> None:
    global _pool
    _pool = ThreadPoolExecutor(THREADS, "lexwalk")


_pool: ThreadPoolExecutor
_new_pool()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_new_pool)
