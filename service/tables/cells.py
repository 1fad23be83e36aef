"""Values as the text of a cell."""

import math
import re
from decimal import Decimal
from typing import Any, NamedTuple

import orjson

from lexwalk.service.tables.formats import is_number

_FORMULA = re.compile(r'[\t\r]|[\s"]*[=+\-@]')


class Structured(NamedTuple):
    """An added cell with two forms: `data` for JSON, and `text` for every other format."""

    data: Any
    text: str


def spreadsheet_cell(value: Any) -> str:
    """A value as text. An apostrophe goes before text that a spreadsheet would run as a formula.

    >>> [spreadsheet_cell(value) for value in ("=1+1", "-ing", "-0.5", "007", float("nan"))]
    ["'=1+1", "'-ing", '-0.5', '007', '']
    """
    if isinstance(value, str):
        return f"'{value}" if _FORMULA.match(value) and not is_number(value) else value
    if isinstance(value, float):
        return "" if math.isnan(value) else repr(float(value))
    return "" if value is None else to_json(value)


def to_json(value: Any) -> str:
    try:
        return orjson.dumps(value, option=orjson.OPT_SERIALIZE_NUMPY).decode()
    except TypeError:
        return orjson.dumps(_exact(value)).decode()


def _exact(value: Any) -> Any:
    """Decimals and integers past 64 bits, digit for digit."""
    if isinstance(value, dict):
        return {key: _exact(each) for key, each in value.items()}
    if isinstance(value, list):
        return list(map(_exact, value))
    return orjson.Fragment(str(value)) if type(value) in (Decimal, int) else value
