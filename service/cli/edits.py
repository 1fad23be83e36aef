"""The commands that add to the graph."""

from typing import Annotated

import typer

from lexwalk.errors import InputError
from lexwalk.layout import aligned
from lexwalk.progress import say
from lexwalk.relatedness.measures import Measure
from lexwalk.service.cli.app import Output, command
from lexwalk.service.cli.options import Params, WordMeasure, parse_params
from lexwalk.service.client import Lexwalk
from lexwalk.service.tables import DETECT, Table, TableOptions, text_column

_NOTES_SHOWN = 20


@command()
def add(
    lw: Lexwalk,
    file: Annotated[str, typer.Argument(help="A table with a header, or - for standard input.")],
    source: Annotated[
        str | None, typer.Option(help="The rows replace this source's. Default: the file's name.")
    ] = None,
    options: TableOptions = DETECT,
) -> Output:
    """Add your own terms to the graph.

    The columns are term, and any of definition, synonyms, sense, relations, fuzzy, pos and examples.
    Example: lexwalk add terms.csv
    """
    added = lw.add(file, source, options=options)
    for note in added.notes[:_NOTES_SHOWN]:
        say(note)
    if len(added.notes) > _NOTES_SHOWN:
        say(f"--json gives all {len(added.notes):,} notes.")
    return Output(added, str(added))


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


@command()
def store_neighbors(
    lw: Lexwalk,
    words: Annotated[list[str] | None, typer.Argument(help="The words, or - to read them from standard input.")] = None,
    file: Annotated[str | None, typer.Option(help="A list or a table of words.")] = None,
    k: Annotated[int, typer.Option("-k", help="How many neighbours for each word.")] = 10,
    pos: Annotated[str | None, typer.Option(help="Only neighbours of this part of speech: n, v, a or r.")] = None,
    measure: WordMeasure = "related",
    params: Params = None,
    options: TableOptions = DETECT,
) -> Output:
    """Store words' nearest words as NEAR edges, for Cypher. Example: lexwalk store-neighbors oven violin -k 20"""
    if bool(words) == bool(file):
        raise InputError("Give either some words or --file.")
    if file or words == ["-"]:
        words = Table(file or "-", text_column(), options).read().values[0]
    given = words[0] if words and len(words) == 1 else words
    edges = lw.store_neighbors(given, k, pos, Measure(measure, **parse_params(params)))
    return Output({"edges": edges}, f"Stored {edges:,} NEAR edge{'s' * (edges != 1)}.")
