"""The kernels that find what sets two matched sentences against each other."""

from typing import Any, NamedTuple

import numpy as np

from lexwalk.relatedness.reading.function_words import Kind
from lexwalk.relatedness.sentences.contrast_kinds import (
    CODE,
    DEGREE,
    MODALITY,
    MOOD,
    NAME,
    NEGATION,
    NUMBER,
    OPPOSITE,
    QUANTIFIER,
    ROLES,
    SYMBOL,
    TENSE,
)
from lexwalk.relatedness.sentences.steps import plain_step, step

_MATCHED = 0.4
_REPLACED = (
    (NUMBER, Kind.NUMBER),
    (CODE, Kind.CODE),
    (SYMBOL, Kind.SYMBOL),
    (NAME, Kind.NAME),
    (QUANTIFIER, Kind.QUANTIFIER),
    (MODALITY, Kind.MODAL),
)
"""The contrasts in which each sentence has a word of some kind that the other lacks."""
_LEAST_CONTEXT = 0.2
_EQUAL = 0.8
"""What is left of the similarity of two equal words, at least, in another context."""
_SENTENCE_WEIGHT = 30.0
"""Of a pair of long sentences. In a heavier pair, a contrast concerns only a part, and costs that much less."""


class Side(NamedTuple):
    """One sentence of a pair, with a value for each token."""

    tokens: np.ndarray
    kinds: np.ndarray
    axes: np.ndarray
    weights: np.ndarray
    weight: float
    """Their sum."""
    places: np.ndarray
    """From 0 to 1, by weight, so that a hedge moves no word."""
    partners: np.ndarray
    similarities: np.ndarray
    credits: np.ndarray
    """Its similarity, less if the partner has a better match."""
    oppositions: np.ndarray
    """How opposed to its partner it is, and negative if a negation undoes that.

    For a fuzzy word, how far the two are said of the same thing.
    """
    distances: np.ndarray
    """To its partner on a fuzzy scale, or -1."""


@step
def find_contrasts(
    first: Side, second: Side, alike: np.ndarray, costs: np.ndarray, agreement: float, closeness: float
) -> list[Any]:
    """Each as the share of the score that it takes, its type, and its place in either sentence or -1."""
    found = [(0.0, 0, 0, 0) for _ in range(0)]
    for i in range(len(first.tokens)):
        strength = _unanswered(first, second, i) if first.tokens[i].focus >= 0 else 0.0
        if strength:
            found.append((strength, NEGATION, i, -1))
        if not _is_mutual(first, second, i):
            continue
        j, distance, opposition = first.partners[i], first.distances[i], first.oppositions[i]
        if _is_undone(first, i) or _is_undone(second, j):  # "never tidy" is "always messy".
            continue
        if distance > 0 and opposition > 0:
            found.append((opposition * distance**2 / (distance**2 + 0.5), DEGREE, i, j))
        elif distance < 0 < opposition:
            found.append((opposition * _context(first, second, i, alike), OPPOSITE, i, j))
    for j in range(len(second.tokens)):
        strength = _unanswered(second, first, j) if second.tokens[j].focus >= 0 else 0.0
        if strength:
            found.append((strength, NEGATION, -1, j))
    for type, kind in _REPLACED:
        strength, i, j = _replaced(first, second, alike, kind)
        if strength:
            found.append((strength, type, i, j))
    for type in (MOOD, TENSE):
        i = _disagreeing(first, second, type)
        if i >= 0:
            found.append((1.0, type, i, first.partners[i]))
    strength, i, j = _swapped(first, second, alike)
    if strength:
        found.append((strength, ROLES, i, j))
    scale = min(1.0, _SENTENCE_WEIGHT / (first.weight + second.weight))
    # A contrast costs most between near copies. A degree keeps its cost, so that nearer scores higher.
    near = agreement**closeness
    return [
        (scale * costs[type] * strength * (1 if type == DEGREE else near), type, i, j) for strength, type, i, j in found
    ]


@step
def kept_share(contrasts: list[Any]) -> float:
    """What the contrasts leave of a score. Whole numbers add up alike in any order, which keeps it symmetric."""
    total = 0.0
    for contrast in contrasts:
        total += np.rint(np.log1p(-contrast[0]) * 2.0**40)
    return np.exp(total / 2.0**40)


@plain_step
def _is_mutual(own: Side, other: Side, at: int) -> bool:
    return own.partners[at] >= 0 and other.partners[own.partners[at]] == at


@plain_step
def _context(first: Side, second: Side, i: int, alike: np.ndarray) -> float:
    """How far two opposites are said of the same thing. Function words need a match on both sides."""
    j = first.partners[i]
    before, after = _neighbours(first, second, i, j, alike)
    if min(first.kinds[i], second.kinds[j]) < Kind.LINK:
        head, other = first.tokens[i].head, second.tokens[j].head
        return min(1.0, _LEAST_CONTEXT + max(before, after, alike[head, other] if min(head, other) >= 0 else 0.0))
    verb, other = _phrase_start(first, i), _phrase_start(second, j)
    if verb < i and other < j and alike[verb, other] == 1:  # as in "turn on the light" and "turn it off"
        return 1.0
    return before * after


@plain_step
def _neighbours(first: Side, second: Side, i: int, j: int, alike: np.ndarray) -> tuple[float, float]:
    """How alike the words before two words are, and those after. The ends of two texts are alike."""
    before = alike[i - 1, j - 1] if i and j else 1.0 * (i == j)
    last = i + 1 == len(first.tokens), j + 1 == len(second.tokens)
    return before, 1.0 * (last[0] == last[1]) if last[0] or last[1] else alike[i + 1, j + 1]


@plain_step
def _phrase_start(own: Side, at: int) -> int:
    """The first word of the phrase that a word is in, or else the word itself."""
    for place in range(at):
        if own.tokens[place].phrase == own.tokens[at].phrase >= 0:
            return place
    return at


@plain_step
def _is_undone(own: Side, at: int) -> bool:
    """Whether this is a negation of a word whose opposite the other sentence affirms."""
    focus = own.tokens[at].focus
    for place in range(min(at + 1, focus), own.tokens[at].scope if focus >= 0 else -1):
        if own.oppositions[place] < 0:
            return True
    return False


@plain_step
def _unanswered(own: Side, other: Side, at: int) -> float:
    """How far the other sentence affirms what the word at this place negates."""
    focus, stop = own.tokens[at].focus, own.tokens[at].scope
    on_a_scale = own.distances[at] >= 0 or (own.distances[focus] >= 0 and own.tokens[focus].denied)
    if on_a_scale or _is_undone(own, at):
        return 0.0
    matched = total = 0.0
    for place in range(min(at + 1, focus), stop):
        if own.kinds[place] > Kind.PRONOUN and place != focus:
            continue
        # A paired fuzzy word counts in full, whatever its value on the scale.
        partner, similarity = own.partners[place], 1.0 if own.distances[place] >= 0 else own.similarities[place]
        if similarity > _MATCHED and other.tokens[partner].negated:
            return 0.0
        matched, total = matched + own.weights[place] * similarity, total + own.weights[place]
    direct = 1.0 if own.distances[focus] >= 0 else own.similarities[focus]
    return min(1.0, 1.25 * max(direct, matched / total if total else 0.0))


@plain_step
def _replaced(first: Side, second: Side, alike: np.ndarray, kind: int) -> tuple[float, int, int]:
    """The most different two words of a kind that have no equals: how different they are, and their places."""
    best = (0.0, -1, -1)
    for i in range(len(first.tokens)):
        if first.kinds[i] != kind or _has_equal(first, second, i):
            continue
        for j in range(len(second.tokens)):
            if second.kinds[j] == kind and not _has_equal(second, first, j):
                # A day does not replace a count, unless it stands in its place.
                comparable = kind != Kind.NUMBER or first.axes[i] == second.axes[j]
                strength = (1 - alike[i, j]) * (1.0 if comparable else min(_neighbours(first, second, i, j, alike)))
                best = (strength, i, j) if strength > best[0] else best
    return best


@plain_step
def _has_equal(own: Side, other: Side, at: int) -> bool:
    if Kind.NUMBER <= own.kinds[at] <= Kind.SYMBOL:
        return own.similarities[at] >= _EQUAL and _is_mutual(own, other, at)
    return own.similarities[at] >= _MATCHED


@plain_step
def _disagreeing(first: Side, second: Side, type: int) -> int:
    """A well-matched word whose partner is in another mood or tense, a verb if there is one. Otherwise -1."""
    found = -1
    for at in range(len(first.tokens)):
        if first.similarities[at] > _MATCHED and first.kinds[at] <= Kind.PRONOUN and _is_mutual(first, second, at):
            a, b = first.tokens[at], second.tokens[first.partners[at]]
            if not (a.mood & b.mood if type == MOOD else a.tense & b.tense) and (
                found < 0 or first.kinds[at] == Kind.VERB
            ):
                found = at
    return found


@plain_step
def _swapped(first: Side, second: Side, alike: np.ndarray) -> tuple[float, int, int]:
    """The best-matched two words that have each other's role, or each other's head.

    Returns how well they match, and the places of the two that have the same part in the two sentences.
    """
    best = (0.0, -1, -1)
    for i in range(len(first.tokens)):
        if not _is_firm(first, second, i):
            continue
        for k in range(i):
            if not _is_firm(first, second, k):
                continue
            strength = first.similarities[i] * first.similarities[k]
            if strength > best[0] and _changed_places(first, second, k, i, alike):
                best = (strength, k, first.partners[i])
            if not (_has_moved(first, second, i) and _has_moved(first, second, k)):
                continue
            a, b, c, d = (
                first.tokens[i],
                second.tokens[first.partners[i]],
                first.tokens[k],
                second.tokens[first.partners[k]],
            )
            roles = a.role and c.role and a.role != c.role and a.role == d.role and c.role == b.role
            heads = min(a.head, c.head) >= 0 and a.head != c.head and a.role == c.role and b.role == d.role
            heads = heads and _meets(first, second, a.head, d.head) and _meets(first, second, c.head, b.head)
            if strength > best[0] and (heads or (roles and _same_event(first, second, a.head, b.head, c.head, d.head))):
                best = (strength, k, first.partners[i])
    return best


@plain_step
def _is_firm(first: Side, second: Side, at: int) -> bool:
    """Whether a content word and its partner match well, and chose each other."""
    mutual = first.similarities[at] >= _MATCHED and _is_mutual(first, second, at)
    return mutual and max(first.kinds[at], second.kinds[first.partners[at]]) <= Kind.PRONOUN


@plain_step
def _changed_places(first: Side, second: Side, i: int, k: int, alike: np.ndarray) -> bool:
    """Whether two words stand in each other's place, with the same words between them. This needs no parse."""
    j, m = first.partners[i], first.partners[k]
    if j - m != k - i or first.tokens[i].free or first.tokens[k].free or alike[i, m] == 1:
        return False
    if k == i + 1:  # "milk chocolate", but not "big red"
        return (
            max(first.kinds[i], first.kinds[k]) == Kind.NOUN
            and first.tokens[i].head == k
            and second.tokens[m].head == j
        )
    listed = False
    for at in range(i + 1, k):
        if alike[at, m + at - i] < 1 and first.kinds[at] != Kind.SILENT:
            return False
        listed = first.kinds[at] == Kind.JOINER or (listed and first.kinds[at] != Kind.LINK)  # but for "and then"
    return not listed


@plain_step
def _has_moved(first: Side, second: Side, at: int) -> bool:
    """Whether a word's partner is in another role or under another head."""
    a, b = first.tokens[at], second.tokens[first.partners[at]]
    if first.distances[at] >= 0:
        return a.role != b.role
    return a.role != b.role or not _meets(first, second, a.head, b.head)


@plain_step
def _meets(first: Side, second: Side, i: int, j: int) -> bool:
    return i >= 0 and j >= 0 and first.partners[i] == j and second.partners[j] == i


@plain_step
def _same_event(first: Side, second: Side, a: int, b: int, c: int, d: int) -> bool:
    """Roles under unlike verbs say nothing: "dogs scare cats" is "cats fear dogs"."""
    if a != c or b != d or min(a, b) < 0:
        return True
    return _meets(first, second, a, b) and first.similarities[a] > _MATCHED and not first.oppositions[a]
