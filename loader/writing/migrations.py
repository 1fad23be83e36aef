"""Brings a stored graph to the present format, and keeps its edits.

Format 3 added the marks on senses. Format 4 added the usage links and the survey scales.
"""

import json

from lexwalk.graph import Graph
from lexwalk.loader.sources.ontology import survey_scales
from lexwalk.loader.sources.usage_links import usage_links
from lexwalk.loader.writing.batches import Batch, Nodes, constrain, create, graph_batches
from lexwalk.marks import FIRST_FORMAT, MARKS, default_marks
from lexwalk.queries.runner import Runner, Transaction, query
from lexwalk.schema import FORMAT, SENSE


def load_record(graph: Graph, loaded_from: str) -> dict[str, object]:
    """What the Lexicon node of a newly loaded graph holds."""
    return {"format": _format_of(graph), "finished": True, "loaded_from": loaded_from}


def _format_of(graph: Graph) -> int:
    """A database that is rebuilt from an earlier snapshot must still be upgraded."""
    if not any(any(graph.table(SENSE)[name]) for name in MARKS) and default_marks(graph):
        return FIRST_FORMAT - 1
    return FORMAT if "likelihood" in graph.nodes["FuzzyCategory"]["name"] else FIRST_FORMAT


def upgrade_graph(runner: Runner, graph: Graph, format: int) -> None:
    """Upgrade a database of this format, which holds this graph. If it is interrupted, the next attempt finishes it."""
    constrain(runner)
    ids: dict[int, int] = {}
    # The links are too many for one transaction. The graph has those that an earlier attempt wrote.
    for batch in graph_batches(usage_links(graph), {}):
        with runner.transaction() as transaction:
            _add(transaction, batch, ids)
    with runner.transaction() as transaction:
        if format < FIRST_FORMAT:
            _mark_senses(transaction, graph)
        for batch in graph_batches(survey_scales(graph), {}):
            _add(transaction, batch, ids)
        transaction.run(query("internal/set_format"), {"format": FORMAT})


def _add(transaction: Transaction, batch: Batch, ids: dict[int, int]) -> None:
    """As `create`, but a node of the same name is used if there is one."""
    if not isinstance(batch, Nodes):
        return create(transaction.run, [batch], ids)
    rows = [{"node": node, "claim": json.dumps(node)} for _, node in batch.rows]
    found = transaction.run(query("internal/ship_nodes", labels=batch.labels), {"rows": rows})[0]["ids"]
    ids.update(zip((id for id, _ in batch.rows), found, strict=True))


def _mark_senses(transaction: Transaction, graph: Graph) -> None:
    senses, words, synsets = graph.table(SENSE), graph.nodes["TokenPOS"]["name"], graph.nodes["Synset"]["name"]
    rows = [
        {"word": words[senses["start"][row]], "synset": synsets[senses["end"][row]], **marks}
        for row, marks in default_marks(graph).items()
    ]
    transaction.run(query("internal/mark_senses"), {"rows": rows})
