"""Walks on a snapshot: from readings of words to their stationary distributions."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, lru_cache, partial
from itertools import islice
from threading import Lock

import numpy as np

from lexwalk.cancellation import CANCELLATION
from lexwalk.relatedness.compiled import ahead, in_parallel
from lexwalk.relatedness.lexicon.lexicon import Lexicon, Word
from lexwalk.relatedness.lexicon.readings import Reading
from lexwalk.relatedness.snapshot.columns import Columns
from lexwalk.relatedness.snapshot.snapshot import Snapshot, index
from lexwalk.relatedness.walks.exact.nodes import LABELS, spans
from lexwalk.relatedness.walks.exact.parameters import MODELS, TOLERANCE, Parameters
from lexwalk.relatedness.walks.exact.solver import DOUBLE, SINGLE, Precision, Seed, Solver

_SOLVERS_KEPT = 2
"""Beside those for the default parameters. On WordNet each takes about 40 MB."""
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
    Parameters(model): index(f"markov-{model}", 2)(partial(_factors, parameters=Parameters(model))) for model in MODELS
}


class _WalkSolver(Solver):
    def __init__(self, factors: Columns, precision: Precision) -> None:
        super().__init__(factors, precision)
        self.head_start = dict(zip(LABELS, factors["head_start"].tolist(), strict=True))


def _default_solvers(snapshot: Snapshot) -> Callable[..., _WalkSolver]:
    """One for each model and precision. Their factors are stored with the snapshot."""
    return cache(lambda system, precision: _WalkSolver(snapshot.view(_INDEXES[system]), precision))


def _other_solvers(snapshot: Snapshot) -> Callable[[Parameters], _WalkSolver]:
    one_at_a_time = Lock()

    @lru_cache(_SOLVERS_KEPT)
    def make(system: Parameters) -> _WalkSolver:
        # Factorising takes several times the memory of its result, and glibc keeps what a live thread has freed for
        # that thread alone. A thread that ends hands its memory on to the next.
        with ThreadPoolExecutor(1) as thread:
            return _WalkSolver(thread.submit(_factors, snapshot, system).result(), DOUBLE)

    def get(system: Parameters) -> _WalkSolver:
        with one_at_a_time:
            CANCELLATION.get().check()
            return make(system)

    return get


class Walker:
    """One model with its parameters. Threads can share it."""

    def __init__(self, snapshot: Snapshot, parameters: Parameters) -> None:
        self.parameters, self._spans, self._lexicon = parameters, spans(snapshot.graph), snapshot.view(Lexicon)
        if parameters.system in _INDEXES:
            # MarkovGloss reaches probabilities too small for single precision, and so may any other parameters.
            single = parameters.model != "gloss" and parameters.tolerance >= TOLERANCE
            self._solver = snapshot.view(_default_solvers)(parameters.system, SINGLE if single else DOUBLE)
        else:
            self._solver = snapshot.view(_other_solvers)(parameters.system)
        self.size, self.dtype = self._spans["Synset"].stop, self._solver.precision.dtype

    def seed(self, reading: Reading) -> Seed:
        """A word's restart distribution, weighted so that its parts have their shares on reaching the synsets.

        Mass is lost at each step, so a TokenPOS, being a step nearer, would outweigh a Token of the same share.
        """
        head_start = self._solver.head_start
        return _normalised(
            {self._spans[label].start + row: share * head_start[label] for label, row, share in reading.starts}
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

    def distribution(self, seed: Seed) -> np.ndarray:
        """The seed's whole distribution, in double precision."""
        CANCELLATION.get().check()
        return self._solver.solve([seed], self.parameters).write(0, np.zeros(self.size))

    def distributions(self, seeds: Iterable[Seed]) -> Iterator[np.ndarray]:
        """The `distribution` of each seed, or NaNs for an empty one. Later ones are solved while the caller reads.

        A whole distribution is mostly zeros, so each is made only when its turn comes, in memory that others have left.
        """
        seeds = iter(seeds)
        blocks = iter(lambda: list(islice(seeds, self._solver.width)), [])
        solved = ahead(lambda block: (block, self._solver.solve(block, self.parameters)), blocks, _MOST_BLOCKS_AT_ONCE)
        for block, solution in solved:
            CANCELLATION.get().check()
            for lane, seed in enumerate(block):
                yield solution.write(lane, np.zeros(self.size)) if seed else np.full(self.size, np.nan)

    def write(self, seeds: Sequence[Seed], nodes: slice, out: np.ndarray) -> None:
        """Put each seed's distribution over these nodes alone, renormalised, in a row of `out`, which holds zeros."""
        width, cancellation = self._solver.width, CANCELLATION.get()

        def blocks(first: int, last: int) -> None:
            for start in range(first * width, last * width, width):
                cancellation.check()
                solution = self._solver.solve(seeds[start : start + width], self.parameters, nodes)
                for lane, row in enumerate(out[start : start + width]):
                    solution.write(lane, row)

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
