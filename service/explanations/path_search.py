"""The search behind `paths`: the snapshot gives the routes, and Neo4j names their hops."""

import re
from collections.abc import Container, Iterable, Iterator, Mapping
from typing import Any

from lexwalk.errors import InputError, LimitError
from lexwalk.graph import Graph
from lexwalk.queries.paths import Paths, together
from lexwalk.queries.runner import Runner
from lexwalk.relatedness.lexicon.lexicon import Lexicon, Word
from lexwalk.relatedness.lexicon.readings import Reading
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.relatedness.words.composition import Composer
from lexwalk.schema import DEFINED_WITH, ILLUSTRATED_WITH, RELATIONS, SENSE, USED_WITH, named_relation
from lexwalk.service.explanations.route_filter import RouteFilter
from lexwalk.text.forms import fold

MOST_STOPS = 5

_MERONYMS = ["PART_MERONYM", "MEMBER_MERONYM", "SUBSTANCE_MERONYM"]
_GLOSSES = [DEFINED_WITH.type, ILLUSTRATED_WITH.type]
_GROUPS = {
    "GLOSS": _GLOSSES,
    "MERONYM": _MERONYMS,
    "HOLONYM": _MERONYMS,
    "WORDNET": [*RELATIONS, *_GLOSSES, SENSE.type],
}


def find_paths(
    runner: Runner, snapshot: Snapshot, a: Word, b: Word, max_hops: int, via: Any, k: int, offensive: bool
) -> Paths:
    types, stops = read_via(snapshot.graph, via)
    if len(stops) > MOST_STOPS:
        raise LimitError(f"A path can be sent through at most {MOST_STOPS} words. Look for it in parts.")
    first, second, *_ = readings = [snapshot.view(Composer).read(word) for word in (a, b, *stops)]
    allowed = RouteFilter(snapshot, readings, offensive, types)
    routes = allowed.shortest(readings, max_hops, k)
    namer = allowed.namer(runner, routes)
    ends = [spellings(snapshot.view(Lexicon), reading) for reading in (first, second)]
    paths = tuple(path for route in routes if (path := namer.path(route, ends[0], ends[1])))
    notes = dict.fromkeys(reading.note for reading in readings if reading.note)
    return Paths(first.text, second.text, max_hops, paths, together(paths), tuple(notes))


def spellings(lexicon: Lexicon, reading: Reading) -> list[str]:
    """The folded words by which a reader would know the reading's senses."""
    lemmas = [lexicon.vocabulary.names[row][:-2] for row in lexicon.words(reading)]
    return lemmas or [fold(reading.text)]


def read_via(graph: Graph, via: Any) -> tuple[frozenset[str] | None, list[Word]]:
    """The types of edge that `via` names, and the words. It is one item or several, which commas may part."""
    own = (kind.type for kind in graph.relations)
    known = dict.fromkeys([*RELATIONS, *own, SENSE.type, *_GLOSSES, USED_WITH.type])
    types, words = set(), []
    for item in _items(via, known):
        if isinstance(item, str) and (found := _types(item, known)):
            types.update(found)
        elif isinstance(item, str) and item.isupper():
            raise InputError(f"There is no edge type {item!r:.80}. Choose from {', '.join(known)}.")
        else:
            words.append(item)
    return frozenset(types) or None, words


def _items(via: Any, known: Container[str]) -> Iterator[Any]:
    if isinstance(via, str) and via not in known:
        yield from map(str.strip, re.split("[,|]", via))
    elif isinstance(via, Iterable) and not isinstance(via, str | bytes | Mapping):
        for each in via:
            yield from _items(each, known)
    elif via is not None:
        yield via


def _types(name: str, known: Container[str]) -> list[str]:
    if name in known:
        return [name]
    if found := named_relation(name):
        return [found[0]]
    spelt = name.upper().replace(" ", "_")
    return [spelt] if spelt in known else _GROUPS.get(spelt, [])
