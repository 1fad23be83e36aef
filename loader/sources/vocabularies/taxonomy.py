"""A taxonomy with a path on each line, such as `Electronics > Audio > Headphones`, and perhaps an id before it."""

import csv
import re
from collections.abc import Iterable, Iterator

from lexwalk.loader.sources.opening import unquoted
from lexwalk.loader.sources.reports import Notes, Problems
from lexwalk.loader.sources.vocabularies.concepts import BROADER, Concept, ConceptLink, Vocabulary

_WITH_ID = re.compile(r"(\d+)\s+[-\u2013\u2014]\s+(.+)|(\S+)\s+:\s+(.+)|(\S+)\t+(.+)")
"""Google writes `1 - Path`, Shopify `gid://shopify/TaxonomyCategory/ap : Path`, and a spreadsheet a tab."""
_STEP = re.compile(r"(?<![=-])>")
_HEADER = re.compile(r"(\w+[ _])?(path|category|taxonomy|breadcrumb|name)s?", re.IGNORECASE)
_ID_HEADER = re.compile(r"((category|taxonomy)[ _]?)?(id|code)", re.IGNORECASE)
_TITLE_LINES = 10


def is_taxonomy(suffix: str, top: str) -> bool:
    lines = [line for line in top.splitlines() if line.strip() and not line.startswith("#")]
    return (
        "\0" not in top
        and not top.lstrip().startswith(("<", "{", "["))
        and 5 * sum(bool(_STEP.search(x)) for x in lines) > len(lines)
    )


def read_taxonomy(text: Iterable[str], problems: Problems) -> Vocabulary:
    """A category that has no id is known by its path. One that is only passed through needs no line of its own."""
    by_path: dict[tuple[str, ...], Concept] = {}
    ids: dict[tuple[str, ...], str] = {}
    rows, notes = list(_ids_and_paths([line.strip("\r\n") for line in text], problems)), Notes()
    roots = [written.partition(">")[0].strip() for _, _, written in rows]
    if rows and _HEADER.fullmatch(rows[0][2]) and roots.count(roots[0]) == 1:
        notes.add(f"Line {rows.pop(0)[0]} was taken as a header.")
    for number, id, written in rows:
        path = tuple(" ".join(step.split()) for step in written.split(">"))
        if not all(path):
            problems.add(f"Line {number}", "A step of its path is blank. Write it like `Electronics > Audio`.")
            continue
        for length in range(1, len(path) + 1):
            if (steps := path[:length]) not in by_path:
                by_path[steps] = Concept(" > ".join(steps), f"Line {number}", [steps[-1]])
        if id and ids.setdefault(path, id) != id:
            problems.add(f"Line {number}", f"{by_path[path].place} has this path with another id. Keep one of them.")
        elif id:
            by_path[path].id, by_path[path].place = id, f"Line {number}"
    for path, concept in by_path.items():
        concept.links += [ConceptLink(BROADER, by_path[path[:-1]].id)] if len(path) > 1 else []
    return Vocabulary(list(by_path.values()), notes)


def _ids_and_paths(lines: list[str], problems: Problems) -> Iterator[tuple[int, str, str]]:
    """Each line's number, id and path. In columns with no header, the id is the first cell, if the path is not."""
    kept = {number: line for number, line in enumerate(lines, 1) if line.strip(' \t,;"')[:1] not in ("", "#")}
    for delimiter in "\t;,":
        # Each line is parsed alone, so that a stray quote cannot swallow the next.
        rows = [next(csv.reader([line[: csv.field_size_limit()]], delimiter=delimiter)) for line in kept.values()]
        if header := _find_header(rows):
            top, path_column = header
            yield from _under_header(list(zip(kept, rows, strict=True))[top:], path_column, problems)
            return
        if (column := _path_column(rows)) is not None:
            for number, row in zip(kept, rows, strict=True):
                yield number, *((row[0].strip(), row[column].strip()) if column else _id_and_path(row[0]))
            return
    for number, line in kept.items():
        yield number, *_id_and_path(unquoted(line))


def _find_header(rows: list[list[str]]) -> tuple[int, int] | None:
    """The row and column of a cell such as `path`, that has others beside it and paths below it."""
    for top, row in enumerate(rows[:_TITLE_LINES]):
        below = rows[top + 1 :]
        if any(">" in cell for cell in row):
            break
        if len(row) > 1 and all(other[0] != row[0] for other in below):  # Its children would repeat a root's name.
            for at, name in enumerate(row):
                if _HEADER.fullmatch(name.strip()) and any(">" in "".join(other[at : at + 1]) for other in below):
                    return top, at
    return None


def _under_header(rows: list[tuple[int, list[str]]], column: int, problems: Problems) -> Iterator[tuple[int, str, str]]:
    """The numbered rows start with the header, and have their paths in `column`."""
    names = rows[0][1]
    id_column = next((at for at, name in enumerate(names) if _ID_HEADER.fullmatch(name.strip())), 0)
    for number, row in rows:
        if len(row) <= max(column, id_column) or any(map(str.strip, row[len(names) :])):
            problems.add(f"Line {number}", "It does not fit the header. Put a cell that holds a delimiter in quotes.")
        elif id_column == column:
            yield number, *_id_and_path(row[column])
        else:
            yield number, row[id_column].strip(), row[column].strip()


def _id_and_path(text: str) -> tuple[str, str]:
    id, path = filter(None, found.groups()) if (found := _WITH_ID.fullmatch(text.strip())) else ("", text)
    return id, unquoted(path)


def _path_column(rows: list[list[str]]) -> int | None:
    """None unless the rows are a table. In "Food, Drink" and its children, the comma is part of a name."""
    columns = {at for row in rows for at, cell in enumerate(row) if ">" in cell}
    widths = set(map(len, rows))
    if len(widths) != 1 or widths == {1} or not columns:
        return None
    is_one_name = 0 not in columns and not any(map(str.isdigit, rows[-1][0])) and rows[0][0] == rows[-1][0]
    return None if is_one_name or all(row[1].startswith(" ") for row in rows) else min(columns)
