"""The MODEL-MEASURE scorers: two words' exact walks, compared."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from functools import partial
from typing import ClassVar

import numpy as np

from lexwalk.checks import number
from lexwalk.relatedness.compiled import in_parallel
from lexwalk.relatedness.lexicon.lexicon import Word
from lexwalk.relatedness.lexicon.readings import Reading
from lexwalk.relatedness.scorer import WordScorer
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.relatedness.walks.exact import overlaps
from lexwalk.relatedness.walks.exact.divergences import ALPHA, GAMMA
from lexwalk.relatedness.walks.exact.nodes import Nodes
from lexwalk.relatedness.walks.exact.parameters import (
    MAX_ITERATIONS,
    NAMES,
    NORMALISATION,
    RETURN_PROBABILITY,
    TOLERANCE,
    EdgeWeights,
    Parameters,
    one_of,
)
from lexwalk.relatedness.walks.exact.solver import Seed
from lexwalk.relatedness.walks.exact.walker import Walker, read_seed
from lexwalk.relatedness.walks.schedule import rounds
from lexwalk.relatedness.walks.shares import Shares

MEMORY = 512 * 2**20
"""The bytes of distributions that one call holds at a time."""

MATRIX_SIDE = 2000
"""A matrix is scored by squares of this many words a side."""

_TILE = 32
"""Pairs are summed by squares of this many words a side."""


@dataclass(eq=False)
class _WalkScorer(WordScorer):
    snapshot: Snapshot
    model: str
    _: KW_ONLY
    nodes: str = "synsets"
    return_probability: float = RETURN_PROBABILITY
    edge_weights: EdgeWeights | None = None
    normalisation: str = NORMALISATION
    tolerance: float = TOLERANCE
    max_iterations: int = MAX_ITERATIONS

    TERM: ClassVar[int]

    def __post_init__(self) -> None:
        super().__init__(self.snapshot)
        self._setting, self._nodes = self._checked_setting(), self.snapshot.view(Nodes)
        synsets_only = one_of("nodes", self.nodes, ("synsets", "all")) == "synsets"
        self._compared = self._nodes.synsets if synsets_only else slice(0, len(self._nodes))
        # The solver is fetched for each call, so that scorers which are kept do not keep solvers alive.
        self._walker = partial(
            Walker, self.snapshot, Parameters.of(self.model, {key: getattr(self, key) for key in NAMES})
        )
        self._walker()  # An unknown edge type is an error now, not at the first score.

    def _checked_setting(self) -> float:
        """The parameter of TERM, if it has one."""
        return 0.0

    @abstractmethod
    def _score(self, between: np.ndarray, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """From the sums of TERM over a pair, and over each of the two with itself."""

    def prepare(self, item: Word) -> Reading:
        return read_seed(self.lexicon, item)

    def pairs(self, items: Sequence[Reading], left: np.ndarray, right: np.ndarray) -> np.ndarray:
        walker, distinct = self._walker(), dict[Seed, int]()
        word = np.array([distinct.setdefault(walker.seed(item), len(distinct)) for item in items], np.int64)
        low, high = np.minimum(word[left], word[right]), np.maximum(word[left], word[right])
        differ, scores = low != high, np.ones(len(left))
        if differ.any():
            keys, repeats = np.unique((low * len(distinct) + high)[differ], return_inverse=True)
            scores[differ] = self._distinct_pairs(walker, list(distinct), *np.divmod(keys, len(distinct)))[repeats]
        return scores

    def matrix(self, rows: Sequence[Reading], columns: Sequence[Reading]) -> np.ndarray:
        # A square block needs the fewest walks for its pairs. In a symmetric matrix, only the upper blocks are scored.
        scores, side = np.empty((len(rows), len(columns))), MATRIX_SIDE
        mirrored = len(rows) == len(columns) and all(a.starts == b.starts for a, b in zip(rows, columns, strict=True))
        for top in range(0, len(rows), side):
            for start in range(top if mirrored else 0, len(columns), side):
                down, across = slice(top, top + side), slice(start, start + side)
                height, width = scores[down, across].shape
                left, right = np.divmod(np.arange(height * width), width)
                square = self.pairs([*rows[down], *columns[across]], left, height + right).reshape(height, width)
                scores[down, across] = square
                if mirrored:
                    scores[across, down] = square.T
        return scores

    def why_not(self, first: Reading, second: Reading) -> str:
        return f"The walk from {first.text} or {second.text} reaches no synset. Give AS_POS and SENSE a weight above 0."

    def _distinct_pairs(self, walker: Walker, seeds: list[Seed], left: np.ndarray, right: np.ndarray) -> np.ndarray:
        width, keeps_logs = self._compared.stop - self._compared.start, self.TERM == overlaps.LOG_RATIO
        capacity = min(len(seeds), max(4, MEMORY // (width * walker.dtype().itemsize * (1 + keeps_logs))))
        rows = np.empty((capacity, width), walker.dtype)
        logs = np.empty_like(rows) if keeps_logs else rows
        own, scores = np.empty(capacity), np.empty(len(left))
        for words, first_row, pairs, a, b in rounds(left, right, capacity):
            new = slice(first_row, first_row + len(words))
            rows[new] = 0
            walker.write([seeds[word] for word in words], self._compared, rows[new])
            if keeps_logs:
                with np.errstate(divide="ignore"):
                    np.log2(rows[new], out=logs[new])
            themselves = np.arange(new.start, new.stop)
            own[new] = np.where(rows[new].max(axis=1) > 0, self._sums(rows, logs, themselves, themselves), np.nan)
            between = np.where(np.isnan(own[a] + own[b]), np.nan, self._sums(rows, logs, a, b))
            scores[pairs] = np.clip(self._score(between, own[a], own[b]), 0, 1)
        return scores

    def _sums(self, rows: np.ndarray, logs: np.ndarray, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        order, sums = np.lexsort((right // _TILE, left // _TILE)), np.empty(len(left))

        def part(start: int, stop: int) -> None:
            for first in range(start, stop, _TILE**2):
                tile = order[first : min(first + _TILE**2, stop)]
                sums[tile] = overlaps.sums(self.TERM, self._setting, rows, logs, left[tile], right[tile])

        in_parallel(part, len(left), _TILE)
        return sums


class Cosine(_WalkScorer):
    TERM = overlaps.PRODUCT

    def _score(self, between: np.ndarray, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        return between / np.sqrt(first * second)

    def shares(self, first: Reading, second: Reading) -> Shares:
        walker = self._walker()
        rows = np.zeros((2, self._compared.stop - self._compared.start), walker.dtype)
        walker.write([walker.seed(first), walker.seed(second)], self._compared, rows)
        p, q = rows.astype(float)
        terms = p * q / (np.sqrt((p @ p) * (q @ q)) or 1)
        at_words, at_synsets = np.split(terms, [self._nodes.synsets.start - self._compared.start])
        synsets = np.argsort(-at_synsets, kind="stable")[: np.count_nonzero(at_synsets)]
        others = {"words that both walks visit": float(at_words.sum())} if at_words.any() else {}
        return Shares(synsets, at_synsets[synsets], others)


class Jaccard(_WalkScorer):
    TERM = overlaps.MINIMUM

    def _score(self, between: np.ndarray, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        return between / (first + second - between)


class _Mixing(_WalkScorer):
    """A divergence from a mixture: the cross-entropy with it, less the distributions' own entropy."""

    def _score(self, between: np.ndarray, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        return np.exp2(((first + second) / 2 - between) / 2)


class JensenShannon(_Mixing):
    TERM = overlaps.MEAN_ENTROPY


@dataclass(eq=False, kw_only=True)
class Skew(_Mixing):
    alpha: float = ALPHA

    TERM = overlaps.SKEWED_ENTROPY

    def _checked_setting(self) -> float:
        return number("alpha", self.alpha, 0, 1, strictly=True)


@dataclass(eq=False, kw_only=True)
class ZeroKL(_WalkScorer):
    gamma: float = GAMMA

    TERM = overlaps.LOG_RATIO

    def _checked_setting(self) -> float:
        return number("gamma", self.gamma)

    def _score(self, between: np.ndarray, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        return np.exp2(-between / 2)
