"""The transition matrix of the usage links.

Its nodes are the synsets, and after them the words that have a link with no sense, such as "apple" with "iphone".
So a walk that reaches one sense of a word cannot leave by another.
"""

from typing import Any

import numpy as np

from lexwalk.graph import Graph
from lexwalk.relatedness.snapshot.columns import Columns
from lexwalk.relatedness.snapshot.lookup import rows_of
from lexwalk.relatedness.snapshot.snapshot import Snapshot, index
from lexwalk.schema import USED_WITH

LOOSE = 0.2
"""A link below this weight counts only between its own two words. A dog goes with a bone, but not with a skull."""
_LOOSE_GAIN = 2
"""It makes up for the second step that a loose link lacks."""
_POWER = 4
"""A link's strength is its weight to this power, so that close words count for much more than distant ones."""
_MOST_STEPS = 40
"""A walk leaves a node by its strongest links only, which bounds the time that a hub takes."""


@index("usage", 2)
def usage_steps(snapshot: Snapshot) -> Columns:
    """The CSR matrices of firm and loose steps, each node's `strength`, and the `tokens` that are nodes."""
    from scipy import sparse

    from lexwalk.relatedness.snapshot.matrices import stochastic, strongest, without_loops

    graph, synsets = snapshot.graph, snapshot.graph.count("Synset")
    links, nodes = graph.table(USED_WITH), served_senses(graph)
    tokens, places = np.unique(np.r_[links["start"], links["end"]][nodes < 0], return_inverse=True)
    nodes[nodes < 0] = synsets + places
    strengths, is_loose = np.minimum(links["weight"], 1) ** _POWER, links["weight"] < LOOSE
    firm, loose = (
        without_loops(sparse.csr_array((strengths * kept, tuple(nodes.reshape(2, -1))), (synsets + len(tokens),) * 2))
        for kept in (~is_loose, _LOOSE_GAIN * is_loose)
    )
    firm, loose = (firm + firm.T).tocsr(), (loose + loose.T).tocsr()
    total = firm.sum(axis=1) + loose.sum(axis=1)
    per_total = sparse.diags_array(1 / np.where(total > 0, total, 1))
    return {
        **_stored(per_total @ sparse.diags_array(firm.sum(axis=1)) @ stochastic(strongest(firm, _MOST_STEPS)), ""),
        **_stored(per_total @ loose, "loose "),
        "strength": total.astype(np.float32),
        "tokens": tokens.astype(np.int32),
    }


def served_senses(graph: Graph) -> np.ndarray:
    """The synset at the start of each usage link, and then at the end of each. Where a link names none, it is -1."""
    links, names = graph.table(USED_WITH), graph.nodes["Synset"]["name"]
    return np.concatenate([rows_of(links[end], names) for end in ("start_sense", "end_sense")])


def _stored(steps: Any, kind: str) -> Columns:
    steps = steps.tocsr().sorted_indices()
    return {
        f"{kind}indptr": steps.indptr.astype(np.int32),
        f"{kind}indices": steps.indices.astype(np.int32),
        f"{kind}chances": steps.data.astype(np.float32),
    }
