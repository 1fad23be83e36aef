"""The accuracy page's section on verdicts and duplicates. Run alone, it prints the section."""

import argparse
import random
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cross_encoder
import numpy as np
from accuracy import MINILM, cell, figure, markdown, quiet, score, tfidf
from cross_encoder import Pair
from peers import DATA, tsv_rows

from lexwalk import Lexwalk
from lexwalk.relatedness.evaluation import decisions
from lexwalk.relatedness.evaluation.bootstrap import Bootstrap

HERE = Path(__file__).resolve().parent
PEER_ROWS = 400
LETTERS = "TF-IDF of 2 to 5 letters"
TUNE = {
    *("sick-train", "glue-diagnostic", "stsb-dev", "msrp-train", "amazon-google-dev", "walmart-amazon-dev"),
    *("triples-model-labelled-tune", "opposites-model-labelled-tune"),
}
_OURS, _PEER = "`verdict`", f"*{cross_encoder.NAME}*"
_AS_VERDICT = {"entailment": "says_more", "contradiction": "contradicts", "neutral": "differs"}

INTRODUCTION = """## Verdicts and duplicates

`python benchmarks/accuracy_verdicts.py` prints this section. The peer is `{model}`, a neural
model that was trained on SNLI and MultiNLI and gives no reasons. It is slow, so of a larger file it gets a fixed random
sample of {rows:,} rows, and lexwalk is shown on that sample too. For the peer, `same` is entailment both ways."""

CREDITS = """The labels are by Marelli et al. 2014 (sick), Wang et al. 2018 (glue-diagnostic), Vahtola, Creutz and
Tiedemann 2022 (semantoneg), Dolan and Brockett 2005 (msrp), and Köpcke, Thor and Rahm 2010 and the Magellan project,
in the splits of Mudgal et al. 2018 (the product titles). The model-labelled files are in `benchmarks/`: a language
model wrote them."""

Rows = list[dict[str, str]]


def pairs_of(rows: Rows, first: str = "a", second: str = "b") -> list[Pair]:
    return [(row[first], row[second]) for row in rows]


def percent(marks: Any) -> str:
    return f"{np.mean(marks):.1%} ({np.sum(marks)} of {len(marks):,})" if len(marks) else ""


@dataclass(frozen=True)
class Benchmark:
    lw: Lexwalk
    tune_only: bool = False
    peer_rows: int = PEER_ROWS
    most_rows: int | None = None

    def files(self, *paths: Path) -> Iterator[tuple[str, Rows]]:
        """Each file's title and rows."""
        for path in paths:
            if path.name in TUNE or not self.tune_only:
                title = f"{path.name} (*tune*)" if path.name in TUNE else path.name
                yield title, _sample(tsv_rows(path.with_suffix(".tsv")), self.most_rows)

    def contestants(self, rows: Rows, *ours: str) -> Iterator[tuple[str, Rows]]:
        """Ours on all the rows, then ours and the peer on the peer's sample."""
        sample = _sample(rows, self.peer_rows)
        yield from ((name, rows) for name in ours if len(sample) < len(rows))
        yield from ((name, sample) for name in (*ours, _PEER) if sample)

    def labels(self, measure: str, pairs: list[Pair]) -> list[str | None]:
        if measure == _OURS:
            return [each and each.label for each in self.lw.verdict_pairs(pairs, report=quiet)]
        return [_AS_VERDICT[max(each, key=each.get)] for each in cross_encoder.predict(pairs, self.lw.settings.cache)]

    def same(self, measure: str, pairs: list[Pair]) -> np.ndarray:
        if measure == _OURS:
            return np.array([label == "same" for label in self.labels(measure, pairs)])
        both_ways = self.labels(measure, [*pairs, *((b, a) for a, b in pairs)])
        return (np.reshape(both_ways, (2, -1)) == "says_more").all(axis=0)

    def scores(self, measure: str, pairs: list[Pair]) -> np.ndarray:
        if measure == _PEER:
            return np.array([each["entailment"] for each in cross_encoder.predict(pairs, self.lw.settings.cache)])
        if (name := measure.strip("`*")) == LETTERS:
            return tfidf(pairs, analyzer="char_wb", ngram_range=(2, 5))
        return np.array(score(self.lw, name, {"": pairs})[""])

    def entailment(self) -> list[str]:
        table = []
        for title, rows in self.files(
            *(DATA / "verdicts" / each for each in ("sick-test", "sick-train", "glue-diagnostic"))
        ):
            for measure, some in self.contestants(rows, _OURS):
                labels, gold = self.labels(measure, pairs_of(some)), [row["label"] for row in some]
                result = decisions.judge_entailment(title, labels, gold, Bootstrap())
                shares = f"{result.contradictions_entailed:.1%}", f"{result.entailments_found:.1%}"
                table.append([title, measure, f"{len(some):,}", cell(result, "accuracy"), *shares])
        return [
            "### Entailment",
            "Accuracy is on three labels. `same` and `says_more` count as entailment, `contradicts` as contradiction,\n"
            "and the others as neutral. The aims are .83 on sick-train, and on sick-test .82 with at most 0.5% of the\n"
            "contradictions called entailed.",
            markdown(["File", "Measure", "Rows", "Accuracy", "Contradictions entailed", "Entailments found"], table),
        ]

    def same_by_rating(self) -> list[str]:
        table = []
        for title, rows in self.files(DATA / "sentences" / "stsb-dev"):
            for measure, some in self.contestants(rows, _OURS):
                same, ratings = self.same(measure, pairs_of(some)), np.array([float(row["score"]) for row in some])
                table.append(
                    [title, measure, f"{len(some):,}", percent(same[ratings < 4]), percent(same[ratings == 5])]
                )
        return [
            "### `same`, by people's rating",
            "The aims are at most 0.2% of the pairs rated under 4, and half of those rated 5.",
            markdown(["File", "Measure", "Rows", "`same`, rated under 4", "`same`, rated 5"], table),
        ]

    def rewordings(self) -> list[str]:
        table = []
        for title, rows in self.files(HERE / "triples-model-labelled-report", HERE / "triples-model-labelled-tune"):
            for measure, some in self.contestants(rows, _OURS):
                both = [*pairs_of(some, "text", "rewording"), *pairs_of(some, "text", "change")]
                reworded, changed = self.same(measure, both).reshape(2, -1)
                near, far = self.scores("align" if measure == _OURS else measure, both).reshape(2, -1)
                name = "`verdict`, `align`" if measure == _OURS else measure
                table.append([title, name, *map(percent, (changed, reworded, near > far))])
        return [
            "### Rewordings and minimal changes",
            "Each model-labelled triple has a text, a rewording and a minimal change of meaning. The report triples\n"
            "were set aside before any tuning. The aims on them are 0%, 70% and 95%. The peer ranks by its\n"
            "probability of entailment.",
            markdown(["File", "Measure", "Changes `same`", "Rewordings `same`", "Rewording ranked higher"], table),
        ]

    def negated_opposites(self) -> list[str]:
        table = []
        for title, rows in self.files(DATA / "verdicts" / "semantoneg", HERE / "opposites-model-labelled-tune"):
            choices = ["paraphrase", *(column for column in rows[0] if column not in ("text", "paraphrase"))]
            for measure, some in self.contestants(rows, "`align`", f"*{MINILM}*"):
                scores = self.scores(measure, [(row["text"], row[choice]) for row in some for choice in choices])
                (result,) = decisions.judge_paraphrases(title, {measure: scores.reshape(len(some), -1)}, Bootstrap())
                table.append([title, measure, f"{len(some):,}", cell(result, "accuracy")])
        return [
            "### Negated opposites",
            "The share of texts whose paraphrase by a negated opposite scores above both the denial and the opposite.\n"
            "The aim on semantoneg is .97.",
            markdown(["File", "Measure", "Rows", "Paraphrase first"], table),
        ]

    def duplicates(self) -> list[str]:
        names = "walmart-amazon-test", "msrp-test", "amazon-google-dev", "walmart-amazon-dev", "msrp-train"
        measures, ranking, merging = ["`align`", f"*{LETTERS}*", f"*{MINILM}*"], [], []
        for title, rows in self.files(*(DATA / "duplicates" / name for name in names)):
            rated = [(row["a"], row["b"], float(row["score"])) for row in rows]
            results = self.lw.evaluate(rated, scores={each: self.scores(each, pairs_of(rows)) for each in measures})
            best = max(each.average_precision for each in results)
            cells = (cell(each, "average_precision", each.average_precision == best) for each in results)
            ranking.append([title, figure(np.mean([row[2] for row in rated]), "share"), *cells])
            for measure, some in self.contestants(rows, _OURS):
                same, duplicate = self.same(measure, pairs_of(some)), np.array([row["score"] == "1" for row in some])
                merging.append([title, measure, f"{len(some):,}", percent(duplicate[same]), percent(same[duplicate])])
        return [
            "### Duplicates",
            "The average precision of `compare`. By chance it would be the share of duplicates. TF-IDF is\n"
            "scikit-learn's, of letters within words, fitted on each file. The aim is to beat it on the `-dev` files.",
            markdown(["File", "Duplicates", *measures], ranking),
            "`same` is stricter than these files, whose duplicates often differ in detail.\n"
            "Each pair of amazon-google-dev that is `same` but no duplicate is two identical titles.",
            markdown(["File", "Measure", "Rows", "Precision of `same`", "Recall of `same`"], merging),
        ]

    def section(self) -> str:
        parts = self.entailment, self.same_by_rating, self.rewordings, self.negated_opposites, self.duplicates
        introduction = INTRODUCTION.format(model=cross_encoder.MODEL, rows=self.peer_rows)
        return "\n\n".join([introduction, *(block for part in parts for block in part()), CREDITS])


def _sample(rows: Rows, most: int | None) -> Rows:
    """The same rows in each run. A smaller sample is part of a larger one."""
    return rows if most is None or len(rows) <= most else random.Random(0).sample(rows, len(rows))[:most]


def section(lw: Lexwalk) -> str:
    return Benchmark(lw).section()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tune-only", action="store_true", help="Open no file that is kept for reporting.")
    parser.add_argument(
        "--peer-rows", type=int, default=PEER_ROWS, help="The peer's sample of a file. 0 leaves it out."
    )
    parser.add_argument("--most-rows", type=int, help="For a trial, take only so many rows of a file.")
    with Lexwalk() as client:
        print(Benchmark(client, **vars(parser.parse_args())).section())
