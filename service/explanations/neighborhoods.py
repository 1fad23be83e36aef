"""What lies around a node of the snapshot, and how well it would name something. Themes and headlines read this."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from lexwalk.relatedness.baselines.hierarchy import Taxonomy
from lexwalk.relatedness.lexicon.frequencies import UNCOUNTED, frequencies
from lexwalk.relatedness.lexicon.offensive import Offensive
from lexwalk.relatedness.lexicon.vocabulary import Vocabulary
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.relatedness.walks.routes import Route
from lexwalk.schema import PARTS_OF_SPEECH
from lexwalk.text.forms import fold

SAME_ROOT = ("DERIVATION", "PERTAINYM")

_AS_A_PHRASE = 0.03
"""How well known a phrase is, beside the rarest of its words, for each use in WordNet's tagged corpus and one more."""
_WELL_KNOWN = 1e-5
"""Everyone knows a word that is this share of all text."""
_CATCH_ALL = 4500
"""A concept with more kinds below it, such as person or artifact, says nothing about them. Animal has 4,000."""
_VAGUE, _NATURAL_KINDS = 1100, ("noun.animal", "noun.plant", "noun.food", "noun.Tops")
"""One with this many, such as structure, says half as much, unless it is a natural kind such as bird."""
_EMPTY_NOUN = re.compile(r"center|containerful|creation|happening|professional|.*(covering|_object|phenomenon)")
"""These hold WordNet's tree together, and are catch-alls however little is below them."""


def weight_of_share(share: float) -> float:
    """How far a concept may stand for a pair, by its share of their score: fully from 1%, and a third with none.

    >>> weight_of_share(0.2), round(weight_of_share(0.001), 2), weight_of_share(0)
    (1, 0.63, 0.33)
    """
    return min(1, max(0.33, (share / 0.01) ** 0.2))


class Edge(NamedTuple):
    type: str
    forward: bool
    other: int


class Neighborhoods:
    """Get it with `snapshot.view(Neighborhoods)`. Nodes are numbered as in a route."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._graph, self.synsets = snapshot.graph, snapshot.graph.count("Synset")
        self._words, self._frequencies = snapshot.view(Vocabulary), snapshot.view(frequencies)
        self._taxonomy, self._marks = snapshot.view(Taxonomy), snapshot.view(Offensive)
        self._below = self._taxonomy.totals(np.ones(self.synsets + 1))
        self.best_known = lru_cache(8192)(self._best_known)
        self._types = [(kind.type, forward) for kind in self._graph.relations for forward in (True, False)]
        edges = [np.empty((3, 0), np.int32)]
        for at, table in enumerate(map(self._graph.table, self._graph.relations)):
            kept = (table["weight"] > 0) & (table["start"] != table["end"])
            start, end, code = table["start"][kept], table["end"][kept], np.full(kept.sum(), 2 * at)
            edges += [np.array([start, code, end]), np.array([end, code + 1, start])]
        listed = np.hstack(edges)
        self._edges = listed[1:, np.argsort(listed[0], kind="stable")]
        self._bounds = np.r_[0, np.bincount(listed[0], minlength=self.synsets).cumsum()]

    def edges(self, node: int) -> Iterator[Edge]:
        """A synset's relations, in both directions."""
        if node < self.synsets:
            for code, other in self._edges[:, self._bounds[node] : self._bounds[node + 1]].T.tolist():
                type, forward = self._types[code]
                yield Edge(type, forward, other)

    def ancestors(self, node: int) -> dict[int, int]:
        """The node and all above it, each with the fewest edges that lead there."""
        found = self._taxonomy.ancestors(node) if node < self.synsets else {node: 0}
        return {above: edges for above, edges in found.items() if not edges or above != self._taxonomy.root}

    def parents(self, node: int) -> set[int]:
        return {above for above, edges in self.ancestors(node).items() if edges == 1}

    def climb(self, synset: int, ancestor: int) -> Route:
        """The shortest route up to an ancestor."""
        route = [synset]
        while route[-1] != ancestor:
            parents = sorted(self.parents(route[-1]))
            route.append(min(parents, key=lambda parent: self.ancestors(parent).get(ancestor, np.inf)))
        return route

    def is_instance(self, node: int) -> bool:
        return any(type == "INSTANCE_HYPERNYM" and forward for type, forward, _ in self.edges(node))

    def pos(self, node: int) -> str:
        """A word as such counts as a noun."""
        return list(PARTS_OF_SPEECH)[self._taxonomy.pos[node]] if node < self.synsets else "n"

    def lexname(self, node: int) -> str:
        """Its lexicographer file, such as "noun.food". A word as such has none."""
        return self._graph.nodes["Synset"]["lexname"][node] if node < self.synsets else ""

    def kinds_below(self, node: int) -> float:
        return self._below[node] if node < self.synsets else 0

    def specificity(self, node: int) -> float:
        """From 1 for a concept with nothing below it to 0 for a catch-all. The top of the nouns is all abstractions."""
        below = self.kinds_below(node)
        if below > 10 and _EMPTY_NOUN.fullmatch(self._graph.nodes["Synset"]["lemmas"][node][0]):
            return 0
        if below > _CATCH_ALL or (below > 100 and self.pos(node) == "n" and self._taxonomy.least_depth[node] < 5):
            return 0
        if below and self.lexname(node) in _NATURAL_KINDS:
            return float(1 - 0.3 * np.sqrt(below / _CATCH_ALL))
        return float(1 / (1 + (below / _VAGUE) ** 2))

    def _best_known(self, node: int) -> tuple[float, str]:
        """How surely a reader knows the node by a word, from 0 to 1, and the folded word that does best."""
        if node >= self.synsets:
            name = fold(self._graph.nodes["Token"]["name"][node - self.synsets])
            return self._familiarity(name), name
        lemmas = list(map(fold, self._marks.unmarked_words(node, self._graph.nodes["Synset"]["lemmas"][node])))
        lemmas = [each for each in lemmas if "_" not in each or each.rpartition("_")[2] not in lemmas]  # "solid food"
        # WordNet lists a synset's most usual word first.
        known = (
            (self._familiarity(lemma) * self.share_of(lemma, node) ** 0.4 * (0.85 if at else 1), lemma)
            for at, lemma in enumerate(lemmas)
        )
        return max(known, default=(0, ""))

    def _familiarity(self, lemma: str) -> float:
        parts = [self._frequencies.get(part, UNCOUNTED) for part in lemma.replace("-", "_").split("_")]
        known, row = min(1, min(parts) / _WELL_KNOWN), self._words.rows.get(f"{lemma}#n")
        if len(parts) > 1:
            known *= min(1, _AS_A_PHRASE * (1 + (0 if row is None else self._words.count[row])))
        return known**0.15

    def share_of(self, lemma: str, synset: int) -> float:
        """The synset's weight as a sense of the word, beside that of the word's commonest sense."""
        words = self._words
        if (row := words.rows.get(f"{lemma}#{self.pos(synset)}")) is None:
            return 0
        weights = dict(zip(words.synset[words.senses(row)], words.weight[words.senses(row)], strict=True))
        # "Chilly" is a poor name for a pepper, because it is mostly an adjective.
        rows = (words.rows.get(f"{lemma}#{pos}") for pos in PARTS_OF_SPEECH)
        of_its_pos = (words.count[row] + 1) / (max(words.count[each] for each in rows if each is not None) + 1)
        return weights.get(synset, 0) / (max(weights.values(), default=0) or 1) * of_its_pos**0.4
