"""The transition matrices and the exact walks on them."""

import json
import math
import tracemalloc
import weakref
from itertools import islice, product, repeat

import igraph
import numpy as np
import pytest
from scipy import sparse

from lexwalk import ConvergenceError, InputError, Lexwalk, UnknownWordError
from lexwalk.graph import GraphBuilder
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.relatedness.walks.exact import walker
from lexwalk.relatedness.walks.exact.elimination import eliminate
from lexwalk.relatedness.walks.exact.parameters import MODELS, NORMALISATIONS, Parameters
from lexwalk.relatedness.walks.exact.solver import DOUBLE, SINGLE, Solver
from lexwalk.schema import DEFINED_WITH, SENSE, relation


def iterated(client, start, model, beta=0.1, **parameters):
    """The paper's update, with whatever a column lacks sent back to the seed."""
    matrix, names = client.transition(model, **parameters)
    seed = sum(share * (names == name) for name, share in start.items()) / sum(start.values())
    p = seed
    for _ in range(300):
        p = (1 - beta) * (matrix @ p)
        p += (1 - p.sum()) * seed
    return p


def step(client, start, end, model="link", **parameters):
    matrix, names = client.transition(model, **parameters)
    return matrix[list(names).index(end), list(names).index(start)]


def client_of(folder, relations, uses=()):
    """A graph with one word for each synset. `relations` are (start, type, end, weight), and `uses` gloss edges."""
    builder = GraphBuilder()
    builder.node("Lexicon", "Test")
    for word in {word for start, _, end, _ in relations for word in (start, end)}:
        builder.node("Synset", f"{word}.n.01", pos="n", lemmas=[word])
        builder.edge(SENSE, builder.word(word, "n"), f"{word}.n.01")
    for start, type, end, weight in relations:
        builder.edge(relation(type), f"{start}.n.01", f"{end}.n.01", weight=weight)
    for synset, word, times in uses:
        builder.edge(DEFINED_WITH, f"{synset}.n.01", f"{word}#n", count=times)
    return Lexwalk(snapshot=Snapshot.write(builder.build(), folder).folder)


def solved(matrix, beta, precision=DOUBLE, **limits):
    out, parameters = np.zeros((1, matrix.shape[0])), Parameters("link", beta, normalisation="types", **limits)
    Solver(eliminate(sparse.csr_array(matrix), beta), precision).solve([((0, 1.0),)], parameters).write(0, out[0])
    return out[0]


def test_walk_on_a_ring_matches_the_closed_form():
    # On 0 -> 1 -> 2 -> 0, each node holds 0.8 of the one before: 25 : 20 : 16.
    assert solved(np.roll(np.eye(3), 1, axis=0), 0.2) == pytest.approx([25 / 61, 20 / 61, 16 / 61], abs=1e-14)


@pytest.mark.parametrize("beta", [0.01, 0.1, 0.9])
def test_a_core_of_directed_cycles_converges(beta):
    # Too dense to eliminate, and of the kind on which over-relaxation alone diverges.
    matrix = np.kron(np.roll(np.eye(9), -1, axis=0), np.full((8, 8), 1 / 8))
    exact = np.linalg.solve(np.eye(72) - (1 - beta) * matrix, beta * np.eye(72)[0])
    assert np.abs(solved(matrix, beta, tolerance=1e-10, max_iterations=5000) - exact).sum() < 1e-10


@pytest.mark.parametrize("precision", [SINGLE, DOUBLE])
@pytest.mark.parametrize("width", [1, 8])
def test_zero_means_unreachable_and_never_underflow(precision, width):
    # Layer i feeds layer i + 1 so weakly that the far ones would hold 1e-1000. Nothing reaches the last one.
    layers = np.diag([*[1e-10] * 98, 0], -1)
    p = solved(np.kron(layers, np.full((width, width), 1 / width)), 0.1, precision)
    assert (p[width:-width] > 0).all() and (p[-width:] == 0).all()


def test_sense_and_token_edges_carry_the_papers_weights(tiny):
    assert step(tiny, "dog#n", "dog.n.01", normalisation="types") == pytest.approx(43.2 / 43.3)
    assert step(tiny, "dog", "dog#v", normalisation="types") == pytest.approx(3.1 / (43.3 + 3.1))
    assert step(tiny, "dog.n.01", "dog#n") == 0


def test_the_readings_of_normalisation(tiny):
    # dog.n.01 has two hypernyms, a part, an instance and an overlap: four types, more than any other node.
    assert step(tiny, "dog.n.01", "pet.n.01", normalisation="types") == pytest.approx(1 / 2 / 4)
    assert step(tiny, "dog.n.01", "pet.n.01", normalisation="pooled") == pytest.approx(1 / 5)
    assert step(tiny, "wolf.n.01", "canine.n.01", normalisation="types") == 1
    assert step(tiny, "wolf.n.01", "canine.n.01") == pytest.approx(1 / 4)
    assert step(tiny, "cat#n", "cat.n.01", normalisation="leaky-senses") == pytest.approx(19.2 / 62.2 / 4)


def test_gloss_edges_follow_nmdf(tmp_path):
    uses = [("a", "a", 1), ("a", "b", 10), ("b", "c", 100)]
    client = client_of(tmp_path, [("a", "HYPERNYM", "b", 1), ("b", "HYPERNYM", "c", 1)], uses)
    rare = math.exp(-3 / 4)  # The logarithms lie at the mean and one step either side, so the variance is 2/3.
    assert step(client, "a.n.01", "b#n", "gloss") == pytest.approx(1 / (1 + rare))
    assert step(client, "b.n.01", "c#n", "gloss") == pytest.approx(rare / (1 + rare))
    assert step(client, "b.n.01", "c#n", "link") == step(client, "a.n.01", "b.n.01", "gloss") == 0


def test_edge_weights_scale_a_type_or_one_direction_of_it(tiny):
    heavy = {"edge_weights": {"PART_MERONYM": 5, "HYPERNYM": (0, 1)}, "normalisation": "types"}
    assert step(tiny, "dog.n.01", "tail.n.01", **heavy) == pytest.approx(5 / 7)
    assert step(tiny, "dog.n.01", "pet.n.01", **heavy) == 0 < step(tiny, "pet.n.01", "dog.n.01", **heavy)
    examples = {"edge_weights": {"ILLUSTRATED_WITH": 1}}
    assert step(tiny, "eat.v.01", "cat#n", "gloss") == 0 < step(tiny, "eat.v.01", "cat#n", "gloss", **examples)


def test_edits_and_own_relation_types_count(tmp_path):
    edges = [("a", "HYPERNYM", "b", 3), ("a", "SOLD_WITH", "c", 1), ("a", "ALSO_SEE", "d", 1), ("d", "CAUSES", "e", 1)]
    client = client_of(tmp_path, edges)
    assert step(client, "a.n.01", "b.n.01") == pytest.approx(3 / 4)
    assert step(client, "a.n.01", "c.n.01") == pytest.approx(1 / 4)
    assert step(client, "c.n.01", "a.n.01") == step(client, "d.n.01", "e.n.01") == 1 / 2  # as without the edit
    assert client.score("a", "d", "link-cosine") == 0


@pytest.mark.parametrize(("model", "normalisation"), list(product(MODELS, NORMALISATIONS)))
@pytest.mark.parametrize("seed", [{"dog": 1}, {"dog#n": 1}, {"seldom.r.01": 1}, {"cat": 3, "hot#a": 1, "eat.v.01": 2}])
def test_walks_equal_power_iteration(tiny, model, normalisation, seed):
    found = tiny.walk(seed, model, return_probability=0.25, normalisation=normalisation, tolerance=1e-10)
    expected = iterated(tiny, seed, model, 0.25, normalisation=normalisation)
    assert found == pytest.approx(expected, abs=1e-10)


def test_walk_equals_igraph(tiny):
    matrix, names = tiny.transition("joined", normalisation="types")
    graph = igraph.Graph.Weighted_Adjacency(matrix.T.toarray())
    expected = graph.personalized_pagerank(damping=0.9, reset_vertices=list(names).index("dog"), weights="weight")
    assert tiny.walk("dog", normalisation="types") == pytest.approx(expected, abs=1e-7)


@pytest.mark.parametrize("model", MODELS)
def test_wordnet_walks_meet_their_tolerance(lw, model):
    synsets, exact = lw.nodes().synsets, iterated(lw, {"stove": 1}, model)
    expected = exact[synsets] / exact[synsets].sum()
    for tolerance in (1e-6, 1e-10):
        p = lw.walk("stove", model, tolerance=tolerance)
        assert np.abs(p - exact).sum() < tolerance
        assert np.abs(p[synsets] / p[synsets].sum() - expected).sum() < tolerance
        assert np.array_equal(p > 0, exact > 0)
        assert np.abs(np.log(p[p > 0] / exact[p > 0])).max() < 0.05


def test_wordnet_walk_without_leaks_meets_its_tolerance(lw):
    exact = iterated(lw, {"bake": 1}, "gloss", normalisation="types")
    assert np.abs(lw.walk("bake", "gloss", normalisation="types") - exact).sum() < 1e-6


def test_wizard_visits_the_nodes_of_table_1(lw):
    top = [visit.node for visit in lw.top_nodes("wizard", "link")]
    assert top[:4] == ["wizard", "wizard#n", "wizard#a", "ace.n.03"]
    assert {"sorcerer.n.01", "expert.n.01", "track_star.n.01", "star.v.02", "breeze_through.v.01"} < set(top)


@pytest.mark.parametrize("model", MODELS)
def test_a_batch_gives_the_same_bits_as_single_walks(lw, model):
    words = [word for word in lw.nodes().names[1000:140_000:7000] if lw.senses(word)]
    for word, p in list(zip(words, lw.walks(words, model), strict=True))[::6]:
        assert np.array_equal(p, lw.walk(word, model))


def test_walks_is_lazy_and_its_memory_is_flat(lw):
    def peak(seeds):
        tracemalloc.start()
        assert sum(1 for _ in islice(lw.walks(repeat("dog"), "link"), seeds)) == seeds
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert peak(256) * 1.3 > peak(640)


def test_a_bad_seed_in_a_batch_gives_nans_and_a_reason(tiny):
    notices = []
    rows = list(tiny.walks(["dog", "dgo", None, {"dog": 0}, "cat"], report=notices.append))
    assert [np.isnan(row).all() for row in rows] == [False, True, True, True, False]
    assert [notice.row for notice in notices] == [1, 2, 3]
    assert list(tiny.walks([])) == []


def test_a_walk_that_does_not_converge_raises(lw):
    with pytest.raises(ConvergenceError, match="max_iterations"):
        lw.walk("dog", max_iterations=3)


@pytest.mark.parametrize(
    ("seed", "parameters", "message"),
    [
        ({"dog": 0}, {}, "no weight above 0"),
        ({"dog": -1, "cat": 2}, {}, "0 or more"),
        ("dog", {"model": "links"}, "link, gloss, joined"),
        ("dog", {"return_probability": 0}, "above 0"),
        ("dog", {"tolerance": math.nan}, "tolerance"),
        ("dog", {"max_iterations": 1.5}, "whole number"),
        ("dog", {"damping": 0.9}, "return_probability"),
        ("dog", {"edge_weights": [1]}, "map edge types"),
        ("dog", {"edge_weights": {"HYPERNYM": -1}}, "at least 0"),
        ("dog", {"edge_weights": {"HYPONYM": 1}}, "Choose from .*HYPERNYM"),
        ("dog", {"edge_weights": {"ANTONYM": (1, 2)}}, "no inverse"),
        ("dog", {"model": "gloss", "edge_weights": {"AS_POS": 0, "SENSE": 0, "DEFINED_WITH": 0}}, "cannot move"),
    ],
)
def test_bad_input_is_named(tiny, seed, parameters, message):
    with pytest.raises(InputError, match=message):
        tiny.walk(seed, **parameters)


def test_one_word_is_not_a_batch_and_an_unknown_one_raises(tiny):
    with pytest.raises(InputError, match="use `walk`"):
        tiny.walks("dog")
    with pytest.raises(UnknownWordError):
        tiny.walk("dgo")


def test_default_factors_are_kept_with_the_snapshot_and_others_are_not(tiny_graph, tmp_path):
    Snapshot.write(tiny_graph, tmp_path / "snapshot")
    with Lexwalk(home=tmp_path) as client:
        client.walk("dog", "link", tolerance=1e-10)
        client.walk("dog", "gloss", return_probability=0.3)
    assert [path.name.split("-")[1] for path in tmp_path.rglob("markov-*")] == ["link"]


def test_the_walk_command(cli, lw):
    assert cli("walk", "wizard", "-k", 2).stdout.split()[1::2] == ["wizard", "wizard#n"]
    shown = json.loads(cli("walk", "bank", "river=2", "--model", "link", "--param", "tolerance=1e-9", "--json").stdout)
    assert shown["nodes"][0]["node"] == "river"
    assert shown["nodes"][0]["probability"] == lw.walk({"bank": 1, "river": 2}, "link", tolerance=1e-9).max()
    for bad in (["dog", "-k", 0], ["dog=much"], ["dog", "--param", "k=3"], ["dog", "--model", "x"]):
        result = cli("walk", *bad)
        assert result.exit_code == 1 and result.stderr.startswith("Error:")


def test_solvers_for_other_parameters_do_not_pile_up(tiny_snapshot):
    solvers = [weakref.ref(walker.Walker(tiny_snapshot, Parameters("joined", n / 10))._solver) for n in range(1, 6)]
    assert [each() is not None for each in solvers] == [True, False, False, True, True]  # The default one stays.
