"""The accuracy page's section on `classify` and `rank`, beside MiniLM and BM25.

    python benchmarks/accuracy_routing.py [dev]

With `dev`, it reads the tune files alone.
"""

import random
import re
import sys
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

import numpy as np
from peers import DATA, tsv_rows
from routing_tasks import INTENTS, Rows, Task, answers, by_topic, coded, drawn, intents, with_typo, without
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from Stemmer import Stemmer

from lexwalk import Lexwalk
from lexwalk.relatedness.evaluation.bootstrap import Bootstrap
from lexwalk.relatedness.evaluation.routing import DEPTH, calibration_error, judge_rankings
from lexwalk.relatedness.words.embedding import load_embedder

MEASURES = ("search", "search-hybrid")
_KEPT = 0.9


def table(headings: Iterable[str], rows: dict[str, list[Any]]) -> str:
    lines = [["", *headings], *([name, *cells] for name, cells in rows.items())]
    shown = [
        "| " + " | ".join(f"{cell:.3f}" if isinstance(cell, float) else cell for cell in line) + " |" for line in lines
    ]
    return "\n".join([shown[0], "|---" * len(lines[0]) + "|", *shown[1:]])


def texts_of(rows: Rows) -> list[str]:
    return [text for text, _ in rows]


def labels_of(rows: Rows) -> np.ndarray:
    return np.array([label for _, label in rows])


def bm25(queries: list[str], texts: list[str], k1: float = 1.2, b: float = 0.75) -> np.ndarray:
    """Lucene's BM25, on Snowball stems and without scikit-learn's stop words."""
    stop, stemmer = CountVectorizer(stop_words="english").get_stop_words(), Stemmer("english")
    counter = CountVectorizer(
        analyzer=lambda text: stemmer.stemWords([word for word in re.findall(r"\w+", text.lower()) if word not in stop])
    )
    counts = counter.fit_transform(texts).toarray()
    lengths, having = counts.sum(axis=1, keepdims=True), (counts > 0).sum(axis=0)
    rarity = np.log(1 + (len(texts) - having + 0.5) / (having + 0.5))
    return counter.transform(queries) @ (rarity * counts / (counts + k1 * (1 - b + b * lengths / lengths.mean()))).T


class Bench:
    def __init__(self, lw: Lexwalk, splits: tuple[str, ...]) -> None:
        self.lw, self.splits, model = lw, splits, load_embedder(lw.snapshot)
        self._embedded = cache(lambda text: model.embed([text])[0])
        self.files = {
            f"{name}-{split}": Task(intents(f"{name}-examples"), intents(f"{name}-{split}"), [])
            for split in splits
            for name in INTENTS
        }

    def embed(self, texts: list[str]) -> np.ndarray:
        return np.array(list(map(self._embedded, texts)))

    def cosines(self, queries: list[str], texts: list[str]) -> np.ndarray:
        return self.embed(queries) @ self.embed(texts).T

    def index(self, examples: Rows, measure: str = "search") -> Any:
        return self.lw.index(texts_of(examples), measure, labels=labels_of(examples).tolist())

    def accuracy(self) -> str:
        def ours(measure: str, names_alone: bool = False) -> Callable[[Rows, list[str]], Any]:
            def label(examples: Rows, texts: list[str]) -> list[str]:
                given = [(name, name) for name in dict(examples).values()] if names_alone else examples
                return [each.best for each in self.index(given, measure).classify(texts)]

            return label

        def nearest(scores: Callable[[list[str], list[str]], np.ndarray]) -> Callable[[Rows, list[str]], Any]:
            return lambda examples, texts: labels_of(examples)[scores(texts, texts_of(examples)).argmax(axis=1)]

        def regression(examples: Rows, texts: list[str]) -> np.ndarray:
            model = LogisticRegression(C=100, max_iter=1000).fit(self.embed(texts_of(examples)), labels_of(examples))
            return model.predict(self.embed(texts))

        def by_name(examples: Rows, texts: list[str]) -> np.ndarray:
            names = np.unique(labels_of(examples))
            return names[self.cosines(texts, [name.replace("_", " ") for name in names]).argmax(axis=1)]

        def mistyped(label: Callable[[Rows, list[str]], Any]) -> Callable[[Rows, list[str]], Any]:
            return lambda examples, texts: label(examples, [with_typo(text, random.Random(text)) for text in texts])

        methods = {
            **{f"`{measure}`": ours(measure) for measure in MEASURES},
            "*MiniLM, nearest example*": nearest(self.cosines),
            "*MiniLM, logistic regression*": regression,
            "*BM25, nearest example*": nearest(bm25),
            "`search`, a typo in each": mistyped(ours("search")),
            "*MiniLM, nearest example, a typo in each*": mistyped(nearest(self.cosines)),
            "`search`, names alone": ours("search", names_alone=True),
            "*MiniLM, nearest name*": by_name,
        }
        rows = {
            name: [
                np.mean(label(task.examples, texts_of(task.inside)) == labels_of(task.inside))
                for task in self.files.values()
            ]
            for name, label in methods.items()
        }
        return table(self.files, rows)

    def refusal(self) -> str:
        rows: dict[str, list[str]] = {}
        for examples, messages, _ in self.files.values():
            labels = sorted(set(labels_of(examples)))
            quarter = len(labels) // 4
            quarters = {
                "Neighbouring labels": [labels[at * quarter :][:quarter] for at in range(4)],
                "Every fourth label": [labels[at::4] for at in range(4)],
            }
            for way, left_out in quarters.items():
                found = np.mean([self._refused(without(examples, messages, each)) for each in left_out], axis=0)
                rows.setdefault(f"{way}: `search` as it is", []).append(f"{found[0]:.0%}, keeping {found[1]:.0%}")
                rows.setdefault(f"{way}: `search`, keeping 90%", []).append(f"{found[2]:.0%}")
                rows.setdefault(f"{way}: *MiniLM, keeping 90%*", []).append(f"{found[3]:.0%}")
        return table(self.files, rows)

    def _refused(self, task: Task) -> list[float]:
        texts, count = texts_of(task.inside) + task.outside, len(task.inside)
        ours = self.index(task.examples).classifier.probabilities(texts, print)[1]
        theirs = self.cosines(texts, texts_of(task.examples)).max(axis=1)
        tuned = [np.mean(fits[count:] < np.quantile(fits[:count], 1 - _KEPT)) for fits in (ours, theirs)]
        return [np.mean(ours[count:] <= 0), np.mean(ours[:count] > 0), *tuned]

    def calibration(self) -> str:
        files = [intents(f"{name}-examples") + intents(f"{name}-{self.splits[-1]}") for name in INTENTS]
        repeats, rows = {2: 30, 5: 10, 20: 2, 77: 1}, {}
        sources = {
            "Names alone": (0, files),
            "1 example, no names": (1, list(map(coded, files))),
            "1 example": (1, files),
            "5 examples": (5, files),
            "50 examples": (50, [by_topic(files[1])] * 2),
        }
        for name, (each, some) in sources.items():
            rows[name] = [
                self._calibrated(
                    task for seed, file in enumerate(some, 1) for task in drawn(file, labels, each, count, seed)
                )
                for labels, count in repeats.items()
                if each < 50 or labels <= 20
            ]
        rows["50 examples"].append("")
        return table(["2 labels", "5 labels", "Up to 20", "All"], rows)

    def _calibrated(self, tasks: Iterable[Task]) -> str:
        found = [
            (each.confidence, each.best == label, each.label is not None)
            for task in tasks
            for each, (_, label) in zip(
                self.index(task.examples).classify(texts_of(task.inside)), task.inside, strict=True
            )
        ]
        confidence, right, kept = np.array(found).T
        shares = ", ".join(f"{each.mean():.0%}" for each in (confidence, right, kept))
        return f"{calibration_error(confidence, right):.3f} ({shares})"

    def scales(self) -> str:
        sides: dict[str, list[bool]] = {"`search`": [], "*MiniLM*": []}
        for examples, inside, _ in answers():
            names, texts = texts_of(examples), texts_of(inside)
            ours = [names.index(each.best) for each in self.index(examples).classify(texts)]
            gold = np.sign([names.index(label) - 2 for _, label in inside])
            for found, places in zip(sides.values(), (ours, self.cosines(texts, names).argmax(axis=1)), strict=True):
                found += (np.sign(np.array(places) - 2) == gold)[gold != 0].tolist()
        return " and ".join(f"{name} {np.mean(found):.0%}" for name, found in sides.items())

    def retrieval(self) -> str:
        collection = tsv_rows(DATA / "retrieval/cranfield-texts.tsv")
        texts, ids = [row["text"] for row in collection], np.array([row["id"] for row in collection])
        indexes = {each: self.lw.index(texts, each, ids=ids.tolist(), report=lambda _: None) for each in MEASURES}
        rows: dict[str, list[float]] = {}
        for split in self.splits:
            asked = tsv_rows(DATA / f"retrieval/cranfield-{split}.tsv")
            clean, relevant = [row["query"] for row in asked], [set(row["relevant"].split()) for row in asked]
            for queries in (clean, [with_typo(query, random.Random(query)) for query in clean]):
                found = {
                    f"`{name}`": [[hit.id for hit in hits] for hits in index.rank_many(queries, DEPTH)]
                    for name, index in indexes.items()
                }
                peers = {"*BM25*": bm25(queries, texts), "*MiniLM*": self.cosines(queries, texts)}
                peers["*BM25 + MiniLM*"] = sum(each / each.std(axis=1, keepdims=True) for each in peers.values())
                found |= {name: ids[np.argsort(-each)[:, :DEPTH]].tolist() for name, each in peers.items()}
                for result in judge_rankings(split, found, relevant, Bootstrap(0)):
                    rows.setdefault(result.measure, []).append(result.ndcg)
        return table([each for split in self.splits for each in (f"cranfield-{split}", "With typos")], rows)


def section(lw: Lexwalk, splits: tuple[str, ...] = ("dev", "test")) -> str:
    bench = Bench(lw, splits)
    return f"""## Classifying and searching

The `-dev` files are *tune* files. `python benchmarks/accuracy_routing.py` prints this section.

### Accuracy of `classify`

From five examples of each label, on BANKING77 (Casanueva et al. 2020) and HWU64 (Liu et al. 2019). lexwalk also reads
the labels' names. The aims on the `-test` files are .77 and .74 for `search`, and .82 and .80 for `search-hybrid`.

{bench.accuracy()}

Given only the names of a five-point scale, the share of free answers that are put on the right side of it is
{bench.scales()}. The answers are model-labelled, and were used for tuning.

### Refusal

The share of messages refused, of the quarter of the labels that was left out of the examples, as a mean over four
quarters. Labels that are neighbours in the alphabet make up whole topics in HWU64. Taking every fourth leaves their
siblings in, such as `alarm_set` beside `alarm_remove`. The aim on HWU64 is 60%, keeping 90% of the other messages. The
rows that keep 90% have their threshold set on the messages themselves; MiniLM's is on the nearest example's cosine.

{bench.refusal()}

### Calibration

The expected calibration error of `search` on tasks drawn from the `-{splits[-1]}` files, with the mean confidence, the
accuracy and the share of texts kept. Tasks with 50 examples use HWU64's topics as labels.

{bench.calibration()}

### nDCG@10 of `rank`

On Cleverdon's Cranfield collection. The aims on cranfield-test are .41 for `search`, and .43 for `search-hybrid`.

{bench.retrieval()}"""


if __name__ == "__main__":
    print(section(Lexwalk(), tuple(sys.argv[1:]) or ("dev", "test")))
