"""`neighbors` and the Solr synonyms file, in the client and on the command line."""

import numpy as np
import orjson
import pytest

from lexwalk import InputError, UnknownWordError
from lexwalk.relatedness.lexicon.vocabulary import Vocabulary
from lexwalk.relatedness.words import neighbors
from lexwalk.service.client.neighbors import Neighbor, Synonyms


def words(found):
    return [each.word for each in found]


@pytest.mark.parametrize("measure", ["related", "similar"])
def test_neighbors_are_the_best_of_all_words(tiny, measure):
    others = [word.replace("_", " ") for word in tiny.snapshot.view(Vocabulary).lemmas if word != "wolf"]
    best = sorted((tiny.score("wolf", word, measure) for word in others), reverse=True)[:5]
    assert [each.score for each in tiny.neighbors("wolf", 5, measure=measure, unfiltered=True)] == best


@pytest.mark.parametrize("measure", ["related", "similar"])
def test_the_shortlist_finds_what_scoring_every_word_finds(lw, measure, monkeypatch):
    vocabulary = lw.snapshot.view(Vocabulary)
    common = sorted({vocabulary.names[row][:-2] for row in np.argsort(vocabulary.count)[-3000:]})
    exact = [words(lw.neighbors(word, measure=measure, vocabulary=common)) for word in common[::300]]
    monkeypatch.setattr(neighbors, "ALL_SCORED", 0)
    found = [words(lw.neighbors(word, measure=measure, vocabulary=common)) for word in common[::300]]
    assert np.mean([len({*a} & {*b}) for a, b in zip(exact, found, strict=True)]) >= 9.5


@pytest.mark.parametrize(("measure", "pos"), [("related", None), ("similar", None), ("related", "v")])
def test_scores_are_those_of_score_and_best_first(lw, measure, pos):
    found = lw.neighbors("oven", 12, pos, measure)
    scores = [lw.score("oven", word, measure) for word in words(found)]
    assert [each.score for each in found] == scores == sorted(scores, reverse=True)
    assert len(found) == 12


@pytest.mark.parametrize(
    ("query", "absent"),
    [
        ("Dogs", {"dog"}),
        ("bake", {"bake", "baked", "baking"}),
        ("dog.n.01", {"dog"}),
        ("ate.", {"eat", "ate"}),
        ("icecream", {"ice cream", "icecream"}),
        ({"cat": 1, "dog": 2}, {"cat", "dog"}),
    ],
)
def test_no_form_of_the_word_is_its_neighbor(lw, query, absent):
    assert absent.isdisjoint(words(lw.neighbors(query, 50)))


def test_a_part_of_speech_keeps_words_that_are_near_as_such(lw):
    verbs = words(lw.neighbors("oven", pos="verb"))
    assert "bake" in verbs
    assert all(lw.senses(f"{word}#v") for word in verbs)
    assert "convertible" not in words(lw.neighbors("car", 30, "a"))


@pytest.mark.parametrize("measure", ["hybrid", "link-cosine", "wup", "lesk"])
def test_each_family_of_measures_searches_a_vocabulary(lw, measure):
    assert words(lw.neighbors(["cup", "glass"], 1, "n", measure, vocabulary=["algebra", "mug", "sing"])) == ["mug"]


def test_a_phrase_is_built_from_its_parts_and_said_to_be(lw):
    notices = []
    found = words(lw.neighbors("lead singer", 20, report=notices.append))
    assert "vocalist" in found
    assert not {"pb", "atomic number 82", "metal"} & {*found}
    assert "built from its parts" in notices[0].message


def test_a_list_is_one_query_and_its_unknown_words_are_reported(lw):
    notices = []
    found = lw.neighbors(["violin", "vioiln", None, "piano"], report=notices.append)
    assert [(notice.row, notice.scored) for notice in notices] == [(1, False), (2, False)]
    assert found[0].score == lw.score({"violin": 1, "piano": 1}, found[0].word)
    assert not {"violin", "piano"} & {*words(found)}


def test_a_vocabulary_keeps_its_spellings_and_takes_any_measure(lw):
    notices, own = [], ["Granite", "Mug", "mug", "cups", "xyzzq"]
    assert words(lw.neighbors("cup", measure="wup", vocabulary=own, report=notices.append)) == ["Mug", "Granite"]
    assert [notice.row for notice in notices] == [5]
    assert words(lw.neighbors("cup", vocabulary=own[:2], min_score=0.3)) == ["Mug"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"k": 0}, "whole number"),
        ({"unfiltered": "no"}, "True or False"),
        ({"k": 2.5}, "whole number"),
        ({"pos": "x"}, "part of speech"),
        ({"min_score": float("nan")}, "min_score"),
        ({"measure": "wup"}, "give a vocabulary"),
        ({"measure": "align", "vocabulary": ["cat"]}, "sentence measure"),
        ({"measure": "fuzzy", "vocabulary": ["cat"]}, "matrix"),
        ({"vocabulary": "cat"}, "list of words"),
        ({"vocabulary": []}, "no vocabulary word"),
        ({"word": []}, "no word"),
        ({"word": ["zzzq"]}, "zzzq"),
        ({"word": 3}, "not a word"),
    ],
)
def test_bad_arguments_are_refused(tiny, arguments, message):
    with pytest.raises(InputError, match=message):
        tiny.neighbors(**{"word": "dog", **arguments})


def test_one_unknown_word_is_an_error(lw):
    with pytest.raises(UnknownWordError, match="violin"):
        lw.neighbors("vioiln")


def test_synonyms_hold_no_antonyms_or_siblings_at_any_score(lw):
    given = ["sofa", "cup", "king", "ravel", "big", "monday", "lead singer", "shoes"]
    found = lw.synonyms(given, 100, min_score=0, report=lambda notice: None).words
    assert "couch" in words(found["sofa"])
    assert "large" in words(found["big"])
    everything = {word for each in found.values() for word in words(each)}
    assert not {"mug", "queen", "unravel", "little", "small", "tuesday", "chair", "vocalist", "place"} & everything


def test_adjectives_of_one_degree_are_synonyms(lw):
    found = {*words(lw.synonyms(["huge"], 100).words["huge"])}
    assert "enormous" in found
    assert not {"tiny", "countless", "towering"} & found


def test_synonyms_keep_to_a_vocabulary_and_a_part_of_speech(lw):
    assert str(lw.synonyms(["car#n"], vocabulary=["Autos", "truck", "cars"])) == "car => car, Autos\n"
    assert "call up" not in words(lw.synonyms(["phone"], pos="n").words["phone"])


def test_solr_marks_are_escaped():
    assert str(Synonyms({"#x=>b": [Neighbor("c,\\\nd", 1.0)]})) == "\\#x\\=\\>b => \\#x\\=\\>b, c\\,\\\\ d\n"


def test_the_command_prints_what_the_client_finds(lw, cli, tmp_path):
    result = cli("neighbors", "violin", "vioiln", "-k", 3, "--pos", "n", "--json")
    assert [Neighbor(**each) for each in orjson.loads(result.stdout)] == lw.neighbors("violin", 3, "n")
    assert "Skipped: 'vioiln'" in result.stderr
    cli("neighbors", "-", "-k", 2, "-o", tmp_path / "near.csv", input="violin\n")
    assert (tmp_path / "near.csv").read_text().startswith("word,score\nfiddle,")


def test_the_command_writes_a_synonyms_file(cli, tmp_path):
    (tmp_path / "words.txt").write_text("lawyer\nvioiln\n\nbuy\nlawyer\n")
    result = cli("neighbors", "--synonyms", tmp_path / "words.txt", "-o", tmp_path / "synonyms.txt")
    assert (tmp_path / "synonyms.txt").read_text() == "lawyer => lawyer, attorney\nbuy => buy, purchase\n"
    assert "Line 2: 'vioiln'" in result.stderr
    for target in (tmp_path / "words.txt", tmp_path / "gone" / "synonyms.txt"):
        assert "Cannot write" in cli("neighbors", "--synonyms", tmp_path / "words.txt", "-o", target).stderr
