"""The searches behind `explain` and `paths`, against scipy's shortest paths. They need no database."""

from itertools import pairwise, product

import numpy as np
import pytest
from scipy import sparse
from scipy.sparse.csgraph import shortest_path

from lexwalk.relatedness.lexicon.lexicon import Lexicon
from lexwalk.relatedness.lexicon.readings import Reading
from lexwalk.relatedness.snapshot.matrices import edge_matrix
from lexwalk.relatedness.walks.gloss_links import GLOSSES, GlossLinks
from lexwalk.relatedness.walks.hops import Hops
from lexwalk.relatedness.walks.routes import Routes
from lexwalk.schema import SENSE


def reading(weights):
    return Reading("", (), tuple(weights), tuple(weights.values()))


def steps_of(matrix):
    return lambda rows: sparse.coo_array(matrix[rows])


@pytest.mark.parametrize("seed", range(5))
def test_the_likeliest_routes_are_dijkstras(seed):
    random = np.random.default_rng(seed)
    matrix = random.random((40, 40)) * (random.random((40, 40)) < 0.15) / 2
    expected = np.exp(-shortest_path(-np.log(matrix, where=matrix > 0, out=np.zeros((40, 40))), indices=[0, 1]))
    expected = np.maximum(0.75 * expected[0], 0.25 * expected[1])
    targets = np.flatnonzero(expected > 1e-6).tolist()
    routes = Routes(steps_of(matrix), 40, reading({0: 0.75, 1: 0.25}), targets)
    for target in targets:
        route = routes.to(target)
        probability = {0: 0.75, 1: 0.25}[route[0]] * np.prod([matrix[step] for step in pairwise(route)])
        assert probability == pytest.approx(expected[target])


def test_a_longer_route_wins_over_a_short_one_through_a_hub():
    # 0 - 1 - 4 is short, but 1 has 50 other neighbours. 0 - 2 - 3 - 4 meets no choice but to turn back.
    links = np.zeros((55, 55))
    for start, end in [(0, 1), (1, 4), (0, 2), (2, 3), (3, 4), *((1, leaf) for leaf in range(5, 55))]:
        links[start, end] = links[end, start] = 1
    steps = steps_of(0.85 * links / links.sum(axis=1, keepdims=True))
    assert Routes(steps, 55, reading({0: 1.0}), [4]).to(4) == [0, 2, 3, 4]


def test_a_route_that_never_arrives_is_empty():
    assert Routes(steps_of(np.zeros((2, 2))), 2, reading({0: 1.0}), [1]).to(1) == []


def test_the_fewest_hops_are_those_of_the_written_out_graph(tiny_snapshot):
    graph, lexicon = tiny_snapshot.graph, tiny_snapshot.view(Lexicon)
    senses = edge_matrix(graph, SENSE)
    glosses = np.zeros((graph.count("Synset"),) * 2)
    for synset, kind in product(range(len(glosses)), GLOSSES):
        glosses[
            synset, [each.sense for each in tiny_snapshot.view(GlossLinks).of(synset, kind.type) if each.is_sure]
        ] = 1
    assert glosses.any()
    links = sparse.csr_array(sum(edge_matrix(graph, kind) for kind in graph.relations) + glosses + senses.T @ senses)
    links = (links + links.T).toarray()
    distances, hops = shortest_path(links, unweighted=True), Hops(tiny_snapshot, None, usage=True, offensive=True)
    for start, end in product(range(len(links)), repeat=2):
        routes = hops.shortest(lexicon.synset(start), lexicon.synset(end), 4, 5)
        assert bool(routes) == (distances[start, end] <= 4)
        for route in routes:
            assert (route[0], route[-1], len(route) - 1) == (start, end, distances[start, end])
            assert all(links[step] for step in pairwise(route))
