"""What the benchmarks share: timing, the rating files, and NLTK on the same WordNet."""

import csv
import gc
import os
import re
import runpy
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple
from urllib.request import urlopen

import psutil

LEXWALK = [sys.executable, "-m", "lexwalk"]
DATA = Path(os.environ.get("LEXWALK_RATINGS") or Path(__file__).resolve().parents[2] / "shared" / "data")


class Result(NamedTuple):
    """One row of the table of speeds. A benchmark module's `run()` returns a list of them."""

    work: str
    ours: str
    peer: str = ""
    ratio: float | None = None


def seconds(work: Callable[[], Any], repeats: int = 3, before: Callable[[], Any] = lambda: None) -> float:
    """The median time of `work`, with `before` run untimed ahead of each repeat."""
    times = []
    for _ in range(repeats):
        before()
        gc.collect()  # What an earlier repeat left behind is no part of this one.
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return sorted(times)[len(times) // 2]


def command_cost(*arguments: object) -> tuple[float, int]:
    """The seconds that a lexwalk command takes, and its peak resident bytes."""
    start, peak = time.perf_counter(), 0
    with psutil.Popen([*LEXWALK, *map(str, arguments)], stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, process.memory_info().rss)
            time.sleep(0.01)
        if process.returncode:
            raise RuntimeError(f"lexwalk {arguments} failed.")
    return time.perf_counter() - start, peak


@contextmanager
def serving(*options: object) -> Iterator[tuple[psutil.Process, int]]:
    """Run `lexwalk serve` on loopback. Yield its process and its port once it is ready."""
    command = [*LEXWALK, "serve", "--port", "0", "--token", "", *map(str, options)]
    with psutil.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            port = next(
                int(found[1]) for line in server.stderr if (found := re.search(r"http://127\.0\.0\.1:(\d+)", line))
            )
            while True:
                with suppress(OSError), urlopen(f"http://127.0.0.1:{port}/ready"):
                    break
                time.sleep(0.2)
            yield server, port
        finally:
            server.terminate()


def tsv_rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def rated_pairs(name: str) -> tuple[list[tuple[str, str]], list[float]]:
    """The pairs and ratings of a file such as "words/men-dev"."""
    rows = tsv_rows(DATA / f"{name}.tsv")
    return [(row["a"], row["b"]) for row in rows], [float(row["score"]) for row in rows]


def nltk_wordnet() -> AbstractContextManager[Any]:
    from lexwalk.loader.sources.wordnets import wordnet_folder
    from lexwalk.settings import Settings

    nltk_reader = runpy.run_path(str(Path(__file__).resolve().parents[1] / "tests" / "nltk_wordnet.py"))["nltk_reader"]
    return nltk_reader(wordnet_folder("3.0", Settings.read().cache))


def best_of_senses(wordnet: Any, a: str, b: str, method: str = "wup_similarity") -> float:
    """An NLTK measure over the best pair of senses with one part of speech."""
    pairs = ((s, t) for s in wordnet.synsets(a) for t in wordnet.synsets(b) if s.pos() == t.pos())
    return max((getattr(s, method)(t) or 0.0 for s, t in pairs), default=0.0)


def show(results: list[Result]) -> None:
    """Print a table of the results that have a peer, and a list of the others."""
    rows, items = [], []
    for work, ours, peer, ratio in results:
        if peer:
            shown = "" if ratio is None else f"{ratio:,.{(ratio < 100) + (ratio < 10) + (ratio < 0.1)}f}"
            rows.append(f"| {work} | {ours} | {peer} | {shown} |")
        else:
            items.append(f"- {work}: {ours}")
    table = rows and ["| Work | lexwalk | Peer | Ratio |", "|---|---|---|---|", *rows]
    print("\n\n".join("\n".join(lines) for lines in (table, items) if lines))
