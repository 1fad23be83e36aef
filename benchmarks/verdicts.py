"""The speed of verdicts on sick-train, beside a neural cross-encoder in the same run.

    python benchmarks/verdicts.py [PAIRS]

The model runs on PyTorch on all cores, in batches of 32 sorted by length, and is timed once loaded and warm. Texts
recur in the file, and lexwalk reads each once, so it is also timed on pairs in which none recurs.
"""

import sys
from functools import partial

import cross_encoder
import httpx
from cross_encoder import Pair
from peers import Result, command_cost, rated_pairs, seconds, serving, show
from sentences import cold

from lexwalk import Lexwalk

_SINGLES = 100


def without_repeats(pairs: list[Pair]) -> list[Pair]:
    seen: set[str] = set()
    kept = []
    for pair in pairs:
        if seen.isdisjoint(pair):
            seen.update(pair)
            kept.append(pair)
    return kept


def run(most: int | None = None) -> list[Result]:
    lw, pairs = Lexwalk(), rated_pairs("sentences/sick-train")[0][:most]
    distinct = without_repeats(pairs)
    few, sample = distinct[:_SINGLES], pairs[:: 1 + len(pairs) // 1000]
    lw.verdict_pairs(few)  # builds the indexes and compiles the kernels, which happens once for an installation
    peer = cross_encoder.run(sample)
    peer_rate = len(sample) / peer.seconds

    def batch(work: str, some: list[Pair]) -> Result:
        rate = len(some) / cold(partial(Lexwalk.verdict_pairs, pairs=some))
        theirs = f"{cross_encoder.NAME}: {peer_rate:,.0f} pairs/s"
        return Result(f"`verdict_pairs`, {len(some):,} {work}", f"{rate:,.0f} pairs/s", theirs, rate / peer_rate)

    def single(work: str, total: float) -> Result:
        ours, theirs = total / len(few), peer.seconds_for_one
        return Result(work, f"{ours * 1000:,.1f} ms", f"{cross_encoder.NAME}: {theirs * 1000:,.1f} ms", theirs / ours)

    with serving() as (_, port), httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False) as http:
        served = seconds(lambda: [http.post("/verdict", json={"s": s, "t": t}).raise_for_status() for s, t in few], 1)
    taken, peak = command_cost("verdict", *few[0])
    return [
        batch("pairs of sick-train, nothing cached", pairs),
        batch("pairs in which no text recurs, nothing cached", distinct),
        single("`verdict`, one new pair", cold(lambda lw: [lw.verdict(*pair) for pair in few])),
        single("`/verdict`, one new pair", served),
        Result("`lexwalk verdict`, the whole process", f"{taken:.2f} s, {peak / 1e6:.0f} MB", "", None),
    ]


if __name__ == "__main__":
    show(run(*map(int, sys.argv[1:])))
