import csv
import datetime
import json
import os
from contextlib import nullcontext
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexwalk import InputError
from lexwalk.service.tables import Column, Table, TableOptions, pair_columns, text_column
from lexwalk.service.tables.out import protect_inputs, write_extended, write_table

PAIRS = [("null", "NA"), ("true", "none"), ("dog", "cat")]
CLEAN = "a,b\nnull,NA\ntrue,none\ndog,cat\n"


@pytest.fixture
def table(tmp_path):
    def make(content, name="in.csv", columns=None, **options):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return Table(tmp_path / name, columns or pair_columns(), TableOptions(**options))

    return make


def values(table):
    return list(zip(*table.read().values, strict=True))


def extend(table, path):
    write_extended(path, table, {"score": float}, ((row, [0.5]) for row in table.read().rows))
    return path


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("in.csv", CLEAN),
        ("in.csv", CLEAN.removeprefix("a,b\n")),
        ("in.csv", CLEAN.replace(",", ";")),
        ("in.csv", "\ufeff" + CLEAN),
        ("in.csv", CLEAN.replace("\n", "\r\n")),
        ("in.csv", CLEAN.replace("\n", "\r")),
        ("in.csv", "\n" + CLEAN.replace("NA\n", "NA\n\n,\n") + "\n"),
        ("in.csv", "Pairs to score\n\n" + CLEAN),
        ("in.csv", "Pairs to score,\n" + CLEAN),
        ("in.csv", "Pairs to score\n\n" + CLEAN.removeprefix("a,b\n")),
        ("in.csv", "null,2024-01-02,NA\ntrue,2024-01-03,none\ndog,2024-01-04,cat"),
        ("in.csv", "Pairs, to score\n" + CLEAN.replace(",", ";")),
        ("in.csv", CLEAN.replace("\n", ",,\n")),
        ("in.csv", "Details,,Notes\na,b,note\n" + CLEAN.removeprefix("a,b\n").replace("\n", ",x\n")),
        ("in.csv", "Word 2,id,Word 1\nNA,1,null\nnone,2,true\ncat,3,dog"),
        ("in.csv", "cue,reply,rating\nnull,NA,1\ntrue,none,2\ndog,cat,3"),
        ("in.csv", "1,null,NA\n2,true,none\n3,dog,cat"),
        ("in.tsv", CLEAN.replace(",", "\t")),
        ("in.tsv", '"a"\t"b"\n"null"\t"NA"\n"true"\t"none"\n"dog"\t"cat"\n'),
        ("in.txt", CLEAN.replace(",", "\t")),
        ("in.txt", CLEAN.replace(",", " ")),
        ("[it's].csv", CLEAN),
        ("in.jsonl", "".join(json.dumps({"a": a, "b": b}) + "\n" for a, b in PAIRS)),
        ("in.jsonl", "".join(json.dumps(pair) + "\n\n" for pair in PAIRS)),
        ("in.json", json.dumps([{"a": a, "b": b} for a, b in PAIRS], indent=2)),
    ],
)
def test_every_form_gives_the_clean_files_pairs(table, name, content):
    assert values(table(content, name)) == PAIRS


def test_a_first_row_that_may_be_a_header_is_kept_and_mentioned(table, capsys):
    assert values(table("left,right\nup,down\n")) == [("left", "right"), ("up", "down")]
    assert "--header" in capsys.readouterr().err
    assert values(table("left,right\nup,down\n", header=True)) == [("up", "down")]
    assert values(table("a,b\nup,down\n", header=False)) == [("a", "b"), ("up", "down")]


def test_lines_of_text_are_never_split_or_taken_for_a_header(table):
    lines = ["word", 'She said, "no', "a;b"]
    assert table("\n".join(lines), "in.txt", text_column()).read().values == [lines]


def test_a_header_shows_that_a_file_with_no_suffix_is_a_table(table):
    assert values(table("id;Text\n1;Hello, word\n", "in", text_column())) == [("Hello, word",)]
    assert values(table("Hello, word\n", "in", text_column())) == [("Hello, word",)]


def test_commas_in_a_table_of_one_column_are_text(table):
    assert values(table("text\nYes, I do\nNo, thanks\n", columns=text_column())) == [("Yes, I do",), ("No, thanks",)]
    assert values(table("Yes, I do\nNo, thanks\n", "in.tsv", text_column())) == [("Yes, I do",), ("No, thanks",)]


def test_columns_are_chosen_by_name_or_position(table):
    content = "x,y,z\np,q,r\n"
    assert values(table(content, columns=pair_columns("z", "1"))) == [("r", "p")]
    assert values(table(content, columns=[Column("Y"), Column(usual=("w",), required=False)])) == [("q", None)]
    with pytest.raises(InputError, match=r"no column 'w'.*x, y, z"):
        table(content, columns=pair_columns("x", "w"))


def test_quotation_marks_in_a_tsv_swallow_no_rows(table, tmp_path):
    content = 'a\tb\n"He left\tShe said "no"\nplain\trow\nand stayed"\t"Yes"\n'
    found = table(content, "in.tsv")
    assert values(found) == [('"He left', 'She said "no"'), ("plain", "row"), ('and stayed"', '"Yes"')]
    assert extend(found, tmp_path / "out.tsv").read_text() == content.replace("\n", "\t0.5\n").replace(
        "0.5", "score", 1
    )


def test_the_sts_benchmark_keeps_all_its_rows(ratings):
    rows = Table(ratings / "sentences" / "stsb-test.tsv", pair_columns()).read().rows
    assert len(rows) == 1379 and not any(row.problem for row in rows)


def test_bad_rows_keep_their_place_and_line_number(table):
    found = table('a,b\nshort\n"two\nlines",fine\nthree,cells,here\n"open,quote\ndog,cat\n')
    assert [(row.number, bool(row.problem)) for row in found.read().rows] == [
        (2, True),
        (3, False),
        (5, True),
        (6, True),
        (7, False),
    ]
    assert values(found)[1::3] == [("two\nlines", "fine"), ("dog", "cat")]
    assert values(table('{"a": "x", "b": 747}\n{oops\n', "in.jsonl")) == [("x", "747"), (None, None)]


@pytest.mark.parametrize(
    ("content", "name", "message"),
    [
        ("", "in.csv", "empty"),
        ("dog\ncat\n", "in.csv", "1 column.*--delimiter"),
        ("a,b\ncafé,tea\n".encode("cp1252"), "in.csv", "--encoding"),
        (CLEAN.encode("utf-16"), "in.csv", "--encoding"),
        (CLEAN, "in.parquet", "as Parquet"),
        (CLEAN, "in.jsonl", "no JSON records"),
    ],
)
def test_an_unreadable_file_names_the_cause(table, content, name, message):
    with pytest.raises(InputError, match=message):
        table(content, name).read()


def test_options_override_detection(table):
    content = "Some notes, and more\nx y\ncafé tea\n".encode("cp1252")
    assert values(table(content, delimiter=" ", skip=1, header=True, encoding="cp1252")) == [("café", "tea")]


def test_a_name_is_neither_a_pattern_nor_a_url(tmp_path):
    pq.write_table(pa.table({"a": ["wrong"], "b": ["file"]}), tmp_path / "a.parquet")
    pq.write_table(pa.table({"a": ["dog"], "b": ["cat"]}), tmp_path / "[a].parquet")
    assert values(Table(tmp_path / "[a].parquet", pair_columns())) == [("dog", "cat")]
    with pytest.raises(InputError, match="There is no file"):
        Table("nowhere://pairs.parquet", pair_columns())


def test_other_columns_stay_as_typed(table, tmp_path):
    found = table("id,a,b,score\n007,dog,cat,1.50\n")
    assert extend(found, tmp_path / "out.csv").read_text() == "id,a,b,score,score_2\n007,dog,cat,1.50,0.5\n"
    expected = {"id": "007", "a": "dog", "b": "cat", "score": "1.50", "score_2": 0.5}
    assert json.loads(extend(found, tmp_path / "out.jsonl").read_text()) == expected
    assert pq.read_table(extend(found, tmp_path / "out.parquet")).to_pylist() == [expected]
    line = '{"a": "=x", "b": "y", "big": 123456789012345678901234567890, "n": 1.50, "deep": {"k": [1]}'
    found = table(line + "}", "in.jsonl")
    assert extend(found, tmp_path / "out.jsonl").read_text() == line + ',"score":0.5}\n'
    assert str(pq.read_table(extend(found, tmp_path / "out.parquet"))["big"][0]) == "123456789012345678901234567890"


def test_parquet_columns_keep_their_types(tmp_path):
    kept = {"day": [datetime.date(2024, 1, 2)], "cost": [Decimal("1.50")], "tags": [["x"]], "n": pa.array([7], "int16")}
    source = pa.table({"a": ["=dog"], "b": ["cat"], **kept})
    pq.write_table(source, tmp_path / "in.parquet")
    found = Table(tmp_path / "in.parquet", pair_columns())
    assert pq.read_table(extend(found, tmp_path / "out.parquet")).equals(source.append_column("score", [[0.5]]))
    assert extend(found, tmp_path / "out.csv").read_text().endswith('\'=dog,cat,2024-01-02,1.50,"[""x""]",7,0.5\n')


@pytest.mark.parametrize("suffix", ["csv", "parquet"])
def test_a_folder_is_its_parts_in_order(tmp_path, suffix):
    for part in (10, 2):
        write_table(tmp_path / f"part.{part}.{suffix}", ["a", "b"], [[f"a{part}", "b"]])
    (tmp_path / "_SUCCESS").touch()
    assert values(Table(tmp_path, pair_columns())) == [("a2", "b"), ("a10", "b")]


@pytest.mark.parametrize("delimiter", [",", "\t"])
def test_formulas_are_escaped_and_numbers_are_not(tmp_path, delimiter):
    path = tmp_path / ("out.csv" if delimiter == "," else "out.tsv")
    write_table(path, ["=h", *"bcdefg"], [["=1+1", "@SUM(A1)", " +cmd", "-2+3", "-0.5", -3, "plain"]])
    header, row = csv.reader(path.read_text().splitlines(), delimiter=delimiter)
    assert (header[0], row) == ("'=h", ["'=1+1", "'@SUM(A1)", "' +cmd", "'-2+3", "-0.5", "-3", "plain"])


def test_a_carriage_return_in_a_cell_starts_no_row(tmp_path):
    write_table(tmp_path / "out.csv", ["a"], [["x\r=1+1"]])
    assert (tmp_path / "out.csv").read_bytes() == b'a\n"x\r=1+1"\n'


@pytest.mark.parametrize("suffix", ["csv", "jsonl", "parquet"])
def test_a_failed_write_leaves_the_old_file(tmp_path, suffix):
    def rows():
        yield ["dog"]
        raise KeyboardInterrupt

    (path := tmp_path / f"out.{suffix}").write_text("old")
    with pytest.raises(KeyboardInterrupt):
        write_table(path, ["word"], rows())
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "old")


_CELL = st.text('ab ,;|"\r\n\té', max_size=8).map(lambda text: f"x{text}")


@given(rows=st.lists(st.tuples(_CELL, _CELL), min_size=1, max_size=6))
def test_what_the_csv_module_writes_is_read_back(tmp_path_factory, rows):
    path = tmp_path_factory.mktemp("table") / "in.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("a", "b"), *rows])
    assert values(Table(path, pair_columns(), TableOptions(quoted=True))) == rows


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("in.csv", "Nice, quick\nNice, but slow, sadly\nBad\n", ["Nice, quick", "Nice, but slow, sadly", "Bad"]),
        ("in.csv", "1, Nice\n2, Slow\n3, Bad, sadly\n", [" Nice", " Slow", None]),
        ("in.csv", "name,feedback\nAnn,Nice\nBob,Slow\n", ["Nice", "Slow"]),
        ("in.csv", ",0\n0,dog\n1,cat\n", ["dog", "cat"]),
        ("in.txt", "Question, please\nAnother\n", ["Question, please", "Another"]),
        ("piped", '["dog", "cat"]', ["dog", "cat"]),
        ("piped", '[\n  "dog",\n  "cat"\n]\n', ["dog", "cat"]),
    ],
)
def test_a_list_of_texts_loses_no_row_and_no_part_of_one(table, name, content, expected):
    assert table(content, name, text_column()).read().values == [expected]


def test_a_tsv_whose_first_quoted_cell_is_far_down(table):
    content = "a\tb\n" + "dog\tcat\n" * 1500 + '"say ""hi"""\t"two\nlines"\n'
    assert values(table(content, "in.tsv"))[1499:] == [("dog", "cat"), ('say "hi"', "two\nlines")]


def test_a_doubtful_header_is_announced(table, capsys):
    table("label\ndog\n", columns=text_column())
    assert "--no-header" in capsys.readouterr().err


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("cell", ["One line, of many.\n" * 10_000, "two\r\nlines", "Hi\nthanks, bye"], ids=len)
def test_a_quoted_cell_is_read_as_written(table, delimiter, cell):
    content = f'a{delimiter}b\r\ndog{delimiter}"{cell}"\r\ncat{delimiter}mouse\r\n'
    assert values(table(content)) == [("dog", cell), ("cat", "mouse")]


@pytest.mark.parametrize("row", ["{text}", "{id},{text}", "{text},{id}", "{id};{text};5", "{id}, {text}"])
def test_two_stray_quotation_marks_swallow_no_rows(table, row):
    texts = ['"Great service', "Fine", 'I ordered the 12"', "Good"]
    lines = [row.format(id="id", text="text"), *(row.format(id=at, text=text) for at, text in enumerate(texts))]
    with pytest.raises(InputError, match=r"lines 2 to 4.*--not-quoted"):
        table("\n".join(lines), columns=text_column()).read()
    assert [text.strip() for (text,) in values(table("\n".join(lines), columns=text_column(), quoted=False))] == texts
    assert len(values(table("\n".join(lines), columns=text_column(), quoted=True))) == 2


def test_stray_quotation_marks_after_numbers_swallow_no_rows(table):
    with pytest.raises(InputError, match="--not-quoted"):
        table('text\n"Order 66\nFine\nI ordered the 12"\nGood', columns=text_column()).read()


def test_stray_quotation_marks_in_a_column_written_by_hand_swallow_no_rows(table):
    with pytest.raises(InputError, match=r"lines 2 to 4.*--not-quoted"):
        table('text\n"Great service\nFine\nThey said it was free"\nLate, but good', columns=text_column()).read()
    saved = 'text\n"Great service\nFine"\n"Late, but good"\nOK\n'
    assert values(table(saved, columns=text_column())) == [("Great service\nFine",), ("Late, but good",), ("OK",)]


@pytest.mark.parametrize(("content", "refused"), [("dog\ncat\n", True), (",dog,cat\n", False)])
def test_an_output_that_is_piped_in_is_refused(tmp_path, monkeypatch, content, refused):
    (path := tmp_path / "words.csv").write_text(content, "utf-8", newline="")
    source, sink = os.pipe()
    os.write(sink, b"dog\ncat\n")
    os.close(sink)
    with os.fdopen(source, encoding="utf-8") as piped:
        monkeypatch.setattr("sys.stdin", piped)
        with pytest.raises(InputError, match="is an input") if refused else nullcontext():
            protect_inputs(path, "-")
        assert piped.read() == "dog\ncat\n"
