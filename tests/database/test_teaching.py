"""`teach` writes one edge for a pair, as a source like any other."""

import pytest

from lexwalk import InputError, InvalidGraphError, UnknownWordError
from lexwalk.queries import exporter

EDGES = "MATCH (a)-[edge:TAUGHT_SCORE]->(b) RETURN a.name AS a, b.name AS b, edge.score AS score ORDER BY a, b"


def edges(client):
    return [tuple(row.values()) for row in client.cypher(EDGES)]


def test_a_lesson_is_one_edge_and_remove_undoes_it_exactly(editable, monkeypatch):
    score = editable.score("dog", "wolf")
    before, folder = editable.snapshot.identity, editable.snapshot.folder
    indexes = {path.name: path.stat().st_ino for path in folder.glob("*/*-*.columns")}
    monkeypatch.setattr(exporter, "_read", None)  # No export is needed.
    taught = editable.teach([("Wolf", "dog", 0)])
    assert (
        {path.name: path.stat().st_ino for path in folder.glob("*/*-*.columns")}.items()
        >= indexes.items()
        != {}.items()
    )
    assert (taught.source, edges(editable), editable.score("dog", "wolf")) == ("dog/wolf", [("dog", "wolf", 0)], 0)
    assert taught.pairs[0].before == score
    assert editable.teach([("dog", "wolf", 0.9)]).pairs[0].earlier == 0
    assert edges(editable) == [("dog", "wolf", 0.9)]
    assert [(each.name, each.nodes, each.edges) for each in editable.sources()] == [("dog/wolf", 0, 1)]
    editable.remove("dog/wolf")
    assert (editable.snapshot.identity, editable.sources()) == (before, [])


def test_the_latest_lesson_wins_and_each_removal_uncovers_the_one_before(editable):
    editable.cypher(
        "MATCH (a:Token {name: 'oven'}), (b:Token {name: 'cat'}) CREATE (a)-[:TAUGHT_SCORE {score: 0.5}]->(b)",
        write=True,
    )
    by_hand = editable.snapshot.identity
    for source, score in (("first", 0.1), ("second", 0.2), ("first", 0.1)):
        editable.teach([("cat", "oven", score)], source)
        assert editable.score("cat", "oven") == score
    editable.cypher("MATCH ()-[edge:TAUGHT_SCORE]->() SET edge.score = 0.7", write=True)
    editable.teach([("cat", "oven", 0.1)], "first")
    assert editable.score("cat", "oven") == 0.1
    editable.remove("first")
    assert editable.score("cat", "oven") == 0.2
    editable.remove("second")
    assert editable.snapshot.identity == by_hand


def test_a_file_replaces_its_lessons_and_rows_join_them(editable, editable_cli, tmp_path):
    before, file = editable.snapshot.identity, tmp_path / "Ratings.csv"
    rows = "id;word1;word2;rating 1;dog;oven;4,0 2;dog.n.01;food;1 3;dgo;cat;3 4;cats;cat;5 5;ovens;dog;5 6;cat;food;"
    file.write_text(rows.replace(" ", "\r\n"), "utf-8-sig")
    assert "--low and --high" in editable_cli("teach", file).stderr
    assert "Nothing was written" in editable_cli("teach", file, "--low", 1, "--high", 5, "--dry-run").stdout
    assert editable.snapshot.identity == before
    said = editable_cli("teach", file, "--low", 1, "--high", 5).stderr
    assert all(f"Line {line}:" in said for line in (4, 5, 6, 7))
    assert edges(editable) == [("dog", "oven", 0.875), ("dog.n.01", "food", 0)]
    file.write_text("dog\toven\t0.5\n")
    assert editable.teach(file).dropped == (("dog.n.01", "food"),)
    assert "dog.n.01" not in editable.snapshot.graph.nodes["Token"]["name"]
    editable_cli("teach", "cat", "tail", "0,25", "--source", "Ratings.csv")
    assert edges(editable) == [("cat", "tail", 0.25), ("dog", "oven", 0.5)]
    editable.remove(str(file))
    assert editable.snapshot.identity == before


@pytest.mark.parametrize(
    ("rows", "error", "message"),
    [
        ([("dog", "dgo", 0.5)], UnknownWordError, "dog"),
        ([("dog", "dogs", 0.5)], InputError, "two different words"),
        ([("dog", "", 0.5)], InputError, "blank"),
        ([("dog", "cat", 7)], InputError, "--high"),
        ([("dog", "cat", "high")], InputError, "a number"),
        ([("dog", "cat")], InputError, "rated pairs"),
        ([({"dog": 1, "cat": 1}, "oven", 0.5)], InputError, "mixture"),
        ([], InputError, "rated pairs"),
    ],
)
def test_bad_rows_change_nothing(editable, rows, error, message):
    with pytest.raises(error, match=message):
        editable.teach(rows)
    assert editable.sources() == []


def test_lessons_and_terms_are_removed_in_either_order(editable):
    before = editable.snapshot.identity
    for order in (["terms", "lessons"], ["lessons", "terms"]):
        editable.add([{"term": "puppy", "definition": "a small dog"}], "terms")
        editable.teach([("puppies", "oven", 0.9)], "lessons")
        assert editable.score("puppy", "oven") == 0.9
        for source in order:
            editable.remove(source)
        assert editable.snapshot.identity == before


def test_a_score_out_of_range_fails_the_export(editable):
    editable.teach([("cat", "oven", 0.5)])
    with pytest.raises(InvalidGraphError, match="from 0 to 1"):
        editable.cypher("MATCH ()-[edge:TAUGHT_SCORE]->() SET edge.score = 2", write=True)


def test_added_relations_of_these_names_keep_their_meaning(editable):
    before = editable.score("oven", "wolf")
    editable.add([{"term": "oven", "relations": "taught score: wolf; unrelated to: food"}])
    assert editable.score("oven", "wolf") > before
    assert editable.score("oven", "food") == 0
