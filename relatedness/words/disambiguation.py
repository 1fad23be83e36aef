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
from lexwalk.relatedness.walks.lift import Lift
from lexwalk.text.forms import fold
from lexwalk.text.tokeniser import words
from lexwalk.text.word_lists import STOP_WORDS

EVIDENCE = ("frequency", "topic", "neighbors", "example", "frame")
"""The features of a sense: its corpus count, its relatedness to the whole text and to the nearest words, and whether
the next word follows it in one of its examples, or fits one of its verb frames."""
_WEIGHTS = orjson.loads(files(__package__).joinpath("fitted.json").read_bytes())["disambiguate"]
"""Each feature's weight in a sense's log-odds, written by benchmarks/fit_senses.py."""

_TOPIC_REACH, _NEIGHBOR_REACH = 50.0, 1.5
"""The distance, in content words, over which a context word's weight falls to 1/e."""
_BLOCK, _MARGIN = 200, 100
"""A long text is taken in blocks of words, each with a margin of context on both sides."""
_LEAST_COSINE = 0.005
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

    def __init__(self, snapshot: Snapshot) -> None:
        self._lexicon, self._lift = snapshot.view(Lexicon), snapshot.view(Lift)
        self._followers = lru_cache(20_000)(self._followers_in_examples)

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
        ambiguous = (window[at].reading.synsets for at in targets if len(window[at].reading.synsets) > 1)
        row = {synset: i for i, synset in enumerate(dict.fromkeys(each for synsets in ambiguous for each in synsets))}
        column = {reading: i for i, reading in enumerate(dict.fromkeys(word.reading for word in window))}
        senses = [self._lexicon.synset(synset, "a sense") for synset in row]
        cosines = self._lift.table(senses, list(column))[:, [column[word.reading] for word in window]]
        lemmas, sentences = np.array([word.lemma for word in window]), np.array([word.sentence for word in window])
        informative = np.array([word.lemma not in STOP_WORDS for word in window])
        for at in targets:
            reading, lemma, sentence, following = window[at]
            if len(reading.synsets) == 1:
                yield np.zeros((1, len(EVIDENCE)))
                continue
            own = cosines[[row[synset] for synset in reading.synsets]]
            # The word itself, here or elsewhere, would only vote for its commonest sense.
            others, distance = informative & (lemmas != lemma), np.abs(np.arange(len(window)) - at)
            topic = _mean(np.sqrt(own), others * np.exp(-distance / _TOPIC_REACH)) ** 2
            neighbors = _mean(own, others * (sentences == sentence) * np.exp(-distance / _NEIGHBOR_REACH))
            total = sum(self._lexicon.vocabulary.total[word] for word in self._lexicon.words(reading))
            fitting, frames = _FRAMES_BEFORE.get(following), self._lexicon.graph.nodes["Synset"]["frames"]
            yield np.column_stack(
                [
                    np.log1p(np.array(reading.weights) * max(total, 1)),
                    np.log(topic + _LEAST_COSINE),
                    np.log(neighbors + _LEAST_COSINE),
                    [bool(following) and following in self._followers(synset) for synset in reading.synsets],
                    [bool(fitting and fitting.intersection(frames[synset])) for synset in reading.synsets],
                ]
            )

    def _followers_in_examples(self, synset: int) -> frozenset[str]:
        """The words that follow one of the synset's lemmas in its examples, such as "to" in "refer to"."""
        synsets, morphology = self._lexicon.graph.nodes["Synset"], self._lexicon.vocabulary.morphology
        if not (examples := synsets["examples"][synset]):
            return frozenset()
        own, pos = {fold(lemma) for lemma in synsets["lemmas"][synset]}, synsets["pos"][synset]
        pairs = (pair for example in examples for pair in pairwise(map(fold, words(example))))
        after = {second for first, second in pairs if own.intersection(morphology.lemmas(first, pos))} - {"a", "the"}
        return frozenset(after.union(*(morphology.lemmas(word, part) for word in after for part in "nv")))


def _mean(values: np.ndarray, weights: np.ndarray) -> np.ndarray:
    return values @ weights / (weights.sum() or 1)
