"""Labels for texts, from a few labelled examples or from the labels' names alone."""

import re
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from lexwalk.errors import InputError, LimitError, NotApplicableError
from lexwalk.relatedness.batch import Notice, Report, is_missing
from lexwalk.relatedness.search.classifier_features import Features, Featurizer, Parsed
from lexwalk.relatedness.search.classifier_model import CalibratedModel, Examples
from lexwalk.relatedness.search.classifier_scale import AnswerScale
from lexwalk.relatedness.search.measure import Search
from lexwalk.relatedness.search.words import words_of

MOST_LABELS = 10_000

_BLOCK = 1000


@dataclass(frozen=True)
class Classification:
    """A text with no words has None throughout, and a confidence of NaN."""

    label: Any
    """`best`, or None if the text fits no label."""
    confidence: float
    """The probability that `best` is right, if the text belongs to one of the labels."""
    best: Any
    """The likeliest label."""
    example: str | None
    """That label's closest example."""


class Training(NamedTuple):
    labels: list[Any]
    examples: Examples
    texts: list[str]
    """Of the examples, as they were given."""
    names: list[Parsed | None]
    """Of the labels."""


class _Judged(NamedTuple):
    rows: list[int]
    features: Features
    probabilities: np.ndarray
    fits: np.ndarray


class Classifier:
    """Fitted on texts and their labels. If none has a label, each text is a label's name. Threads can share it."""

    def __init__(self, search: Any, texts: Sequence[Any], labels: Sequence[Hashable | None]) -> None:
        if not isinstance(search, Search):
            raise NotApplicableError("Only a search or search-hybrid index can classify. Index the texts with one.")
        self._featurizer = Featurizer(search)
        self.labels, self._examples, self._texts, names = read_examples(self._featurizer, texts, labels)
        parsed = self._examples.features.parsed
        self._words = dict.fromkeys(word for each in parsed for word in words_of(each.text))
        self._speller = self._featurizer.speller(self._words)
        # A name is shown as the example only for a label that has no other.
        shown = ~self._examples.named | (np.bincount(self._examples.labels)[self._examples.labels] == 1)
        self._shown = [np.flatnonzero(shown & (self._examples.labels == at)) for at in range(len(self.labels))]
        self._model = CalibratedModel(self._examples, kind_of(search), AnswerScale.find(self._featurizer, names))

    def classify(self, texts: Sequence[Any], report: Report) -> list[Classification]:
        found = [Classification(None, np.nan, None, None)] * len(texts)
        for rows, features, probabilities, fits in self._judge(texts, report):
            best = probabilities.argmax(axis=1)
            cells = best.tolist(), probabilities.max(axis=1).tolist(), fits.tolist(), self._closest(features, best)
            for row, at, confidence, fit, example in zip(rows, *cells, strict=True):
                found[row] = Classification(self.labels[at] if fit > 0 else None, confidence, self.labels[at], example)
        return found

    def probabilities(self, texts: Sequence[Any], report: Report) -> tuple[np.ndarray, np.ndarray]:
        """A row for each text and a column for each of `labels`, and each text's fit, which is above 0 for a label.

        A text with no words is as likely to have any label, and has a fit of minus infinity.
        """
        count = len(self.labels)
        probabilities, fits = np.full((len(texts), count), 1 / count), np.full(len(texts), -np.inf)
        for judged in self._judge(texts, report):
            probabilities[judged.rows], fits[judged.rows] = judged.probabilities, judged.fits
        return probabilities, fits

    def _judge(self, texts: Sequence[Any], report: Report) -> Iterator[_Judged]:
        for start in range(0, len(texts), _BLOCK):
            parsed = {}
            for row in range(start, min(start + _BLOCK, len(texts))):
                try:
                    parsed[row] = self._featurizer.parse("" if is_missing(texts[row]) else texts[row], self._speller)
                except InputError as error:
                    report(Notice(row, str(error), False))
            if parsed:
                features = self._featurizer.features(list(parsed.values()))
                probabilities, fits = self._model.judge(features)
                if self._examples.named.all():
                    # The table has a vector for any string, and that of "asdf" is near some name by chance.
                    fits[[self._featurizer.is_gibberish(each, self._words) for each in features.parsed]] = -np.inf
                yield _Judged(list(parsed), features, probabilities, fits)

    def _closest(self, texts: Features, labels: np.ndarray) -> list[str]:
        examples, closest = self._examples.features, np.empty(len(labels), int)
        for label in np.unique(labels):
            rows, own = np.flatnonzero(labels == label), self._shown[label]
            cosines = sum(view[rows] @ other[own].T for view, other in zip(texts.views, examples.views, strict=True))
            closest[rows] = own[np.argmax(cosines, axis=1)]
        return [self._texts[row] for row in closest.tolist()]


def kind_of(search: Search) -> str:
    """Which of the fitted weights apply."""
    return "hybrid" if search.embedder else "static" if search.table else "terms"


def read_examples(featurizer: Featurizer, texts: Sequence[Any], labels: Sequence[Hashable | None]) -> Training:
    """Each label's name becomes one more example. A label with no readable example or name is left out."""
    if all(label is None for label in labels):
        labels = [text if isinstance(text, str) else None for text in texts]
    given = list(dict.fromkeys(label for label in labels if label is not None))
    if len(given) > MOST_LABELS:
        raise LimitError(f"There are {len(given):,} labels, and `classify` takes {MOST_LABELS:,}. Use `rank` for more.")
    names = _names(given)
    # A repeated example would be held out against itself, and flatter the confidence.
    rows: dict[tuple[Any, str], Any] = {(label, name): name for label, name in names.items()}
    for label, text in zip(labels, texts, strict=True):
        if label is not None and isinstance(text, str):
            key = label, _name_words(text) if text == label and label in names else " ".join(words_of(text))
            if key not in rows or key[1] == names.get(label):
                rows[key] = text
    parsed = {}
    for key, text in rows.items():
        with suppress(InputError):  # The index has reported it.
            parsed[key] = featurizer.parse(key[1] if key[1] == names.get(key[0]) else text)
    numbers = {label: at for at, label in enumerate(dict.fromkeys(label for label, _ in parsed))}
    if len(numbers) < 2:
        raise InputError(f"`classify` needs examples of two labels or more, and has {len(numbers)}. Add some.")
    examples = Examples(
        featurizer.features(list(parsed.values())),
        np.array([numbers[label] for label, _ in parsed]),
        np.array([names.get(label) == words for label, words in parsed]),
    )
    parsed_names = [parsed.get((label, names.get(label, ""))) for label in numbers]
    return Training(list(numbers), examples, [rows[key] for key in parsed], parsed_names)


def _names(labels: list[Any]) -> dict[Any, str]:
    """The words of the labels whose names say something. A code says nothing, nor does a word that numbers them.

    >>> _names(["card_arrival", "topUp", "5 - Very good", "faq-1", "faq-2", "B", 7])
    {'card_arrival': 'card arrival', 'topUp': 'top up', '5 - Very good': 'very good'}
    """
    names = {label: _name_words(label) for label in labels if isinstance(label, str)}
    letters = {label: re.sub(r"[\W\d]", "", name) for label, name in names.items()}
    counts = Counter(letters.values())
    return {label: names[label] for label, own in letters.items() if len(own) > 1 and counts[own] == 1}


def _name_words(label: str) -> str:
    return " ".join(words_of(re.sub(r"^\s*\d+\s*[-.:=)]\s|_", " ", label)))
