"""What holds for every measure: symmetry, range, identity, a batch equal to single scores, and any text."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexwalk import InputError, Measure, NotApplicableError
from lexwalk.relatedness.measures import MEASURES

WORDS = ["violin", "swim", "pool", "bake", "oven", "tiny", "seldom", "geese", "dog#n#1", "hot#a", "New York", "run"]
PARTS = "the a dog dogs Paris isn't not very huge tiny cold ate three 4 by of zorblat shop open , .".split()

every_measure = pytest.mark.parametrize("measure", MEASURES)
sentences = st.lists(st.sampled_from(PARTS), max_size=8).map(lambda parts: " ".join(["A", *parts]))


def calls(lw, measure):
    is_word = MEASURES[measure].kind == "word"
    return (lw.score, lw.score_pairs, st.sampled_from(WORDS)) if is_word else (lw.compare, lw.compare_pairs, sentences)


def single(score, first, second, measure):
    try:
        return score(first, second, measure, report=lambda _: None)
    except NotApplicableError:
        return math.nan


@every_measure
@settings(max_examples=4)
@given(st.data())
def test_symmetry_range_identity_and_batches(lw, measure, data):
    score, score_pairs, items = calls(lw, measure)
    chosen = data.draw(st.lists(items, min_size=3, max_size=3, unique=True))
    pairs = [(first, second) for first in chosen for second in chosen]
    scores = np.reshape([single(score, *pair, measure) for pair in pairs], (3, 3))
    np.testing.assert_array_equal(scores, scores.T)
    np.testing.assert_allclose(score_pairs(pairs, measure).reshape(3, 3), scores, rtol=1e-6)
    np.testing.assert_allclose(lw.matrix(chosen, measure=measure), scores, rtol=1e-6)
    assert not (scores < 0).any()
    assert not np.isinf(scores).any()
    if MEASURES[measure].range.endswith(" to 1"):
        assert not (scores > 1).any()
        assert scores.diagonal().tolist() == [1, 1, 1]


@pytest.mark.parametrize(
    ("name", "stated", "least"), [("js", "0.5", 2**-1), ("skew", "1-alpha", 1 - 0.99), ("cosine", "0", 0)]
)
def test_walks_with_nothing_in_common_score_the_bottom_of_the_range(tiny, name, stated, least):
    stuck = Measure(f"gloss-{name}", edge_weights={"DEFINED_WITH": 0})  # Each walk stays on its word's senses.
    assert tiny.score("dog", "oven", stuck) == pytest.approx(least)
    assert stuck.entry.range == f"{stated} to 1"


@every_measure
@settings(max_examples=15)
@given(text=st.text(st.characters()))
def test_any_text_is_scored_or_refused_clearly(lw, measure, text):
    score, score_pairs, _ = calls(lw, measure)
    (in_a_batch,) = score_pairs([(text, "dog")], measure, report=lambda _: None)
    try:
        assert score(text, "dog", measure, report=lambda _: None) == pytest.approx(in_a_batch)
    except InputError:
        assert math.isnan(in_a_batch)
