"""The ready queries and `cypher`, on WordNet 3.0."""

import json

import pytest

from lexwalk import InputError, UnknownWordError
from lexwalk.queries.library import library


@pytest.mark.parametrize("ready", library(), ids=lambda ready: ready.name)
def test_each_file_runs_as_it_is_after_its_param_line(lw, ready):
    assert ready.cypher.splitlines()[1].startswith("// :param {")
    rows = lw.cypher(ready.cypher, lw.cypher(f"RETURN {ready.example} AS example")[0]["example"])
    assert rows == lw.query(ready.name)
    assert rows or ready.name == "near"


def test_senses(lw):
    assert len(lw.query("senses", word="break#v")) == 59
    assert lw.query("senses", word="Dogs")[0]["weight"] == 43.2


def test_dog_has_two_chains_of_hypernyms(lw):
    assert [row["depth"] for row in lw.query("hypernyms", word="dog#n#1")] == [9, 14]


def test_a_loop_of_hypernyms_ends(lw):
    loop = {"02422663-v": ["restrain.v.01", "inhibit.v.04"], "02423762-v": ["inhibit.v.04", "restrain.v.01"]}
    for word, chain in loop.items():
        assert [row["chain"] for row in lw.query("hypernyms", word=word)] == [chain]
    assert lw.query("lowest_common_subsumer", a="02422663-v", b="02423762-v")[0]["edges"] == 1


@pytest.mark.parametrize("pair", [("wolf#n", "fox#n"), ("Einstein", "Newton"), ("sofa", "couch"), ("furnace", "stove")])
def test_the_path_measure_agrees_with_cypher(lw, pair):
    edges = lw.query("lowest_common_subsumer", a=pair[0], b=pair[1])[0]["edges"]
    assert lw.score(*pair, "path") == pytest.approx(1 / (edges + 1))


def test_the_shortest_path_with_shared_words_is_the_papers_chain(cli):
    text = cli("query", "shortest_path", "furnace", "stove", "types=HYPERNYM,SENSE").stdout
    assert "furnace.n.01 <-[HYPERNYM]- crematory.n.02 <-[HYPERNYM]- gas_oven.n.01 <-[SENSE]- gas_oven#n" in text
    assert "oven.n.01 -[HYPERNYM]-> kitchen_appliance.n.01 <-[HYPERNYM]- stove.n.01" in text


def test_the_hop_limit_holds(lw):
    assert lw.query("shortest_path", a="wolf", b="fox", max_hops=1) == []
    assert [row["edges"] for row in lw.query("short_paths", a="wolf", b="fox", max_hops=2)] == [2]


def test_statistics_count_the_synsets(lw):
    assert {"kind": "node", "name": "Synset", "count": 117_659} in lw.query("statistics")


@pytest.mark.parametrize(
    ("name", "parameters", "message"),
    [
        ("../runner", {}, "There is no query"),
        ("senses", {"lemma": "dog"}, "It has word"),
        ("shortest_path", {"a": "dog"}, "needs b"),
        ("shortest_path", {"a": "dog", "b": "cat", "max_hops": "2]-() RETURN 1 //"}, "whole number"),
        ("shortest_path", {"a": "dog", "b": "cat", "types": "x`]-() //"}, "no edge type"),
        ("defined_with", {"word": "dog", "limit": -1}, "whole number"),
        ("fuzzy_scale", {"category": "weight"}, "size"),
        ("senses", {"word": "dog#n#1"}, "not one sense"),
        ("neighborhood", {"node": "vioiln"}, "violin"),
        ("senses", ["dog"], "map names to values"),
    ],
)
def test_bad_requests(lw, name, parameters, message):
    with pytest.raises(InputError, match=message):
        lw.query(name, parameters)


def test_an_unknown_word_is_not_an_empty_result(lw):
    with pytest.raises(UnknownWordError):
        lw.query("senses", word="vioiln")


def test_the_list_of_queries(cli):
    assert "lowest_common_subsumer(a, b)" in cli("query").stdout


def test_cypher_takes_parameters_and_standard_input(cli):
    query = "MATCH (s:Synset {name: $name}) RETURN s.id AS id, $text AS text"
    result = cli("cypher", "-", "--param", "name=dog.n.01", "--param", "text=`'{}", "--json", input=query)
    assert json.loads(result.stdout) == [{"id": "02084071-n", "text": "`'{}"}]


def test_cypher_from_a_file_that_windows_saved(cli):
    query = "RETURN 'café' AS word\r\n"
    assert json.loads(cli("cypher", "-", "--json", input=query.encode("utf-8-sig")).stdout) == [{"word": "café"}]
    assert "not UTF-8" in cli("cypher", "-", input=query.encode("utf-16")).stderr
