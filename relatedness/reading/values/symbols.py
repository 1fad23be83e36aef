"""Operators, emoji, smileys and other symbols."""

import re
import unicodedata
from functools import lru_cache

from lexwalk.relatedness.reading.values.amounts import follows_operand
from lexwalk.relatedness.reading.values.value import Line, Value

_SPELLINGS = {
    "+": "",
    "-": "\u2212 \u2013",
    "*": "\u00d7 \u2217 \u22c5",
    "/": "÷",
    "=": "==",
    "!=": "≠",
    "<": "",
    ">": "",
    "<=": "≤ ⩽",
    ">=": "≥ ⩾",
    "±": "+/- +-",
    "^": "",
    "->": "→ ⟶",
    "<-": "← ⟵",
    "=>": "⇒",
}
_OPERATORS = {spelling: key for key, others in _SPELLINGS.items() for spelling in (key, *others.split())}
_IN_WORDS = {"plus": "+", "minus": "-", "times": "*", "x": "*", "multiplied by": "*", "divided by": "/"}
_IN_WORDS |= {"equals": "=", "is equal to": "=", "equal to": "=", "to the power of": "^"}
_POWERS = {"squared": "2", "cubed": "3"}
OPERATOR_WORDS = frozenset(["plus", "minus", "times", "multiplied", "divided", "equals", *_POWERS])

_SMILEYS = {")": "smile", "(": "frown", "D": "grin", "P": "tongue", "p": "tongue", "O": "surprise", "3": "heart"}
_SMILEY = re.compile(r"[:;=]'?-?(?:\)+|\(+|[DPpO/|*])|</?3|\^_*\^|-_-")
WITHOUT_MODIFIERS = dict.fromkeys([0xFE0E, 0xFE0F, *range(0x1F3FB, 0x1F400)])


def symbol(line: Line, at: int) -> Value | None:
    text, stop = line.texts[at], at + 1
    if line.tags[at] != "SYM":
        return _operator_in_words(line, at) if follows_operand(line, at) else None
    if text in _OPERATORS:
        return _operator(line, at, stop, _OPERATORS[text])
    if unicodedata.decomposition(text[0]).startswith("<super>") and text[-1].isdigit():
        return _symbol(at, stop, "operator", "^" + unicodedata.normalize("NFKC", text).replace("\u2212", "-"))
    if _SMILEY.fullmatch(text):
        face = text if text == "-_-" else "".join(dict.fromkeys(text.replace("-", "").replace("=", ":")))
        return _symbol(at, stop, "emoji", face, _SMILEYS.get(text[-1], ""))
    bare = text.translate(WITHOUT_MODIFIERS) or text
    name = "" if bare.isascii() else _emoji_name(bare)
    return _symbol(at, stop, "emoji" if name else "symbol", bare, name)


def _operator_in_words(line: Line, at: int) -> Value | None:
    if power := _POWERS.get(line.forms[at]):
        return _symbol(at, at + 1, "operator", f"^{power}")
    for stop in range(at + 1, at + 5):
        key = _IN_WORDS.get(" ".join(line.forms[at:stop]))
        if key and (line.tags[stop] == "CD" or (len(line.texts[stop]) == 1 and line.forms[stop] not in ("a", "i"))):
            return _operator(line, at, stop, key) if line.marks[stop] in ("", "(") else None
    return None


def _operator(line: Line, start: int, stop: int, key: str) -> Value:
    if key == "^" and line.next(stop).lstrip("-").isdecimal():
        return _symbol(start, stop + 1, "operator", key + line.forms[stop])
    # Brackets are no tokens, so they go with the operator: (2 + 3) * 4 is not 2 + 3 * 4.
    closed, opened = line.marks[start].count(")"), line.marks[stop].count("(")
    return _symbol(start, stop, "operator", ")" * closed + key + "(" * opened)


@lru_cache(4096)
def _emoji_name(text: str) -> str:
    import emoji  # Its table takes a while to load.

    entry = emoji.EMOJI_DATA.get(text) or emoji.EMOJI_DATA.get(f"{text}\ufe0f")
    return entry["en"].strip(":").replace("_", " ").lower() if entry else ""


def _symbol(start: int, stop: int, dimension: str, text: str, words: str = "") -> Value:
    return Value(start, stop, "symbol", dimension, f"{dimension} {text}", f"{dimension} {text}", 0.0, words)
