"""The reader of running text: the analyser of `lexwalk.text`, with the senses and frequencies of a snapshot."""

from contextlib import suppress
from functools import lru_cache
from typing import Any

from lexwalk.errors import InputError, LimitError
from lexwalk.relatedness.lexicon.frequencies import frequencies
from lexwalk.relatedness.lexicon.lexicon import LONGEST_WORD, Lexicon
from lexwalk.relatedness.lexicon.readings import Reading
from lexwalk.relatedness.lexicon.vocabulary import Vocabulary
from lexwalk.relatedness.snapshot.columns import Columns
from lexwalk.relatedness.snapshot.snapshot import Snapshot, index
from lexwalk.relatedness.words.composition import Composer
from lexwalk.text.analyser import Analyser
from lexwalk.text.collocations import phrase_table
from lexwalk.text.tagger import usual_tags
from lexwalk.text.tokens import Sentence, Token

LONGEST_TEXT = 10_000
"""In characters: about 1,700 words."""
_CACHED_LEMMAS = 50_000

__all__ = ["LONGEST_TEXT", "Reader", "Sentence", "Token"]


@index("tags", 2)
def _tags(_: Snapshot) -> Columns:
    return {"tags": [usual_tags()]}


@index("phrases", 3)
def _phrases(snapshot: Snapshot) -> Columns:
    words = snapshot.view(Vocabulary)
    first_words, phrases = phrase_table(name for name, total in zip(words.names, words.total, strict=True) if total)
    return {"first words": first_words, "phrases": phrases}


class Reader(Analyser):
    """Get it with `snapshot.view(Reader)`."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._lexicon, self._composer = snapshot.view(Lexicon), snapshot.view(Composer)
        self._frequencies, words, phrases = (
            snapshot.view(frequencies),
            self._lexicon.vocabulary,
            snapshot.view(_phrases),
        )
        self._senses_of_lemma = lru_cache(_CACHED_LEMMAS)(self._lexicon.lemma)
        super().__init__(
            words.morphology,
            lambda name: words.total[words.rows[name]],
            snapshot.view(_tags)["tags"][0],
            (phrases["first words"], phrases["phrases"]),
        )

    def read(self, text: Any, longest: int = LONGEST_TEXT) -> Sentence:
        """Raises InputError for anything but text with a word in it, and LimitError past `longest` characters."""
        if not isinstance(text, str):
            raise InputError(f"{text!r:.80} is not text. Give a sentence as a string.")
        if len(text) > longest:
            raise LimitError(f"A text has at most {longest:,} characters, and this one has {len(text):,}. Split it up.")
        if not (sentence := self.analyse(text)).tokens:
            problem = f"{text!r:.80} has no words." if text.strip() else "The text is blank."
            raise InputError(f"{problem} Give a sentence.")
        return sentence

    def read_words(self, text: Any) -> Sentence:
        """As `read`, for measures that know no symbols. A text of symbols alone keeps them."""
        sentence = self.read(text)
        words = [token for token in sentence.tokens if token.tag != "SYM"]
        return (
            Sentence(text, words, self._collocations.find(words)) if 0 < len(words) < len(sentence.tokens) else sentence
        )

    def senses(self, form: str, lemma: str, pos: str) -> Reading | None:
        # "glasses" keeps both its own senses and those of "glass".
        both = pos == "n" and lemma != form and form in self._morphology.lemmas(form, pos)
        return self._lexicon.find(form, pos) if both else self._senses_of_lemma(lemma, pos)

    def guessed_senses(self, form: str) -> Reading | None:
        with suppress(InputError):
            return self._composer.senses_of(form) if form.isalpha() and len(form) <= LONGEST_WORD else None
        return None

    def frequency(self, form: str) -> float:
        return self._frequencies.get(form, 0.0)
