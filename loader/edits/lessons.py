"""Taught scores as claims: one TAUGHT_SCORE edge for each pair, and a Token for a name that has none."""

from collections.abc import Collection, Mapping

from lexwalk.graph import Graph
from lexwalk.loader.edits.claims import ORIGINAL, Claims, Element, Layers
from lexwalk.schema import TAUGHT_SCORE, EdgeKind

Pair = tuple[str, str]
"""Two names, in alphabetical order."""


class StoredLessons:
    """The lessons that the graph has, and the sources that gave them."""

    def __init__(self, graph: Graph, held: Claims) -> None:
        self._held, table, names = held, graph.table(TAUGHT_SCORE), list(graph.nodes["Token"]["name"])
        self._tokens = set(names)
        self._edges: dict[Pair, Element] = {}
        self.scores: dict[Pair, float] = {}
        for start, end, score in zip(*(table[key].tolist() for key in ("start", "end", "score")), strict=True):
            pair = pair_of(names[start], names[end])
            self._edges[pair], self.scores[pair] = Element(TAUGHT_SCORE, (names[start], names[end])), score

    def of_source(self, source: str) -> set[Pair]:
        return {pair for pair, edge in self._edges.items() if source in self._held.get(edge, ())}

    def claims(
        self, source: str, scores: Mapping[Pair, float], dropped: Collection[Pair], senses: Collection[str]
    ) -> tuple[Claims, Claims]:
        """`held` and `wanted` for `replace_claims`, which give a source these lessons and take the `dropped` from it.

        `senses` are the names that are synsets, which a load of another wordnet must find again.
        """
        held, gone = dict(self._held), {self._edges[pair] for pair in dropped}
        wanted = {
            each: {source: layers[source]} for each, layers in held.items() if source in layers and each not in gone
        }
        for pair, score in scores.items():
            edge = self._edges.get(pair, Element(TAUGHT_SCORE, pair))
            by_hand = {ORIGINAL: {"score": self.scores[pair]}} if pair in self.scores and edge not in held else {}
            wanted[edge] = by_hand | {source: {"score": score, "senses": [name for name in pair if name in senses]}}
            if edge in held:
                held[edge] = _to_overrule(held[edge], source, self.scores[pair])
            for token in (Element("Token", (name,)) for name in pair):
                if token in held or token.names[0] not in self._tokens:
                    wanted.setdefault(token, {source: {}})
        ends = {name for kind, names in wanted if isinstance(kind, EdgeKind) for name in names}
        unused = {Element("Token", (name,)) for pair in dropped for name in pair if name not in ends}
        return held, {element: layers for element, layers in wanted.items() if element not in unused}


def pair_of(a: str, b: str) -> Pair:
    return (a, b) if a <= b else (b, a)


def _to_overrule(layers: Layers, source: str, score: float) -> Layers:
    """An edge's layers, such that the source's next claim comes last. The last has the score that the edge has now."""
    *earlier, last = layers
    return {name: layers[name] for name in earlier if name != source} | {last: layers[last] | {"score": score}}
