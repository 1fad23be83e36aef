"""Where work runs. Each kind has threads of its own, so that a batch or a hung database holds up only its like."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from starlette.responses import Response

from lexwalk.errors import DatabaseError, LexwalkError
from lexwalk.service.http.failures import BusyError, as_json, failure


class Lane:
    def __init__(self, name: str, threads: int, room: int) -> None:
        """`room` counts the requests that run or wait."""
        self._pool = ThreadPoolExecutor(threads, f"lexwalk-{name}")
        self._room = room

    async def answer(self, work: Callable[[], Any], deadline: float | None = None) -> Response:
        """`deadline` is the seconds to wait for Neo4j."""
        if not self._room:
            return failure(BusyError("Too many requests like this one are waiting. Try again in a few seconds."))
        self._room -= 1
        try:
            return await asyncio.wait_for(asyncio.wrap_future(self._pool.submit(answered, work)), deadline)
        except TimeoutError:
            reason = f"Neo4j gave no answer in {deadline} s. It may be starting, busy or being exported."
            return failure(DatabaseError(f"{reason} See `lexwalk db status`, and try again."))
        finally:
            self._room += 1

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)


def answered(work: Callable[[], Any]) -> Response:
    try:
        return as_json(work())
    except LexwalkError as error:
        return failure(error)
