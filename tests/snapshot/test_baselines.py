"""The classic measures, by hand on the tiny WordNet and on the cases that trouble other tools."""

import json
import math
from itertools import product

import numpy as np
import pytest

from lexwalk import InputError, Lexwalk, Measure, NotApplicableError
from lexwalk.graph import GraphBuilder
from lexwalk.relatedness.baselines.hierarchy import Taxonomy
from lexwalk.relatedness.lexicon.vocabulary import Vocabulary
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.schema import SENSE, relation

TAXONOMY = ["path", "wup", "lch", "resnik", "jcn", "lin", "li"]
ALL = [*TAXONOMY, "lesk", "gloss-vectors"]
BOUNDED = ["path", "wup", "jcn", "lin", "li", "gloss-vectors"]

# The 13 nouns count 1 each, and dog 42 and cat 18 more: 73. Canine holds itself, dog, Lassie and wolf.
CANINE, DOG, WOLF = (math.log(73 / count) for count in (46, 44, 1))


def client_on(folder, definitions, hypernyms=()):
    builder = GraphBuilder()
    builder.node("Lexicon", "Test")
    for word, definition in definitions.items():
        builder.node("Synset", f"{word}.n.01", pos="n", definition=definition)
        builder.edge(SENSE, builder.word(word, "n"), f"{word}.n.01")
    for child, parent in hypernyms:
        builder.edge(relation("HYPERNYM"), f"{child}.n.01", f"{parent}.n.01")
    return Lexwalk(snapshot=Snapshot.write(builder.build(), folder).folder)


@pytest.mark.parametrize(
    ("measure", "expected"),
    [
        ("path", 1 / 3),
        ("wup", 2 * 3 / (4 + 4)),
        ("lch", -math.log(3 / (2 * 4))),
        ("resnik", CANINE),
        ("jcn", 1 / (1 + DOG + WOLF - 2 * CANINE)),
        ("lin", 2 * CANINE / (DOG + WOLF)),
        ("li", math.exp(-0.2 * 2) * math.tanh(0.45 * 3)),
        (Measure("li", alpha=1, beta=0.6), math.exp(-2) * math.tanh(0.6 * 3)),
        (Measure("resnik", smoothing=10), math.log((130 + 60) / (40 + 42))),
    ],
)
def test_dog_and_wolf_meet_at_canine(tiny, measure, expected):
    assert tiny.score("dog", "wolf", measure) == pytest.approx(expected)


def test_the_best_pair_of_senses_counts(tiny):
    assert tiny.score("dog", "food", "path") == 1 / 2
    assert tiny.score("dog#n#1", "food", "path") == 1 / 5
    assert tiny.score("Lassie", "wolf", "path") == 1 / 4


def test_verbs_meet_at_a_simulated_root(tiny):
    assert tiny.score("bake", "eat", "path") == 1 / 4
    assert tiny.score("bake", "eat", "lin") == 0
    with pytest.raises(NotApplicableError, match="no common ancestor"):
        tiny.score("bake", "eat", Measure("path", simulate_root=False))


@pytest.mark.parametrize("measure", TAXONOMY)
def test_no_taxonomy_score_across_parts_of_speech_or_among_adjectives(tiny, measure):
    with pytest.raises(NotApplicableError, match="share no part of speech"):
        tiny.score("bake", "oven", measure)
    with pytest.raises(NotApplicableError, match="adjectives"):
        tiny.score("hot", "cold", measure)
    scores = tiny.score_pairs([("bake", "oven"), ("large", "big")], measure)
    assert math.isnan(scores[0])
    assert scores[1] > 0


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("red wooden box", "a red wooden toy box", 2**2 + 1),
        ("bank of england", "bank of england", 3**2),
        ("the bank of wales", "the bank of england", 1),
        ("box box box", "box", 1),
        ("red box red toy", "box red toy red box", 3**2 + 1),
        ("of the", "of the", 0),
    ],
)
def test_lesk_squares_the_longest_shared_phrases(tmp_path, first, second, expected):
    assert client_on(tmp_path, {"x": first, "y": second}).score("x", "y", "lesk") == expected


def test_lesk_adds_each_pair_of_sources_and_no_phrase_spans_two_glosses(tmp_path):
    lw = client_on(tmp_path, {"x": "red", "up": "red box", "y": "red red box"}, [("x", "up")])
    assert lw.score("x", "y", "lesk") == 1 + 2**2


def test_gloss_vectors_compare_the_contexts_of_words(tmp_path):
    lw = client_on(tmp_path, {"x": "red", "y": "box", "z": "red box", "far": "moon", "empty": ""})
    # Red and box have one idf, and their contexts are (2, 1) and (1, 2).
    assert lw.score("x", "y", "gloss-vectors") == pytest.approx(4 / 5)
    assert lw.score("x", "far", "gloss-vectors") == lw.score("x", "empty", "gloss-vectors") == 0


def test_a_noun_outside_the_hierarchy_has_no_score(tmp_path):
    with pytest.raises(NotApplicableError, match="no common ancestor"):
        client_on(tmp_path, {"x": "", "y": ""}).score("x", "y", "wup")


def test_information_from_a_file(tiny, tmp_path):
    names = ["entity", "animal", "canine", "dog", "cat"]
    ids = dict(zip(*(tiny.snapshot.graph.nodes["Synset"][key] for key in ("name", "id")), strict=True))
    offsets = [int(ids[f"{name}.n.01"][:8]) for name in names]
    file = tmp_path / "ic.dat"
    file.write_text("wnver::x\n{}n 100 ROOT\n{}n 50\n{}n 20\n{}n 10.0\n{}n 4\n".format(*offsets))
    assert tiny.score("dog#n#1", "cat", Measure("lin", ic=file)) == pytest.approx(
        # Pet was never counted, so it gets half of cat's 4.
        min(1, 2 * math.log(50) / (math.log(10) + math.log(25)))
    )
    assert tiny.score("dog", "wolf", Measure("jcn", ic=str(file))) == pytest.approx(1 / (1 + math.log(10 * 50 / 25)))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "no file"),
        ("", "no counts"),
        ("wnver::x\n35n many\n", "Line 2"),
        ("wnver::x\n1n 5 ROOT\n", "offsets"),
        ("wnver::x\n33n 5\n", "ROOT"),
    ],
)
def test_a_bad_information_file_is_explained(tiny, tmp_path, content, message):
    entity = tiny.snapshot.graph.nodes["Synset"]["id"][tiny.snapshot.view(Vocabulary).synsets_by_name["entity.n.01"]]
    if content is not None:
        (tmp_path / "ic.dat").write_text(content.replace("33", entity[:8]))
    with pytest.raises(InputError, match=message):
        tiny.score("dog", "cat", Measure("resnik", ic=tmp_path / "ic.dat"))


@pytest.mark.parametrize(
    "measure",
    [Measure("li", alpha=-1), Measure("lin", smoothing=0), Measure("wup", simulate_root="no"), Measure("lin", ic=3)],
)
def test_bad_parameters_are_refused(tiny, measure):
    with pytest.raises(InputError, match=next(iter(measure.parameters))):
        tiny.score("dog", "cat", measure)


@pytest.mark.parametrize("measure", BOUNDED)
def test_a_word_against_itself_is_exactly_one(lw, measure):
    words = ["violin", "dog#n#1", "entity", "tiny", "seldom", "02422663-v"]
    assert lw.score_pairs(zip(words, words, strict=True), measure).tolist() == [1.0] * len(words)


@pytest.mark.parametrize("measure", ALL)
def test_scores_are_symmetric_in_range_and_the_same_in_any_batch(lw, measure):
    lemmas = list(lw.snapshot.view(Vocabulary).lemmas)
    words = ["swim", "pool", "break", "run", "person", *map(str, np.random.default_rng(0).choice(lemmas, 25))]
    scores = lw.score_pairs(product(words, words), measure, report=lambda _: None).reshape(30, 30)
    np.testing.assert_array_equal(scores, scores.T)
    np.testing.assert_allclose(lw.matrix(words, measure=measure, report=lambda _: None), scores, rtol=1e-12)
    assert scores[0, 1] == lw.score("swim", "pool", measure)
    assert np.nanmin(scores) >= 0
    assert np.nanmax(scores) <= (1 if measure in BOUNDED else 1e9)


def test_a_gloss_vector_matrix_of_several_blocks_equals_its_pairs(lw):
    words = ["break", "cut", "run", "play", "make"] * 5
    expected = lw.score_pairs(product(words, ["oven", "make"]), "gloss-vectors").reshape(-1, 2)
    np.testing.assert_allclose(lw.matrix(words, ["oven", "make"], "gloss-vectors"), expected)
    np.testing.assert_allclose(lw.matrix(["oven", "make"], words, "gloss-vectors"), expected.T)


@pytest.mark.parametrize("measure", ["lesk", "gloss-vectors"])
def test_gloss_measures_cross_parts_of_speech(lw, measure):
    assert lw.score("bake", "oven", measure) > lw.score("bake", "granite", measure)


def test_synonyms_under_jcn_are_valid_json(cli):
    assert json.loads(cli("score", "sofa", "couch", "-m", "jcn", "--json").stdout)["score"] == 1


def test_the_hypernym_loop_ends(lw):
    taxonomy, rows = lw.snapshot.view(Taxonomy), lw.snapshot.view(Vocabulary).synsets_by_id
    restrain, inhibit = rows["02422663-v"], rows["02423762-v"]
    assert taxonomy.ancestors(restrain) == {restrain: 0, inhibit: 1, taxonomy.root: 2}
    assert taxonomy.depth[[restrain, inhibit]].tolist() == [1, 1]
    assert lw.score("02422663-v", "02423762-v", "path") == 1 / 2
