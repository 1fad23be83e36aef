"""`index.classify`, and the model beneath it."""

import math
import pickle
import random
import runpy
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.kernel_ridge import KernelRidge

from lexwalk import InputError, LimitError, NotApplicableError
from lexwalk.relatedness.search import classifier, classifier_evidence
from lexwalk.relatedness.search.quantised import unit

ROOT = Path(__file__).parents[2]
EXAMPLES = pd.read_csv(ROOT / "docs/examples/intents-examples.csv")
SATISFACTION = [
    "Very dissatisfied",
    "Dissatisfied",
    "Neither satisfied nor dissatisfied",
    "Satisfied",
    "Very satisfied",
]
AGREEMENT = ["1 - Strongly disagree", "2 - Disagree", "3 - Neutral", "4 - Agree", "5 - Strongly agree", "Other"]


@pytest.fixture
def index(lw):
    return lw.index(EXAMPLES["text"], labels=EXAMPLES["label"])


@pytest.fixture(scope="module")
def tasks(ratings):
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(ROOT / "benchmarks")
        yield runpy.run_path(str(ROOT / "benchmarks/routing_tasks.py"))
        del sys.modules["peers"]


def labels(index, *texts):
    return [each.label for each in index.classify(texts)]


def test_a_text_gets_its_label_and_the_closest_example_or_no_label(index):
    parcel, football = index.classify(["The parcel has not come", "Who won the football last night?"])
    assert (parcel.label, parcel.best, parcel.example) == ("delivery", "delivery", "My parcel still hasn't arrived")
    assert football.label is None and football.best in set(EXAMPLES["label"])
    assert parcel.confidence > 0.8 > football.confidence >= 1 / 3


def test_a_typo_is_mended(index):
    mistyped, right = index.classify(["I lost my pasword", "I lost my password"])
    assert mistyped.label == "login" and mistyped.confidence == pytest.approx(right.confidence)


def test_a_text_with_no_words_costs_only_its_own_result(index):
    notices = []
    found = index.classify(["", None, math.nan, "?!", 7, "refund \udc80 please"], report=notices.append)
    assert [each.best for each in found] == [None] * 5 + ["refund"] and math.isnan(found[0].confidence)
    assert [each.row for each in notices] == [0, 1, 2, 3, 4] and index.classify([]) == []
    with pytest.raises(InputError, match="list of texts"):
        index.classify("Where is my order?")


def test_a_result_does_not_depend_on_the_other_texts(index, monkeypatch):
    texts = ["my login failed", "", "send it back", "how late is the van"]
    together = [each.confidence for each in index.classify(texts)]
    monkeypatch.setattr(classifier, "_BLOCK", 1)
    assert [each.confidence for each in index.classify(texts)] == pytest.approx(together, abs=1e-5, nan_ok=True)


def test_it_follows_add_and_remove_and_survives_saving(lw, index, tmp_path):
    question = "Are you open on Sunday?"
    assert labels(index, question) == [None]
    index.add(["What are your opening hours?", "Is the shop open at weekends?"], ids=["a", "b"], labels=[7, 7])
    index.save(tmp_path / "saved")
    for each in (index, lw.load_index(tmp_path / "saved"), pickle.loads(pickle.dumps(index))):
        assert labels(each, question) == [7]
    assert labels(index.remove(["a", "b"]), question) == [None]


def test_repeated_examples_do_not_raise_the_confidence(lw, index):
    repeated = lw.index([*EXAMPLES["text"], *EXAMPLES["text"].str.upper()], labels=[*EXAMPLES["label"]] * 2)
    assert repeated.classify(["send it back"]) == index.classify(["send it back"])


def test_examples_made_from_templates_do_not_shut_out_new_texts(lw):
    rows = [
        (f"{text} {end}", label) for end in "please thanks now today ok sir".split() for text, label in EXAMPLES.values
    ]
    index = lw.index([text for text, _ in rows], labels=[label for _, label in rows])
    assert labels(index, "The parcel has not come", "I lost my password") == ["delivery", "login"]


def test_what_cannot_classify_says_why(lw, monkeypatch):
    for texts, given in ([], None), (["a dog", "a cat"], ["pet", "pet"]), (["a dog", "?"], [1, 2]):
        with pytest.raises(InputError, match="two labels"):
            lw.index(texts, labels=given).classify(["a wolf"])
    with pytest.raises(NotApplicableError, match="search"):
        lw.index(["dog", "cat"], "align").classify(["a wolf"])
    monkeypatch.setattr(classifier, "MOST_LABELS", 2)
    with pytest.raises(LimitError, match="rank"):
        lw.index(["dog", "cat", "cow"]).classify(["a wolf"])


@pytest.mark.parametrize(
    ("names", "texts"),
    [
        (["card_arrival", "exchangeRate"], ["my card has not come", "how many euros for a dollar"]),
        (["slow delivery", "fast delivery", "high prices", "staff"], ["shipping was not quick", "speedy shipping"]),
        (["card arrived", "card not arrived"], ["my card came today", "my card never came"]),
        (["clean room", "dirty room"], ["the room was not dirty", "the room wasn't clean"]),
        (["positive", "negative"], ["I love this place", "I did not enjoy it"]),
    ],
)
def test_names_alone_with_negation_and_opposites(lw, names, texts):
    assert labels(lw.index(names), *texts) == names[:2]


def test_a_few_one_word_names_refuse_texts_on_other_subjects(lw):
    index = lw.index(["delivery", "refund", "login"])
    assert labels(index, *EXAMPLES["text"]) == list(EXAMPLES["label"])
    others = ["Who won the football?", "What is the capital of Peru?", "I like turtles", "How do I bake bread?", "asdf"]
    assert labels(index, *others) == [None] * 5


def test_a_lone_word_is_no_gibberish_if_it_is_a_typo_a_brand_or_in_a_name(lw):
    index = lw.index(["delivery", "payment", "zorblax"])
    assert labels(index, "delivry", "PayPal", "zorblax") == ["delivery", "payment", "zorblax"]


def test_names_alone_keep_most_of_their_own_texts_and_refuse_most_others(lw, tasks):
    kept, refused = [], []
    for rows in tasks["topics"]():
        for examples, inside, outside in tasks["drawn"](rows, 3, 0, 4, seed=1):
            index = lw.index([name for name, _ in examples])
            kept += [label is not None for label in labels(index, *dict(inside))]
            refused += [label is None for label in labels(index, *outside)]
    assert np.mean(kept) > 0.88 and np.mean(refused) > 0.6


@pytest.mark.parametrize(
    ("names", "low", "high"),
    [
        (SATISFACTION, ["not happy with it", "it was awful", "could be better"], ["pretty happy with it", "not bad"]),
        (AGREEMENT, ["I don't agree at all", "that is wrong"], ["yes, I totally agree", "sounds good to me"]),
    ],
)
def test_free_answers_fall_on_the_right_side_of_a_scale(lw, names, low, high):
    scale = lw.index(names)
    assert set(labels(scale, *low)) <= set(names[:2]) and set(labels(scale, *high)) <= set(names[3:5])
    assert labels(scale, *names, "the van came on Tuesday") == [*names, None]


def test_without_the_table_it_uses_stems_and_the_graph(tiny):
    index = tiny.index(["the dog barked", "a hot oven"], labels=["a", "b"])
    assert index.scorer.table is None
    assert [each.best for each in index.classify(["dogs", "ovens", "Lassie"])] == ["a", "b", "a"]


def test_the_hybrid(lw):
    index = lw.index(EXAMPLES["text"], "search-hybrid", labels=EXAMPLES["label"])
    assert labels(index, "The courier never showed up", "Who won the football last night?") == ["delivery", None]


@pytest.mark.parametrize(("landmarks", "tolerance"), [(60, 1e-3), (50, 0.1)])
def test_the_ridge_is_scikit_learns(monkeypatch, landmarks, tolerance):
    monkeypatch.setattr(classifier_evidence, "_MOST_LANDMARKS", landmarks)
    monkeypatch.setattr(classifier_evidence, "_SHARING", 0)
    vectors = unit(np.random.default_rng(0).normal(size=(70, 3)).astype(np.float32))
    targets = np.eye(3)[vectors[:60].argmax(axis=1)]
    ours = classifier_evidence._KernelRidge(vectors[:60], sparse.csr_array(targets), np.eye(3))
    # On unit vectors, exp(2 (cosine - 1)) is exp(-distance ** 2).
    theirs = KernelRidge(alpha=0.05, kernel="rbf", gamma=1).fit(vectors[:60], targets - 1 / 3)
    np.testing.assert_allclose(ours.scores(vectors[60:]), theirs.predict(vectors[60:]), atol=tolerance)


def test_random_labels_get_a_confidence_near_chance(lw, tasks):
    texts = [text for text, _ in tasks["intents"]("hwu64-examples")]
    index = lw.index(texts[::2], labels=random.Random(0).choices([1, 2], k=len(texts[::2])))
    assert np.mean([each.confidence for each in index.classify(texts[1::2])]) < 0.62


@pytest.mark.parametrize(("name", "aim"), [("banking77", 0.76), ("hwu64", 0.74)])
def test_accuracy_calibration_and_typos_on_the_tune_files(lw, ratings, tasks, name, aim):
    result = lw.evaluate(ratings / f"intents/{name}-dev.tsv", resamples=0)
    assert result.accuracy >= aim and result.calibration_error < 0.07 and result.kept >= 0.9
    draw = random.Random(0)
    rows = [{"text": tasks["with_typo"](text, draw), "label": label} for text, label in tasks["intents"](f"{name}-dev")]
    mistyped = lw.evaluate(rows, examples=ratings / f"intents/{name}-examples.tsv", resamples=0)
    assert mistyped.accuracy >= result.accuracy - 0.03


def test_left_out_topics_are_mostly_refused_on_the_tune_file(lw, tasks):
    examples, messages = tasks["intents"]("hwu64-examples"), tasks["intents"]("hwu64-dev")
    kept, refused = [], []
    for quarter in np.split(np.unique([label for _, label in examples]), 4):
        rest, inside, outside = tasks["without"](examples, messages, quarter.tolist())
        index = lw.index([text for text, _ in rest], labels=[label for _, label in rest])
        kept.append(np.mean([label is not None for label in labels(index, *(text for text, _ in inside))]))
        refused.append(np.mean([label is None for label in labels(index, *outside)]))
    assert np.mean(kept) >= 0.9 and np.mean(refused) >= 0.6
