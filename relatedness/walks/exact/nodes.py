"""The nodes that a walk's distribution is over: the Tokens, then the TokenPOS nodes, then the Synsets."""

from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise

import numpy as np

from lexwalk.checks import whole
from lexwalk.errors import InputError
from lexwalk.graph import Graph
from lexwalk.relatedness.snapshot.snapshot import Snapshot

LABELS = ("Token", "TokenPOS", "Synset")


def spans(graph: Graph) -> dict[str, slice]:
    """Where each label's nodes lie in a distribution."""
    bounds = pairwise(accumulate(map(graph.count, LABELS), initial=0))
    return {label: slice(*bound) for label, bound in zip(LABELS, bounds, strict=True)}


@dataclass(frozen=True)
class Visit:
    """A node, and the share of its time that a walk spends there."""

    node: str
    label: str
    probability: float
    definition: str
    """Empty but for a Synset."""

    def __str__(self) -> str:
        return f"{self.probability:.3e}  {self.node}"


class Nodes:
    """Names the entries of a distribution. `tokens`, `token_pos` and `synsets` are slices of one."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._tables, self._spans = snapshot.graph.nodes, spans(snapshot.graph)
        self.tokens, self.token_pos, self.synsets = self._spans.values()

    def __len__(self) -> int:
        return self.synsets.stop

    @cached_property
    def names(self) -> np.ndarray:
        names = np.array([name for label in LABELS for name in self._tables[label]["name"]], object)
        names.flags.writeable = False
        return names

    def top(self, distribution: np.ndarray, k: int = 15) -> list[Visit]:
        """The k most probable of the nodes that the walk reaches, best first."""
        if np.shape(distribution) != (len(self),):
            raise InputError(f"Give a whole distribution from `walk` on this graph, with its {len(self):,} entries.")
        values = np.asarray(distribution, float)
        best = np.flatnonzero(values > 0)
        if whole("k", k) < len(best):
            best = best[values[best] >= np.partition(values[best], -k)[-k]]
        best = best[np.argsort(-values[best], kind="stable")[:k]]
        return [self._visit(node, float(values[node])) for node in best.tolist()]

    def _visit(self, node: int, probability: float) -> Visit:
        label = next(label for label, span in self._spans.items() if node < span.stop)
        table, row = self._tables[label], node - self._spans[label].start
        return Visit(table["name"][row], label, probability, table["definition"][row] if label == "Synset" else "")
