"""Finds a synset of another wordnet in this one, by its sense keys. Names and offsets differ between wordnets."""

import re
from collections import Counter
from collections.abc import Iterable

from lexwalk.graph import Graph
from lexwalk.schema import SENSE


class SenseKeys:
    def __init__(self, graph: Graph) -> None:
        senses = graph.table(SENSE)
        self._rows = {_plain(key): end for key, end in zip(senses["key"], senses["end"].tolist(), strict=True) if key}

    def synset(self, keys: Iterable[str]) -> int | None:
        """The Synset row that has these keys. A synset that was split follows most of its words, and a tie none."""
        votes = Counter(self._rows[key] for key in map(_plain, keys) if key in self._rows).most_common(2)
        return votes[0][0] if len(votes) == 1 or (votes and votes[0][1] > votes[1][1]) else None


def _plain(key: str) -> str:
    """Wordnets differ in capitals, and in whether an adjective's key keeps a marker such as `(a)`."""
    return re.sub(r"\((a|p|ip)\)", "", key.lower())
