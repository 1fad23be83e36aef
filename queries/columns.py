"""Checks the values that come from Neo4j, where people may have edited them, against the schema."""

from collections.abc import Callable, Mapping
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from lexwalk.errors import InvalidGraphError
from lexwalk.schema import PARTS_OF_SPEECH, Property


class _Type(NamedTuple):
    description: str
    allowed: set[type]
    items: set[type] | None = None


_TYPES = {
    "string": _Type("text", {str}),
    "float": _Type("a number", {float, int}),
    "int": _Type("a whole number", {int}),
    "string[]": _Type("a list of texts", {list, tuple}, {str}),
    "int[]": _Type("a list of whole numbers", {list, tuple}, {int}),
}
_RANGES = {"value": (-1, 1), "level": (-2, 2), "score": (0, 1)}
_OTHER_RANGES = {"float": (0, 1e12), "int": (0, 2**31 - 1)}
"""Sums and products of weights must stay within 32-bit floats."""


def invalid(element: str, fault: str) -> InvalidGraphError:
    return InvalidGraphError(
        f"The graph cannot be exported: {element} {fault}. Correct it with `lexwalk cypher --write` or in Browser. "
        "The snapshot is as it was."
    )


def checked(columns: list[list[Any]], schema: Mapping[str, Property], element: Callable[[int], str]) -> dict[str, Any]:
    """The columns by name, with defaults for absent values. `element` names a row for an error."""
    table = {}
    for (key, (type_name, default)), column in zip(schema.items(), columns, strict=True):
        if None in column:
            if default is None:
                raise invalid(element(column.index(None)), f"has no `{key}`")
            column = [default if value is None else value for value in column]
        rule, fits = _rule(key, type_name)
        if not fits(column):
            row = next(row for row, value in enumerate(column) if not fits([value]))
            raise invalid(element(row), f"has `{key}` {column[row]!r:.80}, which must be {rule}")
        table[key] = column
    return table


def _rule(key: str, type_name: str) -> tuple[str, Callable[[list[Any]], bool]]:
    """What a column's values must be, in words and as a test of many at once."""
    description, allowed, items = _TYPES[type_name]

    def typed(values: list[Any]) -> bool:
        return set(map(type, values)) <= allowed and (not items or set(map(type, chain(*values))) <= items)

    if key == "pos":
        return f"one of {', '.join(PARTS_OF_SPEECH)}", lambda values: typed(values) and {*values} <= {*PARTS_OF_SPEECH}
    if type_name not in _OTHER_RANGES:
        return description, typed
    low, high = _RANGES.get(key, _OTHER_RANGES[type_name])

    def in_range(values: list[Any]) -> bool:
        numbers = np.array(values, np.float64)
        return bool(np.all((numbers >= low) & (numbers <= high)))

    return f"{description} from {low:,.0f} to {high:,.0f}", lambda values: typed(values) and in_range(values)
