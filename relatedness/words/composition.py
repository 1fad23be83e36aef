"""Words that the graph lacks but a reader understands, built from their parts."""

from lexwalk.relatedness.lexicon import Lexicon, Word
from lexwalk.relatedness.reading import Reading
from lexwalk.relatedness.snapshot import Snapshot


class Composer:
    """Get it with `snapshot.view(Composer)`."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._lexicon = snapshot.view(Lexicon)

    def read(self, word: Word) -> Reading:
        return self._lexicon.read(word)
