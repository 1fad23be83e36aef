"""What a running service holds: its client, its lanes, and its work in the background."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from threading import Event, Thread
from typing import Any, TypeVar

from lexwalk.errors import LexwalkError
from lexwalk.service.http.answers import Readiness
from lexwalk.service.http.client import ServiceClient
from lexwalk.service.http.failures import BusyError
from lexwalk.service.http.lanes import Lane
from lexwalk.service.http.limits import Arguments, characters
from lexwalk.settings import Settings

T = TypeVar("T")

_FEW_PAIRS, _FEW_CHARACTERS = 100, 2_000
_PROBE_SECONDS, _WORK_SECONDS = 4, 30
_FOLLOW_SECONDS = 1
_READY_SECONDS = 0.8
"""Under the second that an orchestrator waits, so that a hung database does not take scoring out of service."""


class Service:
    def __init__(self, settings: Settings) -> None:
        self.lw = ServiceClient(settings)
        self._quick, self._slow, self._bulk = Lane("quick", 4, 1024), Lane("slow", 4, 256), Lane("bulk", 2, 64)
        self._probe, self._database = Lane("probe", 2, 256), Lane("database", 4, 256)
        self._warmer = ThreadPoolExecutor(1, "lexwalk-warm-up")
        self._warming: list[Future[Any]] = []
        self._closed = Event()

    def start(self) -> None:
        """Warm up in the background. A step that fails is passed over: a request for it will get the reason."""
        self._warming = list(map(self._warmer.submit, self.lw.warm_ups()))
        Thread(target=self._follow_edits, name="lexwalk-follower", daemon=True).start()

    def close(self) -> None:
        self._closed.set()
        self._warmer.shutdown(wait=False, cancel_futures=True)
        for lane in (self._quick, self._slow, self._bulk, self._probe, self._database):
            lane.close()
        self.lw.close()

    def lane(self, arguments: Arguments, pairs: int, slow: bool) -> Lane:
        """The quick lane takes only work of milliseconds, so that no request waits long in it."""
        measure = arguments.get("measure")
        light = not arguments.get("correct") and (not measure or measure.entry.cost == "light")
        if pairs > (_FEW_PAIRS if light else 1):
            return self._bulk
        quick = light and not slow and characters([*arguments.values()]) <= _FEW_CHARACTERS
        return self._quick if quick else self._slow

    async def with_database(self, work: Callable[[], T]) -> T:
        """A probe goes first, so that a database that hangs is reported well before the work's own deadline."""
        await self._probe.run(self.lw.ping, _PROBE_SECONDS)
        return await self._database.run(work, _WORK_SECONDS)

    async def readiness(self) -> Readiness:
        if not all(step.done() for step in self._warming):
            raise BusyError("The service is warming up, and answers slowly. Try again in a few seconds.")
        identity = await self._quick.run(lambda: self.lw.snapshot.identity)
        if not self.lw.has_database:
            return Readiness("ready", identity, "none")
        try:
            await self._probe.run(self.lw.ping, _READY_SECONDS)
        except LexwalkError:
            return Readiness("ready", identity, "down")
        return Readiness("ready", identity, "up")

    def _follow_edits(self) -> None:
        while not self._closed.wait(_FOLLOW_SECONDS):
            with suppress(LexwalkError):  # Scores stay on the last snapshot, and the next round tries again.
                self.lw.follow_edits()
