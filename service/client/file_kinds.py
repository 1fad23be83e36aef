"""The kinds of file that `add` reads, how each is recognised, and what reads it."""

import os
import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import IO, Any, NamedTuple

from lexwalk.errors import InputError
from lexwalk.loader.edits.additions import Addition
from lexwalk.loader.edits.languages import language_addition
from lexwalk.loader.edits.plan import terms_addition
from lexwalk.loader.edits.term_rows import field_of, read_term
from lexwalk.loader.edits.vocabularies.plan import vocabulary_addition
from lexwalk.loader.edits.vocabularies.review import is_review, review_addition
from lexwalk.loader.sources.languages import is_lmf, is_omw_table, read_foreign_lmf, read_omw_table
from lexwalk.loader.sources.opening import open_bytes, open_text, suffix_of
from lexwalk.loader.sources.reports import Notes, Problems
from lexwalk.loader.sources.vocabularies.concepts import Vocabulary
from lexwalk.loader.sources.vocabularies.obo import is_obo, read_obo
from lexwalk.loader.sources.vocabularies.skos import is_skos, read_skos
from lexwalk.loader.sources.vocabularies.solr import is_solr, read_solr
from lexwalk.loader.sources.vocabularies.taxonomy import is_taxonomy, read_taxonomy
from lexwalk.service.tables import TableOptions
from lexwalk.service.tables.term_input import check_size, read_cells, read_terms

_TOP = 64_000
"""The bytes by which a file is recognised."""
_HEADER_LINES = 5


class Kind(NamedTuple):
    recognises: Callable[[str, str], Any]
    """Is given the file's suffix, without any `.gz`, and its first text."""
    read: Callable[[Path, TableOptions], Addition]


def _read_table(rows: Any, options: TableOptions) -> Addition:
    problems, notes = Problems(), Notes()
    cells = read_cells(rows, options, problems)
    if is_review({column for row in cells.values() for column in row}):
        return review_addition(cells, problems)
    terms = read_terms(cells, problems, notes)
    if not terms:
        problems.check()
    return terms_addition(terms, problems, notes)


def _read_vocabulary(read: Callable[[IO[str], Problems], Vocabulary], path: Path, options: TableOptions) -> Addition:
    problems = Problems()
    with open_text(path, options.encoding) as text:
        return vocabulary_addition(read(text, problems), problems)


def _read_skos(path: Path, options: TableOptions) -> Addition:
    return _read_vocabulary(lambda text, _: read_skos(text, suffix_of(path)), path, options)


def _read_solr(path: Path, options: TableOptions) -> Addition:
    problems, terms = Problems(), []
    with open_text(path, options.encoding) as text:
        for place, words, replacements in read_solr(text, problems):
            with problems.at(place):
                rows = [(term, [word for word in words if word != term]) for term in replacements or words[:1]]
                terms += [read_term(place, {"term": term, "synonyms": others}) for term, others in rows if others]
    if not terms:
        problems.check()
    return replace(terms_addition(terms, problems, Notes(), "rule"), rows=len({term.place for term in terms}))


def _unless_table(recognises: Callable[[str, str], bool]) -> Callable[[str, str], bool]:
    """For the kinds that have no mark of their own, and so could be mistaken for a table of terms."""

    def is_header(line: str) -> bool:
        fields = set(map(field_of, re.split("[,;\t|]", line))) - {None}
        return "term" in fields and len(fields) > 1

    return lambda suffix, top: recognises(suffix, top) and not any(map(is_header, top.splitlines()[:_HEADER_LINES]))


KINDS = {
    "omw": Kind(is_omw_table, lambda path, options: language_addition(read_omw_table(path, options.encoding))),
    "lmf": Kind(is_lmf, lambda path, _: language_addition(read_foreign_lmf(path))),
    "obo": Kind(is_obo, partial(_read_vocabulary, read_obo)),
    "skos": Kind(is_skos, _read_skos),
    "taxonomy": Kind(_unless_table(is_taxonomy), partial(_read_vocabulary, read_taxonomy)),
    "solr": Kind(_unless_table(is_solr), _read_solr),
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
