"""The kernels that compare each word of one sentence with each word of another, apart from their context.

The first sentence's vectors and senses go into an inverted index by synset.
A word of the second then needs one pass over its own.
"""

from typing import Any, NamedTuple

import numpy as np

from lexwalk.relatedness.compiled import kernel
from lexwalk.relatedness.reading.function_words import Kind
from lexwalk.relatedness.sentences.model import Model
from lexwalk.relatedness.sentences.packing import Batch, ReadingTables
from lexwalk.relatedness.sentences.steps import plain_step, step
from lexwalk.relatedness.words.lessons import SYNONYMOUS

_MOST_ALIKE = 0.97
"""For different words."""
_LEAST_LIKELY = 0.15
_LEAST_OPPOSITION = 0.2
_SAME_POLE = 0.85
_NEAR_NUMBER = 0.3
_VALUE_FOR_WORD = 0.7
_CLIPPED = 0.7
_SHORTEST_START = 4
_LEAST_SHARED_LETTERS = 0.6

_LIFT, _SENSE, _LINK = range(3)
_POSTING = np.dtype([("key", np.uint32), ("next", np.uint32), ("place", np.uint32), ("value", np.float32)])


class InvertedIndex(NamedTuple):
    """Linked lists of postings. `latest` has the start of one for each of lift, sense and link, and each synset."""

    latest: np.ndarray
    postings: np.ndarray
    """The first is unused, so that 0 can end a list."""


@step
def empty_index(tables: ReadingTables) -> InvertedIndex:
    return InvertedIndex(np.zeros(3 * tables.width, np.uint32), np.zeros(1, _POSTING))


@step
def reindex(
    old: InvertedIndex, tokens: np.ndarray, words: np.ndarray, tables: ReadingTables, strengths: np.ndarray
) -> InvertedIndex:
    """Index a sentence in place of the last one."""
    latest, size = old.latest, tables.width
    for posting in old.postings:
        latest[posting.key] = 0
    room = 1
    for token in tokens:
        row = words[token.word].meaning
        if row >= 0:
            room += tables.starts[row + 1] - tables.starts[row]
            for sense in tables.senses[tables.sense_starts[row] : tables.sense_starts[row + 1]]:
                room += 1 + tables.link_starts[sense + 1] - tables.link_starts[sense]
    postings, count = np.empty(room, _POSTING), 1
    postings[0].key = 0
    for place in range(len(tokens)):
        row = words[tokens[place].word].meaning
        if row < 0:
            continue
        for k in range(tables.starts[row], tables.starts[row + 1]):
            count = _post(latest, postings, count, _LIFT * size + tables.synsets[k], place, tables.lifts[k])
        for k in range(tables.sense_starts[row], tables.sense_starts[row + 1]):
            sense, likelihood = tables.senses[k], tables.likelihoods[k]
            if likelihood >= _LEAST_LIKELY:
                count = _post(latest, postings, count, _SENSE * size + sense, place, likelihood)
                for link in range(tables.link_starts[sense], tables.link_starts[sense + 1]):
                    strength = likelihood * strengths[tables.link_types[link]]
                    count = _post(latest, postings, count, _LINK * size + tables.link_ends[link], place, strength)
    return InvertedIndex(latest, postings[:count])


@plain_step
def _post(latest: np.ndarray, postings: np.ndarray, count: int, key: int, place: int, value: float) -> int:
    posting = postings[count]
    posting.key, posting.next, posting.place, posting.value = key, latest[key], place, value
    latest[key] = count
    return count + 1


@step
def word_tables(
    index: InvertedIndex,
    first: np.ndarray,
    second: np.ndarray,
    batch: Batch,
    tables: ReadingTables,
    strengths: np.ndarray,
    model: Model,
) -> tuple[np.ndarray, np.ndarray]:
    """How alike and how opposed, from 0 to 1, each word or phrase of the indexed sentence is to each of the second."""
    alike, opposed = np.zeros((len(first), len(second))), np.zeros((len(first), len(second)))
    found = np.zeros((3, len(first)))
    words, letters, fields = batch.words, batch.letters, tables.fields
    for j in range(len(second)):
        earliest = 0
        while second[earliest].word != second[j].word:
            earliest += 1
        if earliest < j:  # Without this, a word that both texts repeat would cost its whole vector for each meeting.
            for i in range(len(first)):
                alike[i, j], opposed[i, j] = alike[i, earliest], opposed[i, earliest]
            continue
        b = words[second[j].word]
        if b.meaning >= 0:
            _look_up(index, b.meaning, tables, strengths, found)
        for i in range(len(first)):
            a = words[first[i].word]
            cosine, linked, opposition = found[0, i], found[1, i], found[2, i]
            found[0, i] = found[1, i] = found[2, i] = 0
            if a.kind == Kind.SILENT or b.kind == Kind.SILENT:
                continue
            if a.lemma == b.lemma or a.form == b.form:
                alike[i, j] = 1
            elif a.kind == Kind.NUMBER and b.kind == Kind.NUMBER:
                if a.axis == b.axis:
                    ratio = min(a.value / b.value, b.value / a.value) if a.value * b.value > 0 else 0.0
                    alike[i, j] = _NEAR_NUMBER * ratio + model.same_unit * (cosine > 0.99)
            elif Kind.NUMBER <= max(a.kind, b.kind) <= Kind.SYMBOL:  # A value meets a word by its unit or its name.
                by_name = walk_similarity(cosine, model) if cosine > 0 else 0.0
                alike[i, j] = _VALUE_FOR_WORD * max(by_name, _spelling(a, b, letters, model))
            elif a.axis and a.axis == b.axis:
                alike[i, j], opposed[i, j] = (_SAME_POLE, 0) if a.pole == b.pole else (model.opposite_match, 1)
            elif opposition > max(linked, _LEAST_OPPOSITION):
                alike[i, j], opposed[i, j] = model.opposite_match, min(1, 2 * opposition)
            elif (a.length and b.length) or cosine > 0:
                walk = walk_similarity(cosine, model) if cosine > 0 else 0.0
                if a.kind == Kind.NAME and b.kind == Kind.NAME:
                    walk *= 1 - model.rival_name
                elif walk and a.kind == Kind.NOUN and b.kind == Kind.NOUN and fields[a.meaning] == fields[b.meaning]:
                    walk *= 1 - model.rival
                alike[i, j] = min(
                    _MOST_ALIKE, 1 - (1 - walk) * (1 - min(linked, 1)) * (1 - _spelling(a, b, letters, model))
                )
            if a.taught and b.taught and alike[i, j] < 1:
                score = _taught_score(batch.lessons, np.int64(first[i].word) * len(words) + second[j].word)
                if score >= SYNONYMOUS:
                    alike[i, j], opposed[i, j] = _MOST_ALIKE, 0
                elif score >= 0:  # `related` is about the root of the cosine. Opposites stay opposed, however related.
                    taught = walk_similarity(score * score, model)
                    alike[i, j] = min(taught, alike[i, j]) if opposed[i, j] else taught
    return alike, opposed


@plain_step
def _taught_score(lessons: np.ndarray, pair: int) -> float:
    """By binary search. -1 if the pair has no lesson."""
    low, high = 0, len(lessons)
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if lessons[middle].pair < pair else (low, middle)
    return lessons[low].score if low < len(lessons) and lessons[low].pair == pair else -1.0


@kernel
def walk_similarity(cosine: Any, model: Model) -> Any:
    """What the cosine of two lift vectors says of their words in a sentence. It takes a number or an array."""
    return np.minimum(np.maximum(model.walk_gain * (np.sqrt(np.sqrt(cosine)) - model.walk_floor), 0.0), _MOST_ALIKE)


@plain_step
def _look_up(index: InvertedIndex, row: int, tables: ReadingTables, strengths: np.ndarray, found: np.ndarray) -> None:
    """Write into `found` a meaning's cosine, strongest sense link and strongest opposition with each indexed word."""
    latest, postings, size = index.latest, index.postings, tables.width
    for k in range(tables.starts[row], tables.starts[row + 1]):
        at = latest[np.uint32(_LIFT * size + tables.synsets[k])]
        while at:
            found[0, postings[at].place] += np.float64(postings[at].value) * tables.lifts[k]
            at = postings[at].next
    for k in range(tables.sense_starts[row], tables.sense_starts[row + 1]):
        sense, likelihood = tables.senses[k], tables.likelihoods[k]
        if likelihood >= _LEAST_LIKELY:
            _keep_strongest(latest, postings, found, _LINK * size + sense, likelihood)
            for link in range(tables.link_starts[sense], tables.link_starts[sense + 1]):
                _keep_strongest(
                    latest,
                    postings,
                    found,
                    _SENSE * size + tables.link_ends[link],
                    likelihood * strengths[tables.link_types[link]],
                )


@plain_step
def _keep_strongest(latest: np.ndarray, postings: np.ndarray, found: np.ndarray, key: int, value: float) -> None:
    at = latest[key]
    while at:
        strength = postings[at].value * value
        side, place = 1 if strength > 0 else 2, postings[at].place
        found[side, place] = max(found[side, place], abs(strength))
        at = postings[at].next


@plain_step
def _spelling(a: Any, b: Any, letters: np.ndarray, model: Model) -> float:
    """Words that start alike are often akin. One that the graph lacks may be a slip or a variant of another."""
    shorter, longer, start = min(a.length, b.length), max(a.length, b.length), 0
    while start < shorter and letters[a.letters + start] == letters[b.letters + start]:
        start += 1
    found = model.same_start * start / longer if start >= _SHORTEST_START else 0.0
    if a.has_senses and b.has_senses:
        return found
    if start == shorter >= _SHORTEST_START - 1:  # as in "app" and "application"
        found = max(found, _CLIPPED)
    if shorter >= _SHORTEST_START and shorter > _LEAST_SHARED_LETTERS * longer:
        common = _common_letters(letters[a.letters : a.letters + a.length], letters[b.letters : b.letters + b.length])
        found = max(found, 3.5 * (2 * common / (shorter + longer) - _LEAST_SHARED_LETTERS))
    return min(found, _MOST_ALIKE)


@plain_step
def _common_letters(first: np.ndarray, second: np.ndarray) -> int:
    """The length of the longest common subsequence, by Hyyrö's bit-parallel method. `first` is under 63 long."""
    unused = mask = (1 << len(first)) - 1
    for letter in second:
        equal = 0
        for at in range(len(first)):
            equal |= (first[at] == letter) << at
        unused = ((unused + (unused & equal)) | (unused & ~equal)) & mask
    count = len(first)
    while unused:
        count, unused = count - 1, unused & (unused - 1)
    return count
