"""The input of `add_scale`, as rows for `add`."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from lexwalk.errors import InputError
from lexwalk.loader.edits.term_rows import SOURCE_KINDS, field_of, read_category, read_classes, read_term
from lexwalk.loader.sources.reports import Problems
from lexwalk.service.tables import TableOptions
from lexwalk.service.tables.term_input import read_cells
from lexwalk.text.forms import fold


def scale_rows(name: Any, classes: Any, words: Any, options: TableOptions) -> tuple[str, list[dict[str, Any]]]:
    """The scale's name and its checked rows. A table may name the scale and its classes itself."""
    problems = Problems()
    if hasattr(words, "items") and not hasattr(words, "columns"):  # a mapping, or a pandas Series
        rows = {f"The word {word!r:.80}": {"word": word, "value": value} for word, value in words.items()}
    else:
        rows = read_cells(words, options, problems)
    name = read_category(_name_in(rows, words) if name is None else name)
    shared = {"category": name} | ({} if classes is None else {"classes": read_classes(classes)})
    if not _cells(rows, "classes") and classes is None:
        raise InputError(
            "Name the scale's five classes, from lowest to highest, as --classes or in a column `classes`."
        )
    checked, seen = [], set()
    for place, cells in rows.items():
        with problems.at(place):
            if not _cells({place: cells}, "value"):
                raise InputError("It has no value. Give one from -1 to 1, in a column called `value`.")
            if others := {fold(str(each)) for each in _cells({place: cells}, "category")} - {fold(name)}:
                raise InputError(f"It is on the scale {others.pop()!r}, not {name!r}. `lexwalk add` takes several.")
            checked.append({key: cell for key, cell in cells.items() if field_of(key) not in shared} | shared)
            term = read_term(place, checked[-1])
            if (word := (fold(term.word), term.pos)) in seen:
                raise InputError(f"{term.word!r} has a value already. Keep one, or average them with `defuzzify`.")
            seen.add(word)
    problems.check()
    if not checked:
        raise InputError("The scale has no words. Give each a value from -1 to 1, as in {'mild': -0.5, 'fiery': 0.9}.")
    return name, checked


def _cells(rows: Mapping[str, Mapping[Any, Any]], field: str) -> list[Any]:
    return [cell for cells in rows.values() for column, cell in cells.items() if field_of(column) == field]


def _name_in(rows: Mapping[str, Mapping[Any, Any]], words: Any) -> Any:
    if named := _cells(rows, "category"):
        return named[0]
    stem = Path(words).name.partition(".")[0] if isinstance(words, str | os.PathLike) else "-"
    if stem.lower() not in ("-", *SOURCE_KINDS):  # No scale can be called "scale".
        return stem
    raise InputError("The scale has no name. Give one as --name, or in a column `category`.")
