"""What vocabularies added to a graph. The walks set it apart, so that WordNet's own words keep their scores."""

import numpy as np
from scipy import sparse

from lexwalk.graph import Graph
from lexwalk.marks import IMPORTED
from lexwalk.relatedness.snapshot.matrices import edge_matrix
from lexwalk.schema import SENSE, relation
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

    def relatives(self) -> sparse.csr_array:
        """Synset by synset: how many kinds of relation join them. WordNet's own have no relatives from a vocabulary."""
        size, pairs = len(self.tied), [np.empty(0, np.int64)]
        for kind in self._graph.relations:
            edges = self._graph.table(kind)
            ends = np.array([edges["start"], edges["end"]], np.int64)[:, edges["weight"] > 0]
            start, end = np.c_[ends, ends[::-1]]
            kept = (start != end) & ~self.is_into_concept(start, end) & ~(self.tied[start] & (kind in _OF_THESAURI))
            found = np.sort(start[kept] * size + end[kept])
            pairs.append(found[np.diff(found, prepend=-1) > 0])
        start, end = np.array(np.divmod(np.concatenate(pairs), size), np.int32)
        return sparse.csr_array((np.ones(len(start)), (start, end)), (size, size))

    def is_into_concept(self, start: np.ndarray, end: np.ndarray) -> np.ndarray:
        """Whether each step leads from WordNet to an imported concept."""
        return ~self.concepts[start] & self.concepts[end]
