"""What `learn` found, as claims: pins, usage links, and a Token for each word that has none. Each keeps its count."""

from collections.abc import Iterable, Mapping
from itertools import count as count_from
from typing import Any

from lexwalk.errors import InputError
from lexwalk.loader.edits.base_graph import BaseGraph
from lexwalk.loader.edits.claims import Claims, Element, is_learned
from lexwalk.schema import PINNED_TO, USED_WITH

Links = Iterable[tuple[str, str, float, int]]
"""Two words, their link's weight and its count."""


def learned_claims(
    base: BaseGraph,
    source: str,
    senses: Mapping[str, str],
    pins: Mapping[str, float],
    links: Links,
    counts: Mapping[str, int],
) -> Claims:
    """`senses` has the synset in which the texts use each noun, and `counts` the number of texts with each word."""
    claims: dict[Element, dict[str, Any]] = {}
    for word, share in pins.items():
        # An earlier pin stands. A learned one to this sense is shared, so that it outlasts the other source.
        if base.pins(f"{word}#n").keys() <= base.learned_pins(f"{word}#n") & {senses[word]}:
            claims[Element(PINNED_TO, (f"{word}#n", senses[word]))] = {"weight": share, "count": counts[word]}
    for *pair, weight, count in sorted(links, key=lambda link: link[2]):
        start, end = sorted(pair)
        if start != end:
            served = {"start_sense": senses.get(start, ""), "end_sense": senses.get(end, "")}
            claims[Element(USED_WITH, (start, end))] = {"weight": weight, "count": count, "source": source, **served}
            new = (word for word in pair if not base.has("Token", word, unclaimed=True))
            claims |= {Element("Token", (word,)): {"count": counts.get(word, count)} for word in new}
    return {element: {source: values} for element, values in claims.items()}


def unnamed_source(held: Claims, links: Links) -> str:
    """The first of "learned", "learned 2" and so on that is free, or that has just these links."""
    pairs = {tuple(sorted((a, b))) for a, b, *_ in links if a != b}

    def fits(name: str) -> bool:
        own = [element for element, layers in held.items() if name in layers]
        return not own or (bool(pairs) and pairs == {names for kind, names in own if kind == USED_WITH})

    return next(filter(fits, ("learned" if number == 1 else f"learned {number}" for number in count_from(1))))


def check_replaceable(held: Claims, source: str) -> None:
    if not all(is_learned(layers[source]) for layers in held.values() if source in layers):
        raise InputError(
            f"The source {source!r} has terms or lessons, which learning would replace. Name another with --source "
            "(`source` in Python), or remove that one first."
        )
