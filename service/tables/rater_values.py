"""Raters' values for fuzzy words, from a file or from memory, turned into rows for `add`."""

import math
import os
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from lexwalk.checks import number
from lexwalk.degrees import CLASSES
from lexwalk.errors import InputError
from lexwalk.progress import say
from lexwalk.relatedness.batch import is_missing
from lexwalk.relatedness.fuzzy.defuzzify import Defuzzified, defuzzify
from lexwalk.service.tables import Column, Table, TableOptions
from lexwalk.service.tables.formats import Row, label
from lexwalk.service.tables.memory import Records
from lexwalk.service.tables.ratings import as_number
from lexwalk.text.forms import fold

_WORD, _CATEGORY = ("word", "term", "phrase", "lemma"), ("category", "fuzzy category", "scale")
_RATER = re.compile(r"(rater|judge|annotator|participant|respondent|subject|worker)(id|name|no|number|)")
_NO_RATING = re.compile(
    rf"{_RATER.pattern}|(word|item|row|)(id|name|no|number|)|idx|index|unnamed0"
    r"|mean|average|avg|median|sd|std|stdev|spread|n|count|total|date|time|timestamp|year|age|pos|notes?|comments?"
)
"""Names of columns that hold numbers, or may, which are nobody's rating."""


def defuzzified(ratings: Any, category: Any, low: Any, high: Any, options: TableOptions) -> list[Defuzzified]:
    """One row for each word and category, in order of appearance. Any bad cell stops it all."""
    low = number("low", low, -1e12, 1e12)
    high = number("high", high, low, 1e12, strictly=True)
    category = None if category is None else _category(category)
    on_disk = isinstance(ratings, str | os.PathLike)
    unit, names, rows, word_at = _file(ratings, options) if on_disk else _memory(ratings)
    if label(names[word_at]) not in _WORD and any(_RATER.fullmatch(label(name)) for name in names):
        names, rows, word_at = _from_rows_by_rater(names, rows)
    category_at = next((at for at, name in enumerate(names) if label(name) in map(label, _CATEGORY)), None)
    if category is None and category_at is None:
        raise InputError(f"Name the scale with --category, or in a column `category`: {', '.join(CLASSES)}.")
    raters = _rater_columns(names, rows, {word_at, category_at})
    given: dict[tuple[str, str], list[float]] = defaultdict(list)
    for row in rows:
        try:
            if row.problem or not isinstance(word := row.cells[word_at], str) or not any(map(str.isalpha, word)):
                raise InputError(row.problem or "It has no word. Put one in each row, in a column called `word`.")
            own = None if category_at is None else row.cells[category_at]
            key = " ".join(word.lower().split()), _category(category if is_missing(own) else own)
            given[key] += _ratings([row.cells[at] for at in raters], low, high)
        except InputError as error:
            raise InputError(f"{unit.capitalize()} {row.number}: {error}") from None
    if not any(given.values()):
        raise InputError("There are no ratings. Give each word a row, with a column of numbers for each rater.")
    if unrated := [word for (word, _), values in given.items() if not values]:
        say(f"Left out, as nobody rated them: {', '.join(unrated):.200}.")
    return [
        Defuzzified(*key, *defuzzify(values, low, high), f"mean of {len(values)} rated from {low:g} to {high:g}")
        for key, values in given.items()
        if values
    ]


def _category(name: Any) -> str:
    if not isinstance(name, str) or fold(name) not in CLASSES:
        raise InputError(f"There is no fuzzy category {name!r:.80}. Choose from {', '.join(CLASSES)}.")
    return fold(name)


def _ratings(cells: list[Any], low: float, high: float) -> list[float]:
    values = []
    for cell in cells:
        if (value := as_number(cell)) is None:
            raise InputError(f"{cell!r:.80} is not a number. Correct it, or leave the cell empty.")
        if value < low or value > high:
            raise InputError(f"{value:g} is not from {low:g} to {high:g}. Give the raters' scale as --low and --high.")
        values += [] if math.isnan(value) else [value]
    return values


def _rater_columns(names: Sequence[str], rows: list[Row], taken: set[int | None]) -> list[int]:
    """Every other column that holds a number or is named "rating 2", unless its name says that it is something else."""
    others = [at for at, name in enumerate(names) if at not in taken and not _NO_RATING.fullmatch(label(name))]
    return [at for at in others if label(names[at]).startswith("rating") or _holds_a_number(rows, at)]


def _from_rows_by_rater(names: Sequence[str], rows: list[Row]) -> tuple[Sequence[str], list[Row], int]:
    """The words are in a column of text beside the rater's name, or else each heads a column, as in a survey."""
    free = [at for at, name in enumerate(names) if not _NO_RATING.fullmatch(label(name))]
    free = [at for at in free if label(names[at]) not in map(label, _CATEGORY)]
    for at in free:
        if not _holds_a_number(rows, at) and any(as_number(row.cells[at]) is None for row in rows if not row.problem):
            return names, rows, at
    kept = [at for at in range(len(names)) if at not in free]
    by_word = [
        row if row.problem else Row(row.number, [names[word], *(row.cells[at] for at in (word, *kept))])
        for row in rows
        for word in free
    ]
    return ["word", "rating", *(names[at] for at in kept)], by_word, 0


def _holds_a_number(rows: list[Row], at: int) -> bool:
    values = (as_number(row.cells[at]) for row in rows if not row.problem)
    return any(value is not None and not math.isnan(value) for value in values)


def _file(path: Any, options: TableOptions) -> tuple[str, Sequence[str], list[Row], int]:
    table = Table(path, [Column(usual=_WORD), Column(usual=_CATEGORY, required=False)], options)
    return table.unit, table.names, table.read().rows, table.positions[0] or 0


def _memory(data: Any) -> tuple[str, Sequence[str], list[Row], int]:
    """Any table in memory, or a mapping of each word to its ratings: a number, a list, or a mapping by rater."""
    if isinstance(data, Mapping) and not _has_a_column_of_words(data):
        data = [[word, *_listed(each)] for word, each in data.items()]
    records = Records(data, "('tiny', 1, 2)")
    names = records.header or ["word", *(f"rating {at}" for at in range(1, records.width))]
    word_at = next((at for at, name in enumerate(names) if label(name) in _WORD), 0)
    return records.unit, names, list(records.rows()) if records.width else [], word_at


def _has_a_column_of_words(data: Mapping[Any, Any]) -> bool:
    return any(label(str(key)) in _WORD and None in map(as_number, _listed(each)) for key, each in data.items())


def _listed(given: Any) -> list[Any]:
    if isinstance(given, Mapping):
        return list(given.values())
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str | bytes) else [given]
