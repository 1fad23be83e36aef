"""Tables that a caller already holds in memory."""

from collections.abc import Iterable, Iterator, Mapping, Sized
from typing import Any

import numpy as np

from lexwalk.errors import InputError
from lexwalk.relatedness.batch import is_missing
from lexwalk.service.tables.formats import Row, Source


class Records(Source):
    """A frame, a mapping of columns, or an iterable of rows or of dicts. Errors show `example` as a good row."""

    name, unit, typed = "rows", "row", True

    def __init__(self, data: Any, example: str) -> None:
        if hasattr(data, "columns"):
            data = {name: data[name] for name in data.columns}
        if isinstance(data, Mapping):
            lengths = {len(each) if isinstance(each, Sized) else -1 for each in data.values()}
            if len(lengths) > 1 or -1 in lengths:
                raise InputError(f"The columns must be lists of one length. Or give rows such as {example}.")
            self.header, data = list(map(str, data)), zip(*data.values(), strict=True)
        if isinstance(data, bytes) or not isinstance(data, Iterable):
            raise InputError(f"Give a file, a frame or rows such as {example}, not {type(data).__name__}.")
        records = list(data)
        if records and all(isinstance(record, Mapping) for record in records):
            keys = dict.fromkeys(key for record in records for key in record)
            self.header, records = list(map(str, keys)), [list(map(record.get, keys)) for record in records]
        for number, record in enumerate(records):
            if not isinstance(record, tuple | list | np.ndarray):
                raise InputError(f"Item {number} is {record!r:.80}. Give rows such as {example}.")
        self._records, self.width = records, max(map(len, records), default=0)

    def _rows(self) -> Iterator[Row]:
        for number, record in enumerate(self._records):
            cells = [None if is_missing(cell) else cell for cell in record]
            yield Row(number, cells + [None] * (self.width - len(cells)))
