"""Dumps: every node and edge with all its labels and properties, as gzipped lines of JSON.

The first line is a header. Each further line is a batch of nodes or, after those, of edges.
"""

import gzip
import json
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from neo4j import spatial, time

from lexwalk.errors import DatabaseError, InputError
from lexwalk.files import replacing
from lexwalk.loader.writing.batches import Batch, Edges, Nodes, chunks
from lexwalk.queries import temporal
from lexwalk.queries.runner import Runner, query
from lexwalk.queries.state import finished_state
from lexwalk.queries.temporal import BILLION, DAY, EPOCH, Temporal
from lexwalk.schema import FORMAT, NODES

VERSION = 2
"""Version 1 wrote dates and times as ISO text, and 2 writes the fields of a Temporal."""

_ATTEMPTS = 3
_TAG = "\0type"  # No property's name can hold a NUL.
_TIMES = {kind.__name__: kind for kind in (time.Date, time.Time, time.DateTime)}
_POINTS = {kind.__name__: kind for kind in (spatial.CartesianPoint, spatial.WGS84Point)}


def write_dump(runner: Runner, path: Path, *, whole: bool = True) -> None:
    """Dump the database as it was at one moment. Unless `whole`, only lexwalk's nodes and their neighbours."""
    earlier = None
    with replacing(path) as staged:
        for _ in range(_ATTEMPTS):
            bookmark, checksum = runner.bookmark(), 0
            with gzip.open(staged, "wb", compresslevel=1) as file:
                for line in _lines(runner, whole):
                    content = f"{encode(line)}\n".encode()
                    checksum = zlib.crc32(content, checksum)
                    file.write(content)
            if runner.bookmark() == bookmark or checksum == earlier:
                return
            earlier = checksum
        raise DatabaseError("The database kept changing while it was dumped. Try again when the writes have ended.")


def _lines(runner: Runner, whole: bool) -> Iterator[dict[str, Any]]:
    state = finished_state(runner)
    schema = [row["statement"] for of in ("constraints", "indexes") for row in runner.run(query(f"internal/dump_{of}"))]
    yield {
        "lexwalk_dump": VERSION,
        "name": state.name,
        "format": state.format,
        "notice": state.notice,
        "schema": schema,
    }
    ids = runner.records(query("internal/dump_ids"), {"labels": None if whole else list(NODES)}, timeout=600)[0]["ids"]
    for chunk in chunks(ids):
        yield from map(dict, runner.records(query("internal/dump_nodes"), {"ids": chunk}))
    dumped = set(ids)
    for chunk in chunks(ids):
        for type, rows in runner.records(query("internal/dump_edges"), {"ids": chunk}):
            yield from ({"type": type, "rows": part} for part in chunks(row for row in rows if row[1] in dumped))


class Dump:
    """A dump file. Opening it checks all of it, so that a damaged one is refused before anything is changed."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            with gzip.open(path) as file:
                header = json.loads(file.readline())
                if header["lexwalk_dump"] > VERSION or header["format"] > FORMAT:
                    raise InputError(f"A later lexwalk wrote {path}. Upgrade lexwalk to restore it.")
                self.name: str = header["name"]
                self.schema: list[str] = header["schema"]
            self._check()
        except InputError:
            raise
        except (gzip.BadGzipFile, EOFError, zlib.error, ValueError, KeyError, TypeError) as error:
            raise InputError(f"{path} is damaged, or is not a file that `lexwalk db dump` wrote.") from error
        except OSError as error:
            raise InputError(
                f"Could not read {path}: {error.strerror}. Give a file that `lexwalk db dump` wrote."
            ) from error

    def _check(self) -> None:
        ids: set[int] = set()
        has_record = False
        for batch in self:
            if isinstance(batch, Nodes):
                ids.update(id for id, _ in batch.rows)
                has_record |= "Lexicon" in batch.labels
            elif not all(start in ids and end in ids for start, end, _ in batch.rows):
                raise ValueError("An edge lacks an end.")
        if not has_record:
            raise ValueError("There is no Lexicon node.")

    def __iter__(self) -> Iterator[Batch]:
        with gzip.open(self.path) as file:
            file.readline()
            for line in file:
                batch = json.loads(line, object_hook=_untag if b"\\u0000" in line else None)
                yield Nodes(**batch) if "labels" in batch else Edges(**batch)


def encode(value: Any) -> str:
    """JSON that keeps NaN, and tags the values that JSON lacks. Equal values give equal text."""
    return json.dumps(_tag_tuples(value), default=_tag, separators=(",", ":"), sort_keys=True)


def _tag_tuples(value: Any) -> Any:
    # Points and durations are tuples, which json would write as lists without asking.
    kind = type(value)
    if kind is dict:
        return {key: each if type(each) in (str, int, float) else _tag_tuples(each) for key, each in value.items()}
    if kind is list:
        return [each if type(each) in (str, int, float) else _tag_tuples(each) for each in value]
    return _tag(value) if isinstance(value, tuple) else value


def _tag(value: Any) -> dict[str, Any]:
    name = type(value).__name__
    if isinstance(value, Temporal):
        return {_TAG: name, "value": [value.tag, *value.fields]}
    if name in _POINTS or isinstance(value, (time.Duration, bytes, bytearray)):
        return {_TAG: name, "value": list(value)}
    raise DatabaseError(f"A dump cannot hold a property of type {name}. Store it as a list, or use neo4j-admin.")


def _untag(found: dict[str, Any]) -> Any:
    if _TAG not in found:
        return found
    name, value = found[_TAG], found["value"]
    if name == "Temporal":
        return Temporal(value[0], tuple(value[1:]))
    if name in _TIMES:
        return _from_version_1(_TIMES[name].from_iso_format(value), found["zone"])
    if name == "Duration":
        return time.Duration(**dict(zip(("months", "days", "seconds", "nanoseconds"), value, strict=True)))
    return _POINTS.get(name, bytes)(value)


def _from_version_1(value: Any, zone: str | None) -> Temporal:
    if isinstance(value, time.Date):
        return Temporal(temporal.DATE, (value.to_ordinal() - EPOCH.toordinal(),))
    seconds, offset = 3600 * value.hour + 60 * value.minute + value.second, value.utcoffset()
    offsets = () if offset is None else (int(offset.total_seconds()),)
    if isinstance(value, time.Time):
        tag = temporal.TIME if offsets else temporal.LOCAL_TIME
        return Temporal(tag, (seconds * BILLION + value.nanosecond, *offsets))
    seconds += DAY * (value.date().to_ordinal() - EPOCH.toordinal()) - sum(offsets)
    # Version 1 gave both `Z` and `Z[UTC]` the zone UTC. The first is what `datetime()` makes.
    if zone and zone != "UTC":
        return Temporal(temporal.ZONED_DATETIME, (seconds, value.nanosecond, zone))
    tag = temporal.OFFSET_DATETIME if offsets else temporal.LOCAL_DATETIME
    return Temporal(tag, (seconds, value.nanosecond, *offsets))
