"""Graphs of format 2. lexwalk 1.0 wrote tests/format2 from tiny.WITH_OFFENSIVE, an added term and a Cypher edit."""

from pathlib import Path

import pytest

from lexwalk import Lexwalk, LexwalkError
from lexwalk.loader.writing import migrations
from lexwalk.loader.writing.batches import create
from lexwalk.loader.writing.dump import Dump
from lexwalk.queries.state import read_state
from lexwalk.relatedness.lexicon.marks import synonym_groups

FILES = Path(__file__).parents[1] / "format2"
DOG_CAT = 0.061158591476967006  # What 1.0 gave under link-cosine.
MARKED = {("muttface#n", "obscenity"), ("tail#n", "obscenity"), ("pussy#n", "homonym")}


def fill_as_format_2(runner):
    with runner.transaction() as transaction:
        transaction.run("MATCH (node) DETACH DELETE node")
        create(transaction.run, Dump(FILES / "dump.gz"), {})


def marks(runner):
    rows = runner.run(
        "MATCH (w)-[s:SENSE]->() WHERE s.offensive_as IS NOT NULL RETURN w.name AS w, s.offensive_as AS k"
    )
    return {(row["w"], row["k"]) for row in rows}


def contents(runner):
    """Every node and edge, apart from what the migration sets."""
    nodes = runner.run("MATCH (n) RETURN labels(n) AS labels, n {.*, format: null} AS n")
    edges = runner.run(
        "MATCH (a)-[e]->(b) RETURN a.name, type(e), b.name, e {.*, offensive_as: null, synonym_group: null} AS e"
    )
    return sorted(
        repr([sorted(v.items()) if isinstance(v, dict) else v for v in row.values()]) for row in nodes + edges
    )


def assert_scores_as_before_and_hides(client):
    assert client.score("dog", "cat", "link-cosine") == pytest.approx(DOG_CAT)
    assert client.knows("botdog")
    assert client.neighbors("wolf", offensive=True)[0].word == "muttface"
    assert "muttface" not in [each.word for each in client.neighbors("wolf")]


def test_a_snapshot_of_format_2_scores_and_hides_offensive_words():
    assert_scores_as_before_and_hides(Lexwalk(snapshot=FILES / "snapshot"))


def test_a_database_rebuilt_from_such_a_snapshot_still_awaits_its_upgrade():
    assert migrations.load_record(Lexwalk(snapshot=FILES / "snapshot").snapshot.graph, "")["format"] == 2


def test_a_home_migrates_whole_and_a_failed_attempt_changes_nothing(editable, monkeypatch):
    runner = editable._store.runner()
    fill_as_format_2(runner)
    before, query = contents(runner), migrations.query
    with monkeypatch.context() as patch:
        patch.setattr(migrations, "query", lambda name: "RETURN 1 / 0" if "set_format" in name else query(name))
        with pytest.raises(LexwalkError):
            editable.export()
    assert (read_state(runner).format, marks(runner)) == (2, set())
    editable.export()
    assert (read_state(runner).format, marks(runner), contents(runner)) == (3, MARKED, before)
    assert_scores_as_before_and_hides(editable)


def test_a_restored_dump_migrates(editable):
    editable.db.restore(FILES / "dump.gz")
    assert marks(editable._store.runner()) == MARKED
    assert editable.cypher("MATCH ({note: 'mine'})-[:SEEN_IN]->(n) RETURN n.text AS text") == [{"text": "Zoë"}]
    assert_scores_as_before_and_hides(editable)


def test_your_own_database_hides_offensive_words_before_and_after_its_upgrade(own):
    runner = own._store.runner()
    fill_as_format_2(runner)
    assert_scores_as_before_and_hides(own)
    assert "muttface" not in str(own.paths("wolf", "oven"))
    assert (read_state(runner).format, marks(runner)) == (2, set())
    own.db.upgrade()
    assert (read_state(runner).format, marks(runner)) == (3, MARKED)
    own.cypher("MATCH ()-[sense:SENSE]->() REMOVE sense.offensive_as", write=True)
    assert own.neighbors("wolf")[0].word == "muttface"
    assert "muttface" in str(own.paths("wolf", "oven"))


def test_a_snapshot_of_format_2_has_the_synonym_groups():
    groups = synonym_groups(Lexwalk(snapshot=FILES / "snapshot").snapshot)
    assert {lemma for (lemma, _), group in groups.items() if group == "rarely"} == {"seldom", "rarely"}


def test_the_migration_stores_the_synonym_groups_and_keeps_one_that_was_set(editable):
    runner = editable._store.runner()
    fill_as_format_2(runner)
    runner.run("MATCH (:TokenPOS {name: 'seldom#r'})-[s:SENSE]->() SET s.synonym_group = 'mine'", write=True)
    editable.export()
    stored = editable.cypher("MATCH (w {pos: 'r'})-[s:SENSE]->() RETURN w.lemma AS word, s.synonym_group AS name")
    assert {row["word"]: row["name"] for row in stored} == {"seldom": "mine", "rarely": "rarely"}
