"""The kinds of file that `add` reads, how each is recognised, and what reads it."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from lexwalk.errors import InputError
from lexwalk.loader.edits.additions import Addition
from lexwalk.loader.edits.languages import language_addition
from lexwalk.loader.edits.plan import terms_addition
from lexwalk.loader.sources.languages import is_lmf, is_omw_table, read_foreign_lmf, read_omw_table
from lexwalk.loader.sources.opening import open_bytes, suffix_of
from lexwalk.loader.sources.reports import Notes, Problems
from lexwalk.service.tables import TableOptions
from lexwalk.service.tables.term_input import check_size, read_cells, read_terms

_TOP = 64_000
"""The bytes by which a file is recognised."""


class Kind(NamedTuple):
    recognises: Callable[[str, str], Any]
    """Is given the file's suffix, without any `.gz`, and its first text."""
    read: Callable[[Path, TableOptions], Addition]


def _read_table(rows: Any, options: TableOptions) -> Addition:
    problems, notes = Problems(), Notes()
    terms = read_terms(read_cells(rows, options, problems), problems, notes)
    if not terms:
        problems.check()
    return terms_addition(terms, problems, notes)


KINDS = {
    "omw": Kind(is_omw_table, lambda path, options: language_addition(read_omw_table(path, options.encoding))),
    "lmf": Kind(is_lmf, lambda path, _: language_addition(read_foreign_lmf(path))),
    "table": Kind(lambda suffix, top: True, _read_table),
}
"""The first kind that recognises a file reads it."""


def read_addition(rows: Any, kind: str | None, options: TableOptions) -> Addition:
    """Read a file by its kind. Standard input, a folder and rows from Python are tables."""
    if kind not in (None, *KINDS):
        raise InputError(f"There is no kind of file {kind!r}. Choose from {', '.join(KINDS)}.")
    if not (isinstance(rows, str | os.PathLike) and Path(rows).is_file()):
        if kind not in (None, "table"):
            raise InputError(f"There is no file {str(rows)!r:.200}. Only a table can come from elsewhere than a file.")
        return _read_table(rows, options)
    path = Path(rows)
    if kind is None:
        with open_bytes(path) as file:
            top = file.read(_TOP).decode(options.encoding, "replace").removeprefix("\ufeff")
        found = (name for name, each in KINDS.items() if each.recognises(suffix_of(path), top))
        kind = "table" if options.format else next(found)
    addition = KINDS[kind].read(path, options)
    check_size(addition.rows)
    return addition
