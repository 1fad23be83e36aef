"""Whether `teach` reaches its targets, what else it moves, and how long it and `learn` take, in a copy."""

import random
import shutil
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
from peers import Result, seconds, show
from search import corpus
from wordfreq import top_n_list

from lexwalk import Lexwalk
from lexwalk.relatedness.lexicon.vocabulary import Vocabulary

TERM = [{"term": "zqsmall", "synonyms": "oven"}]


def measured(lw: Lexwalk) -> list[Result]:
    choose, lemmas, before = random.Random(0), lw.snapshot.view(Vocabulary).lemmas, lw.snapshot.identity
    common = [word for word in top_n_list("en", 20_000)[200:] if word.isalpha() and word in lemmas]
    words = choose.sample(common, 4400)
    pairs = list(zip(words[::2], words[1::2], strict=True))
    # Random pairs score too little to be taught down, so those are a word and one of its neighbours.
    close = [(word, choose.choice(lw.neighbors(word, 5)).word) for word, _ in pairs[100:200]]
    taught, others, many = pairs[:100] + close, pairs[200:1200], pairs[1200:]
    scores, untouched = lw.score_pairs(taught), lw.score_pairs(others)
    targets = [choose.uniform(score, 1) if row < 100 else choose.uniform(0, score) for row, score in enumerate(scores)]

    lw.teach([(*pair, target) for pair, target in zip(taught, targets, strict=True)], "bench")
    reached = np.mean(np.abs(lw.score_pairs(taught) - targets) <= 0.05)
    stayed = np.mean(np.abs(lw.score_pairs(others) - untouched) < 0.01)
    thousand = seconds(partial(lw.teach, [(*pair, choose.random()) for pair in many], "bench"), 1)
    edit = seconds(partial(lw.add, TERM, "bench term"), 1)
    one = seconds(partial(lw.teach, [("cup", "coffee", 0.1)], "bench"), 1)
    lw.remove("bench term")
    lw.remove("bench")
    learning = seconds(partial(lw.learn, iter(corpus(lw, 100_000)), "bench"), 1)
    lw.remove("bench")
    assert lw.snapshot.identity == before
    return [
        Result("`teach`: of 200 pairs, half up and half down, within .05", f"{reached:.1%}"),
        Result("`teach`: of 1,000 other pairs, moved less than .01", f"{stayed:.1%}"),
        Result("`teach` of one pair, and `add` of one row", f"{one:.1f} s and {edit:.1f} s"),
        Result("`teach` of 1,000 pairs", f"{thousand:.1f} s"),
        Result("`learn` from 100,000 short texts", f"{learning:.0f} s"),
    ]


def run() -> list[Result]:
    with Lexwalk() as own:
        own.snapshot  # noqa: B018
        own.db.stop()
    with tempfile.TemporaryDirectory() as folder, Lexwalk(shutil.copytree(own.settings.home, Path(folder, "h"))) as lw:
        try:
            return measured(lw)
        finally:
            lw.db.stop()


if __name__ == "__main__":
    show(run())
