"""Slurs and obscenities stay out of what lexwalk lists, on WordNet 3.0."""

from pathlib import Path

import pytest
from offensive_words import RUDE, words
from serving import serving

from lexwalk import Lexwalk, UnknownWordError
from lexwalk.graph import Graph
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.schema import SENSE
from lexwalk.service.http.completion import Completer


@pytest.mark.parametrize("word", ["pouf", "screw", "seat"])
def test_synonyms_hold_them_only_on_request(lw, word):
    assert not RUDE.search(str(lw.synonyms([word], 30)))
    assert RUDE.search(str(lw.synonyms([word], 30, offensive=True)))


def test_neighbors_hold_them_on_request_or_for_an_offensive_query(lw, cli):
    assert not RUDE.search(found := words(lw.neighbors("gay man", 30)))
    assert "fairy" not in found
    assert "fairy" in words(lw.neighbors("elf", 30))
    assert RUDE.search(cli("neighbors", "gay man", "-k", 30, "--offensive").stdout)
    assert "asshole" in words(lw.neighbors("motherfucker"))


def test_completions_suggestions_and_walks_leave_them_out(lw):
    assert not RUDE.search(" ".join(lw.snapshot.view(Completer).complete("fuc", 20)))
    with pytest.raises(UnknownWordError) as raised:
        lw.score("fuckign", "dog")
    assert "fucking" not in str(raised.value)
    assert not RUDE.search(" ".join(each.node for each in lw.top_nodes("pouf", "link")))
    assert RUDE.search(" ".join(each.node for each in lw.top_nodes("pouf", "link", offensive=True)))


@pytest.mark.parametrize("measure", ["related", "similar", "link-cosine"])
def test_an_explanation_says_when_the_score_rests_on_a_hidden_sense(lw, measure):
    assert "offensive sense" in str(lw.explain("pouf", "gay man", measure, paths=False))
    assert "offensive sense" not in str(lw.explain("pouf", "ottoman", paths=False))


def test_fuzzify_avoids_a_word_that_the_user_has_marked(tiny, tiny_graph, tmp_path):
    senses = tiny_graph.table(SENSE)
    kinds = ["insult" * key.startswith("huge%") for key in senses["key"]]
    graph = Graph(tiny_graph.nodes, {**tiny_graph.edges, SENSE: {**senses, "offensive_as": kinds}})
    marked = Lexwalk(snapshot=Snapshot.write(graph, tmp_path).folder)
    assert "huge" in tiny.fuzzify("The small dog ate.", "size", "more")
    assert "huge" not in marked.fuzzify("The small dog ate.", "size", "more")


def test_http_takes_the_flag():
    with serving(Lexwalk(snapshot=Path(__file__).parents[1] / "format2" / "snapshot")) as http:
        for path, asked in (("/neighbors", {"word": "wolf"}), ("/walk", {"seed": "wolf", "k": 100})):
            assert "muttface" not in http.post(path, json=asked).raise_for_status().text
            assert "muttface" in http.post(path, json=asked | {"offensive": True}).text
