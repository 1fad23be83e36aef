"""The commands that query and explain from the graph."""

from typing import Annotated, Any

import orjson
import typer

from lexwalk.errors import InputError
from lexwalk.layout import aligned
from lexwalk.progress import say
from lexwalk.queries.runner import Row
from lexwalk.service.cli.app import Output, command, shown
from lexwalk.service.cli.options import (
    Params,
    parse_params,
    text_argument,
)
from lexwalk.service.client import Lexwalk

_VIA = "A type of edge to keep to, such as HYPERNYM or WORDNET, or a word to pass through. Repeatable."


@command(Lexwalk.explain, top="How many concepts to show.", paths="Show the paths, which starts the database.")
def explain(
    lw: Lexwalk,
    cypher: Annotated[bool, typer.Option("--cypher", help="Also print a query that returns the paths.")] = False,
    **arguments: Any,
) -> Output:
    """Score two words, and show why. Example: lexwalk explain furnace stove"""
    found = lw.explain(**arguments)
    return Output(found, f"{found}\n\nCypher:\n{found.cypher}" if cypher and found.cypher else str(found))


@command(
    Lexwalk.paths,
    max_hops="A hop is a relation, a gloss link, a usage link or a shared word.",
    via=Annotated[list[str] | None, typer.Option(help=_VIA)],
    k="How many paths to show.",
)
def paths(lw: Lexwalk, **arguments: Any) -> Output:
    """Show the shortest paths between two words, with their Cypher. Example: lexwalk paths bee honey"""
    return shown(lw.paths(**arguments))


@command(
    Lexwalk.cypher,
    query="The query, or - to read it from standard input.",
    parameters=None,
    write="Let it change the graph. The scores follow.",
    timeout="Seconds after which the database ends the query.",
)
def cypher(lw: Lexwalk, query: str, write: bool, params: Params = None, **arguments: Any) -> Output:
    """Run Cypher on the graph. Example: lexwalk cypher "MATCH (s:Synset) RETURN s.pos, count(*)" """
    rows = lw.cypher(text_argument(query), parse_params(params), write, **arguments)
    return Output(rows, "Done.") if write and not rows else _table(rows)


@command()
def query(
    lw: Lexwalk,
    name: Annotated[str | None, typer.Argument(help="Leave it out to list the queries.")] = None,
    values: Annotated[list[str] | None, typer.Argument(metavar="[NAME=VALUE]...", help="Its parameters.")] = None,
    params: Params = None,
    show: Annotated[bool, typer.Option("--show", help="Print its Cypher, for Neo4j Browser, instead.")] = False,
) -> Output:
    """List the ready queries, or run one. Example: lexwalk query lowest_common_subsumer a=wolf b=fox"""
    from lexwalk.queries.library import find

    if name is None:
        listed = (f"{each.name}({', '.join(each.parameters)})\n    {each.summary}" for each in lw.queries())
        return Output(lw.queries(), "\n".join(listed))
    ready = find(name)
    if show:
        return Output(ready, ready.cypher.rstrip())
    named, bare = [each for each in values or () if "=" in each], [each for each in values or () if "=" not in each]
    given = parse_params([*named, *(params or ())])
    free = [key for key in ready.required if key not in given]
    if len(bare) > len(free):
        raise InputError(f"Give {bare[len(free)]!r} as NAME=VALUE. The names are: {', '.join(ready.parameters)}.")
    return _table(lw.query(name, given | dict(zip(free, bare, strict=False))))


def _table(rows: list[Row]) -> Output:
    if not rows:
        say("No rows.")
    return Output(
        rows, aligned(([_cell(value) for value in row.values()] for row in rows), list(rows[0]) if rows else ())
    )


def _cell(value: Any) -> str:
    """A node as its name, and a path as names and arrows. --json has all the properties."""
    match value:
        case {"labels": list(labels), "properties": dict(properties)}:
            return str(properties.get("name", f"(:{':'.join(labels)})"))
        case {"type": type, "start": start, "end": end, "properties": _}:
            return f"{start or '()'} -[{type}]-> {end or '()'}"
        case [{"labels": _} as node, {"type": type, "start": start, "properties": _}, *rest] if rest:
            arrow = f"-[{type}]->" if start == _cell(node) else f"<-[{type}]-"
            return f"{_cell(node)} {arrow} {_cell(rest)}"
        case list():
            return ", ".join(map(_cell, value))
        case str():
            return " ".join(value.splitlines())
        case float():
            return f"{value:.6g}"
    return orjson.dumps(value).decode()
