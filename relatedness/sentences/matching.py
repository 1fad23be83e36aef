"""The kernels that match the words of two sentences in their context, and score the result."""

from typing import Any, NamedTuple

import numpy as np

from lexwalk.relatedness.compiled import kernel
from lexwalk.relatedness.reading.function_words import Kind
from lexwalk.relatedness.sentences.contrasts import Side, find_contrasts, kept_share
from lexwalk.relatedness.sentences.model import Model
from lexwalk.relatedness.sentences.packing import SCALES, Batch, ReadingTables
from lexwalk.relatedness.sentences.steps import plain_step, step
from lexwalk.relatedness.sentences.word_similarity import empty_index, reindex, word_tables

_DENIED_OPPOSITE = 0.9
"""The similarity of "not open" and "closed"."""
_THROUGH_A_PHRASE = 0.95
_DENIED_DISTANCE = 0.3
_LEAST_DENIAL = 0.85
"""How far "not" moves a fuzzy word from itself, at least. Its value alone hardly moves if it is middling."""
_ELSEWHERE = 0.6
"""What two fuzzy words lose when they are said of unrelated things."""
_TITLES = 0.4
_TIE = 0.02
"""What a match loses for each of another role, polarity and place. It picks the right one among equal words."""
_TYPICAL_WEIGHT, _LIGHTEST, _HEAVIEST = 10.0, 3.0, 20.0


class Outcome(NamedTuple):
    first: Side
    second: Side
    contrasts: list[Any]


@kernel
def score_pairs(
    left: np.ndarray,
    right: np.ndarray,
    batch: Batch,
    tables: ReadingTables,
    weights: np.ndarray,
    strengths: np.ndarray,
    model: Model,
    costs: np.ndarray,
    partners: np.ndarray,
) -> tuple[np.ndarray, Outcome]:
    """Each pair's agreement and the share of it that the contrasts leave, and all that was found in the last pair.

    `partners`, unless it is empty, is filled with the partner of each word of each sentence of each pair.
    """
    filled = 0
    scores, index = np.empty((len(left), 2)), empty_index(tables)
    for pair in range(len(left)):
        a = batch.tokens[batch.starts[left[pair]] : batch.starts[left[pair] + 1]]
        b = batch.tokens[batch.starts[right[pair]] : batch.starts[right[pair] + 1]]
        if pair == 0 or left[pair] != left[pair - 1]:
            index = reindex(index, a, batch.words, tables, strengths)
        # Each step treats both sentences alike, so their order changes nothing.
        alike, opposed = word_tables(index, a, b, batch, tables, strengths, model)
        first = _side(a[: batch.sizes[left[pair]]], batch.words, weights)
        second = _side(b[: batch.sizes[right[pair]]], batch.words, weights)
        glue = batch.glue[left[pair]] + batch.glue[right[pair]]
        scores[pair, 0] = _match(first, second, alike, opposed, batch, glue, model)
        contrasts = find_contrasts(first, second, alike, costs, scores[pair, 0], model.closeness)
        scores[pair, 1] = kept_share(contrasts)
        for side in (first, second):
            for partner in side.partners[: len(partners)]:
                partners[filled], filled = partner, filled + 1
    return scores, Outcome(first, second, contrasts)


@kernel
def agreement(missed_first: float, missed_second: float, total: float, glue: float, model: Model) -> float:
    """The score before the contrasts, from the weight that each sentence has left unmatched and that of both.

    `glue` is the sum of their `Analysis.glue`.
    """
    omission = model.title_omission if glue < _TITLES else model.omission
    missed = missed_first + missed_second - omission * abs(missed_first - missed_second)
    # A longer sentence can miss more of its words and still say the same. But in paragraphs, words meet by chance.
    length = max(total, _LIGHTEST) if total < _HEAVIEST else max(_HEAVIEST**2 / total, _TYPICAL_WEIGHT / 2)
    curve = model.curve * (length / _TYPICAL_WEIGHT) ** -model.length
    return max(0.0, 1 - missed / total) ** curve if missed_first + missed_second < total else 0.0


@plain_step
def _match(
    first: Side, second: Side, alike: np.ndarray, opposed: np.ndarray, batch: Batch, glue: float, model: Model
) -> float:
    """Give each word its partner, and return the agreement."""
    _read_together(first, second, alike, opposed)
    _match_initials(first, second, alike, 0, batch)
    _match_initials(second, first, alike, 1, batch)
    for turned in range(2):
        own, other = (second, first) if turned else (first, second)
        _pair_degrees(own, other, alike, turned, batch, model)
    _pair_words(first, second, alike, opposed, batch.words, model)
    missed = _missed(first, second, model), _missed(second, first, model)
    return agreement(*missed, first.weight + second.weight, glue, model)


@step
def _side(tokens: np.ndarray, words: np.ndarray, weights: np.ndarray) -> Side:
    floats, whole, total = np.zeros((6, len(tokens))), np.empty((3, len(tokens)), np.int64), 0.0
    kinds, partners, own_weights, places, distances = whole[0], whole[1], floats[0], floats[1], floats[2]
    for at in range(len(tokens)):
        kinds[at], own_weights[at] = words[tokens[at].word].kind, weights[tokens[at].word]
        places[at], total = total + own_weights[at] / 2, total + own_weights[at]
        partners[at], distances[at], whole[2, at] = -1, -1, words[tokens[at].word].axis
    for at in range(len(tokens)):
        places[at] /= total
    return Side(
        tokens, kinds, whole[2], own_weights, total, places, partners, floats[3], floats[4], floats[5], distances
    )


@plain_step
def _read_together(first: Side, second: Side, alike: np.ndarray, opposed: np.ndarray) -> None:
    """Let each word of a phrase match what the whole phrase does, and "not open" match "closed"."""
    for i in range(len(first.tokens)):
        for j in range(len(second.tokens)):
            a, b = first.tokens[i], second.tokens[j]
            if (a.phrase >= 0 or b.phrase >= 0) and not opposed[i, j]:
                p, q = a.phrase if a.phrase >= 0 else i, b.phrase if b.phrase >= 0 else j
                whole = min(alike[p, q], _THROUGH_A_PHRASE)
                # In "turn on" and "turn off", the particles must meet each other, not the verbs.
                crossed = min(a.phrase, b.phrase) >= 0 and (first.kinds[i] == Kind.VERB) != (
                    second.kinds[j] == Kind.VERB
                )
                if whole > alike[i, j] and not (crossed and opposed[p, q]):
                    alike[i, j], opposed[i, j] = whole, opposed[p, q]
            kind = max(first.kinds[i], second.kinds[j])
            # A negation also reaches past its verb to a quality: "does not sound sincere".
            undone = a.denied != b.denied or (a.negated != b.negated and Kind.MODIFIER <= kind <= Kind.FUZZY)
            if opposed[i, j] and undone and kind > Kind.NAME:
                alike[i, j], opposed[i, j] = max(alike[i, j], _DENIED_OPPOSITE * opposed[i, j]), -opposed[i, j]


@plain_step
def _match_initials(own: Side, other: Side, alike: np.ndarray, turned: int, batch: Batch) -> None:
    """Let an abbreviation match each word of a run that has its letters as initials."""
    for i in range(len(own.tokens)):
        short = batch.words[own.tokens[i].word]
        for start in range(len(other.tokens) - short.length + 1 if own.tokens[i].initials and short.length > 1 else 0):
            spelt = True
            for at in range(short.length):
                word = batch.words[other.tokens[start + at].word]
                spelt = spelt and word.length > 1 and batch.letters[word.letters] == batch.letters[short.letters + at]
            for j in range(start, start + short.length * spelt):
                cell = (j, i) if turned else (i, j)
                alike[cell] = max(alike[cell], _THROUGH_A_PHRASE)


@plain_step
def _pair_degrees(own: Side, other: Side, alike: np.ndarray, turned: int, batch: Batch, model: Model) -> None:
    """Give each fuzzy word the one on its scale that is said of the likeliest thing, and then the nearest in place."""
    for i in range(len(own.tokens)):
        a, best = own.tokens[i], -1.0
        if a.degree < 0:
            continue
        for j in range(len(other.tokens)):
            b = other.tokens[j]
            distance = (
                _distance(batch.grades[a.degree], batch.grades[b.degree], a.denied + b.denied)
                if b.degree >= 0
                else -1.0
            )
            if distance < 0:
                continue
            about = 1.0
            if a.head >= 0 and b.head >= 0 and min(own.tokens[a.head].degree, other.tokens[b.head].degree) < 0:
                about = alike[b.head, a.head] if turned else alike[a.head, b.head]
            if _is_of_its_scale(own, i) != _is_of_its_scale(other, j):
                about = 1.0
            merit = about - _TIE * (
                abs(own.places[i] - other.places[j]) + (min(a.head, b.head) < 0 <= max(a.head, b.head))
            )
            if merit > best:
                same = batch.words[a.word].form == batch.words[b.word].form
                nearness = (1 - model.degree_slope * distance) * (1 - _ELSEWHERE * (1 - about))
                best, own.partners[i], own.distances[i], own.oppositions[i] = merit, j, distance, about
                own.similarities[i] = nearness if same else min(nearness, 0.999)
        partner = own.partners[i]
        if partner >= 0 and _is_of_its_scale(own, i) and not _is_of_its_scale(other, partner):
            own.partners[a.head], own.similarities[a.head] = partner, _THROUGH_A_PHRASE * own.similarities[i]


@plain_step
def _is_of_its_scale(side: Side, at: int) -> bool:
    """Whether a fuzzy word is said of its scale's name. "A high price" is then one word, as "expensive" is."""
    return side.tokens[at].head >= 0 and side.tokens[side.tokens[at].head].names_scale


@plain_step
def _distance(first: np.ndarray, second: np.ndarray, denials: int) -> float:
    """From 0 to 2 on the likeliest scale that two fuzzy words share, or -1 if there is none."""
    for rank in range(2 * SCALES - 1):
        found = np.inf
        for i in range(max(0, rank - SCALES + 1), min(rank + 1, SCALES)):
            a, b = first[i], second[rank - i]
            if a.category and a.category == b.category:
                distance, apart = abs(a.value - b.value), abs(a.base - b.base)
                if denials == 1 and a.base * b.base < 0:  # "not good" is nearly "bad".
                    distance = min(distance, _DENIED_DISTANCE)
                elif denials:  # A negation moves all values towards the middle, which hides their differences.
                    distance = max(distance, _LEAST_DENIAL * (1 - apart if denials == 1 else apart))
                found = min(found, distance)
        if found < np.inf:
            return found
    return -1.0


@plain_step
def _pair_words(
    first: Side, second: Side, alike: np.ndarray, opposed: np.ndarray, words: np.ndarray, model: Model
) -> None:
    """Give each other word the one that is most like it, in the most similar context."""
    for i in range(len(first.tokens)):
        for j in range(len(second.tokens)):
            if not alike[i, j] or first.distances[i] >= 0 or second.distances[j] >= 0:
                continue
            a, b, value = first.tokens[i], second.tokens[j], alike[i, j]
            if a.head >= 0 and b.head >= 0:
                value *= 1 - model.other_head * (1 - alike[a.head, b.head])
            if words[a.word].plural != words[b.word].plural and first.kinds[i] == second.kinds[j]:
                value *= 1 - model.other_number
            value *= 1 - _TIE * (
                (a.role != b.role) + (a.negated != b.negated) + abs(first.places[i] - second.places[j])
            )
            if value > first.similarities[i]:
                first.similarities[i], first.partners[i], first.oppositions[i] = value, j, opposed[i, j]
            if value > second.similarities[j]:
                second.similarities[j], second.partners[j], second.oppositions[j] = value, i, opposed[i, j]


@plain_step
def _missed(own: Side, other: Side, model: Model) -> float:
    """Store each word's credit, and return the weight that is left unmatched."""
    missed = 0.0
    for at in range(len(own.tokens)):
        value, partner = own.similarities[at], own.partners[at]
        if own.distances[at] >= 0:
            value *= 1 - model.second_choice * (other.partners[partner] != at)
        elif partner >= 0:
            value *= 1 - model.second_choice * min(1, 5 * (other.similarities[partner] - value))
        own.credits[at] = value
        missed += own.weights[at] * (1 - value)
    return missed
