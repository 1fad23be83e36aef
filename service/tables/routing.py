"""Files for `classify` and `evaluate`: texts with labels, and queries with the ids of their relevant texts."""

import os
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from lexwalk.errors import InputError
from lexwalk.progress import say
from lexwalk.relatedness.batch import Notice, Report, is_missing
from lexwalk.service.notices import reporting
from lexwalk.service.tables import Column, Table, TableOptions, text_column
from lexwalk.service.tables.columns import holds_text
from lexwalk.service.tables.formats import Source, label
from lexwalk.service.tables.memory import Records
from lexwalk.service.tables.table import TableFile

LABEL = Column(usual=("label", "intent", "category", "class", "topic", "code", "tag"), option="--label-column")
QUERY, RELEVANT = Column(usual=("query",)), Column(usual=("relevant",), required=False)
_ID = Column(usual=("id",), required=False)


@dataclass(frozen=True)
class Keyed:
    """Texts, each with a key: its label, its id, or the set of ids that are relevant to it."""

    name: str
    texts: list[Any]
    keys: list[Any]
    numbers: list[int]
    """Each text's line in the file, or its position in memory."""
    unit: str


class Labelled(Keyed):
    """Its keys are labels."""


class Queries(Keyed):
    """Its keys are sets of ids."""


def holds_queries(source: Source) -> bool:
    return {"query", "relevant"} <= set(map(label, source.header or ()))


def holds_labels(source: Source) -> bool:
    """Whether it has a column named like `label`, and one other column of text."""
    named = [at for at, name in enumerate(source.header or ()) if label(name) in LABEL.usual]
    return bool(named) and sum(holds_text(source, at) for at in range(source.width) if at != named[0]) == 1


def read_labelled(
    name: str, source: Source, text: str | int | None, chosen: str | int | None, report: Report | None
) -> Labelled:
    """`text` and `chosen` are the user's choice of columns. A row with no label is reported and left out."""
    if chosen is None and set(LABEL.usual).isdisjoint(map(label, source.header or ())):
        raise InputError(f"{source.name} has no column named 'label'. Name it so, or choose it with --label-column.")
    table = Table(source, [LABEL._replace(chosen=chosen), text_column(text)[0]._replace(option="--example-column")])
    texts, labels, numbers, unit = _keyed_rows(table, as_key, "It has no label.", report)
    return Labelled(name, texts, spelt_alike(labels), numbers, unit)


def read_examples(
    given: Any, text: str | int | None, chosen: str | int | None, options: TableOptions, report: Report | None
) -> Labelled:
    """Texts with their labels. In a table of one column, each row is a label's name and its only example."""
    source = _open(given, [Column(chosen, (*LABEL.usual, *text_column()[0].usual))], options)
    if source.width > 1 or chosen is not None:
        return read_labelled(source.name, source, text, chosen, report)
    rows, (names,) = Table(source, [LABEL]).read()
    return Labelled(source.name, names, list(map(as_key, names)), [row.number for row in rows], source.unit)


def read_queries(name: str, source: Source, report: Report | None) -> Queries:
    return Queries(name, *_keyed_rows(Table(source, [RELEVANT, QUERY]), _ids, "It has no relevant id.", report))


def read_collection(given: Any, options: TableOptions, report: Report | None) -> Keyed:
    """The texts that queries search, with their ids."""
    columns = [_ID, *text_column()]
    table = Table(_open(given, columns, options), columns)
    if table.positions[0] is None:
        raise InputError(f"{table.name} has no column 'id'. Add one, with the ids that the queries name.")
    return Keyed(table.name, *_keyed_rows(table, as_key, "It has no id.", report))


def _open(given: Any, columns: list[Column], options: TableOptions) -> Source:
    source = (
        given
        if isinstance(given, str | os.PathLike)
        else Records(given, "{'text': 'Where is my card?', 'label': 'card'}")
    )
    return TableFile(source, columns, options).source


def _keyed_rows(
    table: Table, read: Any, fault: str, report: Report | None
) -> tuple[list[Any], list[Any], list[int], str]:
    """The table's columns are the key and the text."""
    rows, (cells, texts) = table.read()
    kept = []
    with reporting(report, unit=table.unit) as tell:
        for row, text, key in zip(rows, texts, map(read, cells), strict=True):
            if key:
                kept.append((text, key, row.number))
            else:
                tell(Notice(row.number, f"{row.problem or fault} Left out of {table.name}.", False))
    if not kept:
        raise InputError(f"No row of {table.name} can be used. {fault} Check its columns.")
    texts, keys, numbers = map(list, zip(*kept, strict=True))
    return texts, keys, numbers, table.unit


def as_key(cell: Any) -> str | None:
    """A label or an id as text, so that it is the same in files of any format.

    >>> as_key(" card "), as_key(7.0), as_key("")
    ('card', '7', None)
    """
    if is_missing(cell):
        return None
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell).strip()


def spelt_alike(labels: list[Any], known: Iterable[str | None] = ()) -> list[Any]:
    """Typed labels that differ only in case, spacing, Unicode form or a full stop are one label.

    Each takes its spelling among the `known` labels, or else its commonest.

    >>> spelt_alike(["Refund.", "refund", "refund", None, "C#", "c"], known=["C"])
    ['refund', 'refund', 'refund', None, 'C#', 'C']
    """
    settled, usual, spelling = dict.fromkeys(filter(None, known)), dict[str, str](), {}
    for written in [*settled, *(each for each, _ in Counter(filter(None, labels)).most_common())]:
        plain = " ".join(unicodedata.normalize("NFKC", written).casefold().split()).removesuffix(".")
        if usual.setdefault(plain, written) != written and written not in settled:
            spelling[written] = usual[plain]
    if spelling:
        changes = ", ".join(f"{written!r} as {meant!r}" for written, meant in spelling.items())
        say(f"Reading the label {changes:.300}.")
    return [spelling.get(each, each) for each in labels]


def _ids(cell: Any) -> set[str]:
    """
    >>> sorted(_ids("12 7, 30")), _ids([7])
    (['12', '30', '7'], {'7'})
    """
    parts = cell if isinstance(cell, list | tuple | set) else re.split(r"[\s,;]+", as_key(cell) or "")
    return set(filter(None, map(as_key, parts)))
