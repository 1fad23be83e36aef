"""Walks on a snapshot: from readings of words to their stationary distributions."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache, partial
from threading import Lock

import numpy as np

from lexwalk.relatedness.compiled import THREADS, in_parallel
from lexwalk.relatedness.lexicon.lexicon import Lexicon, Word
from lexwalk.relatedness.lexicon.readings import Reading
from lexwalk.relatedness.snapshot.columns import Columns
from lexwalk.relatedness.snapshot.snapshot import Snapshot, index
from lexwalk.relatedness.walks.exact.nodes import LABELS, spans
from lexwalk.relatedness.walks.exact.parameters import MODELS, TOLERANCE, Parameters
from lexwalk.relatedness.walks.exact.solver import DOUBLE, SINGLE, Seed, Solver

_SOLVERS_KEPT = 6
_MOST_BLOCKS_AT_ONCE = 8


def _factors(snapshot: Snapshot, parameters: Parameters) -> Columns:
    from lexwalk.relatedness.walks.exact.elimination import eliminate
    from lexwalk.relatedness.walks.exact.transitions import transition_matrix

    steps, span = transition_matrix(snapshot.graph, parameters), spans(snapshot.graph)
    going_on = (1 - parameters.return_probability) * steps.sum(axis=0)
    usual = [np.median(each[each > 0]) if each.any() else 1 for each in (going_on[span[label]] for label in LABELS[:2])]
    # "head_start": how much of a Token's mass is left on reaching each kind of node.
    return {**eliminate(steps, parameters.return_probability), "head_start": np.cumprod([1.0, *usual])}


_INDEXES = {
    Parameters(model): index(f"markov-{model}", 1)(partial(_factors, parameters=Parameters(model))) for model in MODELS
}


class _Solvers:
    """The last few solvers of a snapshot. The factors for default parameters are kept with it, others in memory."""

    def __init__(self, snapshot: Snapshot) -> None:
        @lru_cache(_SOLVERS_KEPT)
        def make(system: Parameters, single: bool) -> tuple[Solver, dict[str, float]]:
            factors = snapshot.view(_INDEXES[system]) if system in _INDEXES else _factors(snapshot, system)
            return Solver(factors, SINGLE if single else DOUBLE), dict(
                zip(LABELS, factors["head_start"].tolist(), strict=True)
            )

        self._make, self._lock = make, Lock()

    def get(self, system: Parameters, single: bool) -> tuple[Solver, dict[str, float]]:
        with self._lock:
            return self._make(system, single)


class Walker:
    """One model with its parameters. Threads can share it."""

    def __init__(self, snapshot: Snapshot, parameters: Parameters) -> None:
        self.parameters, self._spans, self._lexicon = parameters, spans(snapshot.graph), snapshot.view(Lexicon)
        # MarkovGloss reaches probabilities too small for single precision, and so may any other parameters.
        single = parameters.system in _INDEXES and parameters.model != "gloss" and parameters.tolerance >= TOLERANCE
        self._solver, self._head_start = snapshot.view(_Solvers).get(parameters.system, single)
        self.size, self.dtype = self._spans["Synset"].stop, self._solver.precision.dtype
        self.batch = self._solver.width * min(THREADS, _MOST_BLOCKS_AT_ONCE)
        """The number of seeds that keeps the cores busy."""

    def seed(self, reading: Reading) -> Seed:
        """Where a word's walk starts, such that its parts have their shares by the time they reach the synsets.

        Otherwise a TokenPOS, being a step nearer, would drown a Token of the same share.
        """
        return _normalised(
            {self._spans[label].start + row: share * self._head_start[label] for label, row, share in reading.starts}
        )

    def read(self, word: Word) -> Seed:
        """The paper's initial distribution, in which each word of a mixture holds its weight."""
        reading = read_seed(self._lexicon, word)
        if not isinstance(word, Mapping):
            return self.seed(reading)
        shares, largest = defaultdict[int, float](float), max(word.values())
        for part, weight in word.items():
            for node, share in self.read(part):
                shares[node] += share * float(weight / largest)
        return _normalised(shares)

    def distributions(self, seeds: Sequence[Seed]) -> np.ndarray:
        """A row for each seed: its whole distribution, in double precision."""
        rows = np.zeros((len(seeds), self.size))
        self.write(seeds, slice(None), rows)
        return rows

    def write(self, seeds: Sequence[Seed], nodes: slice, out: np.ndarray) -> None:
        """Put each seed's distribution over these nodes alone, renormalised, in a row of `out`, which holds zeros."""
        width = self._solver.width

        def blocks(first: int, last: int) -> None:
            for start in range(first * width, last * width, width):
                self._solver.solve(seeds[start : start + width], self.parameters, nodes, out[start : start + width])

        in_parallel(blocks, math.ceil(len(seeds) / width))


def read_seed(lexicon: Lexicon, word: Word) -> Reading:
    """A word is its Token alone, as in the paper, unless it is mostly an inflection: "ate" keeps its base form."""
    if isinstance(word, Mapping):
        return lexicon.read_mixture(word, partial(read_seed, lexicon))
    reading = lexicon.read(word)
    starts = {start.label: start for start in reading.starts}
    pinned = "Synset" in starts
    if isinstance(word, str) and not pinned and "Token" in starts and starts["Token"].share > 0.5:
        return reading._replace(starts=(starts["Token"]._replace(share=1.0),))
    return reading


def _normalised(shares: Mapping[int, float]) -> Seed:
    total = math.fsum(shares.values())
    return tuple((node, share / total) for node, share in sorted(shares.items()) if share)
