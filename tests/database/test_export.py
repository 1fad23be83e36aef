"""From edits in Neo4j to the snapshot and the scores."""

import shutil
import subprocess
import sys

import orjson
import pytest
from databases import WALK

from lexwalk import DatabaseError, InvalidGraphError, Lexwalk
from lexwalk.queries import exporter
from lexwalk.schema import SENSE, relation

DOG = "MATCH (word:TokenPOS {name: 'dog#n'})-[sense:SENSE]->(dog:Synset {name: 'dog.n.01'})"
JOIN = "MATCH (a:Synset {name: 'oven.n.01'}), (b:Synset {name: 'wolf.n.01'}) CREATE (a)-[:`GOES WITH`]->(b)"


def edit(client, cypher):
    return client._store.runner().run(cypher, write=True)


def test_a_graph_comes_back_equal(editable, loaded_graph):
    assert editable.snapshot.graph == loaded_graph
    assert edit(editable, f"{DOG} RETURN sense.weight AS weight") == [{"weight": pytest.approx(43.2)}]


def test_an_edge_of_the_users_own_type_counts_with_weight_1(editable):
    before = editable.score("oven", "wolf", WALK)
    edit(editable, JOIN)
    assert editable.snapshot.graph.edges[relation("GOES WITH")]["weight"].tolist() == [1.0]
    assert editable.score("oven", "wolf", WALK) > before


def test_near_edges_and_other_data_leave_the_snapshot_as_it_is(editable):
    before = editable.snapshot
    edit(
        editable,
        f"{DOG} CREATE (dog)-[:NEAR {{weight: -1}}]->(dog), (:Note)-[:SENSE]->(dog)-[:SEE]->(:Note) SET dog.x = 1",
    )
    editable.export()
    assert editable.snapshot is before


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ("SET sense.weight = -1", r"\(TokenPOS 'dog#n'\)-\[SENSE\]->\(Synset 'dog.n.01'\) has `weight` -1"),
        ("SET sense.weight = 0.0 / 0.0", "'dog.n.01'.*`weight` nan"),
        ("SET sense.weight = 1.0 / 0.0", "'dog.n.01'.*`weight` inf"),
        ("SET sense.weight = '2'", "'dog.n.01'.*`weight` '2'"),
        ("SET sense.weight = true", "'dog.n.01'.*`weight` True"),
        ("SET sense.weight = date()", "'dog.n.01'.*`weight`"),
        ("SET sense.rank = 1.5", "'dog.n.01'.*`rank` 1.5"),
        ("SET dog.lemmas = 'dog'", "'dog.n.01'.*list of texts"),
        ("SET dog.lemmas = [1]", "'dog.n.01'.*list of texts"),
        ("SET dog.pos = 'noun'", "'dog.n.01'.*one of n, v, a, r"),
        ("SET word.lemma = 'hound'", "'dog#n'.*hound#n"),
        ("REMOVE dog.name", r"Synset with id \d+\) has no `name`"),
        ("SET dog:Token", "is also a Synset"),
        ("CREATE (word)-[:HYPERNYM]->(dog)", r"'dog#n'\)-\[HYPERNYM\].*from a Synset to a Synset"),
        ("MATCH (c:FuzzyClass) WITH * LIMIT 1 CREATE (word)-[:GRADED_AS {value: 1.5}]->(c)", "'dog#n'.*from -1 to 1"),
        ("MATCH (c:FuzzyClass) WITH * LIMIT 1 CREATE (word)-[:GRADED_AS]->(c)", "'dog#n'.*has no `value`"),
    ],
)
def test_an_invalid_edit_is_named_and_the_snapshot_stays(editable, change, named):
    before = editable.info().identity
    edit(editable, f"{DOG} {change}")
    with pytest.raises(InvalidGraphError, match=named):
        editable.export()
    assert Lexwalk(editable.settings.home).info().identity == before


def test_an_export_that_overlaps_a_commit_reads_again(editable, monkeypatch):
    read, pending = exporter._read, [JOIN]

    def read_then_edit(runner):
        graph = read(runner)
        if pending:
            edit(editable, pending.pop())
        return graph

    monkeypatch.setattr(exporter, "_read", read_then_edit)
    assert "GOES WITH" in editable.export().edges


def test_work_with_the_database_open_never_mixes_two_graphs(editable):
    edit(editable, f"{DOG} SET sense.weight = 100")
    seen = []

    def work(runner, snapshot):
        seen.append(snapshot.graph.edges[SENSE]["weight"].max())
        if len(seen) == 1:
            edit(editable, f"{DOG} SET sense.weight = 200")
        return seen[-1]

    assert editable._store.read(work) == 200
    assert seen == [100, 200]


def test_a_long_lived_client_follows_the_exports_of_others(editable):
    reader = Lexwalk(editable.settings.home)
    before = reader.score("oven", "wolf", WALK)
    edit(editable, JOIN)
    editable.export()
    assert reader.score("oven", "wolf", WALK) == editable.score("oven", "wolf", WALK) != before


@pytest.mark.parametrize("damage", ["cut", "old format", "deleted"])
def test_a_damaged_snapshot_in_the_home_is_rebuilt(editable, damage):
    expected, folder = editable.score("dog", "cat", WALK), editable.snapshot.folder
    editable.close()
    if damage == "cut":
        (file,) = folder.glob("*/graph.columns")
        file.write_bytes(file.read_bytes()[:999])
    elif damage == "old format":
        (folder / "snapshot.json").write_text('{"format": 0}')
    else:
        shutil.rmtree(folder)
    assert editable.score("dog", "cat", WALK) == expected


def test_a_later_format_is_refused(editable):
    edit(editable, "MATCH (lexicon:Lexicon) SET lexicon.format = 99")
    with pytest.raises(DatabaseError, match=r"format 99.*Upgrade lexwalk"):
        editable.export()


def test_an_exported_snapshot_scores_alone_and_touches_nothing(editable, editable_cli, tmp_path, monkeypatch):
    folder = tmp_path / "copy"
    shown = orjson.loads(editable_cli("export", "--to", folder, "--json").stdout)
    assert (shown["identity"], shown["nodes"]["Synset"]) == (editable.info().identity, 24)
    expected = editable.score("dog", "cat", WALK)
    for name in ("HOME", "CACHE"):
        monkeypatch.setenv(f"LEXWALK_{name}", str(tmp_path / name))
    files = {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*")}
    alone = Lexwalk(snapshot=folder)
    assert alone.score("dog", "cat", WALK) == expected
    for call in (alone.export, alone.load, alone.db.start, alone.db.stop, alone.browse):
        with pytest.raises(DatabaseError, match="only scores"):
            call()
    assert {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*")} == files


def test_scoring_imports_nothing_of_the_database(editable):
    editable.score("dog", "cat")
    script = (
        "import sys; from lexwalk.service.cli import app; from lexwalk import Lexwalk;"
        "Lexwalk(sys.argv[1]).score('dog', 'cat');"
        "print({'neo4j', 'requests', 'filelock', 'psutil'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script, editable.settings.home], text=True) == "set()\n"


def test_wordnet_comes_back_from_neo4j_as_the_first_run_wrote_its_snapshot(lw):
    assert exporter.export(lw._store.runner()).graph == lw.snapshot.graph
