"""A taxonomy with a path on each line, such as `Electronics > Audio > Headphones`, and perhaps an id before it."""

import re
from collections.abc import Iterable

from lexwalk.loader.sources.reports import Notes, Problems
from lexwalk.loader.sources.vocabularies.concepts import BROADER, Concept, ConceptLink, Vocabulary

_WITH_ID = re.compile(r"(\d+) +- +(.+)|(\S+) +: +(.+)|(\S+)\t+(.+)")
"""Google writes `1 - Path`, Shopify `gid://shopify/TaxonomyCategory/ap : Path`, and a spreadsheet a tab."""
_STEP = re.compile(r"(?<![=-])>")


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
    for number, line in enumerate(map(_unquoted, text), 1):
        if not line or line.startswith("#"):
            continue
        id, written = filter(None, found.groups()) if (found := _WITH_ID.fullmatch(line)) else ("", line)
        path = tuple(" ".join(step.split()) for step in written.split(">"))
        if not all(path):
            problems.add(f"Line {number}", "A step of its path is blank. Write it like `Electronics > Audio`.")
            continue
        for length in range(1, len(path) + 1):
            if (steps := path[:length]) not in by_path:
                by_path[steps] = Concept(" > ".join(steps), f"Line {number}", [steps[-1]])
        if id:
            by_path[path].id, by_path[path].place = id, f"Line {number}"
    for path, concept in by_path.items():
        concept.links += [ConceptLink(BROADER, by_path[path[:-1]].id)] if len(path) > 1 else []
    return Vocabulary(list(by_path.values()), Notes())


def _unquoted(line: str) -> str:
    """A spreadsheet quotes a line that has a comma."""
    line = line.strip()
    return line[1:-1].replace('""', '"') if re.fullmatch(r'"([^"]|"")*"', line) else line
