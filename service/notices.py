"""What a caller is told about rows that were not scored, or not read as written."""

from collections.abc import Iterator
from contextlib import contextmanager

from lexwalk.progress import say
from lexwalk.relatedness.batch import Notice, Report

_SHOWN = 5


@contextmanager
def reporting(
    report: Report | None, *, unit: str = "row", first: int = 0, every_note: bool = False, failed: str = "No score for"
) -> Iterator[Report]:
    """The caller's own `report`, or else one that shows the first few notices on stderr and counts them all.

    `first` is the number to show for row 0. With `every_note`, all the notices of scored rows are shown.
    `failed` comes before the count of the other rows.
    """
    if report:
        yield report
        return
    counts = {False: 0, True: 0}

    def show(notice: Notice) -> None:
        counts[notice.scored] += 1
        if counts[notice.scored] <= _SHOWN or (every_note and notice.scored):
            say(f"{unit.capitalize()} {notice.row + first}: {notice.message}")

    yield show
    if counts[False]:
        say(f"{failed} {_count(counts[False], unit)}.")
    if counts[True] > _SHOWN and not every_note:
        say(f"Notes like these on {_count(counts[True], unit)}.")


def tell(notice: Notice) -> None:
    """Show a notice about a single pair on stderr."""
    say(notice.message)


def _count(count: int, unit: str) -> str:
    return f"{count:,} {unit}{'s' * (count != 1)}"
