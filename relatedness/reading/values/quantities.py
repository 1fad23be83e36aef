"""Numbers with their units: quantities, money, rates, ranges and sizes."""

import re
from fractions import Fraction
from typing import NamedTuple

from lexwalk.relatedness.reading.values.amounts import Amount, amount, follows_operand, plain
from lexwalk.relatedness.reading.values.bounds import bound_after, with_bound
from lexwalk.relatedness.reading.values.units import Unit, Units
from lexwalk.relatedness.reading.values.value import DASHES, Line, Value, number

CURRENCY_CODES = frozenset("usd eur gbp jpy cny inr chf cad aud btc".split())
_CURRENCY_SIGNS = frozenset("$£€¥₹₿")
_DOLLARS = {"US": "usd", "A": "aud", "AU": "aud", "C": "cad", "CA": "cad"}
_SCALES = {"k": 10**3, "m": 10**6, "mn": 10**6, "mm": 10**6, "mil": 10**6, "b": 10**9, "t": 10**12}
_OTHER_UNITS = {"pound": "pound_sterling", "pounds": "pound_sterling", "m": "minute"}
_ALSO_CODES = frozenset("ACFGdgps")
"""Seat 12C, iPhone 5s, 3d. With "d" or "G" the code is the likelier reading."""
_AFTER_INCHES = frozenset("x by wide long tall high deep thick".split())
_COUNTED_WITH_A = frozenset(["mile", "inch", "kilometer", "kilogram", "liter", "gallon", "ounce", "gram"])
_RATES = {("length", "hour"): "speed", ("length", "second"): "speed", ("data", "second"): "data rate"}
_SECONDS = re.compile(r"(\d{1,3}(?:\.\d{1,9})?)s")
_MOST_SIDES = 4


class Quantity(NamedTuple):
    amount: Amount
    """Its `stop` is past the unit."""
    unit: Unit | None = None
    other_unit: Unit | None = None

    @property
    def stop(self) -> int:
        return self.amount.stop

    def until(self, stop: int) -> "Quantity":
        return self._replace(amount=self.amount._replace(stop=stop))

    def key(self, unit: Unit | None) -> str:
        if unit is None:
            return self.amount.written
        sign = self.amount.written[0] if self.amount.written[0] in "+±" else ""
        return f"{sign}{plain(unit.in_base(self.amount.size))}{unit.base}"


class Quantities:
    def __init__(self, units: Units) -> None:
        self._units = units

    def read(self, line: Line, at: int) -> Value | None:
        if not (first := self.single(line, at)):
            return None
        if sides := self._sides(line, first):
            return _value(at, sides, "x")
        if ends := self._range(line, at, first):
            return _value(at, ends, "..")
        if not first.unit:
            stop, bound = bound_after(line, first.stop)  # 4 or more hours
            measured = self._with_unit(line, first.amount, stop) if bound else None
            return with_bound(_value(at, [measured], ""), bound) if measured else _value(at, [first], "")
        value, written = _value(at, [first], ""), "".join(line.texts[at : first.stop])
        if written[-1] not in _ALSO_CODES or not written[:-1].isdecimal() or any(line.gaps[at + 1 : first.stop]):
            return value
        key = f"code {written.lower()}"
        if written[-1] in "dG":
            return Value(at, first.stop, "code", "code", key, value.key, 0.0, "")
        return value._replace(other_key=key)

    def single(self, line: Line, at: int) -> Quantity | None:
        """One number with its unit, if it has one."""
        found = self._price(line, at) or self._measured(line, at)
        if not found or not found.unit:
            return found
        return self._rate(line, self._compound(line, found))

    def _price(self, line: Line, at: int) -> Quantity | None:
        """Money with its currency first: $5M, USD 5, US$5, -$5."""
        negative = line.forms[at] in ("-", "minus") and not follows_operand(line, at)
        at += negative
        dollars = line.texts[at + 1] == "$" and not line.gaps[at + 1] and _DOLLARS.get(line.texts[at])
        at += bool(dollars)
        if line.texts[at] not in _CURRENCY_SIGNS and line.forms[at] not in CURRENCY_CODES:
            return None
        if line.ends(at + 1) or not (found := amount(line, at + 1)):
            return None
        unit, size, stop = self._units.spelled(dollars or line.texts[at]), found.size, found.stop
        if line.next(stop) in _SCALES and (not line.gaps[stop] or line.texts[stop] in ("M", "mil", "mn")):
            size, stop = size * _SCALES[line.forms[stop]], stop + 1
        if line.texts[at] == "$" and line.next(stop) in ("usd", "cad", "aud", "dollars") and line.texts[stop] != "$":
            unit, stop = self._units.spelled(line.forms[stop]), stop + 1
        return Quantity(Amount(stop, -size if negative else size, found.written), unit)

    def _measured(self, line: Line, at: int) -> Quantity | None:
        form = line.forms[at]
        if match := _SECONDS.fullmatch(form):
            return Quantity(Amount(at + 1, Fraction(match[1]), form), self._units.named["second"])
        if form == "half-hour":
            return Quantity(Amount(at + 1, Fraction(1, 2), form), self._units.named["hour"])
        if not (found := amount(line, at)):
            return self._one(line, at) if form in ("a", "an") else None
        stop = found.stop
        if line.texts[stop] == "M" and not line.gaps[stop]:
            found = Amount(stop := stop + 1, found.size * 10**6, plain(found.size * 10**6))
        elif 0 < found.size < 1:  # half an hour, a quarter of a mile
            article = stop + line.says(stop, "of")
            if line.next(article) in ("a", "an") and (whole := self._with_unit(line, found, article + 1)):
                return whole
        return self._with_unit(line, found, stop) or Quantity(found)

    def _one(self, line: Line, at: int) -> Quantity | None:
        """ "An hour" and "a cup of flour", but not "a cup", "a bit" or "a second dose"."""
        found = self._with_unit(line, Amount(at + 1, Fraction(1), "1"), at + 1)
        if not found or not found.unit or len(line.forms[at + 1]) < 3 or line.forms[at + 1][-1] == "s":
            return None
        name, dimension = found.unit.name, found.unit.dimension
        if name == "second":
            return found if line.ends(found.stop) or line.tags[found.stop] in ("IN", "RB", "TO", "CC") else None
        measures = dimension in ("mass", "volume") and line.says(found.stop, "of")
        return found if measures or dimension in ("duration", "money") or name in _COUNTED_WITH_A else None

    def _with_unit(self, line: Line, found: Amount, at: int) -> Quantity | None:
        if line.marks[at] or not (spelled := self._units.at(line, at)):
            return None
        (unit, stop), text, spaced = spelled, line.texts[at], line.gaps[at].isspace()
        if text in _CURRENCY_SIGNS and line.tags[stop] == "CD" and not line.gaps[stop]:
            return None
        if text.lower() == "in" and spaced and not (line.ends(stop) or line.next(stop) in _AFTER_INCHES):
            return None
        if (text in ("p", "d") and (spaced or found.size >= 100)) or (text == "G" and found.size < 10):
            return None
        if line.gaps[at].strip() not in ("", *DASHES):  # the 90's
            return None
        other = self._units.named.get(_OTHER_UNITS.get(text.lower(), "")) if stop == at + 1 else None
        return Quantity(found._replace(stop=stop), unit, other)

    def _compound(self, line: Line, found: Quantity) -> Quantity:
        """1 hour 30 minutes, 5 ft 10 in, an hour and a half."""
        unit, size, stop = found.unit, found.amount.size, found.stop
        assert unit
        last = unit
        if line.says(stop, "and", "a", "half"):
            return found._replace(amount=Amount(stop + 3, size + Fraction(1, 2), found.amount.written))
        while (
            unit.dimension in ("duration", "length", "mass", "money") and size > 0 and size * unit.size % last.size == 0
        ):
            at = stop + line.says(stop, "and")
            if line.marks[at] or line.dashed(at) or not (part := amount(line, at)) or line.marks[part.stop]:
                break
            smaller, end = self._units.at(line, part.stop) or (last, 0)
            if line.texts[part.stop] == "m" and unit.dimension == "duration":
                smaller = self._units.named["minute"]
            is_last = line.ends(part.stop) or line.next(part.stop) in ("tall", "and")
            if last.name == "foot" and at == stop and is_last:  # 6 foot 2
                smaller, end = self._units.named["inch"], part.stop
            if (smaller.dimension, smaller.base) != (unit.dimension, unit.base) or smaller.size >= last.size:
                break
            # "2 kg and 500 g" may be two things, and 1 m and 3 ft are.
            apart = at > stop and unit.dimension in ("length", "mass") and unit.name not in ("foot", "pound")
            if apart or last.size % smaller.size or not 0 < part.size * smaller.size < last.size:
                break
            size, stop, last = size + part.size * smaller.size / unit.size, end, smaller
        return found if stop == found.stop else Quantity(Amount(stop, size, found.amount.written), unit)

    def _rate(self, line: Line, found: Quantity) -> Quantity:
        """mg/kg and miles an hour. Any other "per day" is a period, and a value of its own."""
        unit, stop = found.unit, found.stop
        assert unit
        at = stop if line.gaps[stop] == "/" else stop + 1
        if at > stop and (line.next(stop) not in ("/", "per", "a", "an") or line.marks[at]):
            return found
        if not (spelled := self._units.at(line, at)):
            return found
        per, stop = spelled
        if dimension := _RATES.get((unit.dimension, per.name)):
            return Quantity(found.amount, Unit(unit.name, dimension, unit.size / per.size, "")).until(stop)
        if per.dimension not in ("mass", "volume", "length", "area", "energy", "data") or line.forms[at] == "in":
            return found
        rate = Unit(unit.name, f"{unit.dimension}/{per.dimension}", unit.size / per.size, f"{unit.base}/{per.base}")
        return found if unit.dimension == "temperature" else Quantity(found.amount, rate).until(stop)

    def _sides(self, line: Line, first: Quantity) -> list[Quantity]:
        """10x20 cm. Without a unit, 6 * 7 is a product."""
        sides = [first]
        while len(sides) < _MOST_SIDES and line.next(at := sides[-1].stop) in ("x", "\u00d7", "*", "by"):
            if line.ends(at + 1) or line.forms[at + 1] in ("a", "an") or not (side := self.single(line, at + 1)):
                break
            sides.append(side)
        last, at = sides[-1], first.stop
        if len(sides) == 1:
            return []
        if last.unit and last.unit.dimension == "length":
            return [side if side.unit else last._replace(amount=side.amount) for side in sides]
        crossed = line.forms[at] == "x" or (line.forms[at] == "\u00d7" and not line.gaps[at])
        return sides if crossed and not any(side.unit for side in sides) else []

    def _range(self, line: Line, start: int, first: Quantity) -> list[Quantity]:
        """10-20, 10 to 20 mg, $5-10, between 10 and 20."""
        at = range_end(line, start, first.stop)
        if not at or line.forms[at] in ("a", "an") or not (last := self.single(line, at)):
            return []
        if first.unit and last.unit:
            return [first, last] if first.unit.dimension == last.unit.dimension else []
        if last.unit:
            return [] if line.texts[at] in _CURRENCY_SIGNS else [last._replace(amount=first.amount), last]
        if first.unit:
            priced = line.texts[start] in _CURRENCY_SIGNS and line.dashed(at)
            return [first, first._replace(amount=last.amount)] if priced else []
        return [] if line.forms[first.stop] == "-" else [first, last]


def range_end(line: Line, start: int, stop: int) -> int:
    """Where the second end of a range would start, if the first is from `start` to `stop`. Otherwise 0."""
    if line.dashed(stop) or (line.marks[stop] in DASHES and line.tags[stop - 1] != "CD"):
        return stop
    link = line.next(stop)
    linked = link in DASHES or link in ("to", "through") or (link == "and" and line.forms[start - 1] == "between")
    return stop + 1 if linked and not line.ends(stop + 1) else 0


def _value(start: int, parts: list[Quantity], joiner: str) -> Value:
    last = parts[-1]
    unit, other = last.unit, last.other_unit or last.unit
    dimension = "size" if joiner == "x" else unit.dimension if unit else "count"
    sizes = [part.unit.magnitude(part.amount.size) if part.unit else float(part.amount.size) for part in parts]
    key = joiner.join(part.key(part.unit) for part in parts)
    value = number(start, last.stop, dimension, key, sum(sizes) / len(sizes), unit.words if unit else "")
    if other and other != unit and joiner != "x" and all(part.other_unit == other for part in parts):
        return value._replace(other_key=f"{other.dimension} {joiner.join(part.key(other) for part in parts)}")
    return value
