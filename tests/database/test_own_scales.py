"""Scales of the user's own."""

import json

import pytest

from lexwalk.errors import InputError

CLASSES = ["bland", "mild", "medium", "hot", "fiery"]
WORDS = {"bland": -0.9, "mild": -0.4, "tangy": 0.1, "hot": 0.5, "fiery": 0.9}


def contents(client):
    nodes = client.cypher("MATCH (n) WHERE NOT n:Lexicon RETURN labels(n) AS labels, properties(n) AS properties")
    edges = client.cypher("MATCH (a)-[e]->(b) RETURN a.name AS a, type(e) AS type, properties(e) AS p, b.name AS b")
    return sorted(json.dumps(row, sort_keys=True) for row in (*nodes, *edges))


def test_a_scale_works_wherever_the_six_do_and_is_undone_exactly(editable):
    before, fast = contents(editable), editable.compare("a hot dog", "a fiery dog", "fast")
    assert editable.add_scale("Spiciness", CLASSES, WORDS).sources == ("spiciness (scale)",)
    assert [source.name for source in editable.sources()] == ["spiciness (scale)"]
    assert not editable.add_scale("spiciness", CLASSES, WORDS).changed
    very = editable.fuzzy("very hot", "spiciness")
    assert (very.value, very.fuzzy_class) == (0.725, "fiery")  # .5 + .45 (1 - .5)
    assert editable.fuzzy("hot", "temperature").fuzzy_class == "hot"
    assert [each.word for each in editable.scale("spiciness")] == list(WORDS)
    assert editable.score("tangy", "hot", "fuzzy") > editable.score("tangy", "fiery", "fuzzy")
    assert editable.compare("a fiery cat", "a tangy cat") > editable.compare("a fiery cat", "a bland cat")
    assert editable.verdict("a fiery cat", "a bland cat").label != "same"
    assert editable.fuzzify("a bland cat", "spiciness") == "a fiery cat"
    assert editable.fuzzify("a cat", "spiciness", "medium") == "a tangy cat"
    top = editable.plot_scale("spiciness", ["not hot"]).axes[0].child_axes[0]
    assert [label.get_text() for label in top.get_xticklabels()] == CLASSES
    assert [row["class"] for row in editable.query("fuzzy_scale", category="spiciness")] == CLASSES
    assert editable.compare("a hot dog", "a fiery dog", "fast") == fast
    editable.remove("spiciness")
    assert contents(editable) == before
    with pytest.raises(InputError, match="no fuzzy category"):
        editable.scale("spiciness")


def test_a_scale_survives_a_dump_and_a_new_load(reloadable, tiny_wordnet, tmp_path):
    before = reloadable.snapshot.graph
    reloadable.add_scale("spiciness", CLASSES, WORDS, source="menu")
    added = contents(reloadable)
    reloadable.db.dump(tmp_path / "dump.gz")
    reloadable.remove("menu")
    reloadable.db.restore(tmp_path / "dump.gz")
    assert contents(reloadable) == added
    reloadable.load(tiny_wordnet, replace=True)
    assert reloadable.fuzzy("tangy").fuzzy_class == "medium"
    reloadable.remove("menu")
    assert reloadable.snapshot.graph == before


def test_raters_make_a_scale_that_lasts_as_long_as_its_words(editable):
    before = contents(editable)
    rows = editable.defuzzify({"hushed": [1, 2, 3], "blaring": [9, 9, 9]}, "noise level")
    assert "new scale" in editable.add(rows).notes[0]
    editable.remove("hushed")
    assert (editable.fuzzy("blaring").category, editable.fuzzy("blaring").fuzzy_class) == ("noise level", "very high")
    editable.remove("blaring")
    assert contents(editable) == before
    editable.add_scale("noise level", "silent, quiet, audible, loud, deafening", rows)
    assert (editable.fuzzy("hushed").fuzzy_class, editable.fuzzy("hushed").spread) == ("silent", 0.2)


def test_classes_can_be_renamed_unless_another_source_uses_them(editable):
    editable.add_scale("spiciness", list("abcde"), WORDS)
    editable.add_scale("spiciness", CLASSES, WORDS)
    editable.add([{"word": "zesty", "category": "spiciness", "value": 0.3}], "more")
    assert editable.fuzzy("zesty").fuzzy_class == "hot"
    with pytest.raises(InputError, match="the source 'more' uses"):
        editable.add_scale("spiciness", list("abcde"), WORDS)


def test_the_commands(editable, editable_cli, tmp_path):
    (tmp_path / "spiciness.csv").write_text("word,value\nmild,-0.4\nfiery,0.9\n")
    assert "five classes" in editable_cli("add-scale", tmp_path / "spiciness.csv").stderr
    assert editable_cli("add-scale", tmp_path / "spiciness.csv", "--classes", ",".join(CLASSES)).exit_code == 0
    rows = "word,category,value,classes\nsoft,firmness,-0.5,limp;soft;medium;firm;rigid\nstiff,firmness,0.7,\n"
    assert editable_cli("add", "-", "--source", "beds", input=rows).exit_code == 0
    assert "rigid" in editable_cli("fuzzy", "stiff").stdout
    assert "spiciness" in editable_cli("fuzzy", "fiery").stdout


def test_bad_input_names_its_cause_and_adds_nothing(editable):
    for name, classes, words, cause in [
        ("heat", CLASSES[:4], WORDS, "five different classes"),
        ("heat", ["a", "a", "b", "c", "d"], WORDS, "five different classes"),
        ("", CLASSES, WORDS, "not a fuzzy category"),
        ("heat", CLASSES, {}, "no words"),
        ("heat", CLASSES, {"hot": 7}, "'hot'.*from -1 to 1"),
        ("heat", CLASSES, {"hot": 0.5, "Hot": 0.6}, "has a value already"),
        ("heat", CLASSES, [{"word": "hot"}], "no value"),
        ("price", CLASSES, WORDS, "another name"),
    ]:
        with pytest.raises(InputError, match=cause):
            editable.add_scale(name, classes, words)
    with pytest.raises(InputError, match="Did you mean 'temperature'"):
        editable.add(editable.defuzzify({"warm": [6], "icy": [1]}, "temprature"))
    assert editable.sources() == []
