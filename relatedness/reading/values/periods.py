"""How many times, and how often: twice, daily, every 6 hours, three times a week."""

import re
from fractions import Fraction

from lexwalk.relatedness.reading.values.amounts import plain
from lexwalk.relatedness.reading.values.quantities import Quantities
from lexwalk.relatedness.reading.values.units import Units
from lexwalk.relatedness.reading.values.value import Line, Value, number

_TIMES = {"once": 1, "twice": 2, "thrice": 3}
_ADVERBS = {"hourly": (1, "hour"), "daily": (1, "day"), "weekly": (1, "week"), "fortnightly": (2, "week")}
_ADVERBS |= {"monthly": (1, "month"), "quarterly": (3, "month"), "yearly": (1, "year"), "annually": (1, "year")}
_ADVERBS |= {"annual": (1, "year"), "semiannually": (6, "month"), "semiannual": (6, "month")}
_NOUNS = {"quarter": (3, "month"), "annum": (1, "year")}
_DOSES_A_DAY = {"q.d.": 1, "qd": 1, "b.i.d.": 2, "t.i.d.": 3, "tid": 3, "tds": 3, "q.i.d.": 4, "qid": 4, "qds": 4}
_DOSES_A_DAY |= {"BID": 2}
_EVERY_HOURS = re.compile(r"q(\d\d?)h")
PERIOD_WORDS = frozenset([*_TIMES, *_ADVERBS, *_DOSES_A_DAY, "bid", "every", "each", "per"])

_NOT_A_RATE = frozenset("ago later earlier before after early late old".split())
_FARTHEST_VALUE = 4


class Periods:
    def __init__(self, units: Units, quantities: Quantities) -> None:
        self._units, self._quantities = units, quantities

    def read(self, line: Line, at: int, last_value: int) -> Value | None:
        """`last_value` is where the value before stops, or 0."""
        form = line.forms[at]
        if doses := _DOSES_A_DAY.get(form) or (at and _DOSES_A_DAY.get(line.texts[at])):
            return _so_often(number(at, at + 1, "occurrences", doses, doses), self._every(at, at + 1, 1, "day"))
        if times := self._times(line, at):
            period = None if line.marks[times.stop] else self._period(line, times.stop)
            return _so_often(times, period) if period else times
        if form in ("a", "an"):
            near = last_value and at - last_value <= _FARTHEST_VALUE and not any(line.marks[last_value : at + 1])
            after_noun = at == last_value or line.tags[at - 1][:2] == "NN"
            if not (near and after_noun) or line.next(at + 2) in _NOT_A_RATE or line.tags[at + 2][:2] == "NN":
                return None
        return self._period(line, at)

    def _times(self, line: Line, at: int) -> Value | None:
        form = line.forms[at]
        if form in _TIMES:
            conjunction = line.tags[at + 1] == "PRP" or line.next(at + 1) in ("the", "my", "your", "upon")
            if form == "once" and (line.forms[at - 1] == "at" or (conjunction and not line.marks[at + 1])):
                return None
            return number(at, at + 1, "occurrences", _TIMES[form], _TIMES[form])
        if line.tags[at] != "CD" or not {"time", "times", "x", "\u00d7"} & {*line.forms[at + 1 : at + 4]}:
            return None
        count = self._quantities.read(line, at)
        if not count or count.dimension != "count":
            return None
        word, stop = line.next(count.stop), count.stop + 1
        if not (word in ("times", "x", "\u00d7") or (word == "time" and count.magnitude == 1)):
            return None
        if line.tags[stop] == "CD" and not line.marks[stop]:
            return None
        return number(at, stop, "occurrences", count.key.removeprefix("count "), count.magnitude)

    def _period(self, line: Line, at: int) -> Value | None:
        form = line.forms[at]
        if form in _ADVERBS:
            return self._every(at, at + 1, *_ADVERBS[form])
        if match := _EVERY_HOURS.fullmatch(form):
            return self._every(at, at + 1, int(match[1]), "hour")
        slashed = line.gaps[at] == "/"
        if not slashed and (form not in ("every", "each", "per", "a", "an", "/") or line.ends(at + 1)):
            return None
        place, count = at + (not slashed), 1
        if form == "every" and line.forms[place] == "other":
            place, count = place + 1, 2
        if noun := _NOUNS.get(line.forms[place]):
            return self._every(at, place + 1, count * noun[0], noun[1])
        if (unit := self._units.spelled(line.texts[place])) and unit.dimension == "duration":
            ordinal = unit.name == "second" and line.tags[place + 1][:2] == "NN" and form in ("every", "each")
            return None if ordinal else self._every(at, place + 1, count, unit.name)
        length = self._quantities.read(line, place) if count == 1 and form in ("every", "each", "per") else None
        if not length or length.dimension != "duration":
            return None
        return number(at, length.stop, "period", length.key.removeprefix("duration "), length.magnitude, length.words)

    def _every(self, start: int, stop: int, count: int, name: str) -> Value:
        unit, size = self._units.named[name], Fraction(count)
        return number(start, stop, "period", plain(unit.in_base(size)) + unit.base, unit.magnitude(size), unit.words)


def _so_often(times: Value, period: Value) -> Value:
    """ "Once a day" is "daily", but "twice a day" is not "every 12 hours"."""
    key = period.key if times.key == "occurrences 1" else f"{period.key} {times.key}"
    return period._replace(
        start=times.start, key=key, other_key=key, magnitude=period.magnitude / (times.magnitude or 1)
    )
