"""Completes the start of a word."""

from bisect import bisect_left
from heapq import nlargest

from lexwalk.relatedness.lexicon.frequencies import frequencies
from lexwalk.relatedness.lexicon.offensive import Offensive
from lexwalk.relatedness.lexicon.usage_words import UsageWords
from lexwalk.relatedness.lexicon.vocabulary import Vocabulary
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.text.forms import fold


class Completer:
    """Get it with `snapshot.view(Completer)`."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._lemmas = sorted([*snapshot.view(Vocabulary).lemmas, *snapshot.view(UsageWords).rows])
        self._shares = snapshot.view(frequencies)
        self._offensive = snapshot.view(Offensive).lemmas

    def complete(self, prefix: str, k: int) -> list[str]:
        """The word itself if it is one, and then the most common inoffensive words that start with it."""
        if not (start := fold(prefix)):
            return []
        start += "_" * prefix.endswith(" ")
        found = self._lemmas[bisect_left(self._lemmas, start) : bisect_left(self._lemmas, f"{start}\U0010ffff")]
        shown = (lemma for lemma in found if lemma == start or lemma not in self._offensive)
        best = nlargest(k, shown, lambda lemma: (lemma == start, self._shares.get(lemma, 0), -len(lemma)))
        return [lemma.replace("_", " ") for lemma in best]
