"""The graph on synsets that the lift walks on, and its background."""

import numpy as np

from lexwalk.relatedness.columns import Columns
from lexwalk.relatedness.snapshot import Snapshot, index
from lexwalk.schema import DEFINED_WITH, ILLUSTRATED_WITH, SENSE

DAMPING = 0.85


@index("concepts", 1)
def concept_steps(snapshot: Snapshot) -> Columns:
    """Each step's damped probability, times the background of its start over that of its end."""
    from scipy import sparse

    from lexwalk.relatedness.matrices import both_ways, edge_matrix, stochastic, without_loops

    graph = snapshot.graph
    size = graph.count("Synset")
    senses = edge_matrix(graph, SENSE)
    mentions = edge_matrix(graph, DEFINED_WITH) + 0.5 * edge_matrix(graph, ILLUSTRATED_WITH)
    idf = np.log((size + 1) / (1 + (mentions > 0).sum(axis=0))) / np.log(size + 1)
    likely = stochastic(senses)
    gloss = mentions @ sparse.diags_array(idf) @ stochastic(likely * (likely > 0.04))
    members = (senses > 0).astype(float)
    shared = stochastic(without_loops(members.T @ members))
    links = gloss + gloss.T + 0.25 * (shared + shared.T)
    for kind in graph.relations:
        links += 1.5 * both_ways(graph, kind)
    steps = DAMPING * stochastic(without_loops(links))
    background = np.full(size, 1 / size)
    for _ in range(20):
        background = (1 - DAMPING) / size + background @ steps
    scaled = sparse.csr_array(sparse.diags_array(background) @ steps @ sparse.diags_array(1 / background))
    scaled.sort_indices()
    return {
        "indptr": scaled.indptr.astype(np.int32),
        "indices": scaled.indices.astype(np.int32),
        "weights": scaled.data.astype(np.float32),
        "background": background.astype(np.float32),
    }
