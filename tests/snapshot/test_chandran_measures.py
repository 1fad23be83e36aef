"""The sentence measures stasis, fast and lsa."""

from itertools import product
from math import exp, hypot, log, tanh

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from wordfreq import word_frequency

from lexwalk import Measure
from lexwalk.errors import InputError, LimitError
from lexwalk.relatedness.baselines.lsa import leading_subspace, random_vector

every_measure = pytest.mark.parametrize("measure", ["stasis", "fast", "lsa"])
texts = st.lists(st.sampled_from("a the is not very huge tiny hot dog cat wolf ate oven zorblat 3".split()), min_size=1)


def information(word):
    return 1 - log(word_frequency(word, "en") * 1_014_000 + 1) / log(1_014_001)


def cosine(first, second):
    return np.dot(first, second) / hypot(*first) / hypot(*second)


def test_stasis_by_hand(tiny):
    # The joint set is cat, ate, wolf. cat and wolf are four edges apart under animal: above .2, but below .4.
    cat, ate, wolf = map(information, ("cat", "ate", "wolf"))
    across = exp(-0.2 * 4) * tanh(0.45 * 2) * cat * wolf
    semantic = cosine([cat**2, ate**2, across], [across, ate**2, wolf**2])
    order = 1 - hypot(1, 0, -1) / hypot(1, 4, 1)
    assert tiny.compare("cat ate", "wolf ate", "stasis") == pytest.approx(0.85 * semantic + 0.15 * order, abs=1e-3)


def test_word_order_alone(tiny):
    # r1 = 1 2 3 and r2 = 3 2 1.
    expected = 0.85 + 0.15 * (1 - hypot(2, 0, 2) / hypot(4, 4, 4))
    assert tiny.compare("cats ate mice", "mice ate cats", "stasis") == pytest.approx(expected)


def test_synsets_that_share_a_word_are_one_edge_apart(tiny):
    # "dog" is in the synsets of both words, which meet only at entity.
    assert tiny.score("domestic dog", "frank", "fuzzy") == pytest.approx(exp(-0.2) * tanh(0.6))


def test_fast_by_hand(tiny):
    # The joint set is huge, its cat, tiny and its cat. The sizes are 1.531 / .4 classes apart.
    length, size, cat = 1.531 / 0.4, 1 - log(102.4) / log(1_014_001), information("cat")
    sizes, cats = exp(-0.2 * length) * tanh(0.6) * size**2, exp(-0.2 * 2 * length) * cat**2
    expected = cosine([size**2, cat**2, sizes, cats], [sizes, cats, size**2, cat**2])
    assert tiny.compare("huge cat", "tiny cat", Measure("fast", delta=1)) == pytest.approx(expected, abs=1e-3)


def test_the_worked_example(lw):
    score = lw.compare("RAM keeps things being worked with", "The CPU uses RAM as a short-term memory store", "stasis")
    assert score == pytest.approx(0.5522, abs=0.05)


def test_fast_falls_along_the_scale(lw):
    others = ["an enormous dog", "a large dog", "a small dog", "a tiny dog"]
    scores = lw.compare_pairs([("a huge dog", other) for other in others], "fast").tolist()
    assert scores == sorted(set(scores), reverse=True)


def test_fast_sees_hedges_and_negation(lw):
    soups = ["very hot", "warm", "not hot"]
    scores = [lw.compare("The soup is scorching.", f"The soup is {soup}.", "fast") for soup in soups]
    assert scores == sorted(set(scores), reverse=True)


@pytest.mark.parametrize("measure", ["stasis", "fast"])
def test_a_paraphrase_beats_a_denial(lw, measure):
    others = ["The store is open.", "The shop is not open.", "The shop isn't open.", "The shop isn\u2019t open."]
    paraphrase, *denials = lw.compare_pairs([("The shop is open.", other) for other in others], measure)
    assert len(set(denials)) == 1
    assert paraphrase > denials[0]


@every_measure
def test_unknown_words_match_by_spelling_and_are_listed(lw, measure):
    notices = []
    assert lw.compare("Zorblat fell.", "Zorblat fell.", measure) == 1
    assert lw.compare("Zorblat fell.", "Quimmox fell.", measure, report=notices.append) < 0.9
    assert "Quimmox" in notices[-1].message


@every_measure
def test_a_related_sentence_beats_an_unrelated_one(lw, measure):
    near, far = lw.matrix(["The oven door sticks."], ["The stove door jams.", "The singer left Paris."], measure)[0]
    assert near > far


@every_measure
def test_odd_texts(tiny, measure):
    assert 0 < tiny.compare("of the", "of a", measure) < 1
    assert np.isnan(tiny.compare_pairs([("", ""), ("?!", "dog"), (None, "dog")], measure)).all()
    assert 0.5 < tiny.compare("A huge dog ate. " * 600, "A large dog ate. " * 500, measure) < 1
    with pytest.raises(InputError, match="no words"):
        tiny.compare("?!", "dog", measure)
    with pytest.raises(LimitError):
        tiny.compare("dog " * 3000, "dog", measure)


@every_measure
@given(st.lists(texts.map(" ".join), min_size=2, max_size=4))
def test_scores_are_symmetric_bounded_and_the_same_in_any_batch(tiny, measure, sentences):
    def quiet(_):
        pass

    matrix = tiny.matrix(sentences, sentences, measure, report=quiet)
    pairs = tiny.compare_pairs(product(sentences, repeat=2), measure, report=quiet).reshape(matrix.shape)
    assert (pairs == pairs.T).all()
    assert (pairs.diagonal() == 1).all()
    assert ((pairs >= 0) & (pairs <= 1)).all()
    assert matrix == pytest.approx(pairs, abs=1e-9)
    assert tiny.compare(*sentences[:2], measure, report=quiet) == pytest.approx(pairs[0, 1], abs=1e-12)


def test_the_lsa_space_is_that_of_numpys_singular_vectors():
    random = np.random.default_rng(1)
    matrix = (random.standard_normal((200, 60)) * np.where(np.arange(60) < 5, 1, 0.1)).astype(np.float32)
    found = leading_subspace(sparse.csr_array(matrix), random.standard_normal((60, 5), np.float32))
    expected = np.linalg.svd(matrix)[2][:5].T
    assert found @ found.T == pytest.approx(expected @ expected.T, abs=1e-3)


def test_a_new_document_and_lemma_barely_move_the_other_lsa_vectors():
    # Like WordNet's, this matrix has no gap between its singular values, so the iteration does not converge.
    before = sparse.random_array((20_000, 500), density=0.01, dtype=np.float32, rng=0).tocsr()
    document = sparse.csr_array(([0.2, 0.2], ([0, 0], [3, 4])), (1, 500), np.float32)
    after = sparse.block_array([[sparse.csr_array([[0.2]]), document], [None, before]], format="csr")
    lemmas = ["new", *map(str, range(500))]
    old, new = (
        leading_subspace(matrix, np.array([random_vector(lemma, 30) for lemma in lemmas[-matrix.shape[1] :]]))
        for matrix in (before, after)
    )
    # The coordinates themselves must stay, since an unknown word has fixed ones.
    assert np.linalg.norm(new[1:] - old) < 0.01 * np.linalg.norm(old)
