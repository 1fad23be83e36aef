"""The commands that build, change and search an index."""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from textwrap import indent, shorten
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

import typer

from lexwalk.checks import number, whole
from lexwalk.errors import InputError
from lexwalk.layout import aligned
from lexwalk.progress import say
from lexwalk.relatedness.measures import INDEX_MEASURES, Measure
from lexwalk.service.cli.app import Output, command
from lexwalk.service.cli.files import Destination, TextReader, Texts, by_line
from lexwalk.service.cli.options import Params, parse_params, text_argument
from lexwalk.service.client import Lexwalk
from lexwalk.service.tables import Table, TableOptions, text_column
from lexwalk.service.tables.formats import Column, Source, format_of, label
from lexwalk.service.tables.out import protect_inputs, write_table
from lexwalk.service.tables.routing import LABEL, as_key, spelt_alike
from lexwalk.service.tables.table import TableFile

if TYPE_CHECKING:
    from lexwalk.relatedness.search.index import Hit, TextIndex
    from lexwalk.relatedness.search.rows import Id

_SHOWN = 200
"""Characters of a passage, in a table for people."""


class _Collection(NamedTuple):
    texts: Texts
    ids: list[Any] | None
    labels: list[str | None]


@dataclass(frozen=True)
class Indexer:
    """How to make an index of a file."""

    reader: TextReader
    id_column: Annotated[str | None, typer.Option(help="The texts' ids. Default: a column named id, if any.")] = None
    label_column: Annotated[str | None, typer.Option(help="Their labels. Default: as for `classify`.")] = None
    measure: Annotated[
        str | None, typer.Option("--measure", "-m", help=f"One of {', '.join(INDEX_MEASURES)}. Default: search.")
    ] = None
    params: Params = None

    def build(self, lw: Lexwalk, file: str) -> "TextIndex":
        measure = self._measure("search")  # before the slow part
        texts, ids, labels = self.read(file)
        with by_line(texts) as report:
            return lw.index(texts.items, measure, ids=ids, labels=labels, report=report)

    def load(self, lw: Lexwalk, file: str | Path) -> "TextIndex":
        index = lw.load_index(file)
        if (self.measure or self.params) and self._measure(index.measure.name) != index.measure:
            raise InputError(f"{file} ranks by {index.measure}. To change that, build it again from its texts' file.")
        return index

    def read(self, file: str, *, needs_sound_ids: bool = False, known_labels: Iterable[str | None] = ()) -> _Collection:
        ids_wanted = Column(self.id_column, ("id",), required=False, option="--id-column")
        wanted = [*text_column(self.reader.column), ids_wanted]
        labels_wanted = LABEL._replace(chosen=self.label_column, usual=("label",), required=False)
        # Unless a column is chosen, piped lines are whole texts, commas and all, if no header says otherwise.
        chosen = [each for each in (ids_wanted, labels_wanted) if each.chosen is not None]
        any_usual = Column(self.reader.column, (*wanted[0].usual, "id", "label"))
        source = TableFile(file, [any_usual, *chosen], self.reader.options).source
        table = Table(source, [*wanted, labels_wanted._replace(usual=_label_name(source))])
        rows, (items, *keys) = table.read()
        texts, (ids, labels) = Texts(table, rows, items), (list(map(as_key, cells)) for cells in keys)
        labels = spelt_alike(labels, known_labels)
        if not (self.id_column or any(ids)):
            return _Collection(texts, None, labels)
        if fault := next(_id_faults(texts, ids), None):
            if self.id_column or needs_sound_ids:
                raise InputError(f"{fault} Give each row its own, or choose another --id-column.")
            say(f"{fault} So the texts are numbered from 0 instead.")
        return _Collection(texts, None if fault else ids, labels)

    def _measure(self, default: str) -> Measure:
        return Measure.of(Measure(self.measure or default, **parse_params(self.params)), "search")


@command()
def index(
    lw: Lexwalk,
    output: Annotated[Path, typer.Option("--output", "-o", help="The index file to write.")],
    indexer: Indexer,
    file: Annotated[
        str | None, typer.Argument(help="A table, a file with a text on each line, or - for stdin.")
    ] = None,
    update: Annotated[
        bool, typer.Option("--update", help="Add to the index. A text replaces the one with its id.")
    ] = False,
    remove: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="With --update, remove this text. Repeatable.")
    ] = None,
) -> Output:
    """Read a file of texts once, so that `rank` starts at once. Example: lexwalk index faq.csv -o faq.index"""
    from filelock import FileLock

    if not update and (file is None or remove):
        raise typer.BadParameter("Give a file of texts, or add --update to change an index that exists.")
    protect_inputs(output, *filter(None, [file]))
    if output.is_dir() or not output.parent.is_dir() or format_of(output) == "xlsx":
        raise InputError(f"Cannot write {output}. Name a file such as texts.index, in a folder that exists.")
    if file and not (update and (remove or output.exists())):
        built = indexer.build(lw, file)
        built.save(output)
        return Output({"texts": len(built), "index": str(output)}, f"Indexed {len(built):,} texts in {output}.")
    # Of two updates at once, the later must start from what the earlier saved.
    with FileLock(lw.settings.cache / "locks" / hashlib.sha256(bytes(output.resolve())).hexdigest()):
        built = indexer.load(lw, output)
        given = indexer.read(file, needs_sound_ids=True, known_labels=map(as_key, built.labels)) if file else None
        counts = _update(built, given, remove or [])
        built.save(output)
    changes = ", ".join(f"{count:,} {change}" for change, count in counts.items())
    return Output(
        {"texts": len(built), "index": str(output), **counts}, f"{output} has {len(built):,} texts: {changes}."
    )


@command()
def rank(
    lw: Lexwalk,
    indexer: Indexer,
    to: Destination,
    query: Annotated[str | None, typer.Argument(help="Left out with --queries.", show_default=False)] = None,
    file: Annotated[str | None, typer.Argument(help="The texts, as for `index`, or a file that `index` wrote.")] = None,
    # Not derived from TextIndex.rank, as importing it would slow the start of every command.
    k: Annotated[int, typer.Option("-k", help="How many texts to give.")] = 10,
    min_score: Annotated[float | None, typer.Option(help="Leave out texts that score less.")] = None,
    explain: Annotated[bool, typer.Option("--explain", help="Take each score apart, word by word.")] = False,
    queries: Annotated[str | None, typer.Option(metavar="FILE", help="Rank for each query in this file.")] = None,
    query_column: Annotated[str | None, typer.Option(help="The column of the queries.")] = None,
) -> Output | None:
    """List the texts that best match a query. Example: lexwalk rank "I forgot my password" faq.csv -k 3"""
    from lexwalk.relatedness.search.index_file import is_index

    if queries and file is None:
        query, file = None, query
    if file is None or (query is None) == (queries is None) or (explain and (queries or to.output)):
        raise typer.BadParameter(
            "Give a query in quotes and a file, or --queries and a file. --explain is for one query."
        )
    if file == "-" in (query, queries):
        raise InputError("Only one of the query and the texts can come from standard input.")
    protect_inputs(to.output, file, queries)
    whole("k", k), number("min_score", min_score or 0, 0, 1)  # before the slow part
    reader = TextReader(query_column, TableOptions(encoding=indexer.reader.options.encoding))
    asked = reader.read(queries).items if queries else [text_argument(str(query))]
    texts = indexer.load(lw, file) if is_index(Path(file)) else indexer.build(lw, file)
    found = texts.rank_many([None if each is None else str(each) for each in asked], k, min_score=min_score)
    if queries or to.output:
        rows = (row for each, hits in zip(asked, found, strict=True) for row in _rows(each, hits))
        write_table(to.output, ["query", "rank", "score", "position", "id", "text"], rows, json=to.json)
        return None
    if not (hits := found[0]):
        say("No text matches.")
    if not explain:
        return Output(hits, _table(hits) if hits else "")
    explained = [(hit, texts.explain(asked[0], hit.id)) for hit in hits]
    shown = (f"{_table([hit]).splitlines()[-1].strip()}\n{indent(str(why), '    ')}" for hit, why in explained)
    return Output([asdict(hit) | {"explanation": why} for hit, why in explained], "\n\n".join(shown))


def _label_name(source: Source) -> tuple[str, ...]:
    """The first of the usual names that the header has. A column that stands alone, or beside ids, holds the texts."""
    names = set(map(label, source.header or ())) - {"id"}
    return tuple(name for name in LABEL.usual if name in names and len(names) > 1)[:1]


def _id_faults(texts: Texts, ids: list[str | None]) -> Iterator[str]:
    first: dict[str, int] = {}
    for row, id in zip(texts.rows, ids, strict=True):
        place = f"{texts.table.unit.capitalize()} {row.number} of {texts.table.name}"
        if not id:
            yield f"{place} has no id. {row.problem or ''}".strip()
        elif first.setdefault(id, row.number) != row.number:
            yield f"{place} has the id {id!r:.80}, as {texts.table.unit} {first[id]} does."


def _update(index: "TextIndex", given: _Collection | None, removed: list[str]) -> dict[str, int]:
    index.remove(index.own_ids(removed))
    before = len(index)
    changed = _add_changed(index, given) if given else 0
    added = len(index) - before
    return {"added": added, "replaced": changed - added, "removed": len(set(removed))}


def _add_changed(index: "TextIndex", given: _Collection) -> int:
    """Rows that the index already has are skipped, so that a file can be given again when it has grown."""
    texts = [text if isinstance(text, str) else None for text in given.texts.items]
    ids: list[Any] = index.own_ids(given.ids) if given.ids else _ids_by_text(index, texts, given.labels)
    held = {id: (text, as_key(label)) for id, text, label in zip(index.ids, index.texts, index.labels, strict=True)}
    own_labels = {as_key(label): label for label in index.labels}  # A label from Python may be a number.
    labels = given.labels if any(given.labels) else [held[id][1] if id in held else None for id in ids]
    changed = [at for at, id in enumerate(ids) if held.get(id) != (texts[at], labels[at])]
    by_id, numbered = {ids[at]: at for at in changed if ids[at] is not None}, [at for at in changed if ids[at] is None]
    for rows, their_ids in ((list(by_id.values()), list(by_id)), (numbered, None)):
        with by_line(Texts(given.texts.table, [given.texts.rows[at] for at in rows], [])) as report:
            index.add(
                [given.texts.items[at] for at in rows],
                ids=their_ids,
                labels=[own_labels.get(labels[at], labels[at]) for at in rows],
                report=report,
            )
    return len(by_id) + len(numbered)


def _ids_by_text(index: "TextIndex", texts: list[str | None], labels: list[str | None]) -> list["Id | None"]:
    """For each row, the id of its text: under the row's label, or else under one that the file no longer gives it."""
    rows = list(zip(texts, labels, strict=True))
    held = dict(zip(zip(index.texts, map(as_key, index.labels), strict=True), index.ids, strict=True))
    given = set(rows)
    relabelled = {row[0]: id for row, id in held.items() if row not in given}
    for row in rows:
        if row not in held and row[0] in relabelled:
            held[row] = relabelled.pop(row[0])
    return list(map(held.get, rows))


def _rows(query: Any, hits: "list[Hit]") -> list[list[Any]]:
    """A query with no hits keeps one row."""
    rows = [[query, at, hit.score, hit.position, hit.id, hit.passage] for at, hit in enumerate(hits, 1)]
    return rows or [[query, *[None] * 5]]


def _table(hits: "list[Hit]") -> str:
    """An id is shown in place of the position, which it equals by default."""
    name = "position" if all(hit.id == hit.position for hit in hits) else "id"
    rows = [(hit.score, hit.id, shorten(hit.passage, _SHOWN, placeholder=" ...")) for hit in hits]
    return aligned(rows, ("score", name, "text"))
