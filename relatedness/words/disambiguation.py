"""Word sense disambiguation: a log-linear model over a word's senses, given the words around it."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from importlib.resources import files
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import orjson

from lexwalk.relatedness.lexicon.lexicon import Lexicon
from lexwalk.relatedness.lexicon.readings import Reading
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.relatedness.walks.lift import LiftSpace
from lexwalk.relatedness.walks.usage_lift import with_usage
from lexwalk.text.forms import fold
from lexwalk.text.tokeniser import words
from lexwalk.text.word_lists import STOP_WORDS

EVIDENCE = ("frequency", "first word", "example", "frame", "topic", "neighbors")
"""The features of a sense: its corpus count, whether the word is the first of its synset, whether the next word follows
it in one of its examples or fits one of its verb frames, and its relatedness to the text and to the nearest words."""
_WEIGHTS = orjson.loads(files(__package__).joinpath("fitted.json").read_bytes())["disambiguate"]
"""Each feature's weight in a sense's log-odds, written by benchmarks/fit_senses.py."""

_TOPIC_REACH, _NEIGHBOR_REACH = 50.0, 1.5
"""The distance, in content words, over which a context word's weight falls to 1/e."""
_BLOCK, _MARGIN = 200, 100
"""A long text is taken in blocks of words, each with a margin of context on both sides."""
_LEAST_COSINE = 0.005
_AT_FIRST_SIGHT, _CLEAR = np.array([0.7, 1.8, 1.2]), 0.8
"""Rough weights of "frequency", "topic" and "neighbors", and the probability at which a sense is clear by them."""
_FRAMES_BEFORE = {
    # From the word after a verb to WordNet's verb frames that fit: a clause, an infinitive, no object, or an object.
    "that": {26, 34},
    "to": {12, 27, 28, 32},
    **{word: {1, 2, 4, 22, 23} for word in ". , in on at for with from".split()},
    **{
        word: {5, *range(8, 12), *range(14, 22), 24, 25, 30, 31}
        for word in "the a an his her its their he they it".split()
    },
}


class Occurrence(NamedTuple):
    """A content word in a text."""

    reading: Reading
    lemma: str
    sentence: int = 0
    following: str = ""
    """The next word, normalised by `fold`, or the punctuation mark."""


class Disambiguator:
    """Get it with `snapshot.view(Disambiguator)`."""

    def __init__(self, snapshot: Snapshot, usage: float = 1) -> None:
        self._lexicon, self._lift = snapshot.view(Lexicon), with_usage(snapshot, usage=usage)
        self._first_word = lru_cache(20_000)(self._first_word_of)
        self._followers = lru_cache(20_000)(self._followers_in_examples)

    @classmethod
    def of(cls, snapshot: Snapshot, usage: float) -> "Disambiguator":
        return snapshot.view(cls) if usage == 1 else cls(snapshot, usage)

    def weigh(self, text: Sequence[Occurrence]) -> list[Reading]:
        """Each word's reading, with the probabilities that its senses have in this text."""
        weights, readings = np.array([_WEIGHTS[name] for name in EVIDENCE]), []
        for word, evidence in zip(text, self.evidence(text), strict=True):
            odds = np.exp(evidence @ weights)
            readings.append(self._lexicon.reweighted(word.reading, (odds / odds.sum()).tolist()))
        return readings

    def in_company(self, readings: Sequence[Reading]) -> Sequence[Reading]:
        """Disambiguate each word of a phrase, with the others as its context."""
        return readings if len(readings) < 2 else self.weigh([Occurrence(each, each.text) for each in readings])

    def choose(self, sentences: Sequence[Sequence[tuple[str, str | None]]]) -> list[list[tuple[int, float] | None]]:
        """For a document given as lemmas and parts of speech, each word's synset and its probability."""
        text, places = self.occurrences(sentences)
        chosen: list[list[tuple[int, float] | None]] = [[None] * len(sentence) for sentence in sentences]
        for word, place, reading in zip(text, places, self.weigh(text), strict=True):
            best = int(np.argmax(reading.weights))
            chosen[word.sentence][place] = reading.synsets[best], reading.weights[best]
        return chosen

    def occurrences(self, sentences: Sequence[Sequence[tuple[str, str | None]]]) -> tuple[list[Occurrence], list[int]]:
        """The known content words of a lemmatised document, and their places in their sentences."""
        text, places = [], []
        for number, sentence in enumerate(sentences):
            lemmas = [*(fold(lemma) for lemma, _ in sentence), ""]
            for place, (_, pos) in enumerate(sentence):
                if pos and (reading := self._lexicon.lemma(lemmas[place], pos)):
                    text.append(Occurrence(reading, lemmas[place], number, lemmas[place + 1]))
                    places.append(place)
        return text, places

    def evidence(self, text: Sequence[Occurrence]) -> Iterator[np.ndarray]:
        """For each word, a row for each sense and a column for each entry of EVIDENCE."""
        for start in range(0, len(text), _BLOCK):
            first = max(0, start - _MARGIN)
            window = text[first : start + _BLOCK + _MARGIN]
            yield from self._block_evidence(window, range(start - first, min(start + _BLOCK, len(text)) - first))

    def _block_evidence(self, window: Sequence[Occurrence], targets: range) -> Iterator[np.ndarray]:
        """A word whose sense is clear at first sight counts as that sense alone in the evidence of the others.

        So the bat that flies out of a cave says nothing of baseball.
        """
        ambiguous = [at for at in targets if len(window[at].reading.synsets) > 1]
        meanings = [word.reading for word in window]
        own = {at: self._own_evidence(window[at]) for at in ambiguous}
        context = _Context(self._lexicon, self._lift, window, ambiguous)
        for at, evidence in zip(ambiguous, context.evidence(meanings), strict=True):
            odds = np.exp(np.column_stack([own[at][:, 0], evidence]) @ _AT_FIRST_SIGHT)
            if odds.max() > _CLEAR * odds.sum():
                meanings[at] = context.senses[window[at].reading.synsets[odds.argmax()]]
        found = dict(zip(ambiguous, context.evidence(meanings), strict=True))
        for at in targets:
            yield np.hstack([own[at], found[at]]) if at in found else np.zeros((1, len(EVIDENCE)))

    def _own_evidence(self, word: Occurrence) -> np.ndarray:
        """The columns of EVIDENCE that need no more context than the next word."""
        reading, following, synsets = word.reading, word.following, self._lexicon.graph.nodes["Synset"]
        total = sum(self._lexicon.vocabulary.total[each] for each in self._lexicon.words(reading))
        fitting = _FRAMES_BEFORE.get(following)
        return np.column_stack(
            [
                np.log1p(np.array(reading.weights) * max(total, 1)),
                [self._first_word(synset) == word.lemma for synset in reading.synsets],
                [bool(following) and following in self._followers(synset) for synset in reading.synsets],
                [bool(fitting and fitting.intersection(synsets["frames"][synset])) for synset in reading.synsets],
            ]
        )

    def _first_word_of(self, synset: int) -> str:
        return fold("".join(self._lexicon.graph.nodes["Synset"]["lemmas"][synset][:1]))

    def _followers_in_examples(self, synset: int) -> frozenset[str]:
        """The words that follow one of the synset's lemmas in its examples, such as "to" in "refer to"."""
        synsets, morphology = self._lexicon.graph.nodes["Synset"], self._lexicon.vocabulary.morphology
        if not (examples := synsets["examples"][synset]):
            return frozenset()
        own, pos = {fold(lemma) for lemma in synsets["lemmas"][synset]}, synsets["pos"][synset]
        pairs = (pair for example in examples for pair in pairwise(map(fold, words(example))))
        after = {second for first, second in pairs if own.intersection(morphology.lemmas(first, pos))} - {"a", "the"}
        return frozenset(after.union(*(morphology.lemmas(word, part) for word in after for part in "nv")))


class _Context:
    """How well the senses of some words of a text fit the other words."""

    def __init__(self, lexicon: Lexicon, lift: LiftSpace, text: Sequence[Occurrence], places: list[int]) -> None:
        synsets = dict.fromkeys(synset for at in places for synset in text[at].reading.synsets)
        self.senses = {synset: lexicon.synset(synset, "a sense") for synset in synsets}
        self._lift, self._by_node = lift, lift.vectors(list(self.senses.values())).transposed()
        row = {synset: i for i, synset in enumerate(synsets)}
        self._rows = [[row[synset] for synset in text[at].reading.synsets] for at in places]
        lemmas, sentences = np.array([word.lemma for word in text]), np.array([word.sentence for word in text])
        # The word itself, here or elsewhere, would only vote for its commonest sense.
        others = (lemmas[places, None] != lemmas) & [word.lemma not in STOP_WORDS for word in text]
        distance = np.abs(np.arange(len(text)) - np.array(places, int)[:, None])
        self._topic = others * np.exp(-distance / _TOPIC_REACH)
        self._near = others * (sentences[places, None] == sentences) * np.exp(-distance / _NEIGHBOR_REACH)
        self._cosines: dict[Reading, np.ndarray] = {}

    def evidence(self, meanings: Sequence[Reading]) -> Iterator[np.ndarray]:
        """For each place, the columns "topic" and "neighbors", if the text's words have these meanings."""
        new = [each for each in dict.fromkeys(meanings) if each not in self._cosines]
        self._cosines.update(zip(new, self._lift.vectors(new).times_matrix(self._by_node), strict=True))
        cosines = np.column_stack([self._cosines[each] for each in meanings])
        for rows, topic, near in zip(self._rows, self._topic, self._near, strict=True):
            fits = _mean(np.sqrt(cosines[rows]), topic) ** 2, _mean(cosines[rows], near)
            yield np.log(np.column_stack(fits) + _LEAST_COSINE)


def _mean(values: np.ndarray, weights: np.ndarray) -> np.ndarray:
    return values @ weights / (weights.sum() or 1)
