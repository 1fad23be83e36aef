"""The commands that query and explain from the graph."""

from typing import Annotated, Any

import orjson
import typer

from lexwalk.errors import InputError
from lexwalk.layout import aligned
from lexwalk.progress import say
from lexwalk.queries.runner import TIMEOUT, Row
from lexwalk.relatedness.measures import Measure
from lexwalk.service.cli.app import Output, command, text_argument
from lexwalk.service.cli.options import Params, WordMeasure, parse_params
from lexwalk.service.client import Lexwalk


@command()
def explain(
    lw: Lexwalk,
    a: str,
    b: str,
    measure: WordMeasure = "related",
    params: Params = None,
    top: Annotated[int, typer.Option("--top", "-k", help="How many concepts to show.")] = 5,
    paths: Annotated[bool, typer.Option(help="Show the paths, which starts the database.")] = True,
    cypher: Annotated[bool, typer.Option("--cypher", help="Also print a query that returns the paths.")] = False,
) -> Output:
    """Score two words, and show why. Example: lexwalk explain furnace stove"""
    found = lw.explain(a, b, Measure(measure, **parse_params(params)), top=top, paths=paths)
    return Output(found, f"{found}\n\nCypher:\n{found.cypher}" if cypher and found.cypher else str(found))


@command()
def paths(
    lw: Lexwalk,
    a: str,
    b: str,
    max_hops: Annotated[int, typer.Option(help="A hop is a relation, a gloss link or a shared word.")] = 6,
    via: Annotated[
        list[str] | None,
        typer.Option(help="A type of edge to keep to, such as HYPERNYM, or a word to pass through. Repeatable."),
    ] = None,
    k: Annotated[int, typer.Option("-k", help="How many paths to show.")] = 3,
) -> Output:
    """Show the shortest paths between two words, with their Cypher. Example: lexwalk paths bee honey"""
    found = lw.paths(a, b, max_hops, via, k=k)
    return Output(found, str(found))


@command()
def cypher(
    lw: Lexwalk,
    query: Annotated[str, typer.Argument(help="The query, or - to read it from standard input.")],
    params: Params = None,
    write: Annotated[bool, typer.Option("--write", help="Let it change the graph. The scores follow.")] = False,
    timeout: Annotated[float, typer.Option(help="Seconds after which the database ends the query.")] = TIMEOUT,
) -> Output:
    """Run Cypher on the graph. Example: lexwalk cypher "MATCH (s:Synset) RETURN s.pos, count(*)" """
    rows = lw.cypher(text_argument(query), parse_params(params), write, timeout=timeout)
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
