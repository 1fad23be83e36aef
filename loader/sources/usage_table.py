"""The shipped table of usage links. benchmarks/make_usage_links.py writes it."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

_FILE = Path(__file__).with_name("usage_links.npz")
_STEPS = 100
"""A weight is stored in hundredths."""


class UsageTable(NamedTuple):
    ends: list[str]
    """What links join: a word as such, or one of its senses as a sense key, which lasts across versions of WordNet."""
    start: np.ndarray
    end: np.ndarray
    weight: np.ndarray

    @classmethod
    def of(cls, links: Sequence[tuple[str, str, float]]) -> "UsageTable":
        starts, ends, weights = zip(*sorted(links), strict=True)
        names, places = np.unique([*starts, *ends], return_inverse=True)
        return cls(names.tolist(), places[: len(starts)], places[len(starts) :], np.array(weights))

    @classmethod
    def load(cls, file: Path = _FILE) -> "UsageTable":
        with np.load(file) as stored:
            ends = stored["ends"].tobytes().decode().split("\n")
            return cls(ends, np.repeat(np.arange(len(ends)), stored["links"]), stored["end"], stored["weight"] / _STEPS)

    def save(self, file: Path) -> None:
        np.savez_compressed(
            file,
            ends=np.frombuffer("\n".join(self.ends).encode(), np.uint8),
            links=np.bincount(self.start, minlength=len(self.ends)).astype(np.uint16),
            end=self.end.astype(np.int32),
            weight=np.round(self.weight * _STEPS).astype(np.uint8),
        )
