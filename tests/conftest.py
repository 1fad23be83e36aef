"""Fixtures for all tests. `tiny_*` is the WordNet of tiny.py. A group that needs WordNet 3.0 defines `lw`."""

import gc
import os
from pathlib import Path

import pytest
from hypothesis import settings
from tiny import write_wordnet
from typer.testing import CliRunner

from lexwalk import Lexwalk, progress
from lexwalk.loader.sources.ontology import ontology
from lexwalk.loader.sources.wordnet import read_wordnet
from lexwalk.marks import with_marks
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.service.cli import app

pytest_plugins = ["databases"]

gc.set_threshold(200_000)  # As the CLI does. Collections would take a quarter of the time that reading WordNet takes.
progress.PATIENCE = 3600  # What a test finds on stderr must not depend on how long a kernel takes to compile.

settings.register_profile("quick", derandomize=True, max_examples=50, deadline=None, database=None)
settings.load_profile("quick")

RATINGS = Path(os.environ.get("LEXWALK_RATINGS") or Path(__file__).resolve().parents[2] / "shared" / "data").resolve()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests that share a costly fixture go to one worker, so that it is set up once. The rest are dealt out by file."""
    for item in items:
        costly = (name for name in ("wordnet_home", "second_server") if name in item.fixturenames)
        item.add_marker(pytest.mark.xdist_group(next(costly, f"{item.path.parent.name}-{item.path.stem}")))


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
        if os.environ.get("LEXWALK_RATINGS"):
            pytest.fail(f"LEXWALK_RATINGS names {RATINGS}, which is not a folder.")
        pytest.skip(f"The human ratings are not part of the project, and {RATINGS} is absent. Set LEXWALK_RATINGS.")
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
def wordnet_home(tmp_path_factory):
    """The home of WordNet 3.0, which the groups share. LEXWALK_TEST_HOME names one to keep between runs."""
    return Path(os.environ.get("LEXWALK_TEST_HOME") or tmp_path_factory.mktemp("wordnet-3.0"))


@pytest.fixture
def cli(lw):
    """Run a command on WordNet 3.0, as in `cli("score", "coast", "shore").stdout`."""

    def run(*arguments, input=None, home=lw.settings.home):
        return CliRunner().invoke(app, ["--home", str(home), *map(str, arguments)], input, catch_exceptions=False)

    return run
