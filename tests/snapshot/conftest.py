"""These tests score from a snapshot. They may download WordNet or a model, and need no Java."""

import pytest

from lexwalk import Lexwalk
from lexwalk.loader.sources.notices import read_notice
from lexwalk.loader.sources.wordnets import read_source, wordnet_folder
from lexwalk.relatedness.snapshot.snapshot import MANIFEST, Snapshot
from lexwalk.service.client.store import Store


@pytest.fixture(scope="session")
def lw(wordnet_home, request):
    """A client on WordNet 3.0. It is given a home, since a named snapshot would not keep the indexes that it builds."""
    with Lexwalk(wordnet_home) as client:
        folder, cache = wordnet_home / "snapshot", client.settings.cache
        if any(item.path.parent.name == "database" for item in request.session.items):
            client.snapshot  # noqa: B018  That group needs the whole set-up, which then serves both.
        elif not (folder / MANIFEST).exists():
            origin = {"loaded_from": "3.0", "notice": read_notice(wordnet_folder("3.0", cache))}
            Snapshot.write(read_source("3.0", cache), folder, origin)
        yield client


@pytest.fixture(autouse=True)
def _no_database(monkeypatch):
    """Without this, a client with a home would quietly set one up."""
    runner = Store.runner

    def refuse(store):
        if store.has_database:
            pytest.fail("This test asks for a database. Move it to tests/database.")
        return runner(store)

    monkeypatch.setattr(Store, "runner", refuse)
