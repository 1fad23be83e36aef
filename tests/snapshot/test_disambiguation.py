import json

import pytest

from lexwalk import InputError, LimitError


def chosen(lw, text, word):
    return next(each for each in lw.disambiguate(text) if each.word == word)


@pytest.mark.parametrize(
    ("text", "word", "synset"),
    [
        ("The bank lent me money to buy a house.", "bank", "depository_financial_institution.n.01"),
        ("We fished from the bank of the river.", "bank", "bank.n.01"),
        ("The chemist weighed a mole of the compound.", "mole", "gram_molecule.n.01"),
        ("A mole is a furry mammal that burrows under lawns.", "mole", "mole.n.06"),
    ],
)
def test_the_context_decides_the_sense(lw, text, word, synset):
    assert chosen(lw, text, word).synset == synset


def test_each_content_word_gets_a_sense_with_its_place(tiny):
    text = "The wolves ate a hot dog."
    found = tiny.disambiguate(text)
    assert [(text[each.start : each.end], each.synset) for each in found] == [
        ("wolves", "wolf.n.01"),
        ("ate", "eat.v.01"),
        ("hot dog", "frank.n.01"),
    ]
    assert (found[0].definition, found[0].confidence) == ("a large wild canine", 1)


def test_a_long_text_is_read_to_its_end(tiny):
    assert len(tiny.disambiguate("The dog chased a cat. " * 300)) == 900


def test_texts_with_nothing_to_choose(tiny):
    assert tiny.disambiguate("of the zorblat") == []
    with pytest.raises(InputError, match="no words"):
        tiny.disambiguate("?!")
    with pytest.raises(LimitError):
        tiny.disambiguate("dog " * 300_000)


@pytest.mark.parametrize("measure", ["related", "similar", "link-cosine"])
def test_a_context_changes_a_score(lw, measure):
    lender, river = "The bank lent me money to buy a house.", "We fished from the bank of the river."
    as_lender = lw.score("bank", "credit union", measure, context=(lender, None))
    assert as_lender > lw.score("bank", "credit union", measure, context=(river, None))
    assert as_lender == lw.score("credit union", "bank", measure, context=(None, lender))


def test_a_context_need_not_hold_the_word(lw):
    assert lw.score("bass", "trout", context=("lake fishing", None)) > lw.score("bass", "trout", context=("jazz", None))


def test_one_text_is_the_context_of_both_words(lw):
    text = "The bank charges interest on a loan."
    assert lw.score("bank", "interest", context=text) == lw.score("bank", "interest", context=(text, text))


def test_the_command(cli):
    found = json.loads(cli("disambiguate", "-", "--json", input="Violins squeak.").stdout)
    assert (found[0]["word"], found[0]["key"]) == ("Violins", "violin%1:06:00::")
