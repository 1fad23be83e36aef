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
_FIRST_WORDS = frozenset(["+", *(phrase[0] for phrase in _AFTER)])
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
    stop, second = bound_after(line, stop)
    return with_bound(with_bound(value._replace(start=start, stop=stop), first), second)


def with_bound(value: Value, bound: str) -> Value:
    return value._replace(key=f"{value.key} {bound}", other_key=f"{value.other_key} {bound}") if bound else value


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


def bound_after(line: Line, at: int) -> tuple[int, str]:
    """Where the bound that follows a number stops, and what it is: "or more" is ">="."""
    if line.forms[at] not in _FIRST_WORDS:
        return at, ""
    if line.forms[at] == "+" and not line.gaps[at] and line.gaps[at + 1] and line.tags[at + 1] != "CD":
        return at + 1, ">="
    for stop in (at + 2, at + 1):
        bound = _AFTER.get(tuple(map(line.next, range(at, stop))))
        another = line.next(stop) in ("than", "to", "of") or (line.tags[stop] == "CD" and not line.marks[stop])
        if bound and not another and not (line.texts[at] == "Max" and line.tags[at - 1] == "CD"):
            return stop, bound
    return at, ""
