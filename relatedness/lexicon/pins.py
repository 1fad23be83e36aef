"""Words that the user has pinned to a sense.

A pin changes only how the word is read when it is asked for. Raising the sense's weight would also redirect every
definition that uses the word: with "mule" set to the slipper, the definition of "muleteer" would lead to footwear.
"""

from collections import defaultdict
from collections.abc import Iterable

from lexwalk.graph import Graph
from lexwalk.relatedness.lexicon.readings import Reading, Start, mix
from lexwalk.schema import PINNED_TO


class Pins:
    def __init__(self, graph: Graph) -> None:
        table = graph.table(PINNED_TO)
        self._by_word: dict[int, list[tuple[int, float]]] = defaultdict(list)
        for word, synset, share in zip(*(table[key].tolist() for key in ("start", "end", "weight")), strict=True):
            if share > 0:
                self._by_word[word].append((synset, share))

    def apply(self, reading: Reading, words: Iterable[int]) -> Reading:
        """Give the synsets that these TokenPOS rows are pinned to their shares of the reading."""
        pins = self._by_word and [pin for word in words for pin in self._by_word.get(word, ())]
        if not pins:
            return reading
        parts = [(Reading("", (Start("Synset", row, 1.0),), (row,), (1.0,)), share) for row, share in pins]
        rest = 1 - sum(share for _, share in pins)
        pinned = mix(reading.text, [*parts, (reading, rest)], reading.note)
        if rest > 0:
            return pinned
        # With no share, the word's own nodes still tell which word this is.
        return pinned._replace(starts=(*pinned.starts, *(start._replace(share=0.0) for start in reading.starts)))
