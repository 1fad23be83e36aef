"""Verdicts through the command line, a cluster and HTTP."""

import csv
import io
import json

import openpyxl
import pandas as pd
import pytest
from distributed import LocalCluster
from serving import plain, serving

MG, G = "Take 5 mg daily.", "Take 5 g daily."
WEEKS, DAYS = "It takes two weeks.", "It takes 14 days."
FILE = f"a,b,label,score\n{MG},{G},mine,7\n{WEEKS},{DAYS},yours,8\n,{G},blank,9\n"
SPANS = {"first": {"text": "5 mg", "start": 5, "end": 9}, "second": {"text": "5 g", "start": 5, "end": 8}}


@pytest.fixture
def file(tmp_path):
    (path := tmp_path / "pairs.csv").write_text(FILE)
    return path


@pytest.fixture(scope="module")
def http(tiny):
    with serving(tiny) as http:
        yield http


def test_one_pair(cli, lw):
    assert cli("verdict", MG, G).stdout == f"{lw.verdict(MG, G)}\n"
    shown = json.loads(cli("verdict", "-", G, "--json", input=MG).stdout)
    assert shown["label"] == "contradicts" and shown["differences"][0].items() >= SPANS.items()
    assert cli("verdict", MG).exit_code == 2 and cli("verdict", MG, " ").exit_code == 1


def test_a_file_keeps_its_own_label_and_score_and_its_bad_rows(cli, lw, file):
    result = cli("verdict", "--pairs", file)
    header, *rows = csv.reader(io.StringIO(result.stdout))
    assert header == ["a", "b", "label", "score", "label_2", "score_2", "differences"]
    assert [row[2:5] for row in rows] == [["mine", "7", "contradicts"], ["yours", "8", "same"], ["blank", "9", ""]]
    assert rows[0][6].endswith(": [5 mg] vs [5 g]") and rows[1][6] == "" and "4" in result.stderr
    assert float(rows[0][5]) == pytest.approx(lw.compare(MG, G))


def test_json_holds_the_spans(cli, file, tmp_path):
    first, same, blank = json.loads(cli("verdict", "--pairs", file, "--json").stdout)
    assert first["differences"][0].items() >= SPANS.items() and (first["label"], first["score"]) == ("mine", "7")
    assert (same["differences"], blank["differences"], blank["label_2"]) == ([], None, None)
    (lines := tmp_path / "pairs.jsonl").write_text(json.dumps({"a": MG, "b": G}) + "\n")
    assert json.loads(cli("verdict", "--pairs", lines).stdout)["differences"] == first["differences"]
    cli("verdict", "--pairs", lines, "-o", lines)
    assert json.loads(lines.read_text())["differences"] == first["differences"]


def test_other_formats_hold_the_differences_as_text(cli, file, tmp_path):
    for name in ("out.xlsx", "out.parquet", file.name):
        assert cli("verdict", "--pairs", file, "-o", tmp_path / name).exit_code == 0
    cell = openpyxl.load_workbook(tmp_path / "out.xlsx").active["G2"]
    assert cell.data_type == "s" and cell.value.endswith("[5 mg] vs [5 g]")
    assert (
        pd.read_parquet(tmp_path / "out.parquet")["differences"][0] == pd.read_csv(file)["differences"][0] == cell.value
    )


def test_a_cluster_writes_what_one_process_does(cli, tiny):
    pairs = "a,b\n" + "".join(f"{count} dogs eat.,3 dogs eat.\n" for count in range(2, 12)) + ",A cat.\n"
    arguments = ["verdict", "--snapshot", tiny.snapshot.folder, "--pairs", "-"]
    addresses = dict.fromkeys(["dashboard_address", "worker_dashboard_address"], "127.0.0.1:0")
    with LocalCluster(n_workers=1, threads_per_worker=1, host="127.0.0.1", **addresses) as cluster:
        remote = cli(*arguments, "--scheduler", cluster.scheduler_address, input=pairs)
    assert remote.stdout == cli(*arguments, input=pairs).stdout and remote.stdout.count(",same,") == 1


def test_http_answers_as_the_client_does(http, tiny):
    expected = plain(tiny.verdict(MG, G))
    assert http.get("/verdict", params={"s": MG, "t": G}).json() == expected
    answer = http.post("/verdict_pairs", json={"pairs": [[MG, G], ["", G], None]}).json()
    assert answer["verdicts"] == [expected, None, None] and [each["row"] for each in answer["notices"]] == [1, 2]


@pytest.mark.parametrize("pairs", [[["a", "b"]] * 10_001, [["a" * 10_000] * 2] * 41, [["a" * 10_001, "b"]]])
def test_http_refuses_what_compare_pairs_refuses(http, pairs):
    for call in ("/verdict_pairs", "/compare_pairs"):
        assert http.post(call, json={"pairs": pairs}).status_code == 413


def test_http_merges_only_what_is_the_same_unless_asked(http):
    texts = ["The dog eats food.", "the dog eats food", "The dog eats hot food."]
    for asked, groups in (({}, [0, 0, 1]), ({"min_score": 0.5}, [0, 0, 0])):
        answer = http.post("/dedupe", json={"texts": texts, **asked}).json()
        assert [each["group"] for each in answer["texts"]] == groups
