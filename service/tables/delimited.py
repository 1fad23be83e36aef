"""CSV and TSV. DuckDB detects the delimiter; the csv module splits the rows, as it keeps count of lines."""

import csv
import re
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain, dropwhile, islice
from pathlib import Path

from lexwalk.errors import InputError
from lexwalk.progress import say
from lexwalk.service.tables.formats import SAMPLE, Column, Row, TableOptions, database, is_number, literally
from lexwalk.service.tables.grid import TITLE_ROWS, Grid, filled

_MULTILINE_CELL = re.compile(r'(?<![^,;|\t\n])"(?=[^"]*\n)(?:[^"]|"")*+"(?![^,;|\t\n])')
_QUOTED_LINES = re.compile(r'^"(?:[^"]|"")*+"(?=[,;|\t]*$)', re.MULTILINE)


class Delimited(Grid):
    def __init__(self, file: Path, name: str, options: TableOptions, columns: Sequence[Column]) -> None:
        super().__init__(file, name, options, columns)
        csv.field_size_limit(2**31 - 1)  # The csv module has only this one limit, for the whole process.
        lines = _sample(line for _, line in self._lines())
        outline = re.findall(".*\n", _MULTILINE_CELL.sub('""', "".join(lines)))  # A cell's lines hide the delimiter.
        self.delimiter = options.delimiter or self._find_delimiter(outline, options.format == "tsv")
        self.format = "tsv" if self.delimiter == "\t" else "csv"
        self.quoted = (self.format == "csv" or self._finds_quoting(lines)) if options.quoted is None else options.quoted
        self._told_of_multiline_cell = False
        rows = list(islice((row for row in self.records() if filled(row)), SAMPLE))
        if not rows:
            raise self._empty()
        widths = Counter(len(row.cells) for row in rows)
        self.width = max(widths, key=lambda width: (width >= self._needed, widths[width], width))
        self._find_header(rows)
        if self.header:
            self.width = len(self.header)
        elif self._is_prose(rows):
            self.width = 1
        # A spreadsheet can end every line with delimiters.
        self.width = min(self.width, max(self._needed, *(filled(row)[-1] + 1 for row in rows)))
        self.header = self.header and self.header[: self.width]

    def _rows(self) -> Iterator[Row | None]:
        width = self.width
        for row in self.records():
            if row.last_line > row.number and self.options.quoted is None:
                self._check_for_swallowed_rows(row)
            if row.number <= self.start:
                continue
            if not "".join(row.cells).strip():
                yield None
            else:
                yield row if len(row.cells) == width else self._fitted(row)

    def _check_for_swallowed_rows(self, row: Row) -> None:
        """Two stray quotation marks make a valid cell of the rows between them. Refuse a cell that looks like that."""
        text = self.delimiter.join(row.cells)
        first, *others = [line for line in re.split("[\r\n]", text) if line.strip()] or [""]
        if '"' in text or not others:  # A doubled mark shows that a CSV writer made the cell.
            return
        lines = f"lines {row.number} to {row.last_line} of {self.name}"
        if self.width > 1:
            # A delimiter before a space is punctuation, unless the file puts a space before its cells.
            padded = any(cell.startswith(" ") for cell in (self.header or row.cells)[1:])
            split = re.compile(re.escape(self.delimiter) + "(?! )" * (not padded)).split
            numbered = is_number(split(first)[0])
            whole = [len(cells) >= self.width and is_number(cells[0]) == numbered for cells in map(split, others)]
            doubtful = len(split(first)) >= self.width and 2 * sum(whole) > len(whole)
        else:
            # Any line could be a row here. The signs are a mark that could mean inches, and a file written by hand.
            inches = text[-1].isnumeric() and not all(line[-1].isnumeric() for line in (first, *others))
            doubtful = inches or self._leaves_marks_unquoted
            if not (doubtful or self._told_of_multiline_cell):
                self._told_of_multiline_cell = True
                say(f"Reading {lines} as one quoted text. If each line is a text, pass --not-quoted.")
        if doubtful:
            raise InputError(
                f"Quotation marks make one row of {lines}, which look like separate rows. If the marks are part of "
                "the text, pass --not-quoted. If they do enclose one cell, pass --quoted."
            )

    @cached_property
    def _leaves_marks_unquoted(self) -> bool:
        """Whether a file of one column has a delimiter or a quotation mark where a CSV writer would have none."""
        outside = _QUOTED_LINES.sub("", "".join(_sample(line for _, line in self._lines())))
        return '"' in outside or any(self.delimiter in line.rstrip(self.delimiter) for line in outside.split("\n"))

    def _fitted(self, row: Row) -> Row:
        """Pad a short row. A long one keeps the surplus in its last cell."""
        cells, width = row.cells, self.width
        if len(cells) > width and filled(row)[-1] < width:
            return row._replace(cells=cells[:width])
        problem = f"It has {len(cells)} cell{'s' * (len(cells) != 1)} where the table has {width}."
        if len(cells) > width:
            cells = [*cells[: width - 1], self.delimiter.join(cells[width - 1 :])]
            return Row(row.number, cells, row.problem or problem * (width > 1))
        # Many writers leave off a row's empty last cells, so a short row is bad only if it cannot hold those needed.
        padded = cells + [""] * (width - len(cells))
        return Row(row.number, padded, row.problem or problem * (len(cells) < self._needed))

    def records(self) -> Iterator[Row]:
        """Every record as written, titles and header too. A quotation mark that is never closed costs only its line."""
        delimiter, lines = self.delimiter, self._lines()
        again: list[tuple[int, str]] = []
        while found := (again.pop() if again else next(lines, None)):
            number, line = found
            plain = line.rstrip("\r\n").split(delimiter)
            if not self.quoted or '"' not in line:
                yield Row(number, plain, "", "", number)
                continue
            taken: list[tuple[int, str]] = []
            try:
                text = chain([line], _continued(again, lines, taken))
                cells = next(
                    csv.reader(text, delimiter=delimiter, strict=True, skipinitialspace=f'{delimiter} "' in line)
                )
                if taken and len(cells) < self._needed:  # two stray marks, with whole rows between them
                    raise csv.Error
                yield Row(number, cells, last_line=number + len(taken))
            except csv.Error:
                again.extend(reversed(taken))
                # In `"Stop," he said`, the marks are part of the text.
                stray = line.count('"') % 2 or len(next(csv.reader([line[:SAMPLE]], delimiter=delimiter))) != len(plain)
                problem = "A quotation mark in it does not enclose a whole cell." * stray
                yield Row(number, plain, problem, last_line=number)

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
                if width > 1 and skipped <= min(TITLE_ROWS, len(lines) // 2):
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
        return _is_quoted_tsv([*top, *_sample(later)])

    def _is_prose(self, rows: list[Row]) -> bool:
        """Whether this is one text a line, whose commas are punctuation: a space follows most of them."""
        if self._needed > 1 or self.delimiter != "," or self.options.delimiter or self._columns[0].chosen is not None:
            return False
        spaced = [cell.startswith(" ") and not is_number(cell) for row in rows for cell in row.cells[1:]]
        numbered = all(is_number(row.cells[0]) for row in rows)
        return not numbered and 2 * sum(spaced) > len(spaced)


def _sample(lines: Iterator[str]) -> list[str]:
    """The first lines that are not blank, with Unix line ends, and any more that it takes to close a quoted cell."""
    lines = (line.rstrip("\r\n") + "\n" for line in lines if not line.isspace())
    top, more = list(islice(lines, SAMPLE)), []
    if "".join(top).count('"') % 2:
        for line in lines:
            more.append(line)
            if line.count('"') % 2:
                return top + more
    return top


def _continued(
    again: list[tuple[int, str]], lines: Iterator[tuple[int, str]], taken: list[tuple[int, str]]
) -> Iterator[str]:
    """The lines after this one, for a cell that spans several. Those handed out are noted in `taken`."""
    while found := (again.pop() if again else next(lines, None)):
        taken.append(found)
        yield found[1]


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
