"""Typos in a query and in the texts. A word that the graph has, or that is common in English, is never one."""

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
_SHORTEST, _LONG, _LONGEST = 3, 8, 30
"""In letters. A long word may have two slips."""


def corrected(snapshot: Snapshot, word: str, known: Collection[str]) -> str:
    """The word that was likeliest meant, given the `known` words of the texts. It is often the word itself."""
    if word in known or not _may_be_typo(snapshot, word):
        return word
    shares = snapshot.view(frequencies)
    close = [edit for edit in single_edits(word) if edit in known or shares.get(edit, 0) >= _COMMON]
    if not close and len(word) >= _LONG:
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        close = [each for each, *_ in process.extract(word, list(known), scorer=OSA.distance, score_cutoff=2)]
    return max(close, key=lambda each: shares.get(each, _RARE) * _IN_COLLECTION ** (each in known), default=word)


def variants(snapshot: Snapshot, word: str, known: Collection[str]) -> list[str]:
    """The `known` words one slip from this one, where just one of the two may be a typo."""
    if not (_SHORTEST < len(word) <= _LONGEST and word.isalpha()):
        return []
    close = dict.fromkeys(filter(known.__contains__, single_edits(word)))
    is_suspect = _may_be_typo(snapshot, word)
    return [each for each in close if len(each) > _SHORTEST and _may_be_typo(snapshot, each) != is_suspect]


def _may_be_typo(snapshot: Snapshot, word: str) -> bool:
    return (
        _SHORTEST <= len(word) <= _LONGEST
        and word.isalpha()
        and snapshot.view(frequencies).get(word, 0) < _COMMON
        and not snapshot.view(Expander).knows(word)
    )
