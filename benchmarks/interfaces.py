"""Each scoring and inspecting call through the client, the CLI and HTTP, on a small input and one ten times larger.

The client and the service are timed on an input that they have not seen, after a warm-up on another. A command is a
whole process. The inputs are WordNet's own words and examples, drawn at random.
"""

import random
import tempfile
from collections.abc import Iterator
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import httpx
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
    served: bool = True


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
            yield Job(f"{len(pairs):,} pairs", call, {"pairs": pairs}, [command, "--pairs", self._file(pairs, "b")])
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
        queries, many = texts(50 * scale), texts(500)
        command = ["rank", "--queries", self._file(zip(queries)), self._file(zip(many))]
        yield Job(f"{len(queries):,} queries", "rank_many", {"queries": queries, "texts": many}, command)
        many, examples, labels = texts(500 * scale), texts(100), [label for label in words(20) for _ in range(5)]
        command = ["classify", self._file(zip(examples, labels, strict=True), "label"), self._file(zip(many))]
        yield Job(f"{len(many):,} texts", "classify", {"texts": many, "examples": examples, "labels": labels}, command)
        some = words(20 * scale)
        command = ["neighbors", "--synonyms", self._file(zip(some))]
        yield Job(f"{len(some)} words", "synonyms", {"words": some}, command, served=False)
        rated = self._file(([*words(2), self._random.randint(0, 10)] for _ in range(500 * scale)), "b", "score")
        yield Job(f"{500 * scale:,} pairs", "evaluate", {"file": rated}, ["evaluate", rated], served=False)
        if scale == 1:
            (a, b, c), (s, t, u, v) = words(3), texts(4)
            yield Job("one pair", "score", {"a": a, "b": b}, ["score", a, b])
            yield Job("one pair", "compare", {"s": s, "t": t}, ["compare", s, t])
            yield Job("one pair", "verdict", {"s": u, "t": v}, ["verdict", u, v])
            yield Job("one word", "senses", {"word": a}, ["senses", a])
            yield Job("one word", "concept", {"word": b}, ["concept", b])
            yield Job("one word", "walk", {"seed": c}, ["walk", c])
            yield Job("one phrase", "fuzzy", {"phrase": "very tiny"}, ["fuzzy", "very tiny"])
            yield Job("one sentence", "fuzzify", {"text": "There is a house."}, ["fuzzify", "There is a house."])

    def _file(self, rows: Any, *later_columns: str) -> Path:
        path = self._folder / f"{self._random.getrandbits(32)}.csv"
        write_table(path, ["a" if "b" in later_columns else "text", *later_columns], rows)
        return path


def client_call(lw: Lexwalk, job: Job) -> Any:
    given = job.arguments
    match job.call:
        case "rank":
            return lw.index(given["texts"]).rank(given["query"])
        case "rank_many":
            return lw.index(given["texts"]).rank_many(given["queries"])
        case "classify":
            return lw.index(given["examples"], labels=given["labels"]).classify(given["texts"])
    return getattr(lw, job.call)(**given)


def main() -> None:
    lw = Lexwalk()
    with tempfile.TemporaryDirectory() as folder, serving() as (_, port), httpx.Client(timeout=300) as http:

        def post(job: Job) -> None:
            http.post(f"http://127.0.0.1:{port}/{job.call}", json=job.arguments).raise_for_status()

        def times(job: Job) -> list[float]:
            served = seconds(partial(post, job), 1) if job.served else 0
            return [seconds(partial(client_call, lw, job), 1), served, command_cost(*job.command)[0]]

        inputs = Inputs(lw, Path(folder))
        for job in inputs.jobs(1):
            client_call(lw, job), job.served and post(job)
        print("In milliseconds, on new input. A command is a whole process.\n")
        print("| Call | Inputs | Client | HTTP | Command |\n|---|---|---|---|---|")
        jobs = sorted([*inputs.jobs(1), *inputs.jobs(10)], key=lambda job: job.call)
        for call, (*sizes,) in groupby(jobs, lambda job: job.call):
            by_interface = zip(*map(times, sizes), strict=True)
            cells = ("; ".join(f"{1000 * t:,.{int(t < 0.01)}f}" for t in each if t) for each in by_interface)
            print(f"| `{call}` | {'; '.join(job.title for job in sizes)} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
