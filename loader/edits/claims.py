"""Claims: which added sources need a node or an edge. They are stored as properties of that node or edge.

`added_by` lists an element's sources, and `added_values` what each asked for, as JSON. A later source wins. The
source "" holds what was there before any. Only what a source changes is written, so hand edits stay.
"""

import json
from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from lexwalk.errors import InputError
from lexwalk.queries.runner import Runner, Transaction, query
from lexwalk.schema import EdgeKind

ORIGINAL = ""

_BATCH = 10_000
_STATEMENTS = ("drop_claimed_edges", "drop_claimed_nodes", "claim_nodes", "claim_edges", "create_claimed_edges")
"""In the order in which they must run."""


class Element(NamedTuple):
    """A label and a node's name, or a kind of edge and the names of its ends."""

    kind: str | EdgeKind
    names: tuple[str, ...]


Layers = dict[str, dict[str, Any]]
"""The properties that each source gives an element."""
Claims = Mapping[Element, Layers]


def read_claims(database: Runner | Transaction) -> Claims:
    return {
        Element(EdgeKind(*row["kind"]) if len(row["names"]) == 2 else row["kind"][0], tuple(row["names"])): dict(
            zip(row["sources"], map(json.loads, row["values"]), strict=True)
        )
        for row in database.run(query("internal/claims"))
    }


def replace_claims(transaction: Transaction, held: Claims, wanted: Claims, sources: Collection[str]) -> bool:
    """Make `wanted` all that these sources claim. Return whether anything changed."""
    work: dict[str, dict[Any, list[dict[str, Any]]]] = {name: defaultdict(list) for name in _STATEMENTS}
    for element in {**held, **wanted}:
        old, asked = held.get(element, {}), wanted.get(element, {})
        new = {source: values for source, values in old.items() if source not in sources or source in asked} | asked
        is_edge = isinstance(element.kind, EdgeKind)
        if not new:
            name = "drop_claimed_edges" if is_edge else "drop_claimed_nodes"
            work[name][element.kind].append({"names": element.names})
        elif new != old:
            name = "claim_nodes" if not is_edge else "claim_edges" if old or ORIGINAL in new else "create_claimed_edges"
            work[name][element.kind].append({"names": element.names, "changes": _changes(old, new)})
    for name, rows_by_kind in work.items():
        for kind, rows in rows_by_kind.items():
            _run(transaction, name, kind, rows)
    return any(work.values())


def _changes(old: Layers, new: Layers) -> dict[str, Any]:
    before, after = (
        {key: value for values in layers.values() for key, value in values.items()} for layers in (old, new)
    )
    changes = {key: after.get(key) for key in before | after if before.get(key) != after.get(key)}
    changes |= {key: None for key, value in changes.items() if value in ("", [])}  # as the loader leaves them out
    claimed = list(new) != [ORIGINAL]
    tags = {"added_by": list(new), "added_values": list(map(json.dumps, new.values()))}
    return changes | (tags if claimed else dict.fromkeys(tags))


def _run(transaction: Transaction, name: str, kind: str | EdgeKind, rows: list[dict[str, Any]]) -> None:
    if isinstance(kind, EdgeKind):
        text, labels = query(f"internal/{name}", types=[kind.type]), [kind.start, kind.end]
    else:
        text, labels = query(f"internal/{name}", labels=[kind]), [kind]
    for at in range(0, len(rows), _BATCH):
        for blocked in transaction.run(text, {"rows": rows[at : at + _BATCH], "labels": labels}):
            raise _still_needed(**blocked)


def _still_needed(name: str, type: str, other: str | None, sources: list[str] | None) -> InputError:
    by = f"The source {sources[-1]!r}" if sources else "An edge that was made by hand"
    cure = "Correct or remove that source first" if sources else "Delete that edge first"
    return InputError(f"{by} joins {other} to {name} by {type}, and {name} would go. {cure}, or keep the row.")
