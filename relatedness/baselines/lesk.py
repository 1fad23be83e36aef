"""Extended Lesk (Banerjee and Pedersen 2003): phrases that two extended glosses share."""

import numpy as np

from lexwalk.relatedness.baselines.best_sense_pair import BestSenses
from lexwalk.relatedness.baselines.extended_glosses import BREAK, Glosses, extended_gloss
from lexwalk.relatedness.compiled import kernel
from lexwalk.relatedness.snapshot.snapshot import Snapshot


class ExtendedLesk(BestSenses):
    """The sum of the squared lengths of shared phrases, over each pair of sources (own gloss, hypernyms, and so on).

    The longest phrase is taken first, a word is used once, and a phrase starts and ends with a content word.
    """

    at_once = 2000

    def __init__(self, snapshot: Snapshot) -> None:
        super().__init__(snapshot)
        self._glosses = Glosses.of(snapshot)
        self._words = int(self._glosses.tokens.max(initial=0)) + 1

    def synsets(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        # Ties between phrases go by position, so a pair is always taken in one order.
        return _overlaps(self._glosses, self._words, np.minimum(first, second), np.maximum(first, second))


@kernel
def _overlaps(glosses: Glosses, words: int, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    scores, first_place = np.empty(len(first)), np.full(words, -1, np.int32)
    for pair in range(len(first)):
        a, a_sources = extended_gloss(glosses, first[pair])
        b, b_sources = extended_gloss(glosses, second[pair])
        # An inverted index of b: a linked list of the positions of each content word.
        next_place = np.empty(len(b), np.int32)
        for j in range(len(b) - 1, -1, -1):
            if b[j] >= 0:
                next_place[j], first_place[b[j]] = first_place[b[j]], j
        scores[pair] = _overlap(a, a_sources, b, b_sources, first_place, next_place)
        for word in b:
            first_place[max(word, 0)] = -1
    return scores


@kernel
def _overlap(
    a: np.ndarray,
    a_sources: np.ndarray,
    b: np.ndarray,
    b_sources: np.ndarray,
    first_place: np.ndarray,
    next_place: np.ndarray,
) -> int:
    phrases = []
    for i in range(len(a)):
        j = first_place[a[i]] if a[i] >= 0 else -1
        while j >= 0:
            length = 0
            while a[i + length] == b[j + length] and a[i + length] != BREAK:
                length += 1
                if a[i + length - 1] >= 0:
                    phrases.append((length, i, j))
            j = next_place[j]
    if not phrases:
        return 0
    # For each word, a bit for each source on the other side that has used it.
    a_used, b_used, score = np.zeros(len(a), np.int32), np.zeros(len(b), np.int32), 0
    wanted = max(phrases)[0]
    while wanted:
        shorter = 0
        for length, i, j in phrases:
            if length < wanted:
                shorter = max(shorter, length)
            elif length == wanted:
                a_bit, b_bit, taken = 1 << b_sources[j], 1 << a_sources[i], 0
                for k in range(length):
                    taken |= (a_used[i + k] & a_bit) | (b_used[j + k] & b_bit)
                if not taken:
                    score += length * length
                    for k in range(length):
                        a_used[i + k] |= a_bit
                        b_used[j + k] |= b_bit
        wanted = shorter
    return score
