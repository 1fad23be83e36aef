"""The kernel of STASIS and FAST: two texts as vectors over their joint word set."""

import math
from typing import NamedTuple

import numpy as np

from lexwalk.degrees import CLASS_WIDTH
from lexwalk.relatedness.baselines.li_similarity import Words, mark, similarity, unmark
from lexwalk.relatedness.compiled import kernel

_ASSOCIATION = 2
"""The edges added between two words for each class between the fuzzy words that modify them."""


class Texts(NamedTuple):
    """The terms of text i are at `starts[i] : starts[i + 1]`, as rows of the other tables."""

    starts: np.ndarray
    terms: np.ndarray
    positions: np.ndarray
    identity: np.ndarray
    """An id, equal for terms that count as the same word in a joint word set."""
    spelling: np.ndarray
    information: np.ndarray
    associated: np.ndarray
    target: np.ndarray
    """The row of the term that this one modifies, or -1."""
    bare: np.ndarray
    """Whether the term has no sense and no fuzzy value, and so matches only its own spelling."""


@kernel
def compare(
    words: Words, texts: Texts, left: np.ndarray, right: np.ndarray, least_semantic: float, least_order: float
) -> np.ndarray:
    """The semantic and the word-order similarity of texts `left[i]` and `right[i]`, in two columns."""
    scores, marks, spare = np.empty((len(left), 2)), np.zeros(words.nodes, np.int32), np.zeros(words.nodes, np.int32)
    # For each term of the two texts: its best similarity in the other, where that is, and whether it is the same.
    best, match, same = np.zeros(len(texts.terms)), np.zeros(len(texts.terms), np.int64), np.zeros(len(texts.terms))
    for pair in range(len(left)):
        if left[pair] == right[pair]:
            scores[pair] = 1
            continue
        first = range(texts.starts[left[pair]], texts.starts[left[pair] + 1])
        second = range(texts.starts[right[pair]], texts.starts[right[pair] + 1])
        for j in second:
            best[j] = same[j] = 0
        for i in first:
            best[i] = same[i] = 0
            a = texts.terms[i]
            mark(words, a, marks)
            for j in second:
                b = texts.terms[j]
                if texts.identity[a] == texts.identity[b]:
                    best[i], match[i], same[i], best[j], match[j], same[j] = 1, j, 1, 1, i, 1
                    continue
                if (texts.bare[a] or texts.bare[b]) and texts.spelling[a] != texts.spelling[b]:
                    continue
                found = _term_similarity(words, texts, a, b, marks)
                if found and texts.target[a] >= 0 and texts.target[b] >= 0:
                    mark(words, texts.target[a], spare)
                    found *= _term_similarity(words, texts, texts.target[a], texts.target[b], spare)
                    unmark(words, texts.target[a], spare)
                if found > best[i]:
                    best[i], match[i] = found, j
                if found > best[j]:
                    best[j], match[j] = found, i
            unmark(words, a, marks)
        product = difference = total = 0.0
        squares = np.zeros(2)
        for side, places in enumerate((first, second)):
            for i in places:
                if side and same[i]:
                    continue
                own = texts.information[texts.terms[i]]
                other = best[i] * texts.information[texts.terms[match[i]]] * (same[i] or best[i] > least_semantic)
                position = texts.positions[match[i]] * (same[i] or best[i] > least_order)
                product += (own * own) * (own * other)
                squares[side] += (own * own) * (own * own)
                squares[1 - side] += (own * other) * (own * other)
                difference += (texts.positions[i] - position) ** 2
                total += (texts.positions[i] + position) ** 2
        scores[pair, 0] = min(1.0, product / math.sqrt(squares[0] * squares[1]))
        scores[pair, 1] = 1 - math.sqrt(difference / total)
    return scores


@kernel
def _term_similarity(words: Words, texts: Texts, a: int, b: int, marks: np.ndarray) -> float:
    """The words' similarity, on a path made longer by the distance between the fuzzy words that modify them."""
    found = similarity(words, a, b, marks)
    if math.isnan(found):
        found = 1.0 if texts.spelling[a] == texts.spelling[b] else 0.0
    for scale in range(texts.associated.shape[1] if found else 0):
        length = abs(texts.associated[a, scale] - texts.associated[b, scale]) / CLASS_WIDTH
        if length > 0:
            found *= math.exp(-words.alpha * _ASSOCIATION * length)
    return found
