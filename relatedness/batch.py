"""One pair, many pairs or a matrix under any measure. In a batch, a bad item costs only its own scores."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain, count, islice
from typing import Any

import numpy as np

from lexwalk.cancellation import CANCELLATION
from lexwalk.errors import InputError, NotApplicableError, UnknownWordError
from lexwalk.garbage import no_collections
from lexwalk.relatedness.scorer import Scorer


@dataclass(frozen=True)
class Notice:
    """Why a row has no score, or how it was read to get one."""

    row: int
    """The position in the input, from 0."""
    message: str
    scored: bool


Report = Callable[[Notice], None]
Read = Callable[[Any], Any]
Work = Callable[[list[Any], np.ndarray, np.ndarray], Any]
"""As `Scorer.pairs`."""


def score_one(scorer: Scorer[Any], first: Any, second: Any, report: Report) -> float:
    items = [scorer.prepare(first), scorer.prepare(second)]
    score = float(scorer.pairs(items, np.array([0]), np.array([1]))[0])
    if math.isnan(score):
        raise NotApplicableError(scorer.why_not(*items))
    for note in dict.fromkeys(filter(None, map(_note, items))):
        report(Notice(0, note, True))
    return score


def score_pairs(scorer: Scorer[Any], pairs: Iterable[Any], report: Report, read: Read | None = None) -> np.ndarray:
    """Scores in input order. `read`, if given, is applied to each distinct item before the scorer sees it."""
    return np.concatenate([np.empty(0), *in_chunks(scorer, scorer.pairs, np.nan, pairs, report, read)])


def in_chunks(
    scorer: Scorer[Any], work: Work, missing: Any, pairs: Iterable[Any], report: Report, read: Read | None = None
) -> Iterator[np.ndarray]:
    """The results of `work` for each chunk of pairs. A pair that cannot be read gets `missing`: NaN or None."""
    rows, offset = read_pairs(pairs), 0
    while chunk := _next_chunk(scorer, rows):
        yield _one_chunk(scorer, work, missing, chunk, report, read, offset)
        offset += len(chunk)


def _next_chunk(scorer: Scorer[Any], rows: Iterator[Any]) -> list[Any]:
    """Pairs that repeat their items take little memory, and in a longer chunk each item is prepared less often."""
    chunk = list(islice(rows, scorer.chunk))
    if len(chunk) == scorer.chunk < scorer.longest_chunk:
        items = enumerate(chain.from_iterable(chunk))
        if len({item if isinstance(item, str) else at for at, item in items}) < len(chunk) // 2:
            chunk += islice(rows, scorer.longest_chunk - len(chunk))
    return chunk


@no_collections()
def _one_chunk(
    scorer: Scorer[Any], work: Work, missing: Any, chunk: list[Any], report: Report, read: Read | None, offset: int
) -> np.ndarray:
    items = Items(scorer, chain.from_iterable(chunk), read)
    left, right = items.places[0::2], items.places[1::2]
    good, results = (left >= 0) & (right >= 0), np.full(len(chunk), missing)
    if good.any():
        results[good] = work(items.prepared, left[good], right[good])
    done = good if missing is None else ~np.isnan(results)
    for row in np.flatnonzero(~done | items.noted[0::2] | items.noted[1::2]).tolist():
        if good[row] and not done[row]:
            message = scorer.why_not(items.prepared[left[row]], items.prepared[right[row]])
        else:
            places = [place for place in (left[row], right[row]) if done[row] or place < 0]
            message = " ".join(dict.fromkeys(filter(None, map(items.message, places))))
        report(Notice(offset + row, message, bool(done[row])))
    return results


def read_pairs(pairs: Any) -> Iterator[Any]:
    """The pairs of any iterable, pandas Series or two-column frame. A missing one is (None, None)."""
    return map(_pair, _rows(pairs), count())


class Items:
    """Words or texts prepared for a scorer, each distinct one once.

    `places` gives each input's position in `prepared`, or a negative number if it could not be read.
    """

    @no_collections()
    def __init__(self, scorer: Scorer[Any], items: Iterable[Any], read: Read | None = None) -> None:
        self.prepared: list[Any] = []
        self._scorer, self._read = scorer, read
        self._reasons: list[str] = []
        seen: dict[str, int] = {}
        places = []
        for item in items:
            if not isinstance(item, str):
                place = self._add(item)
            elif (known := seen.get(item)) is None:
                place = seen[item] = self._add(item)
            else:
                place = known
            places.append(place)
        self.places = np.array(places, np.int64)
        self.noted = np.isin(self.places, [place for place, item in enumerate(self.prepared) if _note(item)])

    def message(self, place: int) -> str:
        """The reason for a negative place, or the note, if any, of a prepared item."""
        return self._reasons[~place] if place < 0 else _note(self.prepared[place])

    def _add(self, item: Any) -> int:
        CANCELLATION.get().check()
        try:
            if is_missing(item):
                raise InputError("The value is blank.")
            self.prepared.append(self._scorer.prepare(self._read(item) if self._read else item))
        except InputError as error:
            self._reasons.append(error.reason if isinstance(error, UnknownWordError) else str(error))
            return -len(self._reasons)
        return len(self.prepared) - 1


def is_missing(item: Any) -> bool:
    """None, NaN, pandas' NA, or nothing but spaces."""
    if isinstance(item, str):
        return not item.strip()
    return (
        item is None or (isinstance(item, float) and math.isnan(item)) or type(item).__name__ in ("NAType", "NaTType")
    )


def _note(item: Any) -> str:
    return getattr(item, "note", "")


def _rows(pairs: Any) -> Iterator[Any]:
    if hasattr(pairs, "columns") and hasattr(pairs, "to_numpy"):
        if len(pairs.columns) != 2:
            raise InputError(f"The frame has {len(pairs.columns)} columns. Select the two that hold the pairs.")
        return iter(pairs.to_numpy().tolist())
    if isinstance(pairs, str | bytes | Mapping) or not isinstance(pairs, Iterable):
        raise InputError(f"Give an iterable of pairs, such as [('coast', 'shore')], not {type(pairs).__name__}.")
    return iter(pairs)


def _pair(pair: Any, row: int) -> Any:
    if isinstance(pair, tuple | list | np.ndarray) and len(pair) == 2:
        return pair
    if is_missing(pair) or (isinstance(pair, tuple | list) and not pair):
        return None, None
    raise InputError(f"Item {row} is {pair!r:.80}, not a pair. Give two values in each, such as ('coast', 'shore').")
