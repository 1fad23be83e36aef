"""Paths as a notebook shows them."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from lexwalk.markup import ACCENT, Markup, muted, tag

if TYPE_CHECKING:
    from lexwalk.queries.paths import Path

_CONCEPT = f"border:1px solid {ACCENT};border-radius:8px;padding:.4em .7em;max-width:15em"
_STEP = f"color:{ACCENT};font-size:90%;text-align:center;max-width:8em"
_CHAIN = "display:flex;flex-wrap:wrap;align-items:center;gap:.6em;margin:.6em 0"


def drawn(paths: "Iterable[Path]", cypher: str) -> list[Markup | None]:
    """Each path as a chain of its concepts, and the Cypher folded away below."""
    folded = tag("details", tag("summary", "Cypher"), tag("pre", cypher, style="white-space:pre-wrap"))
    return [*map(_chain, paths), folded if cypher else None]


def _chain(path: "Path") -> Markup:
    concepts = [
        tag("div", tag("b", each.word), " ", tag("small", each.name), muted(each.definition), style=_CONCEPT)
        for each in path.concepts
    ]
    steps = [tag("div", step.reads, tag("div", "⟶"), title=step.arrow, style=_STEP) for step in path.steps]
    return tag("div", concepts[0], zip(steps, concepts[1:], strict=True), style=_CHAIN)
