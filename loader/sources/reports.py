"""What a user is told about their input: all its errors at once, and its notes summed up."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from lexwalk.errors import InputError

_MOST_ERRORS, _MOST_PLACES, _MOST_EXAMPLES = 200, 20, 3


class Problems:
    """Collects errors, each with its place in the input.

    >>> problems = Problems()
    >>> for place in ("Line 2", "Line 5"):
    ...     problems.add(place, "It has no term.")
    >>> print(problems.error())
    There are 2 errors. Nothing was added.
      Line 2, Line 5: It has no term.
    """

    def __init__(self) -> None:
        self._found: dict[str, InputError | str] = {}

    def __bool__(self) -> bool:
        return bool(self._found)

    def __contains__(self, place: str) -> bool:
        return place in self._found

    def add(self, place: str, problem: InputError | str) -> None:
        """Only the first at a place is kept, since later ones tend to follow from it."""
        self._found.setdefault(place, problem)

    @contextmanager
    def at(self, place: str) -> Iterator[None]:
        """Record an InputError in the block, and go on after it."""
        try:
            yield
        except InputError as error:
            self.add(place, error)

    def check(self) -> None:
        if self._found:
            raise self.error()

    def error(self) -> InputError:
        # Errors are told apart by their arguments, as the text of one may search for close spellings.
        alike: dict[object, list[str]] = defaultdict(list)
        for place in sorted(self._found, key=lambda place: (len(place), place)):
            alike[getattr(self._found[place], "args", self._found[place])].append(place)
        lines = [
            f"{_first(places, _MOST_PLACES, ', ')}: {self._found[places[0]]}"
            for places in list(alike.values())[:_MOST_ERRORS]
        ]
        if len(self._found) == 1:
            return InputError(f"{lines[0]} Nothing was added.")
        lines += ["The others are shown once these are corrected."] * (len(alike) > _MOST_ERRORS)
        return InputError("\n  ".join([f"There are {len(self._found):,} errors. Nothing was added.", *lines]))


class Notes:
    """Remarks by kind. Many of one kind become a count and a few examples."""

    def __init__(self) -> None:
        self._by_kind: dict[str, dict[str, None]] = defaultdict(dict)

    def add(self, note: str, kind: str | None = None) -> None:
        """`kind` is what follows the count, such as "words were skipped"."""
        self._by_kind[kind or note][note] = None

    def update(self, other: "Notes") -> None:
        for kind, notes in other._by_kind.items():
            self._by_kind[kind] |= notes

    def all(self) -> tuple[str, ...]:
        return tuple(note for notes in self._by_kind.values() for note in notes)

    def summary(self) -> tuple[str, ...]:
        lines: list[str] = []
        for kind, (*notes,) in self._by_kind.items():
            examples = "\n  ".join(notes[:_MOST_EXAMPLES])
            lines += notes if len(notes) <= _MOST_EXAMPLES else [f"{len(notes):,} {kind}, such as:\n  {examples}"]
        return tuple(lines)


def counted(number: int, noun: str) -> str:
    """
    >>> counted(1, "row"), counted(2000, "row")
    ('1 row', '2,000 rows')
    """
    return f"{number:,} {noun}{'s' * (number != 1)}"


def _first(items: list[str], most: int, between: str) -> str:
    return between.join(items[:most]) + f" and {len(items) - most:,} more" * (len(items) > most)
