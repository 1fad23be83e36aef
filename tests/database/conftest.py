"""These tests run a real Neo4j. The fixtures that tests may edit are in databases.py."""

import os

import pytest

from lexwalk import Lexwalk
from lexwalk.relatedness.snapshot.snapshot import MANIFEST


@pytest.fixture(scope="session")
def lw(wordnet_home):
    """A client on WordNet 3.0 and its Neo4j, set up as on a user's first run. Tests must leave its graph as it is."""
    if not (wordnet_home / "neo4j").exists():
        # A run of the snapshot group alone may have been here. This makes it a first run again.
        (wordnet_home / "snapshot" / MANIFEST).unlink(missing_ok=True)
    with Lexwalk(wordnet_home) as client:
        client.snapshot  # noqa: B018
        yield client
        if not os.environ.get("LEXWALK_TEST_HOME"):
            client.db.stop()
