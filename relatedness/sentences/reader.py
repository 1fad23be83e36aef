"""The one reader of running text: words with their offsets, tags, lemmas and senses, and the phrases they make."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from lexwalk.errors import InputError, LimitError
from lexwalk.forms import fold
from lexwalk.relatedness.columns import Columns
from lexwalk.relatedness.lexicon import LONGEST_WORD, Lexicon
from lexwalk.relatedness.reading import Reading
from lexwalk.relatedness.sentences import tagger
from lexwalk.relatedness.sentences.splitting import Piece, long_number, number_value, split
from lexwalk.relatedness.snapshot import Snapshot, index
from lexwalk.relatedness.vocabulary import run_together
from lexwalk.relatedness.words.composition import Composer
from lexwalk.schema import PARTS_OF_SPEECH
from lexwalk.tagging import CONTENT_TAGS

LONGEST_TEXT = 10_000
"""In characters: about 1,700 words."""

_CACHED_WORDS = 50_000
_LONGEST_PHRASE = 5
_FARTHEST_PARTICLE = 4
_PARTICLES = frozenset(["up", "down", "out", "off", "away", "back", "over", "apart", "on", "in", "around", "aside"])
_INFLECTIONS = ("S", "D", "G", "N", "Z", "R")
_GRAMMAR = tagger.BE | tagger.HAVE | tagger.DO | {"not"}
_LEMMAS = {"an": "a"} | {
    form: lemma for lemma, forms in (("be", tagger.BE), ("have", tagger.HAVE), ("do", tagger.DO)) for form in forms
}


class Token(NamedTuple):
    text: str
    """As written: `sentence.text[start:end]`."""
    start: int
    end: int
    mark: str
    """The punctuation just before it, if any."""
    form: str
    """Folded, with contractions spelled out: "n't" is "not"."""
    tag: str
    """A Penn Treebank tag. A name has NNP, and a number CD."""
    lemma: str
    pos: str
    """n, v, a or r, and "" for a function word or a number."""
    reading: Reading | None
    """Its senses as that part of speech. None for a function word, a number or an unknown word."""
    value: float | None
    """What a number stands for. "two hundred" is one token."""
    frequency: float
    """The form's share of English text, and 0 if it is rare."""

    @property
    def unknown(self) -> bool:
        return bool(self.pos) and self.reading is None


class Phrase(NamedTuple):
    """Tokens that the graph has as one word: "ice cream", or "gave" and "up" in "gave it up"."""

    places: tuple[int, ...]
    lemma: str
    pos: str
    reading: Reading


class Sentence(NamedTuple):
    text: str
    tokens: list[Token]
    """Every word, function words too, and at least one."""
    phrases: list[Phrase]
    """They never share a token."""

    @property
    def unknown(self) -> list[str]:
        """The words that the graph lacks, as written, each once."""
        inside = {place for phrase in self.phrases for place in phrase.places}
        return list(
            dict.fromkeys(token.text for at, token in enumerate(self.tokens) if token.unknown and at not in inside)
        )

    def terms(self) -> list[Token]:
        """The tokens, with each phrase as one. A verb apart from its particle keeps its own offsets."""
        terms: list[Token | None] = list(self.tokens)
        for places, lemma, pos, reading in self.phrases:
            first, together = self.tokens[places[0]], places[-1] - places[0] < len(places)
            end = self.tokens[places[-1]].end if together else first.end
            for place in places[1:]:
                terms[place] = None
            form = "_".join(self.tokens[place].form for place in places)
            tag = self.tokens[places[-1]].tag if pos == "n" else first.tag
            text = self.text[first.start : end]
            terms[places[0]] = Token(text, first.start, end, first.mark, form, tag, lemma, pos, reading, None, 0.0)
        return [term for term in terms if term]


@index("phrases", 1)
def _phrase_starts(snapshot: Snapshot) -> Columns:
    """For the first two words of the graph's phrases, the most words that such a phrase has."""
    longest: dict[str, int] = {}
    for lemma in snapshot.view(Lexicon).vocabulary.lemmas:
        if len(words := lemma.replace("-", "_").split("_")) > 1:
            start = f"{words[0]}_{words[1]}"
            longest[start] = max(longest.get(start, 0), min(len(words), _LONGEST_PHRASE))
    return {"longest": [longest]}


class Reader:
    """Get it with `snapshot.view(Reader)`."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._lexicon, self._composer = snapshot.view(Lexicon), snapshot.view(Composer)
        self._vocabulary = self._lexicon.vocabulary
        usage = snapshot.view(tagger.usage)
        self._tags: dict[str, str] = usage["tags"][0]
        self._frequencies: dict[str, float] = usage["frequencies"][0]
        self._longest: dict[str, int] = snapshot.view(_phrase_starts)["longest"][0]
        self.forget()

    def forget(self) -> None:
        """Empty the caches of words."""
        cached = lru_cache(_CACHED_WORDS)
        self._spell, self._entry, self._uses = cached(self._spelling), cached(self._look_up), cached(self._count_uses)

    def read(self, text: Any, longest: int = LONGEST_TEXT) -> Sentence:
        """Raises InputError for anything but text with a word in it, and LimitError past `longest` characters."""
        if not isinstance(text, str):
            raise InputError(f"{text!r:.80} is not text. Give a sentence as a string.")
        if len(text) > longest:
            raise LimitError(f"A text has at most {longest:,} characters, and this one has {len(text):,}. Split it up.")
        pieces = split(text)
        if "-" in text or not text.isascii():
            pieces = [part for piece in pieces for part in self._unhyphenated(piece)]
        if not pieces:
            raise InputError(
                f"{text!r:.80} has no words. Give a sentence."
                if text.strip()
                else "The text is blank. Give a sentence."
            )
        words, starts, ends, marks = zip(*pieces, strict=True)
        forms, tags = map(list, zip(*map(self._spell, words), strict=True))
        if not text[1:].islower():
            self._tag_names(words, marks, forms, tags)
        tagger.correct(forms, tags, marks, self._uses)
        new = tuple.__new__  # three times as fast as calling Token
        tokens = [
            new(Token, (text[start:end], start, end, mark) + entry)  # noqa: RUF005
            for start, end, mark, entry in zip(starts, ends, marks, map(self._entry, forms, tags), strict=True)
        ]
        if "CD" in tags:
            tokens = list(_with_long_numbers(text, tokens, forms, marks))
        return Sentence(text, tokens, self._phrases(tokens))

    def _unhyphenated(self, piece: Piece) -> Iterator[Piece]:
        """A hyphenated word in its parts, unless the graph has it and it is no number."""
        word, start, _, mark = piece
        parts = word.replace("\u2010", "-").replace("\u2011", "-").split("-")
        whole = len(parts) == 1 or "/" in word or not word[0].isalpha()
        if whole or (number_value(fold(parts[0]) or "-") is None and self._known_spelling(fold(word))):
            yield piece
            return
        for part in parts:
            yield part, start, start + len(part), mark
            start, mark = start + len(part) + 1, ""

    def _known_spelling(self, form: str) -> str | None:
        spellings = (form, run_together(form)) if "-" in form else (form,)
        return next((each for each in spellings for pos in PARTS_OF_SPEECH if self._uses(each, pos)), None)

    def _spelling(self, word: str) -> tuple[str, str]:
        """A word's form and its usual tag."""
        form = fold(word) or word
        if form == "'s":
            return form, "POS"
        if not form[0].isalpha() or number_value(form) is not None:
            return form, "CD"
        if "." in form and "/" not in form:
            return form.rstrip(".") + ".", "NNP"
        return form, self._tags.get(form) or tagger.tag_by_suffix(form)

    def _tag_names(self, words: tuple[str, ...], marks: tuple[str, ...], forms: list[str], tags: list[str]) -> None:
        # In a headline every word has a capital, so only a word that is never seen without one is a name.
        headline = not any(
            word.islower() and tag[:2] in CONTENT_TAGS and len(word) > 3 for word, tag in zip(words, tags, strict=True)
        )
        shouted = all(word == word.upper() for word in words)
        for at, word in enumerate(words):
            if not word[0].isupper():
                continue
            if word in ("US", "WHO", "IT") and not shouted:
                forms[at], tags[at] = "u.s." if word == "US" else forms[at], "NNP"
            elif headline or not at or marks[at].strip(",()"):
                if forms[at] not in self._tags and not self._known_spelling(forms[at]):
                    tags[at] = "NNP"
            elif (
                (tags[at][:2] in ("NN", "VB", "JJ", "MD", "FW"))
                and forms[at] not in _GRAMMAR
                and (word.istitle() or forms[at] not in self._tags)
            ):
                tags[at] = "NNP"

    def _count_uses(self, form: str, pos: str) -> float:
        words = self._vocabulary
        return sum(words.total[words.rows[f"{lemma}#{pos}"]] for lemma in words.morphology.lemmas(form, pos))

    def _look_up(self, form: str, tag: str) -> tuple[Any, ...]:
        """The fields of a Token from `form` on."""
        frequency = self._frequencies.get(form.replace(".", ""), 0.0)
        if tag == "CD":
            return form, tag, form, "", None, number_value(form), frequency
        guess = CONTENT_TAGS.get(tag[:2]) or ("n" if tag in ("FW", "UH") else "")
        if not guess or form in _GRAMMAR:
            return form, tag, _LEMMAS.get(form, form), "", None, None, frequency
        for spelling in dict.fromkeys([form, run_together(form).replace(".", "")]):
            for pos in (guess, *PARTS_OF_SPEECH):
                if found := self._senses(spelling, pos, tag[2:] in _INFLECTIONS and pos == guess):
                    return form, tag, found[0], pos, found[1], None, frequency
        return form, tag, form, guess, None if tag.startswith("NNP") else self._composed(form), None, frequency

    def _senses(self, form: str, pos: str, inflected: bool) -> tuple[str, Reading] | None:
        words = self._vocabulary
        lemmas = words.morphology.lemmas(form, pos)
        if not lemmas:
            return None
        lemma = lemmas[0]
        # "legs" and "saw" are lemmas too, but an inflected tag makes them "leg" and "see".
        if inflected and len(lemmas) > 1:
            lemma = max(lemmas[lemma == form :], key=lambda each: words.total[words.rows[f"{each}#{pos}"]])
        reading = self._lexicon.find(form if form == lemmas[0] and pos == "n" else lemma, pos)
        return (lemma, reading) if reading else None

    def _composed(self, form: str) -> Reading | None:
        if not form.isalpha() or len(form) > LONGEST_WORD:
            return None
        try:
            return self._composer.read(form)
        except InputError:
            return None

    def _phrases(self, tokens: list[Token]) -> list[Phrase]:
        phrases: list[Phrase] = []
        longest, free = self._longest.get, 0
        for at in range(len(tokens) - 1):
            first, second = tokens[at], tokens[at + 1]
            if at < free or second.mark:
                continue
            most = longest(f"{first.form}_{second.lemma}", 0)
            if first.form != first.lemma or second.form != second.lemma:
                most = max(most, longest(f"{first.lemma}_{second.form}", 0), longest(f"{first.form}_{second.form}", 0))
            phrase = self._collocation(tokens, at, most) if most else None
            if phrase is None and first.pos == "v":
                phrase = self._parted_verb(tokens, at)
            if phrase:
                phrases.append(phrase)
                free = phrase.places[-1] + 1
        return phrases

    def _collocation(self, tokens: list[Token], at: int, most: int) -> Phrase | None:
        first = tokens[at]
        for stop in range(min(at + most, len(tokens)), at + 1, -1):
            words = tokens[at:stop]
            if any(token.mark for token in words[1:]) or not any(token.pos for token in words):
                continue
            # "a man is on" holds no "be on", and "the dog" no title of a book.
            if first.tag == "DT" or first.lemma in ("be", "have", "do"):
                parts = "r" if len(words) > 2 else ""
            else:
                parts = (
                    ("v" if first.pos == "v" else "")
                    + ("n" if words[-1].pos not in ("", "v") else "")
                    + ("ar" if first.pos != "v" else "")
                )
            for pos in parts:
                for joint in "_-":
                    form = joint.join(token.form for token in words)
                    if found := self._senses(form, pos, False):
                        return Phrase(tuple(range(at, stop)), found[0], pos, found[1])
        return None

    def _parted_verb(self, tokens: list[Token], at: int) -> Phrase | None:
        """A verb whose particle follows its object, and has no object of its own: "put the fire out"."""
        for place in range(at + 2, min(at + 1 + _FARTHEST_PARTICLE, len(tokens))):
            token, between = tokens[place], tokens[place - 1]
            if token.mark or between.pos == "v" or between.tag in ("IN", "TO", "CC"):
                return None
            if token.form in _PARTICLES:
                last = (
                    place + 1 == len(tokens)
                    or tokens[place + 1].mark
                    or tokens[place + 1].tag in ("IN", "CC", "RB", "TO")
                )
                found = self._senses(f"{tokens[at].lemma}_{token.form}", "v", False) if last else None
                return Phrase((at, place), found[0], "v", found[1]) if found else None
        return None


def _with_long_numbers(text: str, tokens: list[Token], forms: list[str], marks: tuple[str, ...]) -> Iterator[Token]:
    stop = 0
    for at, token in enumerate(tokens):
        if at < stop:
            continue
        if token.value is not None:
            value, stop = long_number(forms, marks, at)
            if stop > at + 1:
                end, form = tokens[stop - 1].end, "_".join(forms[at:stop])
                token = Token(
                    text[token.start : end], token.start, end, token.mark, form, "CD", form, "", None, value, 0.0
                )
        yield token
