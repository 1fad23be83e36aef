"""Results laid out for a terminal."""

from collections.abc import Iterable, Sequence
from typing import Any


def aligned(rows: Iterable[Sequence[Any]], header: Sequence[str] = ()) -> str:
    """Rows in columns. Floats get three decimals.

    >>> print(aligned([("coast", 0.5), ("seashore", 1.0)]))
    coast     0.500
    seashore  1.000
    """
    cells = [[f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in row] for row in rows]
    lines = [list(header), *cells] if header else cells
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)
