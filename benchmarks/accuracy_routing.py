"""`rank` and `classify`, beside MiniLM and BM25."""

import random
import re
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from accuracy_ratings import quiet
from page_tables import Tables, figure, markdown
from peers import DATA, tsv_rows
from routing_tasks import INTENTS, Rows, Task, drawn, intents, with_typo, without
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from Stemmer import Stemmer

from lexwalk import Lexwalk
from lexwalk.relatedness.evaluation.bootstrap import Bootstrap
from lexwalk.relatedness.evaluation.routing import DEPTH, calibration_error, judge_rankings
from lexwalk.relatedness.words.embedding import load_embedder

MEASURES = ("search", "search-hybrid")
TEST_FILES = [f"{name}-test" for name in INTENTS]
_KEPT = 0.9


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


def mistyped(texts: list[str]) -> list[str]:
    return [with_typo(text, random.Random(text)) for text in texts]


class MiniLM:
    """Embeds each text once."""

    def __init__(self, lw: Lexwalk) -> None:
        self._model, self._vectors = load_embedder(lw.snapshot), {}

    def embed(self, texts: list[str]) -> np.ndarray:
        if new := [text for text in texts if text not in self._vectors]:
            self._vectors.update(zip(new, self._model.embed(new), strict=True))
        return np.array([self._vectors[text] for text in texts])

    def cosines(self, queries: list[str], texts: list[str]) -> np.ndarray:
        return self.embed(queries) @ self.embed(texts).T


def search(lw: Lexwalk) -> Tables:
    collection, asked = (tsv_rows(DATA / f"retrieval/cranfield-{name}.tsv") for name in ("texts", "test"))
    texts, ids = [row["text"] for row in collection], np.array([row["id"] for row in collection])
    clean, relevant = [row["query"] for row in asked], [set(row["relevant"].split()) for row in asked]
    indexes = {each: lw.index(texts, each, ids=ids.tolist(), report=quiet) for each in MEASURES}
    minilm, rows = MiniLM(lw), {}
    for queries in (clean, mistyped(clean)):
        found = {
            f"`{name}`": [[hit.id for hit in hits] for hits in index.rank_many(queries, DEPTH)]
            for name, index in indexes.items()
        }
        peers = {"*BM25*": bm25(queries, texts), "*MiniLM*": minilm.cosines(queries, texts)}
        peers["*BM25 + MiniLM*"] = sum(each / each.std(axis=1, keepdims=True) for each in peers.values())
        found |= {name: ids[np.argsort(-each)[:, :DEPTH]].tolist() for name, each in peers.items()}
        for result in judge_rankings("", found, relevant, Bootstrap(0)):
            rows.setdefault(result.measure, [result.measure]).append(figure(result.ndcg))
    return {"search": markdown(["", "cranfield-test", "A typo in each query"], rows.values())}


def index_of(lw: Lexwalk, examples: Rows, measure: str = "search") -> Any:
    return lw.index(texts_of(examples), measure, labels=labels_of(examples).tolist())


def accuracy(lw: Lexwalk, minilm: MiniLM, tasks: list[Task]) -> str:
    def ours(examples: Rows, texts: list[str], measure: str = "search") -> list[str]:
        return [each.best for each in index_of(lw, examples, measure).classify(texts)]

    def nearest(examples: Rows, texts: list[str], scores: Callable[..., np.ndarray] = minilm.cosines) -> np.ndarray:
        return labels_of(examples)[scores(texts, texts_of(examples)).argmax(axis=1)]

    def regression(examples: Rows, texts: list[str]) -> np.ndarray:
        model = LogisticRegression(C=100, max_iter=1000).fit(minilm.embed(texts_of(examples)), labels_of(examples))
        return model.predict(minilm.embed(texts))

    def names(examples: Rows, space: str) -> Rows:
        return [(name.replace("_", space), name) for name in dict(examples).values()]

    methods = {
        **{f"`{measure}`": partial(ours, measure=measure) for measure in MEASURES},
        "*MiniLM, nearest example*": nearest,
        "*MiniLM, logistic regression*": regression,
        "*BM25, nearest example*": partial(nearest, scores=bm25),
        "A typo in each text: `search`": lambda examples, texts: ours(examples, mistyped(texts)),
        "A typo in each text: *MiniLM, nearest example*": lambda examples, texts: nearest(examples, mistyped(texts)),
        "Names alone: `search`": lambda examples, texts: ours(names(examples, "_"), texts),
        "Names alone: *MiniLM, nearest name*": lambda examples, texts: nearest(names(examples, " "), texts),
    }
    rows = (
        [
            name,
            *(figure(np.mean(label(examples, texts_of(inside)) == labels_of(inside))) for examples, inside, _ in tasks),
        ]
        for name, label in methods.items()
    )
    return markdown(["", *TEST_FILES], rows)


def refusal(lw: Lexwalk, minilm: MiniLM, tasks: list[Task]) -> str:
    def refused(task: Task) -> list[float]:
        texts, count = texts_of(task.inside) + task.outside, len(task.inside)
        ours = index_of(lw, task.examples).classifier.probabilities(texts, quiet)[1]
        theirs = minilm.cosines(texts, texts_of(task.examples)).max(axis=1)
        tuned = [np.mean(fits[count:] < np.quantile(fits[:count], 1 - _KEPT)) for fits in (ours, theirs)]
        return [np.mean(ours[count:] <= 0), np.mean(ours[:count] > 0), *tuned]

    rows = []
    for file, (examples, messages, _) in zip(TEST_FILES, tasks, strict=True):
        labels = sorted(set(labels_of(examples)))
        quarter = len(labels) // 4
        quarters = {
            "neighbouring labels": [labels[at * quarter :][:quarter] for at in range(4)],
            "every fourth label": [labels[at::4] for at in range(4)],
        }
        for way, left_out in quarters.items():
            shares = np.mean([refused(without(examples, messages, each)) for each in left_out], axis=0)
            rows.append([f"{file}, {way}", *(f"{share:.0%}" for share in shares)])
    return markdown(["Left out", "Refused", "Others kept", "`search` at 90%", "*MiniLM at 90%*"], rows)


def calibration(lw: Lexwalk, tasks: list[Task]) -> str:
    def error(each: int, labels: int, repeats: int) -> str:
        found = [
            (result.confidence, result.best == label)
            for seed, task in enumerate(tasks, 1)
            for examples, inside, _ in drawn(task.examples + task.inside, labels, each, repeats, seed)
            for result, (_, label) in zip(index_of(lw, examples).classify(texts_of(inside)), inside, strict=True)
        ]
        return figure(calibration_error(*np.array(found).T))

    examples = {"Names alone": 0, "1 example": 1, "5 examples": 5}
    rows = (
        [title, *(error(each, labels, repeats) for each in examples.values())]
        for title, labels, repeats in (("2 labels", 2, 30), ("All labels", 77, 1))
    )
    return markdown(["", *examples], rows)


def classifying(lw: Lexwalk) -> Tables:
    minilm, tasks = MiniLM(lw), [Task(intents(f"{name}-examples"), intents(f"{name}-test"), []) for name in INTENTS]
    return {
        "classifying": accuracy(lw, minilm, tasks),
        "refusal": refusal(lw, minilm, tasks),
        "calibration": calibration(lw, tasks),
    }
