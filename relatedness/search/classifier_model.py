"""From evidence to probabilities, and to whether a text fits any label at all.

The weights come from benchmarks/fit_classify.py, as functions of the number of labels and of examples. The user's own
examples then correct them, by cross-validation, as far as there are enough of them to tell.
"""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np
import orjson
from scipy.special import log_softmax

from lexwalk.relatedness.search.classifier_evidence import Evidence
from lexwalk.relatedness.search.classifier_features import Features
from lexwalk.relatedness.search.classifier_scale import AnswerScale

REFUSED = 0.083
"""The share of the texts that do belong to a label, and that the bar is meant to refuse."""

_SURE_ENOUGH = 0.22
"""A text whose value on an answer scale is this sure fits it."""
_MISLED = 1
"""How much more fit a text with no value needs, if the scale has only its names."""
_FOLDS, _ENOUGH_TRIALS = 5, 1000
_FACTORS = np.exp(np.linspace(-3, 1, 41))
_FACTOR_SPREAD = 0.2
"""The scale of the prior on the logarithm of the factor on the logits."""
_PRIOR_TRIALS = 30
"""How many held-out examples the fitted bar is worth."""
_MOST_RAISED = 1.5
"""Examples made from templates fit one another better than any new text will."""
_OWN_BAR = 0.35
"""How far a label's bar follows the fit of its own examples."""


@cache
def fitted() -> dict[str, Any]:
    return orjson.loads(files(__package__).joinpath("classifier.json").read_bytes())


@dataclass(frozen=True)
class Examples:
    features: Features
    labels: np.ndarray
    """Numbers from 0, of which none is missing."""
    named: np.ndarray
    """Whether each row is a label's own name."""

    def take(self, rows: np.ndarray) -> "Examples":
        return Examples(self.features.take(rows), self.labels[rows], self.named[rows])

    def setting(self) -> np.ndarray:
        """What the weights depend on: how few and terse a label's examples are, and whether it has only its name.

        Each comes twice, the second time weighted by how few the labels are.
        """
        counts = np.bincount(self.labels)
        few, terse = np.mean(1 / counts), np.mean([1 / each.length for each in self.features.parsed])
        name_only = np.mean(np.bincount(self.labels, ~self.named) == 0)
        parts = np.array([1, few, few**2, terse, terse**2, name_only, name_only * terse])
        return np.outer([1, len(counts) ** -0.5], parts).ravel().astype(np.float32)


class Model:
    """With the fitted weights as they are. `kind` names them: terms, static or hybrid."""

    def __init__(self, examples: Examples, kind: str, scale: AnswerScale | None) -> None:
        self._evidence, self._scale = Evidence(examples.features, examples.labels, examples.named), scale
        setting, weights = examples.setting(), fitted()[kind]
        self._logits, self._fit, self._bar = (np.float32(weights[key]) @ setting for key in ("logits", "fit", "bar"))
        self._closeness, damping = weights["scale"]
        # Names on a scale mislead the other evidence. With more examples it is misled less.
        self._muting = (1 - damping) * setting[1]

    def judge(self, texts: Features) -> tuple[np.ndarray, np.ndarray]:
        """Each text's logits, and its fit to its likeliest label, which is above 0 if it clears the bar."""
        evidence = self._evidence.of(texts)
        logits, fits = evidence @ self._logits, evidence @ self._fit - self._bar
        if self._scale:
            closeness, sureness = self._scale.evidence(texts.parsed)
            logits = (1 - self._muting * sureness[:, None]) * logits + self._closeness * closeness
            if self._scale.is_bare:
                on_it = np.maximum(fits - _MISLED * self._muting, sureness[:, None] - _SURE_ENOUGH)
                fits = np.where(np.isnan(self._scale.places), fits, on_it)
        return logits, fits[np.arange(len(fits)), logits.argmax(axis=1)]


class CalibratedModel:
    def __init__(self, examples: Examples, kind: str, scale: AnswerScale | None) -> None:
        self._model = Model(examples, kind, scale)
        self._factor, self._bars = 1.0, np.zeros(examples.labels.max() + 1)
        trials: list[tuple[np.ndarray, ...]] = []
        folds = _folds(examples)
        for fold in np.unique(folds[folds >= 0]):
            if (room := _ENOUGH_TRIALS - sum(len(labels) for labels, *_ in trials)) > 0:
                rows = np.flatnonzero(folds == fold)
                held = examples.take(rows[:: 1 + len(rows) // (room + _ENOUGH_TRIALS)])
                rest = Model(examples.take(np.flatnonzero(folds != fold)), kind, scale)
                trials.append((held.labels, *rest.judge(held.features)))
        if trials:
            labels, logits, fits = map(np.concatenate, zip(*trials, strict=True))
            self._factor, self._bars = _factor(labels, logits), _bars(labels, fits, len(self._bars))

    def judge(self, texts: Features) -> tuple[np.ndarray, np.ndarray]:
        """Each text's probability of each label, and its fit, which is above 0 if it is to get a label."""
        logits, fits = self._model.judge(texts)
        return np.exp(log_softmax(self._factor * logits.astype(float), axis=1)), fits - self._bars[
            logits.argmax(axis=1)
        ]


def _folds(examples: Examples) -> np.ndarray:
    """Each example's fold, or -1 if it is never held out: a name, or one of a label's only two."""
    folds = np.full(len(examples.labels), -1)
    for label in np.flatnonzero(np.bincount(examples.labels, ~examples.named) > 2):
        rows = np.flatnonzero((examples.labels == label) & ~examples.named)
        folds[rows] = np.arange(len(rows)) * min(_FOLDS, len(rows)) // len(rows)  # Variants of one text tend to adjoin.
    return folds


def _factor(labels: np.ndarray, logits: np.ndarray) -> float:
    """The likeliest inverse temperature, given the held-out examples and a Student's t prior about 1."""
    gaps = logits - logits.max(axis=1, keepdims=True)
    own = gaps[np.arange(len(labels)), labels].sum()
    likelihoods = [factor * own - np.log(np.exp(np.float32(factor) * gaps).sum(axis=1)).sum() for factor in _FACTORS]
    return float(_FACTORS[np.argmax(likelihoods - 2 * np.log1p((np.log(_FACTORS) / _FACTOR_SPREAD) ** 2 / 3))])


def _bars(labels: np.ndarray, fits: np.ndarray, count: int) -> np.ndarray:
    """How far to raise each label's bar. One whose examples are much alike can ask more of a text."""
    sums, sizes = np.bincount(labels, fits - fits.mean(), count), np.bincount(labels, minlength=count)
    # An example must not set the bar that it is tried against.
    others = _OWN_BAR * (sums[labels] - (fits - fits.mean())) / sizes[labels]
    shift = np.quantile(fits - others, REFUSED, method="median_unbiased") * len(fits) / (len(fits) + _PRIOR_TRIALS)
    return min(shift, _MOST_RAISED) + _OWN_BAR * sums / (sizes + 1)
