"""The links between synsets that the lift walks on, with the features that their fitted weights depend on."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from lexwalk.graph import Graph
from lexwalk.relatedness.snapshot.matrices import edge_matrix, stochastic, without_loops
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.relatedness.walks.gloss_positions import positions
from lexwalk.relatedness.walks.gloss_senses import Glosses
from lexwalk.relatedness.walks.imports import BROADER, Imports
from lexwalk.schema import DEFINED_WITH, ILLUSTRATED_WITH, RELATIONS, SENSE

Weights = Mapping[str, float]
"""Fitted numbers by name. One that is absent is 0, and so changes nothing."""

_RELATION, _DEFINITION, _EXAMPLE, _SHARED_WORD = 1.5, 1.0, 0.5, 0.5


class Group(NamedTuple):
    """Links of one kind and direction. Each feature is a logarithm, shifted so that 0 is typical."""

    name: str
    start: np.ndarray
    end: np.ndarray
    strength: np.ndarray
    features: dict[str, np.ndarray]


class Links:
    """Every relation, gloss link and shared word, in both directions."""

    def __init__(self, snapshot: Snapshot) -> None:
        graph = snapshot.graph
        glosses, self.size = Glosses(graph), graph.count("Synset")
        self.imported = glosses.imports.concepts
        groups = [*_relations(graph, glosses.imports), *_gloss_links(snapshot, glosses), _shared_words(glosses)]
        # Steps from WordNet to imported concepts would crowd out what two of its words have in common.
        self.groups = [_only(group, ~glosses.imports.is_into_concept(group.start, group.end)) for group in groups]
        self.start = np.concatenate([group.start for group in self.groups]).astype(np.int32)
        self.end = np.concatenate([group.end for group in self.groups]).astype(np.int32)
        senses, pos = graph.table(SENSE), np.array(list(graph.nodes["Synset"]["pos"]))
        dominance = np.full(self.size, 0.001)
        np.maximum.at(dominance, glosses.priors.indices, glosses.priors.data)
        self.traits = {
            "links": np.log1p(np.bincount(self.start, minlength=self.size)) - 3,
            "count": np.log1p(np.bincount(senses["end"], np.maximum(senses["count"], 0), self.size)),
            "dominance": np.log(dominance) / 2,
            "verb": 1.0 * (pos == "v"),
            "adjective": 1.0 * (pos == "a"),
            "adverb": 1.0 * (pos == "r"),
        }
        """The features of each synset. Its dominance is its highest prior as a sense of any word."""

    def strengths(self, weights: Weights) -> np.ndarray:
        """Each link's strength, times exp(weights . features) for its kind, its features and the synset it leads to."""
        parts = []
        for name, _, _, strength, features in self.groups:
            exponent = sum((weights.get(key, 0) * value for key, value in features.items()), weights.get(name, 0))
            parts.append(strength * np.exp(exponent))
        return np.concatenate(parts) * self.factors(weights, "step")[self.end]

    def factors(self, weights: Weights, role: str) -> np.ndarray:
        """Each synset's fitted multiplier in a role: as the end of a "step", as a walk's "seed", or in a "vector"."""
        return np.exp(sum(weights.get(f"{role} {name}", 0) * value for name, value in self.traits.items()))


def _only(group: Group, kept: np.ndarray) -> Group:
    if kept.all():
        return group
    features = {name: values[kept] for name, values in group.features.items()}
    return Group(group.name, group.start[kept], group.end[kept], group.strength[kept], features)


def _relations(graph: Graph, imports: Imports) -> Iterator[Group]:
    for kind in graph.relations:
        edges, known = without_loops(edge_matrix(graph, kind)).tocoo(), RELATIONS.get(kind.type)
        forward = kind.type if known else "own relation"
        backward = f"{forward} back" if known and not known.symmetric else forward
        own, strength = ~(imports.concepts[edges.row] | imports.concepts[edges.col]), _RELATION * edges.data
        starts, ends = np.log(_count(edges.row, own)), np.log(_count(edges.col, own))
        yield Group(forward, edges.row, edges.col, strength, {"relation fan-out": starts, "relation fan-in": ends})
        back = Group(backward, edges.col, edges.row, strength, {"relation fan-out": ends, "relation fan-in": starts})
        # A tied synset does not step down to its children in a vocabulary, whether WordNet has them or not.
        yield _only(back, ~imports.tied[back.start]) if kind == BROADER else back


def _gloss_links(snapshot: Snapshot, glosses: Glosses) -> Iterator[Group]:
    for name, kind, strength in (("definition", DEFINED_WITH, _DEFINITION), ("example", ILLUSTRATED_WITH, _EXAMPLE)):
        found = glosses.mentions(kind)
        rarity, lengths = glosses.rarity[found.word], np.bincount(snapshot.graph.table(kind)["start"])
        features = {
            "rarity": np.log(rarity) + 0.8,
            "fit": np.log(found.fit + 0.02) + 3,
            "length": np.log(lengths[found.synset]) - 2,
        }
        if kind == DEFINED_WITH:
            features["position"] = np.log(positions(snapshot, found.synset, found.word) + 10) - 3.5
        for way, start, end in (("", found.synset, found.sense), (" back", found.sense, found.synset)):
            named = {f"gloss {key}{way}": value for key, value in features.items()}
            yield Group(name + way, start, end, strength * rarity * found.weight, named)


def _shared_words(glosses: Glosses) -> Group:
    """A link between every two senses of one word."""
    of_words = stochastic(glosses.senses)
    senses = of_words.tocoo()
    others = of_words[senses.row].tocoo()
    apart = senses.col[others.row] != others.col
    first, second = others.row[apart], others.col[apart]
    priors = {"shared word prior": senses.data[first], "shared word prior of the end": others.data[apart]}
    strength = _SHARED_WORD / _count(senses.row, ~glosses.imports.concepts[senses.col])[first]
    features = {name: np.log(prior + 1e-4) + 2 for name, prior in priors.items()}
    return Group("shared word", senses.col[first], second, strength, features)


def _count(rows: np.ndarray, own: np.ndarray) -> np.ndarray:
    """How many edges have the same row as each. For WordNet's `own` edges, the others do not count."""
    return np.where(own, np.bincount(rows, own)[rows], np.bincount(rows)[rows])
