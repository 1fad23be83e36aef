"""Fixtures for all tests. `tiny_*` is the WordNet of tiny.py, and `lw` is the real WordNet 3.0."""

import os
from pathlib import Path

import pytest
from hypothesis import settings
from tiny import write_wordnet
from typer.testing import CliRunner

from lexwalk import Lexwalk
from lexwalk.loader.sources.ontology import ontology
from lexwalk.loader.sources.wordnet import read_wordnet
from lexwalk.offensive import with_marks
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.service.cli import app

pytest_plugins = ["databases"]

settings.register_profile("quick", derandomize=True, max_examples=50, deadline=None, database=None)
settings.load_profile("quick")

RATINGS = Path(__file__).resolve().parents[2] / "shared" / "data"


@pytest.fixture(scope="session", autouse=True)
def _apart_from_the_users_graph(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        for name in ("LEXWALK_SNAPSHOT", "NEO4J_URI", "NEO4J_USERNAME", "NEO4J_PASSWORD", "NEO4J_DATABASE"):
            patch.delenv(name, raising=False)
        patch.setenv("LEXWALK_HOME", str(tmp_path_factory.mktemp("unused-home")))
        yield


@pytest.fixture(scope="session")
def ratings():
    if not RATINGS.is_dir():
        pytest.skip("The human ratings are not part of the project, and ../shared/data is absent.")
    return RATINGS


@pytest.fixture(scope="session")
def tiny_wordnet(tmp_path_factory):
    return write_wordnet(tmp_path_factory.mktemp("tiny-wordnet"))


@pytest.fixture(scope="session")
def tiny_graph(tiny_wordnet):
    graph = read_wordnet(tiny_wordnet)
    return with_marks(graph.union(ontology(graph)))


@pytest.fixture(scope="session")
def tiny_snapshot(tiny_graph, tmp_path_factory):
    return Snapshot.write(tiny_graph, tmp_path_factory.mktemp("tiny-snapshot"))


@pytest.fixture(scope="session")
def tiny(tiny_snapshot):
    """A client with no database."""
    return Lexwalk(snapshot=tiny_snapshot.folder)


@pytest.fixture(scope="session")
def lw(tmp_path_factory):
    """A client on WordNet 3.0, set up as on a user's first run. Tests must leave its graph as it is.

    LEXWALK_TEST_HOME names a home to keep between runs, which saves the set-up.
    """
    kept = os.environ.get("LEXWALK_TEST_HOME")
    with Lexwalk(home=kept or tmp_path_factory.mktemp("wordnet-3.0")) as client:
        client.snapshot  # noqa: B018
        yield client
        if not kept:
            client.db.stop()


@pytest.fixture
def cli(lw):
    """Run a command on WordNet 3.0, as in `cli("score", "coast", "shore").stdout`."""

    def run(*arguments, input=None, home=lw.settings.home):
        return CliRunner().invoke(app, ["--home", str(home), *map(str, arguments)], input, catch_exceptions=False)

    return run
