"""What `evaluate` was asked to judge: measures, functions and scores from elsewhere."""

import math
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np

from lexwalk.errors import InputError
from lexwalk.relatedness.batch import Notice, Report, is_missing
from lexwalk.relatedness.evaluation.decisions import VERDICT
from lexwalk.relatedness.evaluation.sense_corpora import METHODS
from lexwalk.relatedness.measures import Kind, Measure
from lexwalk.service.notices import reporting
from lexwalk.service.tables.labelled import Pairs
from lexwalk.service.tables.ratings import Name, Sheet, as_number
from lexwalk.service.tables.routing import Keyed

Function = Callable[[Any, Any], Any]


@dataclass(frozen=True)
class Candidates:
    measures: list[Measure | Function]
    methods: list[str]
    """For sense files."""
    verdict: bool
    columns: list[Name]
    arrays: dict[str, Any]

    @classmethod
    def of(cls, measure: Any, scores: Any) -> "Candidates":
        given = listed(measure)
        methods = [each for each in given if isinstance(each, str) and each in METHODS]
        verdict = VERDICT in given
        others = [each for each in given if each not in (*methods, VERDICT)]
        measures = [each if callable(each) or isinstance(each, Measure) else Measure(each) for each in others]
        if measure is not None and not given:
            raise InputError("The list of measures is empty. Name at least one, such as related.")
        if isinstance(scores, Mapping):
            return cls(measures, methods, verdict, [], {str(name): values for name, values in scores.items()})
        outside = listed(scores)
        if all(isinstance(each, str) for each in outside):
            return cls(measures, methods, verdict, outside, {})
        return cls(measures, methods, verdict, [], {"scores": outside})

    @property
    def count(self) -> int:
        return self.scoring + len(self.methods) + self.verdict

    @property
    def scoring(self) -> int:
        """How many of them give a pair a number."""
        return len(self.measures) + len(self.columns) + len(self.arrays)

    @property
    def named(self) -> list[Measure]:
        """The measures that are lexwalk's own, and no functions."""
        return [each for each in self.measures if isinstance(each, Measure)]

    def for_pairs(self, kind: Kind, kinds_of_files: set[Kind]) -> list[Measure | Function]:
        """The measures for a file. With both kinds of file and of measure, each file gets its own kind."""
        if not self.count:
            return [Measure("related" if kind == "word" else "align")]
        kinds = {each.kind for each in self.named}
        if len(kinds & kinds_of_files) < 2:
            return self.measures
        return [each for each in self.measures if not isinstance(each, Measure) or each.kind == kind]


def listed(given: Any) -> list[Any]:
    """None, one thing or several, as a list."""
    if given is None:
        return []
    return [given] if isinstance(given, str) or callable(given) or not isinstance(given, Iterable) else list(given)


def files_of(given: Any) -> tuple[list[Any], bool]:
    """The sources of ratings, and whether they came as a collection. Rows in memory are one source."""
    if isinstance(given, Iterator | tuple | set):
        given = list(given)
    several = isinstance(given, list) and bool(given) and all(map(_is_whole_table, given))
    return given if several else [given], several


def _is_whole_table(item: Any) -> bool:
    return isinstance(item, str | os.PathLike) or hasattr(item, "columns")


def distinct(names: Iterable[str]) -> list[str]:
    """Number the repeats.

    >>> distinct(["rows", "rg65", "rows"])
    ['rows', 'rg65', 'rows (2)']
    """
    seen: list[str] = []
    for name in names:
        numbered = (f"{name} ({number})" for number in range(2, len(seen) + 2))
        seen.append(next(each for each in (name, *numbered) if each not in seen))
    return seen


def name_of(measure: Measure | Function) -> str:
    return str(measure) if isinstance(measure, Measure) else getattr(measure, "__name__", type(measure).__name__)


@contextmanager
def by_line(file: Pairs | Keyed, measure: str, report: Report | None) -> Iterator[Report]:
    """A report that names each item by its line in the file."""
    with reporting(report, unit=file.unit) as tell:
        yield lambda at: tell(Notice(file.numbers[at.row], f"{at.message} ({measure} on {file.name})", at.scored))


def call_on_pairs(function: Function, pairs: list[tuple[Any, Any]], report: Report) -> np.ndarray:
    """A pair is unscored if the function returns None or NaN, or raises KeyError or InputError, as for a new word."""
    scores = np.full(len(pairs), np.nan)
    for row, pair in enumerate(pairs):
        try:
            if any(map(is_missing, pair)):
                raise InputError("The value is blank.")
            value, reason = function(*pair), "The function gave no score."
        except (KeyError, InputError) as error:
            value, reason = None, f"{type(error).__name__}: {error}"
        scores[row] = _score(value, f"{name_of(function)} on {pair!r:.80}")
        if math.isnan(scores[row]):
            report(Notice(row, reason, False))
    return scores


def of_rated_rows(name: str, values: Any, sheet: Sheet) -> np.ndarray:
    """Given a score for every row of the table."""
    scores = [_score(value, f"An item of {name}") for value in listed(values)]
    if len(scores) != len(sheet.kept):
        raise InputError(f"{name} has {len(scores)} values, and {sheet.rated.name} {len(sheet.kept)} rows. Match them.")
    return np.array(scores)[sheet.kept]


def _score(value: Any, source: str) -> float:
    if (score := as_number(value)) is None:
        raise InputError(f"{source} is {value!r:.80}. A score must be a finite number, or None if there is none.")
    return score
