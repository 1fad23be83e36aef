"""An output that names an input: the file gains columns and keeps all else, or it is refused."""

import json
import os
import sys

import openpyxl
import pandas as pd
import pytest
from typer.testing import CliRunner

from lexwalk import InputError
from lexwalk.service.cli import app
from lexwalk.service.tables import Table, TableOptions, pair_columns, text_column
from lexwalk.service.tables.out import protect_inputs, write_extended, write_table


@pytest.fixture
def run(tiny_snapshot):
    def invoke(*arguments):
        return CliRunner().invoke(app, ["--snapshot", *map(str, (tiny_snapshot.folder, *arguments))])

    return invoke


def extend(path, columns=None, name="score", **options):
    table = Table(path, columns or pair_columns(), TableOptions(**options))
    write_extended(path, table, {name: float}, ((row, [0.5]) for row in table.read().rows))


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        (
            "in.csv",
            '\ufeffPairs\r\n\r\na;b;tel\r\n"dog";cat;+44 20\r\n\r\n;;\r\nlone\r\ncat;dog\r\n"x\r\ny";z;=1+1',
            '\ufeffPairs\r\n\r\na;b;tel;score\r\n"dog";cat;+44 20;0.5\r\n\r\n;;\r\nlone\r\ncat;dog;;0.5\r\n'
            '"x\r\ny";z;=1+1;0.5',
        ),
        ("in.csv", "a,b\ndog,cat\ndog,cat,3\ncat,dog\n", "a,b,,score\ndog,cat,,0.5\ndog,cat,3\ncat,dog,,0.5\n"),
        ("in.csv", 'dog,cat\r"open,cat\rcat,dog\n', 'dog,cat,0.5\r"open,cat\rcat,dog,0.5\n'),
        ("in.csv", 'a\tb\tscore\n-ing\t"x\t1.50\n', 'a\tb\tscore\tscore_2\n-ing\t"x\t1.50\t0.5\n'),
        ("in.txt", "dog cat\ncat dog\n", "dog cat 0.5\ncat dog 0.5\n"),
        (
            "in.jsonl",
            '{"a": "x", "b": "y", "n": NaN} \r\n\r\n{oops\r\n{}',
            '{"a": "x", "b": "y", "n": NaN,"score":0.5} \r\n\r\n{oops\r\n{"score":0.5}',
        ),
        ("in.jsonl", '["x", "y", 1.50]\n["x", "y"]\n', '["x", "y", 1.50,0.5]\n["x", "y",null,0.5]\n'),
        (
            "in.json",
            '[\n {\n  "a": "x", "b": "]", "n": 1.50\n },\n 7\n]\n',
            '[\n {\n  "a": "x", "b": "]", "n": 1.50,"score":0.5\n },\n 7\n]\n',
        ),
    ],
)
def test_a_file_keeps_every_byte(tmp_path, name, before, after):
    (path := tmp_path / name).write_bytes(before.encode())
    extend(path)
    assert path.read_bytes() == after.encode()


@pytest.mark.parametrize(
    ("written", "given", "mark"),
    [("cp1252", "cp1252", ""), ("utf-16-be", "utf-16", "\ufeff"), ("utf-16-le", "utf-16", "\ufeff")],
)
def test_a_file_keeps_its_encoding_and_its_skipped_lines(tmp_path, written, given, mark):
    (path := tmp_path / "in.csv").write_bytes(f"{mark}x,y,z\na,b\ncafé,tea\n".encode(written))
    extend(path, encoding=given, skip=1)
    assert path.read_bytes() == f"{mark}x,y,z\na,b,score\ncafé,tea,0.5\n".encode(written)


def test_a_list_of_lines_gains_a_header(tmp_path):
    (path := tmp_path / "in.txt").write_bytes("\ufeff+1, yes\r\n\r\nno\r\n".encode())
    extend(path, text_column())
    assert path.read_bytes() == "\ufefftext\tscore\r\n+1, yes\t0.5\r\n\r\nno\t0.5\r\n".encode()


def test_parquet_keeps_what_pandas_notes(tmp_path):
    frame = pd.DataFrame({"a": pd.Categorical(["dog"]), "b": "cat", "took": pd.to_timedelta([3], "s")}, index=[7])
    frame["at"] = pd.Timestamp("2024-01-02", tz="Europe/Paris")
    frame.to_parquet(path := tmp_path / "in.parquet")
    before = pd.read_parquet(path)
    extend(path)
    pd.testing.assert_frame_equal(pd.read_parquet(path), before.assign(score=0.5))


@pytest.mark.parametrize(
    ("name", "content", "options"),
    [
        ("in.csv", b"Yes, I would\nNo, thanks\n", {}),
        ("in.txt", b"one\ntwo\tthree\n", {}),
        ("in.jsonl", b'"dog"\n"cat"\n', {}),
        ("in.csv", b"text\ndog\n", {"encoding": "cp1252", "name": "Łódź"}),
        ("in.csv", b"text\n\x87\x90\n", {"encoding": "cp932"}),  # one of two codes for the same character
    ],
)
def test_what_cannot_be_kept_whole_is_refused(tmp_path, name, content, options):
    (path := tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match="in place"):
        extend(path, text_column(), **options)
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], content)


def test_a_workbook_and_a_folders_part_are_not_replaced(tmp_path, run):
    write_table(book := tmp_path / "in.xlsx", ["a", "b"], [["dog", "cat"]])
    assert "in place" in run("score", "--pairs", book, "-o", book).stderr
    assert list(openpyxl.load_workbook(book).active.values) == [("a", "b"), ("dog", "cat")]
    (folder := tmp_path / "parts").mkdir()
    (part := folder / "part.0.csv").write_text("a,b\ndog,cat\n")
    assert "is an input" in run("score", "--pairs", folder, "-o", part).stderr
    assert part.read_text() == "a,b\ndog,cat\n"


def test_dedupe_through_a_link_keeps_the_file_and_the_link(tmp_path, run):
    (path := tmp_path / "in.csv").write_text("Answers\n\ntel;answer\n+44 20;a dog\n+44 21;A dog\n")
    (link := tmp_path / "link.json").symlink_to(path)
    assert run("dedupe", path, "-o", link).exit_code == 0 and link.is_symlink()
    assert path.read_text() == (
        "Answers\n\ntel;answer;group;representative;score\n+44 20;a dog;0;a dog;1.0\n+44 21;A dog;0;a dog;1.0\n"
    )


@pytest.mark.parametrize("alias", [None, os.symlink, os.link])
@pytest.mark.parametrize(
    ("command", "name"),
    [
        (["matrix"], "in.csv"),
        (["matrix", "-"], "in.csv"),
        (["defuzzify", "-c", "size"], "in.csv"),
        (["index"], "in.csv"),
        (["plot", "scores"], "in.svg"),
        (["plot", "divergences"], "in.svg"),
    ],
)
def test_a_result_never_replaces_its_input(tmp_path, run, command, name, alias):
    (path := tmp_path / name).write_text(content := "word,rating\ndog,1\n")
    output = tmp_path / ".." / tmp_path.name / name
    if alias:
        alias(path, output := tmp_path / f"other-{name}")
    result = run(*command, path, "-o", output)
    assert (result.exit_code, path.read_text()) == (1, content) and "is an input" in result.stderr


def test_the_file_behind_standard_input_is_an_input(tmp_path, monkeypatch):
    (path := tmp_path / "in.json").write_text(json.dumps(["dog"]))
    with path.open() as redirected, pytest.raises(InputError, match="is an input"):
        monkeypatch.setattr(sys, "stdin", redirected)
        protect_inputs(path, "-")
