"""Raters' values for fuzzy words, from a file or from memory, turned into rows for `add`."""

import math
import os
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from lexwalk.checks import number
from lexwalk.degrees import CLASSES
from lexwalk.errors import InputError
from lexwalk.loader.edits.term_rows import read_category
from lexwalk.progress import say
from lexwalk.relatedness.batch import is_missing
from lexwalk.relatedness.fuzzy.defuzzify import Defuzzified, defuzzify
from lexwalk.service.tables import Column, Table, TableOptions
from lexwalk.service.tables.columns import ambiguous, choose_columns
from lexwalk.service.tables.formats import Row, label
from lexwalk.service.tables.memory import Records
from lexwalk.service.tables.ratings import Name, as_number

_NO_RATINGS = "There are no ratings. Give each word a row, with a column of numbers for each rater."
_WORD, _CATEGORY = ("word", "term", "phrase", "lemma"), ("category", "fuzzy category", "scale")
_RATER = re.compile(r"(rater|judge|annotator|participant|respondent|subject|worker)(id|name|no|number|)")
_NO_RATING = re.compile(
    rf"{_RATER.pattern}|(word|item|row|)(id|name|no|number|)|idx|index|unnamed0"
    r"|mean|average|avg|median|sd|std|stdev|spread|n|count|total|date|time|timestamp|year|age|pos|notes?|comments?"
)
"""Names of columns that hold numbers, or may, which are nobody's rating."""
_RATING = re.compile(r"(rating|rater|judge|annotator).*|(score|value)\d*")
_ABOUT_RATING = re.compile("confidence|certainty|familiar|difficulty|frequency|duration|seconds|weight|^rt$")
"""Names of what surveys record beside a rating."""


def defuzzified(
    ratings: Any, category: Any, low: Any, high: Any, column: Name | None, raters: list[Name], options: TableOptions
) -> list[Defuzzified]:
    """One row for each word and category, in order of appearance. Any bad cell stops it all."""
    low = number("low", low, -1e12, 1e12)
    high = number("high", high, low, 1e12, strictly=True)
    category = None if category is None else _category(category)
    wanted = [Column(column, _WORD), Column(None, _CATEGORY), *map(Column, raters)]
    source = ratings if isinstance(ratings, str | os.PathLike) else _records(ratings)
    table = Table(source, [each._replace(required=False) for each in wanted], options)
    category_at = table.positions[1]
    if category is None and category_at is None:
        raise InputError(
            f"Name the scale with --category, or in a column `category`: {', '.join(CLASSES)}, or your own."
        )
    given: dict[tuple[str, str], list[float]] = defaultdict(list)
    for row, word, cells in _rated_words(table):
        try:
            if row.problem or not isinstance(word, str) or not any(map(str.isalpha, word)):
                raise InputError(row.problem or "It has no word. Put one in each row, in a column called `word`.")
            own = None if category_at is None else row.cells[category_at]
            key = " ".join(word.lower().split()), _category(category if is_missing(own) else own)
            given[key] += _ratings(cells, low, high)
        except InputError as error:
            raise InputError(f"{table.unit.capitalize()} {row.number}: {error}") from None
    if not any(given.values()):
        raise InputError(_NO_RATINGS)
    if unrated := [word for (word, _), values in given.items() if not values]:
        say(f"Left out, as nobody rated them: {', '.join(unrated):.200}.")
    return [
        Defuzzified(*key, *defuzzify(values, low, high), f"mean of {len(values)} rated from {low:g} to {high:g}")
        for key, values in given.items()
        if values
    ]


def _category(name: Any) -> str:
    """Any name will do, as the rows may be for a new scale. `add` catches a slip in the name of one that exists."""
    if not isinstance(name, str):
        raise InputError(
            f"There is no fuzzy category {name!r:.80}. Choose from {', '.join(CLASSES)}, or name your own."
        )
    return read_category(name)


def _ratings(cells: list[Any], low: float, high: float) -> list[float]:
    values = []
    for cell in cells:
        if (value := as_number(cell)) is None:
            raise InputError(f"{cell!r:.80} is not a number. Correct it, or leave the cell empty.")
        if value < low or value > high:
            raise InputError(f"{value:g} is not from {low:g} to {high:g}. Give the raters' scale as --low and --high.")
        values += [] if math.isnan(value) else [value]
    return values


def _rated_words(table: Table) -> list[tuple[Row, Any, list[Any]]]:
    """Each row with its word and its ratings. In a survey each word heads a column, so a row comes once for each."""
    rows, labels = table.read().rows, [label(name) for name in table.names]
    word_at, chosen = table.positions[0], [at for at in table.positions[2:] if at is not None]
    free = [at for at, name in enumerate(labels) if at not in table.positions and not _NO_RATING.fullmatch(name)]
    numbers = [at for at in free if labels[at].startswith("rating") or _holds_a_number(rows, at)]
    by_rater = any(map(_RATER.fullmatch, labels))
    if word_at is None and by_rater:
        texts = [at for at in free if at not in numbers and None in (as_number(row.cells[at]) for row in rows)]
        if not texts:
            return [(row, table.names[at], [row.cells[at]]) for row in rows for at in chosen or free]
        if len(texts) > 1:
            raise ambiguous(table.source, texts, "the words", "--column")
        word_at = texts[0]
    else:
        word_at = choose_columns(table.source, [table.columns[0]._replace(required=True)])[0] or 0
    raters = chosen or [at for at in numbers if at != word_at]
    # Raters' columns are named alike, and a row that names its rater has one rating.
    kinds = {(bool(_RATING.fullmatch(labels[at])), bool(_ABOUT_RATING.search(labels[at]))) for at in raters}
    if not chosen and (len(kinds) > 1 or (by_rater and len(raters) > 1)):
        raise ambiguous(table.source, raters, "ratings", "--raters")
    return [(row, row.cells[word_at], [row.cells[at] for at in raters]) for row in rows]


def _holds_a_number(rows: list[Row], at: int) -> bool:
    values = (as_number(row.cells[at]) for row in rows if not row.problem)
    return any(value is not None and not math.isnan(value) for value in values)


def _records(data: Any) -> Records:
    """Any table in memory, or a mapping of each word to its ratings: a number, a list, or a mapping by rater."""
    if isinstance(data, Mapping) and not _has_a_column_of_words(data):
        data = [[word, *_listed(each)] for word, each in data.items()]
    records = Records(data, "('tiny', 1, 2)")
    if not records.width:
        raise InputError(_NO_RATINGS)
    records.header = records.header or ["word", *(f"rating {at}" for at in range(1, records.width))]
    return records


def _has_a_column_of_words(data: Mapping[Any, Any]) -> bool:
    return any(label(str(key)) in _WORD and None in map(as_number, _listed(each)) for key, each in data.items())


def _listed(given: Any) -> list[Any]:
    if isinstance(given, Mapping):
        return list(given.values())
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str | bytes) else [given]
