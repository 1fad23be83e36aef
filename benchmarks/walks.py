"""Exact walks: their speed beside igraph's personalised PageRank, and their error against power iteration."""

import multiprocessing
import random
import statistics
import subprocess
import sys
from collections import deque
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import igraph
import numpy as np
from peers import Result, rated_pairs, seconds, show
from scipy import sparse
from scipy.stats import spearmanr

from lexwalk import Lexwalk
from lexwalk.relatedness.lexicon.usage_words import UsageWords
from lexwalk.relatedness.walks.exact.divergences import cosine, jaccard, js, skew, zkl
from lexwalk.relatedness.walks.exact.parameters import MODELS, RETURN_PROBABILITY

SEEDS, PEER_SEEDS = 256, 8
DAMPING = 1 - RETURN_PROBABILITY

FORMULAS: dict[str, Callable[[np.ndarray, np.ndarray], float]] = {
    "cosine": cosine,
    "jaccard": jaccard,
    "js": lambda p, q: -js(p, q),
    "skew": lambda p, q: -skew(p, q) - skew(q, p),
    "zkl": lambda p, q: -zkl(p, q) - zkl(q, p),
}


def igraph_of(matrix: sparse.csr_array) -> igraph.Graph:
    """The same chain. igraph scales each node's edges to sum 1, so what leaks goes to an extra node, a dead end."""
    leaks = 1 - matrix.sum(axis=0)
    edges = sparse.coo_array(sparse.vstack([matrix, sparse.csr_array([np.where(leaks > 1e-12, leaks, 0)])]))
    weights = {"weight": edges.data.tolist()}
    return igraph.Graph(edges.shape[0], np.c_[edges.col, edges.row], directed=True, edge_attrs=weights)


def power_iteration(matrix: sparse.csr_array, nodes: list[int]) -> np.ndarray:
    """A row for each seed, in double precision. It runs until even the smallest values stand still."""
    seeds = np.zeros((matrix.shape[0], len(nodes)))
    seeds[nodes, range(len(nodes))] = RETURN_PROBABILITY
    x, damped = seeds, DAMPING * matrix
    while True:
        for _ in range(10):
            previous, x = x, damped @ x
            x[nodes, range(len(nodes))] += RETURN_PROBABILITY
        if (x - previous <= 1e-9 * x).all():
            return np.ascontiguousarray(x.T)


def first_batch(model: str, words: list[str], reading: dict[str, str]) -> float:
    """The seconds for each seed. Run it in a new process. One walk opens the graph, as igraph's is built untimed."""
    with Lexwalk() as lw:
        lw.walk(words[0], model, **reading)
        return seconds(lambda: deque(lw.walks(words, model, **reading), 0), 1) / len(words)


def speed(lw: Lexwalk, model: str, words: list[str], nodes: list[int], **reading: str) -> list[Result]:
    graph = igraph_of(lw.transition(model, **reading).matrix)
    pagerank = partial(graph.personalized_pagerank, damping=DAMPING, weights="weight")
    ours = lw.walk(words[0], model, **reading)
    theirs = np.array(pagerank(reset_vertices=nodes[0])[:-1])
    assert np.abs(ours - theirs / theirs.sum()).sum() < 1e-6, "igraph walks another chain."
    peer = seconds(lambda: [pagerank(reset_vertices=node) for node in nodes[:PEER_SEEDS]], 1) / PEER_SEEDS
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), max_tasks_per_child=1) as pool:
        many = statistics.median(pool.submit(first_batch, model, words, reading).result() for _ in range(3))
    one = seconds(lambda: [lw.walk(word, model, **reading) for word in words[:PEER_SEEDS]]) / PEER_SEEDS
    name, peer_time = ", ".join([model, *map("=".join, reading.items())]), f"igraph, {peer * 1e3:.0f} ms a seed"
    return [
        Result(
            f"A process's first {len(words)} whole distributions, {name}",
            f"{many * 1e3:.2f} ms a seed",
            peer_time,
            peer / many,
        ),
        Result(f"One whole distribution, {name}", f"{one * 1e3:.1f} ms", peer_time, peer / one),
    ]


def exactness(lw: Lexwalk, model: str, node: dict[str, int]) -> list[Result]:
    """On the words of RG-65. Its ratings play no part."""
    pairs, synsets = rated_pairs("words/rg65")[0], lw.nodes().synsets
    words = sorted({word for pair in pairs for word in pair})
    exact = power_iteration(lw.transition(model).matrix, [node[word] for word in words])[:, synsets]
    reference = dict(zip(words, exact / exact.sum(axis=1, keepdims=True), strict=True))
    walks = (p[synsets] for p in lw.walks(words, model))
    error = max(np.abs(p / p.sum() - q).sum() for p, q in zip(walks, reference.values(), strict=True))
    agreement = min(
        spearmanr(lw.score_pairs(pairs, f"{model}-{name}"), [formula(reference[a], reference[b]) for a, b in pairs])[0]
        for name, formula in FORMULAS.items()
    )
    peer = "float64 power iteration"
    return [
        Result(f"Largest L1 error over the synsets, {model}", f"{error:.1e}", peer, None),
        Result(f"Lowest Spearman of a {model} measure on RG-65", f"{agreement:.4f}", peer, None),
    ]


def scoring(lw: Lexwalk, words: list[str]) -> list[Result]:
    pairs, results = rated_pairs("words/men-dev")[0], []
    for measure in ("link-zkl", "joined-cosine", "joined-js"):
        taken = seconds(partial(lw.score_pairs, pairs, measure, report=lambda _: None), 1)
        results.append(Result(f"{len(pairs):,} pairs, {measure}", f"{taken:.1f} s", "", None))
        taken = seconds(partial(lw.matrix, words, measure=measure), 1)
        results.append(Result(f"A {len(words)} x {len(words)} matrix, {measure}", f"{taken:.1f} s", "", None))
    command = [sys.executable, "-m", "lexwalk", "walk", "wizard"]
    taken = seconds(lambda: subprocess.run(command, check=True, capture_output=True))
    return [*results, Result("`lexwalk walk wizard`, a new process", f"{taken:.2f} s", "", None)]


def run() -> list[Result]:
    with Lexwalk() as lw:
        by_use = lw.snapshot.view(UsageWords).rows
        tokens = lw.nodes().names[lw.nodes().tokens].tolist()
        node = {name: place for place, name in enumerate(tokens) if name not in by_use}
        words = ["wizard", *random.Random(0).sample([token for token in node if token.isalpha()], SEEDS - 1)]
        nodes = [node[word] for word in words]
        return [
            *speed(lw, "link", words, nodes),
            *speed(lw, "joined", words, nodes),
            *speed(lw, "joined", words[:64], nodes, normalisation="types"),
            *scoring(lw, words),
            *(result for model in MODELS for result in exactness(lw, model, node)),
        ]


if __name__ == "__main__":
    show(run())
