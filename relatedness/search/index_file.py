"""The file of a saved index: a mark, the measure, the texts, and the ranker's columns."""

from collections.abc import Iterator
from contextlib import contextmanager
from numbers import Real
from pathlib import Path
from typing import Any

from lexwalk.errors import LexwalkError, SnapshotError
from lexwalk.relatedness.measures import Measure
from lexwalk.relatedness.snapshot import columns
from lexwalk.relatedness.snapshot.columns import Columns

_MARK = "lexwalk text index"
_FORMAT = 3
"""Raise it when texts are read otherwise: an earlier format is renewed from its texts. Those before 3 are `align`."""
_REBUILD = "Build it again with `index`."


def heading(measure: Measure, basis: str) -> Columns:
    """The columns that come first. `basis` is the ranker's."""
    parameters = {name: _plain(value) for name, value in measure.parameters.items()}
    return {_MARK: [_FORMAT, basis], "measure": [measure.name, parameters]}


def is_current(stored: Columns, basis: str) -> bool:
    """Whether a ranker on this basis can use these columns."""
    return list(stored[_MARK]) == [_FORMAT, basis]


def is_index(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        start = file.read(100)
    return b"\0" in start[:8] and _MARK.encode() in start


@contextmanager
def opened(file: Path) -> Iterator[tuple[Measure, Columns]]:
    """A saved index. If its columns turn out not to fit together, that too is reported as damage."""
    try:
        if not is_index(file):
            raise SnapshotError(f"There is no text index at {file}. Write one with `index`.")
        # Not memory-mapped, as the file may be written over while the index is in use.
        stored = columns.decode(file.read_bytes())
        if (version := stored[_MARK][0]) > _FORMAT:
            raise SnapshotError(f"{file} has format {version}, and this lexwalk reads up to {_FORMAT}. {_REBUILD}")
        name, parameters = stored.get("measure", ["align", {}])
        yield Measure(name, **parameters), stored
    except LexwalkError:
        raise
    except OSError as error:
        raise SnapshotError(f"Cannot read {file}: {error.strerror}. Check its permissions.") from error
    except (KeyError, ValueError, IndexError, TypeError) as error:
        raise SnapshotError(f"{file} is damaged or cut short. {_REBUILD}") from error


def _plain(parameter: Any) -> Any:
    """As JSON can hold it."""
    return float(parameter) if isinstance(parameter, Real) else parameter and str(parameter)
