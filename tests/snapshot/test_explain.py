"""The shares, themes, headline and percentile of an explanation, which need no database."""

import numpy as np
import pytest
from wordfreq import top_n_list

from lexwalk import DatabaseError, Measure


@pytest.mark.parametrize("measure", ["related", "similar", "link-cosine"])
def test_the_parts_add_up_to_the_score(lw, measure):
    found = lw.explain("hot", "cold", measure, paths=False)
    assert found.score == lw.score("hot", "cold", measure)
    amounts = [share.amount for share in found.shares]
    assert amounts == sorted(amounts, reverse=True)
    assert sum(amounts) + found.rest + sum(found.other_terms.values()) == pytest.approx(found.score, abs=1e-4)


def test_a_snapshot_alone_gives_the_shares(tiny):
    found = tiny.explain("dog", "cat")
    assert found.shares and not found.paths and found.shares[0].from_a is None
    assert "need the database" in str(found)
    with pytest.raises(DatabaseError, match="only scores"):
        tiny.paths("dog", "cat")


@pytest.mark.parametrize(
    ("a", "b", "headline"),
    [
        ("gull", "bird", "A gull is a kind of bird."),
        ("bird", "feather", "A feather is a part of a bird."),
        ("dinner", "lunch", "Dinner and lunch are both kinds of meal."),
        ("hot", "cold", "Hot and cold are opposites."),
        ("happy", "sad", "Happy and sad are opposite in meaning."),
        ("bee", "honey", 'Honey is defined as "a sweet yellow liquid produced by bees".'),
        ("car", "automobile", 'Car and automobile can both mean "a motor vehicle with four wheels".'),
        ("app", "Apps", "App and Apps are the same word."),
        ("violin", "violins", "Violin and violins are the same word."),
        ("auto#n#1", "car", 'Auto and car can both mean "a motor vehicle with four wheels".'),
        ("apple", "pear", "Apple and pear are both kinds of fruit."),
        ("butterfly", "moth", "Butterfly and moth are both kinds of insect."),
        ("carrot", "potato", "Carrot and potato are both kinds of vegetable."),
        ("trumpet", "trombone", "Trumpet and trombone are both kinds of brass instrument."),
        ("soup", "bowl", 'A soup bowl is defined as "a bowl for serving soup".'),
    ],
)
def test_the_headline_is_the_reason_that_a_person_would_give(lw, a, b, headline):
    assert lw.explain(a, b, paths=False).headline.lower() == headline.lower()


@pytest.mark.parametrize(
    ("a", "b", "weak_reason"),
    [
        ("onion", "garlic", "have to do with tomato"),
        ("cake", "dessert", "have to do with pie"),
        ("lion", "tiger", "coat"),
        ("whale", "dolphin", "is a kind of"),
        ("fridge", "freezer", "is a kind of"),
        ("laugh", "joke", "can both mean"),
        ("thief", "steal", "root with thief"),
        ("church", "priest", "here means"),
    ],
)
def test_the_headline_avoids_a_reason_that_a_person_would_doubt(lw, a, b, weak_reason):
    found = lw.explain(a, b, paths=False)
    assert not found.weak and weak_reason not in found.headline


def test_a_taxonomy_measure_names_the_ancestor_that_it_used(lw):
    # NLTK's lowest_common_hypernyms of cat.n.01 and dog.n.01.
    assert lw.explain("cat#n#1", "dog#n#1", "wup", paths=False).headline == "Cat and dog are both kinds of carnivore."


def test_themes_divide_most_of_the_score(lw):
    found = lw.explain("knife", "fork", top=100, paths=False)
    members = [concept.name for theme in found.themes for concept in theme.concepts]
    assert 1 < len(found.themes) <= 5 and len(members) == len(set(members))
    assert 0.6 < sum(theme.share for theme in found.themes) <= 1
    assert "cutlery" in [theme.name for theme in found.themes]
    shares = {share.concept.name: share.share for share in found.shares}
    for theme in found.themes:
        assert len(theme.concepts) > 1
        assert theme.share >= sum(shares.get(concept.name, 0) for concept in theme.concepts) - 1e-9
    assert found.themes == lw.explain("knife", "fork", top=0, paths=False).themes


@pytest.mark.parametrize("pair", [("doctor", "nurse"), ("hammer", "piano"), ("idea", "plan"), ("rain", "cloud")])
def test_no_theme_is_a_catch_all(lw, pair):
    names = {theme.name for theme in lw.explain(*pair, paths=False).themes}
    assert not names & {"entity", "person", "artifact", "object", "abstraction", "instrumentality", "cognition"}
    assert not names & {"professional", "physical phenomenon"}


@pytest.mark.parametrize("measure", ["related", Measure("related", usage=0), "wup"], ids=str)
def test_the_percentile_agrees_with_a_sample_of_its_own(lw, measure):
    words = [word for word in top_n_list("en", 3000)[300::15] if len(word) > 3 and lw.knows(f"{word}#n")]
    scores = lw.matrix(words, measure=measure)[np.triu_indices(len(words), 1)]
    found = lw.explain("garden", "flower", measure, paths=False)
    assert found.percentile == pytest.approx(100 * (scores < found.score).mean(), abs=10 if measure == "wup" else 1.5)


def test_strong_and_weak_pairs_say_so(lw):
    strong, weak = lw.explain("car", "automobile", paths=False), lw.explain("carrot", "justice", paths=False)
    assert (strong.strength, strong.weak, strong.percentile > 99.8) == ("very strong", False, True)
    assert "Very strong: higher than 99.9% of pairs of common words." in str(strong)
    assert (weak.weak, weak.themes) == (True, ()) and weak.strength.endswith("weak")
    assert weak.headline.startswith("Little joins carrot and justice")
