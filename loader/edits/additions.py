"""What every kind of input to `add` becomes: an Addition, which plans its claims once it is given the graph."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from lexwalk.graph import Graph
from lexwalk.loader.edits.claims import Claims
from lexwalk.loader.edits.planned_senses import Reader
from lexwalk.loader.sources.reports import Notes


class Target(NamedTuple):
    """What an addition is planned against."""

    graph: Graph
    held: Claims
    """What all sources claim now, this one's earlier version included."""
    source: str
    """Empty for rows from Python that were given no source."""
    reader: Reader
    earlier: str = ""
    """A source of another name that this one takes the place of."""


@dataclass(frozen=True)
class TiedConcept:
    id: str
    term: str
    tie: str
    """Either `same` or `kind of`."""
    sense: str


@dataclass
class Planned:
    claims: Claims
    """All that the sources will claim."""
    notes: Notes = field(default_factory=Notes)
    sources: Sequence[str] = ()
    """The sources to replace, if they are not just the target's."""
    ties: list[TiedConcept] = field(default_factory=list)
    review: list[dict[str, str]] = field(default_factory=list)
    """The rows of the review table."""


@dataclass
class Addition:
    """Input that has been read and checked, as far as that needs no graph."""

    rows: int
    plan: Callable[[Target], Planned]
    unit: str = "row"
    """What `rows` counts."""
    words: Collection[str] = ()
    """Its folded words, by which a moved or corrected copy of a file is recognised."""
    earlier_version: Callable[[Claims], str | None] = lambda held: None
    """Finds the source that is an earlier version of it, under whatever name."""
    amends: bool = False
    """Whether it changes other sources, and is none itself."""
