"""How long `explain` and `paths` take once warm, on random pairs of common words and on the hardest ones."""

import random
import time
from collections.abc import Callable
from functools import partial
from statistics import median
from typing import Any

from peers import Result, show
from wordfreq import top_n_list

from lexwalk import Lexwalk
from lexwalk.text.word_lists import STOP_WORDS

PAIRS = 200
HUBS = ["person", "take", "make", "city", "genus", "United States", "law", "be"]


def run() -> list[Result]:
    with Lexwalk() as lw:
        lw.explain("furnace", "stove")
        words = [word for word in top_n_list("en", 5000) if word.isalpha() and word not in STOP_WORDS]
        words = random.Random(0).sample([word for word in words if len(word) > 2 and lw.knows(word)], 2 * PAIRS)
        common = list(zip(words[:PAIRS], words[PAIRS:], strict=True))
        hubs = [(hub, other) for hub in HUBS for other in (HUBS[0], "algebra", "aardvark")]
        across = [(f"{hub}#n", "quickly#r") for hub in HUBS]  # No is-a path joins a noun to an adverb.
        work = {
            f"`explain`, {PAIRS} random pairs of common words": (lw.explain, common),
            f"`paths`, {PAIRS} random pairs of common words": (lw.paths, common),
            "`explain`, hubs": (lw.explain, hubs),
            "`paths`, unconnected pairs, up to 30 hops": (partial(lw.paths, max_hops=30, via="HYPERNYM"), across),
        }
        return [_timed(name, call, pairs) for name, (call, pairs) in work.items()]


def _timed(name: str, call: Callable[..., Any], pairs: list[tuple[str, str]]) -> Result:
    call("coast", "shore")
    times = []
    for pair in pairs:
        start = time.perf_counter()
        call(*pair)
        times.append(time.perf_counter() - start)
    ours = f"median {1000 * median(times):.0f} ms, slowest {1000 * max(times):.0f} ms"
    return Result(name, ours)


if __name__ == "__main__":
    show(run())
