"""Neo4j's dates and times, kept exactly as the Bolt protocol gives them.

The driver's own types hold only the years 1 to 9999 and offsets of whole minutes, and they read `Z` as `Z[UTC]`.
"""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import partial
from typing import Any

import pytz

DATE, TIME, LOCAL_TIME, OFFSET_DATETIME, ZONED_DATETIME, LOCAL_DATETIME = TAGS = "D", "T", "t", "I", "i", "d"
EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
DAY, BILLION = 86_400, 10**9

_CYCLE = 146_097 * DAY
"""The calendar repeats after these seconds, which are 400 years."""
_FIRST, _LAST = -4 * _CYCLE, 19 * _CYCLE
"""The years 370 and 9570, well within Python's range."""


@dataclass(frozen=True, repr=False)
class Temporal:
    """A Bolt structure. Its fields are days, or nanoseconds of the day, or seconds and nanoseconds; then any zone."""

    tag: str
    fields: tuple[Any, ...]

    def __repr__(self) -> str:
        """ISO 8601.

        >>> Temporal(DATE, (-719_529,)), Temporal(OFFSET_DATETIME, (0, 5, 3600))
        (-0001-12-31, 1970-01-01T01:00:00.000000005+01:00)
        """
        if self.tag == DATE:
            return _iso(self.fields[0] * DAY, 0).partition("T")[0]
        if self.tag in (TIME, LOCAL_TIME):
            seconds, nanoseconds = divmod(self.fields[0], BILLION)
            return _iso(seconds - sum(self.fields[1:]), nanoseconds, *self.fields[1:]).partition("T")[2]
        return _iso(*self.fields)


def _iso(seconds: int, nanoseconds: int, zone: int | str | None = None) -> str:
    """A moment, given in seconds since 1970, as a zone's clocks show it. The zone is an offset or a name."""
    if isinstance(zone, str) and zone not in pytz.all_timezones_set:
        return f"{_iso(seconds, nanoseconds, 0)}[{zone}]"
    clocks: tzinfo = pytz.timezone(zone) if isinstance(zone, str) else timezone(timedelta(seconds=zone or 0))
    cycles = (seconds - min(max(seconds, _FIRST), _LAST)) // _CYCLE
    moment = (EPOCH + timedelta(seconds=seconds - cycles * _CYCLE)).astimezone(clocks)
    year, text = moment.year + 400 * cycles, moment.isoformat()
    shown_year = f"{year:04}" if 0 <= year <= 9999 else f"{year:+05}"
    return f"{shown_year}{text[4:19]}.{nanoseconds:09}{'' if zone is None else text[19:]}"


def keep_temporals_exact(driver: Any) -> None:
    """Make one driver give and take Temporal values. It has no public way to set this."""
    from neo4j._codec.packstream import Structure

    def read(tag: str, *fields: Any) -> Temporal:
        return Temporal(tag, fields)

    def write(value: Temporal) -> Any:
        return Structure(value.tag.encode(), *value.fields)

    def open_connection(*arguments: Any, opener: Any = driver._pool.opener) -> Any:
        connection = opener(*arguments)
        if handler := getattr(connection, "hydration_handler", None):  # An http:// connection has none.
            handler.struct_hydration_functions |= {tag.encode(): partial(read, tag) for tag in TAGS}
            handler.dehydration_hooks.update(exact_types={Temporal: write})
        return connection

    driver._pool.opener = open_connection
