"""The known words that a misspelling may stand for."""

import string
from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from lexwalk.relatedness.lexicon.frequencies import frequencies
from lexwalk.relatedness.lexicon.offensive import Offensive
from lexwalk.relatedness.lexicon.usage_words import UsageWords
from lexwalk.relatedness.lexicon.vocabulary import Vocabulary
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.schema import PARTS_OF_SPEECH
from lexwalk.text.forms import fold

_FAMILIAR = 1e-6
"""The least word frequency that is trusted. Below it, wordfreq's list also holds misspellings."""


class Speller:
    """Get it with `snapshot.view(Speller)`."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot, self._vocabulary = snapshot, snapshot.view(Vocabulary)
        self._usage_words = snapshot.view(UsageWords).rows
        self.familiar = {word: share for word, share in snapshot.view(frequencies).items() if share >= _FAMILIAR}

    def close_spellings(self, form: str, limit: int = 3) -> list[str]:
        """Words within one edit of a folded form, or two of a longer one: the nearest first, then the most common.

        An offensive word is never suggested.
        """
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        offends = self._snapshot.view(Offensive).is_word
        edits = {edit: 1 for edit in single_edits(form) if edit != form and self._is_known(edit) and not offends(edit)}
        if len(edits) < limit and len(form) > 4:
            found = process.extract(
                form, self._with_like_letters(form), scorer=OSA.distance, score_cutoff=2, limit=None
            )
            edits = {word: int(distance) for word, distance, _ in found if not offends(word)} | edits

        def unlikeliness(word: str) -> tuple[int, bool, float, str]:
            # Swapped letters are the likeliest slip.
            return edits[word], sorted(word) != sorted(form), -self.familiar.get(word, 0), word

        return [word.replace("_", " ") for word in sorted(edits, key=unlikeliness)[:limit]]

    def corrected(self, text: str) -> str | None:
        """The text with each unknown word replaced by its closest spelling. None if one has no close spelling."""
        form, sign, rest = fold(text).partition("#")
        if found := self.close_spellings(form, 1):
            return found[0] + sign + rest
        parts = [[part] if self._is_known(part) else self.close_spellings(part, 1) for part in form.split("_")]
        return " ".join(part[0] for part in parts) if all(parts) else None

    @cached_property
    def _lemmas(self) -> tuple[np.ndarray, np.ndarray]:
        lemmas = list(self._vocabulary.lemmas)
        return np.array(lemmas, object), _letter_sets(lemmas)

    def _with_like_letters(self, form: str) -> list[str]:
        """The lemmas that may be within two edits: each edit brings in one new letter at most, and loses one."""
        (lemmas, letters), own = self._lemmas, _letter_sets([form])
        return lemmas[np.maximum(np.bitwise_count(letters & ~own), np.bitwise_count(own & ~letters)) <= 2].tolist()

    def _is_known(self, form: str) -> bool:
        """A lemma, a word with usage links, or an inflection that is in real use."""
        if form in self._vocabulary.lemmas or form in self._usage_words:
            return True
        return form in self.familiar and any(self._vocabulary.morphology.bases(form, pos) for pos in PARTS_OF_SPEECH)


def _letter_sets(words: Sequence[str]) -> np.ndarray:
    """Each word's characters as a set of 32 bits, in which a to z have one each."""
    codes = np.frombuffer("".join(words).encode("utf-32-le", "surrogatepass"), np.uint32)
    lengths = np.fromiter(map(len, words), int)
    return np.bitwise_or.reduceat(np.uint32(1) << codes % 32, lengths.cumsum() - lengths)


def single_edits(form: str) -> Iterator[str]:
    """Every string that is a letter short of `form`, has one more or another, or has two swapped."""
    for at in range(len(form) + 1):
        head, tail = form[:at], form[at:]
        yield head + tail[1:]
        yield head + tail[1:2] + tail[:1] + tail[2:]
        for letter in string.ascii_lowercase:
            yield head + letter + tail
            yield head + letter + tail[1:]
