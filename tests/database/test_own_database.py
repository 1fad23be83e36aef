"""The user's own Neo4j, where other people's data must stay as it is."""

import dataclasses
from contextlib import closing
from pathlib import Path

import pytest
from databases import WALK

from lexwalk import DatabaseError, InputError, Lexwalk
from lexwalk.loader.writing import foreign_nodes
from lexwalk.queries.runner import Runner, TransientError
from lexwalk.relatedness.snapshot.snapshot import Snapshot

SHOP = "CREATE (:Product {name: 'collar'})-[:SOLD_BY]->(:Shop {name: 'corner'})"
JOIN = "MATCH (product:Product), (dog:Token {name: 'dog'}) CREATE (product)-[:FOR {since: date('2020-01-02')}]->(dog)"


def run(client, cypher):
    return client._store.runner().run(cypher, write=True)


def shop(client):
    return run(
        client,
        "MATCH (node:Product|Shop) RETURN id(node) AS id, node, COUNT { (node)--() } AS edges ORDER BY node.name",
    )


def test_a_load_writes_the_same_graph_beside_other_data(own, tiny_wordnet, loaded_graph):
    run(own, SHOP)
    before = shop(own)
    assert own.load(tiny_wordnet).backup is None
    assert own.snapshot.graph == loaded_graph
    assert Path(own.load(tiny_wordnet, replace=True).backup).is_file()
    assert (own.snapshot.graph, shop(own)) == (loaded_graph, before)
    assert not (own.settings.home / "neo4j").exists()


def test_scoring_neither_loads_it_nor_uses_another_databases_snapshot(own, tiny_snapshot):
    Snapshot.write(tiny_snapshot.graph, own.settings.home / "snapshot")
    with pytest.raises(DatabaseError, match="lexwalk load"):
        own.score("dog", "cat", WALK)
    assert run(own, "MATCH (node) RETURN node") == []


@pytest.mark.parametrize("theirs", ["(:Token {name: 'secret'})", "(:Lexicon {name: 'theirs', format: 'csv'})"])
def test_a_load_refuses_where_others_use_our_labels(own, tiny_wordnet, theirs):
    run(own, f"CREATE {theirs}")
    with pytest.raises(DatabaseError, match="lexwalk did not load"):
        own.load(tiny_wordnet, replace=True)
    assert len(run(own, "MATCH (node) RETURN node")) == 1


@pytest.mark.parametrize(
    "theirs",
    [
        "(:Token {secret: 1})",
        "(:Lexicon {name: 'theirs'})",
        "(:Token {name: 'api'})-[:NEXT]->(:Token {name: 'key'})",
        "(:Synset {name: 'theirs'})",
    ],
)
def test_a_replacement_refuses_where_others_began_to_use_our_labels(own, tiny_wordnet, theirs):
    own.load(tiny_wordnet)
    run(own, f"CREATE {theirs}")
    with pytest.raises(DatabaseError, match="lexwalk did not load"):
        own.load(tiny_wordnet, replace=True)


def test_what_edits_leave_behind_is_replaced(own, tiny_wordnet, loaded_graph):
    own.load(tiny_wordnet)
    run(own, "MATCH (word:TokenPOS {name: 'cat#n'}) DETACH DELETE word")
    run(own, "CREATE (:Token {name: 'pup'})-[:AS_POS]->(:TokenPOS {name: 'pup#n'}), (:Synset {name: 'x', pos: 'n'})")
    own.load(tiny_wordnet, replace=True)
    assert own.snapshot.graph == loaded_graph


def test_a_replacement_refuses_while_edges_join_their_nodes_to_ours(own, tiny_wordnet, tmp_path):
    own.load(tiny_wordnet)
    dump = own.db.dump(tmp_path / "dump")
    run(own, f"{SHOP} WITH 1 AS made {JOIN}")
    before = shop(own)
    for replace in (lambda: own.load(tiny_wordnet, replace=True), lambda: own.db.restore(dump)):
        with pytest.raises(DatabaseError, match="FOR between 'dog' and a Product"):
            replace()
    assert shop(own) == before


def test_a_restore_keeps_joins_and_never_doubles_their_data(own, tiny_wordnet, loaded_graph, tmp_path):
    own.load(tiny_wordnet)
    run(own, f"{SHOP} WITH 1 AS made {JOIN}")
    dump = own.db.dump(tmp_path / "dump")
    run(own, "MATCH (shop:Shop), (cat:Token {name: 'cat'}) SET shop.open = true DETACH DELETE cat")
    before = shop(own)
    own.db.restore(dump)
    assert (own.snapshot.graph, shop(own)) == (loaded_graph, before)


def test_a_half_finished_load_is_never_exported_and_a_second_completes(own, tiny_wordnet, loaded_graph, monkeypatch):
    own.load(tiny_wordnet)
    expected, create = own.score("dog", "cat", WALK), foreign_nodes.create

    def interrupted(run, batches, ids):
        create(run, list(batches)[:3], ids)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(foreign_nodes, "create", interrupted)
        own.load(tiny_wordnet, replace=True)
    with pytest.raises(DatabaseError, match="has not finished"):
        own.export()
    assert own.score("dog", "cat", WALK) == expected
    own.load(tiny_wordnet)
    assert own.snapshot.graph == loaded_graph


def test_a_batch_is_written_again_after_a_passing_failure(own, tiny_wordnet, loaded_graph, monkeypatch, capsys):
    transaction, failures = Runner.transaction, [TransientError("A deadlock.")]

    def failing_once(runner):
        if failures:
            raise failures.pop()
        return transaction(runner)

    monkeypatch.setattr(Runner, "transaction", failing_once)
    own.load(tiny_wordnet)
    assert own.snapshot.graph == loaded_graph
    assert "Trying again" in capsys.readouterr().err


def test_it_has_a_status_but_is_not_started_or_stopped(own):
    assert (own.db.status().managed, own.db.status().running) == (False, True)
    for call in (own.db.start, own.db.stop, own.browse):
        with pytest.raises(DatabaseError, match="NEO4J_URI"):
            call()


@pytest.mark.parametrize("wordnet", ["4.0", 3.0, "", None, "no/such/folder"])
def test_an_unknown_wordnet_is_refused_before_any_work(tmp_path, wordnet):
    with pytest.raises(InputError, match=r"2\.1, 3\.0, 3\.1"):
        Lexwalk(tmp_path / "home").load(wordnet)
    assert not (tmp_path / "home").exists()


def test_a_wrong_database_name_points_to_auras(own):
    login = dataclasses.replace(own.settings.login, database="absent")
    with closing(Runner(login)) as runner, pytest.raises(DatabaseError, match=r"NEO4J_DATABASE.*Aura"):
        runner.bookmark()
