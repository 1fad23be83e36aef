"""The first score in an empty home. The tiny WordNet stands in for WordNet 3.0."""

import psutil
import pytest

from lexwalk import Lexwalk
from lexwalk.loader.server import generations, processes
from lexwalk.loader.server.server import Server
from lexwalk.loader.sources import wordnets
from lexwalk.schema import NODES


@pytest.fixture
def new(loaded_graph, tmp_path, monkeypatch):
    monkeypatch.setattr(wordnets, "read_source", lambda *_: loaded_graph)
    with Lexwalk(tmp_path / "home") as client:
        yield client
        client.db.stop()


def test_scores_are_ready_without_a_server_and_its_first_use_needs_no_export(new, capsys):
    home, children = new.settings.home, set(psutil.Process().children())
    identity, files = new.info().identity, set(home.rglob("*.columns"))
    assert new.score("dog", "cat") > 0 and new.score("dog", "cat", "similar") > 0
    assert new.verdict("The dog ate.", "The dog ate.").score == 1
    assert set(home.rglob("*.columns")) == files
    assert set(psutil.Process().children()) <= children and not processes.running_in(home)
    assert "Starting Neo4j" not in capsys.readouterr().err

    (draft := home / ".partial-warm-up").mkdir()  # as after a kill at the end of the load
    assert len(new._store.runner().run("SHOW CONSTRAINTS")) == len(NODES)
    assert not draft.exists()
    assert new.explain("dog", "cat").score == new.score("dog", "cat")
    new.add({"term": "puppy", "definition": "a small dog"})
    new.remove("puppy")
    assert new.info().identity == identity
    assert "Exporting" not in capsys.readouterr().err


def test_an_interrupt_leaves_no_process_and_no_draft(new, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(Server, "bulk_import", interrupt)
    home, children = new.settings.home, set(psutil.Process().children())
    with pytest.raises(KeyboardInterrupt):
        new.score("dog", "cat")
    assert set(psutil.Process().children()) <= children
    assert not generations.present(home) and not list(home.rglob("*.columns"))
