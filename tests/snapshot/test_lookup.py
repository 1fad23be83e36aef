import pickle
import string

import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk_wordnet import nltk_reader

from lexwalk import InputError, LexwalkError, LimitError, UnknownWordError
from lexwalk.loader.sources.wordnets import wordnet_folder


def lemmas(lw, word):
    return list(dict.fromkeys(sense.lemma for sense in lw.senses(word)))


def synsets(lw, word):
    return {sense.synset: sense.share for sense in lw.senses(word)}


def test_shares_follow_the_sense_weights(tiny):
    # 43.2 and 0.1 for the noun, and 2 + 0.1 + 1 for the verb.
    expected = {"dog.n.01": 43.2 / 46.4, "frank.n.01": 0.1 / 46.4, "chase.v.01": 3.1 / 46.4}
    assert synsets(tiny, "dog") == pytest.approx(expected)


def test_a_mixture_is_scaled_to_one(tiny):
    assert synsets(tiny, {"cat": 3, "wolf.n.01": 1, "oven": 0}) == {"cat.n.01": 0.75, "wolf.n.01": 0.25}


@pytest.mark.parametrize("mixture", [{}, {"cat": 0}, {"cat": -1, "dog": 2}, {"cat": "1"}, {"cat": float("nan")}])
def test_a_mixture_needs_good_weights(tiny, mixture):
    with pytest.raises(InputError, match="weight"):
        tiny.senses(mixture)


@pytest.mark.parametrize(
    "name", ["dog#n#1", "dog.n.01", "Dog.n.1", "domestic_dog.n.01", "02084071-n", "dog%1:05:00::", {"dog#n#1": 5}]
)
def test_every_name_of_a_sense(lw, name):
    assert synsets(lw, name) == {"dog.n.01": 1}


def test_nltk_synsets_of_this_version_and_another(lw):
    for version in ("3.0", "3.1"):
        with nltk_reader(wordnet_folder(version, lw.settings.cache)) as wordnet:
            assert synsets(lw, wordnet.synset("dog.n.01")) == {"dog.n.01": 1}


def test_a_satellites_key_may_say_3_for_5(lw):
    assert synsets(lw, "tiny%3:00:00:small:00") == synsets(lw, "tiny%5:00:00:small:00") == synsets(lw, "tiny#a")


@pytest.mark.parametrize(
    ("written", "lemma"),
    [
        ("attorneys general", "attorney_general#n"),
        ("mothers-in-law", "mother-in-law#n"),
        ("mother in law", "mother-in-law#n"),
        ("air-conditioning", "air_conditioning#n"),
        ("airconditioning", "air_conditioning#n"),
        ("gave up", "give_up#v"),
        ("hoping", "hope#v"),
        ("hopping", "hop#v"),
        ("violin's", "violin#n"),
        ("\u201cviolins,\u201d", "violin#n"),
        ("U.S.", "u.s.#n"),
        ("U.S", "u.s.#n"),
        ("St Louis", "st._louis#n"),
        ("mothers day", "mother's_day#n"),
        ("rock & roll", "rock_and_roll#n"),
        ("Œuvre", "oeuvre#n"),
        ("violin\u3002", "violin#n"),
        ("passersby", "passerby#n"),
        ("handsful", "handful#n"),
        ("canceled", "cancel#v"),
        ("bused", "bus#v"),
        ("mosquitos", "mosquito#n"),
    ],
)
def test_words_as_people_write_them(lw, written, lemma):
    assert lemmas(lw, written) == [lemma]


@pytest.mark.parametrize(
    ("word", "likeliest"),
    [("ate.", "eat#v"), ("stamina", "stamina#n"), ("shoes", "shoe#n"), ("rose", "rose#n"), ("number", "number#n")],
)
def test_the_written_form_against_its_base_forms(lw, word, likeliest):
    assert max(lw.senses(word), key=lambda sense: sense.share).lemma == likeliest


def test_case_and_accents_change_nothing(lw):
    assert lw.score("Paris", "France") == lw.score("paris", "France") == lw.score("PARIS", "France")
    assert lw.score("café", "cafe") == lw.score("cafe\u0301", "CAFE") == 1


def test_the_word_as_written_outweighs_a_rare_base_form(lw):
    assert lw.score("stamina", "endurance") > lw.score("stamina", "petal")


@pytest.mark.parametrize("word", ["stamina", "cola", "sunglasses", "trivia"])
def test_a_word_of_its_own_is_hardly_a_plural(lw, word):
    assert sum(sense.share for sense in lw.senses(word) if sense.lemma == f"{word}#n") > 0.95


@pytest.mark.parametrize(
    ("word", "likeliest"),
    [
        ("ATM", "cash_machine.n.01"),
        ("ATMs", "cash_machine.n.01"),
        ("atm", "standard_atmosphere.n.01"),
        ("AIDS", "aids.n.01"),
        ("LED", "light-emitting_diode.n.01"),
        ("PIN", "personal_identification_number.n.01"),
        ("CDs", "compact_disk.n.01"),
        ("CAT", "cat.n.01"),
        ("DOGS", "dog.n.01"),
        ("ADS", "ad.n.01"),
    ],
)
def test_capitals_are_evidence_of_an_abbreviation(lw, word, likeliest):
    assert max(lw.senses(word), key=lambda sense: sense.share).synset == likeliest


@pytest.mark.parametrize("word", ["TLS", "IOS"])
def test_an_abbreviation_is_no_plural_of_a_symbol(lw, word):
    assert not (lw.knows(word) and lw.senses(word))


def test_an_unknown_word_is_named_with_close_spellings(lw):
    with pytest.raises(UnknownWordError, match=r"'vioiln' is not in WordNet 3\.0\. Did you mean violin") as caught:
        lw.score("violin", "vioiln")
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


@pytest.mark.parametrize(
    ("word", "error", "message"),
    [
        ("dogss", UnknownWordError, "dogss"),
        ("occured", UnknownWordError, "Did you mean occurred"),
        ("stoped", UnknownWordError, "stopped"),
        ("citys", UnknownWordError, "citys"),
        ("tomatos", UnknownWordError, "tomatoes"),
        ("c++", UnknownWordError, "not in WordNet"),
        ("c#", UnknownWordError, "not in WordNet"),
        ("vintage#a", UnknownWordError, r"only vintage#n\."),
        ("oven#v", UnknownWordError, "only oven#n"),
        ("dog#n#8", UnknownWordError, "end at 7"),
        ("dog#n#0", UnknownWordError, "end at 7"),
        ("dog#x", InputError, "n, v, a or r"),
        ("02086723-n", UnknownWordError, r"WordNet 3\.0 has no synset"),
        ("The shop is open.", InputError, "compare"),
        ("dog " * 100, LimitError, "at most 200"),
        ("  ", InputError, "blank"),
        (None, InputError, "not a word"),
    ],
)
def test_bad_words(lw, word, error, message):
    with pytest.raises(error, match=message):
        lw.score(word, "cat")


@given(st.text(st.characters()) | st.text(string.ascii_lowercase[:6] + "dog#n.%-_ 01:'"))
def test_any_text_is_read_or_refused_clearly(lw, text):
    try:
        shares = [sense.share for sense in lw.senses(text)]
    except LexwalkError as error:
        assert str(error)
    else:
        assert sum(shares) < 1 + 1e-9  # A word that has only usage links takes the rest.


def test_the_senses_command(cli):
    assert "dog#n#1  dog.n.01" in " ".join(cli("senses", "dogs").stdout.splitlines())
    refused = cli("senses", "vioiln")
    assert (refused.exit_code, refused.stdout) == (1, "")
    assert "violin" in refused.stderr
