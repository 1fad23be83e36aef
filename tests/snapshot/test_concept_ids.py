"""Concepts named by the ids that their sources gave them."""

import pytest

from lexwalk import Lexwalk
from lexwalk.graph import GraphBuilder
from lexwalk.relatedness.lexicon.lexicon import Lexicon
from lexwalk.relatedness.lexicon.written_forms import spellings_of
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.schema import relation

LONG = " > ".join(["It is a long path."] * 12)
IDS = {"SYMP:0001": "fever", "http://example.org/a#n@it": "quasar", LONG: "leaf", "Cat": "tractor", "X:2": "hound"}


@pytest.fixture(scope="module")
def named(tiny_graph, tmp_path_factory):
    added = GraphBuilder()
    for id, lemma in IDS.items():
        added.node("Synset", f"{lemma}.n.01", id=id, pos="n", lemmas=[lemma])
    added.node("Synset", "dog.n.01", pos="n")
    added.edge(relation("SAME_AS"), "hound.n.01", "dog.n.01", weight=0.0)
    return Lexwalk(snapshot=Snapshot.write(tiny_graph.union(added.build()), tmp_path_factory.mktemp("ids")).folder)


@pytest.mark.parametrize(
    ("name", "synset"),
    [
        (" SYMP:0001 ", "fever.n.01"),
        ("symp:0001", "fever.n.01"),
        ("http://example.org/a#n@it", "quasar.n.01"),
        (LONG, "leaf.n.01"),
        ("Cat", "cat.n.01"),  # The word as written wins.
        ("X:2", "dog.n.01"),
        ("hound.n.01", "dog.n.01"),
    ],
)
def test_an_id_names_its_concept(named, name, synset):
    assert [sense.synset for sense in named.senses(name)] == [synset]


def test_an_id_is_written_as_its_concepts_first_word(named):
    assert spellings_of(named.snapshot.graph, named.snapshot.view(Lexicon).read("SYMP:0001")) == {"fever": 1}
