"""Verdicts beside a neural cross-encoder, and duplicates beside TF-IDF and MiniLM."""

import random
from pathlib import Path

import cross_encoder
import numpy as np
from accuracy_ratings import LETTERS, MINILM, Pair, label, quiet, score
from page_tables import Tables, figure, markdown
from peers import DATA, tsv_rows

from lexwalk import Lexwalk
from lexwalk.relatedness.evaluation.bootstrap import Bootstrap
from lexwalk.relatedness.evaluation.decisions import judge_entailment

PEER, PEER_ROWS = "Cross-encoder", 400
TRIPLES = Path(__file__).with_name("triples-model-labelled-report.tsv")
DUPLICATE_FILES = {"walmart-amazon-test": "", "msrp-test": "", "amazon-google-dev": " (*tune*)"}
_AS_VERDICT = {"entailment": "says_more", "contradiction": "contradicts", "neutral": "differs"}

Rows = list[dict[str, str]]


def pairs_of(rows: Rows, first: str = "a", second: str = "b") -> list[Pair]:
    return [(row[first], row[second]) for row in rows]


def sample(rows: Rows) -> Rows:
    """The rows that the slow peer gets, the same in each run."""
    return random.Random(0).sample(rows, len(rows))[:PEER_ROWS]


def labels(lw: Lexwalk, measure: str, pairs: list[Pair]) -> list[str | None]:
    if measure == PEER:
        return [_AS_VERDICT[max(each, key=each.get)] for each in cross_encoder.predict(pairs, lw.settings.cache)]
    return [each and each.label for each in lw.verdict_pairs(pairs, report=quiet)]


def same(lw: Lexwalk, measure: str, pairs: list[Pair]) -> np.ndarray:
    if measure == PEER:
        both_ways = labels(lw, measure, [*pairs, *((b, a) for a, b in pairs)])
        return (np.reshape(both_ways, (2, -1)) == "says_more").all(axis=0)
    return np.array([each == "same" for each in labels(lw, measure, pairs)])


def scores(lw: Lexwalk, measure: str, pairs: list[Pair]) -> np.ndarray:
    if measure == PEER:
        return np.array([each["entailment"] for each in cross_encoder.predict(pairs, lw.settings.cache)])
    return score(lw, measure, pairs)


def entailment(lw: Lexwalk) -> str:
    files, table = [tsv_rows(DATA / f"verdicts/{name}.tsv") for name in ("sick-test", "glue-diagnostic")], []
    for title, measure, choose in (
        ("`verdict`, all rows", "verdict", list),
        ("`verdict`, the sample", "verdict", sample),
        (f"*{PEER}, the sample*", PEER, sample),
    ):
        sick, glue = (
            judge_entailment("", labels(lw, measure, pairs_of(rows)), [row["label"] for row in rows], Bootstrap(0))
            for rows in map(choose, files)
        )
        shares = f"{sick.entailments_found:.1%}", f"{sick.contradictions_entailed:.1%}"
        table.append([title, figure(sick.accuracy), *shares, figure(glue.accuracy)])
    return markdown(
        ["", "sick-test", "Entailments found", "Contradictions entailed", "glue-diagnostic (*tune*)"], table
    )


def rewordings(lw: Lexwalk) -> str:
    rows, table = tsv_rows(TRIPLES), []
    pairs = [*pairs_of(rows, "text", "rewording"), *pairs_of(rows, "text", "change")]
    for title, measure in {"`verdict` and `align`": "align", label(PEER): PEER}.items():
        reworded, changed = same(lw, measure, pairs).reshape(2, -1)
        near, far = scores(lw, measure, pairs).reshape(2, -1)
        table.append([title, *(f"{each.mean():.1%}" for each in (changed, reworded, near > far))])
    return markdown(["", "Changes called `same`", "Rewordings called `same`", "Rewording scores higher"], table)


def negated_opposites(lw: Lexwalk) -> str:
    rows = tsv_rows(DATA / "verdicts/semantoneg.tsv")
    choices = ["paraphrase", *(column for column in rows[0] if column not in ("text", "paraphrase"))]

    def paraphrase_first(measure: str, some: Rows) -> str:
        pairs = [(row["text"], row[choice]) for row in some for choice in choices]
        found = scores(lw, measure, pairs).reshape(len(some), -1)
        return figure(np.mean(found[:, 0] > found[:, 1:].max(axis=1)))

    table = [
        [
            label(measure),
            "" if measure == PEER else paraphrase_first(measure, rows),
            paraphrase_first(measure, sample(rows)),
        ]
        for measure in ("align", MINILM, PEER)
    ]
    return markdown(["", "All rows", "The sample"], table)


def verdicts(lw: Lexwalk) -> Tables:
    return {"entailment": entailment(lw), "rewordings": rewordings(lw), "opposites": negated_opposites(lw)}


def duplicates(lw: Lexwalk) -> Tables:
    measures = ("align", LETTERS, MINILM)
    columns = [[*map(label, measures), "*Chance*", "`same`: precision", "`same`: recall"]]
    for name in DUPLICATE_FILES:
        rows = tsv_rows(DATA / f"duplicates/{name}.tsv")
        pairs, duplicate = pairs_of(rows), np.array([row["score"] == "1" for row in rows])
        rated = [(row["a"], row["b"], float(row["score"])) for row in rows]
        results = lw.evaluate(rated, scores={each: score(lw, each, pairs) for each in measures}, resamples=0)
        merged = same(lw, "verdict", pairs)
        shares = (f"{each.sum()} of {len(each):,}" for each in (duplicate[merged], merged[duplicate]))
        columns.append([*(figure(each.average_precision) for each in results), figure(duplicate.mean()), *shares])
    header = ["", *(name + mark for name, mark in DUPLICATE_FILES.items())]
    return {"duplicates": markdown(header, zip(*columns, strict=True))}
