"""The HTTP service under 32 clients, beside a call that does no work. Usage: python benchmarks/service.py [SECONDS]"""

import asyncio
import random
import re
import statistics
import sys
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from urllib.parse import urlencode

import orjson
import psutil
from peers import Result, serving, show

from lexwalk import Lexwalk
from lexwalk.relatedness.lexicon.vocabulary import Vocabulary
from lexwalk.service.http.limits import MOST_PAIRS

CLIENTS, WORDS, ROUNDS = 32, 1000, 6
_LENGTH = re.compile(rb"content-length: (\d+)")


class Connection:
    """A bare client, since the usual ones take longer over a request than the service does."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer

    async def ask(self, path: str, body: bytes = b"") -> bytes | None:
        """The answer, or None for an error."""
        start = f"{'POST' if body else 'GET'} {path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(body)}\r\n\r\n"
        self._writer.write(start.encode() + body)
        head = await self._reader.readuntil(b"\r\n\r\n")
        answer = await self._reader.readexactly(int(_LENGTH.findall(head)[0]))
        return answer if head.startswith(b"HTTP/1.1 200") else None

    def close(self) -> None:
        self._writer.close()


Request = Callable[[Connection], Awaitable[bool]]
"""Asks once, and tells whether the answer was right."""


def empty(path: str) -> Request:
    async def request(connection: Connection) -> bool:
        return bool(await connection.ask(path))

    return request


@dataclass
class Tally:
    """The requests of one kind. The service's CPU time shows their cost even where the clients set the pace."""

    request: Request
    count: int = 0
    seconds: float = 0
    cpu: float = 0

    @property
    def rate(self) -> float:
        return self.count / self.seconds

    def __str__(self) -> str:
        return f"{self.rate:,.0f} a second, {1e6 * self.cpu / self.count:.0f} µs of CPU each"


class Load:
    def __init__(self, port: int, lw: Lexwalk) -> None:
        self.port, self.wrong, self._random = port, 0, random.Random(0)
        self._lemmas = list(lw.snapshot.view(Vocabulary).lemmas)
        self.words = words = self._random.sample(self._lemmas, WORDS)
        pairs = [(self._random.choice(words), self._random.choice(words)) for _ in range(100_000)]
        self._cases = [
            (f"/score?{urlencode({'a': a, 'b': b})}", orjson.dumps({"a": a, "b": b}), lw.score(a, b)) for a, b in pairs
        ]

    async def connect(self) -> Connection:
        return Connection(*await asyncio.open_connection("127.0.0.1", self.port))

    async def score(self, connection: Connection) -> bool:
        """By GET or by POST, at random."""
        path, body, expected = self._random.choice(self._cases)
        answer = await (connection.ask(path) if self._random.getrandbits(1) else connection.ask("/score", body))
        return answer is not None and orjson.loads(answer)["score"] == expected

    async def count(self, request: Request, seconds: float) -> int:
        end = time.perf_counter() + seconds

        async def client() -> int:
            connection, count = await self.connect(), 0
            while time.perf_counter() < end:
                right = await request(connection)
                count, self.wrong = count + 1, self.wrong + (not right)
            connection.close()
            return count

        return sum(await asyncio.gather(*(client() for _ in range(CLIENTS))))

    async def beside_a_batch(self) -> tuple[float, list[float]]:
        """The time of the largest batch, of new words, and that of each single score asked meanwhile."""
        words = self._random.sample(self._lemmas, 10 * WORDS)
        body = orjson.dumps({"pairs": [self._random.sample(words, 2) for _ in range(MOST_PAIRS)]})
        large, small, waits, start = await self.connect(), await self.connect(), [], time.perf_counter()
        batch = asyncio.create_task(large.ask("/score_pairs", body))
        while not batch.done():
            asked = time.perf_counter()
            self.wrong += not await self.score(small)
            waits.append(time.perf_counter() - asked)
            await asyncio.sleep(0.005)
        self.wrong += not batch.result()
        large.close()
        small.close()
        return time.perf_counter() - start, waits


async def measure(load: Load, server: psutil.Process, seconds: float) -> list[Result]:
    probe = await load.connect()
    for word in load.words:
        await probe.ask("/score", orjson.dumps({"a": word, "b": word}))
    probe.close()
    await load.count(load.score, 3)
    scored, pinged = Tally(load.score), Tally(empty("/ping"))
    memory = [server.memory_info().rss / 1e6]
    for _ in range(ROUNDS):  # in turns, so that a change in the machine's load falls on all
        for tally, share in ((scored, 1), (pinged, 1 / 4)):
            start, cpu = time.perf_counter(), sum(server.cpu_times()[:2])
            tally.count += await load.count(tally.request, share * seconds / ROUNDS)
            tally.seconds += time.perf_counter() - start
            tally.cpu += sum(server.cpu_times()[:2]) - cpu
        memory.append(server.memory_info().rss / 1e6)
    took, waits = await load.beside_a_batch()
    work = f"HTTP `score`, {CLIENTS} clients for {seconds:g} s"
    waited = f"median {1e3 * statistics.median(waits):.1f} ms, longest {1e3 * max(waits):.0f} ms"
    return [
        Result(work, str(scored), f"`/ping`, which does no work: {pinged}", scored.rate / pinged.rate),
        Result("Errors, or answers unlike the client's", f"{load.wrong} in {scored.count:,}"),
        Result("The service's memory", f"{memory[0]:.0f} MB, then at most {max(memory[1:]):.0f} MB"),
        Result(f"HTTP `score` beside a batch of {MOST_PAIRS:,} pairs", waited, f"the batch: {took:.1f} s", None),
    ]


def run(seconds: float = 24) -> list[Result]:
    lw = Lexwalk()
    with serving("--snapshot", lw.snapshot.folder) as (server, port):
        return asyncio.run(measure(Load(port, lw), server, seconds))


if __name__ == "__main__":
    show(run(*map(float, sys.argv[1:])))
