"""Dates and weekdays, and ranges of them or of times."""

import re

from lexwalk.relatedness.reading.values.amounts import rank
from lexwalk.relatedness.reading.values.quantities import range_end
from lexwalk.relatedness.reading.values.times import HALVES, HOURS, clock, clock_time
from lexwalk.relatedness.reading.values.value import Line, Value, number

_MONTH_NAMES = "january february march april may june july august september october november december".split()
_DAY_NAMES = "monday tuesday wednesday thursday friday saturday sunday".split()
_MONTHS = {form: n for n, name in enumerate(_MONTH_NAMES, 1) for form in (name, name[:3])} | {"sept": 9}
_WEEKDAYS = {form: name for name in _DAY_NAMES for form in (name, name[:3], f"{name}s")}
_WEEKDAYS |= {"tues": "tuesday", "weds": "wednesday", "thur": "thursday", "thurs": "thursday"}
DATE_WORDS = frozenset([*_MONTHS, *_WEEKDAYS, *HOURS])

_ALSO_WORDS = frozenset("may march august jan mar dec sep sat sun wed mon".split())
_BEFORE_DATES = frozenset("in on by from to until till since before after during next last this every each of".split())
_NUMERIC = re.compile(r"(\d{1,4})([-/.])(\d\d?)\2(\d{1,4})")


def moment(line: Line, at: int) -> Value | None:
    """A date, a weekday or a time, or a range of them such as Mon-Fri."""
    for read in (clock_time, _numeric_date, _named_date, _weekday):
        if first := read(line, at):
            end = range_end(line, at, first.stop)
            if end and (last := read(line, end) or _last_day(line, first, end)):
                return _range(first, last)
            return first
    return _short_range(line, at) if line.forms[at].isdecimal() and len(line.forms[at]) <= 2 else None


def _range(first: Value, last: Value) -> Value:
    key = f"{first.key}..{last.key}"
    return first._replace(stop=last.stop, key=key, other_key=key)


def _last_day(line: Line, first: Value, at: int) -> Value | None:
    """The 5 of "May 3-5"."""
    day = _day(line, at) if line.dashed(at) and first.words in _MONTH_NAMES and first.key[-1] != "-" else None
    return day and first._replace(stop=day[1], key=f"{first.key.rpartition('-')[0]}-{day[0]}")


def _short_range(line: Line, at: int) -> Value | None:
    """A range whose first end leaves out what the second says: 9-5pm, 3-5 May."""
    if not (end := range_end(line, at, at + 1)):
        return None
    first = int(line.forms[at])
    if (last := clock_time(line, end)) and line.forms[last.stop - 1] in HALVES and 1 <= first <= 12:
        hour = int(last.magnitude // 3600)
        return _range(clock(at, end, (hour - (hour - first) % 12) % 24, 0), last)
    if line.tags[end] == "CD" and (last := _named_date(line, end)):
        return _range(last._replace(start=at, key=f"{last.key.rpartition('-')[0]}-{first}"), last)
    return None


def _date(start: int, stop: int, year: int | None, month: int, day: int | None) -> Value:
    return number(start, stop, "date", f"{year or ''}-{month}-{day or ''}")


def _numeric_date(line: Line, at: int) -> Value | None:
    stop = at + 3 if line.dashed(at + 1) and line.dashed(at + 2) else at + 1
    if not (match := _NUMERIC.fullmatch("-".join(line.forms[at:stop]))):
        return None
    first, second, third = int(match[1]), int(match[3]), int(match[4])
    if len(match[1]) == 4:
        # 2024.3.7 is more often a version.
        is_date = 1 <= second <= 12 and 1 <= third <= 31 and (match[2] != "." or len(match[0]) == 10)
        return _date(at, stop, first, second, third) if is_date else None
    month, day = sorted((first, second))
    if not (1 <= month <= 12 and day <= 31) or (len(match[4]) != 4 and match[2] != "/"):
        return None
    if len(match[4]) == 4 and (day > 12 or day == month):
        return _date(at, stop, third, month, day)
    return number(at, stop, "date", f"written {match[0]}")


def _named_date(line: Line, at: int) -> Value | None:
    year = None
    if month := _MONTHS.get(line.forms[at]):
        place, after = at, at + 1 + line.says(at + 1, "the")
        abbreviated = line.marks[after] == "." and line.forms[at] not in _MONTH_NAMES
        day, stop = (_day(line, after) if abbreviated or not line.marks[after] else None) or (None, at + 1)
    elif found := _day(line, at):
        day, place = found[0], found[1] + line.says(found[1], "of")
        if not (month := _MONTHS.get(line.next(place))):
            return None
        stop = place + 1
    else:
        return None
    after = stop + line.says(stop, "of")
    if line.marks[after] in ("", ",", ".", ".,") and re.fullmatch(r"(?:1[5-9]|2[01])\d\d", line.forms[after]):
        ends_sentence = line.marks[after] == "." and (after != place + 1 or line.forms[place] in _MONTH_NAMES)
        year, stop = (None, stop) if ends_sentence else (int(line.forms[after]), after + 1)
    if line.forms[place] in _ALSO_WORDS and not year:
        capital, led = line.texts[place][0].isupper(), line.forms[at - 1] in _BEFORE_DATES
        if line.forms[place] == "may" and not capital and line.tags[place + 1] in ("VB", "RB") and not line.ends(stop):
            return None
        in_digits = any(form[0].isdecimal() for form in line.forms[at:stop])
        if not (in_digits or (capital and (led or day)) or (led and line.ends(stop))):
            return None
    return _date(at, stop, year, month, day)._replace(words=_MONTH_NAMES[month - 1])


def _day(line: Line, at: int) -> tuple[int, int] | None:
    form = line.forms[at]
    found = (int(form), at + 1) if form.isdecimal() and len(form) <= 2 else rank(line, at)
    return found if found and 1 <= found[0] <= 31 else None


def _weekday(line: Line, at: int) -> Value | None:
    every = line.forms[at] in ("every", "each")
    place = at + every
    if not (name := _WEEKDAYS.get(line.next(place) if every else line.forms[at])):
        return None
    if line.forms[place] in _ALSO_WORDS:
        dated = line.forms[place + 1] in _WEEKDAYS or line.forms[place + 2] in DATE_WORDS or line.dashed(place)
        led = line.forms[place - 1] in _BEFORE_DATES and line.forms[place - 1] not in ("in", "of")
        if not (line.texts[place][0].isupper() and (led or dated or line.tags[place + 1] == "CD")):
            return None
    repeated = every or line.forms[place] == f"{name}s"
    return number(at, place + 1, "weekday", "every " * repeated + name, words=name)
