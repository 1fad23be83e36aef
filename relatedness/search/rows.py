"""The texts of an index, with their ids and labels. A removed text leaves an empty row, so that no other row moves."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable
from functools import cached_property
from itertools import compress
from typing import Any

import numpy as np
import orjson

from lexwalk.errors import InputError
from lexwalk.relatedness.batch import is_missing
from lexwalk.relatedness.search.matrix import as_list
from lexwalk.relatedness.snapshot.columns import Columns

Id = str | int

_WHOLE_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,18}")
"""As `str` writes one that can be saved."""


class Rows:
    def __init__(self, stored: Columns) -> None:
        """Only the texts are required."""
        self.texts: list[str | None] = list(stored["texts"])
        self.ids: list[Id] = list(stored.get("ids", range(len(self.texts))))
        self.labels: list[Any] = list(stored.get("labels", [None] * len(self.texts)))
        self.live = np.ones(len(self.texts), bool)
        self._next_id: int = stored.get("next id", [len(self.texts)])[0]
        if not len(self.texts) == len(self.ids) == len(self.labels):
            raise ValueError("The columns differ in length.")

    def __len__(self) -> int:
        return int(np.count_nonzero(self.live))

    def of_live(self, column: list[Any]) -> list[Any]:
        return list(compress(column, self.live.tolist()))

    def position(self, row: int) -> int:
        """Among the live rows."""
        return int(np.count_nonzero(self.live[:row]))

    def row(self, id: Any) -> int:
        if not isinstance(id, Hashable) or id not in self._rows:
            alike = next((each for each in self._rows if str(each) == str(id)), None)
            step = "`ids` lists those that it has." if alike is None else f"Did you mean {alike!r}?"
            raise InputError(f"The index has no text with the id {id!r:.80}. {step}")
        return self._rows[id]

    def own_id(self, written: Id) -> Id:
        if isinstance(written, str) and written not in self._rows and _WHOLE_NUMBER.fullmatch(written):
            return int(written) if int(written) in self._rows else written
        return written

    def add(self, texts: list[Any], ids: Iterable[Any] | None, labels: Iterable[Any] | None) -> list[int]:
        """Append rows, or none if an argument is wrong. Return the rows that had these ids, which are removed."""
        fresh = range(self._next_id, self._next_id + len(texts))
        new_ids = list(fresh) if ids is None else _checked_ids(_column(ids, "ids", len(texts)))
        if labels is None:
            new_labels = [self.labels[self._rows[id]] if id in self._rows else None for id in new_ids]
        else:
            new_labels = _column(labels, "labels", len(texts))
        replaced = [self._rows[id] for id in new_ids if id in self._rows]
        self.remove(replaced)
        self._rows.update(zip(new_ids, range(len(self.ids), len(self.ids) + len(texts)), strict=True))
        self._next_id = max([self._next_id, *map(_number_after, new_ids)])
        # Undecodable bytes leave lone surrogates, which JSON cannot hold.
        self.texts += [text.encode(errors="replace").decode() if isinstance(text, str) else None for text in texts]
        self.ids += new_ids
        self.labels += new_labels
        self.live = np.concatenate([self.live, np.ones(len(texts), bool)])
        return replaced

    def remove(self, rows: list[int]) -> None:
        for row in rows:
            del self._rows[self.ids[row]]
            self.texts[row], self.live[row] = None, False

    def columns(self) -> Columns:
        live: dict[str, list[Any]] = {"texts": self.texts, "ids": self.ids, "labels": self.labels}
        return {name: self.of_live(column) for name, column in live.items()} | {"next id": [self._next_id]}

    @cached_property
    def _rows(self) -> dict[Any, int]:
        """Made before any row is removed."""
        return dict(zip(self.ids, range(len(self.ids)), strict=True))


def _number_after(id: Id) -> int:
    """A default id must not be written as an earlier id is, for files and commands do not tell 7 from "7".

    >>> _number_after(7), _number_after("7"), _number_after("faq-7")
    (8, 8, 0)
    """
    return int(id) + 1 if isinstance(id, int) or _WHOLE_NUMBER.fullmatch(id) else 0


def _column(values: Iterable[Any], name: str, size: int) -> list[Any]:
    if isinstance(values, set | frozenset):
        raise InputError(f"A set has no order. Give the {name} as a list, in the order of the texts.")
    listed = [each.item() if isinstance(each, np.generic) else each for each in as_list(values, name)]
    if len(listed) != size:
        raise InputError(f"There are {size:,} texts and {len(listed):,} {name}. Give one for each text.")
    listed = [None if is_missing(each) else each for each in listed]
    for each in listed:
        if not (each is None or (isinstance(each, str | int | float) and _can_be_saved(each))):
            raise InputError(f"{each!r:.80} cannot be one of the {name}. Give strings, or whole numbers of 63 bits.")
    return listed


def _can_be_saved(value: str | float) -> bool:
    try:
        return bool(orjson.dumps(value + 1 if isinstance(value, int) else value))
    except TypeError:
        return False


def _checked_ids(ids: list[Any]) -> list[Id]:
    for at, id in enumerate(ids):
        if id is None or isinstance(id, bool | float):
            shown = "no id" if id is None else f"the id {id!r}"
            raise InputError(f"The text at position {at} has {shown}. Give each a string or a whole number.")
    if len(set(ids)) < len(ids):
        [(id, count)] = Counter(ids).most_common(1)
        raise InputError(f"{count:,} texts have the id {id!r:.80}. Give each its own.")
    return ids
