import time

import numpy as np
import pytest

from lexwalk import UnknownWordError


@pytest.mark.parametrize(
    ("word", "parts", "near", "far"),
    [
        ("lead singer", "lead + singer", "music", "metal"),
        ("rebloggable", "re- + blog + -able", "blog", "oven"),
        ("dogsitter", "dog + sitter", "babysitter", "algebra"),
        ("cheesiness", "cheesy + -ness", "cheesy", "granite"),
        ("rewhistled", "re- + whistled", "whistle", "granite"),
        ("cat-like", "cat + -like", "feline", "similar"),
        ("upvote", "up- + vote", "ballot", "granite"),
        ("red wine glass", "red wine + glass", "goblet", "tractor"),
    ],
)
def test_a_word_is_built_from_its_parts_and_says_so(lw, word, parts, near, far):
    notices = []
    assert lw.score(word, near, report=notices.append) > lw.score(word, far, report=notices.append)
    assert notices[0].message.endswith(f"built from its parts: {parts}.")


@pytest.mark.parametrize(
    "word", ["vioiln", "dogss", "untill", "carpot", "arguement", "happyness", "realy", "zorblat", "violin vioiln"]
)
def test_a_misspelling_stays_unknown(lw, word):
    with pytest.raises(UnknownWordError):
        lw.score(word, "music")


@pytest.mark.parametrize("word", ["don't", "we'll", "restaraunt", "begining"])
def test_parts_that_are_a_coincidence_build_nothing(lw, word):
    assert not lw.knows(word)


@pytest.mark.parametrize("name", ["Spotify", "Reichstag", "PayPal", "Dogsitter"])
def test_a_name_is_not_built_from_parts(lw, name):
    assert not (lw.knows(name) and lw.senses(name))


def test_the_classic_measures_build_nothing(lw):
    with pytest.raises(UnknownWordError):
        lw.score("lead singer", "music", "wup")


def test_a_correction_is_made_on_request_and_reported(lw):
    notices = []
    assert lw.score("vioiln", "cello", correct=True, report=notices.append) == lw.score("violin", "cello")
    assert [notice.message for notice in notices] == ["'vioiln' was corrected to 'violin'."]


def test_each_correction_in_a_batch_is_reported(lw):
    notices = []
    pairs = [("violin", "cello"), ("vioiln#n", "cello"), ("qqqqqqqq", "cello")]
    scores = lw.score_pairs(pairs, "wup", correct=True, report=notices.append)
    assert scores[0] == scores[1]
    assert np.isnan(scores[2])
    assert [(notice.row, notice.scored) for notice in notices] == [(1, True), (2, False)]


@pytest.mark.parametrize(
    "word",
    [
        "we-us-as-to-" * 16 + "dogs",
        "as&us&" * 33,
        "unreun" + "abcde" * 34 + "inginging",
        "\N{SQUARE KCAL}-" * 99,  # Each of these folds to four letters.
    ],
    ids=["hyphens", "ampersands", "affixes", "ligatures"],
)
def test_a_long_word_is_refused_without_a_search(lw, word):
    def cost(word):
        start = time.process_time()
        with pytest.raises(UnknownWordError) as raised:
            lw.score(word, "dog", correct=True)
        assert raised.value.suggestions == []
        lw.compare(f"the {word}", "a dog")
        return time.process_time() - start

    # Searching took 70 to 250 ms. The least of three leaves out the first use's set-up.
    assert min(cost(word + letter) for letter in "xyz") < 0.015
