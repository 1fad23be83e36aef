"""The number in a value: digits or words, with its sign and its fraction."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from lexwalk.relatedness.reading.values.value import Line, Value, number
from lexwalk.text.numbers import ORDINALS

PARTS = {"half": 2, "halves": 2} | {
    name + plural: size
    for name, size in {"third": 3, "quarter": 4, "fourth": 4, "fifth": 5, "sixth": 6, "eighth": 8, "tenth": 10}.items()
    for plural in ("", "s")
}
MULTIPLIERS = ("dozen", "hundred", "thousand", "million", "billion", "trillion")
SIGNS = {"minus": "-", "negative": "-", "plus": "+", "-": "-", "\u2212": "-", "±": "±", "+/-": "±", "+-": "±"}

_DECIMAL = re.compile(r"[-+]?(?:[1-9]\d{0,2}(?:,\d{3}){1,9}|\d{0,30})(?:\.\d{1,30})?")
_FRACTION = re.compile(r"(\d{1,2})[/\u2044]([1-9]\d?)")
_ORDINAL = re.compile(r"(\d{1,9})(?:st|nd|rd|th)")
_DIGIT_WORDS = {word: str(n) for n, word in enumerate("zero one two three four five six seven eight nine".split())}
_HALF = Fraction(1, 2)
_parsed = lru_cache(10_000)(Fraction)


class Amount(NamedTuple):
    stop: int
    size: Fraction
    written: str
    """What it equals when it has no unit. The zeros of "3.10" and "02134" are kept."""


def plain(size: Fraction) -> str:
    """
    >>> plain(Fraction(5)), plain(Fraction(5, 2)), plain(Fraction(1, 3))
    ('5', '2.5', '1/3')
    """
    if size.denominator == 1:
        return str(size.numerator)
    decimal = repr(float(size))
    return decimal if Fraction(decimal) == size else str(size)


def amount(line: Line, at: int) -> Amount | None:
    """The number that starts at `at`. A sign counts only where it cannot be an operator."""
    sign = SIGNS.get(line.forms[at])
    if not sign:
        return _unsigned(line, at)
    if follows_operand(line, at) or line.ends(at + 1) or not (found := _unsigned(line, at + 1)):
        return None
    if found.written[0] in "+-" or (line.texts[at] == "Plus" and at):
        return None
    return Amount(found.stop, -found.size if sign == "-" else found.size, sign + found.written)


def follows_operand(line: Line, at: int) -> bool:
    before = line.forms[at - 1]
    operand = line.tags[at - 1] == "CD" or before == "percent" or (len(before) == 1 and before.isalnum())
    return line.marks[at] == ")" or (operand and not line.marks[at])


def rank(line: Line, at: int) -> tuple[int, int] | None:
    """The ordinal at `at`, and where it stops."""
    form, stop = line.forms[at], at + 1
    if (both := f"{form}-{line.next(stop)}") in ORDINALS and line.forms[stop] != "second":  # a thirty second wait
        form, stop = both, stop + 1
    match = _ORDINAL.fullmatch(ORDINALS.get(form, form))
    return (int(match[1]), stop) if match else None


def ordinal(line: Line, at: int) -> Value | None:
    found = rank(line, at)
    return found and number(at, found[1], "ordinal", found[0], found[0])


def _unsigned(line: Line, at: int) -> Amount | None:
    form, after = line.forms[at], line.next(at + 1)
    if form in ("a", "an"):
        if after.partition("_")[0] in MULTIPLIERS:
            return _cardinal(line, at + 1)
        is_part = after == "half" or (after in PARTS and line.says(at + 2, "of"))
        return _exact(at + 2, Fraction(1, PARTS[after])) if is_part else None
    if form == "half":
        whole = _cardinal(line, at + 2) if after == "a" and line.next(at + 2) in MULTIPLIERS else None
        return _exact(whole.stop, whole.size / 2) if whole else _exact(at + 1, _HALF)
    if not (found := _cardinal(line, at)):
        return None
    if found.size.denominator != 1 or not found.written.isdecimal():
        return found
    if after in PARTS and form.isalpha() and (after[-1] == "s") == (found.size != 1) and found.size < PARTS[after]:
        return _exact(at + 2, found.size / PARTS[after])
    if (part := _FRACTION.fullmatch(after)) and int(part[1]) < int(part[2]) and _is_fraction(int(part[2])):
        return _exact(at + 2, found.size + Fraction(int(part[1]), int(part[2])))
    if after == "point":
        digits, stop = "", at + 2
        while line.next(stop) in _DIGIT_WORDS and len(digits) < 9:
            digits, stop = digits + _DIGIT_WORDS[line.forms[stop]], stop + 1
        if digits:
            return Amount(stop, Fraction(f"{found.written}.{digits}"), f"{found.written}.{digits}")
    return found


def _cardinal(line: Line, at: int) -> Amount | None:
    if line.tags[at] != "CD":
        return None
    form, value = line.forms[at], line.tokens[at].value
    if form[-1].isdecimal() and _DECIMAL.fullmatch(form):
        written = form.replace(",", "")
        return Amount(at + 1, _parsed(written), "0" + written if written[0] == "." else written)
    if (part := _FRACTION.fullmatch(form)) and int(part[1]) < int(part[2]) and _is_fraction(int(part[2])):
        # Without a unit, 3/8 may be a date or a score.
        found = _exact(at + 1, Fraction(int(part[1]), int(part[2])))
        return found if value is not None or "/" not in form else found._replace(written=form)
    return None if value is None or abs(value) > 1e30 else _exact(at + 1, _parsed(repr(value)))


def _is_fraction(denominator: int) -> bool:
    return denominator in (2, 3, 4, 5, 6, 8, 10, 16, 32, 64)


def _exact(stop: int, size: Fraction) -> Amount:
    return Amount(stop, size, plain(size))
