"""The client's call that learns from the user's own texts."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from lexwalk.errors import InputError
from lexwalk.relatedness.batch import Notice, Report, is_missing
from lexwalk.schema import PINNED_TO, USED_WITH
from lexwalk.service.client.base import Base
from lexwalk.service.client.edits import _checked_source, _located
from lexwalk.service.notices import reporting
from lexwalk.service.tables import DETECT, TableOptions

LONGEST_TEXT = 1_000_000
"""In characters."""

_SHOWN, _ROWS_AT_ONCE = 8, 5_000


@dataclass(frozen=True)
class Fact:
    word: str
    value: str
    """The word's synset, its long form, or the word that it is used with. Empty for a term."""
    count: int
    """The number of texts that show it."""


@dataclass(frozen=True)
class Learned:
    """What `learn` added, or would add. Each list has the commonest first."""

    source: str
    texts: int
    senses: tuple[Fact, ...] = field(repr=False)
    terms: tuple[Fact, ...] = field(repr=False)
    abbreviations: tuple[Fact, ...] = field(repr=False)
    links: tuple[Fact, ...] = field(repr=False)
    dry_run: bool

    def __str__(self) -> str:
        verb = "This would learn" if self.dry_run else "Learned"
        lines = [f"{verb} from {self.texts:,} text{'s' * (self.texts != 1)}, as the source {self.source!r}."]
        for title, facts, joint in (
            ("Senses", self.senses, " as "),
            ("Terms", self.terms, ""),
            ("Abbreviations", self.abbreviations, " for "),
            ("Usage links", self.links, " with "),
        ):
            shown = [f"{each.word}{joint}{each.value}" for each in facts[:_SHOWN]] + ["..."] * (len(facts) > _SHOWN)
            lines.append(f"{title} ({len(facts):,}): {', '.join(shown) or 'none'}")
        return "\n".join(lines + ["Nothing was written."] * self.dry_run)


class LearningCalls(Base):
    def learn(
        self,
        texts: Any,
        source: str | None = None,
        *,
        column: str | int | None = None,
        dry_run: bool = False,
        options: TableOptions = DETECT,
        report: Report | None = None,
    ) -> Learned:
        """Learn the senses, terms, abbreviations and usage links of a collection. No sentence of it is stored.

        `texts` is a file or any iterable of texts, and is read once. What is learned replaces what its source gave
        before. The source is the file's name, or else "learned", "learned 2" and so on. `remove(source)` undoes it.
        """
        from lexwalk.loader.edits.base_graph import BaseGraph
        from lexwalk.loader.edits.claims import read_claims, replace_claims
        from lexwalk.loader.edits.learned import check_replaceable, learned_claims, unnamed_source
        from lexwalk.loader.edits.source_files import SourceFiles
        from lexwalk.relatedness.learning.counts import Counts
        from lexwalk.relatedness.learning.facts import LEAST_TEXTS, learn_facts
        from lexwalk.relatedness.reading.reader import Reader

        source = None if source is None else _checked_source(source)
        is_file = isinstance(texts, str | os.PathLike)
        file = _located(texts) if is_file and str(texts) != "-" else None
        unit, rows = _rows_of_file(texts, column, options) if is_file else ("row", _rows(texts))
        self._store.database  # noqa: B018 - With a snapshot alone this raises, before the texts are used up.
        with reporting(report, unit=unit, failed="Skipped") as tell:
            counts = Counts(self.snapshot.view(Reader), _texts(rows, tell))
        with self._store.editing() as (transaction, snapshot):
            facts, names = learn_facts(snapshot, counts), snapshot.graph.nodes["Synset"]["name"]
            held, origins = read_claims(transaction), SourceFiles(transaction)
            if file and not source:
                source = _checked_source(origins.learned_name(file, held))
            source = source or unnamed_source(held, facts.links)
            check_replaceable(held, source)
            senses = {word: names[sense.synset] for word, sense in facts.senses.items()}
            base, uses = BaseGraph(snapshot.graph, held, [source]), {**counts.uses, **facts.phrases}
            claims = learned_claims(base, source, senses, facts.pins, facts.links, uses)
            if not claims:
                raise InputError(
                    f"There is nothing to learn from {counts.texts:,} text{'s' * (counts.texts != 1)}. A word must be "
                    f"in {LEAST_TEXTS} or more, and commoner there than in English at large. Give more texts."
                )
            if not dry_run:
                replace_claims(transaction, held, claims, [source])
                origins.record({source: file})

        def listed(kind: Any) -> tuple[Fact, ...]:
            found = ((names, layers[source]["count"]) for (each, names), layers in claims.items() if each == kind)
            return _facts((names[0].removesuffix("#n"), "".join(names[1:]), count) for names, count in found)

        short_forms = _facts((short, *each) for short, each in facts.abbreviations.items())
        return Learned(
            source, counts.texts, listed(PINNED_TO), listed("Token"), short_forms, listed(USED_WITH), dry_run
        )


def _facts(found: Iterable[tuple[str, str, int]]) -> tuple[Fact, ...]:
    """A synset's name keeps its underscores."""
    return tuple(
        Fact(word.replace("_", " "), value if "." in value else value.replace("_", " "), count)
        for word, value, count in sorted(found, key=lambda each: (-each[2], each))
    )


def _rows(texts: Any) -> Iterator[tuple[int, Any]]:
    if not isinstance(texts, Iterable) or isinstance(texts, bytes) or hasattr(texts, "columns"):
        raise InputError(f"Give a file, or an iterable of texts such as one column, not {type(texts).__name__}.")
    return enumerate(texts)


def _rows_of_file(file: Any, column: str | int | None, options: TableOptions) -> tuple[str, Iterator[tuple[int, Any]]]:
    from lexwalk.service.tables.columns import text_column
    from lexwalk.service.tables.table import Table

    table = Table(file, text_column(column), options)
    pairs = (pair for rows, (cells,) in table.batches(_ROWS_AT_ONCE) for pair in zip(rows, cells, strict=True))
    return table.unit, ((row.number, InputError(row.problem) if row.problem else cell) for row, cell in pairs)


def _texts(rows: Iterable[tuple[int, Any]], tell: Report) -> Iterator[str]:
    for row, text in rows:
        if is_missing(text):
            continue
        if isinstance(text, str) and len(text) <= LONGEST_TEXT:
            yield text
        elif isinstance(text, str):
            tell(Notice(row, f"A text has at most {LONGEST_TEXT:,} characters. Split it up.", False))
        else:
            tell(Notice(row, str(text) if isinstance(text, InputError) else f"{text!r:.80} is not text.", False))
