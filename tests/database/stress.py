"""Breaks real commands on the tiny WordNet. It takes minutes, so it runs only when pytest is given its path."""

import os
import random
import subprocess
import sys
import time
from pathlib import Path

import orjson
import psutil
import pytest
from databases import WALK

from lexwalk import DatabaseError, Lexwalk
from lexwalk.loader.server import generations, processes
from lexwalk.loader.writing.dump import Dump
from lexwalk.queries.runner import Runner

SEED = int(os.environ.get("LEXWALK_STRESS_SEED", "1"))
JOIN = "MATCH (a:Synset {name: 'oven.n.01'}), (b:Synset {name: 'wolf.n.01'}) MERGE (a)-[edge:KEEPSAKE]->(b) "


def launch(client, *arguments, **options):
    environment = os.environ | {"LEXWALK_HOME": str(client.settings.home)}
    if login := client.settings.login:
        environment |= {"NEO4J_URI": login.uri, "NEO4J_PASSWORD": login.password}
    command = [sys.executable, "-m", "lexwalk", *map(str, arguments)]
    return subprocess.Popen(
        command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **options
    )


def finish(process, *codes):
    """Its output, once it has ended with one of these codes and no traceback."""
    output, errors = process.communicate()
    assert process.returncode in (codes or (0,)) and "Traceback" not in errors, errors
    assert not process.returncode or errors.splitlines()[-1].startswith("Error: "), errors
    return output


def kills(client, arguments, times, prepare=lambda: None):
    """Run a command whole, then yield after each run that was killed, in each of `times` parts of its length."""
    chance, start = random.Random(f"{SEED} {arguments[0]}"), time.monotonic()
    finish(launch(client, *arguments))
    length = time.monotonic() - start
    for part in range(times):
        prepare()
        with launch(client, *arguments) as process:
            # The first third goes on Python's imports.
            time.sleep(length * (1 + 2 * (part + chance.random()) / times) / 3)
            process.kill()
        yield


def run(client, cypher):
    return client._store.runner().run(cypher, write=True)


def score(client):
    """From the home as a new process finds it."""
    return orjson.loads(finish(launch(client, "score", "oven", "wolf", "-m", WALK, "--json")))["score"]


def assert_stop_ends_all(client):
    finish(launch(client, "db", "stop"))
    assert processes.running_in(client.settings.home) == []
    assert len(generations.present(client.settings.home)) == 1


@pytest.mark.parametrize(("database", "times"), [("editable", 4), ("own", 5)])
@pytest.mark.parametrize("command", ["load", "restore"])
def test_a_killed_replacement_loses_nothing(request, database, times, command, tiny_wordnet, tmp_path):
    client = request.getfixturevalue(database)
    client.load(tiny_wordnet)
    scores, marks = {score(client)}, []
    arguments = {
        "load": ("load", "--replace", "--wordnet", tiny_wordnet),
        "restore": ("db", "restore", client.db.dump(tmp_path / "dump")),
    }[command]

    def edit():
        client.load(tiny_wordnet)  # This completes a load that was left unfinished.
        marks.append(f"{tmp_path.name} {len(marks)}")
        run(client, f"{JOIN} SET edge.mark = '{marks[-1]}'")
        client.export()
        scores.add(client.score("oven", "wolf", WALK))

    for _ in kills(client, arguments, times, edit):
        assert score(client) in scores
        backups = [list(Dump(Path(file))) for file in client.settings.home.glob("backups/2*.jsonl.gz")]
        assert marks[-1] in repr([run(client, "MATCH ()-[edge:KEEPSAKE]->() RETURN edge"), backups])
    if database == "editable":
        assert_stop_ends_all(client)


def test_the_next_score_completes_a_killed_export(editable):
    def edit():
        run(editable, f"{JOIN} SET edge.weight = coalesce(edge.weight, 0) + 1")

    for _ in kills(editable, ["export"], 6, edit):
        found = score(editable)
        editable.export()
        assert found == editable.score("oven", "wolf", WALK)


def test_a_killed_add_adds_all_or_nothing(editable, tmp_path):
    terms, rounds = tmp_path / "terms.csv", []

    def write():
        rounds.append("zorb" + "x" * len(rounds))
        terms.write_text("term,definition\n" + "".join(f"{rounds[-1]}{end},a small pet\n" for end in "abc"))

    write()
    for _ in kills(editable, ["add", terms], 6, write):
        added = [name for name in editable.snapshot.graph.nodes["Token"]["name"] if name.startswith("zorb")]
        assert len(run(editable, f"MATCH (n:Token) WHERE n.name IN {added} RETURN n")) == 3
        assert added in [[f"{stem}{end}" for end in "abc"] for stem in rounds]


def test_a_write_survives_the_death_of_neo4j(editable):
    run(editable, JOIN)
    exporting = launch(editable, "export")
    time.sleep(random.Random(SEED).uniform(0.5, 2))
    # Waits for the end too: a call that meets a dying server rightly gets an error instead.
    processes.end([psutil.Process(editable.db.status().pid)], gently=False)
    finish(exporting, 0, 1)
    assert "KEEPSAKE" in editable.export().edges


def test_a_full_disk_gives_one_line_and_keeps_the_graph(editable, tiny_wordnet, tmp_path):
    resource = pytest.importorskip("resource")
    before, dump = score(editable), editable.db.dump(tmp_path / "dump")
    run(editable, JOIN)
    for arguments in (
        ["export"],
        ["db", "dump", dump],
        ["db", "restore", dump],
        ["load", "--replace", "--wordnet", tiny_wordnet],
    ):
        # No file can grow past 2 kB.
        finish(
            launch(editable, *arguments, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2048, 2048))), 1
        )
        assert score(editable) > before
    assert Dump(Path(dump)).name == "WordNet 0.1"
    assert "KEEPSAKE" in editable.export().edges


@pytest.mark.skipif(not hasattr(psutil.Process, "rlimit"), reason="Another process's limits cannot be set here.")
@pytest.mark.parametrize("elsewhere", [False, True])
def test_a_server_whose_disk_filled_starts_again_with_every_committed_write(editable, elsewhere):
    server, written = psutil.Process(editable.db.status().pid), 0
    runner = Runner(editable._store.runner().login) if elsewhere else editable._store.runner()
    earlier = server.rlimit(psutil.RLIMIT_FSIZE)
    server.rlimit(psutil.RLIMIT_FSIZE, (20_000_001, earlier[1]))  # The log is cut in the middle of a write.
    with pytest.raises(DatabaseError, match="has halted"):
        for written in range(1000):
            runner.run("CREATE (:Note {number: $n, text: range(1, 20000)})", {"n": written}, write=True)
    if elsewhere:  # as in Browser, where lexwalk does not see the failure
        runner.close()
        server.rlimit(psutil.RLIMIT_FSIZE, earlier)
        editable.db.stop()
    assert run(editable, "MATCH (note:Note) RETURN count(*) AS notes") == [{"notes": written}]


def test_two_first_loads_at_once_make_one_database(tiny_wordnet, tmp_path):
    with Lexwalk(tmp_path / "home") as client:
        try:
            first, second = (launch(client, "load", "--wordnet", tiny_wordnet) for _ in range(2))
            assert finish(first) == finish(second)
            assert len(processes.running_in(client.settings.home)) == 1
        finally:
            assert_stop_ends_all(client)


def test_scores_stay_right_while_another_process_exports(editable):
    before = editable.score("oven", "wolf", WALK)
    run(editable, JOIN)
    exporting, seen = launch(editable, "export"), set()
    while exporting.poll() is None:
        with Lexwalk(editable.settings.home) as new:
            seen |= {editable.score("oven", "wolf", WALK), new.score("oven", "wolf", WALK)}
        time.sleep(0.01)
    finish(exporting)
    after = editable.score("oven", "wolf", WALK)
    assert before != after and seen <= {before, after}
