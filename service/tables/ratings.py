"""People's judgements, from a file or from rows in memory."""

import math
import os
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from pathlib import Path
from typing import Any

import numpy as np

from lexwalk.errors import InputError
from lexwalk.relatedness.batch import Notice, Report, is_missing
from lexwalk.relatedness.evaluation.pairs import Rated
from lexwalk.relatedness.evaluation.raters import agreement, pair_means
from lexwalk.service.notices import reporting
from lexwalk.service.tables import Column, Table, TableOptions, labelled, pair_columns, routing, text_column
from lexwalk.service.tables.columns import ambiguous
from lexwalk.service.tables.formats import Row, Source, label
from lexwalk.service.tables.memory import Records
from lexwalk.service.tables.table import TableFile

Name = str | int
"""A column's name, or its position from 1."""

_HUMAN = (
    *("human", "human mean", "human score", "human rating", "gold", "gold score"),
    *("rating", "mean rating", "simlex999"),
)
"""Names of ratings that surely come from people."""
_MEAN = ("mean", "average", "avg")
_SCORE = (*_MEAN, "score", "similarity", "similarity score", "sim", "relatedness", "relatedness score", "label")
"""Names that a program's scores could have too."""
_REPEATED_SCORE = re.compile(r"score_\d+")
"""What `score --pairs` calls its column in a table that has a `score`."""
_RATER = re.compile(r"(rater|judge|annotator|participant|subject|worker|coder).*|(rating|score|human|[rjp]|)\d+")
_NO_RATING = re.compile(r"|(pair|row|item)?(id|idx|index|no|number)|unnamed0|year|sd|std|stdev|var(iance)?|n|count")
_TOTAL = re.compile(r"|(grand|sub)?totals?|sum|mean|average")
_THOUSANDS = re.compile(r"\s*-?[1-9]\d{0,2},\d{3}\s*")
_NO_VALUE = frozenset(["na", "n/a", "#n/a", "nan", "null", "none", "-", "?"])
_EXAMPLE = "('cup', 'mug', 3.9)"


@dataclass(frozen=True)
class Layout:
    """The columns that the user chose. The rest are found by their names and contents."""

    a: Name | None = None
    b: Name | None = None
    rating: Name | None = None
    raters: Sequence[Name] = ()
    scores: Sequence[Name] = ()
    label: Name | None = None

    def __post_init__(self) -> None:
        for name in (self.a, self.b, self.rating, self.label, *self.raters):
            if not isinstance(name, Name | None):
                raise InputError(f"{name!r:.80} is not a column. Give a name, or a position from 1.")


@dataclass(frozen=True)
class Sheet:
    """The rated rows of a table."""

    rated: Rated
    outside: dict[str, np.ndarray]
    """Columns of scores from elsewhere."""
    kept: np.ndarray
    """Whether each row of the table is a rated pair."""
    numbers: list[int]
    """Each rated pair's line in the file, or its position in memory."""
    unit: str
    assumed: str | None
    """The name of the column of ratings, if the user did not choose it."""


def read_judgements(
    source: Any, layout: Layout, options: TableOptions, report: Report | None, has_examples: bool = False
) -> Sheet | labelled.Entailments | labelled.Paraphrases | routing.Labelled | routing.Queries:
    """Whichever kind of file it is. If it has ratings, they count, unless `layout` names a column of labels."""
    file, name = _open(source, layout, options)
    table = file.source
    if routing.holds_queries(table):
        return routing.read_queries(name, table, report)
    is_one_text = layout.b is None and routing.holds_labels(table)
    if layout.label is not None:
        return routing.read_labelled(name, table, layout.a, layout.label, report)
    if has_examples or (is_one_text and (table.width == 2 or not _has_ratings(table))):
        return routing.read_labelled(name, table, layout.a, layout.rating, report)
    if layout.rating is not None or not (layout.raters or _has_ratings(table)):
        if (at := labelled.entailment_column(table, layout.rating)) is not None:
            return labelled.read_entailments(name, table, pair_columns(layout.a, layout.b), at, report)
        if (layout.a, layout.b, layout.rating) == (None, None, None) and (
            columns := labelled.paraphrase_columns(table)
        ):
            return labelled.read_paraphrases(name, table, columns, report)
    return _read_rated(name, table, layout, report)


def read_sheet(source: Any, layout: Layout, options: TableOptions, report: Report | None) -> Sheet:
    """A file that must hold ratings."""
    file, name = _open(source, layout, options)
    return _read_rated(name, file.source, layout, report)


def read_ratings(source: Any, layout: Layout, options: TableOptions, report: Report | None) -> Sheet:
    """As `read_sheet`, but the ratings need not differ, since nothing is to be correlated with them."""
    file, name = _open(source, layout, options)
    return _read_rated(name, file.source, layout, report, must_differ=False)


def _columns(layout: Layout) -> list[Column]:
    return [
        *pair_columns(layout.a, layout.b),
        *(Column(name, numeric=True, required=False) for name in (*layout.scores, *layout.raters)),
        Column(layout.rating, (*_HUMAN, *_SCORE), numeric=True, required=False),
    ]


def _open(source: Any, layout: Layout, options: TableOptions) -> tuple[TableFile, str]:
    """The file, and its name in results."""
    on_disk = isinstance(source, str | os.PathLike)
    other_kinds = [labelled.PARAPHRASE, routing.LABEL._replace(chosen=layout.label), *text_column(), routing.RELEVANT]
    columns = [*_columns(layout), *(each._replace(required=False) for each in other_kinds)]
    file = TableFile(source if on_disk else _records(source), columns, options)
    return file, Path(source).stem if on_disk and str(source) != "-" else file.name


def _has_ratings(source: Source) -> bool:
    names = source.header or ["rating"] * source.width
    return any(_holds_numbers(source, at) and not _NO_RATING.fullmatch(label(name)) for at, name in enumerate(names))


def _read_rated(name: str, source: Source, layout: Layout, report: Report | None, must_differ: bool = True) -> Sheet:
    """A row with no rating is reported and left out."""
    table = Table(source, _columns(layout))
    rows, (first, second, *_) = table.read()
    named = [at for at in table.positions[2:-1] if at is not None]
    scores, raters = named[: len(layout.scores)], named[len(layout.scores) :]
    rating = None if layout.rating is None else table.positions[-1]
    if not raters:
        rating, raters = _find_ratings(table, [*table.positions[:-1], rating], rating)
    if rating is None and not raters:
        raise InputError(f"{table.name} has no column of ratings. Give each row two words or sentences and a number.")
    with reporting(report, unit=table.unit) as tell:
        by_rater = np.array([_numbers(table, rows, at, tell) for at in raters]).reshape(len(raters), len(rows)).T
        ratings = pair_means(by_rater) if rating is None else _numbers(table, rows, rating, tell)
        kept = ~np.isnan(ratings) & ~np.fromiter(map(_is_total, first, second), bool)
        for row in compress(rows, ~kept):
            tell(Notice(row.number, f"{row.problem or 'It is not a rated pair.'} Left out of {table.name}.", False))
        outside = {table.names[at].strip(): _numbers(table, rows, at, tell)[kept] for at in scores}
    if must_differ and len(np.unique(ratings[kept])) < 2:
        raise InputError(f"{table.name} has no two different ratings, so nothing can correlate with it. Add rows.")
    agreed = agreement(by_rater[kept], [table.names[at].strip() for at in raters]) if len(raters) > 1 else None
    rated = Rated(name, list(compress(zip(first, second, strict=True), kept)), ratings[kept], agreed)
    assumed = table.names[rating] if rating is not None and layout.rating is None else None
    return Sheet(rated, outside, kept, [row.number for row in compress(rows, kept)], table.unit, assumed)


def as_number(cell: Any) -> float | None:
    """NaN for an empty cell, and None for one that is no finite number. A decimal comma is read as a point.

    >>> [as_number(cell) for cell in ("3,5", " 1e2", "N/A", "high")]
    [3.5, 100.0, nan, None]
    """
    if is_missing(cell) or (isinstance(cell, str) and cell.strip().lower() in _NO_VALUE):
        return math.nan
    if isinstance(cell, str):
        cell = unicodedata.normalize("NFKC", cell).strip().removesuffix("%").replace(",", ".").replace("\u2212", "-")
    try:
        value = float(cell)
    except (TypeError, ValueError, OverflowError):
        return None
    return None if math.isinf(value) else value


def _is_total(*pair: Any) -> bool:
    """Whether a row is the sum or mean that a spreadsheet has at its foot."""
    filled = [str(item) for item in pair if not is_missing(item)]
    return len(filled) < 2 and _TOTAL.fullmatch(label("".join(filled))) is not None


def _numbers(table: Table, rows: list[Row], at: int, tell: Report) -> np.ndarray:
    commas = [row for row in rows if not row.problem and isinstance(row.cells[at], str) and "," in row.cells[at]]
    if 0 < 2 * len(commas) < len(rows) and all(_THOUSANDS.fullmatch(row.cells[at]) for row in commas):
        raise InputError(
            f"The comma in {commas[0].cells[at]!r}, on {table.unit} {commas[0].number} of {table.name}, could mark "
            "decimals or thousands. Write the column with decimal points, and no commas."
        )
    values = [math.nan if row.problem else as_number(row.cells[at]) for row in rows]
    for row, value in zip(rows, values, strict=True):
        if value is None:
            tell(Notice(row.number, f"{row.cells[at]!r:.80} under {table.names[at]} is not a number.", True))
    return np.array(values, float)


def _find_ratings(table: Table, taken: list[int | None], rating: int | None) -> tuple[int | None, list[int]]:
    """The column of ratings if there is one, and the raters' columns. `rating` is the user's choice."""
    labels = [label(name) for name in table.names]
    numbers = [at for at in range(len(labels)) if at not in taken and _holds_numbers(table.source, at)]
    numbers = [at for at in numbers if not _NO_RATING.fullmatch(labels[at])]
    repeats = [at for at in numbers if "score" in labels and _REPEATED_SCORE.fullmatch(table.names[at])]
    raters = [at for at in numbers if _RATER.fullmatch(labels[at]) and at not in repeats]
    if rating is not None:
        return rating, raters
    human = [at for at in numbers if labels[at] in map(label, _HUMAN)]
    scores = [at for at in numbers if labels[at] in map(label, _SCORE) or at in repeats]
    if len(raters) > 1 and not (human or scores):
        return None, raters
    # Numbers before the pair are an id, if there are others after it.
    numbers = [at for at in numbers if at > (table.positions[0] or 0) or at in scores] or numbers
    # Scores are added after a table's own columns, so a usual name counts only if no other numbers come before it.
    leads = len(scores) == 1 and (scores[0] == numbers[0] or (len(raters) > 1 and labels[scores[0]] in _MEAN))
    candidates = human or (scores if leads else numbers)
    if len(candidates) > 1:
        raise ambiguous(table.source, candidates, "people's ratings", "--rating, or --raters for one column each")
    return next(iter(candidates), None), [at for at in raters if at not in candidates]


def _holds_numbers(source: Source, at: int) -> bool:
    values = [as_number(row.cells[at]) for row in source.sample if not row.problem]
    return sum(value is not None and not math.isnan(value) for value in values) > values.count(None)


def _records(data: Any) -> Records:
    records = Records(data, _EXAMPLE)
    if records.width < (2 if records.header else 3):
        raise InputError(f"There are no rated pairs. Give rows such as {_EXAMPLE}.")
    return records
