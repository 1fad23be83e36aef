"""Fit the weights of `classify` on the tune files, and write relatedness/search/classifier.json.

    python benchmarks/fit_classify.py

Tasks are drawn with 2 to 77 labels and 0 to 50 examples of each, so that the weights can depend on both.
"""

from collections.abc import Iterator
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from fitted_files import ROOT, write_fitted
from peers import DATA
from routing_tasks import ANSWERS, INTENTS, TOPICS, Task, answers, by_topic, coded, drawn, intents, is_vague, topics
from scipy.optimize import minimize
from scipy.special import softmax
from sklearn.linear_model import LogisticRegression, QuantileRegressor

from lexwalk import Lexwalk
from lexwalk.relatedness.search.classifier import kind_of, read_examples
from lexwalk.relatedness.search.classifier_evidence import Evidence
from lexwalk.relatedness.search.classifier_features import Features, Featurizer, Parsed
from lexwalk.relatedness.search.classifier_model import REFUSED
from lexwalk.relatedness.search.classifier_scale import AnswerScale
from lexwalk.relatedness.search.measure import Search, SearchHybrid

FITTED = ROOT / "relatedness/search/classifier.json"
REPEATS = {2: 24, 5: 10, 16: 3, 48: 2, 77: 1}
"""By the number of labels."""


class Trial(NamedTuple):
    setting: np.ndarray
    evidence: np.ndarray
    """For the texts that have a label, and then for the outsiders."""
    labels: np.ndarray
    described: np.ndarray
    """Whether each text's label has an example, or a name that says what it is about."""


class Remembering(Featurizer):
    """Reads all the texts of the files once, as every task is made of them."""

    def __init__(self, search: Search, texts: list[str]) -> None:
        super().__init__(search)
        self.parsed = {text: Featurizer.parse(self, text) for text in texts}
        if search.embedder:
            search.embedder = CachedModel(search.embedder, texts)

    def parse(self, text: Any, speller: Any = str) -> Parsed:
        return self.parsed.get(text) or super().parse(text)

    def of(self, texts: list[str]) -> Features:
        return self.features(list(map(self.parse, texts)))


class CachedModel:
    def __init__(self, model: Any, texts: list[str]) -> None:
        self._model, self._vectors = model, dict(zip(texts, model.embed(texts), strict=True))

    def embed(self, texts: list[str]) -> np.ndarray:
        new = [text for text in texts if text not in self._vectors]
        self._vectors |= dict(zip(new, self._model.embed(new), strict=True))
        return np.array([self._vectors[text] for text in texts])


def tasks(files: list[list[tuple[str, str]]]) -> Iterator[Task]:
    for rows, (labels, repeats), each in product(files, REPEATS.items(), (0, 1, 2, 5, 12)):
        yield from drawn(rows, labels, each, repeats)
        if each in (1, 5):
            yield from drawn(coded(rows), labels, each, repeats)
    for (labels, repeats), each in product({2: 12, 5: 5, 16: 2}.items(), (0, 1, 5, 20, 50)):
        yield from drawn(by_topic(files[1]), labels, each, repeats)
    for rows, labels, each in product(topics(), (2, 3, 5), (0, 1)):
        yield from drawn(rows, labels, each, 12)


def trial(featurizer: Remembering, task: Task) -> tuple[Trial, list[Parsed | None]]:
    labels, examples, _, names = read_examples(featurizer, *zip(*task.examples, strict=True))
    texts = featurizer.of([text for text, _ in task.inside] + task.outside)
    evidence = Evidence(examples.features, examples.labels, examples.named).of(texts)
    own = np.array([labels.index(label) for _, label in task.inside])
    described = np.array([not (examples.named.all() and is_vague(label)) for _, label in task.inside])
    return Trial(examples.setting(), evidence, own, described), names


def softmax_regression(groups: list[tuple[np.ndarray, np.ndarray, np.ndarray]]) -> np.ndarray:
    """The weights, by kind of evidence and part of the setting, under which the right labels are likeliest."""
    shape = groups[0][1].shape[-1], len(groups[0][0])
    count = sum(len(labels) for *_, labels in groups)

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        total, slope = 0.0, np.zeros(shape)
        for setting, evidence, labels in groups:
            own = np.arange(len(labels)), labels
            chances = softmax(evidence[: len(labels)] @ (flat.reshape(shape) @ setting), axis=1)
            total -= np.log(chances[own] + 1e-300).sum()
            chances[own] -= 1
            slope += np.outer(np.tensordot(chances, evidence[: len(labels)], 2), setting)
        return total / count + 1e-5 * flat @ flat, slope.ravel() / count + 2e-5 * flat

    return minimize(loss, np.zeros(shape).ravel(), jac=True, method="BFGS", tol=1e-4).x.reshape(shape)


def fit_bar(trials: list[Trial], logits: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The weights that best tell outsiders from the rest, and the bar that refuses REFUSED of the rest."""
    rows, settings, inside = [], [], []
    for setting, judged, _, described in trials:
        # A text looks like an outsider beside a vague name. A bar low enough to keep it would refuse nothing.
        evidence = np.delete(judged, np.flatnonzero(~described), axis=0)
        best = evidence[np.arange(len(evidence)), (evidence @ (logits @ setting)).argmax(axis=1)]
        rows.append((best[:, :, None] * setting).reshape(len(best), -1))
        settings.append(np.tile(setting, (len(best), 1)))
        inside.append(np.arange(len(best)) < described.sum())
    x, s, y = map(np.concatenate, (rows, settings, inside))
    weights = LogisticRegression(solver="newton-cholesky").fit(np.hstack([x, s], dtype=float), y).coef_[0, : x.shape[1]]
    quantile = QuantileRegressor(quantile=REFUSED, alpha=0, fit_intercept=False, solver="highs-ipm")
    return weights.reshape(logits.shape), quantile.fit(s[y][::8], (x @ weights)[y][::8]).coef_


def fit_scale(featurizer: Remembering, logits: np.ndarray) -> np.ndarray:
    """The weight of closeness on an answer scale, and that of the other evidence, where a text's value is sure."""
    groups = []
    for task in answers():
        (setting, evidence, labels, _), names = trial(featurizer, task)
        if scale := AnswerScale.find(featurizer, names):
            closeness, sureness = scale.evidence([featurizer.parse(text) for text, _ in task.inside])
            kinds = np.stack([closeness, evidence @ (logits @ setting)], axis=-1)
            groups.append((np.ones(1), kinds[sureness > 0.6], labels[sureness > 0.6]))
    return softmax_regression(groups).ravel()


def main() -> None:
    lw, names = Lexwalk(), [(f"{name}-examples", f"{name}-dev") for name in INTENTS]
    lw.index(["It fetches the static table."])
    files = [intents(examples) + intents(messages) for examples, messages in names]
    bare, fitted = Search(lw.snapshot), {}
    bare.table = None
    for search in (bare, Search(lw.snapshot), SearchHybrid(lw.snapshot)):
        featurizer = Remembering(search, [text for rows in files for text, _ in rows])
        trials = [trial(featurizer, task)[0] for task in tasks(files)]
        logits = softmax_regression([(each.setting, each.evidence, each.labels) for each in trials])
        found = logits, *fit_bar(trials, logits), fit_scale(featurizer, logits)
        keys = "logits", "fit", "bar", "scale"
        fitted[kind_of(search)] = {
            key: each.astype(float).round(3).tolist() for key, each in zip(keys, found, strict=True)
        }
    data = [DATA / "intents" / f"{name}.tsv" for pair in names for name in pair]
    write_fitted(FITTED, fitted, lw.snapshot, [*data, ANSWERS, TOPICS])


if __name__ == "__main__":
    main()
