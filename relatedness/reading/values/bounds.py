"""The words around a number that belong to it: at least, or more, about, between, No."""

from lexwalk.relatedness.reading.values.value import Line, Value


def _phrases(table: dict[str, str]) -> dict[tuple[str, ...], str]:
    return {tuple(phrase.split()): bound for bound, phrases in table.items() for phrase in phrases.split(",")}


_BEFORE = _phrases(
    {
        ">=": ">=, ≥, at least, no less than, not less than, no fewer than, min, minimum, minimum of, a minimum of,"
        "greater than or equal to",
        "<=": "<=, ≤, at most, up to, upto, no more than, not more than, max, maximum, maximum of, a maximum of,"
        "less than or equal to, up to a maximum of",
        ">": ">, over, above, more than, greater than, higher than, in excess of",
        "<": "<, under, below, less than, fewer than, lower than",
        "~": "~, ≈, about, around, approximately, approx, roughly, circa",
        "almost": "almost, nearly",
    }
)
_AFTER = _phrases(
    {
        ">=": "or more, or over, or above, or higher, or greater, or later, or newer, or older, or longer, and up,"
        "and over, and above, and older, minimum, at least",
        "<=": "or less, or fewer, or under, or below, or lower, or earlier, or younger, and under, and below, max,"
        "maximum, at most",
        "~": "or so",
    }
)
_LAST_WORDS = frozenset(phrase[-1] for phrase in _BEFORE)
_LONGEST = max(map(len, _BEFORE))
_ABBREVIATED = ("min", "max", "approx")


def bounded(line: Line, value: Value, free: int) -> Value:
    """The value with the words that bound it. Those before it start no earlier than `free`."""
    start, stop = value.start, value.stop
    before = line.forms[start - 1] if start > free else ""
    if before == "between" and ".." in value.key:
        start -= 1
    elif value.dimension == "count" and (before == "#" or (before == "no" and line.marks[start] == ".")):
        return value._replace(start=start - 1)
    start, first = _before(line, start, free) if before in _LAST_WORDS else (start, "")
    stop, second = _after(line, value)
    bounds = f"{first} {second}".strip()
    if not bounds:
        return value._replace(start=start)
    return value._replace(start=start, stop=stop, key=f"{value.key} {bounds}", other_key=f"{value.other_key} {bounds}")


def _before(line: Line, at: int, free: int) -> tuple[int, str]:
    last = line.forms[at - 1]
    if line.marks[at] and not (line.marks[at] == "." and last in _ABBREVIATED):
        return at, ""
    if line.texts[at - 1] == "Max" and line.texts[at - 2].istitle() and not line.marks[at - 1]:  # Pro Max 256GB
        return at, ""
    for start in range(max(free, at - _LONGEST), at):
        if (bound := _BEFORE.get(tuple(line.forms[start:at]))) and not any(line.marks[start + 1 : at]):
            return start, bound
    return at, ""


def _after(line: Line, value: Value) -> tuple[int, str]:
    at = value.stop
    if line.forms[at] == "+" and not line.gaps[at] and line.gaps[at + 1] and line.tags[at + 1] != "CD":
        return at + 1, ">="
    for stop in (at + 2, at + 1):
        bound = _AFTER.get(tuple(map(line.next, range(at, stop))))
        another = line.next(stop) in ("than", "to", "of") or (line.tags[stop] == "CD" and not line.marks[stop])
        if bound and not another and not (line.texts[at] == "Max" and value.dimension == "count"):
            return stop, bound
    return at, ""
