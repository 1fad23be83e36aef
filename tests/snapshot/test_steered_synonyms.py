"""The user's pins and usage links decide which sense of a word gets synonyms."""

import pytest

from lexwalk import Lexwalk
from lexwalk.graph import GraphBuilder
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.schema import PINNED_TO, SENSE, USED_WITH, relation

SENSES = {"stream": {"stream": 1, "creek": 1}, "broadcast": {"stream": 0.25, "broadcast": 1}, "video": {"video": 1}}


@pytest.mark.parametrize(
    ("edge", "properties", "expected"),
    [
        (None, {}, "creek"),
        ((PINNED_TO, "stream#n", "broadcast.n.01"), {"weight": 1.0}, "broadcast"),
        ((PINNED_TO, "stream#n", "broadcast.n.01"), {"weight": 0.85}, "broadcast"),  # As `learn` pins it.
        ((USED_WITH, "stream", "video"), {"weight": 0.9, "source": "notes"}, "broadcast"),
    ],
)
def test_the_user_steers_the_sense(tiny_graph, tmp_path, edge, properties, expected):
    builder = GraphBuilder()
    for synset, words in SENSES.items():
        builder.node("Synset", f"{synset}.n.01", pos="n", lemmas=list(words), lexname="noun.object")
        for word, weight in words.items():
            builder.edge(SENSE, builder.word(word, "n"), f"{synset}.n.01", weight=weight, key=f"{word}%{synset}")
    builder.edge(relation("HYPERNYM"), "broadcast.n.01", "video.n.01")
    if edge:
        builder.edge(*edge, **properties)
    client = Lexwalk(snapshot=Snapshot.write(tiny_graph.union(builder.build()), tmp_path).folder)
    assert [each.word for each in client.synonyms(["stream"], min_score=0.1).words["stream"]] == [expected]
