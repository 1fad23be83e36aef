"""Neighbours that people would name, and synonyms of the everyday sense in the word's own inflection."""

from collections import Counter

import orjson
import pytest

from lexwalk import Measure
from lexwalk.relatedness.lexicon.inflecting import Inflector
from lexwalk.relatedness.lexicon.lexicon import Lexicon


def near(lw, word, k=15, **options):
    return {each.word for each in lw.neighbors(word, k, **options)}


def synonyms(lw, word, **options):
    return {each.word for found in lw.synonyms([word], **options).words.values() for each in found}


@pytest.mark.parametrize(
    ("word", "known", "obscure"),
    [
        ("doctor", {"nurse", "patient", "hospital"}, {"thomas sydenham", "sydenham", "lozier", "sawbones"}),
        ("money", {"cash", "dollar"}, {"shinplaster", "guinean franc", "pecuniary resource"}),
        ("woman", {"lady", "girl"}, {"bas bleu", "nullipara", "maenad"}),
        ("bank.n.01", {"river", "riverbank"}, {"loan", "money", "credit union", "bank draft"}),
    ],
)
def test_neighbors_are_words_that_people_know(lw, word, known, obscure):
    found = near(lw, word, 20)
    assert known <= found
    assert not obscure & found


def test_a_person_has_people_as_neighbors(lw):
    assert {"beethoven", "haydn", "bach"} & near(lw, "mozart")


def test_one_synset_does_not_fill_the_list(lw):
    def most_of_one(**options):
        senses = (lw.snapshot.view(Lexicon).read_known(word).synsets for word in near(lw, "flee", 10, **options))
        return max(Counter(synset for each in senses for synset in each).values())

    assert most_of_one() <= 3 < most_of_one(unfiltered=True)


def test_the_command_turns_the_filters_off(lw, cli):
    found = {each["word"] for each in orjson.loads(cli("neighbors", "money", "--unfiltered", "--json").stdout)}
    assert found == near(lw, "money", 10, unfiltered=True) != near(lw, "money", 10)


def test_words_with_only_usage_links_are_and_have_neighbors(lw):
    assert {"ipad", "smartphone"} <= near(lw, "iphone")
    assert "iphone" in near(lw, "ipod")
    assert "iphone" not in near(lw, "ipod", 50, measure=Measure("related", usage=0))
    assert "iphone" not in near(lw, "ipod", pos="n")


@pytest.mark.parametrize(
    ("word", "wrong"), [("table", "tabular array"), ("account", "news report"), ("cushion", "shock absorber")]
)
def test_synonyms_are_of_the_everyday_sense(lw, word, wrong):
    assert wrong not in synonyms(lw, word)


@pytest.mark.parametrize(
    ("word", "wrong"),
    [
        ("stool", "feces"),
        ("ottoman", "ottoman turk"),
        ("wire", "haywire"),
        ("leather", "suede"),
        ("sauna", "sweat room"),
        ("flight", "flying"),
        ("carpet", "car pet"),
        ("conduction", "conduct ion"),
        ("peacock", "pea cock"),
        ("four", "for"),
    ],
)
def test_weak_evidence_makes_no_rule(lw, word, wrong):
    assert wrong not in synonyms(lw, word)


@pytest.mark.parametrize(
    ("word", "right"),
    [
        ("grommet", "eyelet"),
        ("bike", "bicycle"),
        ("aerofoil", "airfoil"),
        ("leds", "light-emitting diodes"),
        ("molding", "moulding"),
        ("toothbrush", "tooth brush"),
        ("bar stool", "barstool"),
    ],
)
def test_close_use_and_other_spellings_make_a_rule(lw, word, right):
    assert right in synonyms(lw, word, report=lambda notice: None)


@pytest.mark.parametrize("split", ["ward robe", "pine apple"])
def test_a_compound_is_not_split_into_a_part_that_it_has_left_behind(lw, split):
    assert split not in synonyms(lw, split.replace(" ", ""))


def test_other_spellings_keep_to_a_vocabulary(lw):
    assert synonyms(lw, "molding", vocabulary=["Moulding", "door"]) == {"Moulding"}
    assert not synonyms(lw, "toothbrush", vocabulary=["door"])


def test_two_periods_are_no_synonyms(lw):
    assert "yearly" not in synonyms(lw, "monthly")


def test_a_named_sense_has_its_own_synonyms(lw):
    assert "tabular array" in synonyms(lw, "table#n#1")


@pytest.mark.parametrize(
    ("word", "right", "wrong"), [("bought", "purchased", "purchase"), ("sofas", "couches", "couch")]
)
def test_synonyms_are_in_the_words_inflection(lw, word, right, wrong):
    assert synonyms(lw, word) & {right, wrong} == {right}


@pytest.mark.parametrize(
    ("lemma", "pos", "form", "base", "expected"),
    [
        ("begin", "v", "started", "start", ["began", "begun"]),
        ("choose", "v", "taken", "take", ["chosen"]),
        ("pick_out", "v", "choosing", "choose", ["picking_out"]),
        ("piece_of_furniture", "n", "tables", "table", ["pieces_of_furniture"]),
        ("furniture", "n", "tables", "table", []),
        ("big", "a", "largest", "large", ["biggest"]),
    ],
)
def test_a_lemma_takes_another_words_inflection(lw, lemma, pos, form, base, expected):
    assert lw.snapshot.view(Inflector).like(lemma, pos, form, base) == expected
