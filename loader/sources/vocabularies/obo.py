"""An OBO file's terms, parsed by fastobo. Its imports are not followed."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from lexwalk.loader.sources.reports import Notes, Problems
from lexwalk.loader.sources.vocabularies.concepts import Concept, ConceptLink, Vocabulary
from lexwalk.schema import named_relation

_TAGS = ("id", "name", "def", "synonym", "is_a", "relationship", "is_obsolete")
"""The others are not read. The format allows tags of a file's own, at which fastobo would stop."""
_EXAMPLES = {"def": 'def: "A raised temperature." []', "synonym": 'synonym: "pyrexia" EXACT []'}
_RELATIONS_BY_ID = {"BFO:0000050": "part_of", "BFO:0000051": "has_part"}
_OLD_SYNONYM = re.compile(r'(?:(exact|narrow|broad|related)_)?synonym:\s*("(?:[^"\\]|\\.)*")\s*(\[.*)?')

Lines = list[tuple[int, str]]


def is_obo(suffix: str, top: str) -> bool:
    return suffix == ".obo" or bool(re.match(r"\s*(format-version:|\[Term\]\s+id:)", top))


def read_obo(text: Iterable[str], problems: Problems) -> Vocabulary:
    concepts, notes = [], Notes()
    for start, lines in _term_stanzas(text, problems, notes):
        if (frame := _parse(start, lines, problems)) is None:
            continue
        if any(clause.raw_tag() == "is_obsolete" and clause.obsolete for clause in frame):
            notes.add(f"Line {start}: {frame.id} is obsolete.", "obsolete terms were left out")
        else:
            concepts.append(_concept(f"Line {start}", frame, notes))
    return Vocabulary(concepts, notes)


def _term_stanzas(text: Iterable[str], problems: Problems, notes: Notes) -> Iterator[tuple[int, Lines]]:
    """Each is parsed alone, so that one error does not hide the next."""
    start, lines = 0, Lines()
    for number, line in enumerate(map(_in_present_form, text), 1):
        if line.startswith("["):
            if start:
                yield start, lines
            start, lines = number * line.startswith("[Term]"), []
        elif line.startswith("import:"):
            notes.add(f"Line {number}: {line:.200} was not followed. Add that file first.", "imports were not followed")
        elif start and line.partition(":")[0] in _TAGS:
            lines.append((number, line))
        elif start and line and not re.match(r"!|[\w-]+:", line):
            problems.add(f"Line {number}", "It has no tag. Write it like `name: fever`, all on one line.")
    if start:
        yield start, lines


def _in_present_form(line: str) -> str:
    """OBO 1.2 lets a synonym's scope stand in its tag, or be left out. fastobo reads only 1.4."""
    if old := _OLD_SYNONYM.fullmatch(line := line.strip()):
        return f"synonym: {old[2]} {(old[1] or 'related').upper()} {old[3] or '[]'}"
    return line


def _parse(start: int, lines: Lines, problems: Problems) -> Any:
    import fastobo  # type: ignore[import-untyped]

    if sum(line.startswith("id:") for _, line in lines) != 1:
        problems.add(f"Line {start}", "The term must have one id. Give it a line such as `id: SYMP:0000613`.")
        return None
    lines = sorted(lines, key=lambda each: not each[1].startswith("id:"))
    while lines and lines[0][1].startswith("id:"):
        try:
            return fastobo.loads("".join(["[Term]\n", *(f"{line}\n" for _, line in lines)]), threads=1)[0]
        except SyntaxError as error:
            number, line = lines.pop(min(max((error.lineno or 0) - 2, 0), len(lines) - 1))
            example = _EXAMPLES.get(line.partition(":")[0], "is_a: SYMP:0000613")
            problems.add(f"Line {number}", f"{line!r:.80} is not valid OBO. Write it like `{example}`.")
    return None


def _concept(place: str, frame: Any, notes: Notes) -> Concept:
    concept = Concept(str(frame.id), place, [])
    for clause in frame:
        match clause.raw_tag():
            case "name":
                concept.labels.insert(0, clause.name)
            case "def":
                concept.definition = clause.definition
            case "synonym" if clause.synonym.scope == "EXACT":
                concept.labels.append(clause.synonym.desc)
            case "synonym":
                note = f"{place}: the synonym {clause.synonym.desc!r} is {clause.synonym.scope}, and was left out."
                notes.add(note, "synonyms that are not EXACT were left out")
            case "is_a":
                concept.links.append(ConceptLink("HYPERNYM", str(clause.term)))
            case "relationship":
                name = _RELATIONS_BY_ID.get(str(clause.typedef), str(clause.typedef))
                type, inverse = named_relation(name) or (re.sub(r"\W", "_", name.upper()), False)
                concept.links.append(ConceptLink(type, str(clause.term), inverse))
    return concept
