"""The transition matrix of the usage links.

Its nodes are the synsets, and after them the words that have a link with no sense, such as "apple" with "iphone".
So a walk that reaches one sense of a word cannot leave by another.
"""

import numpy as np

from lexwalk.relatedness.snapshot.columns import Columns
from lexwalk.relatedness.snapshot.snapshot import Snapshot, index
from lexwalk.schema import USED_WITH

_POWER = 4
"""A link's strength is its weight to this power, so that close words count for much more than distant ones."""
_MOST_STEPS = 40
"""A walk leaves a node by its strongest links only, which bounds the time that a hub takes."""


@index("usage", 1)
def usage_steps(snapshot: Snapshot) -> Columns:
    """A CSR matrix of `chances`, each node's total `strength`, and the `tokens` that are nodes, in order."""
    from scipy import sparse

    from lexwalk.relatedness.snapshot.matrices import stochastic, without_loops

    graph, synsets = snapshot.graph, snapshot.graph.count("Synset")
    links, row_of = graph.table(USED_WITH), {name: row for row, name in enumerate(graph.nodes["Synset"]["name"])}
    nodes = np.array([row_of.get(name, -1) for end in ("start_sense", "end_sense") for name in links[end]], np.int64)
    tokens, places = np.unique(np.r_[links["start"], links["end"]][nodes < 0], return_inverse=True)
    nodes[nodes < 0] = synsets + places
    one_way = np.minimum(links["weight"], 1) ** _POWER, tuple(nodes.reshape(2, -1))
    strengths = without_loops(sparse.csr_array(one_way, (synsets + len(tokens),) * 2))
    strengths = (strengths + strengths.T).tocsr()
    total, start = strengths.sum(axis=1), np.repeat(np.arange(strengths.shape[0]), np.diff(strengths.indptr))
    by_strength = np.lexsort((strengths.indices, -strengths.data, start))
    strengths.data[by_strength[np.arange(len(start)) - strengths.indptr[start] >= _MOST_STEPS]] = 0
    strengths.eliminate_zeros()
    steps = stochastic(strengths).sorted_indices()
    return {
        "indptr": steps.indptr.astype(np.int32),
        "indices": steps.indices.astype(np.int32),
        "chances": steps.data.astype(np.float32),
        "strength": total.astype(np.float32),
        "tokens": tokens.astype(np.int32),
    }
