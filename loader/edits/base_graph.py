"""The base graph: the graph without the sources that are being replaced, looked up by name."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import Any

import numpy as np

from lexwalk.graph import Graph
from lexwalk.loader.edits.claims import Claims, Element, is_learned
from lexwalk.schema import GRADED_AS, PINNED_TO, SENSE, EdgeKind, relation

_HYPERNYM, _INSTANCE = relation("HYPERNYM"), relation("INSTANCE_HYPERNYM")


class BaseGraph:
    def __init__(self, graph: Graph, held: Claims, sources: Collection[str]) -> None:
        self._graph, self._held = graph, held
        self._gone = {element for element, layers in held.items() if all(source in sources for source in layers)}
        self._names = {label: list(table["name"]) for label, table in graph.nodes.items()}
        self._rows = {label: dict(zip(names, range(len(names)), strict=True)) for label, names in self._names.items()}
        self._adjacent: dict[EdgeKind, tuple[list[int], list[int]]] = {}
        self._learned_pins: dict[str, set[str]] = defaultdict(set)
        for (kind, names), layers in held.items():
            staying = [layers[each] for each in layers if each not in sources] if kind == PINNED_TO else []
            if staying and all(is_learned(values) or not values.get("weight") for values in staying):
                self._learned_pins[names[0]].add(names[1])
        self._earlier = defaultdict(list)
        for kind, (name,) in sorted(element for element in self._gone if element.kind == "Synset"):
            self._earlier[*held[Element(kind, (name,))], name.rpartition(".")[0]].append(name)

    def has(self, kind: str | EdgeKind, *names: str, unclaimed: bool = False) -> bool:
        """Whether the graph has the node or edge. With `unclaimed`, one that any source added does not count."""
        if Element(kind, names) in (self._held if unclaimed else self._gone):
            return False
        if isinstance(kind, EdgeKind):
            return any(end == names[1] for end, _ in self._edges(kind, names[0]))
        return names[0] in self._rows[kind]

    def was_synset(self, name: str) -> bool:
        """Whether the name is in use, or was in use by the sources that are left out."""
        return name in self._rows["Synset"]

    def take_earlier_synset(self, source: str, form: str, pos: str) -> str | None:
        """The name that the source had given to its next definition of this word."""
        names = self._earlier[source, f"{form}.{pos}"]
        return names.pop(0) if names else None

    def synset(self, name: str, key: str) -> Any:
        return self._graph.nodes["Synset"][key][self._rows["Synset"][name]]

    def senses(self, word: str) -> dict[str, float]:
        return self._weights(SENSE, word)

    def pins(self, word: str) -> dict[str, float]:
        return self._weights(PINNED_TO, word)

    def learned_pins(self, word: str) -> set[str]:
        """The synsets that `learn` alone pinned the word to, also where the user has overruled it."""
        return self._learned_pins.get(word, set())

    def hypernyms(self, name: str) -> list[str]:
        return [end for kind in (_HYPERNYM, _INSTANCE) for end, _ in self._edges(kind, name)]

    def is_instance(self, name: str) -> bool:
        return any(self._edges(_INSTANCE, name))

    def grade(self, word: str, classes: Collection[str]) -> tuple[str | None, dict[str, Any]]:
        """The class among these that the word's edge leads to, and the edge's properties if no source claims it."""
        table = self._graph.table(GRADED_AS)
        for end, row in self._edges(GRADED_AS, word):
            if end in classes and Element(GRADED_AS, (word, end)) in self._held:
                return end, {}
            if end in classes:
                numbers = {key: float(table[key][row]) for key in ("value", "spread")}
                return end, numbers | {key: table[key][row] for key in ("source", "senses")}
        return None, {}

    def words(self) -> dict[str, dict[str, Any]]:
        """The TokenPOS nodes that a definition can mention."""
        table = self._graph.nodes["TokenPOS"]
        rows = zip(table["name"], table["lemma"], table["pos"], table["forms"], strict=True)
        claimed = {names[0] for kind, names in self._held if kind == "TokenPOS"}
        return {
            name: {"lemma": lemma, "pos": pos, "forms": forms}
            for name, lemma, pos, forms in rows
            if name not in claimed or self.senses(name)
        }

    def _weights(self, kind: EdgeKind, word: str) -> dict[str, float]:
        if word not in self._rows["TokenPOS"]:
            return {}
        weights = self._graph.edges.get(kind, {}).get("weight", ())
        return {end: float(weights[row]) for end, row in self._edges(kind, word) if weights[row]}

    def _edges(self, kind: EdgeKind, start: str) -> Iterator[tuple[str, int]]:
        """The end and the row of each remaining edge from a node."""
        if kind in self._graph.edges and (at := self._rows[kind.start].get(start)) is not None:
            if kind not in self._adjacent:
                table, nodes = self._graph.edges[kind], np.arange(self._graph.count(kind.start) + 1)
                self._adjacent[kind] = table["start"].searchsorted(nodes).tolist(), table["end"].tolist()
            first, ends = self._adjacent[kind]
            for row in range(first[at], first[at + 1]):
                end = self._names[kind.end][ends[row]]
                if Element(kind, (start, end)) not in self._gone:
                    yield end, row
