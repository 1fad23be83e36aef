"""Scores on the managed home follow each commit, whoever made it."""

from databases import WALK

from lexwalk import DatabaseError, Lexwalk
from lexwalk.loader.writing import migrations
from lexwalk.schema import FORMAT
from lexwalk.service.client import freshness

JOIN = "MATCH (a:Synset {name: 'oven.n.01'}), (b:Synset {name: 'wolf.n.01'}) CREATE (a)-[:`GOES WITH`]->(b)"
SPOIL = "MATCH (:TokenPOS {name: 'cat#n'})-[sense:SENSE]->() SET sense.weight = -1"


def edit(client, cypher):
    """As Browser does, with no export."""
    client._store.runner().run(cypher, write=True)


def score(client):
    return client.score("oven", "wolf", WALK)


def anew(client):
    with Lexwalk(client.settings.home) as new:
        return score(new)


def test_a_long_lived_client_and_a_new_one_follow_an_edit(editable, reads):
    frozen = Lexwalk(snapshot=editable.snapshot.folder)
    before = score(editable)
    edit(editable, JOIN)
    assert score(frozen) == before
    once = score(editable)
    edit(editable, JOIN.replace("GOES WITH", "HYPERNYM"))
    assert before < once != anew(editable) == score(editable)
    assert not reads


def test_an_edit_is_noticed_after_a_stop_and_a_restart_is_not_an_edit(editable, reads):
    before = score(editable)
    edit(editable, JOIN)
    editable.db.stop()
    assert anew(editable) > before
    assert not editable.db.status().running
    assert anew(editable) == score(editable)
    editable.db.start()
    editable.paths("dog", "cat")
    assert not reads


def test_an_invalid_graph_is_read_once_and_each_command_says_so(editable, editable_cli, reads):
    before = score(editable)
    edit(editable, f"{JOIN} WITH a {SPOIL}")
    for arguments in (["score", "oven", "wolf"], ["score", "oven", "wolf"], ["cypher", "RETURN 1"]):
        done = editable_cli(*arguments)
        assert (done.exit_code, "earlier snapshot" in done.stderr, "cat#n" in done.stderr) == (0, True, True)
    assert (score(editable), len(reads)) == (before, 1)
    edit(editable, SPOIL.replace("-1", "1"))
    assert score(editable) > before


def test_a_write_that_leaves_the_graph_invalid_exits_1(editable_cli):
    done = editable_cli("cypher", "--write", SPOIL)
    assert (done.exit_code, "is stored" in done.stderr, "cat#n" in done.stderr) == (1, True, True)


def test_a_partly_committed_write_reaches_the_scores(editable, editable_cli):
    before = score(editable)
    batches = f"UNWIND [1, 0] AS n CALL (n) {{ {JOIN} SET a.x = 1 / n }} IN TRANSACTIONS OF 1 ROW"
    done = editable_cli("cypher", "--write", batches)
    assert (done.exit_code, "part of the query" in done.stderr) == (1, True)
    assert score(editable) > before


def test_a_failed_upgrade_is_tried_again_only_later(editable, reads, monkeypatch, capsys):
    def fail(*_):
        raise DatabaseError("No room.")

    before = score(editable)
    monkeypatch.setattr(migrations, "upgrade_graph", fail)
    edit(editable, f"MATCH (lexicon:Lexicon) SET lexicon.format = {FORMAT - 1}")
    assert (anew(editable), anew(editable), len(reads)) == (before, before, 1)
    assert capsys.readouterr().err.count("No room.") == 2
    later = freshness.time.time() + freshness.RETRY_AFTER + 1
    monkeypatch.setattr(freshness.time, "time", lambda: later)
    assert (anew(editable), len(reads)) == (before, 2)


def test_storing_neighbours_needs_no_export_unless_another_wrote_meanwhile(editable, reads, monkeypatch):
    editable.store_neighbors("dog", 2)  # A home that an earlier lexwalk loaded has yet to register the names.
    reads.clear()
    before, neighbors = score(editable), editable.neighbors
    editable.store_neighbors("cat", 2)
    assert (anew(editable), reads) == (before, [])

    def overtaken(*arguments, **options):
        found = neighbors(*arguments, **options)
        edit(editable, JOIN)
        return found

    monkeypatch.setattr(editable, "neighbors", overtaken)
    editable.store_neighbors("cat", 2)
    assert anew(editable) > before


def test_a_first_run_exports_once(tiny_wordnet, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("lexwalk.service.client.store.DEFAULT_WORDNET", str(tiny_wordnet))
    with Lexwalk(tmp_path / "home") as client:
        assert score(client) > 0
    assert capsys.readouterr().err.count("Exporting the snapshot") == 1
