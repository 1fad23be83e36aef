"""The fuzzy values against people's ratings, and whether sentence scores follow a scale's order."""

import csv
from collections import defaultdict
from contextlib import suppress
from itertools import permutations

import numpy as np
from accuracy import MINILM, figure, markdown, score
from peers import DATA
from scipy.stats import spearmanr

from lexwalk import Lexwalk
from lexwalk.errors import InputError
from lexwalk.relatedness.sentences.fuzzy.rewriting import article

RATINGS = {
    "mendel-amount-28": ("size", "Mendel's vocabulary of amounts, 28 people"),
    "yougov-goodness": ("goodness", "YouGov, \"How good is 'good'?\""),
    "mosteller-youtz-1990": ("frequency", "Mosteller and Youtz 1990"),
    "capphrase-probability": ("likelihood", "Kucharski 2026, CAPphrase"),
    "zonination-probability": ("likelihood", "Zoni Nation's poll on Reddit"),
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


def rows_of(name: str) -> list[dict[str, str]]:
    with (DATA / f"{name}.tsv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def agreement(lw: Lexwalk) -> str:
    """Spearman over the phrases that have a value on the file's scale."""
    table, missing = [], []
    for name, (category, credit) in RATINGS.items():
        rows, values = rows_of(f"fuzzy/{name}"), {}
        for row in rows:
            with suppress(InputError):
                values[row["word"]] = lw.fuzzy(row["word"], category).value, float(row["mean"])
        rho = spearmanr(*zip(*values.values(), strict=True)).statistic
        coverage = f"{len(values)} of {len(rows)} ({len(values) / len(rows):.0%})"
        table.append([name, credit, category, figure(rho, "spearman"), ".90", coverage])
        if lacking := [row["word"] for row in rows if row["word"] not in values]:
            missing.append(f"- No value, in {name}: {', '.join(lacking)}.")
    header = ["File", "Rated by", "Scale", "Spearman", "Aim", "Coverage"]
    return "\n\n".join(filter(None, [markdown(header, table), "\n".join(missing)]))


def substitutions() -> dict[str, list[tuple[str, str, str]]]:
    """For each scale: a sentence, the same with a nearer word, and with a farther one on the same side."""
    ranks: dict[str, dict[str, int]] = defaultdict(dict)
    for row in rows_of("fuzzy/wilkinson-oates-2016-rankings"):
        ranks[row["scale"]][row["word"]] = int(row["rank"])
    return {
        scale: [
            tuple(frame.format(a=article(word), word=word) for word in words)
            for words in permutations(ranks[scale], 3)
            if (steps := np.diff([ranks[scale][word] for word in words]))[0] * steps[1] > 0
            for frame in frames
        ]
        for scale, frames in SENTENCES.items()
    }


def ordering(lw: Lexwalk) -> str:
    """The share of cases in which the nearer word scores strictly higher."""
    cases = substitutions()
    cases["all"] = [case for each in cases.values() for case in each]
    pairs = {name: [(text, other) for text, *others in each for other in others] for name, each in cases.items()}
    table = [["Cases", *(str(len(each)) for each in cases.values())]]
    for measure in ORDERED_MEASURES:
        scores = map(np.array, score(lw, measure, pairs).values())
        label = f"*{measure}*" if measure == MINILM else f"`{measure}`"
        table.append([label, *(f"{np.mean(each[0::2] > each[1::2]):.1%}" for each in scores)])
    return markdown(["", *cases], table)


def section(lw: Lexwalk) -> str:
    return "\n\n".join(
        [
            "## Fuzzy words",
            "The values of [the scales](fuzzy.md), hedges included, against people's ratings. These figures are not "
            "independent evidence. Most values are model-labelled, and a model may recall these published lists: "
            "eight values agree with them to two decimals.",
            agreement(lw),
            "How often a substitute that is nearer on one of Wilkinson and Oates's (2016) scales scores higher than a "
            "farther one on the same side. The aim is 90%. [The sentences](chandran.md#order-along-a-scale) are plain.",
            ordering(lw),
        ]
    )
