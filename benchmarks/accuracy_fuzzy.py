"""The fuzzy values against people's ratings, and whether sentence scores follow a scale's order."""

from collections import defaultdict
from contextlib import suppress
from itertools import permutations

import numpy as np
from accuracy_ratings import MINILM, label, score
from page_tables import Tables, figure, markdown
from peers import DATA, tsv_rows
from scipy.stats import spearmanr

from lexwalk import Lexwalk
from lexwalk.errors import InputError
from lexwalk.relatedness.sentences.fuzzy.rewriting import article

RATINGS = {
    "mendel-amount-28": "size",
    "yougov-goodness": "goodness",
    "mosteller-youtz-1990": "frequency",
    "capphrase-probability": "likelihood",
    "zonination-probability": "likelihood",
}
SENTENCES = {
    "minuscule-gigantic": [
        "They live in {a} {word} house.",
        "The box was {word}.",
        "She saw {a} {word} dog in the park.",
    ],
    "horrible-awesome": ["We had {a} {word} meal.", "The film was {word}.", "He wrote {a} {word} book about his life."],
    "ancient-new": ["They found {a} {word} path.", "The bread was {word}.", "She noticed {a} {word} mark on the wall."],
    "freezing-hot": ["It was {a} {word} day.", "The water was {word}.", "He waited in {a} {word} room for an hour."],
}
ORDERED_MEASURES = ("align", "fast", MINILM)


def agreement(lw: Lexwalk) -> str:
    """Spearman over the phrases that have a value on the file's scale."""
    table = []
    for name, category in RATINGS.items():
        rows, values = tsv_rows(DATA / f"fuzzy/{name}.tsv"), {}
        for row in rows:
            with suppress(InputError):
                values[row["word"]] = lw.fuzzy(row["word"], category).value, float(row["mean"])
        rho = spearmanr(*zip(*values.values(), strict=True)).statistic
        table.append([name, category, figure(rho), f"{len(values)} of {len(rows)}"])
    return markdown(["Survey", "Scale", "Spearman", "Phrases with a value"], table)


def substitutions() -> list[tuple[str, ...]]:
    """A sentence, the same with a nearer word of its scale, and with a farther one on the same side."""
    ranks: dict[str, dict[str, int]] = defaultdict(dict)
    for row in tsv_rows(DATA / "fuzzy/wilkinson-oates-2016-rankings.tsv"):
        ranks[row["scale"]][row["word"]] = int(row["rank"])
    return [
        tuple(frame.format(a=article(word), word=word) for word in words)
        for scale, frames in SENTENCES.items()
        for words in permutations(ranks[scale], 3)
        if (steps := np.diff([ranks[scale][word] for word in words]))[0] * steps[1] > 0
        for frame in frames
    ]


def ordering(lw: Lexwalk) -> str:
    """The share of cases in which the nearer word scores strictly higher."""
    cases = substitutions()
    pairs = [(text, other) for text, *others in cases for other in others]
    scores = (score(lw, measure, pairs) for measure in ORDERED_MEASURES)
    shares = (f"{np.mean(each[0::2] > each[1::2]):.1%}" for each in scores)
    return markdown(["Cases", *map(label, ORDERED_MEASURES)], [[str(len(cases)), *shares]])


def fuzzy(lw: Lexwalk) -> Tables:
    return {"fuzzy": agreement(lw), "ordering": ordering(lw)}
