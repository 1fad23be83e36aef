"""Whether each word stands in a statement, a question or a command."""

import re
from bisect import bisect
from collections.abc import Sequence
from itertools import pairwise

from lexwalk.relatedness.reading.tenses import FINITE_TAGS
from lexwalk.text.tokens import Token
from lexwalk.text.word_lists import BE, DO, HAVE

STATEMENT, QUESTION, COMMAND = 1, 2, 4
"""Bits. A word whose mood is open has several, and two words agree if they share one."""

_END = re.compile(r"[.?!\n]")
_AUXILIARIES = (BE | DO | HAVE) - {"be", "been", "being", "having"}
_ALWAYS_ASK = frozenset(["what", "who", "whom", "whose", "which", "why", "how"])
_OPENERS = frozenset("and but so or then now first also just always never hi hello hey".split())


def moods(text: str, tokens: Sequence[Token], tags: Sequence[str]) -> list[int]:
    breaks = [at for at, token in enumerate(tokens) if token.mark or token.form == "please"]
    bounds = [0, *(at for at in breaks if at and _END.search(tokens[at].mark)), len(tokens)]
    found: list[int] = []
    for start, stop in pairwise(bounds):
        ending = tokens[stop].mark if stop < len(tokens) else text[tokens[-1].end :]
        clauses = [start, *breaks[bisect(breaks, start) : bisect(breaks, stop - 1)]]
        openings = [_opening(tokens, tags, at, at == start) for at in clauses]
        if QUESTION in openings:  # What leads up to a question may be a statement of its own.
            asks = clauses[openings.index(QUESTION)]
            found += [STATEMENT | QUESTION] * (asks - start) + [QUESTION] * (stop - asks)
        elif "?" in ending and tokens[start].form != "please":
            found += [QUESTION] * (stop - start)
        elif COMMAND in openings:
            found += [COMMAND] * (stop - start)
        else:  # A title or a note has no subject and verb to tell by.
            stated = not FINITE_TAGS.isdisjoint(tags[start + 1 : stop])
            found += [STATEMENT if stated else STATEMENT | COMMAND] * (stop - start)
    return found


def _opening(tokens: Sequence[Token], tags: Sequence[str], at: int, first: bool) -> int:
    """The mood that a clause's first words show, or 0."""
    while at + 1 < len(tokens) and tokens[at].form in _OPENERS:
        at += 1
    form, after = tokens[at].form, at + 1 + (at + 1 < len(tokens) and tokens[at + 1].form == "not")
    next_tag = tags[after] if after < len(tokens) else ""
    if form in ("when", "where") or form in _ALWAYS_ASK:
        inverted = next_tag in ("MD", "TO") or (next_tag and tokens[after].form in _AUXILIARIES)
        return QUESTION if (first and form in _ALWAYS_ASK) or (inverted and form not in ("who", "which")) else 0
    if form == "please" or (form == "do" and next_tag[:2] == "VB"):
        return COMMAND if next_tag else 0
    if form in _AUXILIARIES or tags[at] == "MD":
        subject = next_tag in ("PRP", "EX") or (first and next_tag[:2] in ("DT", "PR", "NN", "JJ", "CD", "IN"))
        return QUESTION if subject else 0
    return COMMAND if tags[at] in ("VB", "VBP") else 0
