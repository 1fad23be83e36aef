"""Fixtures with a real Neo4j that holds the tiny WordNet, and that tests may edit.

LEXWALK_TEST_TINY_HOME names a folder that keeps each worker's home between runs, with its server left up,
which saves the set-up.
"""

import os
from contextlib import closing
from pathlib import Path

import pytest
from typer.testing import CliRunner

from lexwalk import Lexwalk
from lexwalk.loader.server.processes import Launcher
from lexwalk.loader.server.server import Server
from lexwalk.loader.sources.wordnets import fingerprint, read_source
from lexwalk.loader.writing.batches import create, graph_batches
from lexwalk.loader.writing.migrations import load_record
from lexwalk.queries import exporter
from lexwalk.queries.runner import Runner
from lexwalk.service.cli import app
from lexwalk.settings import Settings

WALK = "link-cosine"
"""A measure that follows each edit of so small a graph."""


def fill(runner, graph, loaded_from="a test"):
    """Empty a database, and write this graph into it."""
    with runner.transaction() as transaction:
        transaction.run("MATCH (node) DETACH DELETE node")
        create(transaction.run, graph_batches(graph, load_record(graph, loaded_from)), {})


@pytest.fixture(scope="session")
def loaded_graph(tiny_wordnet):
    """The tiny WordNet as a load stores it, with the fuzzy ontology."""
    return read_source(tiny_wordnet, Settings.read().cache)


@pytest.fixture(scope="session")
def tiny_home(tiny_wordnet, tmp_path_factory, worker_id):
    kept = os.environ.get("LEXWALK_TEST_TINY_HOME")
    home = Path(kept, worker_id) if kept else tmp_path_factory.mktemp("managed") / "Zoë's home"
    with Lexwalk(home) as client:
        try:
            if not (home / "snapshot").exists():
                client.load(tiny_wordnet)
            yield home
        finally:
            if not kept:
                client.db.stop()


@pytest.fixture
def editable(tiny_home, tiny_wordnet, loaded_graph):
    """A client whose managed database and snapshot hold the tiny WordNet, whatever earlier tests did."""
    with Lexwalk(tiny_home) as client:
        fill(client._store.runner(), loaded_graph, fingerprint(tiny_wordnet, client.settings.cache))
        client.export()
        yield client


@pytest.fixture
def reads(editable, monkeypatch):
    """Gains an item each time the graph is read for an export."""
    found, read = [], exporter._read
    monkeypatch.setattr(exporter, "_read", lambda runner: found.append(1) or read(runner))
    return found


@pytest.fixture
def editable_cli(editable):
    """Run a command on `editable`, as in `editable_cli("export").stdout`."""

    def run(*arguments, input=None):
        given = ["--home", str(editable.settings.home), *map(str, arguments)]
        return CliRunner().invoke(app, given, input, catch_exceptions=False)

    return run


@pytest.fixture(scope="session")
def second_server(tmp_path_factory):
    """A Neo4j that no client manages."""
    server = Server(tmp_path_factory.mktemp("second-server"), 1, Launcher(Settings.read().cache))
    try:
        server.create()
        server.start()
        yield server
    finally:
        server.discard()


@pytest.fixture
def own(second_server, tmp_path, monkeypatch):
    """A client with a new home, for which NEO4J_URI names an empty database."""
    second_server.start()
    login = second_server.login
    with closing(Runner(login)) as runner:
        runner.run("MATCH (node) DETACH DELETE node", write=True)
    with monkeypatch.context() as patch:
        patch.setenv("NEO4J_URI", login.uri)
        patch.setenv("NEO4J_PASSWORD", login.password)
        client = Lexwalk(tmp_path / "own-home")
    with client:
        yield client


@pytest.fixture
def reloadable(own, tiny_wordnet):
    """As `editable`, for tests that load or restore. In a managed home, each of those starts a new server."""
    own.load(tiny_wordnet)
    return own
