"""The input of `add`: rows from a file or from Python, and the snapshot's help in reading their words."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, is_dataclass, replace
from itertools import islice
from typing import Any

import orjson

from lexwalk.errors import InputError, LimitError, UnknownWordError
from lexwalk.loader.edits.plan import at_place
from lexwalk.loader.edits.planned_senses import Meaning
from lexwalk.loader.edits.term_rows import COLUMNS, Term, field_of, read_term
from lexwalk.relatedness.batch import is_missing
from lexwalk.relatedness.lexicon.lexicon import Lexicon
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.service.tables import Column, Table, TableOptions
from lexwalk.text.forms import fold, run_together

MOST_ROWS = 20_000
"""In one call, which is one transaction."""


def read_terms(rows: Any, options: TableOptions) -> tuple[list[Term], list[str]]:
    """The checked rows, and the names of the columns that mean nothing here."""
    placed = _file_rows(rows, options) if isinstance(rows, str | os.PathLike) else _python_rows(rows)
    terms, ignored = list[Term](), dict[str, None]()
    for place, row in islice(placed, MOST_ROWS + 1):
        cells = {column: cell for column, cell in row.items() if not is_missing(cell)}
        ignored |= {str(column): None for column in cells if not field_of(column)}
        with at_place(place):
            if cells and not any(map(field_of, row)):
                raise InputError(f"No column has a known name. Name them from: {', '.join(COLUMNS)}.")
            terms += [read_term(place, cells)] if cells else []
    if len(terms) > MOST_ROWS:
        raise LimitError(f"One source holds at most {MOST_ROWS:,} rows. Split the rows into several files.")
    return terms, list(ignored)


def _file_rows(path: Any, options: TableOptions) -> Iterator[tuple[str, Mapping[Any, Any]]]:
    if options.header is False:
        raise InputError(f"The terms need a header that names the columns, from: {', '.join(COLUMNS)}.")
    table = Table(
        path, [Column(usual=names, required=False) for names in COLUMNS.values()], replace(options, header=True)
    )
    if not table.source.header or "term" not in map(field_of, table.names):
        raise InputError(f"{table.name} has no column `term`. Start it with a header, from: {', '.join(COLUMNS)}.")
    for row in table.source.rows():
        place = f"{table.unit.capitalize()} {row.number}"
        filled = [(name, cell) for name, cell in zip(table.names, row.cells, strict=False) if not is_missing(cell)]
        with at_place(place):
            if row.problem:
                raise InputError(row.problem)
            if len(dict(filled)) < len(filled):
                raise InputError("Two of its columns have one name. Rename one, or join their cells with `;`.")
        yield place, orjson.loads(row.json) if row.json else dict(filled)


def _python_rows(rows: Any) -> Iterator[tuple[str, Mapping[Any, Any]]]:
    if hasattr(rows, "columns") and hasattr(rows, "to_dict"):
        rows = rows.to_dict("records")
    example = "{'term': 'kubernetes', 'definition': 'software that runs containers'}"
    if not isinstance(rows, Iterable) or isinstance(rows, bytes):
        raise InputError(f"Give a file, or rows such as [{example}], not {type(rows).__name__}.")
    for number, row in enumerate([rows] if isinstance(rows, Mapping) else rows):
        if is_dataclass(row) and not isinstance(row, type):
            row = asdict(row)
        if not isinstance(row, Mapping):
            raise InputError(f"Row {number} is {row!r:.80}. Give a mapping such as {example}.")
        yield f"Row {number}", row


class SnapshotReader:
    """The `Reader` of loader/edits/planned_senses.py."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot, self._lexicon = snapshot, snapshot.view(Lexicon)
        self._names = snapshot.graph.nodes["Synset"]["name"]

    def synset(self, text: str) -> str | None:
        if not any(map(str.isdigit, text)):  # Every notation for a synset has a number.
            return None
        try:
            (label, row, _), *others = self._lexicon.read(text).starts
        except InputError:
            return None
        return self._names[row] if label == "Synset" and not others else None

    def lemmas(self, form: str, pos: str) -> list[str]:
        words = self._lexicon.vocabulary
        spelt = [*words.spellings.get(run_together(form), ()), *words.morphology.bases(form, pos)]
        return [lemma for lemma in spelt if lemma != form]

    def closest(self, candidates: Sequence[str], hints: Meaning) -> str:
        from lexwalk.relatedness.words.related import Related

        rows, related = self._lexicon.vocabulary.synsets_by_name, Related(self._snapshot)
        if shared := [name for name in candidates if name in hints]:
            return max(shared, key=hints.__getitem__)
        if not (candidates := [name for name in candidates if name in rows]) or not hints.keys() & rows.keys():
            raise InputError(
                "Both words must be in the graph already for one to choose the other's sense. Name a synset."
            )
        hint = self._lexicon.read({name: weight for name, weight in hints.items() if name in rows})
        return candidates[
            int(related.matrix([hint], [self._lexicon.synset(rows[name]) for name in candidates]).argmax())
        ]

    def unknown(self, text: str) -> InputError:
        try:
            self._lexicon.read(text)
        except UnknownWordError as error:
            return error
        except InputError:
            pass
        return InputError(
            f"{fold(text)!r} is not in the graph or in these rows. Add a row for it, or use another word."
        )
