"""The formats of the stored graph: 1 lacks the fuzzy ontology, and 2 has it."""

from lexwalk.graph import Graph
from lexwalk.loader.sources.ontology import ontology
from lexwalk.loader.writing.merging import merge
from lexwalk.queries.runner import Runner, query
from lexwalk.schema import FORMAT


def load_record(graph: Graph, loaded_from: str) -> dict[str, object]:
    """What the Lexicon node of a newly loaded graph holds."""
    format = FORMAT if graph.count("FuzzyCategory") else 1
    return {"format": format, "finished": True, "loaded_from": loaded_from}


def upgrade_graph(runner: Runner, graph: Graph) -> None:
    """Bring a database of format 1, which holds this graph, to the present format. Its edits stay."""
    addition = ontology(graph)
    with runner.transaction() as transaction:
        merge(transaction, addition)
        transaction.run(query("internal/set_format"), {"format": FORMAT})
