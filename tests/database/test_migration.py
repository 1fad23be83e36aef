"""Graphs of format 2. lexwalk 1.0 wrote tests/format2 from tiny.WITH_OFFENSIVE, an added term and a Cypher edit."""

import signal
import subprocess
import sys
from pathlib import Path

import pytest
from tiny_usage import LINKS, TABLE

from lexwalk import Lexwalk, LexwalkError
from lexwalk.loader.sources.usage_table import UsageTable
from lexwalk.loader.writing import migrations
from lexwalk.loader.writing.batches import create
from lexwalk.loader.writing.dump import Dump
from lexwalk.queries.state import read_state
from lexwalk.relatedness.lexicon.marks import synonym_groups

FILES = Path(__file__).parents[1] / "format2"
DOG_CAT = 0.061158591476967006  # What 1.0 gave under link-cosine.
MARKED = {("muttface#n", "obscenity"), ("tail#n", "obscenity"), ("pussy#n", "homonym")}
USAGE = "MATCH (:Token)-[link:USED_WITH]->() RETURN link.weight"
KILLED = """
import os, signal, sys, tiny_usage
from lexwalk import Lexwalk
from lexwalk.loader.writing import batches, migrations

def add_then_die(transaction, batch, ids, add=migrations._add, written=[]):
    add(transaction, batch, ids)
    written += [batch] * isinstance(batch, batches.Edges)
    if len(written) == 2:
        os.kill(os.getpid(), signal.SIGKILL)

tiny_usage.UsageTable.load, batches.SIZE, migrations._add = lambda: tiny_usage.TABLE, 2, add_then_die
Lexwalk(sys.argv[1]).export()
"""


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
    """Every node and edge, apart from the properties that the migration sets."""
    nodes = runner.run(
        "MATCH (n) RETURN labels(n) AS labels, n {.*, format: null, added_by: null, added_values: null} AS n"
    )
    edges = runner.run(
        "MATCH (a)-[e]->(b) RETURN a.name, type(e), b.name, e {.*, offensive_as: null, synonym_group: null} AS e"
    )
    return {repr([sorted(v.items()) if isinstance(v, dict) else v for v in row.values()]) for row in nodes + edges}


def assert_scores_as_before_and_hides(client):
    assert client.score("dog", "cat", "link-cosine") == pytest.approx(DOG_CAT)
    assert client.knows("botdog")
    assert "muttface" in [each.word for each in client.neighbors("wolf", 30, offensive=True)]
    assert "muttface" not in [each.word for each in client.neighbors("wolf", 30)]


def test_a_snapshot_of_format_2_scores_and_hides_offensive_words():
    assert_scores_as_before_and_hides(Lexwalk(snapshot=FILES / "snapshot"))


def test_a_database_rebuilt_from_such_a_snapshot_still_awaits_its_upgrade():
    assert migrations.load_record(Lexwalk(snapshot=FILES / "snapshot").snapshot.graph, "")["format"] == 2


def test_a_home_migrates_whole_and_a_failed_attempt_changes_nothing(editable, monkeypatch):
    runner = editable._store.runner()
    fill_as_format_2(runner)
    before, query = contents(runner), migrations.query
    with monkeypatch.context() as patch:
        patch.setattr(
            migrations, "query", lambda name, **at: "RETURN 1 / 0" if "set_format" in name else query(name, **at)
        )
        with pytest.raises(LexwalkError):
            editable.export()
    assert (read_state(runner).format, marks(runner)) == (2, set())
    editable.export()
    assert (read_state(runner).format, marks(runner)) == (4, MARKED) and contents(runner) > before
    assert "likelihood" in editable.snapshot.graph.nodes["FuzzyCategory"]["name"]
    assert_scores_as_before_and_hides(editable)


def test_a_migration_that_is_killed_among_the_usage_links_is_finished_by_the_next(editable, monkeypatch):
    runner = editable._store.runner()
    fill_as_format_2(runner)
    before, tests = contents(runner), Path(__file__).parents[1]
    killed = subprocess.run([sys.executable, "-c", KILLED, editable.settings.home], cwd=tests, check=False)
    assert killed.returncode == -signal.SIGKILL
    assert (read_state(runner).format, len(runner.run(USAGE))) == (2, 2)
    monkeypatch.setattr(UsageTable, "load", lambda: TABLE)
    assert editable.score("bbq", "oven") > 0
    assert (read_state(runner).format, len(runner.run(USAGE))) == (4, len(LINKS)) and contents(runner) > before
    assert_scores_as_before_and_hides(editable)
    # The user's own "botdog" is now a shipped word too, and stays as one.
    editable.remove(editable.sources()[0].name)
    assert not editable.sources() and editable.knows("botdog") and not editable.senses("botdog")


def test_deleting_a_usage_link_in_cypher_lowers_its_pair(editable, monkeypatch):
    monkeypatch.setattr(UsageTable, "load", lambda: TABLE)
    fill_as_format_2(editable._store.runner())
    before = editable.score("dog", "wolf")
    editable.cypher("MATCH (:Token {name: 'dog'})-[link:USED_WITH]-(:Token {name: 'wolf'}) DELETE link", write=True)
    assert editable.score("dog", "wolf") < before
    editable.export()
    assert len(editable.cypher(USAGE)) == len(LINKS) - 1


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
    assert (read_state(runner).format, marks(runner)) == (4, MARKED)
    own.cypher("MATCH ()-[sense:SENSE]->() REMOVE sense.offensive_as", write=True)
    assert "muttface" in [each.word for each in own.neighbors("wolf", 30)]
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
