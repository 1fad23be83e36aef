"""Which sense a word has, given the words around it."""

from collections.abc import Sequence

from lexwalk.relatedness.reading import Reading
from lexwalk.relatedness.snapshot import Snapshot


class Disambiguator:
    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot

    def in_company(self, readings: Sequence[Reading]) -> Sequence[Reading]:
        return readings
