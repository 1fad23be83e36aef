"""Breaks real commands on the tiny WordNet. It takes minutes, so it runs only when pytest is given its path."""

import errno
import os
import random
import subprocess
import sys
import time
from functools import partial
from itertools import chain, count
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
PART = "MATCH ()-[edge:KEEPSAKE]->() DELETE edge"
DYING = """
import itertools, os, runpy, sys
renames = itertools.count()
sys.addaudithook(lambda event, _: event == "os.rename" and next(renames) == {} and os._exit(9))
runpy.run_module("lexwalk", run_name="__main__")
"""
"""Runs lexwalk, and ends it without any cleaning up as it is about to put its nth file in place."""
EDITS = ("teach", "learn", "add-scale", "vocabulary", "language", "remove", "cypher")


def launch(client, *arguments, program=("-m", "lexwalk"), **options):
    # On a full disk Python keeps cut-off bytecode, and later imports fail.
    environment = os.environ | {"LEXWALK_HOME": str(client.settings.home), "PYTHONDONTWRITEBYTECODE": "1"}
    if login := client.settings.login:
        environment |= {"NEO4J_URI": login.uri, "NEO4J_PASSWORD": login.password}
    command = [sys.executable, *program, *map(str, arguments)]
    return subprocess.Popen(
        command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **options
    )


def finish(process, *codes):
    """Its output, or its error, once it has ended with one of these codes and no traceback."""
    output, errors = process.communicate()
    assert process.returncode in (codes or (0,)) and "Traceback" not in errors, errors
    assert not process.returncode or errors.splitlines()[-1].startswith("Error: "), errors
    return errors if process.returncode else output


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


def deaths(client, arguments, prepare):
    """Yield after a run that died before its first rename, after one that died before its second, and so on."""
    for renames in count():
        prepare()
        process = launch(client, *arguments, program=("-c", DYING.format(renames)))
        errors = process.communicate()[1]
        if process.returncode != 9:
            assert renames and not process.returncode, errors
            return
        yield


def on_a_full_disk(client, *arguments, room=2048):
    """No file can grow past `room` bytes."""
    resource = pytest.importorskip("resource")
    limit = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (room, room))
    return launch(client, *arguments, preexec_fn=limit)


def run(client, cypher):
    return client._store.runner().run(cypher, write=True)


def score(client):
    """From the home as a new process finds it."""
    return orjson.loads(finish(launch(client, "score", "oven", "wolf", "-m", WALK, "--json")))["score"]


def state(client):
    """The graph and the sources as a new client finds them. Its snapshot must be what an export gives."""
    with Lexwalk(client.settings.home) as new:
        identity, sources = new.snapshot.identity, [each.name for each in new.sources()]
        assert new.export().identity == identity
    return identity, sources


@pytest.fixture
def edits(editable, tmp_path):
    """The arguments of each of the EDITS. The graph has a source "old" for `remove` to take."""
    editable.add([{"term": "zorb", "definition": "a small pet"}], "old")
    (dog,) = editable.cypher("MATCH (dog:Synset {name: 'dog.n.01'}) RETURN dog.id AS id")
    files = {
        "ratings.csv": "a,b,score\noven,wolf,0.9\ncat,dog,0.1\n",
        "orders.txt": "".join(f"Eat ketchupp food from the {each} oven\n" for each in ("big", "hot", "tiny") * 2),
        "zest.csv": "word,value\ncold,-0.9\nhot,0.9\n",
        "shop.txt": "Pets\nPets > Wild cats\nPets > Wild cats > Lynxes\n",
        "italian.tab": f"{dog['id']}\tita:lemma\tcane\n{dog['id']}\tita:lemma\tcagnolino\n",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    return {
        "teach": ["teach", tmp_path / "ratings.csv"],
        "learn": ["learn", tmp_path / "orders.txt"],
        "add-scale": ["add-scale", tmp_path / "zest.csv", "--classes", "bland,mild,medium,sharp,fiery"],
        "vocabulary": ["add", tmp_path / "shop.txt"],
        "language": ["add", tmp_path / "italian.tab"],
        "remove": ["remove", "old"],
        "cypher": ["cypher", "--write", JOIN],
    }


def undo_edits(client):
    for source in client.sources():
        if source.name != "old":
            client.remove(source.name)
    client.add([{"term": "zorb", "definition": "a small pet"}], "old")
    client.cypher(PART, write=True)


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


@pytest.mark.parametrize("edit", EDITS)
def test_a_broken_edit_is_whole_or_absent(editable, edits, edit):
    before = state(editable)
    finish(launch(editable, *edits[edit]))
    after = state(editable)
    assert after != before

    def undo():
        undo_edits(editable)
        assert state(editable) == before

    undo()
    for _ in chain(kills(editable, edits[edit], 3, undo), deaths(editable, edits[edit], undo)):
        assert state(editable) in (before, after)
    undo()
    # The database has room, so the edit may be stored. The error must then say so, or the user would think it undone.
    error = finish(on_a_full_disk(editable, *edits[edit]), 1)
    assert state(editable) == (after if "The change is stored" in error else before)


def test_edits_at_once_give_what_they_give_in_turn(editable, edits):
    apart = [edits[each] for each in EDITS if each != "learn"]  # What is learned depends on what the graph holds.
    for arguments in apart:
        finish(launch(editable, *arguments))
    in_turn = state(editable)
    undo_edits(editable)
    for process in [launch(editable, *arguments) for arguments in edits.values()]:
        finish(process)
    assert state(editable)[1] == sorted([*in_turn[1], "orders.txt"])
    editable.remove("orders.txt")
    assert state(editable) == in_turn


@pytest.mark.parametrize("command", ["index", "update", "synonyms"])
def test_a_broken_write_leaves_the_old_file_or_the_new(editable, tmp_path, command):
    words, output = tmp_path / "words.txt", tmp_path / "output"
    words.write_text("large\nbeast\nseldom\nhot dog\n")
    editable.index(["a wolf"], "align").save(output)
    arguments = {
        "index": ["index", words, "-m", "align", "-o", output],
        "update": ["index", words, "--update", "-o", output],
        "synonyms": ["neighbors", "--synonyms", words, "-o", output],
    }[command]
    old = output.read_bytes()
    finish(launch(editable, *arguments))
    new = output.read_bytes()
    assert new != old

    def undo():
        output.write_bytes(old)

    for _ in chain(kills(editable, arguments, 3, undo), deaths(editable, arguments, undo)):
        assert output.read_bytes() in (old, new)
    undo()
    assert os.strerror(errno.EFBIG) in finish(on_a_full_disk(editable, *arguments, room=len(new) // 2), 1)
    assert output.read_bytes() == old


def test_updates_of_one_index_at_once_are_all_kept(editable, tmp_path):
    editable.index(["wolf"], "align").save(output := tmp_path / "texts.index")
    for word in (words := ["cat", "dog", "oven"]):
        (tmp_path / word).write_text(word)
    for process in [launch(editable, "index", tmp_path / word, "--update", "-o", output) for word in words]:
        finish(process)
    assert sorted(editable.load_index(output).texts) == [*words, "wolf"]


def test_a_write_survives_the_death_of_neo4j(editable):
    run(editable, JOIN)
    exporting = launch(editable, "export")
    time.sleep(random.Random(SEED).uniform(0.5, 2))
    # Waits for the end too: a call that meets a dying server rightly gets an error instead.
    processes.end([psutil.Process(editable.db.status().pid)], gently=False)
    finish(exporting, 0, 1)
    assert "KEEPSAKE" in editable.export().edges


def test_a_full_disk_gives_one_line_and_keeps_the_graph(editable, tiny_wordnet, tmp_path):
    before, dump = score(editable), editable.db.dump(tmp_path / "dump")
    run(editable, JOIN)
    for arguments in (
        ["export"],
        ["db", "dump", dump],
        ["db", "restore", dump],
        ["load", "--replace", "--wordnet", tiny_wordnet],
    ):
        finish(on_a_full_disk(editable, *arguments), 1)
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
