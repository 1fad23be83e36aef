"""The lift against a plain scipy version, its products, and how the graph's edits reach it."""

import numpy as np
import pytest
from scipy import sparse
from scipy.sparse.linalg import spsolve

from lexwalk import Lexwalk
from lexwalk.graph import Graph, GraphBuilder
from lexwalk.relatedness.lexicon.lexicon import Lexicon
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.relatedness.walks import lift as lift_module
from lexwalk.relatedness.walks.gloss_senses import Glosses
from lexwalk.relatedness.walks.lift import FLOOR, Lift, Likeness
from lexwalk.relatedness.walks.links import Links
from lexwalk.relatedness.walks.synset_walks import DAMPING, FITTED
from lexwalk.relatedness.walks.usage_lift import with_usage
from lexwalk.schema import DEFINED_WITH, SENSE, relation

WORDS = ["dog", "cat", "wolf", "oven", "bake", "hot", "cold", "tiny", "seldom", "dog#n#2", "mice", "Lassie"]


def plain_lifts(links, weights, readings, solve):
    """The lift as the docs state it, by exact walks: one unit row for each reading."""
    strengths = sparse.csr_array((links.strengths(weights), (links.start, links.end)), (links.size,) * 2)
    steps = DAMPING * sparse.diags_array(1 / np.maximum(strengths.sum(axis=1), 1e-30)) @ strengths
    starts = np.zeros((links.size, len(readings) + 1))
    starts[:, 0] = 1
    for column, reading in enumerate(readings, 1):
        senses = list(reading.synsets)
        starts[senses, column] = (
            np.power(reading.weights, 1 + weights["prior"]) * links.factors(weights, "seed")[senses]
        )
    background, *walks = solve(steps.T, starts / starts.sum(axis=0)).T
    vectors = np.log(np.maximum(np.array(walks) / (FLOOR * background), 1)) * links.factors(weights, "vector")
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def iterate(steps, starts):
    walks = starts
    for _ in range(30):
        walks = starts + steps @ walks
    return walks


@pytest.mark.parametrize("kind", [Lift, Likeness])
def test_the_push_gives_the_exact_lift_on_a_small_graph(tiny_snapshot, kind):
    def solve(steps, starts):
        return spsolve(sparse.csc_array(sparse.eye_array(len(starts)) - steps), starts)

    readings = list(map(tiny_snapshot.view(Lexicon).read, WORDS))
    expected = plain_lifts(Links(tiny_snapshot), FITTED[kind.walk], readings, solve)
    assert tiny_snapshot.view(kind).vectors(readings).to_scipy().toarray() == pytest.approx(expected, abs=0.02)


def test_the_push_nears_the_exact_lift_on_wordnet(lw, monkeypatch):
    readings = list(map(lw.snapshot.view(Lexicon).read, ["coast", "bake", "tiny"]))
    exact = plain_lifts(Links(lw.snapshot), FITTED["association"], readings, iterate)
    # The usual limit leaves out the faint far end of a vector.
    for limit, least in ((lift_module.LIMIT, 0.8), (0.01, 0.999)):
        monkeypatch.setattr(lift_module, "LIMIT", limit)
        assert (Lift(lw.snapshot).vectors(readings).to_scipy() * exact).sum(axis=1).min() > least


def test_the_steps_from_a_synset_sum_to_the_damping(tiny_snapshot):
    dog = tiny_snapshot.view(Lexicon).read("dog#n#1").synsets[0]
    assert tiny_snapshot.view(Lift).steps_from(dog)[1].sum() == pytest.approx(DAMPING)


def test_coarser_vectors_are_shorter_and_point_the_same_way(lw):
    readings = [lw.snapshot.view(Lexicon).read("violin")]
    fine, coarse = (lw.snapshot.view(Lift).vectors(readings, each) for each in (1, 8))
    assert len(coarse.indices) < len(fine.indices) / 3
    assert fine.table(coarse)[0, 0] > 0.7


def test_products_in_many_small_blocks_equal_scipys(tiny_snapshot):
    lift, readings = Lift(tiny_snapshot), list(map(tiny_snapshot.view(Lexicon).read, WORDS * 3))
    lift.block = 16
    rows = lift.vectors(readings).to_scipy().toarray().astype(float)
    left, right = np.random.default_rng(0).integers(len(readings) - 1, size=(2, 500))
    assert lift.products(readings, left, right) == pytest.approx((rows @ rows.T)[left, right], abs=1e-12)
    assert lift.table(readings, readings[:7]) == pytest.approx(rows @ rows[:7].T, abs=1e-12)
    assert lift.table(readings[:7], readings) == pytest.approx(rows[:7] @ rows.T, abs=1e-12)


def test_the_cache_keeps_only_the_latest_vectors(tiny_snapshot, monkeypatch):
    monkeypatch.setattr(lift_module, "CACHED_FULL", 2)
    lift, readings = Lift(tiny_snapshot), list(map(tiny_snapshot.view(Lexicon).read, WORDS))
    rows = list(map(lift.row, readings))
    assert lift.row(readings[-1]) is rows[-1]
    assert lift.row(readings[0]) is not rows[0]


def test_a_gloss_word_is_resolved_to_the_sense_that_fits(lw):
    found, read = Glosses(lw.snapshot.graph).mentions(DEFINED_WITH), lw.snapshot.view(Lexicon).read

    def likeliest(synset, word):
        rows = np.flatnonzero((found.synset == read(synset).synsets[0]) & (found.word == read(word).starts[0].row))
        return lw.snapshot.graph.nodes["Synset"]["name"][found.sense[rows[found.weight[rows].argmax()]]]

    assert likeliest("riverbank.n.01", "bank#n") == "bank.n.01"
    assert likeliest("overdraft.n.01", "draft#n") == "draft.n.01"
    assert likeliest("banker.n.01", "bank#n") == "depository_financial_institution.n.01"


def client_on(graph, folder):
    return Lexwalk(snapshot=Snapshot.write(graph, folder).folder)


def addition(*, edge=None, weight=1.0, term=None, defined_with=()):
    builder = GraphBuilder()
    if edge:
        for name in edge[1:]:
            builder.node("Synset", name, pos="n")
        builder.edge(relation(edge[0]), *edge[1:], weight=weight)
    if term:
        builder.node("Synset", f"{term}.n.01", pos="n", lemmas=[term], definition=" ".join(defined_with))
        builder.edge(SENSE, builder.word(term, "n"), f"{term}.n.01", weight=1.2, rank=1)
        for word in defined_with:
            builder.node("TokenPOS", f"{word}#n", lemma=word, pos="n")
            builder.edge(DEFINED_WITH, f"{term}.n.01", f"{word}#n")
    return builder.build()


@pytest.mark.parametrize("measure", ["related", "similar"])
def test_a_relation_of_the_users_own_counts_by_its_weight(tiny_graph, tmp_path, measure):
    def score(weight):
        graph = tiny_graph.union(addition(edge=("SLEEPS_IN", "cat.n.01", "oven.n.01"), weight=weight))
        return client_on(graph, tmp_path / str(weight)).score("cat", "oven", measure)

    assert score(0.0) < score(1.0) < score(10.0) < score(1e30) <= 1


def test_an_edited_gloss_weight_counts(tiny_graph, tiny, tmp_path):
    table = tiny_graph.table(DEFINED_WITH)
    cat, mouse = (tiny.snapshot.view(Lexicon).read(word).starts[0].row for word in ("cat#n#1", "mouse#n"))
    weights = np.where((table["start"] == cat) & (table["end"] == mouse), 20.0, 1.0)
    edited = Graph(tiny_graph.nodes, {**tiny_graph.edges, DEFINED_WITH: {**table, "weight": weights}})
    assert client_on(edited, tmp_path).score("cat", "mouse") > tiny.score("cat", "mouse")


def test_a_term_with_only_a_definition_is_near_its_words(tiny_graph, tmp_path):
    client = client_on(tiny_graph.union(addition(term="kiln", defined_with=["oven"])), tmp_path)
    assert client.score("kiln", "oven") > 0.5 > client.score("kiln", "wolf")
    assert client.neighbors("kiln", 1)[0].word == "oven"


@pytest.mark.parametrize("measure", ["related", "similar"])
def test_an_isolated_synset_scores_0_and_has_no_neighbors(tiny, measure):
    assert tiny.score("seldom", "dog", measure) == 0
    assert tiny.score("seldom", "rarely", measure) == 1
    assert [each.word for each in tiny.neighbors("seldom", measure=measure)] == ["rarely"]


def test_a_graph_of_one_synset_and_no_relations_can_be_scored(tmp_path):
    builder = GraphBuilder()
    builder.node("Lexicon", "One")
    client = client_on(addition(term="thing").union(builder.build()), tmp_path)
    assert client.score("thing", "thing") == client.score("thing", "thing", "similar") == 1
    assert client.neighbors("thing") == []


def test_a_word_gets_the_same_vector_alone_and_in_a_batch(lw):
    lift = with_usage(lw.snapshot)
    readings = list(map(lw.snapshot.view(Lexicon).read_known, [*WORDS, "usb", *WORDS, "Dog", "bank.n.01"] * 2))
    alone = [lift.computed([reading], 1)[0] for reading in readings]
    lift.forget()
    for (indices, values), (expected_indices, expected_values) in zip(lift.rows(readings), alone, strict=True):
        assert (np.diff(indices) > 0).all()
        assert np.array_equal(indices, expected_indices) and np.array_equal(values, expected_values)
