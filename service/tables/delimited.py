"""CSV and TSV. DuckDB detects the delimiter; the csv module splits the rows, as it keeps count of lines."""

import csv
import re
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, dropwhile, islice
from pathlib import Path

from lexwalk.errors import InputError
from lexwalk.progress import say
from lexwalk.service.tables.formats import (
    SAMPLE,
    Column,
    Row,
    Source,
    TableOptions,
    database,
    is_number,
    label,
    literally,
)

_LABEL = re.compile(
    r"(word|term|text|sentence|phrase|question|answer|query|response|comment|item|source|target|col|column)[12ab]?"
    r"|id|score|label|title|description|category|note|notes"
)
_NO_NUMBER = ("", "na", "nan", "null", "none")
_TITLE_ROWS = 10


class Delimited(Source):
    def __init__(self, file: Path, name: str, options: TableOptions, columns: Sequence[Column]) -> None:
        super().__init__(file, name, options)
        self._columns = columns
        self._needed = sum(column.required for column in columns)
        lines = list(islice((line for _, line in self._lines() if not line.isspace()), SAMPLE))
        self.delimiter = options.delimiter or self._find_delimiter(lines, options.format == "tsv")
        self.format = "tsv" if self.delimiter == "\t" else "csv"
        self.quoted = (self.format == "csv" or self._finds_quoting(lines)) if options.quoted is None else options.quoted
        rows = list(islice((row for row in self._records() if _filled(row)), SAMPLE))
        if not rows:
            raise self._empty()
        widths = Counter(len(row.cells) for row in rows)
        self.width = max(widths, key=lambda width: (width >= self._needed, widths[width], width))
        title, headed = self._find_top(rows)
        if title:
            say(f"Skipped the title above line {rows[title].number} of {name}.")
        header = rows[title] if headed else None
        self._start = rows[title].number - (not headed) if title or headed else 0
        if header:
            self.width = len(header.cells)
            if self.width == 1 and options.header is None and self._could_be_data(header.cells[0]):
                say(
                    f"Reading {header.cells[0]!r} as the name of the column in {name}. If it is data, pass --no-header."
                )
        elif options.header is None and not any(map(is_number, rows[title].cells)):
            say(f"Reading line {rows[title].number} of {name} as data. If it names the columns, pass --header.")
        if not header and self._is_prose(rows):
            self.width = 1
        # A spreadsheet can end every line with delimiters.
        self.width = min(self.width, max(self._needed, *(_filled(row)[-1] + 1 for row in rows)))
        self.header = header.cells[: self.width] if header else None

    def _rows(self) -> Iterator[Row | None]:
        width = self.width
        for row in self._records():
            if row.number <= self._start:
                continue
            if not "".join(row.cells).strip():
                yield None
            else:
                yield row if len(row.cells) == width else self._fitted(row)

    def _fitted(self, row: Row) -> Row:
        """Pad a short row. A long one keeps the surplus in its last cell."""
        cells, width = row.cells, self.width
        if len(cells) > width and _filled(row)[-1] < width:
            return row._replace(cells=cells[:width])
        problem = f"It has {len(cells)} cell{'s' * (len(cells) != 1)} where the table has {width}."
        if len(cells) > width:
            cells = [*cells[: width - 1], self.delimiter.join(cells[width - 1 :])]
            return Row(row.number, cells, row.problem or problem * (width > 1))
        # Many writers leave off a row's empty last cells, so a short row is bad only if it cannot hold those needed.
        padded = cells + [""] * (width - len(cells))
        return Row(row.number, padded, row.problem or problem * (len(cells) < self._needed))

    def _records(self) -> Iterator[Row]:
        """Every record. A quotation mark that is never closed costs only its own line."""
        delimiter, lines = self.delimiter, self._lines()
        again: list[tuple[int, str]] = []
        while found := (again.pop() if again else next(lines, None)):
            number, line = found
            plain = line.removesuffix("\n").split(delimiter)
            if not self.quoted or '"' not in line:
                yield Row(number, plain)
                continue
            taken: list[tuple[int, str]] = []
            try:
                text = chain([line], _continued(again, lines, taken))
                cells = next(
                    csv.reader(text, delimiter=delimiter, strict=True, skipinitialspace=f'{delimiter} "' in line)
                )
                if taken and len(cells) < self._needed:  # two stray marks, with whole rows between them
                    raise csv.Error
                yield Row(number, cells)
            except csv.Error:
                again.extend(reversed(taken))
                # In `"Stop," he said`, the marks are part of the text.
                stray = line.count('"') % 2 or len(next(csv.reader([line[:SAMPLE]], delimiter=delimiter))) != len(plain)
                yield Row(number, plain, "A quotation mark in it does not enclose a whole cell." * stray)

    def _find_delimiter(self, lines: list[str], tabs: bool) -> str:
        usual = "\t" if tabs else ","
        if not lines or (set(lines[0]) & set(",;|\t") <= {usual} and self._names_columns(lines[0].split(usual))):
            return usual
        if 2 * sum("\t" in line for line in lines) > len(lines) or (tabs and any("\t" in line for line in lines)):
            return "\t"
        with tempfile.TemporaryDirectory(prefix="lexwalk-") as folder:
            sample = Path(folder, "sample.csv")
            sample.write_text("".join(lines), "utf-8")
            # First as a regular table, then as one with short rows, then as one with stray quotation marks.
            for padding, quote in ((False, '"'), (True, '"'), (True, "")):
                try:
                    with database("detect the delimiter") as connection:
                        found, width, skipped = connection.execute(
                            "SELECT Delimiter, len(Columns), SkipRows FROM sniff_csv($file, null_padding = $padding,"
                            " quote = $quote, escape = $quote, comment = '', all_varchar = true)",
                            {"file": literally(sample), "padding": padding, "quote": quote},
                        ).fetchone()
                except InputError:
                    continue
                if width > 1 and skipped <= min(_TITLE_ROWS, len(lines) // 2):
                    # Commas in a TSV of one column are text, unless they part the names in its header.
                    named = self._names_columns(lines[skipped].split(found))
                    return str(found) if self._needed > 1 or named or (not tabs and found == ",") else usual
        # Lists of rated words are often published with a space between the cells.
        widths = {len(line.strip().split(" ")) for line in lines}
        return " " if self._needed > 1 and widths in ({self._needed}, {self._needed + 1}) else usual

    def _finds_quoting(self, top: list[str]) -> bool:
        """Whether a TSV has quoted cells. The first quotation mark can be far down."""
        if any('"' in line for line in top):
            return _is_quoted_tsv(top)
        later = dropwhile(lambda line: '"' not in line, (line for _, line in self._lines()))
        return _is_quoted_tsv([*top, *islice(later, SAMPLE)])

    def _is_prose(self, rows: list[Row]) -> bool:
        """Whether this is one text a line, whose commas are its own: their number varies, and a space follows them."""
        if self._needed > 1 or self.delimiter != "," or self.options.delimiter or self._columns[0].chosen is not None:
            return False
        spaced = [cell.startswith(" ") and not is_number(cell) for row in rows for cell in row.cells[1:]]
        numbered = all(is_number(row.cells[0]) for row in rows)
        return not numbered and len({len(row.cells) for row in rows}) > 1 and 2 * sum(spaced) > len(spaced)

    def _could_be_data(self, name: str) -> bool:
        """A list of words can start with "label" or "answer"."""
        return self._columns[0].chosen is None and label(name) not in ("text", "word", "sentence")

    def _find_top(self, rows: list[Row]) -> tuple[int, bool]:
        """How many rows are a title, and whether the next is a header.

        A row that does not fill the table is a title only above a header or a blank line. Otherwise it is a bad row.
        """
        title = 0
        for at, row in enumerate(rows[:_TITLE_ROWS]):
            below, filled = rows[at + 1 :], len(_filled(row))
            spaced = bool(below) and below[0].number > row.number + 1
            above_names = bool(below) and self._names_columns(below[0].cells)
            if self.width > 1:
                thin = filled == 1 or len(row.cells) < self.width or (filled < self.width and above_names)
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
        usual = {label(name) for column in self._columns for name in column.usual}
        known = sum(name in usual or bool(_LABEL.fullmatch(name)) for name in labels)
        # One such name could be a word to score, unless there are columns to spare.
        return known >= max(self._needed, 1 + (len(cells) > 1 and self._needed > 1))


def _continued(
    again: list[tuple[int, str]], lines: Iterator[tuple[int, str]], taken: list[tuple[int, str]]
) -> Iterator[str]:
    """The lines after this one, for a cell that spans several. Those handed out are noted in `taken`."""
    while found := (again.pop() if again else next(lines, None)):
        taken.append(found)
        yield found[1]


def _filled(row: Row) -> list[int]:
    return [at for at, cell in enumerate(row.cells) if cell.strip()]


def _heads_numbers(row: Row, below: list[Row]) -> bool:
    """Whether the row has no number, but a word above a column of numbers."""
    for at, name in enumerate(() if any(map(is_number, row.cells)) else row.cells):
        cells = [other.cells[at] for other in below if at < len(other.cells) and other.cells[at].strip()]
        if label(name) not in _NO_NUMBER and 2 * sum(map(is_number, cells)) > len(cells):
            return True
    return False


def _is_quoted_tsv(lines: list[str]) -> bool:
    """Whether a CSV writer made this: quotation marks only enclose cells, and are needed or on every line."""
    text = "".join(lines)
    enclosed = re.compile(r'(?<![^\t\n])"((?:[^"]|"")*+)"(?![^\t\n])')
    cells = enclosed.findall(text)
    if not cells or '"' in enclosed.sub("", text):
        return False
    # A cell that would hold whole rows is two stray marks.
    if any("\n" in cell and "\t" in cell for cell in cells):
        return False
    return len(cells) >= len(lines) or any(mark in cell for cell in cells for mark in '"\t\n')
