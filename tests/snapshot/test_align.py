"""How `align` behaves. The expected orders follow from what the sentences mean."""

import json
import math
import pickle
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from itertools import permutations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import spearmanr
from sentence_cases import CONTRASTS, LADDERS

from lexwalk import Graph, InputError, Lexwalk, LimitError, Measure
from lexwalk.relatedness.sentences import align
from lexwalk.relatedness.sentences.model import MODEL
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.schema import GRADED_AS

CASES = [(kind, *row) for kind, rows in CONTRASTS.items() for row in rows]
SENTENCES = list(dict.fromkeys(text for _, *texts in CASES for text in texts))
PARAGRAPH = " ".join(row[1] for row in CASES[::2])

_WORDS = (
    "the a dog dogs cat wolf hot cold tiny huge very not no never is was by chased ate and , . 2 three on off Zorblat "
    "he her 's rarely of Lassie without"
)
texts = st.lists(st.sampled_from(_WORDS.split()), max_size=12).map(" ".join).filter(lambda text: text.strip(" ,."))


@pytest.mark.parametrize(("kind", "sentence", "paraphrase", "contrast"), CASES)
def test_a_paraphrase_beats_a_near_copy_that_says_something_else(lw, kind, sentence, paraphrase, contrast):
    found = lw.align(sentence, contrast)
    assert lw.compare(sentence, paraphrase) > found.score
    assert {kind, "degree"} & {each.kind for each in found.contrasts}


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("The shop is not open.", "The shop is closed."),
        ("The dog bit the man.", "The man was bitten by the dog."),
        ("No one is singing.", "Nobody is singing."),
        ("I don't think he is guilty.", "I think he is not guilty."),
        ("John married Mary.", "Mary married John."),
        ("A man and a woman sing.", "A woman and a man sing."),
        ("She has 12 eggs.", "She has twelve eggs."),
    ],
)
def test_saying_the_same_in_another_way_is_no_contrast(lw, first, second):
    found = lw.align(first, second)
    assert found.contrasts == ()
    assert found.score > 0.75


@pytest.mark.parametrize(
    "texts",
    [
        ["a huge dog", "an enormous dog", "a large dog", "a small dog", "a tiny dog"],
        [f"The tea is {each}." for each in ("very hot", "hot", "slightly hot", "not hot", "cold", "extremely cold")],
        ["I paid 100 dollars.", "I paid 90 dollars.", "I paid 5 dollars."],
        ["A man plays a guitar.", "A man plays an instrument.", "A man plays chess.", "Stocks fell on Monday."],
    ],
)
def test_scores_fall_with_distance_from_the_first(lw, texts):
    assert (np.diff(lw.compare_pairs((texts[0], text) for text in texts)) < 0).all()


@pytest.mark.parametrize(("category", "frame"), [(name, frame) for name in LADDERS for frame in LADDERS[name][0]])
def test_a_nearer_substitute_scores_higher(lw, category, frame):
    values = {word: lw.fuzzy(word, category).value for word in LADDERS[category][1].split()}
    pairs = list(product(values, repeat=2))
    scores = dict(zip(pairs, lw.compare_pairs((frame.format(a), frame.format(b)) for a, b in pairs), strict=True))
    for word, near, far in permutations(values, 3):
        if values[word] <= values[near] < values[far] or values[word] >= values[near] > values[far]:
            assert scores[word, near] > scores[word, far], (word, near, far)


def test_each_fuzzy_word_meets_the_one_said_of_the_same_thing(lw):
    found = lw.align("A huge dog drank the cold milk beside a tiny cat.", "A big cat and a small dog drank warm milk.")
    degrees = {(each.first.text, each.second.text) for each in found.matches if each.kind == "degree"}
    assert degrees == {("huge", "small"), ("cold", "warm"), ("tiny", "big")}
    assert [(each.sentence, each.category) for each in found.fuzzy[:2]] == [(0, "size"), (0, "temperature")]


def test_an_edited_fuzzy_value_changes_the_score(tiny, tiny_graph, tmp_path):
    grades, huge = dict(tiny_graph.table(GRADED_AS)), tiny_graph.nodes["TokenPOS"]["name"].index("huge#a")
    grades["value"] = np.where(grades["start"] == huge, -0.5, grades["value"])
    Snapshot.write(Graph(tiny_graph.nodes, {**tiny_graph.edges, GRADED_AS: grades}), tmp_path)
    pair = "a huge dog", "a tiny dog"
    assert Lexwalk(snapshot=tmp_path).compare(*pair) > tiny.compare(*pair) + 0.2


def test_a_score_worked_by_hand(tiny):
    # Two rare nouns weigh 1 each, and a number has its own weight. 2 and 4 match by 0.3 x 2/4.
    total = 2 + 2 * MODEL.number_weight
    agreement = 1 - 2 * MODEL.number_weight * (1 - 0.15) / total
    agreement **= MODEL.curve * (max(total, 3) / 10) ** -MODEL.length
    expected = agreement * (1 - 0.5 * (1 - 0.15) * agreement**MODEL.closeness)
    assert tiny.compare("2 zorblats", "4 zorblats") == pytest.approx(expected)


def test_contractions_and_case_change_nothing(lw):
    for text in ("The shop isn't open.", "The shop isn\u2019t open", "THE SHOP IS NOT OPEN!"):
        assert lw.compare("The shop is not open.", text) == 1


@pytest.mark.parametrize(
    ("word", "same", "other"),
    [("twelfth", "12th", "13th"), ("twenty-first", "21st", "20th"), ("fortieth", "40th", "4th")],
)
def test_an_ordinal_in_words_meets_its_digits(lw, word, same, other):
    assert lw.compare(f"She came {word}.", f"She came {same}.") > 0.9
    assert [each.kind for each in lw.align(f"She came {word}.", f"She came {other}.").contrasts] == ["number"]


def test_opposite_particles_contrast_wherever_they_stand(lw):
    assert [each.kind for each in lw.align("Turn on the light.", "Turn the light off.").contrasts] == ["opposite"]


def test_a_repeated_word_matches_each_time(lw):
    found = lw.align("car", "automobile zorblat automobile")
    first, last = (each.similarity for each in found.matches if each.second and each.second.text == "automobile")
    assert min(first, last) > 0.8


def test_unknown_words_match_by_spelling_and_are_listed(lw):
    assert lw.compare("Zorblat fell.", "Zorblat fell.") == 1
    other = lw.align("Zorblat fell.", "Quimmox fell.")
    assert 1 > lw.compare("Zorblat fell.", "Zorblatt fell.") > other.score
    assert other.unknown == ("Zorblat", "Quimmox")


def test_function_words_alone_have_a_score(lw):
    assert lw.compare("of the", "of the") == 1
    assert 0 <= lw.compare("of the", "The oven door sticks.") < 0.2


def test_a_bad_row_costs_only_its_own_score(lw):
    notices = []
    rows = [("a dog", "a cat"), ("?!", "a dog"), ("", ""), (None, "a dog"), ("a" * 10_001, "a"), ("a dog", "a dog")]
    scores = lw.compare_pairs(rows, report=notices.append)
    assert np.isnan(scores).tolist() == [False, True, True, True, True, False]
    assert [notice.row for notice in notices] == [1, 2, 3, 4]
    assert lw.compare_pairs([]).shape == (0,)


@pytest.mark.parametrize("call", ["compare", "align"])
def test_one_bad_pair_raises(tiny, call):
    for text, error in (("?!", InputError), ("", InputError), (7, InputError), ("dog " * 3000, LimitError)):
        with pytest.raises(error):
            getattr(tiny, call)(text, "a dog")
    with pytest.raises(InputError, match="word measure"):
        getattr(tiny, call)("a dog", "a cat", "related")


def test_only_the_align_measures_explain(tiny):
    with pytest.raises(InputError, match="Use align"):
        tiny.align("a dog", "a cat", "stasis")


def test_a_contrast_costs_what_its_parameter_says(tiny):
    pair = "the dog ate", "the dog did not eat"
    free, cut = (tiny.compare(*pair, Measure("align", negation=cost)) for cost in (0, 0.5))
    assert cut == pytest.approx(free * (1 - 0.5 * free**MODEL.closeness))
    with pytest.raises(InputError, match="negation must be"):
        tiny.compare(*pair, Measure("align", negation=2))


def test_paragraphs(lw):
    reworded = " ".join(row[2] for row in CASES[::2])
    unrelated = "Plate tectonics describes how slabs of crust drift over the mantle, which shapes oceans. " * 12
    denied = PARAGRAPH.replace("The shop is open", "The shop is not open")
    same, one_denial, paraphrase, other = (
        lw.compare(PARAGRAPH, text) for text in (PARAGRAPH, denied, reworded, unrelated)
    )
    assert same == 1 > one_denial > lw.compare("The shop is open.", "The shop is not open.")
    assert paraphrase > 0.7
    assert other < 0.3


@given(texts, texts)
def test_symmetric_bounded_and_explained(tiny, first, second):
    score, found = tiny.compare(first, second), tiny.align(first, second)
    assert 0 <= score <= 1
    assert score == tiny.compare(second, first) == found.score
    assert tiny.compare(first, first) == 1
    added, cost = sum(each.added for each in found.matches), sum(each.cost for each in found.contrasts)
    assert added - cost == pytest.approx(score)
    assert added + sum(each.missed for each in found.matches) == pytest.approx(1)
    for each in (*found.matches, *found.contrasts):
        for span, text in ((each.first, first), (each.second, second)):
            assert span is None or text[span.start : span.end] == span.text


def test_an_alignment_is_plain_data_and_reads_as_a_table(lw):
    found = lw.align("Zorblat gave up the very big dog.", "Zorblat did not abandon the tiny dog.")
    assert json.loads(json.dumps(asdict(found), allow_nan=False))["score"] == found.score
    assert pickle.loads(pickle.dumps(found)) == found
    for part in ("gave up", "contrast: negation", "very big (size +", "Unknown words: Zorblat", f"{found.score:.3f}"):
        assert part in str(found)


def test_batches_matrices_and_threads_equal_single_scores(lw, monkeypatch):
    sample = SENTENCES[::8]
    pairs = list(product(sample, repeat=2))
    with ThreadPoolExecutor(8) as pool:
        single = list(pool.map(lambda pair: lw.compare(*pair), pairs))
    assert lw.compare_pairs(pairs).tolist() == single
    assert np.asarray(lw.matrix(sample, measure="align")).ravel().tolist() == single
    monkeypatch.setattr(align, "_MOST_TOKENS", 60)
    assert lw.compare_pairs(pairs).tolist() == single
    assert np.asarray(lw.matrix(sample, measure="align")).ravel().tolist() == single
    assert not any(map(math.isnan, single))


@pytest.mark.parametrize(("name", "least"), [("stsb-dev", 0.83), ("sick-train", 0.71)])
def test_agreement_with_people_on_the_tuning_files(lw, ratings, name, least):
    lines = (ratings / "sentences" / f"{name}.tsv").read_text(encoding="utf-8").split("\n")[1:-1]
    rows = [line.split("\t") for line in lines]
    assert spearmanr(lw.compare_pairs(row[:2] for row in rows), [float(row[2]) for row in rows]).statistic > least


def test_a_fuzzy_word_implies_the_name_of_its_scale(lw):
    same, opposite = lw.compare_pairs(("The price is high", f"It is {word}") for word in ("expensive", "cheap"))
    assert same > 0.5 > 0.35 > opposite
