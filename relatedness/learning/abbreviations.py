"""Abbreviations that a text spells out, after Schwartz and Hearst 2003."""

import re
from collections.abc import Iterator, Sequence

from lexwalk.text.forms import fold
from lexwalk.text.word_lists import STOP_WORDS

_SHORT = r"[A-Za-z]{2,6}"
_WORDS = r"[^\W\d_]+(?:[ -][^\W\d_]+){1,8}"
_SHORT_LAST = re.compile(rf"\(\s*({_SHORT})\s*\)")
_SHORT_FIRST = re.compile(rf"\b({_SHORT}) ?\(({_WORDS})\)")
_BEFORE = re.compile(rf"\b{_WORDS} ?$")
_REACH = 150


def spelled_out(text: str) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Each short form in or before brackets, with the words whose initials it is.

    >>> list(spelled_out("Use Transport Layer Security (TLS), or a POS (point of sale) till (old)."))
    [('tls', ('transport', 'layer', 'security')), ('pos', ('point', 'of', 'sale'))]
    """
    if "(" not in text:
        return
    found = [match.groups() for match in _SHORT_FIRST.finditer(text)]
    for match in reversed(list(_SHORT_LAST.finditer(text))):
        if before := _BEFORE.search(text[max(0, match.start() - _REACH) : match.start()]):
            found.insert(0, (match[1], before[0]))
    for short, long in found:
        initials = fold(short.removesuffix("s") if short[:-1].isupper() else short)
        if words := _with_initials(initials, fold(long).replace("-", "_").split("_")):
            yield initials, tuple(words)


def _with_initials(initials: str, words: Sequence[str]) -> Sequence[str]:
    """The last words that have these initials. A small word such as "of" may have none."""
    for at in reversed(range(len(words))):
        if initials.endswith(words[at][:1]):
            if not (initials := initials[:-1]):
                return words[at:] if len(words) - at > 1 else ()
        elif words[at] not in STOP_WORDS or at == len(words) - 1:
            break
    return ()
