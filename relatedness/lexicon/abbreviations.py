"""Capitals as evidence of an abbreviation: "ATM" is the cash machine before it is the unit "atm"."""

import re

from lexwalk.graph import Graph
from lexwalk.relatedness.lexicon.readings import Reading

_CAPITALS = re.compile(r"([A-Z][A-Z0-9&/.-]+)(?:'?s)?")
_SHOUTED = 0.02
"""How often a word that is no abbreviation is written in capitals."""


def capitals_of(text: str) -> str | None:
    """The abbreviation that a text may be, without its plural ending.

    >>> capitals_of("ATMs"), capitals_of("TLS"), capitals_of("Paris")
    ('ATM', 'TLS', None)
    """
    match = _CAPITALS.fullmatch(text.strip())
    return match[1] if match else None


def is_abbreviation(graph: Graph, capitals: str, reading: Reading) -> bool:
    """Whether one of the reading's senses is written in these capitals."""
    return any(capitals in graph.nodes["Synset"]["lemmas"][synset] for synset in reading.synsets)


def as_abbreviation(graph: Graph, capitals: str, reading: Reading) -> Reading:
    """Favour the senses that are written in these capitals, of which there must be one.

    Few of them have a corpus count. A concept with more names is more talked about, which breaks their ties.
    """
    lemmas = [graph.nodes["Synset"]["lemmas"][synset] for synset in reading.synsets]
    most = max(len(names) for names in lemmas if capitals in names)
    odds = [
        weight * (len(names) / most if capitals in names else _SHOUTED)
        for names, weight in zip(lemmas, reading.weights, strict=True)
    ]
    return reading._replace(weights=tuple(each / sum(odds) for each in odds))
