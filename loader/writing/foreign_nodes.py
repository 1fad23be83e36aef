"""Writes to a database that the user owns, where nodes without lexwalk's labels are other people's data."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from tqdm import tqdm

from lexwalk.errors import DatabaseError
from lexwalk.loader.writing.batches import Batch, Edges, Nodes, constrain, create
from lexwalk.loader.writing.database import Carried
from lexwalk.loader.writing.dump import encode
from lexwalk.progress import say
from lexwalk.queries.runner import Runner, query
from lexwalk.queries.state import State, read_state
from lexwalk.schema import EDGES, FORMAT, NODES, RELATIONS

_DELETED_AT_ONCE = 2_000


class ForeignData:
    """The nodes of a dump that have none of lexwalk's labels, and the edges that touch them."""

    def __init__(self, batches: Iterable[Batch] = (), our_names: Iterable[str] = ()) -> None:
        self.nodes: list[Nodes] = []
        self.inner: list[Edges] = []
        self.joins: Counter[str] = Counter()
        self.joined: set[int] = set()
        self.by_id: dict[int, tuple[list[str], Any]] = {}
        names: dict[int, Any] = {}
        for batch in batches:
            if isinstance(batch, Edges):
                self._add_edges(batch, names)
            elif NODES.keys() & batch.labels:
                names |= {id: properties.get("name") for id, properties in batch.rows}
            else:
                self.nodes.append(batch)
                self.by_id |= {id: (batch.labels, properties) for id, properties in batch.rows}
        self.our_names = {*our_names, *(name for name in names.values() if isinstance(name, str))}
        """Of the nodes with lexwalk's labels that would be written."""

    def _add_edges(self, batch: Edges, names: dict[int, Any]) -> None:
        self.inner += _where(batch, lambda start, end: start not in names and end not in names)
        for start, end, properties in batch.rows:
            if (outward := start in names) != (end in names):
                ours, other = (start, end) if outward else (end, start)
                self.joins[_join(batch.type, properties, outward, names[ours], *self.by_id[other])] += 1
                self.joined.add(other)

    def without(self, batches: Iterable[Batch]) -> Iterator[Batch]:
        """The rest of the dump: lexwalk's nodes, and the edges that touch them."""
        for batch in batches:
            if isinstance(batch, Edges):
                yield from _where(batch, lambda start, end: start not in self.by_id or end not in self.by_id)
            elif NODES.keys() & batch.labels:
                yield batch


def check_replaceable(runner: Runner, foreign: ForeignData) -> None:
    """Refuse if writing a graph would change or delete what is not lexwalk's. `foreign` would be written too."""
    state, joins = read_state(runner), {}
    for label in NODES:
        if theirs := _theirs(runner, label, state, foreign):
            raise DatabaseError(
                f"The database has {label} nodes that lexwalk did not load ({theirs}), and lexwalk needs that label. "
                "Use another database, or relabel them."
            )
        for id, *join in runner.records(query("internal/joins", labels=[label]), {"labels": list(NODES)}):
            joins[id] = join
    lost = Counter(_join(*join) for join in joins.values()) - foreign.joins
    if lost:
        type, _, _, name, labels, _ = next(join for join in joins.values() if _join(*join) in lost)
        raise DatabaseError(
            f"Edges join your own nodes to lexwalk's, and would be lost ({lost.total():,}, such as {type} between "
            f"{name!r} and a {':'.join(labels) or 'plain'} node). Delete them first, or use another database."
        )


def _theirs(runner: Runner, label: str, state: State | None, foreign: ForeignData) -> str:
    """Describes the nodes with one of lexwalk's labels that are not its own. Empty if there is none."""
    if label == "Lexicon" or not state:
        records = len(runner.run(query("internal/lexicons"))) if label == "Lexicon" else 0
        count = runner.run(query("internal/count_nodes", labels=[label]))[0]["nodes"] - records
        return f"{count:,}" if count else ""
    keys = [key for key, (_, default) in NODES[label].items() if default is None and key != "name"]
    signs = {"keys": keys, "types": [*RELATIONS, *(kind.type for kind in EDGES)]}
    # An unfinished load leaves nodes with no edge, and so can an edit. One that is written again is not lost.
    strays = [
        name
        for (name,) in runner.run(query("internal/strays", labels=[label]), signs)[0]["names"]
        if not isinstance(name, str) or (state.finished and name not in foreign.our_names)
    ]
    return f"{len(strays):,}, such as one with the name {strays[0]!r:.80}" if strays else ""


def replace_graph(runner: Runner, batches: Iterable[Batch], foreign: ForeignData, carried: Carried | None) -> None:
    """Put these batches in the place of lexwalk's nodes. Until that is done, the graph is marked as unfinished."""
    runner.write_batch(query("internal/begin_load"), {"format": FORMAT, "carried": carried and carried.saved})
    for label in NODES:
        deleting = query("internal/delete_nodes", labels=[label])
        while runner.write_batch(deleting, {"limit": _DELETED_AT_ONCE})[0]["deleted"]:
            pass
    constrain(runner)
    ids = _place(runner, foreign)
    create(runner.write_batch, tqdm(foreign.without(batches), unit=" batches", leave=False, disable=None), ids)
    if carried:
        carried.write(runner)
    runner.write_batch(query("internal/finish_load"))


def _place(runner: Runner, foreign: ForeignData) -> dict[int, int]:
    """Find or create the dump's other nodes, and give their ids in the database."""
    ids: dict[int, int] = {}
    if not foreign.nodes:
        return ids
    wanted: list[Batch] = [*foreign.nodes, *foreign.inner]
    if runner.run(query("internal/any_other_node"), {"labels": list(NODES)}):
        say("The other data in the database stays as it is: only lexwalk's nodes and their neighbours are restored.")
        for batch in foreign.nodes:
            for joined in _where(batch, foreign.joined.__contains__):
                _find_twins(runner, joined, ids)
        wanted = [part for batch in foreign.nodes for part in _where(batch, (foreign.joined - ids.keys()).__contains__)]
    with runner.transaction() as transaction:
        create(transaction.run, wanted, ids)
    return ids


def _find_twins(runner: Runner, batch: Nodes, ids: dict[int, int]) -> None:
    """Pair nodes with those of the database that have the same labels and properties."""
    twins, taken = defaultdict(list), set(ids.values())
    finding = query("internal/find_twins", labels=batch.labels)
    for id, labels, properties in runner.records(finding, {"rows": [properties for _, properties in batch.rows]}):
        if len(labels) == len(batch.labels) and id not in taken:
            twins[encode(properties)].append(id)
    for id, properties in batch.rows:
        if free := twins[encode(properties)]:
            ids[id] = free.pop(free.index(id) if id in free else 0)


def _where(batch: Any, test: Callable[..., bool]) -> list[Any]:
    """The batch with only the rows whose ids pass the test, or nothing."""
    rows = [row for row in batch.rows if test(*row[:-1])]
    return [batch._replace(rows=rows)] if rows else []


def _join(type: str, properties: Any, outward: bool, name: Any, labels: list[str], other: Any) -> str:
    """A key for an edge between one of lexwalk's nodes and a foreign node. Equal edges have equal keys."""
    return encode([type, properties, outward, name, sorted(labels), other])
