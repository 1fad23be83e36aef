"""The shipped synonym groups, on WordNet 3.0."""

from importlib.resources import files

import pytest

from lexwalk.schema import SENSE

SYNONYMS = [
    ("The parcel arrived.", "The package turned up."),
    ("How do I remove my account?", "How do I delete my account?"),
    ("Please restart the router.", "Please reboot the router."),
    ("Prices fell.", "Prices dropped."),
    ("This is the usual dose.", "This is the normal dose."),
    ("It sometimes fails.", "It occasionally fails."),
    ("Is there a fee?", "Is there a charge?"),
    ("Take one tablet.", "Take one tab."),
    ("Give 5 mg oral daily.", "Give 5 mg orally daily."),
    ("How do I log in?", "How do I sign in?"),
    ("a wood table", "a wooden table"),
    ("The cable is too short.", "The lead is too short."),
]
DIFFERENT = [
    ("I saw a frog.", "I saw a toad."),
    ("Cancel the order.", "Delete the order."),
    ("I want a refund.", "I want a return."),
    ("Who is the chairman?", "Who is the president?"),
    ("My daughter is ill.", "My girl is ill."),
    ("Wait a minute.", "Wait a moment."),
    ("They declined the payment.", "They decreased the payment."),
    ("She called.", "She cried."),
]


@pytest.mark.parametrize(("a", "b"), SYNONYMS)
def test_everyday_synonyms_are_the_same_and_merged(lw, a, b):
    assert lw.verdict(a, b).label == "same"
    assert [each.group for each in lw.dedupe([a, b])] == [0, 0]


@pytest.mark.parametrize(("a", "b"), DIFFERENT)
def test_different_things_are_not(lw, a, b):
    assert lw.verdict(a, b).label != "same"
    assert [each.group for each in lw.dedupe([a, b])] == [0, 1]


def test_each_row_of_the_table_names_one_sense_of_wordnet(lw):
    rows = files("lexwalk").joinpath("synonym_groups.tsv").read_text("utf-8").splitlines()[1:]
    keys = {row.split("\t")[0] for row in rows}
    assert len(keys) == len(rows)
    assert keys <= set(lw.snapshot.graph.table(SENSE)["key"])
