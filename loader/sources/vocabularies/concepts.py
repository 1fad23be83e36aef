"""A vocabulary as every reader gives it, whatever its format."""

from dataclasses import dataclass, field
from typing import NamedTuple

from lexwalk.loader.sources.reports import Notes

BROADER = "BROADER"
"""A parent in a thesaurus or a taxonomy, which need not be a hypernym: "Dart Parts" falls under "Darts"."""


class ConceptLink(NamedTuple):
    type: str
    target: str
    """An id."""
    inverse: bool = False
    """Whether the edge leads from the target to the concept."""


@dataclass(eq=False, slots=True)
class Concept:
    id: str
    place: str
    """Where it stands in the file, for messages."""
    labels: list[str]
    """As written, with the preferred one first."""
    definition: str = ""
    links: list[ConceptLink] = field(default_factory=list)

    @property
    def parents(self) -> list[str]:
        return [link.target for link in self.links if link.type in ("HYPERNYM", BROADER) and not link.inverse]


class Vocabulary(NamedTuple):
    concepts: list[Concept]
    notes: Notes
