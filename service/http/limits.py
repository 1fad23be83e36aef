"""How much one request may ask for, and which parameters it may set."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from lexwalk.checks import number
from lexwalk.errors import InputError, LimitError
from lexwalk.relatedness.measures import MEASURES, Measure

LARGEST_BODY = 4_000_000
LONGEST_TEXT = 10_000
MOST_PAIRS = 50_000
MOST_TEXTS = 10_000
MOST_CORRECTED = 1_000
MOST_RESULTS = 1_000
MOST_MIXED = 50

SETTABLE = frozenset(
    "alpha beta gamma delta semantic_threshold order_threshold simulate_root smoothing "
    "negation opposite degree number name roles nodes normalisation edge_weights return_probability tolerance".split()
)
"""A parameter stays closed to callers until it is listed here, since some name a file or a download."""
_LEAST = {"return_probability": 0.05, "tolerance": 1e-9}
"""Below these, a walk takes too many steps."""


@dataclass(frozen=True)
class Limits:
    """The most that one request may ask of a measure."""

    pairs: int
    cells: int
    """Of a matrix."""
    items: int
    """Rows and columns together, or the words of a vocabulary."""
    area: int | None = None
    """The sum, over the pairs of texts, of the one's length times the other's. Comparing takes that long."""


_QUICK = Limits(MOST_PAIRS, 250_000, 10_000)
_SLOW = Limits(2_000, 10_000, 2_000)
_WALK = Limits(100, 2_500, 200)
_ALIGN = Limits(MOST_TEXTS, 250_000, MOST_TEXTS, 4 * 10**9)
_SLOW_TEXT = Limits(1_000, 2_500, 1_000, LONGEST_TEXT**2)


def limits_of(name: str) -> Limits:
    if MEASURES[name].kind == "sentence":
        return _ALIGN if name == "align" else _SLOW_TEXT
    if MEASURES[name].scorer.startswith("walks.exact."):
        return _WALK
    return _SLOW if name in ("hybrid", "lesk", "gloss-vectors") else _QUICK


def is_quick(name: str) -> bool:
    """Whether a few pairs take no more than milliseconds."""
    return limits_of(name) in (_QUICK, _ALIGN)


def allowed(parameters: Mapping[str, Any]) -> Mapping[str, Any]:
    if closed := parameters.keys() - SETTABLE:
        raise InputError(f"The parameter {min(closed)!r:.80} cannot be set over HTTP. /measures lists those that can.")
    for name in parameters.keys() & _LEAST:
        number(name, parameters[name], _LEAST[name], 1)
    return parameters


def check_pairs(measure: Measure, pairs: Sequence[Any]) -> None:
    limits = limits_of(measure.name)
    at_most(limits.pairs, len(pairs), f"pairs under {measure.name}")
    if limits.area:
        check_area(measure.name, sum(length(pair[:1]) * length(pair[1:]) for pair in pairs if pair))


def check_matrix(measure: Measure, rows: Sequence[Any], columns: Sequence[Any] | None) -> None:
    limits, across = limits_of(measure.name), rows if columns is None else columns
    at_most(limits.items, len(rows) + len(columns or ()), f"rows and columns under {measure.name}")
    at_most(limits.cells, len(rows) * len(across), f"cells under {measure.name}")
    check_area(measure.name, length(rows) * length(across))


def check_area(name: str, area: int) -> None:
    if most := limits_of(name).area:
        at_most(most, area, f"pairs of characters to compare under {name}")


def length(texts: Sequence[Any]) -> int:
    return sum(len(text) for text in texts if text)


def at_most(most: int, count: int, what: str) -> None:
    if count > most:
        raise LimitError(f"A request has at most {most:,} {what}, and this one has {count:,}. Send it in parts.")
