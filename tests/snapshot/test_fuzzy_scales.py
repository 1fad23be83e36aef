"""The ontology, and how fuzzy words are read."""

import csv
import json
from collections import Counter
from importlib.resources import files
from math import exp, tanh

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexwalk import Lexwalk
from lexwalk.degrees import CLASSES, PAPER_CLASSES, level, rescaled
from lexwalk.errors import InputError, NotApplicableError, UnknownWordError
from lexwalk.loader.sources.ontology import ontology, rated_words
from lexwalk.loader.sources.wordnet import read_wordnet
from lexwalk.relatedness.fuzzy.hedges import EMPHASES, HEDGES, NEGATIONS, hedged
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.schema import GRADED_AS, SENSE, SUBSUMES


def printed(table):
    lines = files("lexwalk.loader.sources").joinpath(f"fast-size-{table}.tsv").read_text("utf-8").splitlines()
    return list(csv.DictReader(lines[1:], delimiter="\t"))


def test_each_category_has_enough_words_and_all_five_classes():
    rows = rated_words()
    counts = Counter(row.category for row in rows)
    assert all(counts[category] >= (20 if category == "membership" else 40) for category in PAPER_CLASSES)
    assert len({(row.category, level(row.value)) for row in rows}) == 30
    assert len({(row.category, row.name) for row in rows}) == len(rows)
    assert all(-1 <= row.value <= 1 and row.spread > 0 and row.source for row in rows)


def test_the_size_words_follow_the_papers_tables():
    values = {row.word: row.value for row in rated_words() if row.category == "size"}
    for row in printed("categories"):
        assert CLASSES["size"][level(values[row["word"].lower()]) + 2] == row["category"].lower()
    for row in printed("values")[:-2]:  # The last two are misprints.
        assert values[row["word"].lower()] == pytest.approx((float(row["defuzzified_rating"]) - 4.34) / 3.4, abs=1e-3)


def test_every_sense_key_is_in_wordnet_3(lw):
    assert {key for row in rated_words() for key in row.senses} <= set(lw.snapshot.graph.table(SENSE)["key"])


def test_a_small_lexicon_gains_the_tree_and_no_words(tiny_wordnet):
    plain = read_wordnet(tiny_wordnet)
    graph = plain.union(ontology(plain))
    assert graph.count("TokenPOS") == plain.count("TokenPOS")
    assert len(graph.table(GRADED_AS)["start"]) == 9
    names, tree = graph.nodes["FuzzyClass"]["name"], graph.table(SUBSUMES)
    edges = {(names[start], names[end]) for start, end in zip(tree["start"], tree["end"], strict=True)}
    assert len(edges) == 4 * len(CLASSES)
    assert {("average", "small"), ("small", "very small"), ("average", "large"), ("large", "very large")} <= edges


def test_a_word_that_the_lexicon_lacks_gets_a_value_and_no_token(tiny_wordnet, tmp_path, monkeypatch):
    rows = [row for row in rated_words() if row.name in ("tiny#a", "huge#a", "ginormous#a")]
    monkeypatch.setattr("lexwalk.loader.sources.ontology.rated_words", lambda table=None: [] if table else rows)
    plain = read_wordnet(tiny_wordnet)
    client = Lexwalk(snapshot=Snapshot.write(plain.union(ontology(plain)), tmp_path).folder)
    assert client.fuzzy("a ginormous dog").fuzzy_class == "very large"
    assert client.nodes().tokens == slice(0, plain.count("Token"))


def test_a_graph_without_the_ontology_says_so_and_still_scores(tiny_wordnet, tmp_path):
    plain = Lexwalk(snapshot=Snapshot.write(read_wordnet(tiny_wordnet), tmp_path).folder)
    with pytest.raises(NotApplicableError, match="no fuzzy ontology"):
        plain.fuzzy("tiny")
    assert 0 < plain.compare("a tiny dog", "a huge dog", "fast") < 1


def test_a_word_shows_its_class_value_spread_and_source(lw):
    tiny = lw.fuzzy("Tiny")
    assert (tiny.category, tiny.fuzzy_class, tiny.value, tiny.spread) == ("size", "very small", -0.771, 0.12)
    assert tiny.rescaled == pytest.approx((-0.771 + 0.8) / 0.2)
    assert "Table II" in tiny.source
    assert lw.fuzzy("lukewarm").source == "model-labelled"
    assert lw.fuzzy("frigorific").source == "unrated: a WordNet satellite of cold"


@pytest.mark.parametrize(
    "rising",
    [
        "not at all hot, not hot, barely hot, very slightly hot, slightly hot, almost hot, hot",
        "hot, very hot, very very hot",
        "not good, somewhat good, good, better, best",
        "tiniest, tiny, much smaller, smaller, small, not small",
        "never, almost never, not often, not always, often, almost always, always",
        "hot, slightly too hot, too hot, far too hot",
        "small, small to medium, medium, a fair amount, quite a bit, a lot",
    ],
)
def test_hedges_comparison_and_negation_move_a_value(lw, rising):
    values = [lw.fuzzy(phrase).value for phrase in rising.split(", ")]
    assert values == sorted(set(values))


@given(st.floats(-1, 1), st.lists(st.sampled_from(sorted({*HEDGES, *NEGATIONS, *EMPHASES})), max_size=6))
def test_no_stack_of_hedges_leaves_the_scale(value, modifiers):
    assert -1 <= (moved := hedged(value, modifiers)) <= 1
    assert -1 <= rescaled(moved) <= 1


@pytest.mark.parametrize(
    ("text", "phrase", "category", "modifies"),
    [
        ("a cold drink", "cold", "temperature", "drink"),
        ("a big, old dog house", "big", "size", "house"),
        ("The dog in the garden is not very big.", "not very big", "size", "dog"),
        ("The soup isn\u2019t hot at all", "not hot at all", "temperature", "soup"),
        ("It does not look good", "not look good", "goodness", "It"),
        ("The water was freezing when I swam.", "freezing", "temperature", "water"),
        ("a great film", "great", "goodness", "film"),
        ("a great distance", "great", "size", "distance"),
        ("a little dog", "little", "size", "dog"),
        ("a good book", "good", "goodness", "book"),
        ("an old lady", "old", "age", "lady"),
        ("a lot of money", "a lot", "size", "money"),
        ("I hardly ever swim", "hardly ever", "frequency", "swim"),
        ("The car is slightly wet", "slightly", "membership", "wet"),
    ],
)
def test_a_fuzzy_word_is_tied_to_what_it_modifies(lw, text, phrase, category, modifies):
    found = lw.fuzzy(text)
    assert (found.phrase, found.category, found.modifies) == (phrase, category, modifies)


@pytest.mark.parametrize(
    "text",
    [
        *("a cold case", "The case is cold", "a warm welcome", "a hot dog", "in New York", "a poor man", "raw meat"),
        *("wait a minute", "She is five years old", "He is boiling water", "a kind of dog", "cold#a#2", "violin"),
    ],
)
def test_other_senses_are_on_no_scale(lw, text):
    with pytest.raises(NotApplicableError):
        lw.fuzzy(text)


def test_several_scales_and_several_words_are_all_given(lw):
    assert lw.fuzzy("great", "goodness").fuzzy_class == "very good"
    assert [each.category for each in lw.fuzzy("great").others] == ["goodness"]
    assert [each.word for each in lw.fuzzy("A tiny dog drank the cold water").others] == ["cold"]


def test_bad_input_names_its_cause(lw):
    with pytest.raises(UnknownWordError, match="tiny"):
        lw.fuzzy("tinyy")
    for arguments, cause in [
        (("",), "blank"),
        ((5,), "not text"),
        (("hot", "age"), "only temp"),
        (("hot", 1), "Choose"),
    ]:
        with pytest.raises(InputError, match=cause):
            lw.fuzzy(*arguments)


def test_the_word_measure_follows_equation_1(tiny):
    # huge .76 and large .48 meet at "large", depth 2. huge and tiny -.771 meet at the root. A class is .4 wide.
    assert tiny.score("huge", "large", "fuzzy") == pytest.approx(exp(-0.2 * 0.28 / 0.4) * tanh(0.6 * 2))
    assert tiny.score("tiny.s.01", "huge#a", "fuzzy") == pytest.approx(exp(-0.2 * 1.531 / 0.4) * tanh(0.6))
    # very hot is .56 + .45 (1 - .56).
    assert tiny.score("very hot", "hot", "fuzzy") == pytest.approx(exp(-0.2 * 0.198 / 0.4) * tanh(0.6 * 2))
    # cat, pet, animal, canine, wolf: four edges, and animal has depth 2.
    assert tiny.score("cat", "wolf", "fuzzy") == pytest.approx(exp(-0.2 * 4) * tanh(0.6 * 2))
    assert tiny.matrix(["hot", "oven", "not cold"], measure="fuzzy").diagonal().tolist() == [1, 1, 1]
    with pytest.raises(NotApplicableError, match="no fuzzy scale"):
        tiny.score("hot", "huge", "fuzzy")


def test_a_mixture_lies_at_the_mean_of_its_words(tiny):
    # Halfway from huge .76 to large .48 is .62, which is very large, like huge: depth 3.
    expected = exp(-0.2 * 0.14 / 0.4) * tanh(0.6 * 3)
    for mixture in ({"huge": 2, "large": 2, "dog": 0}, {"huge#a": 1, "large#a": 1}):
        assert tiny.score(mixture, "huge", "fuzzy") == pytest.approx(expected)


def test_a_corrected_word_keeps_its_value_and_is_reported(lw):
    notices = []
    assert lw.score("enormus", "tiny", "fuzzy", correct=True, report=notices.append) == lw.score(
        "enormous", "tiny", "fuzzy"
    )
    assert "corrected to 'enormous'" in notices[0].message


def test_a_context_keeps_the_hedges(lw):
    context = "The water was very cold.", None
    assert lw.score("very cold", "hot", "fuzzy", context=context) == lw.score("very cold", "hot", "fuzzy")


@pytest.mark.parametrize(
    ("text", "negated"),
    [("no good", True), ("The film was no better.", True), ("No good film is long.", False), ("no bigger dog", False)],
)
def test_no_denies_a_predicate_but_not_the_adjective_of_a_noun(lw, text, negated):
    found = lw.fuzzy(text)
    assert (found.negated, found.value < 0) == (negated, negated)


def test_the_commands(cli, tmp_path):
    assert "very hot" in cli("fuzzy", "extremely", "hot").stdout
    assert json.loads(cli("fuzzy", "-", "--json", input="not hot").stdout)["value"] == pytest.approx(-0.28)
    assert cli("fuzzy", "a cold case").exit_code == 1
    assert cli("plot", "scale", "size", "very big", "-o", tmp_path / "size.svg").exit_code == 0
    assert "very big" in (tmp_path / "size.svg").read_text("utf-8")


def test_the_figure_puts_each_word_at_its_value(tiny):
    axes = tiny.plot_scale("temperature", ["very hot"]).axes[0]
    assert [label.get_text() for label in axes.get_yticklabels()] == ["cold", "hot", "very hot"]
    assert [line.get_xdata()[0] for line in axes.lines] == pytest.approx([-0.5, 0.56, 0.758])
