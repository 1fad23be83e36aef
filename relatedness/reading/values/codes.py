"""Identifiers: versions, model numbers, letters that label, addresses and paths."""

import re

from lexwalk.relatedness.reading.values.value import DASHES, Line, Value
from lexwalk.text.tokeniser import is_verbatim

_JOINERS = DASHES | {"", "_"}
_LABELLED = frozenset(
    "vitamin hepatitis type plan grade class group option part section phase stage series model size block gate "
    "terminal building row appendix exhibit schedule level tier zone war".split()
)
_COUNTED = ("pc", "pcs", "pk", "ct", "pack", "piece")
_AFTER_LABELS = ("CC", "IN", "TO", "MD", "VBZ", "VBD", "VBP", "SYM")
_EXPONENT = re.compile(r"[-+]?[\d.]{1,20}e")
_VERSION = re.compile(r"v(\d+(?:\.\d+)+)")


def has_digit(form: str) -> bool:
    return not form.isalpha() and any(map(str.isdecimal, form))


def joined(line: Line, at: int) -> bool:
    """Whether a token and the one before are parts of one written word, as in WH-1000XM4 or v1.2."""
    before, text = line.texts[at - 1], line.texts[at]
    if not (before[-1:].isalnum() and text[:1].isalnum()) or "SYM" in (line.tags[at - 1], line.tags[at]):
        return False
    if text == "s" and line.gaps[at] in ("'", "\u2019"):  # the 1920's
        return True
    return line.gaps[at] in _JOINERS or (line.gaps[at] in (".", ":") and before[-1].isdecimal() and text[0].isdecimal())


def cuts_a_code(line: Line, stop: int) -> bool:
    """Whether a value that stops here would be only the start of a code. "4-berth" and "2pack" are no codes."""
    if not joined(line, stop):
        return False
    word = line.forms[stop]
    if not word.isalpha() or (joined(line, stop + 1) and has_digit(line.forms[stop + 1])):
        return True
    if not has_digit(line.forms[stop - 1]) and line.gaps[stop - 1].isspace():
        return False
    if line.gaps[stop]:
        return len(word) < 3 and word not in _COUNTED
    return word not in _COUNTED and (len(word) < 4 or not line.tokens[stop].reading)


def code(line: Line, at: int) -> Value | None:
    """The identifier that starts at `at`. Case and hyphens do not count, except a hyphen between digits."""
    text = line.texts[at]
    if line.tags[at] == "CD" and is_verbatim(text):
        return _code(
            at, at + 1, "+" * (text[0] == "+") + "-".join(re.findall(r"\d+", text)) if text[0] in "+(" else text
        )
    stop, key = at + 1, line.forms[at]
    while joined(line, stop):
        if key[-1].isdecimal() and line.forms[stop][0].isdecimal():
            key += line.gaps[stop] if line.gaps[stop] in (".", ":") else "-"
        elif line.dashed(stop) and _EXPONENT.fullmatch(key):
            key += "-"
        key, stop = key + (line.forms[stop] if line.tags[stop] == "CD" else line.texts[stop].casefold()), stop + 1
    if has_digit(key) or line.tags[at] == "CD":
        value = _code(at, stop, key)
        if version := _VERSION.fullmatch(key):
            return value._replace(other_key=f"{'count' if key.count('.') == 1 else 'code'} {version[1]}")
        return value
    return None


def label(line: Line, at: int) -> Value | None:
    """A lone letter, as in "hepatitis A"."""
    text = line.texts[at]
    return _code(at, at + 1, text.casefold()) if len(text) == 1 and text.isalpha() and _is_label(line, at) else None


def _is_label(line: Line, at: int) -> bool:
    """Any lone letter is one, but for the words "a" and "I"."""
    form, before = line.forms[at], "" if line.marks[at] else line.forms[at - 1]
    if form not in ("a", "i"):
        return line.texts[at].lower() != line.texts[at].upper()
    if form == "i":
        return before in _LABELLED and (line.ends(at + 1) or line.tags[at + 1][:2] in ("NN", "CC", "IN", "TO"))
    if line.ends(at + 1) or line.tags[at + 1] in _AFTER_LABELS:
        return not line.marks[at + 1].strip(".,;:?!)") and line.forms[at + 1] not in ("#", "~")
    if line.texts[at] == "A" and before:
        return before in _LABELLED or line.texts[at - 1].islower() or line.tags[at - 1][:2] == "NN"
    return before in ("vitamin", "hepatitis")


def _code(start: int, stop: int, text: str) -> Value:
    return Value(start, stop, "code", "code", f"code {text}", f"code {text}", 0.0, "")
