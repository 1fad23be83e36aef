"""Which senses, words and concepts are offensive. Listings leave them out, and scores ignore the marks."""

from collections.abc import Callable, Iterable

import numpy as np

from lexwalk.marks import HOMONYM, OFFENSIVE_AS
from lexwalk.relatedness.lexicon.marks import marked_senses
from lexwalk.relatedness.lexicon.readings import Reading, Start
from lexwalk.relatedness.lexicon.vocabulary import Vocabulary
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.schema import PARTS_OF_SPEECH
from lexwalk.text.forms import fold


class Offensive:
    """The marks of a snapshot. Get it with `snapshot.view(Offensive)`."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._vocabulary, graph = snapshot.view(Vocabulary), snapshot.graph
        self._tokens = graph.nodes["Token"]["name"]
        table = snapshot.view(marked_senses)
        kinds = {row: kind for row, kind in enumerate(table[OFFENSIVE_AS]) if kind}
        self.edges = np.zeros(len(table["start"]), bool)
        """Whether each row of the SENSE table is marked."""
        self.edges[list(kinds)] = True
        names = self._vocabulary.names
        self.senses = {(names[table["start"][row]][:-2], int(table["end"][row])): kinds[row] for row in kinds}
        """The kind of each marked sense, by folded lemma and synset row."""
        self.with_marked_word = {synset for _, synset in self.senses}
        """The synsets that have a marked sense."""
        self.synsets = self.with_marked_word.difference(table["end"][~self.edges].tolist())
        """The synsets whose every sense is marked."""
        self.lemmas = {lemma for lemma, _ in self.senses if self._is_marked_in_every_sense(lemma)}
        """The words whose every sense is marked."""

    def is_word(self, form: str) -> bool:
        """Whether a folded form is one of `lemmas`, or only an inflection of them."""
        if form in self._vocabulary.lemmas:
            return form in self.lemmas
        bases = {base for pos in PARTS_OF_SPEECH for base in self._vocabulary.morphology.bases(form, pos)}
        return bool(bases) and bases <= self.lemmas

    def is_query(self, *readings: Reading) -> bool:
        """Whether one of these has no harmless sense, so that whoever gave it has asked about offensive language."""
        return any(reading.synsets and self.harmless(reading) is None for reading in readings)

    def harmless(self, reading: Reading) -> Reading | None:
        """A query without its offensive senses, or None if it has no others. A homonym's sense stays."""
        return self._without(reading, lambda kind: kind != HOMONYM)

    def unmarked(self, reading: Reading) -> Reading | None:
        """A result without its marked senses, or None if it is not to be shown at all."""
        return None if self.is_word(fold(reading.text)) else self._without(reading, bool)

    def unmarked_words(self, synset: int, lemmas: Iterable[str]) -> list[str]:
        return [lemma for lemma in lemmas if (fold(lemma), synset) not in self.senses]

    def _without(self, reading: Reading, is_dropped: Callable[[str], bool]) -> Reading | None:
        if self.with_marked_word.isdisjoint(reading.synsets):
            return reading
        names = self._vocabulary.names
        lemmas = [
            fold(self._tokens[row]) if label == "Token" else names[row][:-2]
            for label, row, _ in reading.starts
            if label != "Synset"
        ]

        def is_kept(synset: int) -> bool:
            if not lemmas and synset in self.synsets:  # The reading names synsets, and no word.
                return not all(is_dropped(kind) for (_, each), kind in self.senses.items() if each == synset)
            kinds = (self.senses.get((lemma, synset)) for lemma in lemmas)
            return not any(kind and is_dropped(kind) for kind in kinds)

        return narrowed(reading, is_kept)

    def _is_marked_in_every_sense(self, lemma: str) -> bool:
        words = self._vocabulary
        rows = (words.rows.get(f"{lemma}#{pos}") for pos in PARTS_OF_SPEECH)
        return all(self.edges[edge] for row in rows if row is not None for edge in words.edge[words.senses(row)])


def narrowed(reading: Reading, is_kept: Callable[[int], bool]) -> Reading | None:
    """The reading with only the synsets that pass the test, or None if none does."""
    kept = {synset: weight for synset, weight in zip(reading.synsets, reading.weights, strict=True) if is_kept(synset)}
    if len(kept) == len(reading.synsets):
        return reading
    if not (total := sum(kept.values())):
        return None
    starts = tuple(Start("Synset", synset, weight / total) for synset, weight in kept.items())
    return reading._replace(starts=starts, synsets=tuple(kept), weights=tuple(start.share for start in starts))
