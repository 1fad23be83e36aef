"""The measures on walks, and the paper's figures."""

import math
import random
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial import distance
from scipy.stats import entropy, spearmanr

from lexwalk import InputError, Measure, NotApplicableError, cosine, jaccard, js, kl, skew, zkl
from lexwalk.relatedness.walks.exact import measures
from lexwalk.relatedness.walks.exact.parameters import MODELS
from lexwalk.relatedness.walks.schedule import rounds

FORMULAS = {
    "cosine": cosine,
    "jaccard": jaccard,
    "js": lambda p, q: 2 ** -js(p, q),
    "skew": lambda p, q, **alpha: 2 ** -((skew(p, q, **alpha) + skew(q, p, **alpha)) / 2),
    "zkl": lambda p, q, **gamma: 2 ** -((zkl(p, q, **gamma) + zkl(q, p, **gamma)) / 2),
}
NAMES = [f"{model}-{name}" for model, name in product(MODELS, FORMULAS)]
WORDS = ["dog", "cat", "wolf", "oven", "bake", "hot#a", "seldom", "dog.n.01", "mice"]
RATED = [("dog", "wolf", 8), ("dog", "cat", 7), ("oven", "food", 5), ("cat", "oven", 1), ("dog", "dgo", 3)]


def test_the_functions_agree_with_scipy():
    p, q = np.random.default_rng(0).dirichlet(np.ones(50), 2)
    assert cosine(p, q) == pytest.approx(1 - distance.cosine(p, q))
    assert js(p, q) == pytest.approx(distance.jensenshannon(p, q, 2) ** 2)
    assert kl(3 * p, q) == zkl(3 * p, q) == pytest.approx(entropy(p, q, 2))
    assert skew(p, q, 0.9) == pytest.approx(entropy(p, 0.9 * q + 0.1 * p, 2))
    apart = distance.braycurtis(p, q)
    assert jaccard(p, q) == pytest.approx((1 - apart) / (1 + apart))


def test_zkl_charges_gamma_for_zeros_only():
    assert zkl([1, 0], [0, 1], gamma=7) == 7
    assert zkl([1, 0], [2.0**-1000, 1], gamma=7) == 1000


@pytest.mark.parametrize("bad", [[0, 0], [1, -1], [1, math.nan], [1, math.inf], [1, 1, 1], [[1, 1]], [], "dog", None])
@pytest.mark.parametrize("function", [cosine, jaccard, js, kl, skew, zkl])
def test_the_functions_refuse_what_is_no_distribution(function, bad):
    with pytest.raises(InputError):
        function([0.5, 0.5], bad)


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("nodes", ["synsets", "all"])
def test_each_measure_is_its_formula_on_the_walks(tiny, name, nodes):
    model, formula = name.split("-")
    own = {"skew": {"alpha": 0.75}, "zkl": {"gamma": 5}}.get(formula, {})
    compared = tiny.nodes().synsets if nodes == "synsets" else slice(None)
    walks = [p[compared] for p in tiny.walks(WORDS, model, return_probability=0.2)]
    expected = [FORMULAS[formula](p, q, **own) for p, q in product(walks, walks)]
    found = tiny.score_pairs(product(WORDS, WORDS), Measure(name, nodes=nodes, return_probability=0.2, **own))
    assert found == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize("name", NAMES)
def test_scores_are_symmetric_and_the_same_alone_in_a_batch_and_in_a_matrix(lw, name):
    words = ["swim", "pool", "violin", "dog#n#1", "stamina"]
    matrix = lw.matrix(words, measure=name)
    assert np.array_equal(matrix, matrix.T) and (matrix.diagonal() == 1).all()
    assert np.array_equal(lw.score_pairs(product(words, words), name), matrix.ravel())
    assert np.array_equal(lw.matrix(words[3:], words[::-1], measure=name), matrix[3:, ::-1])
    assert lw.score("pool", "swim", name) == matrix[0, 1]
    assert lw.score("violin", "violin", name) == 1


@pytest.mark.parametrize("name", NAMES)
def test_a_thousand_random_pairs_stay_in_range(lw, name):
    chance = random.Random(name)
    words = chance.sample(lw.nodes().names[lw.nodes().tokens].tolist(), 64)
    words = [word for word in words if lw.knows(word) and lw.senses(word)]
    scores = lw.score_pairs([chance.sample(words, 2) for _ in range(1000)], name)
    assert ((scores >= 0) & (scores <= 1)).all()


@pytest.mark.parametrize("model", MODELS)
def test_default_scores_rank_as_the_formulas_do_on_exact_walks(lw, model):
    words = ["coast", "shore", "hill", "noon", "string", "gem", "jewel", "monk"]
    walks = [p[lw.nodes().synsets] for p in lw.walks(words, model, tolerance=1e-12)]
    upper = np.triu_indices(len(words), 1)
    for name, formula in FORMULAS.items():
        expected = [formula(walks[a], walks[b]) for a, b in zip(*upper, strict=True)]
        assert spearmanr(lw.matrix(words, measure=f"{model}-{name}")[upper], expected).statistic >= 0.999


def test_walks_read_words_as_people_do(lw):
    def score(a, b):
        return lw.score(a, b, "joined-cosine")

    assert score("bake", "oven") > score("bake", "granite")
    assert score("stamina", "endurance") > score("stamina", "petal")
    assert score("ate", "eat") > 0.9
    mixture = {"violin": 1, "oven.n.01": 1}
    assert score(mixture, "violin") == pytest.approx(score(mixture, "oven"), abs=0.05)


@pytest.mark.parametrize("word", ["ate.", "shoes", "running", {"saw": 1, "running": 2}])
def test_a_walk_and_a_measure_start_an_inflected_word_alike(lw, word):
    p, q = (each[lw.nodes().synsets] for each in lw.walks([word, "eat"], "link"))
    assert lw.score(word, "eat", "link-cosine") == pytest.approx(cosine(p, q), rel=1e-4)
    assert lw.score(word, {word: 3} if isinstance(word, str) else word, "link-cosine") == pytest.approx(1)


@given(st.lists(st.tuples(st.integers(0, 30), st.integers(0, 30)), min_size=1, max_size=80), st.integers(4, 12))
def test_the_schedule_meets_every_pair_once_within_its_rows(pairs, capacity):
    rows, met = np.full(capacity, -1), {}
    for words, first_row, places, left, right in rounds(*np.array(pairs).T, capacity):
        rows[first_row : first_row + len(words)] = words
        assert met.keys().isdisjoint(places)
        assert (left < (first_row or len(words))).all() and (right >= first_row).all()
        met |= dict(zip(places, map(set, zip(rows[left], rows[right], strict=True)), strict=True))
    assert met == dict(enumerate(map(set, pairs)))


@pytest.mark.parametrize("name", ["link-zkl", "gloss-skew"])
def test_little_memory_changes_no_score(tiny, name, monkeypatch):
    roomy = tiny.matrix(WORDS, measure=name)
    monkeypatch.setattr(measures, "MEMORY", 1)
    monkeypatch.setattr(measures, "MATRIX_SIDE", 5)
    assert np.array_equal(tiny.matrix(WORDS, measure=name), roomy)
    assert np.array_equal(tiny.matrix(WORDS[2:], WORDS, measure=name), roomy[2:])


def test_threads_get_the_serial_scores(tiny):
    def score(pair):
        return tiny.score(*pair, Measure("joined-zkl", return_probability=0.37))

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(score, product(WORDS, WORDS))) == list(map(score, product(WORDS, WORDS)))


@pytest.mark.parametrize("nodes", ["synsets", "all"])
def test_shares_add_up_to_the_cosine(tiny, nodes):
    measure = Measure("joined-cosine", nodes=nodes)
    scorer = measure.scorer(tiny.snapshot)
    _, amounts, others = scorer.shares(scorer.prepare("dog"), scorer.prepare("wolf"))
    assert amounts.sum() + sum(others.values()) == pytest.approx(tiny.score("dog", "wolf", measure))
    assert (np.diff(amounts) <= 0).all() and bool(others) == (nodes == "all")


@pytest.mark.parametrize("name", FORMULAS)
def test_a_walk_that_reaches_no_synset_has_no_score(tiny, name):
    with pytest.raises(NotApplicableError, match="SENSE"):
        tiny.score("dog", "cat", Measure(f"link-{name}", edge_weights={"SENSE": 0}))


@pytest.mark.parametrize(
    "measure", [Measure("link-zkl", gamma=-1), Measure("link-skew", alpha=1), Measure("link-js", nodes="words")]
)
def test_bad_parameters_are_named(tiny, measure):
    with pytest.raises(InputError, match=next(iter(measure.parameters))):
        tiny.score("dog", "cat", measure)


def test_the_scatter_figures_show_the_walks(tiny):
    p, q = tiny.walk("dog", "link"), tiny.walk("dog", "gloss")
    both = (p > 0) & (q > 0)
    assert np.array_equal(tiny.plot_models("dog").axes[0].lines[0].get_xydata(), np.c_[p[both], q[both]])
    assert [axes.get_ylabel() for axes in tiny.plot_walks("dog", "wolf", "seldom").axes] == [
        *["wolf"] * 2,
        *["seldom"] * 2,
    ]


def test_the_divergence_figure_shows_the_correlations(tiny):
    notices = []
    _, ranks = tiny.plot_divergences(RATED, report=notices.append).axes
    curves = {line.get_label(): line.get_ydata() for line in ranks.lines}
    scores = tiny.score_pairs([row[:2] for row in RATED[:-1]], "link-cosine")
    assert curves["Cosine"] == pytest.approx(spearmanr(scores, [8, 7, 5, 1]).statistic)
    assert [notice.row for notice in notices] == [4]


def test_the_plot_commands_write_whole_pictures(cli, tmp_path):
    assert cli("plot", "models", "wizard", "-o", tmp_path / "models.png").exit_code == 0
    assert (tmp_path / "models.png").read_bytes().startswith(b"\x89PNG")
    for bad in (["wizard", "-o", tmp_path / "models.txt"], ["wizzard", "-o", tmp_path / "other.png"]):
        assert cli("plot", "models", *bad).exit_code == 1
    assert [path.name for path in tmp_path.iterdir()] == ["models.png"]
