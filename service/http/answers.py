"""The answers that wrap a client's result. The other calls answer with the client's own record."""

from dataclasses import dataclass
from typing import Any, Literal

from lexwalk.relatedness.batch import Notice
from lexwalk.relatedness.lexicon.sense_list import Sense
from lexwalk.relatedness.reading.senses_in_context import ChosenSense
from lexwalk.relatedness.search.index import Hit
from lexwalk.relatedness.sentences.fuzzy.lookup import FuzzyValue
from lexwalk.relatedness.sentences.verdicts.verdict import Verdict
from lexwalk.relatedness.walks.exact.nodes import Visit
from lexwalk.service.client.neighbors import Neighbor
from lexwalk.service.http.limits import Limits


@dataclass(frozen=True)
class Score:
    score: float
    notices: list[Notice]


@dataclass(frozen=True)
class Scores:
    """In input order. A row with no score is null, and a notice says why."""

    scores: list[float | None]
    notices: list[Notice]


@dataclass(frozen=True)
class Verdicts:
    """In input order. A row with no verdict is null, and a notice says why."""

    verdicts: list[Verdict | None]
    notices: list[Notice]


@dataclass(frozen=True)
class Matrix:
    """In the notices, the columns are numbered on from the rows."""

    scores: list[list[float | None]]
    notices: list[Notice]


@dataclass(frozen=True)
class Neighbors:
    neighbors: list[Neighbor]
    notices: list[Notice]


@dataclass(frozen=True)
class Senses:
    senses: list[Sense]
    notices: list[Notice]


@dataclass(frozen=True)
class Known:
    knows: bool


@dataclass(frozen=True)
class Words:
    words: list[str]


@dataclass(frozen=True)
class Walk:
    nodes: list[Visit]


@dataclass(frozen=True)
class Hits:
    hits: list[Hit]
    notices: list[Notice]


@dataclass(frozen=True)
class ManyHits:
    hits: list[list[Hit]]
    notices: list[Notice]


@dataclass(frozen=True)
class Label:
    """A text's label, which is null if none fits. A text with no words has null throughout."""

    label: str | int | None
    confidence: float | None
    best: str | int | None
    example: str | None


@dataclass(frozen=True)
class Labels:
    texts: list[Label]
    notices: list[Notice]


@dataclass(frozen=True)
class Member:
    """A text's group, the position of its representative, and their score, which is null for a text with no words."""

    group: int
    representative: int
    score: float | None


@dataclass(frozen=True)
class Groups:
    texts: list[Member]
    notices: list[Notice]


@dataclass(frozen=True)
class Text:
    text: str


@dataclass(frozen=True)
class ChosenSenses:
    senses: list[ChosenSense]


@dataclass(frozen=True)
class Offer:
    """A measure, with the parameters that a request may set and their defaults."""

    name: str
    kind: str
    range: str
    summary: str
    parameters: dict[str, Any]
    limits: Limits


@dataclass(frozen=True)
class Measures:
    measures: list[Offer]


@dataclass(frozen=True)
class Scale:
    words: list[FuzzyValue]


@dataclass(frozen=True)
class Scales:
    """The classes of each fuzzy category, from lowest to highest. Each is a fifth of the range from -1 to 1."""

    scales: dict[str, list[str]]


@dataclass(frozen=True)
class Health:
    status: Literal["ok"]


@dataclass(frozen=True)
class Readiness:
    status: Literal["ready"]
    snapshot: str
    database: Literal["up", "down", "none"]
