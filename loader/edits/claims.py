"""Claims: which added sources need a node or an edge. They are stored as properties of that node or edge.

`added_by` lists an element's sources, and `added_values` what each asked for, as JSON. A later source wins. The
source "" holds what was there before any. Only what a source changes is written, so hand edits stay.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from itertools import chain
from typing import Any, NamedTuple

import orjson

from lexwalk.loader.edits.claim_writer import ClaimWriter
from lexwalk.queries.changes import Changes, GraphChanges
from lexwalk.queries.runner import Run, Runner, Transaction, query
from lexwalk.schema import NODES, EdgeKind

ORIGINAL = ""
MOST_AT_ONCE = 50_000
"""Changes in one transaction, where there is a journal for more."""


class Element(NamedTuple):
    """A label and a node's name, or a kind of edge and the names of its ends."""

    kind: str | EdgeKind
    names: tuple[str, ...]


Layers = dict[str, dict[str, Any]]
"""The properties that each source gives an element."""
Claims = Mapping[Element, Layers]


def is_learned(values: Mapping[str, Any]) -> bool:
    """Whether `learn` may have given this layer. All of its layers have a count. Of `add`'s, only gloss edges do."""
    return "count" in values


def read_claims(database: Runner | Transaction) -> Claims:
    if isinstance(database, Runner):
        return _scan(database)
    if database.claims is None:
        database.claims = _scan(database)
    return database.claims


def _scan(database: Runner | Transaction) -> Claims:
    found: list[tuple[str | EdgeKind, list[Any]]] = [
        (label, database.records(query("internal/claimed_nodes", labels=[label]))[0]["rows"]) for label in NODES
    ]
    for type, start_labels, end_labels, rows in database.records(query("internal/claimed_edges")):
        if len(ends := [label for label in (*start_labels, *end_labels) if label in NODES]) == 2:
            found.append((EdgeKind(type, *ends), rows))
    return {
        Element(kind, tuple(row[:-2])): dict(zip(row[-2], map(orjson.loads, row[-1]), strict=True))
        for kind, rows in found
        for row in rows
    }


class LargeEdit(NamedTuple):
    """Work that has been checked, and left for after the transaction."""

    write: Callable[[Run], None]
    wanted: Claims
    sources: Collection[str]


def replace_claims(transaction: Transaction, held: Claims, wanted: Claims, sources: Collection[str]) -> bool:
    """Make `wanted` all that these sources claim. Return whether anything changed."""
    work, outcome = _work(held, wanted, sources)
    altered = (Element(kind, names) for kind, changes in work.items() for names in changes.altered)
    writer = ClaimWriter(transaction.records, work, {element for element in altered if element in held})
    with transaction.described(work):
        if transaction.may_postpone and sum(map(len, chain(*work.values()))) > MOST_AT_ONCE:
            transaction.postponed = LargeEdit(writer.write, wanted, sources)
        else:
            writer.write(transaction.records)
    if transaction.claims is not None:
        transaction.claims = {element: layers for element, layers in (transaction.claims | outcome).items() if layers}
    return bool(work)


def _work(held: Claims, wanted: Claims, sources: Collection[str]) -> tuple[GraphChanges, Claims]:
    """The changes to write, and the layers that each changed element then has."""
    outcome: dict[Element, Layers] = {}
    work: GraphChanges = defaultdict(lambda: Changes({}, {}, []))
    known: dict[str, dict[str, Any]] = {}  # Most edges of a large source have the same few values.
    for element in chain(held, (element for element in wanted if element not in held)):
        old, asked = held.get(element, {}), wanted.get(element, {})
        new = {source: values for source, values in old.items() if source not in sources or source in asked} | asked
        if new == old:
            continue
        outcome[element] = {} if list(new) == [ORIGINAL] else new
        if not new:
            work[element.kind].deleted.append(element.names)
        else:
            changes = work[element.kind].altered if old or ORIGINAL in new else work[element.kind].created
            if old or isinstance(element.kind, str):
                changes[element.names] = _changes(old, new)
            elif (key := _json(new)) in known:
                changes[element.names] = known[key]
            else:
                changes[element.names] = known[key] = _changes(old, new)
    return dict(work), outcome


def _changes(old: Layers, new: Layers) -> dict[str, Any]:
    before, after = (
        {key: value for values in layers.values() for key, value in values.items()} for layers in (old, new)
    )
    # An empty text or list is left out, as the loader does.
    changes = {
        key: None if (value := after.get(key)) in ("", [], ()) else value
        for key in before | after
        if before.get(key) != after.get(key)
    }
    if list(new) == [ORIGINAL]:
        return changes | {"added_by": None, "added_values": None}
    stored = [_json(values) for values in new.values()]
    return changes | {"added_by": list(new), "added_values": stored}


def _json(value: Any) -> str:
    return orjson.dumps(value, option=orjson.OPT_SERIALIZE_NUMPY).decode()
