"""Typos in a query and in the texts. A noisy channel chooses: a word's frequency, times the chance of the slip."""

from collections import Counter
from collections.abc import Collection

from lexwalk.relatedness.lexicon.frequencies import frequencies
from lexwalk.relatedness.lexicon.suggestions import single_edits
from lexwalk.relatedness.search.expansion import Expander
from lexwalk.relatedness.snapshot.snapshot import Snapshot

_COMMON = 2e-6
"""No misspelling has this share of English text."""
_RARE = 1e-7
_IN_COLLECTION = 1000
"""How much likelier a word is to be meant, if the texts have it."""
_ANY_LETTER = 25
"""How much less likely a slip is that brings in one certain letter."""
_OVER_REAL_WORD = 300
"""How much likelier another word must be, to replace one that the graph has."""
_CLOSE_SYNONYM = 0.5
_SHORTEST, _LONG, _LONGEST = 3, 10, 30
"""In letters. A long word may have two slips."""


def corrected(snapshot: Snapshot, word: str, known: Collection[str]) -> str:
    """The word that was likeliest meant, given the `known` words of the texts. It is often the word itself."""
    shares = snapshot.view(frequencies)
    if word in known or not _is_rare(snapshot, word):
        return word

    def likelihood(meant: str) -> float:
        return shares.get(meant, _RARE) / (1 if Counter(word) <= Counter(meant) else _ANY_LETTER)

    close = [edit for edit in single_edits(word) if edit in known or shares.get(edit, 0) >= _COMMON]
    if (expander := snapshot.view(Expander)).knows(word):
        if any(similarity >= _CLOSE_SYNONYM and each in known for each, similarity in expander.related(word).items()):
            return word
        close = [each for each in close if each in known and likelihood(each) > _OVER_REAL_WORD * likelihood(word)]
    elif not close and len(word) >= _LONG:
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        close = [each for each, *_ in process.extract(word, list(known), scorer=OSA.distance, score_cutoff=2)]
    return max(close, key=lambda each: likelihood(each) * _IN_COLLECTION ** (each in known), default=word)


def variants(snapshot: Snapshot, word: str, known: Collection[str]) -> list[str]:
    """The `known` words one slip from this one, where just one of the two may be a typo."""
    if not (_SHORTEST < len(word) <= _LONGEST and word.isalpha()):
        return []
    close = dict.fromkeys(filter(known.__contains__, single_edits(word)))
    is_suspect = _may_be_typo(snapshot, word)
    return [each for each in close if len(each) > _SHORTEST and _may_be_typo(snapshot, each) != is_suspect]


def _may_be_typo(snapshot: Snapshot, word: str) -> bool:
    return _is_rare(snapshot, word) and not snapshot.view(Expander).knows(word)


def _is_rare(snapshot: Snapshot, word: str) -> bool:
    return _SHORTEST <= len(word) <= _LONGEST and word.isalpha() and snapshot.view(frequencies).get(word, 0) < _COMMON
