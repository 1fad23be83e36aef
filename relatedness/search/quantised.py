"""Unit vectors at one byte a dimension, which makes a scan four times as fast. A cosine is off by about 0.001."""

import numpy as np

from lexwalk.relatedness.compiled import in_parallel, kernel
from lexwalk.relatedness.search.growing import Growing

_SCALE = 400
"""A value above 127 / 400 is clipped. Hardly any is, with hundreds of dimensions."""
_QUERY_SCALE = 8192
_ROWS_PER_THREAD = 50_000


class Quantised(Growing):
    @classmethod
    def of(cls, stored: np.ndarray | None, size: int, width: int) -> "Quantised":
        rows = np.empty((0, width), np.int8) if stored is None else stored
        if (rows.shape, rows.dtype) != ((size, width), np.int8):
            raise ValueError("The vectors do not fit the texts.")
        return cls(rows)

    def add(self, vectors: np.ndarray) -> None:
        self.extend(np.rint(unit(vectors) * _SCALE).clip(-127, 127).astype(np.int8))

    def vectors(self, rows: np.ndarray | int) -> np.ndarray:
        return self.rows[rows] / np.float32(_SCALE)

    def products(self, vector: np.ndarray) -> np.ndarray:
        """Of each row with a vector whose length is about 1 at most."""
        query, sums = np.rint(vector * _QUERY_SCALE).astype(np.int16), np.empty(len(self), np.float32)
        in_parallel(
            lambda start, stop: _scan(self.rows[start:stop], query, sums[start:stop]), len(self), _ROWS_PER_THREAD
        )
        return sums / np.float32(_SCALE * _QUERY_SCALE)


def unit(vectors: np.ndarray) -> np.ndarray:
    """A vector of zeros stays so."""
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), np.float32(1e-12))


@kernel
def _scan(rows: np.ndarray, query: np.ndarray, sums: np.ndarray) -> None:
    for row in range(len(rows)):
        total = np.int32(0)
        for at in range(len(query)):
            total = np.int32(total + np.int32(rows[row, at]) * np.int32(query[at]))  # 32 bits, for SIMD
        sums[row] = total
