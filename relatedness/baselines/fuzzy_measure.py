"""The word measure `fuzzy`: FAST's word similarity."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from lexwalk.checks import number
from lexwalk.errors import InputError
from lexwalk.relatedness.baselines.li_similarity import Similarity, pair_similarities
from lexwalk.relatedness.fuzzy.scales import Scales
from lexwalk.relatedness.lexicon.lexicon import LONGEST_WORD, Lexicon, Word
from lexwalk.relatedness.reading.degrees import DegreeReader
from lexwalk.relatedness.reading.reader import Reader
from lexwalk.relatedness.scorer import Scorer
from lexwalk.relatedness.sentences.fuzzy.lookup import graded_senses, names_a_sense
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.text.forms import fold


class Graded(NamedTuple):
    text: str
    synsets: tuple[int, ...]
    values: dict[str, float]
    """Its value on each scale that it is on."""
    note: str = ""


class FuzzyWords(Scorer[Graded]):
    """Two words on one scale are compared on its tree, and any others on WordNet as in STASIS. Hedges apply."""

    def __init__(self, snapshot: Snapshot, *, alpha: float = 0.2, beta: float = 0.6) -> None:
        super().__init__(snapshot)
        self.lexicon, self._scales = snapshot.view(Lexicon), snapshot.view(Scales)
        self._similarity = Similarity(snapshot, number("alpha", alpha), number("beta", beta, strictly=True))

    def prepare(self, item: Word) -> Graded:
        if isinstance(item, Mapping):
            return self._mixed(item)
        plain = isinstance(item, str) and len(item) <= LONGEST_WORD and not names_a_sense(item)
        values = self._as_written(item) if plain else {}
        try:
            reading = self.lexicon.read(item)
        except InputError:
            if values:
                return Graded(item, (), values)
            raise
        if not plain:
            values = {grade.category: grade.value for grade in graded_senses(self.snapshot, reading)}
        if reading.note and not values:  # corrected, or a hedged phrase in context
            values = self._as_written(reading.text)
        return Graded(reading.text, reading.synsets, values, reading.note)

    def pairs(self, items: Sequence[Graded], left: np.ndarray, right: np.ndarray) -> np.ndarray:
        words = self._similarity.words(
            [item.synsets for item in items], self._scales.table([item.values for item in items])
        )
        return pair_similarities(words, left, right)

    def why_not(self, first: Graded, second: Graded) -> str:
        return (
            f"{first.text!r} and {second.text!r} share no fuzzy scale and no ancestor in the taxonomy, "
            "so `fuzzy` does not apply. Use `related`."
        )

    def remarks(self, first: Graded, second: Graded) -> list[str]:
        """For `explain`: where the two words stand on each scale that they share."""
        return [
            f"On the scale of {scale}, {first.text} is at {value:+.2f} and {second.text} at {other:+.2f}."
            for scale, value in first.values.items()
            if (other := second.values.get(scale)) is not None
        ]

    def _mixed(self, mixture: Mapping[Word, Any]) -> Graded:
        """A mixture has the weighted mean of its words' values, on each scale that they all share."""
        reading, largest = self.lexicon.read(mixture), max(mixture.values())
        kept = {word: float(weight / largest) for word, weight in mixture.items() if weight}
        means = np.average(self._scales.table([self.prepare(word).values for word in kept]), 0, list(kept.values()))
        values = {name: mean for name, mean in zip(self._scales.categories, means, strict=True) if not np.isnan(mean)}
        return Graded(reading.text, reading.synsets, values)

    def _as_written(self, text: str) -> dict[str, float]:
        """The values of a fuzzy word with its hedges, if the text is no more than that."""
        form = fold(text)
        if form.isalpha() and not self._scales.of(form):
            return {}
        tokens = self.snapshot.view(Reader).read(form.replace("_", " ")).tokens if any(map(str.isalpha, form)) else []
        whole = self.snapshot.view(DegreeReader).whole(tokens)
        return whole.values() if whole else {}
