"""Dates, weekdays and times of day."""

import re
from collections.abc import Callable

from lexwalk.relatedness.reading.values.amounts import rank
from lexwalk.relatedness.reading.values.quantities import range_end
from lexwalk.relatedness.reading.values.value import Line, Value, number

_MONTH_NAMES = "january february march april may june july august september october november december".split()
_DAY_NAMES = "monday tuesday wednesday thursday friday saturday sunday".split()
_MONTHS = {form: n for n, name in enumerate(_MONTH_NAMES, 1) for form in (name, name[:3])} | {"sept": 9}
_WEEKDAYS = {form: name for name in _DAY_NAMES for form in (name, name[:3], f"{name}s")}
_WEEKDAYS |= {"tues": "tuesday", "weds": "wednesday", "thur": "thursday", "thurs": "thursday"}
_HOURS = {"noon": 12, "midday": 12, "midnight": 0}
DATE_WORDS = frozenset([*_MONTHS, *_WEEKDAYS, *_HOURS])

_ALSO_WORDS = frozenset("may march august jan mar dec sep sat sun wed mon".split())
_BEFORE_DATES = frozenset("in on by from to until till since before after during next last this every each of".split())
_NUMERIC = re.compile(r"(\d{1,4})([-/.])(\d\d?)\2(\d{1,4})")
_CLOCK = re.compile(r"(\d\d?)(?:[:.]([0-5]\d)(?::([0-5]\d(?:\.\d{1,9})?))?)?")
_HALVES = {"a.m.": 0, "am": 0, "p.m.": 12, "pm": 12}
_PARTS_OF_DAY = {"morning": 0, "afternoon": 12, "evening": 12}


def moment(line: Line, at: int) -> Value | None:
    """A date, a weekday or a time, or a range of them such as Mon-Fri."""
    readers: tuple[Callable[[Line, int], Value | None], ...] = (_time, _numeric_date, _named_date, _weekday)
    for read in readers:
        if first := read(line, at):
            if (end := range_end(line, at, first.stop)) and (last := read(line, end)):
                key = f"{first.key}..{last.key}"
                return first._replace(stop=last.stop, key=key, other_key=key)
            return first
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


def _time(line: Line, at: int) -> Value | None:
    form, stop = line.forms[at], at + 1
    if form == "12" and line.next(stop) in _HOURS:
        form, stop = line.forms[stop], stop + 1
    if form in _HOURS:
        return _clock(at, stop, _HOURS[form], "00", "")
    if line.tags[at] != "CD":
        return None
    spelled = line.tokens[at].value if form.isalpha() else None
    if not (match := _CLOCK.fullmatch(form if spelled is None else f"{spelled:.0f}")):
        return None
    hour, minutes, seconds = int(match[1]), match[2] or "00", match[3] or ""
    on_the_hour = line.next(stop) in ("o'clock", "oclock")
    stop += on_the_hour
    if 1 <= hour <= 12:
        if line.next(stop) in _HALVES:
            return _clock(at, stop + 1, hour % 12 + _HALVES[line.forms[stop]], minutes, seconds)
        timed = on_the_hour or ":" in form or line.forms[at - 1] == "at"
        if timed and hour < 12 and line.says(stop, "in", "the") and line.next(stop + 2) in _PARTS_OF_DAY:
            return _clock(at, stop + 3, hour + _PARTS_OF_DAY[line.forms[stop + 2]], minutes, seconds)
    if hour > 23 or not (on_the_hour or ":" in form):
        return None
    if hour > 12 or form[0] == "0":
        return _clock(at, stop, hour, minutes, seconds)
    return number(at, stop, "time", f"written {hour}:{minutes}:{seconds}")


def _clock(start: int, stop: int, hour: int, minutes: str, seconds: str) -> Value:
    key = f"{hour}:{minutes}:{seconds or '00'}"
    return number(start, stop, "time", key, 3600 * hour + 60 * int(minutes) + float(seconds or 0))
