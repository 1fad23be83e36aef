"""What counts as it is written, and not by its meaning: quotations, names, and the punctuation of code."""

import re
from collections.abc import Iterator

from lexwalk.relatedness.sentences.verdicts.pairing import Pair, Pairing
from lexwalk.relatedness.sentences.verdicts.sides import Places, Side
from lexwalk.text.given_names import GIVEN_NAMES

_QUOTATION = re.compile(r"""(?<![\w"'])(?:"([^"]+)"|\u201c([^\u201d]+)\u201d|`([^`]+)`|'([^']+)'(?!\w))""")
_ABOUT_WORDING = re.compile(
    r"(?:^(?:please )?(?:translate|proofread):? |\b(?:spelling|grammar):|\b(?:spell|pronounce|rhymes? with) "
    r"|\b(?:synonyms?|anagrams?) (?:for|of) |\bmany (?:letters|syllables) ).+",
    re.IGNORECASE | re.DOTALL,
)
"""What follows such words is as good as quoted."""
_FORMS_OF_ADDRESS = frozenset(["mr", "mrs", "ms", "miss", "dr"])
_WORD = re.compile(r"[^\W_]+")
_CODE = re.compile(
    r"""(?<=\s)\.\.(?!\S)|(?<=\w\s)[.&]\Z  # cd .., git add ., sleep 5 &
    |(?<=\w)\[|(?<=[a-z_])'*\((?!s\)|\d)  # a[0], print(x), f'(x)
    |(?<=[(&|])!|==+|:=  # if (!ready), x == 1
    |(?<![\d,.:])\b\d\d?!(?!!)  # 5!
    |(?<=[$\u00a3\u20ac])[1-9]\d{0,2}\.\d\d0\b|(?<=[\d ])[mn\u00b5]M\b  # $1.000 may be a thousand, and mM is molar.
    |(?<=:\s)\((?=[$\u00a3\u20ac]?[\d,.]+\))  # Balance: ($500)
    |\b(?=\w{6,64}\b)(?!\w*[a-z]{3})(?=\w*[a-z]\d*[A-Z]+[a-z])[A-Za-z]++\d\w*  # a key in mixed case, such as AbCd12
    """,
    re.VERBOSE,
)


def unmatched_verbatim(a: Side, b: Side) -> Iterator[tuple[str, Places, Places]]:
    """The kind and the places of each such difference between two texts that are otherwise the same."""
    for turn, (own, other) in enumerate(((a, b), (b, a))):
        quotations = [*_QUOTATION.finditer(own.analysis.text), *_ABOUT_WORDING.finditer(own.analysis.text)]
        written = _words(other.analysis.text) if quotations else set()
        for quoted in quotations:
            if not _words(quoted[0]) <= written and (places := _places(own, *quoted.span())):
                yield ("word", (), places) if turn else ("word", places, ())
    if _code(a) != _code(b):
        yield "symbol", (0, len(a.tokens) - 1), (0, len(b.tokens) - 1)


def _words(text: str) -> set[str]:
    return set(_WORD.findall(text.casefold()))


def _places(side: Side, start: int, end: int) -> Places:
    return tuple(at for at, token in enumerate(side.tokens) if token.start < end and start < token.end)


def _code(side: Side) -> list[str]:
    text = side.analysis.text.strip()
    # A text that is already in tokens has a space before its full stop, and starts with a capital.
    return [mark for mark in _CODE.findall(text) if mark != "." or text[0].islower()]


def are_two_names(pairing: Pairing, pair: Pair) -> bool:
    """Whether two synonyms are parts of names: "Mr Little" is not "Mr Small", though "America" is "the USA"."""
    a, b = pairing.a, pairing.b
    if len(pair.first) + len(pair.second) > 2:
        return False
    (i,), (j,) = pair.first, pair.second
    if not (_is_in_a_name(a, i) and _is_in_a_name(b, j)):
        return False
    return a.tokens[i].form != b.tokens[j].form and not pairing.relations.share_a_name(a.words[i], b.words[j])


def _is_in_a_name(side: Side, at: int) -> bool:
    """By a capital that neither the start of a sentence nor a title explains."""
    token, before = side.tokens[at], side.tokens[max(at - 1, 0)]
    if not token.text.istitle() or not at or token.mark:
        return False
    is_prose = any(each.pos and each.text.islower() for each in side.tokens)
    return is_prose or before.form in GIVEN_NAMES or before.form in _FORMS_OF_ADDRESS
