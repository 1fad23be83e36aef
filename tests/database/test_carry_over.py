"""`load --replace` keeps the user's sources, though the next wordnet gives its synsets other names."""

import pytest
import tiny

from lexwalk.loader.edits.carry_over import CarryOver
from lexwalk.loader.writing import foreign_nodes

TERMS = """term,definition,synonyms,sense,relations,fuzzy
doggo,,,dog.n.01,,
puppy,a small dog,,,IS_A: dog.n.01,
stove,a box to cook food in,,,,
huge,,,,,size: 0.1
wolfie,,,wolf.n.01,,
"""


@pytest.fixture(scope="module")
def next_wordnet(tmp_path_factory):
    """Here `dog.n.01` is a new sense and the animal is `dog.n.02`. The wolf has gone, and "stove" is a word."""
    synsets = {
        "cad.n": (["dog"], "a rude beast", [("@", "entity.n")]),
        "stove.n": (["stove"], "a hot oven", [("@", "entity.n")]),
        **{name: synset for name, synset in tiny.SYNSETS.items() if name != "wolf.n"},
    }
    folder = tiny.write_wordnet(tmp_path_factory.mktemp("next-wordnet"), synsets)
    keys = (folder / "index.sense").read_text()
    for old, new in (("00", "99"), ("01", "00"), ("02", "01")):  # A sense keeps its key, whatever its rank.
        keys = keys.replace(f"\ndog%1:05:{old}::", f"\ndog%1:05:{new}::")
    (folder / "index.sense").write_text(keys)
    return folder


@pytest.fixture
def file(tmp_path):
    (tmp_path / "terms.csv").write_text(TERMS)
    return tmp_path / "terms.csv"


def senses(client, word):
    return {sense.synset: round(sense.share, 2) for sense in client.senses(word)}


def assert_carried(client):
    assert senses(client, "doggo") == {"dog.n.02": 1}
    hypernyms = client.cypher("MATCH (:Synset {name: 'puppy.n.01'})-[:HYPERNYM]->(s) RETURN s.definition AS of")
    assert hypernyms == [{"of": "a canine kept as a pet"}]
    assert senses(client, "stove") == {"stove.n.01": 0.5, "stove.n.02": 0.5}
    assert client.cypher("MATCH (:TokenPOS {name: 'huge#a'})-[g:GRADED_AS]->() RETURN g.value AS v") == [{"v": 0.1}]
    assert "wolfie" not in client.snapshot.graph.nodes["Token"]["name"]


def test_sources_follow_sense_keys_and_can_still_be_removed(editable, own, next_wordnet, file, capsys):
    editable.add(file)
    capsys.readouterr()
    loaded = editable.load(next_wordnet, replace=True)
    said = capsys.readouterr().err
    assert said.index("wolfie#n -[SENSE]-> wolf.n.01") < said.index("Importing")
    assert loaded.carried == ("terms.csv",) and all("wolfie" in line for line in loaded.left_out)
    assert_carried(editable)
    editable.remove(str(file))
    assert editable.info().identity == own.load(next_wordnet).info.identity


def test_the_same_wordnet_again_gives_the_same_graph(own, tiny_wordnet, file):
    own.load(tiny_wordnet)
    own.add(file)
    before = own.info().identity
    assert own.load(tiny_wordnet, replace=True).info.identity == before
    assert not own.add(file).changed


@pytest.mark.parametrize("step", [(foreign_nodes, "create"), (CarryOver, "write")])
def test_a_killed_load_of_the_users_database_loses_no_source(own, tiny_wordnet, next_wordnet, file, step):
    def killed(*_):
        raise KeyboardInterrupt

    own.load(tiny_wordnet)
    own.add(file)
    with pytest.MonkeyPatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(*step, killed)
        own.load(next_wordnet, replace=True)
    own.load(next_wordnet)
    assert_carried(own)


def test_lessons_survive_a_dump_and_another_wordnet(reloadable, next_wordnet, tmp_path):
    reloadable.teach([("dog.n.01", "oven", 0.9), ("cat", "mouse", 0.0), ("wolf", "food", 0.8)])
    taught = reloadable.snapshot.identity
    reloadable.db.dump(tmp_path / "dump.gz")
    reloadable.remove("taught")
    reloadable.db.restore(tmp_path / "dump.gz")
    assert reloadable.snapshot.identity == taught
    assert reloadable.load(next_wordnet, replace=True).carried == ("taught",)
    assert [reloadable.score(*pair) for pair in (("cat", "mouse"), ("dog.n.02", "oven"))] == [0, 0.9]
    assert reloadable.score("dog.n.01", "oven") != 0.9
    assert reloadable.score("domestic dog", "oven") == 0.9
    reloadable.remove("taught")
    assert {"wolf", "dog.n.02"}.isdisjoint(reloadable.snapshot.graph.nodes["Token"]["name"])
