"""The client's calls on words."""

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from lexwalk.errors import InputError, UnknownWordError
from lexwalk.relatedness import batch
from lexwalk.relatedness.batch import Notice, Report
from lexwalk.relatedness.lexicon.lexicon import Lexicon, Word
from lexwalk.relatedness.lexicon.sense_list import Sense, describe
from lexwalk.relatedness.lexicon.suggestions import Speller
from lexwalk.relatedness.measures import Measure
from lexwalk.relatedness.scorer import Scorer
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.relatedness.words.composition import Composer
from lexwalk.service.client.base import Base
from lexwalk.service.notices import reporting, tell
from lexwalk.text.forms import fold
from lexwalk.text.languages import split_language

if TYPE_CHECKING:
    from lexwalk.relatedness.reading.senses_in_context import ChosenSense


class WordCalls(Base):
    def score(
        self,
        a: Word,
        b: Word,
        measure: str | Measure = "related",
        *,
        context: str | tuple[str | None, str | None] | None = None,
        correct: bool = False,
        report: Report | None = None,
    ) -> float:
        """How close two words are. Raises UnknownWordError or NotApplicableError where there is no score.

        `context` gives each word a text that decides its sense, or one text for both. `correct` reads a misspelling as
        the closest word.
        """
        context = (context, context) if isinstance(context, str) else context
        if context is not None and not (isinstance(context, tuple | list) and len(context) == 2):
            raise InputError("The context is one text for both words, or a pair: a text or None for each.")
        scorer = self._scorer(measure, "word")
        words = [_spelt_right(scorer.snapshot, word) if correct else word for word in (a, b)]
        if context:
            words = [_in_context(scorer, word, text) for word, text in zip(words, context, strict=True)]
        return batch.score_one(scorer, words[0], words[1], report or tell)

    def score_pairs(
        self,
        pairs: Iterable[Any],
        measure: str | Measure = "related",
        *,
        correct: bool = False,
        report: Report | None = None,
    ) -> np.ndarray:
        """Scores in input order, NaN where there is none. `report` takes the reasons, instead of stderr."""
        scorer = self._scorer(measure, "word")
        with reporting(report, every_note=correct) as report:
            return batch.score_pairs(scorer, pairs, report, partial(_spelt_right, scorer.snapshot) if correct else None)

    def senses(self, word: Word, *, report: Report | None = None) -> list[Sense]:
        """The lemmas and synsets that a word is read as, with the share of each."""
        snapshot = self.snapshot
        reading = snapshot.view(Composer).read(word)
        if reading.note:
            (report or tell)(Notice(0, reading.note, True))
        elif not reading.synsets:
            (report or tell)(Notice(0, f"{reading.text!r} has no senses. It is known by how it is used.", True))
        return describe(snapshot.view(Lexicon), reading)

    def knows(self, word: Word) -> bool:
        """Whether the graph has the word, or can build it from its parts."""
        try:
            self.snapshot.view(Composer).read(word)
        except InputError:
            return False
        return True

    def disambiguate(self, text: str, *, usage: float = 1) -> "list[ChosenSense]":
        """A sense for each content word of a text, with its definition and confidence.

        `usage=0` leaves out the usage links.
        """
        from lexwalk.relatedness.reading.senses_in_context import disambiguate

        return disambiguate(self.snapshot, text, usage)


def _spelt_right(snapshot: Snapshot, word: Word) -> Word:
    read = snapshot.view(Composer).read
    try:
        read(word)
    except UnknownWordError as error:
        if not isinstance(word, str) or snapshot.view(Lexicon).is_too_long(fold(word)):
            return word
        better = next(iter(error.suggestions), None) if split_language(word) else snapshot.view(Speller).corrected(word)
        if better:
            reading = read(better)
            return reading._replace(note=f"{word!r} was corrected to {better!r}. {reading.note}".strip())
    return word


def _in_context(scorer: Scorer[Any], word: Word, text: str | None) -> Word:
    from lexwalk.relatedness.reading.senses_in_context import read_in_context

    if text is None:
        return word
    scorer.prepare(word)  # Whether the word counts as known is the measure's to say.
    try:
        reading = scorer.snapshot.view(Composer).read(word)
    except UnknownWordError:
        return word
    return read_in_context(scorer.snapshot, reading, text, scorer.usage) if reading.synsets else word
