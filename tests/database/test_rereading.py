"""A write in Cypher reaches the snapshot without an export. The graph and the kept indexes are what an export gives."""

import random

import pytest

from lexwalk import InvalidGraphError
from lexwalk.queries import exporter, rereading
from lexwalk.queries.runner import Runner
from lexwalk.relatedness.snapshot import columns
from lexwalk.relatedness.snapshot.inputs import INPUTS
from lexwalk.relatedness.snapshot.snapshot import _INDEXES, Snapshot

DOG, CAT, OVEN = (f"({name}:Synset {{name: '{name}.n.01'}})" for name in ("dog", "cat", "oven"))
WORDS = "(a:Token {name: 'cat'}), (b:Token {name: 'dog'})"
SENSES = "(word:TokenPOS {name: 'dog#n'})-[sense:SENSE]->()"
EDITS = [
    f"MATCH {SENSES} SET sense.weight = sense.weight + 5",
    f"MATCH {SENSES} REMOVE sense.count, sense.key",
    f"MATCH {SENSES} SET sense = {{weight: 2}}, word += {{forms: ['doggen', 'Zoë']}}",
    f"MATCH {DOG} SET dog.definition = reduce(text = '', n IN range(1, 200) | text + 'a long pet ')",
    f"MATCH {DOG} WITH dog, 'defin' + 'ition' AS key SET dog[key] = 'a wolf', dog.born = date(), dog:Favourite",
    f"MATCH {DOG} SET dog.id = '00000000-n' REMOVE dog:Favourite, dog.examples",
    f"MATCH {DOG}, {CAT} CREATE (dog)-[:`CHASES `` after` {{weight: 3}}]->(cat), (dog)-[:ALSO_SEE]->(dog)",
    f"MATCH {DOG}, {OVEN} WITH dog, oven, 'AVOI' + 'DS' AS type CREATE (dog)-[:$(type)]->(oven)",
    f"MATCH {WORDS} FOREACH (n IN [3, 1, 2, 1] | CREATE (a)-[:USED_WITH {{weight: n / 10.0}}]->(b))",
    "MATCH ()-[link:USED_WITH {weight: 0.1}]->() WITH link LIMIT 1 SET link.weight = 0.9, link.source = 'mine'",
    "MATCH ()-[link:USED_WITH {weight: 0.2}]->() DELETE link",
    f"MATCH {WORDS} MERGE (a)-[taught:TAUGHT_SCORE]->(b) ON CREATE SET taught.score = 0.5",
    f"MATCH {WORDS} CREATE (a)-[:NEAR]->(b), (a)-[:STRAY]->(b), (a)-[:SENSE]->(:Note {{name: 7}})",
    f"MATCH {DOG} MERGE (:Token {{name: 'aaa'}})-[:AS_POS]->(:TokenPOS {{name: 'aaa#n', lemma: 'aaa', pos: 'n'}})"
    "-[:SENSE]->(:Synset {name: 'aaa.n.01', pos: 'n'})-[:HYPERNYM]->(dog)",
    f"MATCH {OVEN} CALL (oven) {{ UNWIND range(1, 60) AS n "
    "CREATE (:Synset {name: 'kiln.n.' + n, pos: 'n'})-[:HYPERNYM]->(oven) }",  # A node of over 50 edges is stored anew.
    "MATCH (kiln:Synset) WHERE kiln.name ENDS WITH '7' CALL (kiln) { DETACH DELETE kiln } IN TRANSACTIONS OF 2 ROWS",
    "MATCH (token:Token {name: 'wolf'}) SET token.name = 'zwolf'",
    f"MATCH {WORDS} SET a.name = 'between' SET b.name = 'cat' SET a.name = 'dog'",
    "MATCH (wolf:Synset {name: 'wolf.n.01'}) REMOVE wolf:Synset SET wolf:Gone:A:B:C:D:E:F:G:H:I:J:K:L",
    "MATCH (wolf:Gone) WITH wolf, 'Syn' + 'set' AS label SET wolf:$(label)",
    "MATCH (old:Token {name: 'pet'}) DETACH DELETE old CREATE (:Token {name: 'pet'})",
    "MATCH (old:Token {name: 'oven'}) DETACH DELETE old CREATE (:Token {name: 'stove'})",
    "MATCH (token:Token {name: 'stove'}) REMOVE token:Token SET token:FuzzyCategory",
    "MATCH ()-[edge:AVOIDS]->() DELETE edge",
    f"MATCH {DOG} DETACH DELETE dog",
    "CREATE (:Note)-[:ABOUT]->(:Note)",
    "MATCH (lexicon:Lexicon) SET lexicon.name = 'Mine', lexicon.notice = 'By me.'",
]


def assert_as_exported(client, folder):
    exported = exporter.export(client._store.runner())
    assert client.snapshot.identity == Snapshot.write(exported.graph, folder).identity
    assert client._store._folder.open().origin["notice"] == exported.state.notice


def test_each_kind_of_write_gives_what_an_export_would(editable, reads, tmp_path):
    for cypher in EDITS:
        before = editable.snapshot.identity
        editable.cypher(cypher, write=True)
        assert not reads, cypher
        assert (editable.snapshot.identity == before) == (":Note" in cypher), cypher
        assert_as_exported(editable, tmp_path)
        reads.clear()


def test_many_commits_of_another_writer_are_read_at_once(editable, reads, tmp_path):
    for cypher in random.Random(0).sample(EDITS, len(EDITS)):
        editable._store.runner().run(cypher, write=True)
    assert editable.snapshot.graph.name == "Mine" and not reads
    assert_as_exported(editable, tmp_path)


def test_a_commit_during_the_reading_is_not_missed(editable, tmp_path, monkeypatch):
    pending, records = [EDITS[-3]], Runner.records

    def overtaken(runner, text, *arguments, **options):
        found = records(runner, text, *arguments, **options)
        if "$most" in text and pending:
            records(runner, pending.pop(), write=True)
        return found

    monkeypatch.setattr(Runner, "records", overtaken)
    editable.cypher(EDITS[0], write=True)
    assert not pending and "dog.n.01" not in editable._store._folder.open().snapshot.graph.nodes["Synset"]["name"]
    assert_as_exported(editable, tmp_path)


def test_a_change_of_schema_or_a_large_edit_is_exported(editable, reads, tmp_path, monkeypatch):
    editable.cypher("CREATE INDEX notes FOR (note:Note) ON (note.text)", write=True)
    editable.cypher("DROP INDEX notes", write=True)
    monkeypatch.setattr(rereading, "_MOST_EDGES", 2)
    editable.cypher(EDITS[0], write=True)
    assert len(reads) == 3
    assert_as_exported(editable, tmp_path)


@pytest.mark.parametrize(
    ("spoil", "fault", "mend"),
    [
        (f"MATCH {DOG} SET dog:Token", "is also a", f"MATCH {DOG} REMOVE dog:Token"),
        ("CREATE (:Token {new: true})", "has no `name`", "MATCH (token {new: true}) SET token.name = 'new'"),
        (f"MATCH {SENSES} SET sense.rank = 'first'", "whole number", f"MATCH {SENSES} REMOVE sense.rank"),
        (f"MATCH {WORDS} CREATE (a)-[:SENSE]->(b)", "must lead from", "MATCH (:Token)-[edge:SENSE]->() DELETE edge"),
        (f"MATCH {WORDS} CREATE (a)-[:CAUSES]->(b)", "must lead from", "MATCH (:Token)-[edge:CAUSES]->() DELETE edge"),
    ],
)
def test_an_invalid_write_is_refused_and_its_mending_is_followed(editable, tmp_path, spoil, fault, mend):
    with pytest.raises(InvalidGraphError, match=fault):
        editable.cypher(f"{spoil} WITH count(*) AS _ {EDITS[3].replace('dog.n', 'cat.n')}", write=True)
    editable.cypher(mend, write=True)
    assert_as_exported(editable, tmp_path)


def test_a_name_that_is_there_twice_is_refused_without_its_constraint(editable):
    shown = "SHOW CONSTRAINTS YIELD name, labelsOrTypes, createStatement WHERE labelsOrTypes = ['Token']"
    (constraint,) = editable.cypher(shown)
    editable.cypher(f"DROP CONSTRAINT `{constraint['name']}`", write=True)
    try:
        with pytest.raises(InvalidGraphError, match="is there twice"):
            editable.cypher("MATCH (token:Token {name: 'wolf'}) SET token.name = 'cat'", write=True)
    finally:
        editable.cypher("MATCH (token:Token {name: 'cat'}) DETACH DELETE token", write=True)
        editable.cypher(constraint["createStatement"], write=True)


def test_the_indexes_after_an_edit_are_what_a_rebuild_gives(editable, tmp_path):
    for table in editable.snapshot.folder.glob("static-table-*"):
        (tmp_path / table.name).symlink_to(table)
    editable.snapshot.copy_to(tmp_path)  # This declares and builds every index.
    kept = 0
    for cypher in (EDITS[at] for at in (0, 4, 6, 8, 13)):
        editable.cypher(cypher, write=True)
        snapshot, rebuilt = editable.snapshot, Snapshot.write(editable.snapshot.graph, tmp_path)
        kept += sum(map(snapshot.has, _INDEXES))
        for file in list(tmp_path.glob("graph-*/*-*.columns")):
            if columns.read(file)[INPUTS]:  # The others read nothing of the graph, and are slow to build.
                file.unlink()
        for index in _INDEXES:
            ours, theirs = (b"".join(columns.encode(each.view(index))) for each in (snapshot, rebuilt))
            assert ours == theirs, (cypher, index.file)
    assert kept > len(_INDEXES)
