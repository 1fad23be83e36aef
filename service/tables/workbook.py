"""Excel workbooks, through openpyxl."""

import datetime
import math
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, BinaryIO

from lexwalk.errors import InputError, LimitError
from lexwalk.service.tables.cells import to_json
from lexwalk.service.tables.formats import SAMPLE, Column, Row, TableOptions
from lexwalk.service.tables.grid import Grid

_MOST_ROWS, _MOST_COLUMNS, _LONGEST_CELL = 1_048_576, 16_384, 32_767
"""Excel's own limits."""
_MERGED, _NO_RESULT = re.compile(rb"mergeCell "), re.compile(rb"[/:]f>(?!<(?:\w+:)?v>[^<])")


class Workbook(Grid):
    """One sheet, held in memory. A formula gives its saved result, and a date its ISO text.

    A cell that is merged over several rows has its value in each.
    """

    format, unit, typed = "xlsx", "row", True

    def __init__(self, file: Path, name: str, options: TableOptions, columns: Sequence[Column]) -> None:
        super().__init__(file, name, options, columns)
        self._records = self._chosen_sheet()
        top = [row for row in self._records if not _is_blank(row)][:SAMPLE]
        if not top:
            raise self._empty()
        self.width = max(len(row.cells) for row in self._records)
        as_text = [Row(row.number, ["" if cell is None else str(cell) for cell in self._padded(row)]) for row in top]
        self._find_header(as_text)

    def count(self) -> int:
        return len(self._records)

    def _rows(self) -> Iterator[Row | None]:
        for row in self._records:
            if row.number > self.start:
                yield None if _is_blank(row) else Row(row.number, self._padded(row))

    def _padded(self, row: Row) -> list[Any]:
        return row.cells + [None] * (self.width - len(row.cells))

    def _could_hold_table(self, sheet: Any) -> bool:
        return any(len(row.cells) >= self._needed and not _is_blank(row) for row in _sheet_rows(sheet))

    def _chosen_sheet(self) -> list[Row]:
        """The sheet named with --sheet, or else the only visible one that has enough columns."""
        import openpyxl

        wanted = self.options.sheet
        try:
            with self.file.open("rb") as file, warnings.catch_warnings(action="ignore"):  # about styles and extensions
                # Only the slower reader knows of merged cells.
                merged, uncomputed = _has_xml(file, _MERGED), _has_xml(file, _NO_RESULT)
                sheets = openpyxl.load_workbook(file, read_only=not merged, data_only=True).worksheets
                names = [sheet.title for sheet in sheets]
                if wanted is None:
                    sheets = [sheet for sheet in sheets if sheet.sheet_state == "visible"]
                    sheets = [sheet for sheet in sheets if self._could_hold_table(sheet)] or sheets[:1]
                else:
                    sheets = [sheet for sheet in sheets if sheet.title.casefold() == str(wanted).casefold()]
                rows = list(_sheet_rows(sheets[0]))[self.options.skip :] if len(sheets) == 1 else []
                formula = _uncomputed_formula(file, sheets[0]) if uncomputed and len(sheets) == 1 else None
        except Exception as error:  # The zip, XML and workbook readers' errors have no common base.
            raise InputError(
                f"Cannot read {self.name} as an Excel workbook: {error}. Save it again as .xlsx or CSV, "
                "or if it is text, pass --format csv."
            ) from None
        if len(sheets) > 1 or (wanted is not None and not sheets):
            fault = "more than one sheet" if sheets else f"no sheet {wanted!r}"
            raise InputError(f"{self.name} has {fault}. Choose with --sheet, from {', '.join(map(repr, names))}.")
        if formula:
            raise InputError(
                f"The formula in cell {formula} of {self.name} was never computed, as when a script writes a "
                "workbook. Open the file in a spreadsheet and save it."
            )
        while rows and _is_blank(rows[-1]):
            rows.pop()
        return rows


def write_workbook(path: Path, names: Sequence[str] | None, rows: Iterable[Sequence[Any]]) -> None:
    """Write numbers as numbers, and text as text that is never a formula."""
    import openpyxl
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, WriteOnlyCell

    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()

    def cell(value: Any) -> Any:
        if isinstance(value, float):
            return value if math.isfinite(value) else None
        if value is None or (isinstance(value, int) and abs(value) < 10**15):  # Excel keeps 15 digits.
            return value
        value = value if isinstance(value, str) else to_json(value)
        if len(value) > _LONGEST_CELL or ILLEGAL_CHARACTERS_RE.search(value):
            raise InputError(
                f"An Excel cell cannot hold {value!r:.60}, which has a control character or over "
                f"{_LONGEST_CELL:,} characters. Write a .csv or .parquet file."
            )
        text = WriteOnlyCell(sheet, value)
        text.data_type = "s"
        return text

    try:
        if names:
            sheet.append(list(map(cell, names)))
        for number, cells in enumerate(rows, 1 + bool(names)):
            if number > _MOST_ROWS or len(cells) > _MOST_COLUMNS:
                raise LimitError(
                    f"An Excel sheet holds {_MOST_ROWS:,} rows and {_MOST_COLUMNS:,} columns. "
                    "Write a .csv or .parquet file."
                )
            sheet.append(list(map(cell, cells)))
    except BaseException:
        sheet.close()
        raise
    book.save(path)


def _sheet_rows(sheet: Any) -> Iterator[Row]:
    tops = {}
    if sheet.parent.read_only:
        sheet.reset_dimensions()  # Some programs record a wrong size, which would cut the table short.
    else:
        tops = {place: merged.start_cell.value for merged in sheet.merged_cells.ranges for place in merged.left}
    for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
        if tops and any(value is not None for value in values):  # A tall cell alone in its rows is one row.
            values = [tops.get((number, column), value) for column, value in enumerate(values, 1)]
        cells = list(map(_plain, values))
        while cells and cells[-1] in (None, ""):
            cells.pop()
        yield Row(number, cells)


def _has_xml(file: BinaryIO, pattern: re.Pattern[bytes]) -> bool:
    with zipfile.ZipFile(file) as book:
        return any(pattern.search(book.read(name)) for name in book.namelist() if "worksheets/" in name)


def _uncomputed_formula(file: BinaryIO, results: Any) -> str | None:
    """The first cell of a sheet whose formula has no saved result. One that gave empty text has the type "str"."""
    import openpyxl

    formulas = openpyxl.load_workbook(file, read_only=True)[results.title]
    formulas.reset_dimensions()
    for written, saved in zip(formulas.iter_rows(), results.iter_rows(), strict=False):
        for cell, result in zip(written, saved, strict=False):
            if cell.data_type == "f" and result.value is None and result.data_type != "str":
                return str(cell.coordinate)
    return None


def _plain(value: Any) -> Any:
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return str(value).removesuffix(" 00:00:00")
    return value.replace("_x000D_", "\r") if isinstance(value, str) else value  # Excel's escape for a carriage return


def _is_blank(row: Row) -> bool:
    return not any(str(cell).strip() for cell in row.cells if cell is not None)
