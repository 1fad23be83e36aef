"""Classification tasks of many sizes, drawn from the intent files, and free answers to five-point questions."""

import random
import string
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from peers import DATA, tsv_rows

INTENTS = ("banking77", "hwu64")
ANSWERS = Path(__file__).with_name("answers-model-labelled-tune.tsv")
TOPICS = Path(__file__).with_name("topics-model-labelled-tune.tsv")
SCALES = {
    "satisfaction": "Very dissatisfied, Dissatisfied, Neither satisfied nor dissatisfied, Satisfied, Very satisfied",
    "agreement": "Strongly disagree, Disagree, Neutral, Agree, Strongly agree",
    "likelihood": "Very unlikely, Unlikely, Neutral, Likely, Very likely",
    "frequency": "Never, Rarely, Sometimes, Often, Always",
    "quality": "Very poor, Poor, Fair, Good, Excellent",
    "importance": "Not at all important, Unimportant, Moderately important, Important, Very important",
}

Rows = list[tuple[str, str]]
"""Texts with their labels."""


class Task(NamedTuple):
    examples: Rows
    inside: Rows
    outside: list[str]
    """Texts of labels that the examples lack."""


def intents(name: str) -> Rows:
    return [(row["text"], row["label"]) for row in tsv_rows(DATA / "intents" / f"{name}.tsv")]


def without(examples: Rows, messages: Rows, left_out: list[str]) -> Task:
    inside = [row for row in messages if row[1] not in left_out]
    outside = [text for text, label in messages if label in left_out]
    return Task([row for row in examples if row[1] not in left_out], inside, outside)


def coded(rows: Rows) -> Rows:
    """With labels whose names say nothing, as the ids of FAQs."""
    labels = sorted({label for _, label in rows})
    return [(text, f"faq-{labels.index(label):02}") for text, label in rows]


def by_topic(rows: Rows) -> Rows:
    """hwu64's labels cut to their first word, which gives fewer and broader ones."""
    return [(text, label.split("_")[0]) for text, label in rows]


def is_vague(label: str) -> bool:
    """Whether a label of hwu64, such as `general_quirky` or `iot`, has a name that its texts are not about."""
    return label.split("_")[0] in ("datetime", "general", "iot", "qa", "recommendation")


def topics() -> Iterator[Rows]:
    """For each subject, such as a hotel's reviews, model-labelled texts under labels of one word."""
    for _, rows in groupby(tsv_rows(TOPICS), itemgetter("subject")):
        yield [(row["text"], row["label"]) for row in rows]


def drawn(rows: Rows, labels: int, each: int, repeats: int, seed: int = 0) -> Iterator[Task]:
    """Tasks with up to this many labels, and `each` examples of a label. With none, a label's name stands alone.

    Every other task takes labels that are neighbours in the alphabet, and so often alike.
    """
    draw, texts = random.Random(f"{seed} {labels} {each}"), defaultdict(list)
    for text, label in rows:
        texts[label].append(text)
    names = sorted(label for label in texts if len(texts[label]) > each + 2)
    for repeat in range(repeats):
        start, count = draw.randrange(len(names)), min(labels, len(names))
        chosen = draw.sample(names, count) if repeat % 2 else (names * 2)[start : start + count]
        examples, inside = [], []
        for label in chosen:
            shuffled = draw.sample(texts[label], len(texts[label]))
            examples += [(text, label) for text in shuffled[:each] or [label]]
            inside += [(text, label) for text in shuffled[each:][:20]]
        others = [text for text, label in rows if label not in chosen]
        yield Task(examples, inside, draw.sample(others, min(len(others), len(inside) // 2)))


def answers() -> Iterator[Task]:
    """For each five-point scale, its labels' names and model-labelled answers."""
    rows = tsv_rows(ANSWERS)
    for scale, listed in SCALES.items():
        names = listed.split(", ")
        inside = [(row["text"], names[int(row["level"]) + 2]) for row in rows if row["scale"] == scale]
        yield Task([(name, name) for name in names], inside, [])


def with_typo(text: str, draw: random.Random) -> str:
    """One word of four letters or more has a letter dropped, added, replaced, or swapped with the next."""
    words = text.split()
    if not (long := [at for at, word in enumerate(words) if len(word) > 3 and word.isalpha()]):
        return text
    word, letter = words[place := draw.choice(long)], draw.choice(string.ascii_lowercase)
    at = draw.randrange(len(word) - 1)
    head, tail = word[:at], word[at:]
    words[place] = head + draw.choice([tail[1:], letter + tail, letter + tail[1:], tail[1] + tail[0] + tail[2:]])
    return " ".join(words)
