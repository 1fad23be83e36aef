"""The commands that add to the graph."""

import re
import zlib
from pathlib import Path
from typing import Annotated, Any

import orjson
import typer

from lexwalk.errors import InputError
from lexwalk.layout import aligned
from lexwalk.progress import say
from lexwalk.service.cli.app import Output, command, shown
from lexwalk.service.cli.files import TextReader
from lexwalk.service.client import Lexwalk
from lexwalk.service.client.added import Added, check_unused
from lexwalk.service.tables.out import output_format


@command(
    Lexwalk.add,
    source="The rows replace this source's. Default: the file's name.",
    kind="The kind of file, if it is not recognised, such as skos, obo, taxonomy, solr or table.",
    dry_run="Say what would change, and write nothing.",
)
def add(
    lw: Lexwalk,
    file: Annotated[
        str, typer.Argument(help="A vocabulary, a table with a header, or - for a table on standard input.")
    ],
    review: Annotated[
        Path | None, typer.Option(help="Where to write the table of unsure ties. Default: in lexwalk's home.")
    ] = None,
    **arguments: Any,
) -> Output:
    """Add your own terms or vocabulary to the graph.

    It reads SKOS, OBO, a taxonomy of paths, Solr synonyms, a review table, and a table with the columns term, and any
    of definition, synonyms, sense, relations, fuzzy, pos and examples. Example: lexwalk add terms.csv
    """
    if review:
        check_unused(review)
        output_format(review, "csv")
    added = lw.add(file, **arguments)
    for note in added.notes:
        say(note)
    if added.notes != added.all_notes:
        say(f"--json gives all {len(added.all_notes):,} notes.")
    if added.review and (review or not added.dry_run):
        say(f"The unsure ties are in {_saved_review(lw, added, review)}. Fill in its column `sense`, and add it.")
    return shown(added)


def _saved_review(lw: Lexwalk, added: Added, path: Path | None) -> Path:
    if path is None:
        # Named by its rows, so that a table which the user has edited is never written over.
        stem = re.sub(r"\W+", "-", added.sources[0])[:80]
        path = lw.settings.home / "reviews" / f"{stem}-{zlib.crc32(orjson.dumps(added.review)):08x}.csv"
        path.parent.mkdir(exist_ok=True)
    if not path.exists():
        added.save_review(path)
    return path


@command()
def sources(lw: Lexwalk) -> Output:
    """List the sources of terms that were added. Example: lexwalk sources"""
    found = lw.sources()
    table = aligned(((each.name, each.nodes, each.edges) for each in found), ("source", "nodes", "edges"))
    return Output(found, table if found else "No terms have been added.")


@command()
def remove(lw: Lexwalk, source: str) -> Output:
    """Take a source of terms out of the graph. Example: lexwalk remove terms.csv"""
    lw.remove(source)
    return Output({"removed": source}, f"Removed the source {source!r}.")


@command(Lexwalk.store_neighbors, k="How many neighbours for each word.")
def store_neighbors(
    lw: Lexwalk,
    reader: TextReader,
    words: Annotated[list[str] | None, typer.Argument(help="The words, or - to read them from standard input.")] = None,
    file: Annotated[str | None, typer.Option(help="A list or a table of words.")] = None,
    **arguments: Any,
) -> Output:
    """Store words' nearest words as NEAR edges, for Cypher. Example: lexwalk store-neighbors oven violin -k 20"""
    if bool(words) == bool(file):
        raise InputError("Give either some words or --file.")
    if file or words == ["-"]:
        words = reader.read(file or "-").items
    given = words[0] if words and len(words) == 1 else words
    edges = lw.store_neighbors(given, **arguments)
    return Output({"edges": edges}, f"Stored {edges:,} NEAR edge{'s' * (edges != 1)}.")
