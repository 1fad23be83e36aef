"""Thread pools with bounded queues. Each kind of work has its own, so that it holds up only work of that kind."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from lexwalk.cancellation import CANCELLATION, Cancellation
from lexwalk.errors import DatabaseError
from lexwalk.service.http.failures import BusyError

T = TypeVar("T")


class Lane:
    def __init__(self, name: str, threads: int, room: int) -> None:
        """`room` counts the requests that run or wait."""
        self._pool, self._room = ThreadPoolExecutor(threads, f"lexwalk-{name}"), room

    async def run(self, work: Callable[[], T], deadline: float | None = None) -> T:
        """`deadline` is the seconds to wait for Neo4j. Work that is no longer awaited stops at its next check."""
        if not self._room:
            raise BusyError("Too many requests like this one are waiting. Try again in a few seconds.")
        self._room -= 1
        cancellation, pending = Cancellation(), [work]

        def job() -> T:
            CANCELLATION.set(cancellation)
            return pending.pop()()

        try:
            return await asyncio.wait_for(asyncio.wrap_future(self._pool.submit(job)), deadline)
        except TimeoutError:
            reason = f"Neo4j gave no answer in {deadline} s. It may be starting, busy or being exported."
            raise DatabaseError(f"{reason} See `lexwalk db status`, and try again.") from None
        finally:
            cancellation.set()
            pending.clear()  # A cancelled job stays in the pool's queue, and must not keep its request in memory.
            self._room += 1

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)
