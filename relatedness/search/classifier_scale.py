"""Labels whose names lie along one fuzzy scale, as the answers of a survey do: "very dissatisfied" to "very satisfied".

Such names share most of their words and all of their topic, so a text is placed among them by its value.
"""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np

from lexwalk.relatedness.fuzzy.scales import Scales
from lexwalk.relatedness.reading.degrees import Degree, DegreeReader
from lexwalk.relatedness.reading.negation import negations
from lexwalk.relatedness.reading.reader import Reader, Token
from lexwalk.relatedness.search.classifier_features import Featurizer, Parsed
from lexwalk.relatedness.snapshot.snapshot import Snapshot

_APPROVAL = ("goodness", "satisfaction", "agreement", "likelihood", "importance")
"""Their high ends all say yes, so an answer on one can be read on another."""
_AMOUNTS = ("size", "membership", "frequency")
"""Their words tell how much, and not which way."""
_SISTER = 0.7
"""How sure a value is that comes from another of those scales."""
_AFTER_BUT = 3
_MOST_LABELS = 30
_NEUTRAL_TEXT, _NEUTRAL_LABEL, _CROSSING = 0.15, 0.25, 0.3
"""Values within these of 0 are on neither side. A step from one side to the middle adds the third to a distance."""
_OFF_THE_SCALE = 0.6
"""The distance from any value to a label such as "Other"."""
_RIDGE, _LEAST_LEANING = 6.0, 0.2


class _Read(NamedTuple):
    tokens: list[Token]
    degrees: list[Degree]


class AnswerScale:
    def __init__(self, featurizer: Featurizer, category: str, places: np.ndarray, is_bare: bool) -> None:
        self._featurizer, self._category, self.places = featurizer, category, places
        """Each label's value, and NaN for one that is not on the scale."""
        self.is_bare = is_bare
        """Whether the names differ in degree alone, so that any text with a value fits one of them."""
        self._sisters = _APPROVAL if category in _APPROVAL else ()
        scales = featurizer.snapshot.view(Scales)
        grades = [
            grade
            for each in dict.fromkeys([category, *self._sisters[:2]])
            for grade in scales.scale(each)
            if grade.is_rated
        ]
        words = featurizer.unit_vectors([grade.lemma for grade in grades])
        # The direction in which the scale's words rise tells how a word of no scale leans.
        system = words.T @ words + _RIDGE * np.eye(words.shape[1])
        self._direction = np.linalg.solve(system, words.T @ [grade.value for grade in grades])

    @classmethod
    def find(cls, featurizer: Featurizer, names: Sequence[Parsed | None]) -> "AnswerScale | None":
        """The scale on which most of the labels' names lie, if there is one."""
        if len(names) > _MOST_LABELS:
            return None
        read = [_read(featurizer.snapshot, name.text if name else "") for name in names]
        values = [_places(name.degrees) for name in read]
        for category, count in Counter(category for each in values for category in each).most_common(1):
            places = np.array([each.get(category, np.nan) for each in values])
            if 2 * count > len(names) and np.nanmax(places) > np.nanmin(places):
                topics = {_nouns(name) for name, each in zip(read, values, strict=True) if category in each}
                return cls(featurizer, category, places, len(topics) == 1)
        return None

    def evidence(self, texts: Sequence[Parsed]) -> tuple[np.ndarray, np.ndarray]:
        """For each text, its closeness to each label, and how sure its value is, from 0 to 1."""
        read = [_read(self._featurizer.snapshot, text.text) for text in texts]
        forms = list({token.form: None for text in read for token in text.tokens if token.pos}) or ["the"]
        leanings = dict(zip(forms, (self._featurizer.unit_vectors(forms) @ self._direction).tolist(), strict=True))
        values, sureness = np.array([self._value(text, leanings) for text in read]).T
        crossed = np.abs(_side(values, _NEUTRAL_TEXT)[:, None] - _side(self.places, _NEUTRAL_LABEL))
        distances = np.abs(values[:, None] - self.places) + _CROSSING * crossed
        return -np.nan_to_num(distances, nan=_OFF_THE_SCALE) * sureness[:, None], sureness

    def _value(self, text: _Read, leanings: dict[str, float]) -> tuple[float, float]:
        """The mean of what its words say, in which the surest count most, and so does what follows "but"."""
        found = self._leanings(text, leanings)
        for degree in text.degrees:
            values = degree.values()
            if self._category in values:
                found.append((degree.at, values[self._category], 1))
            elif sisters := [values[each] for each in values if each in self._sisters]:
                found.append((degree.at, sisters[0], _SISTER))
        if not found:
            return 0, 0
        turn = max((at for at, token in enumerate(text.tokens) if token.form == "but"), default=0)
        weights = [sureness**3 * (_AFTER_BUT if at >= turn else 1) for at, _, sureness in found]
        return fmean([value for _, value, _ in found], weights), max(sureness for *_, sureness in found)

    def _leanings(self, text: _Read, leanings: dict[str, float]) -> list[tuple[int, float, float]]:
        """The place, value and sureness of each word that is on no scale of ours, and that leans one way."""
        tokens = text.tokens
        graded = {
            at
            for degree in text.degrees
            if not degree.values().keys().isdisjoint([self._category, *self._sisters, *_AMOUNTS])
            for at in range(degree.start, degree.stop)
        }
        denials = [each for each in negations(tokens, [token.tag for token in tokens]) if each.at not in graded]
        found = []
        for at, token in enumerate(tokens):
            if token.pos and at not in graded:
                value = leanings[token.form]
                if any(each.at < at < each.stop or at == each.focus for each in denials):
                    value = -value
                if abs(value) > _LEAST_LEANING * (1.5 if token.pos == "n" else 1):  # A noun mostly names the topic.
                    found.append((at, float(np.clip(1.5 * value, -0.7, 0.7)), min(abs(value), _SISTER)))
        # With nothing else to go by, a denial is a no.
        return found + [(each.at, -0.6, 0.3) for each in denials]


def _read(snapshot: Snapshot, text: str) -> _Read:
    tokens = snapshot.view(Reader).analyse(text).tokens
    return _Read(tokens, snapshot.view(DegreeReader).read(tokens))


def _side(values: np.ndarray, neutral: float) -> np.ndarray:
    return np.sign(values) * (np.abs(values) > neutral)


def _places(degrees: Sequence[Degree]) -> dict[str, float]:
    values = [degree.values() for degree in degrees]
    categories = dict.fromkeys(category for each in values for category in reversed(each))
    return {category: fmean(each[category] for each in values if category in each) for category in categories}


def _nouns(name: _Read) -> frozenset[str]:
    graded = {at for degree in name.degrees for at in range(degree.start, degree.stop)}
    return frozenset(token.lemma for at, token in enumerate(name.tokens) if token.pos == "n" and at not in graded)
