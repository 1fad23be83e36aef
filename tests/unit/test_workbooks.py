"""Excel workbooks, in and out."""

import datetime

import openpyxl
import pytest

from lexwalk import InputError
from lexwalk.loader.sources.reports import Problems
from lexwalk.service.tables import Table, TableOptions, pair_columns, text_column
from lexwalk.service.tables.out import opened, write_extended, write_table
from lexwalk.service.tables.term_input import read_cells

PAIRS = [("a", "b"), ("dog", "cat"), ("NA", 747), ("up", "down")]


@pytest.fixture
def book(tmp_path):
    def make(**sheets):
        made = openpyxl.Workbook()  # Its first sheet stays empty.
        for title, rows in sheets.items():
            sheet = made.create_sheet(title)
            for row in rows:
                sheet.append(row)
        made.save(tmp_path / "in.xlsx")
        return tmp_path / "in.xlsx"

    return make


@pytest.mark.parametrize(
    "rows", [PAIRS, PAIRS[1:], [("Pairs to score",), (), *PAIRS, (), ()], [(), *((None, *row) for row in PAIRS)]]
)
def test_a_sheet_is_read_like_a_csv(book, rows):
    assert Table(book(pairs=rows), pair_columns()).read().values == [["dog", "NA", "up"], ["cat", "747", "down"]]


def test_a_workbook_is_known_by_its_content(book, tmp_path):
    assert Table(book(pairs=PAIRS).rename(tmp_path / "in.csv"), pair_columns()).names == ["a", "b"]


def test_one_of_several_sheets_must_be_chosen(book):
    path = book(notes=[("text",), ("Hello",)], pairs=PAIRS)
    with pytest.raises(InputError, match=r"--sheet.*'notes', 'pairs'"):
        Table(path, text_column())
    with pytest.raises(InputError, match="no sheet 'absent'"):
        Table(path, text_column(), TableOptions(sheet="absent"))
    assert Table(path, text_column(), TableOptions(sheet="Notes")).read().values == [["Hello"]]
    assert Table(path, pair_columns()).names == ["a", "b"]  # The notes have too few columns to be meant.


def test_ratings_and_terms_come_from_workbooks(book, tiny):
    rated = [("a", "b", "score"), ("dog", "canine", 9), ("dog", "wolf", 8.5), ("wolf", "cat", 3)]
    assert tiny.evaluate(book(rated=rated), "path").spearman == pytest.approx(1)
    assert tiny.defuzzify(book(rated=[("word", "ann", "bo"), ("tiny", 1, 3)]), "size")[0].value == -0.6
    path = book(terms=[("term", "definition", "synonyms"), ("k8s", "software", None), (747, "a jet", "jumbo")])
    as_csv = path.with_suffix(".csv")
    as_csv.write_text("term,definition,synonyms\nk8s,software,\n747,a jet,jumbo\n")
    from_book, from_csv = (repr(read_cells(file, TableOptions(), Problems())) for file in (path, as_csv))
    assert from_book.replace("747", "'747'").replace("''", "'") == from_csv.replace("Line", "Row")


def test_a_written_workbook_has_numbers_and_no_formulas(book, tmp_path):
    table = Table(book(pairs=[("a", "b", "n", "day"), ("dog", "007", 1.5, datetime.date(2024, 1, 2))]), pair_columns())
    results = ((row, ["=1+1", float("nan"), 0.5]) for row in table.read().rows)
    write_extended(tmp_path / "out.xlsx", table, {"text": str, "none": float, "score": float}, results)
    sheet = openpyxl.load_workbook(tmp_path / "out.xlsx").active
    assert list(sheet.values)[1] == ("dog", "007", 1.5, "2024-01-02", "=1+1", None, 0.5)
    assert sheet["E2"].data_type == "s"


def test_plain_text_is_never_written_under_a_workbooks_name(tmp_path):
    with pytest.raises(InputError, match="no workbook"), opened(tmp_path / "synonyms.xlsx"):
        pass


@pytest.mark.parametrize("cell", ["x" * 32_768, "bell\a"], ids=["long", "control"])
def test_a_cell_that_excel_cannot_hold_is_refused(tmp_path, cell):
    with pytest.raises(InputError, match="cannot hold"):
        write_table(tmp_path / "out.xlsx", ["text"], [[cell]])
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("content", "message"),
    [(b"a,b\ndog,cat\n", "--format csv"), (b"PK\x03\x04cut", "as an Excel"), (b"\xd0\xcf\x11\xe0\xa1", r"\.xls work")],
)
def test_a_file_that_is_no_workbook_names_the_cause(tmp_path, content, message):
    (tmp_path / "in.xlsx").write_bytes(content)
    with pytest.raises(InputError, match=message):
        Table(tmp_path / "in.xlsx", pair_columns())


def test_a_cell_merged_over_rows_is_in_each_of_them(book):
    path = book(pairs=[("Pairs to score",), (), ("a", "b"), ("dog", "cat"), (None, "bone"), ("up", "down")])
    made = openpyxl.load_workbook(path)
    for cells in ("A1:B2", "A4:A5"):
        made["pairs"].merge_cells(cells)
    made.save(path)
    assert Table(path, pair_columns()).read().values == [["dog", "dog", "up"], ["cat", "bone", "down"]]


def test_a_formula_that_was_never_computed_is_refused(book):
    with pytest.raises(InputError, match=r"cell B3 .* never computed"):
        Table(book(pairs=[*PAIRS[:2], ("up", "=LOWER(A2)")]), pair_columns())
