"""Vocabularies as the graph holds them: each concept's Synset keeps all that its file said, and any decision on it."""

from collections import defaultdict
from typing import Any, NamedTuple

from lexwalk.loader.edits.claims import Claims
from lexwalk.loader.sources.vocabularies.concepts import Concept, ConceptLink
from lexwalk.schema import EdgeKind

SAME, KIND_OF = "same", "kind of"


class Tie(NamedTuple):
    """A concept is the same as a synset, or a kind of it."""

    relation: str
    sense: str


def properties_of(concept: Concept, *, reviewed: bool) -> dict[str, Any]:
    links = [f"{'<' * link.inverse}{link.type} {link.target}" for link in concept.links]
    said = {"id": concept.id, "labels": concept.labels, "definition": concept.definition, "links": links}
    return said | ({"reviewed": True} if reviewed else {})


class StoredVocabularies:
    def __init__(self, held: Claims) -> None:
        self.concepts: dict[str, dict[str, Concept]] = defaultdict(dict)
        """By source and id."""
        self.names: dict[str, dict[str, str]] = defaultdict(dict)
        """The Synset of each id, by the source that has it."""
        self._reviewed: set[tuple[str, str]] = set()
        self._ties: dict[tuple[str, str], Tie] = {}
        for (kind, names), layers in held.items():
            for source, values in layers.items():
                if kind == "Synset" and "labels" in values:
                    self.concepts[source][values["id"]] = _concept(values)
                    self.names[values["id"]][source] = names[0]
                    self._reviewed |= {(source, values["id"])} if "reviewed" in values else set()
                elif isinstance(kind, EdgeKind) and "tie" in values:
                    self._ties[source, names[0]] = Tie(values["tie"], names[1])

    def tie(self, source: str, id: str) -> Tie | None:
        return self._ties.get((source, self.names[id][source]))

    def decisions(self, source: str) -> dict[str, Tie | None]:
        """What the user chose in a review. None is for no tie."""
        return {id: self.tie(source, id) for id in self.concepts.get(source, ()) if (source, id) in self._reviewed}

    def earlier_version(self, concepts: list[Concept]) -> str | None:
        """The source that has most of these concepts, by id and name, and few others."""
        for source, earlier in self.concepts.items():
            shared = sum(each.id in earlier and earlier[each.id].labels[0] == each.labels[0] for each in concepts)
            if 2 * shared > max(len(earlier), len(concepts)):
                return source
        return None


def _concept(values: dict[str, Any]) -> Concept:
    parts = (link.partition(" ") for link in values["links"])
    links = [ConceptLink(type.removeprefix("<"), target, type.startswith("<")) for type, _, target in parts]
    return Concept(values["id"], values["id"], values["labels"], values["definition"], links)
