"""Each scoring and inspecting call through the client, the CLI and HTTP, on a small input and one ten times larger.

The client and the service are timed on an input that they have not seen, after a warm-up on another. A command is a
whole process, with its peak memory. The inputs are WordNet's own words and examples, drawn at random.
"""

import random
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import httpx
import psutil
from peers import command_cost, seconds, serving

from lexwalk import Lexwalk
from lexwalk.relatedness.lexicon.vocabulary import Vocabulary
from lexwalk.service.tables.out import write_table


class Job(NamedTuple):
    title: str
    call: str
    """The name in the client and over HTTP."""
    arguments: dict[str, Any]
    command: list[Any]


class Inputs:
    def __init__(self, lw: Lexwalk, folder: Path) -> None:
        self._random, self._folder = random.Random(0), folder
        vocabulary = lw.snapshot.view(Vocabulary)
        used = (name[:-2] for name, count in zip(vocabulary.names, vocabulary.count, strict=True) if count)
        self._words = [word for word in dict.fromkeys(used) if word.isalpha()]
        self._texts = [each for examples in lw.snapshot.graph.nodes["Synset"]["examples"] for each in examples]

    def jobs(self, scale: int) -> Iterator[Job]:
        words, texts = partial(self._random.sample, self._words), partial(self._random.sample, self._texts)
        for call, command, draw, size in (
            ("score_pairs", "score", words, 500),
            ("compare_pairs", "compare", texts, 200),
            ("verdict_pairs", "verdict", texts, 200),
        ):
            pairs = [draw(2) for _ in range(size * scale)]
            yield Job(f"{len(pairs):,} pairs", call, {"pairs": pairs}, [command, "--pairs", self._file(pairs)])
        rows = words(50 * scale)
        yield Job(f"{len(rows)} words", "matrix", {"rows": rows}, ["matrix", self._file(zip(rows))])
        word, k = words(1)[0], 10 * scale
        yield Job(f"k = {k}", "neighbors", {"word": word, "k": k}, ["neighbors", word, "-k", k])
        (a, b), top = words(2), 3 * scale
        yield Job(f"{top} concepts", "explain", {"a": a, "b": b, "top": top}, ["explain", a, b, "--top", top])
        (a, b), k = words(2), 3 * scale
        yield Job(f"k = {k}", "paths", {"a": a, "b": b, "k": k}, ["paths", a, b, "-k", k])
        s, t = (". ".join(texts(scale)) for _ in range(2))
        yield Job(f"{len(s.split())} words", "align", {"s": s, "t": t}, ["compare", s, t, "--explain"])
        text = ". ".join(texts(15 * scale))
        yield Job(f"{len(text.split()):,} words", "disambiguate", {"text": text}, ["disambiguate", text])
        many = texts(500 * scale)
        yield Job(f"{len(many):,} texts", "dedupe", {"texts": many}, ["dedupe", self._file(zip(many))])
        query, *many = texts(500 * scale + 1)
        yield Job(
            f"{len(many):,} texts", "rank", {"query": query, "texts": many}, ["rank", query, self._file(zip(many))]
        )
        if scale == 1:
            a, b, c = words(3)
            yield Job("one pair", "score", {"a": a, "b": b}, ["score", a, b])
            yield Job("one word", "senses", {"word": a}, ["senses", a])
            yield Job("one word", "walk", {"seed": c}, ["walk", c])
            yield Job("one phrase", "fuzzy", {"phrase": "very tiny"}, ["fuzzy", "very tiny"])
            yield Job("one sentence", "fuzzify", {"text": "There is a house."}, ["fuzzify", "There is a house."])

    def _file(self, rows: Any) -> Path:
        rows, path = list(rows), self._folder / f"{self._random.getrandbits(32)}.csv"
        write_table(path, ["a", "b"] if len(rows[0]) == 2 else ["text"], rows)
        return path


def client_call(lw: Lexwalk, job: Job) -> Callable[[], Any]:
    if job.call == "rank":
        return lambda: lw.index(job.arguments["texts"]).rank(job.arguments["query"])
    return partial(getattr(lw, job.call), **job.arguments)


def main() -> None:
    lw = Lexwalk()
    with tempfile.TemporaryDirectory() as folder, serving() as (server, port), httpx.Client(timeout=300) as http:

        def post(job: Job) -> None:
            http.post(f"http://127.0.0.1:{port}/{job.call}", json=job.arguments).raise_for_status()

        inputs = Inputs(lw, Path(folder))
        for job in inputs.jobs(1):
            client_call(lw, job)(), post(job)
        print("| Call | Input | Client | HTTP | Command | Its peak memory |\n|---|---|---|---|---|---|")
        for job in sorted([*inputs.jobs(1), *inputs.jobs(10)], key=lambda job: job.call):
            times = (f"{seconds(work, 1) * 1000:,.1f} ms" for work in (client_call(lw, job), partial(post, job)))
            taken, peak = command_cost(*job.command)
            print(f"| `{job.call}` | {job.title} | {' | '.join(times)} | {taken:.2f} s | {peak / 1e6:.0f} MB |")
        held = [process.memory_info().rss / 1e6 for process in (psutil.Process(), server)]
        print("\nAfter all of these, the client held {:.0f} MB and the service {:.0f} MB.".format(*held))


if __name__ == "__main__":
    main()
