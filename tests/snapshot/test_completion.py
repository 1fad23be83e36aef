"""Completing the start of a word."""

from lexwalk.graph import GraphBuilder
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.schema import USED_WITH
from lexwalk.service.http.completion import Completer


def test_words_that_have_only_usage_links_are_offered(tiny_graph, tmp_path):
    links = GraphBuilder()
    for name in ("doggo", "dog"):
        links.node("Token", name)
    links.edge(USED_WITH, "doggo", "dog")
    snapshot = Snapshot.write(tiny_graph.union(links.build()), tmp_path)
    assert snapshot.view(Completer).complete("dog", 5) == ["dog", "doggo"]
