"""The client's calls that add to the graph."""

import os
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import astuple, dataclass
from pathlib import Path
from typing import Any

from lexwalk.errors import InputError
from lexwalk.queries.runner import query
from lexwalk.relatedness.batch import Notice, Report, is_missing
from lexwalk.relatedness.lexicon.lexicon import Lexicon, Word
from lexwalk.relatedness.measures import Measure
from lexwalk.service.client.added import Added, count_changes
from lexwalk.service.client.neighbors import NeighborCalls
from lexwalk.service.notices import reporting
from lexwalk.service.tables import DETECT, TableOptions
from lexwalk.settings import PathLike
from lexwalk.text.forms import fold


class _RolledBack(Exception):
    """Ends the transaction of a dry run."""


@dataclass(frozen=True)
class Source:
    """What one file, or one call of `add`, holds in the graph."""

    name: str
    nodes: int
    edges: int


class EditCalls(NeighborCalls):
    def add(
        self,
        rows: Any,
        source: str | None = None,
        *,
        kind: str | None = None,
        dry_run: bool = False,
        options: TableOptions = DETECT,
    ) -> Added:
        """Add the user's terms or vocabulary, all or none. They replace what their source gave before.

        `rows` is a file, a data frame, or mappings such as `{"term": "mule", "sense": "mule.n.02"}`. Unless `source`
        names one, the source is the file's name, and for other rows the term itself. An unrelated file of the same
        name gets a source of its own. A file's `kind` is detected. A `dry_run` tells what would change.
        """
        from lexwalk.loader.edits.additions import Target
        from lexwalk.loader.edits.claims import read_claims, replace_claims
        from lexwalk.loader.edits.source_files import SourceFiles
        from lexwalk.service.client.file_kinds import read_addition
        from lexwalk.service.client.snapshot_reader import SnapshotReader

        source = None if source is None else _checked_source(source)
        addition, remarks, earlier = read_addition(rows, kind, options), [], ""
        is_file = isinstance(rows, str | os.PathLike) and str(rows) != "-" and not addition.amends
        file = _located(rows) if is_file else None
        with suppress(_RolledBack), self._store.editing() as (transaction, snapshot):
            held, origins = read_claims(transaction), SourceFiles(transaction)
            known = {name for layers in held.values() for name in layers}
            if file and not source:
                version = addition.earlier_version(held)
                source = _checked_source(origins.name(file, addition.words, held, version))
                if version and source not in known:
                    earlier, remarks = version, [f"This is a version of the source {version!r}, and takes its place."]
                else:
                    remarks = origins.remarks(source, file)
            planned = addition.plan(Target(snapshot.graph, held, source or "", SnapshotReader(snapshot), earlier))
            sources = tuple(planned.sources or filter(None, [source]))
            affected = {*sources, earlier} - {""}
            if not (addition.rows or affected & known):
                raise InputError(f"There are no {addition.unit}s to add. Give at least one.")
            changes = count_changes(held, planned.claims, affected)
            # Only the database knows whether something else needs a node that would go.
            if changes.removed or not dry_run:
                replace_claims(transaction, held, planned.claims, affected)
            if dry_run:
                raise _RolledBack
            if not addition.amends:
                origins.record(dict.fromkeys(affected) | dict.fromkeys(sources, file if addition.rows else None))
        return Added(
            sources,
            addition.rows,
            replaced=not known.isdisjoint(sources),
            changed=any(astuple(changes)),
            notes=(*remarks, *planned.notes.summary()),
            all_notes=(*remarks, *planned.notes.all()),
            unit=addition.unit,
            changes=changes,
            dry_run=dry_run,
            ties=planned.ties,
            review=planned.review,
        )

    def remove(self, source: str) -> None:
        """Take out all that a source gave. A term stands for its rows that were given no source."""
        from lexwalk.loader.edits.claims import read_claims, replace_claims
        from lexwalk.loader.edits.source_files import SourceFiles
        from lexwalk.loader.edits.term_rows import sources_of

        source = _checked_source(source)
        with self._store.editing() as (transaction, snapshot):
            held, origins = read_claims(transaction), SourceFiles(transaction)
            scales = snapshot.graph.nodes["FuzzyCategory"]["name"]
            known = sorted({name for layers in held.values() for name in layers if name})
            meant = [source] if source in known and source != fold(source) else sources_of(source, scales)
            found = [name for name in meant if name in known]
            if not found and (from_file := origins.source_of(_located(source))):
                found = [from_file]
            if not found:
                raise InputError(f"There is no source {source!r}. The graph has: {', '.join(known) or 'none':.300}.")
            replace_claims(transaction, held, {}, found)
            origins.record(dict.fromkeys(found))

    def sources(self) -> list[Source]:
        """The sources of terms that were added."""
        from lexwalk.loader.edits.claims import read_claims

        held = self._store.read(lambda runner, _: read_claims(runner))
        counts = Counter((name, len(element.names)) for element, layers in held.items() for name in layers if name)
        return [Source(name, counts[name, 1], counts[name, 2]) for name in sorted({name for name, _ in counts})]

    def store_neighbors(
        self,
        words: Word | Iterable[Word],
        k: int = 10,
        pos: str | None = None,
        measure: str | Measure = "related",
        *,
        unfiltered: bool = False,
        report: Report | None = None,
    ) -> int:
        """Store each word's nearest words as NEAR edges, in place of those it had for the measure. Return how many."""
        chosen, alone = Measure.of(measure, "word"), isinstance(words, str) or not isinstance(words, Iterable)
        with self._store.editing(affects_scores=False) as (transaction, snapshot), reporting(report) as report:
            rows = {}
            for row, word in enumerate([words] if alone else words):
                try:
                    token = _token(snapshot.view(Lexicon), word)
                except InputError as error:
                    if alone:
                        raise
                    report(Notice(row, str(error), False))
                    continue
                found = enumerate(self.neighbors(word, k, pos, chosen, unfiltered=unfiltered), 1)
                rows[token] = [{"word": fold(each.word), "score": each.score, "rank": rank} for rank, each in found]
            if not rows:
                raise InputError("There is no word to store neighbours for. Give at least one that the graph has.")
            listed = [{"word": token, "neighbors": neighbors} for token, neighbors in rows.items()]
            parameters = {"rows": listed, "measure": str(chosen), "snapshot": snapshot.identity}
            return int(transaction.run(query("internal/store_near"), parameters)[0]["edges"])


def _located(file: PathLike) -> Path:
    """A link keeps its own name."""
    path = Path(file).expanduser().absolute()
    return path.parent.resolve() / path.name


def _checked_source(source: Any) -> str:
    if not isinstance(source, str) or not source.strip() or not source.isprintable() or len(source) > 255:
        raise InputError(f"A source is named by a short text, such as 'shop.csv', not {source!r:.80}.")
    return source


def _token(lexicon: Lexicon, word: Word) -> str:
    if is_missing(word):
        raise InputError("The word is blank.")
    reading = lexicon.read_known(word) if isinstance(word, str) else None
    if reading and not reading.synsets:  # It has only usage links.
        return str(lexicon.graph.nodes["Token"]["name"][reading.starts[0].row])
    if not reading or not (rows := lexicon.words(reading)):
        raise InputError(f"NEAR edges join words, and {word!r:.80} is not one. Give a word such as dog or dog#n.")
    return lexicon.vocabulary.names[rows[0]][:-2]
