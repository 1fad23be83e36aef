"""How long `add` and `remove` take, in a copy of the home. Run alone, it takes numbers of rows."""

import random
import shutil
import sys
import tempfile
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from peers import Result, seconds, show

from lexwalk import Lexwalk

SIZES = (1, 20_000)
WORDS = "device tool machine metal wood water music garden kitchen animal engine paper light sound house cloth".split()


def rows(count: int) -> list[dict[str, str]]:
    """Each has a definition, a synonym and a relation, which come to 13 nodes and edges."""
    choose = random.Random(0)
    names = ("zq" + "".join(chr(ord("a") + int(digit)) for digit in str(number)) for number in range(count))
    return [
        {
            "term": name,
            "definition": "a {} of {} for {}".format(*choose.sample(WORDS, 3)),
            "synonyms": f"{name}x",
            "relations": f"IS_A: {choose.choice(WORDS)}.n.01",
        }
        for name in names
    ]


def run(sizes: Sequence[int] = SIZES) -> list[Result]:
    with Lexwalk() as own:
        before = own.snapshot.identity
        own.db.stop()
    results = []
    with tempfile.TemporaryDirectory() as folder, Lexwalk(shutil.copytree(own.settings.home, Path(folder, "h"))) as lw:
        try:
            lw.add(rows(1), "bulk")  # This starts Neo4j.
            lw.remove("bulk")
            for size in sizes:
                added = seconds(partial(lw.add, rows(size), "bulk"), 1)
                removed = seconds(partial(lw.remove, "bulk"), 1)
                assert lw.snapshot.identity == before
                work = f"`add` and `remove`, {size:,} row{'s' * (size > 1)} of 13 nodes and edges"
                results.append(Result(work, f"{added:.1f} s and {removed:.1f} s"))
        finally:
            lw.db.stop()
    return results


if __name__ == "__main__":
    show(run(list(map(int, sys.argv[1:])) or SIZES))
