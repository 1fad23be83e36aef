"""What `learn` counts, and the senses that it finds in real collections."""

import csv

import pytest

from lexwalk.relatedness.learning import counts as counting
from lexwalk.relatedness.learning.abbreviations import spelled_out
from lexwalk.relatedness.learning.counts import Counts
from lexwalk.relatedness.learning.facts import learn_facts
from lexwalk.relatedness.reading.reader import Reader


def column(file, name):
    with file.open(encoding="utf-8") as lines:
        return [row[name] for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)]


def learned(lw, texts):
    return learn_facts(lw.snapshot, Counts(lw.snapshot.view(Reader), texts))


@pytest.mark.parametrize("at_once", [1, 5000])
def test_a_count_is_of_texts_however_they_are_batched(lw, monkeypatch, at_once):
    monkeypatch.setattr(counting, "_AT_ONCE", at_once)
    counts = Counts(lw.snapshot.view(Reader), iter(["the cat saw a dog and a cat", "", "cats and dogs", "a dog"]))
    assert (counts.texts, counts.uses["cat"], counts.uses["dog"], counts.mentions["cat"]) == (4, 2, 3, 3)
    assert counts.together[counts.rows["cat"], counts.rows["dog"]] == 2


def test_a_link_has_the_weight_of_its_association(lw):
    # They meet in 4 texts, of 4 and 9: 0.2 + 0.3 * (4 - 1) / 6.
    (link,) = learned(lw, ["the zorble of a quux"] * 4 + ["a quux"] * 5).links
    assert (set(link[:2]), link.weight, link.texts) == ({"zorble", "quux"}, 0.35, 4)


def test_no_phrase_starts_or_ends_inside_a_compound(lw):
    counts = Counts(lw.snapshot.view(Reader), ["steel da-mat screen"])
    assert set(counts.phrases) == {("steel", "da", "mat"), ("da", "mat"), ("da", "mat", "screen")}


def test_addresses_and_long_numbers_are_never_terms(lw):
    facts = learned(lw, ["Mail ann@example.org or @jdoe about invoice ab12345 at https://example.org/pay"] * 6)
    assert {word for link in facts.links for word in link[:2]} <= {"mail", "invoice"}


@pytest.mark.parametrize("text", ["a table (oak)", "the Big Red Box (BOX)", "(TLS)", "a size (S)", "see it (as is)"])
def test_other_brackets_hold_no_abbreviation(text):
    assert not list(spelled_out(text))


def test_in_a_shop_these_are_furnishings(lw, ratings):
    paths = (ratings / "vocabularies/taxonomy.en-US.txt").read_text("utf-8").splitlines()
    senses = learned(lw, column(ratings / "vocabularies/shop-queries.tsv", "query") + paths).senses
    names = [lw.snapshot.graph.nodes["Synset"]["name"][senses[word].synset] for word in ("table", "ottoman", "cushion")]
    assert names[0] in ("table.n.02", "table.n.03") and names[1:] == ["ottoman.n.03", "cushion.n.03"]


def test_in_a_bank_an_account_is_no_news(lw, ratings):
    facts = learned(lw, column(ratings / "intents/banking77-dev.tsv", "text"))
    names = {word: lw.snapshot.graph.nodes["Synset"]["name"][facts.senses[word].synset] for word in facts.pins}
    assert (names["atm"], names["account"]) == ("cash_machine.n.01", "account.n.03")
    assert "virtual_card" in facts.phrases


def test_an_offensive_word_is_in_no_phrase_or_abbreviation(lw):
    facts = learned(lw, ["the shithead manager of a zorble", "a Shithead Customer Unit (SCU)"] * 6)
    assert facts.links and not [link for link in facts.links if "shithead" in link.a + link.b]


def test_no_slur_that_wordnet_lacks_is_learned_nor_an_insult_to_a_group(lw):
    facts = learned(lw, ["the feminazi manager of a zorble", "these lazy immigrants", "the immigrant scum"] * 6)
    assert {frozenset(link[:2]) for link in facts.links} == {frozenset(["manager", "zorble"])} and not facts.phrases
