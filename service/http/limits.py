"""How much one request may ask for, and which parameters it may set."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from lexwalk.checks import number
from lexwalk.errors import InputError, LimitError
from lexwalk.relatedness.measures import Entry, Measure

LARGEST_BODY = 4_000_000
LONGEST_TEXT = 10_000
MOST_PAIRS = 50_000
MOST_TEXTS = 10_000
MOST_CORRECTED = 1_000
MOST_RESULTS = 1_000
MOST_QUERIES = 1_000
MOST_EXAMPLES = 2_000
MOST_MIXED = 50
REQUEST_SECONDS = 30
"""To send a whole request."""

_TRIED_BY_DEDUPE = 16
_PAIRS_IN_A_QUERY = 20
"""A query takes about as long as this many pairs."""
_MOST_QUERY_CHARACTERS = 100_000

Arguments = dict[str, Any]
"""A request's values, as the client's method takes them."""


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


_BY_COST = {
    ("word", "light"): Limits(MOST_PAIRS, 250_000, 10_000),
    ("word", "heavy"): Limits(2_000, 10_000, 2_000),
    ("word", "walk"): Limits(100, 2_500, 200),
    ("sentence", "light"): Limits(MOST_TEXTS, 250_000, MOST_TEXTS, 4 * 10**9),
    ("sentence", "heavy"): Limits(1_000, 2_500, 1_000, LONGEST_TEXT**2),
}


def limits_of(name: str) -> Limits:
    entry = Measure.of(name).entry
    return _BY_COST[entry.kind, entry.cost]


def allowed(entry: Entry, parameters: dict[str, Any]) -> dict[str, Any]:
    if closed := parameters.keys() & entry.private:
        raise InputError(f"The parameter {min(closed)!r} cannot be set over HTTP. /measures lists those that can.")
    for name in parameters.keys() & entry.floors:
        number(name, parameters[name], entry.floors[name], 1)
    return parameters


def of_pairs(arguments: Arguments) -> int:
    """Like each `of_` function, check a request's size, and return the number of pairs that it scores."""
    name, pairs = arguments["measure"].name, arguments["pairs"]
    _at_most(limits_of(name).pairs, len(pairs), f"pairs under {name}")
    if arguments.get("correct"):
        _at_most(MOST_CORRECTED, len(pairs), "pairs to correct")
    _check_area(name, (len(pair[0] or "") * len(pair[1] or "") for pair in pairs if pair))
    return len(pairs)


def of_verdicts(arguments: Arguments) -> int:
    return of_pairs(arguments | {"measure": Measure("align")})


def of_matrix(arguments: Arguments) -> int:
    name, rows, columns = arguments["measure"].name, arguments["rows"], arguments["columns"]
    limits, across = limits_of(name), rows if columns is None else columns
    _at_most(limits.items, len(rows) + len(columns or ()), f"rows and columns under {name}")
    _at_most(limits.cells, len(rows) * len(across), f"cells under {name}")
    _check_area(name, [characters(rows) * characters(across)])
    return len(rows) * len(across)


def of_search(arguments: Arguments) -> int:
    name, words = arguments["measure"].name, len(arguments.get("vocabulary") or ())
    _at_most(limits_of(name).items, words, f"vocabulary words under {name}")
    return words


def of_rank(arguments: Arguments) -> int:
    measure, texts = Measure.of(arguments["measure"], "search"), arguments.get("texts") or []
    queries = arguments["queries"] if "queries" in arguments else [arguments["query"]]
    _at_most(MOST_TEXTS, len(queries) * arguments.get("k", 1), "hits")
    _at_most(_MOST_QUERY_CHARACTERS, characters(queries), "characters of queries")
    _at_most(_BY_COST["sentence", measure.entry.cost].items, len(texts), f"texts under {measure.name}")
    if measure.kind == "sentence":
        _check_area(measure.name, [characters(queries) * characters(texts)])
    return len(texts) + _PAIRS_IN_A_QUERY * len(queries)


def of_classify(arguments: Arguments) -> int:
    measure = Measure.of(arguments["measure"], "search")
    count = len(arguments["texts"]) + len(arguments["examples"] or ())
    _at_most(_BY_COST["sentence", measure.entry.cost].items, count, f"texts and examples under {measure.name}")
    return count


def of_dedupe(arguments: Arguments) -> int:
    texts = arguments["texts"]
    _check_area("align", (min(len(texts), _TRIED_BY_DEDUPE) * len(text or "") ** 2 for text in texts))
    return len(texts)


def characters(value: Any) -> int:
    """The length of all the text in a value. Of a mixture, that is its words."""
    if isinstance(value, str):
        return len(value)
    return sum(map(characters, value)) if isinstance(value, list | tuple | dict) else 0


def _check_area(name: str, areas: Iterable[int]) -> None:
    if most := limits_of(name).area:
        _at_most(most, sum(areas), f"pairs of characters to compare under {name}")


def _at_most(most: int, count: int, what: str) -> None:
    if count > most:
        raise LimitError(f"A request has at most {most:,} {what}, and this one has {count:,}. Send it in parts.")
