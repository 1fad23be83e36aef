"""Texts as bags of weighted terms, and terms as sparse features whose product says how alike two of them are."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Self
from zlib import crc32

import numpy as np

from lexwalk.relatedness.lexicon.readings import Reading
from lexwalk.relatedness.reading.function_words import VALUES
from lexwalk.relatedness.search.words import stem
from lexwalk.relatedness.sentences.align import Align
from lexwalk.relatedness.sentences.analysis import Analysis
from lexwalk.relatedness.sentences.model import COARSENESS
from lexwalk.relatedness.sentences.sense_links import sense_links, strengths
from lexwalk.relatedness.sentences.word_types import Word
from lexwalk.relatedness.walks.lift import Lift

SAME = 1000
"""The product of two terms' `ties` is above this only if they have the same lemma."""

_LEAST_LIFT = 0.05
"""Three in four entries are smaller, and leaving them out costs no recall."""


class Term(NamedTuple):
    word: Word
    phrase: Word | None
    """The phrase that it is part of, through which it can match too."""
    scales: tuple[str, ...]
    """The fuzzy categories that it is graded on."""


class Bags(NamedTuple):
    """The terms of text i are `numbers[starts[i] : starts[i + 1]]`, which count in `terms`."""

    terms: list[Term]
    starts: np.ndarray
    numbers: np.ndarray
    weights: np.ndarray

    @classmethod
    def of(cls, scorer: Align, items: Sequence[Analysis]) -> Self:
        known: dict[object, tuple[int, Term]] = {}
        numbers: list[int] = []
        starts = [0]
        for item in items:
            size = len(item.plain)
            phrases = {
                at: word
                for word, each in zip(item.words[size:], item.sentence.phrases, strict=True)
                for at in each.places
            }
            scales = {each.at: tuple(grade.category for grade in each.grades) for each in item.degrees}
            for at, word in enumerate(item.words[:size]):
                phrase = phrases.get(at)
                key = word.form, word.lemma, word.kind, phrase and phrase.lemma, scales.get(at)
                if key not in known:
                    known[key] = len(known), Term(word, phrase, scales.get(at, ()))
                numbers.append(known[key][0])
            starts.append(len(numbers))
        terms = [term for _, term in known.values()]
        kinds, frequencies = [term.word.kind for term in terms], [term.word.frequency for term in terms]
        weights = scorer.model.weights(np.array(kinds, int), np.array(frequencies)).astype(np.float32)
        places = np.array(numbers, np.int32)
        return cls(terms, np.array(starts, np.int64), places, np.maximum(weights, np.float32(1e-6))[places])


class Features(NamedTuple):
    """Entries of a sparse matrix from terms to named features."""

    terms: np.ndarray
    names: np.ndarray
    values: np.ndarray


def lifts(scorer: Align, terms: list[Term]) -> Features:
    """The large entries of each term's lift vector. Their product is close to the cosine."""
    owners, readings = _readings(terms)
    lift, found = scorer.snapshot.view(Lift), [(owners[:0], np.empty(0, np.int64), np.empty(0, np.float32))]
    for start in range(0, len(readings), lift.block):
        vectors = lift.vectors(readings[start : start + lift.block], COARSENESS)
        rows, large = (
            np.repeat(owners[start : start + lift.block], np.diff(vectors.indptr)),
            vectors.values >= _LEAST_LIFT,
        )
        found.append((rows[large], vectors.indices[large], vectors.values[large]))
    return Features(*map(np.concatenate, zip(*found, strict=True)))


def ties(scorer: Align, terms: list[Term]) -> Features:
    """What else `align` matches words by. Multiplied with the `counterparts` of another term's, they give a similarity.

    Feature 2s says that the term has sense s, and 2s + 1 that a sense of it is linked to s. The others are hashes.
    """
    cues = [(at, ~crc32(cue.encode()), value) for at, term in enumerate(terms) for cue, value in _cues(term)]
    table = np.array(cues, [("term", np.int32), ("name", np.int64), ("value", np.float32)])
    owners, readings = _readings(terms)
    links = scorer.snapshot.view(sense_links)
    senses = np.array([synset for reading in readings for synset in reading.synsets], np.int64)
    likelihoods = np.sqrt(
        [weight / max(each.weights) for each in readings for weight in each.weights], dtype=np.float32
    )
    owners = np.repeat(owners, [len(reading.synsets) for reading in readings])
    counts = links["starts"][senses + 1] - links["starts"][senses]
    at = np.arange(counts.sum()) + np.repeat(links["starts"][senses + 1] - np.cumsum(counts), counts)
    linked = np.repeat(likelihoods, counts) * np.abs(strengths(scorer.model))[links["types"][at]]
    return Features(
        np.concatenate([table["term"], owners, np.repeat(owners, counts)]),
        np.concatenate([table["name"], 2 * senses, 2 * links["ends"][at] + 1]),
        np.concatenate([table["value"], likelihoods, linked]),
    )


def counterparts(found: Features) -> Features:
    """The feature ids that these match in the inverted index.

    A sense (an even id) matches a link to that sense (the next odd id). A spelling hash matches only itself.
    """
    return found._replace(names=found.names ^ (found.names >= 0))


def _readings(terms: list[Term]) -> tuple[np.ndarray, list[Reading]]:
    read = [
        (at, word.reading)
        for at, term in enumerate(terms)
        for word in (term.word, term.phrase)
        if word and word.reading
    ]
    return np.array([at for at, _ in read], np.int32), [reading for _, reading in read]


def _cues(term: Term) -> Iterator[tuple[str, float]]:
    word, letters = term.word, term.word.letters
    for name in {word.lemma, word.form}:
        yield f"={name}", SAME
    if word.kind in VALUES:  # Its axis is only its dimension, and a code's letters tell little.
        return
    if word.axis and not word.reading:
        yield f"|{word.axis}", 0.9
    for scale in term.scales:
        yield f"<{scale}", 0.85
    if letters:
        yield f"*{stem(letters)}", 0.9
    if len(letters) > 4:
        yield f"^{letters[:5]}", 0.7
    # Two words that are one slip apart are equal once each has lost at most a letter.
    if len(letters) > 3:
        for shorter in {letters[:at] + letters[at + 1 :] for at in range(len(letters) + 1)}:
            yield f"~{shorter}", 0.25 if word.reading else 3
