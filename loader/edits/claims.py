"""Claims: which added sources need a node or an edge. They are stored as properties of that node or edge.

`added_by` lists an element's sources, and `added_values` what each asked for, as JSON. A later source wins. The
source "" holds what was there before any. Only what a source changes is written, so hand edits stay.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from itertools import chain
from typing import Any, NamedTuple

import orjson

from lexwalk.errors import DatabaseError, InputError
from lexwalk.loader.writing.batches import chunks
from lexwalk.queries.changes import Changes, GraphChanges, Names
from lexwalk.queries.runner import Runner, Transaction, query
from lexwalk.schema import NODES, EdgeKind

ORIGINAL = ""


class Element(NamedTuple):
    """A label and a node's name, or a kind of edge and the names of its ends."""

    kind: str | EdgeKind
    names: tuple[str, ...]


Layers = dict[str, dict[str, Any]]
"""The properties that each source gives an element."""
Claims = Mapping[Element, Layers]


def read_claims(database: Runner | Transaction) -> Claims:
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


def replace_claims(transaction: Transaction, held: Claims, wanted: Claims, sources: Collection[str]) -> bool:
    """Make `wanted` all that these sources claim. Return whether anything changed."""
    work: GraphChanges = defaultdict(lambda: Changes({}, {}, []))
    for element in chain(held, (element for element in wanted if element not in held)):
        old, asked = held.get(element, {}), wanted.get(element, {})
        new = {source: values for source, values in old.items() if source not in sources or source in asked} | asked
        if old and not new:
            work[element.kind].deleted.append(element.names)
        elif new != old:
            changes = work[element.kind]
            (changes.altered if old or ORIGINAL in new else changes.created)[element.names] = _changes(old, new)
    with transaction.described(dict(work)):
        _Writer(transaction, held).write(work)
    return bool(work)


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
    stored = [orjson.dumps(values, option=orjson.OPT_SERIALIZE_NUMPY).decode() for values in new.values()]
    return changes | {"added_by": list(new), "added_values": stored}


class _Writer:
    """Looks each node up once, and then writes by id."""

    def __init__(self, transaction: Transaction, held: Claims) -> None:
        self._transaction, self._held = transaction, held
        self._ids: dict[str, dict[str, int]] = {}

    def write(self, work: GraphChanges) -> None:
        self._find_nodes(work)
        nodes = {label: changes for label, changes in work.items() if isinstance(label, str)}
        edges = {kind: changes for kind, changes in work.items() if isinstance(kind, EdgeKind)}
        for kind, changes in edges.items():
            self._run("drop_claimed_edges", kind, (self._ends(kind, names) for names in changes.deleted))
        for label, changes in nodes.items():
            for ids in chunks(self._ids[label].pop(name) for (name,) in changes.deleted):
                for blocked in self._transaction.run(query("internal/drop_claimed_nodes"), {"rows": ids}):
                    raise _still_needed(**blocked)
        for label, changes in nodes.items():
            self._write_nodes(label, changes.created | changes.altered)
        for kind, changes in edges.items():
            altered = (
                [*self._ends(kind, names), values, Element(kind, names) in self._held]
                for names, values in changes.altered.items()
            )
            self._run("claim_edges", kind, altered)
            self._run("create_edges", kind, ([*self._ends(kind, n), values] for n, values in changes.created.items()))

    def _find_nodes(self, work: GraphChanges) -> None:
        needed: dict[str, set[str]] = defaultdict(set)
        for kind, changes in work.items():
            for place, label in enumerate([kind] if isinstance(kind, str) else kind[1:]):
                needed[label].update(names[place] for names in chain(*changes))
        for label, names in needed.items():
            found = self._transaction.records(query("internal/node_ids", labels=[label]), {"names": sorted(names)})[0]
            self._ids[label] = dict(zip(found["names"], found["ids"], strict=True))

    def _write_nodes(self, label: str, changes: dict[Names, dict[str, Any]]) -> None:
        ids = self._ids[label]
        for rows in chunks([ids[name], values] for (name,), values in changes.items() if name in ids):
            self._transaction.records(query("internal/claim_nodes"), {"rows": rows})
        for rows in chunks({**values, "name": name} for (name,), values in changes.items() if name not in ids):
            made = self._transaction.records(query("internal/create_nodes", labels=[label]), {"rows": rows})[0]["ids"]
            ids.update(zip((row["name"] for row in rows), made, strict=True))

    def _ends(self, kind: EdgeKind, names: Names) -> list[int]:
        try:
            return [self._ids[kind.start][names[0]], self._ids[kind.end][names[1]]]
        except KeyError as error:
            raise DatabaseError(
                f"A {kind.type} edge needs {error}, which the graph does not have. Nothing was changed. "
                "Try again when other writes have ended."
            ) from None

    def _run(self, name: str, kind: EdgeKind, rows: Iterable[list[Any]]) -> None:
        for chunk in chunks(rows):
            self._transaction.records(query(f"internal/{name}", types=[kind.type]), {"rows": chunk})


def _still_needed(name: str, type: str, other: str | None, sources: list[str] | None) -> InputError:
    by = f"The source {sources[-1]!r}" if sources else "An edge that was made by hand"
    cure = "Correct or remove that source first" if sources else "Delete that edge first"
    return InputError(f"{by} joins {other} to {name} by {type}, and {name} would go. {cure}, or keep the row.")
