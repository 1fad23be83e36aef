"""Solves x = seed + (1 - return probability) M x for a few seeds at a time, from the factors of `eliminate`."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexwalk.errors import ConvergenceError
from lexwalk.relatedness.snapshot.columns import Columns
from lexwalk.relatedness.walks.exact import sweeps
from lexwalk.relatedness.walks.exact.parameters import Parameters

Seed = tuple[tuple[int, float], ...]
"""Nodes and their shares."""

_CACHE_LINE = 64
_NARROW = 2
"""The lanes for a word or a pair alone, which then fits a faster cache."""
_WARM_UP = 8
"""Sweeps in which the change may grow, as the walk spreads."""


class Precision(NamedTuple):
    """A type of float, and how its range is used. `floor` times `lightest` does not underflow."""

    dtype: type[np.floating]
    seed_mass: float
    floor: float
    """The least that a node holds once the walk has reached it."""
    lightest: float
    """The least weight of an edge."""


SINGLE, DOUBLE = Precision(np.float32, 1e30, 1e-6, 1e-30), Precision(np.float64, 1e150, 1e-140, 1e-160)


class Solution(NamedTuple):
    """The walks of a few seeds, at the `columns` that any of them can reach: a row of `values` for each."""

    columns: np.ndarray
    values: np.ndarray
    scales: np.ndarray

    def write(self, seed: int, out: np.ndarray) -> np.ndarray:
        """Write a seed's walk, scaled to sum 1, into the zeros of `out`.

        The scaling is the same as sending the walk back to its seed from a dead end, or from "nowhere".
        """
        sweeps.spread(self.values[seed], self.scales[seed], self.columns, out)
        return out


class Solver:
    def __init__(self, factors: Columns, precision: Precision) -> None:
        def matrix(name: str) -> sweeps.Matrix:
            weights = np.maximum(factors[f"{name}_weights"], precision.lightest, dtype=precision.dtype)
            return factors[f"{name}_starts"], factors[f"{name}_nodes"], weights

        self.precision, self.width = precision, _CACHE_LINE // precision.dtype().itemsize
        self._place, self._pivot, self._core = factors["place"], factors["pivot"], int(factors["core"][0])
        self._push, self._pull = matrix("push"), matrix("pull")
        self._has_sources = np.diff(factors["pull_starts"]) > 0
        self._node = np.empty_like(self._place)
        self._node[self._place] = np.arange(len(self._place))

    def solve(self, seeds: Sequence[Seed], parameters: Parameters, nodes: slice = slice(None)) -> Solution:
        """The walks of at most `width` seeds, over these nodes."""
        dtype, seed_mass, floor, _ = self.precision
        lanes = (0,) * (_NARROW if len(seeds) <= _NARROW else self.width)
        x, seeded = _aligned_zeros(len(self._place), len(lanes), dtype), np.zeros(len(self._place), bool)
        for lane, seed in enumerate(seeds):
            for node, share in seed:
                x[self._place[node], lane], seeded[self._place[node]] = max(share * seed_mass, floor), True
        sweeps.push_seeds(self._push, self._pivot, x, seeded, floor, lanes)
        self._solve_core(x, self._core + np.flatnonzero(seeded[self._core :]), parameters, lanes)
        sweeps.substitute_back(self._pull, self._core, x, floor, lanes)
        start, stop, _ = nodes.indices(len(x))
        reached = np.flatnonzero((seeded | self._has_sources) & (self._node >= start) & (self._node < stop))
        values = np.empty((len(seeds), len(reached)), dtype)
        totals = sweeps.by_lane(x, reached.view(np.uintp), values, lanes)
        if not np.isfinite(totals).all():
            raise ConvergenceError("The walk overflowed. Raise return_probability.")
        return Solution(self._node[reached] - np.uint32(start), values, 1 / np.where(totals > 0, totals, 1))

    def _solve_core(self, x: np.ndarray, seeded: np.ndarray, parameters: Parameters, lanes: tuple[int, ...]) -> None:
        """Sweep until every lane has converged. Each stops on its own, so the other seeds do not affect it."""
        b, beta = x[seeded], parameters.return_probability
        relax, previous = np.full(len(lanes), _over_relaxation(parameters), x.dtype), np.inf
        for done in range(parameters.max_iterations):
            change, mass, unsettled = sweeps.sweep(
                self._pull, self._core, x, seeded, b, relax, self.precision.floor, lanes
            )
            if done >= _WARM_UP:
                # Over-relaxation can fail on directed cycles, and plain Gauss-Seidel cannot.
                relax[(change > (1 - beta) * previous) & (relax > 1)] = 1
            # The steps to come shrink by 1 - beta or faster, so they add up to less than change / beta.
            relax[(change <= parameters.tolerance * beta * mass) & (unsettled <= 0)] = 0
            if not relax.any():
                return
            previous = change
        raise ConvergenceError(
            f"The walk did not reach a tolerance of {parameters.tolerance:g} in {parameters.max_iterations:,} "
            "iterations. Raise max_iterations, tolerance or return_probability."
        )


def _over_relaxation(parameters: Parameters) -> float:
    return 1 if parameters.leaks else 1 + 0.3 * (1 - parameters.return_probability) ** 4


def _aligned_zeros(rows: int, width: int, dtype: type[np.floating]) -> np.ndarray:
    """No row crosses a cache line."""
    size = rows * width * dtype().itemsize
    raw = np.zeros(size + _CACHE_LINE, np.uint8)
    start = -raw.ctypes.data % _CACHE_LINE
    return raw[start : start + size].view(dtype).reshape(rows, width)
