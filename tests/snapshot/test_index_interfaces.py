"""The index on the command line and over HTTP."""

import json

import pytest
from serving import plain, serving

FAQ = "id,question,label\n01,Where is my parcel?,delivery\n02,Reset my password,account\n03,,\n"


@pytest.fixture
def saved(cli, tmp_path):
    (tmp_path / "faq.csv").write_text(FAQ)
    assert cli("index", tmp_path / "faq.csv", "-o", tmp_path / "faq.index").exit_code == 0
    return tmp_path / "faq.index"


def test_rank_takes_a_table_or_its_index(cli, saved):
    direct, kept = (
        cli("rank", "lost password", file, "-k", 1, "--json") for file in (saved.with_suffix(".csv"), saved)
    )
    assert direct.stdout == kept.stdout and [(hit["id"], hit["position"]) for hit in json.loads(kept.stdout)] == [
        ("02", 1)
    ]
    assert "typo" in cli("rank", "pasword", saved, "--explain").stdout
    empty = cli("rank", "?", saved)
    assert (empty.exit_code, empty.stdout) == (0, "")
    assert "ranks by search" in cli("rank", "parcel", saved, "-m", "align").stderr


def test_rank_takes_a_file_of_queries(cli, saved):
    result = cli("rank", "--queries", "-", saved, "-k", 1, "--min-score", 0.3, input="parcel\nviolin\npassword\n")
    rows = [line.split("\t") for line in result.stdout.splitlines()]
    assert [(row[0], row[4]) for row in rows] == [("query", "id"), ("parcel", "01"), ("violin", ""), ("password", "02")]


def test_update_adds_replaces_and_removes_by_id(cli, lw, saved):
    rows = "id,question\n01,Where is my parcel?\n02,Change my password\n04,Close my account\n"
    result = cli("index", "-", "-o", saved, "--update", "--remove", "03", input=rows)
    assert "3 texts: 1 added, 1 replaced, 1 removed" in result.stdout
    index = lw.load_index(saved)
    assert (index.ids, index.texts[1], index.labels) == (
        ["01", "02", "04"],
        "Change my password",
        ["delivery", "account", None],
    )


def test_update_without_ids_adds_only_new_texts(cli, lw, tmp_path):
    for texts in ("A dog.\nA cat.\n", "A dog.\nA cat.\nA fox.\n"):
        assert cli("index", "-", "-o", tmp_path / "index", "--update", input=texts).exit_code == 0
    assert cli("index", "-o", tmp_path / "index", "--update", "--remove", 1).exit_code == 0
    assert lw.load_index(tmp_path / "index").texts == ["A dog.", "A fox."]


def test_a_failed_update_leaves_the_file_alone(cli, saved):
    before, twice = saved.read_bytes(), "id,question\n7,A dog.\n7,A cat.\n"
    assert (
        "Line 3 of standard input has the id '7', as line 2"
        in cli("index", "-", "-o", saved, "--update", input=twice).stderr
    )
    assert "id '9'" in cli("index", "-o", saved, "--update", "--remove", "01", "--remove", 9).stderr
    assert saved.read_bytes() == before
    assert "numbered from 0" in cli("index", "-", "-o", saved, input=twice).stderr


def test_the_service_holds_a_saved_index_and_follows_its_file(tiny, tmp_path):
    index, path = tiny.index(["A cold oven.", "The dog ate."], ids=["oven", "dog"]), tmp_path / "texts.index"
    index.save(path)
    with serving(tiny, index=path) as http:
        assert http.get("/rank", params={"query": "dog"}).json()["hits"] == plain(index.rank("dog"))
        many = http.post("/rank_many", json={"queries": ["dog", "", None], "k": 1})
        assert many.json()["hits"] == plain([index.rank("dog", 1), [], []])
        why = http.post("/explain_hit", json={"query": "wolf", "id": "dog"})
        assert why.json() == plain(index.explain("wolf", "dog"))
        assert http.post("/rank", json={"query": "dog", "measure": "align"}).status_code == 422
        assert http.post("/rank_many", json={"queries": ["dog"] * 1000, "k": 11}).status_code == 413
        index.add(["A wolf."], ids=["wolf"]).save(path)
        assert http.get("/rank", params={"query": "wolf"}).json()["hits"][0]["id"] == "wolf"
        path.unlink()
        assert http.get("/rank", params={"query": "wolf"}).json()["hits"][0]["id"] == "wolf"


def test_an_index_has_the_labels_that_classify_would_read(cli, lw, tmp_path):
    cli("index", "-", "-o", tmp_path / "index", input="text,tag,intent\nA dog.,a,pet \nA car.,b,auto\n")
    assert lw.load_index(tmp_path / "index").labels == ["pet", "auto"]
    cli("index", "-", "-o", tmp_path / "index", input="id,label\na,dog\nb,car\n")
    assert lw.load_index(tmp_path / "index").texts == ["dog", "car"]


def test_ids_and_labels_are_the_same_in_files_of_any_format(cli, lw, tmp_path):
    path, typed = tmp_path / "index", tmp_path / "typed.jsonl"
    typed.write_text('{"id": 1.0, "text": "A dog.", "label": 7}\n{"id": 2.0, "text": "A car.", "label": 8}\n')
    rows = "id,text,label\n1,A dog.,7\n3,A cat.,7\n"
    cli("index", typed, "-o", path)
    assert "1 added, 0 replaced" in cli("index", "-", "-o", path, "--update", input=rows).stdout
    lw.index(["A dog.", "A car."], ids=[1, 2], labels=[7, 8]).save(path)
    assert "1 added, 0 replaced" in cli("index", "-", "-o", path, "--update", input=rows).stdout
    assert lw.load_index(path).labels == [7, 8, 7]


def test_update_without_ids_corrects_a_label(cli, lw, tmp_path):
    path = tmp_path / "index"
    lw.index(["A dog.", "A car."], labels=["pet", "pet"]).save(path)
    rows = "text,label\nA dog.,animal\nA dog.,pet\nA car.,auto\nA car.,auto\n"
    assert "1 added, 1 replaced" in cli("index", "-", "-o", path, "--update", input=rows).stdout
    assert "0 added, 0 replaced" in cli("index", "-", "-o", path, "--update", input="A car.\nA dog.\n").stdout
    index = lw.load_index(path)
    assert (index.ids, index.labels) == ([0, 1, 2], ["pet", "auto", "animal"])


def test_the_encoding_is_also_that_of_the_queries(cli, saved, tmp_path):
    (tmp_path / "queries.csv").write_text("query\ncafé parcel\n", "cp1252")
    assert "café parcel" in cli("rank", "--queries", tmp_path / "queries.csv", saved, "--encoding", "cp1252").stdout


def test_piped_lines_are_whole_texts(cli, lw, tmp_path):
    texts = ["It costs 1,000 dollars", "Delivery is free", '"Hello" she said']
    cli("index", "-", "-o", tmp_path / "index", input="\n".join(texts))
    assert lw.load_index(tmp_path / "index").texts == texts


def test_examples_can_be_piped_to_classify(cli, tmp_path):
    (tmp_path / "texts.txt").write_text("the dog barks\n")
    result = cli("classify", "-", tmp_path / "texts.txt", "--json", input="text,label\nA dog.,pet\nA car.,auto\n")
    assert '"pet"' in result.stdout
