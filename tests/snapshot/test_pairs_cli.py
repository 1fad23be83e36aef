import csv
import io
import json

import pytest

from lexwalk import Measure
from lexwalk.layout import figure


def rows(text, delimiter=","):
    return list(csv.DictReader(io.StringIO(text), delimiter=delimiter))


def test_one_pair_prints_the_clients_score(cli, lw):
    assert cli("score", "coast", "shore").stdout == f"{figure(lw.score('coast', 'shore'))}\n"
    shown = json.loads(cli("compare", "-", "A puppy ran.", "--json", input="A dog ran.\n").stdout)
    assert shown["score"] == lw.compare("A dog ran.", "A puppy ran.")


def test_options_of_one_pair_reach_the_client(cli, lw):
    assert cli("score", "violin", "vioiln").exit_code == 1
    assert cli("score", "violin", "vioiln", "--correct").stdout == "1.000\n"
    context = "We fished from the bank of the river."
    expected = lw.score("bank", "shore", context=(context, None))
    assert cli("score", "bank", "shore", "--context-a", context).stdout == f"{figure(expected)}\n"
    assert cli("compare", "A dog ran.", "A cat ran.", "--explain").stdout == f"{lw.align('A dog ran.', 'A cat ran.')}\n"


def test_a_file_gains_a_column_and_keeps_its_bad_rows(cli, lw):
    result = cli("score", "--pairs", "-", "-m", "wup", input="id,a,b\n007,coast,shore\n\n8,violin,vioiln\n9\n")
    assert [(row["id"], row["score"]) for row in rows(result.stdout)] == [
        ("007", repr(lw.score("coast", "shore", Measure("wup")))),
        ("8", ""),
        ("9", ""),
    ]
    assert "Line 4: 'vioiln'" in result.stderr and "Line 5: It has 1 cell" in result.stderr
    assert "No score for 2 lines" in result.stderr and result.exit_code == 0


def test_one_bad_row_in_a_thousand_sentence_pairs(cli, lw, tmp_path):
    pairs = [(f"I saw {number} dogs.", "I saw 7 puppies.") for number in range(1000)]
    pairs[499] = ("?!", "I saw 7 puppies.")
    (tmp_path / "in.tsv").write_text("".join(f"{a}\t{b}\n" for a, b in pairs))
    result = cli("compare", "--pairs", tmp_path / "in.tsv", "--json")
    found = json.loads(result.stdout)
    assert [(row["a"], row["b"]) for row in found] == pairs
    assert [at for at, row in enumerate(found) if row["score"] is None] == [499] and "Line 500" in result.stderr
    assert found[7]["score"] == pytest.approx(lw.compare(*pairs[7]))


def test_a_file_can_be_scored_in_place(cli, tmp_path):
    (path := tmp_path / "pairs.csv").write_text("a,b\ndog,dog\n")
    assert cli("score", "--pairs", path, "-o", path, "--score-column", "related").stdout == ""
    assert path.read_text() == "a,b,related\ndog,dog,1.0\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["score", "dog"], "two arguments"),
        (["score", "dog", "cat", "--pairs", "-"], "two arguments"),
        (["score", "dog", "cat", "-o", "out.csv"], "--pairs"),
        (["score", "--pairs", "absent.csv"], "no file"),
        (["score", "--pairs", "-", "-o", "absent/out.csv"], "folder that exists"),
        (["score", "--pairs", "-", "-o", "out.ods"], ".parquet"),
        (["score", "--pairs", "-", "-m", "align"], "compare"),
        (["score", "--pairs", "-", "--context-a", "A dog barks."], "one pair"),
        (["compare", "--pairs", "-", "--explain"], "one pair"),
        (["compare", "A dog.", "A cat.", "--explain", "-m", "stasis"], "align"),
    ],
)
def test_misuse_gets_a_message_and_no_output(cli, arguments, message):
    result = cli(*arguments, input="a,b\ndog,cat\n")
    assert result.exit_code and message in result.stderr and not result.stdout
