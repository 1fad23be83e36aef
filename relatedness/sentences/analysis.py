"""A sentence as `align` needs it: its words, its parse, its negations and its fuzzy words."""

from dataclasses import dataclass
from typing import NamedTuple

from lexwalk.relatedness.lexicon.lexicon import Lexicon
from lexwalk.relatedness.lexicon.readings import Reading, mix
from lexwalk.relatedness.reading import function_words
from lexwalk.relatedness.reading.degrees import Degree, DegreeReader
from lexwalk.relatedness.reading.function_words import Kind
from lexwalk.relatedness.reading.negation import Negation, negations
from lexwalk.relatedness.reading.syntax import Parse
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.text.forms import run_together
from lexwalk.text.numbers import ORDINALS
from lexwalk.text.tokens import Phrase, Sentence, Token

_CACHED_WORDS = 50_000
_LONGEST_SPELLING = 30
_TAGS = {"n": "NN", "r": "RB"}
_KINDS = {"n": Kind.NOUN, "v": Kind.VERB, "a": Kind.MODIFIER, "r": Kind.MODIFIER}


@dataclass(slots=True, eq=False)
class Word:
    """A word apart from its sentence. Sentences share it."""

    kind: Kind
    lemma: str
    form: str
    reading: Reading | None = None
    frequency: float = 0
    """Its share of English text, if that counts for its weight."""
    axis: str = ""
    """Two words on one axis are synonyms if they have the same `pole`, and otherwise opposites."""
    pole: bool = True
    plural: bool = False
    value: float = 0
    letters: str = ""
    """Empty if a similar spelling means nothing, as in "A320" and "A330"."""


_SILENT = Word(Kind.SILENT, "", "")


class Analysis(NamedTuple):
    text: str
    words: list[Word]
    """One for each token, and then one for each phrase."""
    heads: tuple[int, ...]
    roles: tuple[str, ...]
    phrases: tuple[tuple[int, ...], ...]
    """The places of their tokens."""
    negations: tuple[Negation, ...]
    degrees: tuple[Degree, ...]

    @property
    def facts(self) -> tuple[int, tuple[str, ...]]:
        """The number of negations, and the numbers. Texts that differ in these are no duplicates."""
        return len(self.negations), tuple(sorted(word.lemma for word in self.words if word.kind == Kind.NUMBER))


class Preparer:
    """Get it with `snapshot.view(Preparer)`."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._lexicon, self._degrees = snapshot.view(Lexicon), snapshot.view(DegreeReader)
        self._words: dict[tuple[str, str], Word] = {}

    def analyse(self, sentence: Sentence) -> Analysis:
        text, tokens, phrases = sentence
        cached = self._words.get
        words = [cached((token.form, token.tag)) or self._remember(token, token.tag) for token in tokens]
        tags = [token.tag for token in tokens]
        degrees = self._degrees.read(tokens)
        for degree in degrees:
            # All fuzzy words weigh and parse alike, so that only the value tells one from another.
            for at in range(degree.start, degree.stop):
                if at >= degree.at or not (words[at].kind == Kind.GRAMMAR or tags[at][:2] == "VB"):
                    words[at], tags[at] = _SILENT, "RB"
            token = tokens[degree.at]
            words[degree.at] = cached((token.form, "")) or self._remember(token, "")
            tags[degree.at] = _TAGS.get(degree.grades[0].pos, "JJ")
        parse = Parse(tokens, tags)
        for degree in degrees:
            if degree.target >= 0 and words[degree.target] is not _SILENT:
                parse.heads[degree.at] = degree.target
        if degrees:
            graded = {at for degree in degrees for at in range(degree.start, degree.stop)}
            phrases = [phrase for phrase in phrases if graded.isdisjoint(phrase.places)]
        words += [self._phrase(phrase, words) for phrase in phrases]
        places = tuple(phrase.places for phrase in phrases)
        # Tuples of plain values cost the garbage collector nothing.
        heads, roles, denials = tuple(parse.heads), tuple(parse.roles), tuple(negations(tokens, tags))
        return Analysis(text, words, heads, roles, places, denials, tuple(degrees))

    def _remember(self, token: Token, tag: str) -> Word:
        """The word of a token, which is a fuzzy one if it has no tag."""
        word = self._word(token)
        if not tag:  # Its reading must not depend on the tag of the token that came first.
            word = Word(Kind.FUZZY, token.form, token.form, self._as_modifier(token.form), letters=word.letters)
        if len(self._words) >= _CACHED_WORDS:
            self._words.clear()
        self._words[token.form, tag] = word
        return word

    def _as_modifier(self, form: str) -> Reading | None:
        return self._lexicon.find(form, "a") or self._lexicon.find(form, "r") or self._lexicon.find(form)

    def _word(self, token: Token) -> Word:
        form, tag, lemma, reading = token.form, token.tag, token.lemma, token.reading
        if tag == "CD" or form in ORDINALS:
            key = ORDINALS.get(form, form) if token.value is None else repr(token.value or 0.0)
            return Word(Kind.NUMBER, key, form, value=token.value or 0)
        axis, pole = function_words.POLES.get(form) or _negated_stem(lemma)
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
        return Word(kind, lemma, form, reading, token.frequency, axis, pole, tag == "NNS", 0, letters)

    def _phrase(self, phrase: Phrase, words: list[Word]) -> Word:
        kind = Kind.NAME if words[phrase.places[-1]].kind == Kind.NAME else _KINDS[phrase.pos]
        letters = run_together(phrase.lemma)[:_LONGEST_SPELLING] if phrase.pos == "n" else ""
        return Word(kind, phrase.lemma, phrase.lemma, phrase.reading, letters=letters)


def _negated_stem(lemma: str) -> tuple[str, bool]:
    """
    >>> _negated_stem("unsubscribe"), _negated_stem("subscribe"), _negated_stem("union")
    (('subscribe', False), ('subscribe', True), ('union', True))
    """
    for prefix in ("non-", "non", "un"):
        if lemma.startswith(prefix) and len(lemma) > len(prefix) + 3:
            return lemma.removeprefix(prefix), False
    return lemma, True
