"""A word apart from its sentence: what `align` and `verdict` know of it."""

from dataclasses import dataclass
from functools import lru_cache

from lexwalk.relatedness.lexicon.lexicon import Lexicon
from lexwalk.relatedness.lexicon.readings import Reading, mix
from lexwalk.relatedness.lexicon.usage_words import UsageWords
from lexwalk.relatedness.reading import function_words
from lexwalk.relatedness.reading.function_words import Kind
from lexwalk.relatedness.reading.reader import Reader
from lexwalk.relatedness.reading.values.reader import Value
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.text.forms import run_together
from lexwalk.text.memo import Memo

_CACHED_WORDS = 50_000
_LONGEST_SPELLING = 30
_SHORTEST_STEM = 4
_ANY_PREFIXES = ("non-", "non", "un")
_NEGATIVE_PREFIXES = {
    "v": (*_ANY_PREFIXES, "dis"),
    **dict.fromkeys("ar", (*_ANY_PREFIXES, "dis", "il", "im", "in", "ir")),
}
_NOT_NEGATED = frozenset(
    "invaluable inflammable infamous indifferent intense inborn inland incoming inbound impending shameless priceless "
    "discover display dispose disclose dismiss discharge discount dissolve distill unloosen unravel".split()
)
"""They look like the negation of another word, and are not."""
_KINDS = {"n": Kind.NOUN, "v": Kind.VERB, "a": Kind.MODIFIER, "r": Kind.MODIFIER}
_VALUE_KINDS = {"number": Kind.NUMBER, "code": Kind.CODE, "symbol": Kind.SYMBOL}


@dataclass(slots=True, eq=False)
class Word:
    """Sentences share it. Two words are equal if they have the same `lemma` or the same `form`."""

    kind: Kind
    lemma: str
    form: str
    reading: Reading | None = None
    frequency: float = 0
    """Its share of English text, if that counts for its weight."""
    axis: str = ""
    """Two words on one axis are synonyms if they have the same `pole`, and otherwise opposites.

    For a value it is the dimension, such as "mass".
    """
    pole: bool = True
    plural: bool = False
    value: float = 0
    letters: str = ""
    """Empty if a similar spelling means nothing."""
    by_use: Reading | None = None
    """The reading of a word that has only usage links."""


SILENT = Word(Kind.SILENT, "", "")


class WordTypes:
    """Get it with `snapshot.view(WordTypes)`."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._lexicon, self._reader = snapshot.view(Lexicon), snapshot.view(Reader)
        self._snapshot = snapshot
        cached = lru_cache(_CACHED_WORDS)
        self.fuzzy, self.value, self.phrase = cached(self._fuzzy), cached(self._value), cached(self._phrase)
        self.words = Memo(self._word)
        """By form and tag."""

    def _word(self, tagged: tuple[str, str]) -> Word:
        form, tag = tagged
        token = self._reader.token(form, tag)
        lemma, reading = token.lemma, token.reading
        axis, pole = function_words.POLES.get(form) or self._axis(lemma, token.pos)
        if meant := function_words.INDEFINITES.get(form):
            return Word(Kind.NOUN, meant, form, self._lexicon.find(meant, "n"), token.frequency)
        if form == "people":
            return Word(Kind.NOUN, "person", form, self._lexicon.find("person", "n"), token.frequency, plural=True)
        if not token.pos or form in function_words.KINDS:
            kind = function_words.KINDS.get(lemma, Kind.PRONOUN if tag[:3] == "PRP" else Kind.LINK)
            return Word(kind, function_words.PRONOUNS.get(lemma, lemma), form, axis=axis, pole=pole)
        if reading and tag in ("VBN", "VBD") and (adjective := self._lexicon.find(form, "a")):
            reading = mix(form, [(reading, 1), (adjective, 1)])  # "closed" is the opposite of "open".
        if reading and reading.note and not pole:  # It was built from its stem, and means the opposite.
            reading = None
        spelled = lemma.replace("-", "").isalpha()
        kind = Kind.NAME if tag[:3] == "NNP" or not (spelled or reading) else _KINDS[token.pos]
        letters = lemma[:_LONGEST_SPELLING] if spelled else ""
        by_use = self._snapshot.view(UsageWords).find(form) if not reading or reading.note else None
        return Word(kind, lemma, form, reading, token.frequency, axis, pole, tag == "NNS", 0, letters, by_use)

    def _fuzzy(self, form: str) -> Word:
        """Its reading does not depend on the tag, so that only the value tells one fuzzy word from another."""
        reading = self._lexicon.find(form, "a") or self._lexicon.find(form, "r") or self._lexicon.find(form)
        return Word(Kind.FUZZY, form, form, reading, 0, *self._axis(form, "a"), letters=form[:_LONGEST_SPELLING])

    def _axis(self, lemma: str, pos: str) -> tuple[str, bool]:
        """The stem of a word with a negative affix, and False. Any other word is its own stem."""
        prefixes = _NEGATIVE_PREFIXES.get(pos, _ANY_PREFIXES)
        for prefix in prefixes if lemma.startswith(prefixes) and lemma not in _NOT_NEGATED else ():
            if _SHORTEST_STEM <= len(stem := lemma.removeprefix(prefix)) < len(lemma):
                return stem, False
        if pos == "a" and lemma.endswith("less") and lemma not in _NOT_NEGATED:
            return f"{lemma.removesuffix('less')}ful", False
        return lemma, True

    def _value(self, value: Value) -> Word:
        tokens = self._reader.analyse(value.words).tokens
        named = [(token.reading, 1.0) for token in tokens if token.reading and token.lemma != "face"]
        reading = mix(value.words, named) if named else None
        letters = value.key[-_LONGEST_SPELLING:] if value.kind == "code" else ""
        kind = _VALUE_KINDS[value.kind]
        return Word(
            kind, value.key, value.other_key, reading, 0, value.dimension, True, False, value.magnitude, letters
        )

    def _phrase(self, lemma: str, pos: str, is_name: bool) -> Word:
        letters = run_together(lemma)[:_LONGEST_SPELLING] if pos == "n" else ""
        return Word(
            Kind.NAME if is_name else _KINDS[pos], lemma, lemma, self._reader.senses(lemma, lemma, pos), letters=letters
        )
