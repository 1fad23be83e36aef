"""The kernels that match the words of two sentences in their context, and score the result."""

from typing import Any, NamedTuple

import numpy as np

from lexwalk.relatedness.compiled import kernel
from lexwalk.relatedness.sentences.contrasts import Side, find_contrasts, kept_share
from lexwalk.relatedness.sentences.likeness import Filing, no_filing, refile, word_tables
from lexwalk.relatedness.sentences.model import Kind, Model
from lexwalk.relatedness.sentences.packing import SCALES, Batch, Meanings

_DENIED_OPPOSITE = 0.9
"""The similarity of "not open" and "closed"."""
_THROUGH_A_PHRASE = 0.95
_LEAST_DENIAL = 0.7
"""How far "not" moves a fuzzy word from itself, at least. Its value alone hardly moves if it is middling."""
_ELSEWHERE = 0.6
"""What two fuzzy words lose when they are said of unrelated things."""
_TIE = 0.02
"""What a match loses for each of another role, polarity and place. It picks the right one among equal words."""
_TYPICAL_WEIGHT, _LIGHTEST, _HEAVIEST = 10.0, 3.0, 40.0


class Outcome(NamedTuple):
    first: Side
    second: Side
    agreement: float
    """The score before the contrasts."""
    contrasts: list[Any]


@kernel
def score_pairs(
    left: np.ndarray,
    right: np.ndarray,
    batch: Batch,
    meanings: Meanings,
    weights: np.ndarray,
    strengths: np.ndarray,
    model: Model,
) -> np.ndarray:
    """For each pair of sentences, their agreement and the share of it that the contrasts leave."""
    scores, filing = np.empty((len(left), 2)), no_filing(meanings)
    for pair in range(len(left)):
        if pair == 0 or left[pair] != left[pair - 1]:
            filing = refile(filing, sentence(batch, left[pair]), batch.words, meanings, strengths)
        outcome = match(filing, left[pair], right[pair], batch, meanings, weights, strengths, model)
        scores[pair, 0], scores[pair, 1] = outcome.agreement, kept_share(outcome.contrasts)
    return scores


@kernel
def sentence(batch: Batch, row: int) -> np.ndarray:
    return batch.tokens[batch.starts[row] : batch.starts[row + 1]]


@kernel
def match(
    filing: Filing,
    left: int,
    right: int,
    batch: Batch,
    meanings: Meanings,
    weights: np.ndarray,
    strengths: np.ndarray,
    model: Model,
) -> Outcome:
    """Compare the filed sentence `left` with `right`. Each step treats both alike, so their order changes nothing."""
    a, b = sentence(batch, left), sentence(batch, right)
    alike, opposed = word_tables(filing, a, b, batch, meanings, strengths, model)
    first = _side(a[: batch.sizes[left]], batch.words, weights)
    second = _side(b[: batch.sizes[right]], batch.words, weights)
    _read_together(first, second, alike, opposed)
    _pair_degrees(first, second, alike, False, batch, model)
    _pair_degrees(second, first, alike, True, batch, model)
    _pair_words(first, second, alike, opposed, batch.words, model)
    contrasts = find_contrasts(first, second, alike, model)
    missed_first, missed_second = _missed(first, second, model), _missed(second, first, model)
    total = first.weights.sum() + second.weights.sum()
    missed = missed_first + missed_second - model.omission * abs(missed_first - missed_second)
    # A longer pair can miss more of its words and still say the same.
    curve = model.curve * (min(max(total, _LIGHTEST), _HEAVIEST) / _TYPICAL_WEIGHT) ** -model.length
    matched = first.similarities.any() or second.similarities.any()
    return Outcome(first, second, max(0.0, 1 - missed / total) ** curve if matched else 0.0, contrasts)


@kernel
def _side(tokens: np.ndarray, words: np.ndarray, weights: np.ndarray) -> Side:
    numbers, places = np.zeros((5, len(tokens))), np.full((2, len(tokens)), -1)
    side = Side(tokens, places[0], numbers[0], numbers[1], places[1], numbers[2], numbers[3], numbers[4])
    total = 0.0
    for at in range(len(tokens)):
        side.kinds[at], side.weights[at] = words[tokens[at].word].kind, weights[tokens[at].word]
        side.places[at] = total + side.weights[at] / 2
        total += side.weights[at]
        side.distances[at] = -1
    for at in range(len(tokens)):
        side.places[at] /= total
    return side


@kernel
def _read_together(first: Side, second: Side, alike: np.ndarray, opposed: np.ndarray) -> None:
    """Let each word of a phrase match what the whole phrase does, and "not open" match "closed"."""
    for i in range(len(first.tokens)):
        for j in range(len(second.tokens)):
            a, b = first.tokens[i], second.tokens[j]
            if (a.phrase >= 0 or b.phrase >= 0) and not opposed[i, j]:
                p, q = a.phrase if a.phrase >= 0 else i, b.phrase if b.phrase >= 0 else j
                whole = min(alike[p, q], _THROUGH_A_PHRASE)
                if whole > alike[i, j]:
                    alike[i, j], opposed[i, j] = whole, opposed[p, q]
            if opposed[i, j] and a.denied != b.denied and max(first.kinds[i], second.kinds[j]) > Kind.NAME:
                alike[i, j], opposed[i, j] = max(alike[i, j], _DENIED_OPPOSITE * opposed[i, j]), -opposed[i, j]


@kernel
def _pair_degrees(own: Side, other: Side, alike: np.ndarray, turned: bool, batch: Batch, model: Model) -> None:
    """Give each fuzzy word the one on its scale that is said of the likeliest thing, and then the nearest in place."""
    for i in range(len(own.tokens)):
        a, best = own.tokens[i], -1.0
        if a.degree < 0:
            continue
        for j in range(len(other.tokens)):
            b = other.tokens[j]
            distance = _distance(batch.grades[a.degree], batch.grades[b.degree], a.denied != b.denied) if b.degree >= 0 else -1.0
            if distance < 0:
                continue
            about = 1.0
            if a.head >= 0 and b.head >= 0 and min(own.tokens[a.head].degree, other.tokens[b.head].degree) < 0:
                about = alike[b.head, a.head] if turned else alike[a.head, b.head]
            merit = about - _TIE * (abs(own.places[i] - other.places[j]) + (min(a.head, b.head) < 0 <= max(a.head, b.head)))
            if merit > best:
                same = batch.words[a.word].form == batch.words[b.word].form
                nearness = (1 - model.degree_slope * distance) * (1 - _ELSEWHERE * (1 - about))
                best, own.partners[i], own.distances[i], own.oppositions[i] = merit, j, distance, about
                own.similarities[i] = nearness if same else min(nearness, 0.999)


@kernel
def _distance(first: np.ndarray, second: np.ndarray, one_denied: bool) -> float:
    """From 0 to 2 on the likeliest scale that two fuzzy words share, or -1 if there is none."""
    for rank in range(2 * SCALES - 1):
        found = np.inf
        for i in range(max(0, rank - SCALES + 1), min(rank + 1, SCALES)):
            a, b = first[i], second[rank - i]
            if a.category and a.category == b.category:
                least = _LEAST_DENIAL * (1 - abs(a.base - b.base)) if one_denied else 0.0
                found = min(found, max(abs(a.value - b.value), least))
        if found < np.inf:
            return found
    return -1.0


@kernel
def _pair_words(first: Side, second: Side, alike: np.ndarray, opposed: np.ndarray, words: np.ndarray, model: Model) -> None:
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
            value *= 1 - _TIE * ((a.role != b.role) + (a.negated != b.negated) + abs(first.places[i] - second.places[j]))
            if value > first.similarities[i]:
                first.similarities[i], first.partners[i], first.oppositions[i] = value, j, opposed[i, j]
            if value > second.similarities[j]:
                second.similarities[j], second.partners[j], second.oppositions[j] = value, i, opposed[i, j]


@kernel
def _missed(own: Side, other: Side, model: Model) -> float:
    missed = 0.0
    for at in range(len(own.tokens)):
        missed += own.weights[at] * (1 - credit(own, other, at, model))
    return missed


@kernel
def credit(own: Side, other: Side, at: int, model: Model) -> float:
    """A word's similarity to its partner, less if the partner has a better match."""
    value, partner = own.similarities[at], own.partners[at]
    if partner < 0:
        return 0.0
    if own.distances[at] >= 0:
        return value * (1 - model.second_choice * (other.partners[partner] != at))
    return value * (1 - model.second_choice * min(1, 5 * (other.similarities[partner] - value)))
