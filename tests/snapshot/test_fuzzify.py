"""The paper's way of making a dataset: fuzzify and defuzzify."""

import json
import math

import pandas as pd
import pytest

from lexwalk.errors import InputError, NotApplicableError


@pytest.mark.parametrize(
    ("text", "category", "toward", "expected"),
    [
        ("a house", "size", "more", "an enormous house"),
        ("An apple fell.", "size", "less", "A tiny apple fell."),
        ("Houses are dear.", "size", "more", "Enormous houses are dear."),
        ("THERE IS A HOUSE", "size", "more", "THERE IS AN ENORMOUS HOUSE"),
        ("The Man Bought a House", "size", "less", "The Man Bought a Tiny House"),
        ("a house", "size", "huge", "a huge house"),
        ("a house", "size", "very small", "a tiny house"),
        ("a house", "size", 0.5, "a large house"),
        ("He ate a hot dog.", "size", "more", "He ate an enormous hot dog."),
        ("I saw a big red car.", "age", "more", "I saw a big ancient red car."),
        ("I drank coffee.", "temperature", "less", "I drank freezing coffee."),
        ("We saw a film.", "goodness", "more", "We saw an excellent film."),
        ("The dog barks.", "frequency", "less", "The dog rarely barks."),
        ("He is late.", "frequency", "often", "He is often late."),
        ("The road is wet.", "membership", "less", "The road is barely wet."),
        # A word that is there is moved.
        ("A very small dog barked.", "size", "more", "An enormous dog barked."),
        ("An enormous dog barked.", "size", "more", "A gigantic dog barked."),
        ("a gargantuan dog", "size", "more", "a gargantuan dog"),
        ("The dog isn't big.", "size", "more", "The dog is enormous."),
        ("It won't be a big dog.", "size", "more", "It will be an enormous dog."),
        ("There was a short delay.", "size", "more", "There was a very long delay."),
        ("She has a lot of money.", "size", "less", "She has a bit of money."),
        ("This dog is smaller than that.", "size", "more", "This dog is much larger than that."),
        ("He is often late.", "frequency", "less", "He is rarely late."),
        ("I liked it a lot.", "satisfaction", "less", "I hated it."),
        ("She agrees.", "agreement", "less", "She strongly disagrees."),
        ("The price is high.", "price", "less", "The price is very low."),
        # An adverb takes the place of a negation.
        ("He does not smoke.", "frequency", "less", "He rarely smokes."),
        ("He didn't go to work.", "frequency", "often", "He often went to work."),
        ("She isn't late.", "frequency", "less", "She is rarely late."),
        ("He does not often smoke.", "frequency", "always", "He always smokes."),
        ("It doesn't work.", "membership", "less", "It barely works."),
        ("It does not look good.", "goodness", "more", "It looks excellent."),
    ],
)
def test_one_aspect_changes(lw, text, category, toward, expected):
    assert lw.fuzzify(text, category, toward) == expected


def test_the_word_can_be_named(lw):
    assert lw.fuzzify("The man has a small dog.", word="man") == "The enormous man has a small dog."


def test_a_small_lexicon_uses_its_own_words(tiny):
    assert tiny.fuzzify("a dog") == "a huge dog"


def test_what_cannot_be_fuzzified_is_refused(lw):
    for text, category in [("It fell.", "size"), ("John sleeps.", "size"), ("an idea", "temperature")]:
        with pytest.raises(NotApplicableError, match="another category"):
            lw.fuzzify(text, category)
    for text, category in [("Nobody smokes.", "frequency"), ("It could be better.", "goodness")]:
        with pytest.raises(NotApplicableError, match="another category"):
            lw.fuzzify(text, category)
    for toward in ("hot", 2, "nan", None, True, ""):
        with pytest.raises(InputError, match="toward"):
            lw.fuzzify("a house", "size", toward)


def test_pairs_change_on_the_noun_they_share(lw):
    pair, notices = ("A bus passed the house.", "There is a house."), []
    good, bad = lw.fuzzify_pairs([pair, ("It fell.", "a house")], toward_b="less", report=notices.append)
    assert (good.fuzzy_a, good.fuzzy_b) == ("A bus passed the enormous house.", "There is a tiny house.")
    assert good.change == pytest.approx(lw.compare(good.fuzzy_a, good.fuzzy_b) - lw.compare(*pair))
    assert good.change < 0
    assert bad.fuzzy_a is None
    assert math.isnan(bad.change)
    assert [(notice.row, notice.scored) for notice in notices] == [(1, False)]


def test_a_file_of_pairs_keeps_its_rows(cli):
    rows = "id,a,b\n1,a house,a home\n2,,a home\n3,a dog,a cat\n"
    result = cli("fuzzify", "--pairs", "-", "--toward-b", "less", "-m", "fast", "--json", input=rows)
    assert [row["fuzzy_b"] for row in json.loads(result.stdout)] == ["a tiny home", None, "a tiny cat"]
    assert "Line 3" in result.stderr
    assert "Pairs fuzzified: 2" in result.stderr
    assert cli("fuzzify", "a house", "--toward", "-0.8").stdout == "a tiny house\n"


@pytest.mark.parametrize(
    "content",
    [
        "word\tann\tbo\tcy\ntiny\t1\t2\t3\nhuge\t9\t\t9\n",
        "id;Word;r1;r2;r3;mean\n7;Tiny;1,0;2,0;3,0;2\n8;huge;9;n/a;9;9\n",
        "rater,word,rating\n1,tiny,1\n2,tiny,2\n3,tiny,3\n1,huge,9\n3,huge,9\n",
        "word,ann,bo,cy,remarks\ntiny,1,2,3,checked\nhuge,9,,9,\n",
        "tiny,1,2,3\nhuge,9,,9\n",
        "rater,adjective,rating\nann,tiny,1\nbo,tiny,2\ncy,tiny,3\nann,huge,9\ncy,huge,9\n",
        "rater,tiny,huge\nann,1,9\nbo,2,\ncy,3,9\n",
        "Participant ID,age,tiny,huge,comments\n1,30,1,9,hard\n2,41,2,,\n3,25,3,9,\n",
    ],
)
def test_ratings_become_values_in_any_layout(tiny, tmp_path, content):
    (tmp_path / "ratings.csv").write_text(content)
    rows = tiny.defuzzify(tmp_path / "ratings.csv", "size")
    assert [(row.word, row.value, row.spread) for row in rows] == [("tiny", -0.6, 0.2), ("huge", 0.8, 0)]


def test_ratings_in_memory_and_on_another_scale(tiny):
    frame = pd.DataFrame({"word": ["warm"], "category": ["temperature"], "ann": [3], "bo": [4]})
    (row,) = tiny.defuzzify(frame, low=1, high=5)
    assert (row.category, row.value) == ("temperature", 0.25)
    assert tiny.defuzzify([("warm", 3, 4)], "temperature", low=1, high=5) == [row]
    for same in (frame.to_dict("list"), frame.to_dict("records"), {"warm": {"ann": 3, "bo": 4}}):
        assert tiny.defuzzify(same, "temperature", low=1, high=5) == [row]


@pytest.mark.parametrize(
    ("ratings", "category", "cause"),
    [
        ({"tiny": [1, 11]}, "size", "11 is not from 0 to 10"),
        ({"tiny": [1, 2], "huge": [9, "lots"]}, "size", "Row 1: 'lots' is not a number"),
        ({"tiny": [1, "x"]}, "size", "'x' is not a number"),
        ({"tiny": [1]}, None, "--category"),
        ({"tiny": [1]}, 7, "no fuzzy category"),
        ({}, "size", "no ratings"),
        (5, "size", "Give a file"),
    ],
)
def test_bad_ratings_are_refused(tiny, ratings, category, cause):
    with pytest.raises(InputError, match=cause):
        tiny.defuzzify(ratings, category)
