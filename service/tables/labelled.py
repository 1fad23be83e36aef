"""Files for `evaluate` that hold no ratings: pairs with entailment labels, and texts with a paraphrase among others."""

from dataclasses import dataclass
from typing import Any

from lexwalk.errors import InputError
from lexwalk.relatedness.batch import Notice, Report, is_missing
from lexwalk.relatedness.evaluation.decisions import ENTAILMENT_LABELS
from lexwalk.service.notices import reporting
from lexwalk.service.tables import Column, Table
from lexwalk.service.tables.columns import ambiguous, holds_text, position_of
from lexwalk.service.tables.formats import Source, label

PARAPHRASE = Column(usual=("paraphrase",), required=False)


@dataclass(frozen=True)
class Pairs:
    """The pairs that a file gives to score."""

    name: str
    pairs: list[tuple[Any, Any]]
    numbers: list[int]
    """Each pair's line in the file, or its position in memory."""
    unit: str


@dataclass(frozen=True)
class Entailments(Pairs):
    labels: list[str]


@dataclass(frozen=True)
class Paraphrases(Pairs):
    """Each text is paired with its paraphrase, and then with each of the others."""

    sizes: list[int]
    """The number of pairs of each text."""


def entailment_column(source: Source, chosen: str | int | None) -> int | None:
    """The column of entailment labels, if there is one. A `chosen` column is the only one that can be."""
    columns = range(source.width) if chosen is None else [position_of(source, chosen)]
    rows = [row for row in source.sample if not row.problem]
    cells = {at: [label(str(row.cells[at])) for row in rows if not is_missing(row.cells[at])] for at in columns}
    found = [at for at, each in cells.items() if 2 * sum(cell in ENTAILMENT_LABELS for cell in each) > len(each)]
    if len(found) > 1:
        raise ambiguous(source, found, "people's labels", "--rating")
    return next(iter(found), None)


def read_entailments(name: str, source: Source, pair: list[Column], at: int, report: Report | None) -> Entailments:
    table = Table(source, [*pair, Column(source.header[at] if source.header else at + 1)])
    rows, columns = table.read()
    found = Entailments(name, [], [], table.unit, [])
    with reporting(report, unit=table.unit) as tell:
        for row, first, second, cell in zip(rows, *columns, strict=True):
            if (given := label(str(cell))) in ENTAILMENT_LABELS:
                found.pairs.append((first, second))
                found.numbers.append(row.number)
                found.labels.append(given)
            else:
                cause = row.problem or f"Its label is not one of {', '.join(ENTAILMENT_LABELS)}."
                tell(Notice(row.number, f"{cause} Left out of {table.name}.", False))
    return found


def paraphrase_columns(source: Source) -> list[int]:
    """The columns `text` and `paraphrase`, then the other columns of text. None, if the table has not that form."""
    names = [label(name) for name in source.header or ()]
    if not {"text", "paraphrase"} <= set(names):
        return []
    named = [names.index("text"), names.index("paraphrase")]
    others = [at for at in range(source.width) if at not in named and holds_text(source, at)]
    return [*named, *others] if others else []


def read_paraphrases(name: str, source: Source, columns: list[int], report: Report | None) -> Paraphrases:
    found = Paraphrases(name, [], [], source.unit, [])
    with reporting(report, unit=source.unit) as tell:
        for row in source.rows():
            text, paraphrase, *others = (None if row.problem else row.cells[at] for at in columns)
            others = [other for other in others if not is_missing(other)]
            if is_missing(text) or is_missing(paraphrase) or not others:
                cause = row.problem or "It needs a text, its paraphrase and another text."
                tell(Notice(row.number, f"{cause} Left out of {source.name}.", False))
                continue
            found.pairs.extend((text, choice) for choice in (paraphrase, *others))
            found.numbers.extend([row.number] * (1 + len(others)))
            found.sizes.append(1 + len(others))
    if not found.sizes:
        raise InputError(f"No row of {source.name} has a text, its paraphrase and another text. Fill in all three.")
    return found
