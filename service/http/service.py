"""What a running service holds: its client, its lanes, and what it has warmed."""

import threading
from collections.abc import Callable, Hashable
from typing import Any

from starlette.responses import Response

from lexwalk.relatedness.snapshot import Snapshot
from lexwalk.service.http import answers
from lexwalk.service.http.failures import BusyError, as_json, failure
from lexwalk.service.http.lanes import Lane, answered
from lexwalk.service.http.served import Served
from lexwalk.settings import Settings

_MOST_SEEN = 20_000
_PROBE_SECONDS, _WORK_SECONDS = 4, 30
_READY_SECONDS = 0.8
"""Under the second that an orchestrator waits, lest a hung database take scoring out of service."""


class Service:
    def __init__(self, settings: Settings) -> None:
        self.lw = Served(settings)
        self.quick, self.slow = Lane("quick", 4, 1024), Lane("slow", 4, 256)
        self.bulk = Lane("bulk", 2, 64)
        self._probe, self._database = Lane("probe", 2, 256), Lane("database", 4, 256)
        self._warming = threading.Thread(target=self.lw.warm_up, name="lexwalk-warm-up", daemon=True)
        self._seen: set[Hashable] = set()
        self._seen_in: Snapshot | None = None

    def start(self) -> None:
        self._warming.start()

    def close(self) -> None:
        for lane in (self.quick, self.slow, self.bulk, self._probe, self._database):
            lane.close()
        self.lw.close()

    async def at_once_if_seen(self, keys: set[Hashable], work: Callable[[], Any]) -> Response:
        """Skip the threads, which cost far more than a warm score, if these keys have had an answer before."""
        snapshot = self.lw.at_hand()
        if snapshot is not self._seen_in or len(self._seen) > _MOST_SEEN:
            self._seen, self._seen_in = set(), snapshot
        seen = self._seen
        if snapshot and keys <= seen:
            return answered(work)
        response = await self.quick.answer(work)
        if response.status_code == 200:
            seen |= keys
        return response

    async def with_database(self, work: Callable[[], Any]) -> Response:
        """A probe goes first, so that a database that hangs is reported well before the work's own deadline."""
        probed = await self._probe.answer(self.lw.ping, _PROBE_SECONDS)
        return await self._database.answer(work, _WORK_SECONDS) if probed.status_code == 200 else probed

    async def readiness(self) -> Response:
        if self._warming.is_alive():
            return failure(BusyError("The service is warming up, and answers slowly. Try again in a few seconds."))
        opened = await self.quick.answer(lambda: self.lw.snapshot.identity)
        if opened.status_code != 200:
            return opened
        identity = self.lw.snapshot.identity
        if not self.lw.has_database:
            return as_json(answers.Readiness("ready", identity, "none"))
        probed = await self._probe.answer(self.lw.ping, _READY_SECONDS)
        return as_json(answers.Readiness("ready", identity, "up" if probed.status_code == 200 else "down"))
