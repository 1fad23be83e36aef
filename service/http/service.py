"""What a running service holds: its client, its lanes, and what it has warmed."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, NamedTuple

from starlette.responses import Response

from lexwalk.relatedness.batch import Notice, score_one
from lexwalk.relatedness.scorer import Scorer
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.service.http import answers
from lexwalk.service.http.failures import BusyError, as_json, failure
from lexwalk.service.http.lanes import Lane, answered
from lexwalk.service.http.served import Served
from lexwalk.settings import Settings

_MOST_WARM = 20_000
_PROBE_SECONDS, _WORK_SECONDS = 4, 30
_READY_SECONDS = 0.8
"""Under the second that an orchestrator waits, lest a hung database take scoring out of service."""


class _Warm(NamedTuple):
    snapshot: Snapshot | None
    scorers: dict[str, Scorer[Any]]
    words: set[tuple[str, str]]
    """Each with the measure that it was scored under."""


class Service:
    def __init__(self, settings: Settings) -> None:
        self.lw = Served(settings)
        self.quick, self.slow = Lane("quick", 4, 1024), Lane("slow", 4, 256)
        self.bulk = Lane("bulk", 2, 64)
        self._probe, self._database = Lane("probe", 2, 256), Lane("database", 4, 256)
        self._warmer = ThreadPoolExecutor(1, "lexwalk-warm-up")
        self._warming: list[Future[Any]] = []
        self._warm = _Warm(None, {}, set())

    def start(self) -> None:
        """Warm up in the background. A step that fails is passed over: a request for it will get the reason."""
        self._warming = list(map(self._warmer.submit, self.lw.warm_ups()))

    def close(self) -> None:
        self._warmer.shutdown(wait=False, cancel_futures=True)
        for lane in (self.quick, self.slow, self.bulk, self._probe, self._database):
            lane.close()
        self.lw.close()

    async def score(self, measure: str, a: str, b: str) -> Response:
        """Words that have been scored before skip the threads, which cost far more than their score does."""
        snapshot = self.lw.at_hand()
        if snapshot is not self._warm.snapshot or len(self._warm.words) > _MOST_WARM:
            self._warm = _Warm(snapshot, {}, set())
        _, scorers, words = self._warm
        notices: list[Notice] = []

        def work() -> answers.Score:
            if not (snapshot and measure in scorers):
                scorers[measure] = self.lw.scorer(measure, snapshot)
            return answers.Score(score_one(scorers[measure], a, b, notices.append), notices)

        if snapshot and (measure, a) in words and (measure, b) in words:
            return answered(work)
        response = await self.quick.answer(work)
        if response.status_code == 200:
            words.update([(measure, a), (measure, b)])
        return response

    async def with_database(self, work: Callable[[], Any]) -> Response:
        """A probe goes first, so that a database that hangs is reported well before the work's own deadline."""
        probed = await self._probe.answer(self.lw.ping, _PROBE_SECONDS)
        return await self._database.answer(work, _WORK_SECONDS) if probed.status_code == 200 else probed

    async def readiness(self) -> Response:
        if not all(step.done() for step in self._warming):
            return failure(BusyError("The service is warming up, and answers slowly. Try again in a few seconds."))
        opened = await self.quick.answer(lambda: self.lw.snapshot.identity)
        if opened.status_code != 200:
            return opened
        identity = self.lw.snapshot.identity
        if not self.lw.has_database:
            return as_json(answers.Readiness("ready", identity, "none"))
        probed = await self._probe.answer(self.lw.ping, _READY_SECONDS)
        return as_json(answers.Readiness("ready", identity, "up" if probed.status_code == 200 else "down"))
