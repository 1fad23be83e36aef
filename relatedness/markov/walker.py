"""Walks on a snapshot: from readings of words to their stationary distributions."""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, partial
from threading import Lock
from typing import TypeVar

import numpy as np

from lexwalk.relatedness.columns import Columns
from lexwalk.relatedness.compiled import THREADS, in_parallel
from lexwalk.relatedness.lexicon import Lexicon, Word
from lexwalk.relatedness.markov.nodes import LABELS, spans
from lexwalk.relatedness.markov.parameters import MODELS, TOLERANCE, Parameters
from lexwalk.relatedness.markov.solver import DOUBLE, SINGLE, Seed, Solution, Solver
from lexwalk.relatedness.reading import Reading
from lexwalk.relatedness.snapshot import Snapshot, index

T = TypeVar("T")

_SOLVERS_KEPT = 6
_MOST_BLOCKS_AT_ONCE = 8


def _factors(snapshot: Snapshot, parameters: Parameters) -> Columns:
    from lexwalk.relatedness.markov.elimination import eliminate
    from lexwalk.relatedness.markov.transitions import transition_matrix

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

        Otherwise the TokenPOS stamen#n, being a step nearer, would drown the Token "stamina".
        """
        return _normalised(
            {self._spans[label].start + row: share * self._head_start[label] for label, row, share in reading.starts}
        )

    def read(self, word: Word) -> Seed:
        """The paper's initial distribution, in which each word of a mixture holds its weight."""
        reading = self._lexicon.read(word)
        if not isinstance(word, Mapping):
            return self.seed(reading)
        shares, largest = defaultdict[int, float](float), max(word.values())
        for part, weight in word.items():
            for node, share in self.read(part):
                shares[node] += share * float(weight / largest)
        return _normalised(shares)

    def distributions(self, seeds: Sequence[Seed]) -> list[np.ndarray]:
        """Whole distributions in double precision, each an array of its own."""

        def spread(solution: Solution, start: int, stop: int) -> list[np.ndarray]:
            nodes = solution.support()
            compact = np.empty((stop - start, len(nodes)))
            solution.write(nodes, compact)
            whole = [np.zeros(self.size) for _ in compact]
            for distribution, values in zip(whole, compact, strict=True):
                distribution[nodes] = values
            return whole

        return [each for block in self._solve(seeds, spread) for each in block]

    def write(self, seeds: Sequence[Seed], nodes: slice, out: np.ndarray) -> None:
        """Put each seed's distribution over these nodes alone, renormalised, in a row of `out`."""
        self._solve(seeds, lambda solution, start, stop: solution.write(nodes, out[start:stop]))

    def _solve(self, seeds: Sequence[Seed], use: Callable[[Solution, int, int], T]) -> list[T]:
        bounds = [*range(0, len(seeds), self._solver.width), len(seeds)]

        def blocks(first: int, last: int) -> list[T]:
            return [
                use(self._solver.solve(seeds[start:stop], self.parameters), start, stop)
                for start, stop in zip(bounds[first:last], bounds[first + 1 :], strict=False)
            ]

        return [result for part in in_parallel(blocks, len(bounds) - 1) for result in part]


def _normalised(shares: Mapping[int, float]) -> Seed:
    total = math.fsum(shares.values())
    return tuple((node, share / total) for node, share in sorted(shares.items()) if share)
