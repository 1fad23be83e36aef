"""The values of numbers, in digits or in words."""

import re
from collections.abc import Sequence

_UNITS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_SMALL = {word: i for i, word in enumerate(_UNITS.split())} | {word: 10 * i for i, word in enumerate(_TENS, 2)}
_MULTIPLIERS = {"dozen": 12, "hundred": 100, "thousand": 1e3, "million": 1e6, "billion": 1e9, "trillion": 1e12}
_MULTIPLIERS |= {"mln": 1e6, "bn": 1e9, "bln": 1e9}
_FRACTIONS = {f"{a}{slash}{b}": a / b for a, b in ((1, 2), (1, 3), (2, 3), (1, 4), (3, 4)) for slash in "/\u2044"}
"""Only the usual ones, since 9/11 and 3/6 are more often dates."""
_DIGITS = re.compile(r"[-+]?(?:\d{1,3}(?:,\d{3})+|\d*)(?:\.\d+)?")
_LONGEST_NUMBER = 15
"""A float cannot tell longer runs of digits apart, so they are compared as written."""

_FIRST_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth "
    "sixteenth seventeenth eighteenth nineteenth"
).split()
ORDINALS = {word: f"{n}{('st', 'nd', 'rd', 'th')[min(n, 4) - 1]}" for n, word in enumerate(_FIRST_ORDINALS, 1)}
"""Each as it is written in digits, up to 99th."""
ORDINALS |= {f"{ten[:-1]}ieth": f"{n}0th" for n, ten in enumerate(_TENS, 2)}
ORDINALS |= {f"{ten}-{unit}": f"{n}{ORDINALS[unit]}" for n, ten in enumerate(_TENS, 2) for unit in _FIRST_ORDINALS[:9]}


def number_value(form: str) -> float | None:
    """What a word stands for, if it is a number.

    >>> number_value("1,000.5"), number_value("twelve"), number_value("10:30")
    (1000.5, 12.0, None)
    """
    if form in _FRACTIONS:
        return round(_FRACTIONS[form], 9)
    if form[-1] == "k" and form[-2:-1].isdecimal():
        thousands = number_value(form[:-1])
        return thousands and round(1000 * thousands, 9)
    if form[-1].isdecimal():
        return float(form.replace(",", "")) if len(form) <= _LONGEST_NUMBER and _DIGITS.fullmatch(form) else None
    found = _SMALL.get(form, _MULTIPLIERS.get(form))
    return None if found is None else float(found)


def long_number(forms: Sequence[str], marks: Sequence[str], at: int) -> tuple[float, int]:
    """The value of the number that starts at `at`, and where it stops.

    >>> long_number("two hundred and twenty one thousand cats".split(), [""] * 7, 0)
    (221000.0, 6)
    """
    total, group, stop = 0.0, number_value(forms[at]) or 0.0, at + 1
    while stop < len(forms) and not marks[stop]:
        form, before = forms[stop], forms[stop - 1]
        if form in _MULTIPLIERS and group:
            group *= _MULTIPLIERS[form]
            if _MULTIPLIERS[form] > 100:
                total, group = total + group, 0.0
        elif form in _SMALL and (
            before in _MULTIPLIERS or before == "and" or _SMALL[form] < 10 < 20 <= _SMALL.get(before, 0)
        ):
            group += _SMALL[form]
        elif group and list(forms[stop : stop + 3]) == ["and", "a", "half"] and before not in _MULTIPLIERS:
            group, stop = group + 0.5, stop + 2
        elif not (form == "and" and before == "hundred" and stop + 1 < len(forms) and forms[stop + 1] in _SMALL):
            break
        stop += 1
    return round(total + group, 9), stop
