"""An edit is applied to the snapshot without an export, and gives what an export would."""

from uuid import uuid4

import pytest

from lexwalk import DatabaseError, InputError, Lexwalk
from lexwalk.loader.edits import claims, journal
from lexwalk.loader.edits.claims import Element, read_claims, replace_claims
from lexwalk.schema import SENSE, USED_WITH, relation

FIRST = """term,definition,synonyms,sense,relations,fuzzy
puppy,a small dog,pup; Zoë's pup,,IS_A: dog.n.01,
aardwolf,an animal like a wolf,,,PART_OF: pet.n.01,
dog,,,frank.n.01,,
huge,,,,,size: 0.1
"""
SECOND = FIRST.replace("a small dog,pup; Zoë's pup", "a tiny cat,pup").replace("0.1", "0.2")
SPOIL = "MATCH (:TokenPOS {name: 'cat#n'})-[sense:SENSE]->() SET sense.weight = 7"


def assert_in_step(client):
    assert client.snapshot.identity == client._store.export().identity


@pytest.mark.parametrize("most_at_once", [1, 1000])
def test_adding_replacing_and_removing_need_no_export(editable, reads, tmp_path, monkeypatch, most_at_once):
    monkeypatch.setattr(claims, "MOST_AT_ONCE", most_at_once)
    before, file = editable.snapshot.identity, tmp_path / "terms.csv"
    for text in (FIRST, SECOND):
        file.write_text(text, "utf-8")
        editable.add(file)
        assert not reads
        assert editable.snapshot.identity != before
        assert_in_step(editable)
        reads.clear()
    editable.remove("terms.csv")
    assert (editable.snapshot.identity, reads) == (before, [])
    assert_in_step(editable)


@pytest.mark.parametrize("commits", [0, 2, 4])
def test_an_interrupted_large_edit_is_finished_by_the_next_command(editable, tmp_path, monkeypatch, commits):
    file, commit = tmp_path / "terms.csv", journal.Journal._commit
    file.write_text(SECOND, "utf-8")
    editable.add(file)
    whole = editable.snapshot.identity
    file.write_text(FIRST, "utf-8")
    editable.add(file)
    file.write_text(SECOND, "utf-8")

    def cut_off(self, *statement):
        if self.commits == commits:
            raise DatabaseError("The server has gone.")
        return commit(self, *statement)

    with monkeypatch.context() as patch, pytest.raises(DatabaseError, match="next command will finish it"):
        patch.setattr(claims, "MOST_AT_ONCE", 1)
        patch.setattr(journal.Journal, "_commit", cut_off)
        editable.add(file)
    with Lexwalk(editable.settings.home) as later:
        assert later.snapshot.identity == whole
    assert_in_step(editable)


def test_a_large_edit_that_is_refused_or_only_tried_writes_nothing(editable, monkeypatch):
    monkeypatch.setattr(claims, "MOST_AT_ONCE", 1)
    editable.add([{"term": "puppy", "definition": "a small dog"}], "first")
    editable.add([{"term": "kitten", "definition": "a small cat"}], "first", dry_run=True)
    editable.add([{"term": "whelp", "definition": "a young animal", "relations": "IS_A: puppy"}], "second")
    before = editable.snapshot.identity
    with pytest.raises(InputError, match=r"'second' joins whelp\.n\.01 to puppy\.n\.01"):
        editable.remove("first")
    assert not editable.knows("kitten")
    assert editable._store.export().identity == before


def test_the_copy_of_the_claims_serves_until_someone_else_touches_one(editable, tmp_path):
    def copy():
        with editable._store.editing() as (transaction, _):
            return transaction.claims

    for text in (FIRST, SECOND):
        (tmp_path / "terms.csv").write_text(text, "utf-8")
        editable.add(tmp_path / "terms.csv")
        assert copy() == read_claims(editable._store.runner())
    editable.remove("terms.csv")
    assert copy() == {}
    for cypher, is_kept in [
        ("MATCH (word:TokenPOS {name: 'seldom#r'})-[sense:SENSE]->() SET sense.weight = 7", True),
        ("MATCH (token:Token {name: 'puppy'}) DETACH DELETE token", False),
        ("MATCH (token:Token {name: 'seldom'}) SET token.added_by = ['mine'], token.added_values = ['{}']", False),
    ]:
        editable.add([{"term": "puppy", "definition": f"a dog of {len(cypher)} days"}], "young")
        editable.cypher(cypher, write=True)
        assert copy() == (read_claims(editable._store.runner()) if is_kept else None)


def test_a_new_edge_type_is_not_taken_for_another_writer(editable):
    editable.add([{"term": "oven", "relations": f"warms {uuid4().hex}: wolf"}], "mine")  # Neo4j never forgets a type.
    with editable._store.editing() as (transaction, _):
        assert transaction.claims == read_claims(editable._store.runner()) != {}
    assert_in_step(editable)


@pytest.mark.parametrize("elsewhere", [False, True])
def test_any_other_write_is_read_from_the_database(editable, elsewhere):
    store = editable._store
    with store.editing() as (transaction, _):
        replace_claims(transaction, {}, {Element("Token", ("new",)): {"mine": {}}}, ["mine"])
        store.runner().run(SPOIL, write=True) if elsewhere else transaction.run(SPOIL)
    assert 7 in editable.snapshot.graph.table(SENSE)["weight"]
    assert "new" in editable.snapshot.graph.nodes["Token"]["name"]


def test_a_claimed_edge_leaves_the_one_beside_it_alone(editable):
    join = "MATCH (a:Token {name: 'cat'}), (b:Token {name: 'dog'}) CREATE (a)-[:USED_WITH {weight: 5.0}]->(b)"
    editable.cypher(join, write=True)
    for weights in ([9.0], [1.0], []):
        wanted = {Element(USED_WITH, ("cat", "dog")): {"mine": {"weight": weight}} for weight in weights}
        with editable._store.editing() as (transaction, _):
            replace_claims(transaction, read_claims(transaction), wanted, ["mine"])
        edges = editable.snapshot.graph.table(USED_WITH)
        tokens = list(editable.snapshot.graph.nodes["Token"]["name"])
        joined = (edges["start"] == tokens.index("cat")) & (edges["end"] == tokens.index("dog"))
        assert {5.0, *weights} <= set(edges["weight"][joined].tolist())
        assert_in_step(editable)


@pytest.mark.parametrize("type", ["USED_WITH", "DENOTES"])
def test_a_users_relation_may_have_the_type_of_a_later_edge(editable, type):
    before = editable.snapshot.identity
    editable.add([{"term": "oven", "relations": f"{type.lower().replace('_', ' ')}: wolf"}], "mine")
    assert_in_step(editable)
    assert len(editable.snapshot.graph.table(relation(type))["start"]) == 1
    assert [step.relation for step in editable.paths("oven", "wolf", via=[type])[0].steps] == [type]
    editable.remove("mine")
    stray = f"MATCH (a:TokenPOS {{name: 'cat#n'}}), (b:Synset {{name: 'oven.n.01'}}) CREATE (a)-[:{type}]->(b)"
    editable.cypher(stray, write=True)
    assert editable.snapshot.identity == before
