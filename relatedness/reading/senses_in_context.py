"""Words in running text: a sense for each, or one word read in its context."""

from dataclasses import dataclass

from lexwalk.errors import InputError
from lexwalk.relatedness.lexicon.lexicon import Lexicon
from lexwalk.relatedness.lexicon.readings import Reading
from lexwalk.relatedness.lexicon.sense_list import describe
from lexwalk.relatedness.reading.reader import Reader, Token
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.relatedness.words.disambiguation import Disambiguator, Occurrence
from lexwalk.text.forms import fold

LONGEST_DOCUMENT = 1_000_000
"""In characters."""


@dataclass(frozen=True)
class ChosenSense:
    word: str
    """As written: `text[start:end]`."""
    start: int
    end: int
    sense: str
    """Such as `bank#n#2`."""
    synset: str
    key: str
    definition: str
    confidence: float
    """The probability that this sense is the right one."""


def disambiguate(snapshot: Snapshot, text: str, usage: float = 1) -> list[ChosenSense]:
    """A sense for each content word and collocation that the graph has."""
    lexicon = snapshot.view(Lexicon)
    tokens, occurrences = content_words(snapshot, text)
    chosen = []
    for token, reading in zip(tokens, Disambiguator.of(snapshot, usage).weigh(occurrences), strict=True):
        if not reading.note:  # A word that was built from its parts has no sense of its own.
            confidence, synset = max(zip(reading.weights, reading.synsets, strict=True), key=lambda each: each[0])
            (sense,) = describe(lexicon, lexicon.synset(synset, token.lemma))
            chosen.append(
                ChosenSense(
                    token.text,
                    token.start,
                    token.end,
                    sense.name,
                    sense.synset,
                    sense.key,
                    sense.definition,
                    confidence,
                )
            )
    return chosen


def read_in_context(snapshot: Snapshot, reading: Reading, context: str, usage: float = 1) -> Reading:
    """The word with its senses weighed by a text. If the text holds the word, its part of speech there counts."""
    if not isinstance(context, str):
        raise InputError(f"The context {context!r:.80} is not text. Give the sentence in which the word stands.")
    if not context.strip():
        return reading
    tokens, text = content_words(snapshot, context)
    own, form = set(reading.synsets), fold(reading.text)
    lemmas = {snapshot.view(Lexicon).vocabulary.names[word][:-2] for word in snapshot.view(Lexicon).words(reading)}
    places = [at for at, token in enumerate(tokens) if token.form == form or token.lemma in lemmas]
    if not places:
        at = len(text) // 2
        text.insert(at, Occurrence(reading, form, text[at].sentence if text else 0))
    elif not own.issuperset(text[at := places[0]].reading.synsets):
        text[at] = text[at]._replace(reading=reading)
    return Disambiguator.of(snapshot, usage).weigh(text)[at]._replace(text=reading.text, note=reading.note)


def content_words(snapshot: Snapshot, text: str) -> tuple[list[Token], list[Occurrence]]:
    terms = snapshot.view(Reader).read(text, LONGEST_DOCUMENT).terms()
    tokens, occurrences, sentence = [], [], 0
    for token, after in zip(terms, [*terms[1:], None], strict=True):
        sentence += any(mark in token.mark for mark in ".?!")
        if token.reading:
            tokens.append(token)
            following = (after.mark[:1] or after.lemma) if after else "."
            occurrences.append(Occurrence(token.reading, token.lemma, sentence, following))
    return tokens, occurrences
