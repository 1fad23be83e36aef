"""Options that choose columns or show offensive words, and what edits store."""

import pytest


@pytest.mark.parametrize(
    ("arguments", "word"),
    [
        (("walk", "pouf", "--model", "link"), "fag"),
        (("paths", "brothel", "building"), "whorehouse"),
        (("explain", "brothel", "hotel"), "whorehouse"),
    ],
)
def test_offensive_words_need_the_flag(cli, arguments, word):
    plain = cli(*arguments)
    assert plain.exit_code == 0 and word not in plain.stdout
    assert word in cli(*arguments, "--offensive").stdout


def test_a_synset_that_is_named_after_a_hidden_word_goes_by_its_id(lw):
    found = lw.paths("brothel", "building", k=1)
    name = found[0].concepts[0].name
    assert name == found[0].steps[0].start
    assert lw.senses(name)[0].synset == "whorehouse.n.01"
    assert len(lw.cypher(found.cypher)) == 1


def test_plot_divergences_takes_the_columns_that_its_error_names(editable_cli, tmp_path):
    file, picture = tmp_path / "rated.csv", tmp_path / "figure.png"
    file.write_text("x,y,z,first,second\nred,dog,wolf,4,1\nred,dog,oven,1,2\nred,cat,pet,3,3\n")
    command = "plot", "divergences", file, "-o", picture
    assert "--column-a" in editable_cli(*command).stderr
    command += "--column-a", "y", "--column-b", "z"
    assert "--rating" in editable_cli(*command).stderr
    for choice in (("--rating", "first"), ("--raters", "first,second")):
        assert editable_cli(*command, *choice).exit_code == 0
        picture.unlink()


def test_store_neighbors_takes_a_column(editable, editable_cli, tmp_path):
    (file := tmp_path / "words.csv").write_text("mine,yours\ndog,oven\n")
    assert "--column" in editable_cli("store-neighbors", "--file", file).stderr
    assert editable_cli("store-neighbors", "--file", file, "--column", "yours").exit_code == 0
    assert editable.cypher("MATCH (word)-[:NEAR]->() RETURN DISTINCT word.name AS word") == [{"word": "oven"}]


def test_near_leaves_out_a_stored_neighbour_that_is_offensive(editable):
    def mark(word):
        editable.cypher(
            "MATCH (:TokenPOS {name: $word})-[s:SENSE]->() SET s.offensive_as = 'slur'", {"word": word}, write=True
        )

    def near():
        return {row["word"] for row in editable.query("near", word="wolf")}

    editable.store_neighbors("wolf")
    assert "canine" in (stored := near())
    mark("canine#n")
    assert near() == stored - {"canine"}
    mark("wolf#n")
    assert near() == stored


def test_an_added_definition_is_tagged_by_the_real_sense_weights(editable):
    # The verb has under a tenth of the uses of "dog". With equal weights, "dogs" would pass for the missing verb.
    editable.add([{"term": "pack", "definition": "wolf dogs"}], "mine")
    used = editable.cypher("MATCH (:Synset {name: 'pack.n.01'})-[:DEFINED_WITH]->(word) RETURN word.name AS name")
    assert {row["name"] for row in used} == {"wolf#n", "dog#n"}


def test_neighbors_does_not_overwrite_a_link_to_its_input(editable_cli, tmp_path):
    (words := tmp_path / "words.txt").write_text("dog\n")
    (link := tmp_path / "link.txt").hardlink_to(words)
    assert "is an input" in editable_cli("neighbors", "--synonyms", words, "-o", link).stderr
