"""What vocabularies added to a graph. The walks set it apart, so that WordNet's own words keep their scores."""

import numpy as np
from scipy import sparse

from lexwalk.graph import Graph
from lexwalk.marks import IMPORTED
from lexwalk.relatedness.snapshot.matrices import both_ways, edge_matrix
from lexwalk.schema import SENSE, EdgeKind, relation
from lexwalk.text.forms import fold

BROADER = relation("BROADER")
_OF_THESAURI = (BROADER, relation("ALSO_SEE"))


class Imports:
    def __init__(self, graph: Graph) -> None:
        self._graph, same = graph, graph.table(relation("SAME_AS"))
        self.concepts = np.array([name == IMPORTED for name in graph.nodes["Synset"]["lexname"]], bool)
        """Whether each synset is a vocabulary's concept."""
        self.tied = np.zeros_like(self.concepts)
        """Whether each is one of WordNet's, and the same as such a concept."""
        self.tied[same["end"][self.concepts[same["start"]]]] = True

    def senses_without_labels(self) -> sparse.csr_array:
        """Word by synset: the weights of the senses, less the labels that tied synsets got from a vocabulary."""
        senses, nodes = self._graph.table(SENSE), self._graph.nodes
        weights = senses["weight"].copy()
        for row in np.flatnonzero(self.tied[senses["end"]]).tolist():
            lemmas = nodes["Synset"]["lemmas"][senses["end"][row]]
            weights[row] *= nodes["TokenPOS"]["lemma"][senses["start"][row]] in map(fold, lemmas)
        return edge_matrix(self._graph, SENSE, weights)

    def relatives(self, kind: EdgeKind) -> sparse.csr_array:
        """Synset by synset: who is joined by a relation. WordNet's own have no relatives from a vocabulary."""
        related = both_ways(self._graph, kind) > 0
        start = np.repeat(np.arange(len(self.tied)), np.diff(related.indptr))
        related.data &= ~self.is_into_concept(start, related.indices) & ~(self.tied[start] & (kind in _OF_THESAURI))
        return related

    def is_into_concept(self, start: np.ndarray, end: np.ndarray) -> np.ndarray:
        """Whether each step leads from WordNet to an imported concept."""
        return ~self.concepts[start] & self.concepts[end]
