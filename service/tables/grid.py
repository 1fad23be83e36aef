"""What CSV files and spreadsheets share: rows of cells that may lie under a title and a header."""

import re
from collections.abc import Sequence
from pathlib import Path

from lexwalk.progress import say
from lexwalk.service.tables.formats import Column, Row, Source, TableOptions, is_number, label

_LABEL = re.compile(
    r"(word|term|text|sentence|phrase|question|answer|query|response|comment|item|source|target|col|column)[12ab]?"
    r"|id|score|label|title|description|category|note|notes"
)
_SURVEY_LABELS = frozenset(["timestamp", "name", "email", "emailaddress", "respondent", "respondentid"])
_NO_NUMBER = ("", "na", "nan", "null", "none")
TITLE_ROWS = 10


class Grid(Source):
    start = 0
    """The number of the header's row, or of the last row above the data."""

    def __init__(self, file: Path, name: str, options: TableOptions, columns: Sequence[Column]) -> None:
        super().__init__(file, name, options)
        self._columns = columns
        self._needed = sum(column.required for column in columns)

    def _find_header(self, rows: list[Row]) -> None:
        """Set `start` and `header` from the first rows that are not blank, and say what was assumed."""
        title, headed = self._find_top(rows)
        first, place = rows[title], f"{self.unit} {rows[title].number} of {self.name}"
        if title:
            say(f"Skipped the title above {place}.")
        self.start = first.number - (not headed) if title or headed else 0
        self.header = first.cells if headed else None
        if self.options.header is not None:
            return
        if headed and len(first.cells) == 1 and self._could_be_data(name := first.cells[0]):
            say(f"Reading {name!r} as the name of the column in {self.name}. If it is data, pass --no-header.")
        elif not headed and not any(map(is_number, first.cells)):
            say(f"Reading {place} as data. If it names the columns, pass --header.")

    def _could_be_data(self, name: str) -> bool:
        """A list of words can start with "label" or "answer"."""
        return self._columns[0].chosen is None and label(name) not in ("text", "word", "sentence")

    def _find_top(self, rows: list[Row]) -> tuple[int, bool]:
        """How many rows are a title, and whether the next is a header.

        A row that does not fill the table is a title only above a header or a blank line. Otherwise it is a bad row.
        """
        title = 0
        for at, row in enumerate(rows[:TITLE_ROWS]):
            below, count = rows[at + 1 :], len(filled(row))
            spaced = bool(below) and below[0].number > max(row.number, row.last_line) + 1
            above_names = bool(below) and self._names_columns(below[0].cells)
            if self.width > 1:
                thin = count == 1 or len(row.cells) < self.width or (count < self.width and above_names)
            else:
                thin = above_names and spaced
            if thin:  # A title can be a column's name too, and a header can leave an index unnamed.
                marked = self._names_columns(row.cells) and not above_names
            else:
                marked = self._names_columns(row.cells) or self.options.header or _heads_numbers(row, below)
            if marked and self.options.header is not False:
                return at, True
            if not thin:
                break
            title = at + 1 if spaced else title
        return title, bool(self.options.header)

    def _names_columns(self, cells: list[str]) -> bool:
        labels = [label(cell) for cell in cells]
        chosen = [str(column.chosen) for column in self._columns if column.chosen is not None]
        if any(label(name) in labels for name in chosen if not name.isdecimal()):
            return True
        numbered = labels[labels[:1] == [""] :]
        if len(cells) > 1 and numbered == list(map(str, range(len(numbered)))):  # as pandas heads unnamed columns
            return True
        if self._needed < 2 and len(cells) > 1 and not _SURVEY_LABELS.isdisjoint(labels):
            return True
        # Beside a number, an optional column's name is as likely a word: "review, feedback, 0.9".
        named = [column for column in self._columns if column.required or not any(map(is_number, cells))]
        usual = {label(name) for column in named for name in column.usual}
        known = sum(name in usual or bool(_LABEL.fullmatch(name)) for name in labels)
        # One such name could be a word to score, unless there are columns to spare.
        return known >= max(self._needed, 1 + (len(cells) > 1 and self._needed > 1))


def filled(row: Row) -> list[int]:
    """The positions of the cells that are not blank."""
    return [at for at, cell in enumerate(row.cells) if cell.strip()]


def _heads_numbers(row: Row, below: list[Row]) -> bool:
    """Whether the row has no number, but a word above a column of numbers."""
    for at, name in enumerate(() if any(map(is_number, row.cells)) else row.cells):
        cells = [other.cells[at] for other in below if at < len(other.cells) and other.cells[at].strip()]
        if label(name) not in _NO_NUMBER and 2 * sum(map(is_number, cells)) > len(cells):
            return True
    return False
