"""Times of day."""

import re

from lexwalk.relatedness.reading.values.value import Line, Value, number

HOURS = {"noon": 12, "midday": 12, "midnight": 0}
HALVES = {"a.m.": 0, "am": 0, "p.m.": 12, "pm": 12}

_CLOCK = re.compile(r"(\d\d?)(?:[:.]([0-5]\d)(?::([0-5]\d(?:\.\d{1,9})?))?)?")
_PARTS_OF_DAY = {"morning": 0, "afternoon": 12, "evening": 12}
_MINUTES_BEFORE = {("half", "past"): 30, ("quarter", "past"): 15}


def clock(start: int, stop: int, hour: int, minutes: int, seconds: float = 0) -> Value:
    return number(start, stop, "time", f"{hour}:{minutes:02}:{seconds:.11g}", 3600 * hour + 60 * minutes + seconds)


def clock_time(line: Line, at: int) -> Value | None:
    """9am, 15:00, noon, half past three. A time that may be morning or evening equals only itself."""
    past = _MINUTES_BEFORE.get((line.forms[at], line.next(at + 1)), 0)
    place = at + 2 * bool(past)
    form, stop = line.forms[place], place + 1
    if form == "12" and line.next(stop) in HOURS:
        form, stop = line.forms[stop], stop + 1
    if form in HOURS:
        return clock(at, stop, HOURS[form], past)
    if line.tags[place] != "CD":
        return None
    spelled = line.tokens[place].value if form.isalpha() else None
    if not (match := _CLOCK.fullmatch(form if spelled is None else f"{spelled:.0f}")) or (past and match[2]):
        return None
    hour, minutes, seconds = int(match[1]), int(match[2] or past), float(match[3] or 0)
    if spelled and not past and line.tags[stop] == "CD" and line.next(stop + 1) in HALVES:  # three thirty pm
        spoken = line.tokens[stop].value or 0
        if 10 <= spoken < 60 and line.next(stop)[:1].isalpha():
            minutes, stop = int(spoken), stop + 1
    on_the_hour = line.next(stop) in ("o'clock", "oclock")
    stop += on_the_hour
    is_time = on_the_hour or past or ":" in form
    if 1 <= hour <= 12 and line.next(stop) in HALVES:
        return clock(at, stop + 1, hour % 12 + HALVES[line.forms[stop]], minutes, seconds)
    part = _PARTS_OF_DAY.get(line.next(stop + 2)) if line.says(stop, "in", "the") else None
    if part is not None and 1 <= hour < 12 and (is_time or line.forms[at - 1] == "at"):
        return clock(at, stop + 3, hour + part, minutes, seconds)
    if hour > 23 or not is_time:
        return None
    if hour > 12 or form[0] == "0":
        return clock(at, stop, hour, minutes, seconds)
    return number(at, stop, "time", f"written {hour}:{minutes:02}:{match[3] or ''}")
