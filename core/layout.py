"""Results laid out for a terminal."""

from collections.abc import Iterable, Sequence
from typing import Any


def figure(value: float) -> str:
    """Three decimals, unless they would show a score as none.

    >>> figure(0.5), figure(0.0), figure(0.0000234)
    ('0.500', '0.000', '2.3e-05')
    """
    return f"{value:.1e}" if 0 < abs(value) < 0.001 else f"{value:.3f}"


def aligned(rows: Iterable[Sequence[Any]], header: Sequence[str] = ()) -> str:
    """Rows in columns.

    >>> print(aligned([("coast", 0.5), ("seashore", 1.0)]))
    coast     0.500
    seashore  1.000
    """
    cells = [[figure(cell) if isinstance(cell, float) else str(cell) for cell in row] for row in rows]
    lines = [list(header), *cells] if header else cells
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)
