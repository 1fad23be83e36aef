"""Brings a stored graph to the present format. Format 3 adds the marks on senses to format 2."""

from lexwalk.graph import Graph
from lexwalk.marks import FIRST_FORMAT, MARKS, default_marks
from lexwalk.queries.runner import Runner, query
from lexwalk.schema import FORMAT, SENSE


def load_record(graph: Graph, loaded_from: str) -> dict[str, object]:
    """What the Lexicon node of a newly loaded graph holds."""
    # A database that is rebuilt from a snapshot of format 2 must still be upgraded.
    lacks_marks = not any(any(graph.table(SENSE)[name]) for name in MARKS) and default_marks(graph)
    return {"format": FIRST_FORMAT - 1 if lacks_marks else FORMAT, "finished": True, "loaded_from": loaded_from}


def upgrade_graph(runner: Runner, graph: Graph) -> None:
    """Upgrade a database of format 2, which holds this graph, in one transaction. Its edits stay."""
    senses, words, synsets = graph.table(SENSE), graph.nodes["TokenPOS"]["name"], graph.nodes["Synset"]["name"]
    rows = [
        {"word": words[senses["start"][row]], "synset": synsets[senses["end"][row]], **marks}
        for row, marks in default_marks(graph).items()
    ]
    with runner.transaction() as transaction:
        transaction.run(query("internal/mark_senses"), {"rows": rows})
        transaction.run(query("internal/set_format"), {"format": FORMAT})
