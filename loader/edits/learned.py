"""What `learn` found, as claims: pins, usage links, and a Token for each word that has none. Each keeps its count."""

from collections.abc import Iterable, Mapping
from typing import Any

from lexwalk.loader.edits.base_graph import BaseGraph
from lexwalk.loader.edits.claims import Claims, Element
from lexwalk.schema import PINNED_TO, USED_WITH


def learned_claims(
    base: BaseGraph,
    source: str,
    senses: Mapping[str, str],
    pins: Mapping[str, float],
    links: Iterable[tuple[str, str, float, int]],
    counts: Mapping[str, int],
) -> Claims:
    """`senses` has the synset in which the texts use each noun, and `counts` the number of texts with each word."""
    claims: dict[Element, dict[str, Any]] = {}
    for word, share in pins.items():
        if not base.pins(f"{word}#n"):  # What the user said, or learned earlier, stands.
            claims[Element(PINNED_TO, (f"{word}#n", senses[word]))] = {"weight": share, "count": counts[word]}
    for *pair, weight, count in sorted(links, key=lambda link: link[2]):
        start, end = sorted(pair)
        if start != end:
            served = {"start_sense": senses.get(start, ""), "end_sense": senses.get(end, "")}
            claims[Element(USED_WITH, (start, end))] = {"weight": weight, "count": count, "source": source, **served}
            new = (word for word in pair if not base.has("Token", word, unclaimed=True))
            claims |= {Element("Token", (word,)): {"count": counts.get(word, count)} for word in new}
    return {element: {source: values} for element, values in claims.items()}
