"""The managed Neo4j: how it runs, and loads that replace its graph."""

import os
import shutil
import socket
import stat
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import pytest

from lexwalk import DatabaseError, InputError, Lexwalk
from lexwalk.graph import GraphBuilder
from lexwalk.loader.server import commit_log, generations, processes
from lexwalk.loader.server.configuration import configure, read_ports
from lexwalk.loader.sources import wordnets
from lexwalk.loader.writing.dump import Dump
from lexwalk.schema import SENSE, relation

SLEEP = [sys.executable, "-c", "import time; time.sleep(60)"]
AWKWARD = [
    '"quoted" and "',
    "two\nlines\r\n",
    "a;b,c|d",
    "back\\slash\\",
    '\\"',
    " spaced ",
    "é 犬 🐕",
    "\t",
    "null",
    "\0",
]


def test_it_listens_on_loopback_alone_and_keeps_its_password_private(editable):
    status = editable.db.status()
    process, password = psutil.Process(status.pid), Path(status.password_file)
    listening = {tuple(each.laddr) for each in process.net_connections() if each.status == psutil.CONN_LISTEN}
    assert {host.removeprefix("::ffff:") for host, _ in listening} == {"127.0.0.1"}
    assert {port for _, port in listening} == {urlsplit(status.uri).port, urlsplit(status.browser).port}
    assert os.name == "nt" or stat.S_IMODE(password.stat().st_mode) == 0o600
    assert password.read_text() not in f"{process.cmdline()} {process.environ()} {status}"


def test_cypher_reads_no_file(editable, tmp_path):
    (tmp_path / "private.csv").write_text("secret")
    with pytest.raises(DatabaseError, match=r"(?i)not allowed|disabled|cannot load"):
        editable._store.runner().run(
            "LOAD CSV FROM $url AS row RETURN row", {"url": (tmp_path / "private.csv").as_uri()}
        )


def test_ports_are_kept_while_they_are_free(tmp_path):
    configure(tmp_path)
    first = read_ports(tmp_path)
    with socket.create_server(("127.0.0.1", first.bolt)):
        configure(tmp_path)
    second = read_ports(tmp_path)
    assert (second.bolt == first.bolt, second.http == first.http) == (False, True)


def test_stop_ends_the_homes_own_processes_and_no_others(tmp_path):
    def sleeper(home):
        mark = f"-Dlexwalk.folder={generations.folder(home, 1).resolve()}"
        return subprocess.Popen([*SLEEP, mark])

    (tmp_path / "home").mkdir()
    orphan, neighbour = sleeper(tmp_path / "home"), sleeper(tmp_path / "home2")
    try:
        assert not Lexwalk(tmp_path / "home").db.stop().running
        assert (orphan.poll() is None, neighbour.poll() is None) == (False, True)
    finally:
        orphan.kill()
        neighbour.kill()


@pytest.mark.parametrize("renamed", [False, True])
def test_stop_ends_a_process_whose_home_was_deleted_or_renamed(tmp_path, renamed):
    home, folder = tmp_path / "home", generations.folder(tmp_path / "home", 1)
    folder.mkdir(parents=True)
    with subprocess.Popen([*SLEEP, f"-Dlexwalk.folder={folder.resolve()}"], cwd=folder) as orphan:
        home = home.rename(tmp_path / "moved") if renamed else shutil.rmtree(home) or home
        Lexwalk(home).db.stop()
        assert orphan.poll() is not None


def test_status_and_stop_set_nothing_up(tmp_path):
    client = Lexwalk(tmp_path / "home")
    assert str(client.db.status()) == str(client.db.stop()) == "Neo4j is stopped."
    assert not (tmp_path / "home").exists()


def test_a_second_load_never_discards_the_graph(editable, editable_cli, tiny_wordnet):
    editable._store.runner().run("CREATE (:Token {name: 'mine'})", write=True)
    assert editable_cli("load", "--wordnet", tiny_wordnet).exit_code == 0
    refused = editable_cli("load")
    assert (refused.exit_code, "--replace" in refused.stderr) == (1, True)
    assert "mine" in editable.snapshot.graph.nodes["Token"]["name"]


def test_a_failed_load_leaves_the_graph_and_nothing_else(editable, tiny_wordnet, tmp_path):
    before, broken = editable.info(), shutil.copytree(tiny_wordnet, tmp_path / "broken")
    (broken / "data.noun").write_text("cut")
    with pytest.raises(InputError, match="damaged"):
        editable.load(broken, replace=True)
    home = editable.settings.home
    assert editable.export() == before
    assert len(generations.present(home)) == len(processes.running_in(home)) == 1


def test_a_replacement_keeps_a_backup_and_any_text(editable, tiny_wordnet, monkeypatch):
    builder = GraphBuilder()
    builder.node("Lexicon", "Awkward")
    for text in AWKWARD:
        builder.node("Synset", text, pos="n", definition=text, lemmas=[text], examples=AWKWARD, frames=[1, 2])
        builder.edge(SENSE, builder.word(text, "n"), text, weight=1 / 3e9, key=text)
        builder.edge(relation('A "B", C'), text, AWKWARD[0], start_words=[text], end_words=[text])
    builder.node("Synset", "blanks", pos="n", examples=["", "a", ""], lemmas=["", ""])
    graph = builder.build()
    monkeypatch.setattr(wordnets, "read_source", lambda *_: graph)
    monkeypatch.setattr("lexwalk.service.client.publisher.FORMAT", 0)  # so that no upgrade adds to it
    editable._store.runner().run("CREATE (:Note {text: 'mine'})", write=True)

    loaded = editable.load(tiny_wordnet, replace=True)
    assert editable.snapshot.graph == graph
    assert loaded.backup in str(loaded)
    assert "mine" in repr(list(Dump(Path(loaded.backup))))
    assert len(processes.running_in(editable.settings.home)) == 1


def test_a_client_starts_a_killed_server_again_though_its_port_is_taken(editable, capsys):
    editable._store.runner().run("CREATE (:Note)", write=True)
    status = editable.db.status()
    processes.end([psutil.Process(status.pid)], gently=False)
    with socket.create_server(("127.0.0.1", urlsplit(status.uri).port)):
        assert len(editable._store.runner().run("MATCH (note:Note) RETURN note")) == 1
    assert "lexwalk db stop" in capsys.readouterr().err


def test_a_home_that_is_copied_back_under_its_server_loses_no_write(editable, tmp_path):
    home, ways = editable.settings.home, {"puppy": "after deleting it", "kitten": "over it", "cub": "only the log"}
    for term, how in ways.items():
        log = commit_log.newest_file(editable._store.managed.server().folder)
        copy, old = shutil.copytree(home, tmp_path / how), editable.db.status().pid
        if how == "only the log":  # as rsync does
            shutil.copy2(copy / log.relative_to(home), log.with_name("new")).replace(log)
        else:
            if how == "after deleting it":
                shutil.rmtree(home)
            shutil.copytree(copy, home, dirs_exist_ok=True)
        editable.add({"term": term, "definition": "a small animal"})
        assert editable.db.status().pid != old and len(processes.running_in(home)) == 1, how
    editable.db.stop()
    assert {source.name for source in editable.sources()} == set(ways)


def test_a_copy_beside_the_running_original_has_a_server_of_its_own(editable, tmp_path, capsys):
    pid = editable.db.status().pid
    capsys.readouterr()
    with Lexwalk(shutil.copytree(editable.settings.home, tmp_path / "copy", copy_function=shutil.copy)) as copy:
        try:
            assert copy.info().identity == editable.info().identity
            assert "Neo4j" not in capsys.readouterr().err and not copy.db.status().running
            copy.add({"term": "puppy", "definition": "a small dog"})
        finally:
            copy.db.stop()
    assert (editable.sources(), editable.db.status().pid) == ([], pid)
