"""`related`, `similar` and `hybrid`, and the embedding model."""

import subprocess
import sys

import numpy as np
import pytest

from lexwalk import DownloadError, InputError, Measure, MissingExtraError, UnknownWordError
from lexwalk.relatedness.lexicon.vocabulary import Vocabulary
from lexwalk.relatedness.words.embedding import load_embedder

MEASURES = ["related", "similar", "hybrid"]
WORDS = ["violin", "oven", "tennis", "cello", "bake", "racket", "hot", "cold", "dog#n#1", "lead singer", "Paris"]


def ignore(notice):
    pass


@pytest.mark.parametrize("measure", MEASURES)
def test_single_scores_pairs_and_a_matrix_agree_either_way_round(lw, measure):
    singles = np.array([[lw.score(a, b, measure, report=ignore) for b in WORDS] for a in WORDS])
    pairs = lw.score_pairs([(a, b) for a in WORDS for b in WORDS], measure, report=ignore)
    assert (singles == singles.T).all()
    assert (singles.diagonal() == 1).all()
    assert (pairs == singles.ravel()).all()
    assert lw.matrix(WORDS, WORDS[:4], measure, report=ignore) == pytest.approx(singles[:, :4], abs=1e-12)


@pytest.mark.parametrize("measure", ["related", "similar"])
def test_random_pairs_stay_in_range(lw, measure):
    words = list(lw.snapshot.view(Vocabulary).lemmas)
    places = np.random.default_rng(0).integers(len(words), size=(1000, 2))
    scores = lw.score_pairs([(words[a], words[b]) for a, b in places], measure)
    assert ((scores >= 0) & (scores <= 1)).all()
    assert np.median(scores) < 0.2


@pytest.mark.parametrize("measure", MEASURES)
@pytest.mark.parametrize(
    "pair",
    [
        ("cup", "mug"),
        ("hot", "cold"),
        ("car", "car"),
        ("sofa", "sofas"),
        ("bake", "oven"),
        ("huge", "enormous"),
        ("noon", "yam"),
    ],
)
def test_the_shares_add_up_to_the_score(lw, measure, pair):
    scorer = Measure(measure).scorer(lw.snapshot)
    _, amounts, others = scorer.shares(*map(scorer.prepare, pair))
    assert amounts.sum() + sum(others.values()) == pytest.approx(lw.score(*pair, measure), abs=1e-6)
    assert (np.diff(amounts) <= 0).all()


@pytest.mark.parametrize(
    ("measure", "closer", "farther"),
    [
        ("related", ("bake", "oven"), ("bake", "granite")),
        ("related", ("stamina", "endurance"), ("stamina", "petal")),
        ("related", ("tiny#a", "minuscule#a"), ("tiny#a", "loyal#a")),
        ("related", ("cup", "coffee"), ("cup", "granite")),
        ("similar", ("cup", "mug"), ("cup", "coffee")),
        ("similar", ("cup", "mug"), ("hot", "cold")),
        ("similar", ("cup", "mug"), ("bake", "oven")),
        ("similar", ("hot", "warm"), ("hot", "cold")),
        ("similar", ("huge", "large"), ("huge", "tiny")),
        ("similar", ("buy", "purchase"), ("buy", "sell")),
        ("similar", ("car", "truck"), ("car", "gasoline")),
        ("hybrid", ("bake", "oven"), ("bake", "granite")),
        ("hybrid", ("iphone", "telephone"), ("iphone", "meadow")),
    ],
)
def test_the_closer_pair_scores_higher(lw, measure, closer, farther):
    assert lw.score(*closer, measure, report=ignore) > lw.score(*farther, measure, report=ignore) + 0.05


@pytest.mark.parametrize("pair", [("tiny#a", "minuscule#a"), ("huge", "gigantic"), ("tiny", "small")])
def test_adjectives_of_one_cluster_score_high(lw, pair):
    assert min(lw.score(*pair), lw.score(*pair, "similar")) > 0.5


def test_the_head_of_a_cluster_explains_its_satellites(lw):
    assert lw.explain("tiny#a", "minuscule#a", paths=False).shares[0].concept.name == "small.a.01"


def test_a_cluster_that_is_a_list_makes_no_synonyms(lw):
    assert lw.score("red#a", "green#a", "similar") < lw.score("huge", "gigantic", "similar") - 0.2


def test_similar_names_what_opposite_meanings_cost(lw):
    scorer = Measure("similar").scorer(lw.snapshot)
    assert scorer.shares(scorer.prepare("hot"), scorer.prepare("cold")).other_terms["opposite meanings"] < -0.1


@pytest.mark.parametrize(
    ("measure", "name", "least"),
    [
        ("related", "men-dev", 0.82),
        ("related", "mturk287", 0.67),
        ("similar", "simverb-dev", 0.73),
        ("hybrid", "mturk287", 0.75),
    ],
)
def test_agreement_with_people_on_the_tuning_files(lw, ratings, measure, name, least):
    assert lw.evaluate(ratings / "words" / f"{name}.tsv", measure, report=ignore).spearman >= least


def test_hybrid_says_when_the_model_alone_scored_a_word(lw):
    notices = []
    assert lw.score("tiktok", "TikTok", "hybrid", report=notices.append) == 1
    assert "the model alone" in notices[0].message
    single = lw.score("tiktok", "video", "hybrid", report=ignore)
    assert lw.matrix(["tiktok", "film"], ["video"], "hybrid", report=ignore)[0, 0] == pytest.approx(single)


@pytest.mark.parametrize("word", ["oven#v", "dog.n.99", "?!"])
def test_hybrid_still_refuses_what_is_no_word(lw, word):
    with pytest.raises(UnknownWordError):
        lw.score(word, "dog", "hybrid")


def test_hybrid_reads_notation_as_its_word(lw):
    assert lw.score("02084071-n", "puppy", "hybrid") == lw.score("dog#n#1", "puppy", "hybrid")
    assert lw.score({"dog": 1, "oven": 0.001}, "puppy", "hybrid") > lw.score(
        {"dog": 0.001, "oven": 1}, "puppy", "hybrid"
    )


def test_embeddings_are_unit_rows_whatever_their_batch(lw):
    embedder, texts = load_embedder(lw.snapshot), ["a dog", "a young dog barks", "a dog", "tax law " * 1000, "\udc80"]
    vectors = embedder.embed(texts)
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1)
    assert vectors[1] == pytest.approx(embedder.embed(texts[1:2])[0], abs=1e-6)
    assert vectors[0] @ vectors[1] > vectors[0] @ vectors[3]


def test_a_named_snapshot_downloads_no_model(tiny, tmp_path, monkeypatch):
    monkeypatch.setenv("LEXWALK_CACHE", str(tmp_path))
    with pytest.raises(DownloadError, match="downloads nothing"):
        tiny.score("dog", "cat", Measure("hybrid", model="example/not-fetched"))
    assert not list(tmp_path.iterdir())


def test_a_bad_model_is_named(tiny, tmp_path):
    for model, message in ((tmp_path, "no model folder"), (tmp_path / "gone", "neither a folder"), (3, "must be")):
        with pytest.raises(InputError, match=message):
            load_embedder(tiny.snapshot, model)
    for name in ("tokenizer.json", "model.onnx"):
        (tmp_path / name).write_text("{")
    with pytest.raises(InputError, match="damaged"):
        load_embedder(tiny.snapshot, tmp_path)


def test_without_the_extra_the_error_gives_the_install_command(tiny, monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    with pytest.raises(MissingExtraError, match=r"pip install .*hybrid"):
        load_embedder(tiny.snapshot)


def test_scoring_from_built_indexes_loads_no_sparse_matrices(lw):
    lw.score("coast", "shore", "similar"), lw.score("coast", "shore")
    script = (
        "import sys, lexwalk; lw = lexwalk.Lexwalk(sys.argv[1]); lw.score('coast', 'shore');"
        "lw.score('coast', 'shore', 'similar'); sys.exit('scipy.sparse' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script, lw.settings.home], check=False).returncode == 0


def test_a_matrix_of_many_tiles_equals_one_of_a_single_tile(lw, monkeypatch):
    whole = lw.matrix(WORDS, WORDS[:8], "similar", report=ignore)
    monkeypatch.setattr("lexwalk.relatedness.words.related._TILE", 3)
    assert (lw.matrix(WORDS, WORDS[:8], "similar", report=ignore) == whole).all()
