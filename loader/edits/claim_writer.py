"""Writes changes to claims into Neo4j. Each node is looked up once, so the time grows with the changes."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable
from itertools import chain
from typing import Any

from lexwalk.errors import DatabaseError, InputError
from lexwalk.loader.writing.batches import chunks
from lexwalk.queries.changes import GraphChanges, Names
from lexwalk.queries.runner import Run, query
from lexwalk.schema import EdgeKind


class ClaimWriter:
    def __init__(self, read: Run, work: GraphChanges, claimed: Container[tuple[Any, Names]]) -> None:
        """Find the nodes, and refuse work that cannot be done. `claimed` are the altered edges that have a source."""
        self._nodes = {label: changes for label, changes in work.items() if isinstance(label, str)}
        self._edges = {kind: changes for kind, changes in work.items() if isinstance(kind, EdgeKind)}
        self._claimed, self._ids = claimed, _node_ids(read, work)
        self._going = {label: {name for (name,) in changes.deleted} for label, changes in self._nodes.items()}
        self._check_unneeded(read)
        self._check_ends()

    def write(self, run: Run) -> None:
        """Each statement leaves a graph whose claims are whole, so that each can be a commit of its own."""
        for kind, changes in self._edges.items():
            starts, ends = self._going.get(kind.start, ()), self._going.get(kind.end, ())
            staying = (names for names in changes.deleted if names[0] not in starts and names[1] not in ends)
            _run_all(run, query("internal/drop_claimed_edges", types=[kind.type]), self._ends(kind, staying))
        for label, changes in self._nodes.items():
            ids = self._ids[label]
            _run_all(run, query("internal/drop_claimed_nodes"), (ids.pop(name) for (name,) in changes.deleted))
        for label, changes in self._nodes.items():
            self._write_nodes(run, label, changes.created | changes.altered)
        for kind, (created, altered, _) in self._edges.items():
            rows = zip(self._ends(kind, altered), altered.items(), strict=True)
            altering = ([*ends, values, (kind, names) in self._claimed] for ends, (names, values) in rows)
            _run_all(run, query("internal/claim_edges", types=[kind.type]), altering)
            pairs = zip(self._ends(kind, created), created.values(), strict=True)
            creating = ([*ends, values] for ends, values in pairs)
            _run_all(run, query("internal/create_edges", types=[kind.type]), creating)

    def _write_nodes(self, run: Run, label: str, changes: dict[Names, dict[str, Any]]) -> None:
        ids = self._ids[label]
        known = ([ids[name], values] for (name,), values in changes.items() if name in ids)
        _run_all(run, query("internal/claim_nodes"), known)
        for rows in chunks({**values, "name": name} for (name,), values in changes.items() if name not in ids):
            made = run(query("internal/create_nodes", labels=[label]), {"rows": rows})[0]["ids"]
            ids.update(zip((row["name"] for row in rows), made, strict=True))

    def _ends(self, kind: EdgeKind, edges: Iterable[Names]) -> Iterable[list[int]]:
        return ([self._ids[kind.start][start], self._ids[kind.end][end]] for start, end in edges)

    def _check_unneeded(self, read: Run) -> None:
        """A node may go only if all its edges do."""
        deleted = {kind.type: set(changes.deleted) for kind, changes in self._edges.items()}
        degrees = Counter(
            id for kind, changes in self._edges.items() for ends in self._ends(kind, changes.deleted) for id in ends
        )
        going = (self._ids[label][name] for label, changes in self._nodes.items() for (name,) in changes.deleted)
        for rows in chunks([id, degrees[id]] for id in going):
            for name, type, other, ends, sources in read(query("internal/other_edges"), {"rows": rows}):
                if not sources or tuple(ends) not in deleted.get(type, ()):
                    raise _still_needed(name, type, other, sources)

    def _check_ends(self) -> None:
        for kind, (created, altered, _) in self._edges.items():
            for place, label in enumerate(kind[1:]):
                planned = self._nodes[label].created if label in self._nodes else {}
                needed = {names[place] for names in chain(created, altered) if (names[place],) not in planned}
                if missing := (needed - self._ids[label].keys()) | (needed & self._going.get(label, set())):
                    raise DatabaseError(
                        f"A {kind.type} edge needs {min(missing)}, which the graph would lack. Nothing was changed. "
                        "Try again when other writes have ended."
                    )


def _node_ids(read: Run, work: GraphChanges) -> dict[str, dict[str, int]]:
    """By label and name, the nodes that the work names and the database has."""
    needed: dict[str, set[str]] = defaultdict(set)
    for kind, changes in work.items():
        for place, label in enumerate([kind] if isinstance(kind, str) else kind[1:]):
            needed[label].update(names[place] for names in chain(*changes))
    found = {
        label: read(query("internal/node_ids", labels=[label]), {"names": sorted(names)})[0]
        for label, names in needed.items()
    }
    return {label: dict(zip(record["names"], record["ids"], strict=True)) for label, record in found.items()}


def _run_all(run: Run, text: str, rows: Iterable[Any]) -> None:
    for chunk in chunks(rows):
        run(text, {"rows": chunk})


def _still_needed(name: str, type: str, other: str | None, sources: list[str] | None) -> InputError:
    by = f"The source {sources[-1]!r}" if sources else "An edge that was made by hand"
    cure = "Correct or remove that source first" if sources else "Delete that edge first"
    return InputError(f"{by} joins {other} to {name} by {type}, and {name} would go. {cure}, or keep the row.")
