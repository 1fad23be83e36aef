"""The ready queries: the .cypher files of this folder."""

import re
from dataclasses import dataclass
from pathlib import Path

from lexwalk.errors import InputError
from lexwalk.queries.runner import query

_MARKED_PARAMETERS = {"/*hops*/": "max_hops", "/*types*/": "types"}


@dataclass(frozen=True)
class Query:
    name: str
    summary: str
    parameters: tuple[str, ...]
    example: str
    """A Cypher map, as on the file's `:param` line."""
    cypher: str

    @property
    def required(self) -> list[str]:
        return [name for name in self.parameters if name not in ("limit", *_MARKED_PARAMETERS.values())]


def library() -> list[Query]:
    return [_read(file.stem) for file in sorted(Path(__file__).parent.glob("*.cypher"))]


def find(name: str) -> Query:
    queries = {each.name: each for each in library()}
    if found := queries.get(str(name).removesuffix(".cypher").replace("-", "_")):
        return found
    raise InputError(
        f"There is no query {name!r:.80}. Choose from {', '.join(queries)}, or run your own with `cypher`."
    )


def _read(name: str) -> Query:
    text = query(name)
    summary, example, body = text.split("\n", 2)
    marked = [parameter for mark, parameter in _MARKED_PARAMETERS.items() if mark in body]
    parameters = [*re.findall(r"(\w+): ", example), *marked]
    return Query(name, summary.removeprefix("// "), tuple(parameters), example.removeprefix("// :param "), text)
