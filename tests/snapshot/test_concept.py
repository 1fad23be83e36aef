"""Opening a concept. The expected values are read off tiny.py."""

import orjson
import pytest
from tiny import WITH_OFFENSIVE, write_wordnet
from typer.testing import CliRunner

from lexwalk import Lexwalk
from lexwalk.errors import UnknownWordError
from lexwalk.graph import GraphBuilder
from lexwalk.loader.sources.wordnet import read_wordnet
from lexwalk.marks import with_marks
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.schema import relation
from lexwalk.service.cli import app


def relations(entry):
    return {each.reads: [concept.word for concept in each.concepts] for each in entry.relations}


def test_a_word_opens_its_likeliest_concept_with_relations_both_ways(tiny):
    dog = tiny.concept("dogs")
    assert (dog.name, dog.pos, dog.words) == ("dog.n.01", "n", ("dog", "domestic dog"))
    assert (dog.definition, dog.examples) == ("a canine kept as a pet", ("the dog barked",))
    assert relations(dog) == {
        "is a kind of": ["pet", "canine"],
        "has the instance": ["Lassie"],
        "has the part": ["tail"],
    }
    assert tiny.concept("dog#n#2").name == "frank.n.01"
    assert relations(tiny.concept("hot")) == {"is the opposite of": ["cold"]}
    with pytest.raises(UnknownWordError, match="wolf"):
        tiny.concept("wolff")


def test_the_users_own_relations_come_first_unless_they_are_turned_off(tiny_graph, tmp_path):
    added = GraphBuilder()
    for name in ("cat.n.01", "mouse.n.01", "wolf.n.01"):
        added.node("Synset", name, pos="n")
    added.edge(relation("HUNTS"), "cat.n.01", "mouse.n.01")
    added.edge(relation("HUNTS"), "wolf.n.01", "mouse.n.01", weight=0)
    added.edge(relation("BROADER"), "cat.n.01", "wolf.n.01")
    lw = Lexwalk(snapshot=Snapshot.write(tiny_graph.union(added.build()), tmp_path).folder)
    assert list(relations(lw.concept("mouse")).items()) == [("HUNTS from", ["cat"]), ("is a kind of", ["animal"])]
    assert (relations(lw.concept("cat"))["falls under"], relations(lw.concept("wolf"))["covers"]) == (["wolf"], ["cat"])


def test_offensive_words_and_concepts_are_shown_only_on_request(tmp_path):
    graph = with_marks(read_wordnet(write_wordnet(tmp_path / "wordnet", WITH_OFFENSIVE)))
    lw = Lexwalk(snapshot=Snapshot.write(graph, tmp_path / "snapshot").folder)
    assert (lw.concept("cat").words, lw.concept("cat", offensive=True).words) == (("cat",), ("cat", "pussy"))
    assert "has the subtype" not in relations(lw.concept("wolf"))
    assert relations(lw.concept("wolf", offensive=True))["has the subtype"] == ["muttface"]


def test_the_command(tiny):
    command = ["--snapshot", str(tiny.snapshot.folder), "concept", "wolf"]
    text = "wolf (noun, wolf.n.01)\na large wild canine\n\nis a kind of: canine.n.01\n"
    assert CliRunner().invoke(app, command).stdout == text
    assert orjson.loads(CliRunner().invoke(app, [*command, "--json"]).stdout)["words"] == ["wolf"]
