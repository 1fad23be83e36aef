"""Adds a small Graph to a live database."""

from lexwalk.graph import Graph
from lexwalk.loader.writing.batches import chunks, property_maps
from lexwalk.queries.runner import Transaction, query
from lexwalk.schema import NODES, edge_properties


def merge(transaction: Transaction, graph: Graph) -> None:
    """Create the nodes and edges that the database lacks. The rest stay as they are.

    A node is known by its label and name, and an edge by its type and ends.
    """
    ids = {}
    for label, table in graph.nodes.items():
        found: dict[str, int] = {}
        for rows in chunks(property_maps(table, NODES[label])):
            transaction.run(query("internal/merge_nodes", labels=[label]), {"rows": rows})
            names = [row["name"] for row in rows]
            found |= dict(transaction.run(query("internal/find_nodes", labels=[label]), {"names": names})[0]["found"])
        ids[label] = [found[name] for name in table["name"]]
    for kind, table in graph.edges.items():
        edges = zip(table["start"], table["end"], property_maps(table, edge_properties(kind)), strict=True)
        for rows in chunks([ids[kind.start][start], ids[kind.end][end], values] for start, end, values in edges):
            transaction.run(query("internal/merge_edges", types=[kind.type]), {"rows": rows})
