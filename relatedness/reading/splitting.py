"""From text to words with their offsets, and the values of numbers."""

import re
from collections.abc import Iterator, Sequence

Piece = tuple[str, int, int, str]
"""A word, with contractions spelled out; its start and end in the text; and the punctuation just before it."""

_LETTERS = r"[^\W\d_](?:[^\W_]|[\u0300-\u036f\u00ad\u0900-\u0963])*"
_PIECE = re.compile(
    rf"""([A-Za-z]+(?=[ ,;!?]|\.?\Z|\.\s)(?!(?i:(?<=\bno)[ ]one|(?<=\bper)[ ]cent)\b))  # most words, quickly
    |((?i:no[ -]one|per[ ]cent)\b|(?<=\w[ ])['\u2019](?:s|m|re|ve|ll|d)\b
      |https?://\S+|(?:[A-Za-z]\.){{2,}}|[A-Za-z](?:\.[A-Za-z])+\b|[A-Za-z](?:\+\+|\#)(?!\w)|[$£€%&]
      |(?:(?<![\w.,)%-])[-\u2212])?(?:\d+|(?<![\w.])(?=\.\d))(?:[.,:/]\d+)*(?:(?:st|nd|rd|th|s|[kK])\b)?
      |{_LETTERS}(?:[-\u2010\u2011'\u2019\u02bc`\u00b4]{_LETTERS})*)
    |([,;:.!?()\[\]\u2014\u2026]|(?<=\s)[-\u2013]+(?=\s)|--
      |\n(?![ \t]*[a-z]))  # A line that is only wrapped goes on in lower case.
    """,
    re.VERBOSE,
)
_PLAIN_MARKS = str.maketrans(dict.fromkeys("\u2019\u02bc`\u00b4", "'") | dict.fromkeys("\u2010\u2011\u2212", "-"))
_CONTRACTION = re.compile(r"(.+?)(n't|'(?:s|m|re|ve|ll|d))", re.IGNORECASE | re.ASCII)
_ENDINGS = {"n't": "not", "'s": "'s", "'m": "am", "'re": "are", "'ve": "have", "'ll": "will", "'d": "would"}
_BEFORE_NOT = {"ca": "can", "wo": "will", "sha": "shall", "ai": "is"}
_RUN_TOGETHER = {"cannot": 3, "cant": 2, "wont": 2} | {
    f"{verb}nt": len(verb)
    for verb in "do does did is are was were has have had could would should must might need ai".split()
}
_SPELLED_OUT = {"$": "dollars", "£": "pounds", "€": "euros", "%": "percent", "&": "and"}
_SPELLED_OUT |= {"per cent": "percent", "no one": "nobody", "no-one": "nobody", "noone": "nobody"} | _ENDINGS
_IRREGULAR = {*_RUN_TOGETHER, *_SPELLED_OUT}
_TITLES = frozenset(["mr", "mrs", "ms", "dr", "st", "prof", "sen", "rep", "gov", "gen", "vs"])

_UNITS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen"
)
TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_SMALL = {word: i for i, word in enumerate(_UNITS.split())} | {word: 10 * i for i, word in enumerate(TENS, 2)}
_MULTIPLIERS = {"dozen": 12, "hundred": 100, "thousand": 1e3, "million": 1e6, "billion": 1e9, "trillion": 1e12}
_MULTIPLIERS |= {"mln": 1e6, "bn": 1e9, "bln": 1e9}
_FRACTIONS = {f"{a}{slash}{b}": a / b for a, b in ((1, 2), (1, 3), (2, 3), (1, 4), (3, 4)) for slash in "/\u2044"}
"""Only the usual ones, since 9/11 and 3/6 are more often dates."""
_DIGITS = re.compile(r"-?(?:\d{1,3}(?:,\d{3})+|\d*)(?:\.\d+)?")
_LONGEST_NUMBER = 15
"""A float cannot tell longer runs of digits apart, so they are compared as written."""


def split(text: str) -> list[Piece]:
    """The words of a text.

    >>> [word for word, *_ in split("Ann's cat can\u2019t pay $1,000.50!")]
    ['Ann', "'s", 'cat', 'can', 'not', 'pay', 'dollars', '1,000.50']
    """
    pieces: list[Piece] = []
    mark = ""
    for match in _PIECE.finditer(text):
        word, kind = match[0], match.lastindex
        if kind == 3:
            if word != "." or not pieces or pieces[-1][0].lower() not in _TITLES:
                mark += word
            continue
        start, end = match.span()
        if kind == 1 and word.lower() not in _IRREGULAR:
            pieces.append((word, start, end, mark))
        else:
            word = word.translate(_PLAIN_MARKS)
            if word.lower() == "n't" and pieces:  # Text that is already in tokens has "ca n't".
                verb = pieces[-1]
                pieces[-1] = (_BEFORE_NOT.get(verb[0].lower(), verb[0]), *verb[1:])
            pieces += _spelled_out(word, start, mark)
        mark = ""
    return pieces


def _spelled_out(word: str, start: int, mark: str) -> Iterator[Piece]:
    endings: list[Piece] = []
    while len(endings) < 2 and "'" in word and (match := _CONTRACTION.fullmatch(word)):
        word = match[1]
        endings.append((_ENDINGS[match[2].lower()], start + match.start(2), start + match.end(2), ""))
    if cut := _RUN_TOGETHER.get(word.lower()):
        endings.append(("not", start + cut, start + len(word), ""))
        word = word[:cut]
    negated = endings and endings[-1][0] == "not"
    yield (
        _BEFORE_NOT.get(word.lower(), word) if negated else _SPELLED_OUT.get(word.lower(), word),
        start,
        start + len(word),
        mark,
    )
    yield from reversed(endings)


def number_value(form: str) -> float | None:
    """What a word stands for, if it is a number.

    >>> number_value("1,000.5"), number_value("twelve"), number_value("10:30")
    (1000.5, 12.0, None)
    """
    if form in _FRACTIONS:
        return round(_FRACTIONS[form], 9)
    if form[-1] == "k" and form[-2:-1].isdecimal():
        thousands = number_value(form[:-1])
        return thousands and round(1000 * thousands, 9)
    if form[-1].isdecimal():
        return float(form.replace(",", "")) if len(form) <= _LONGEST_NUMBER and _DIGITS.fullmatch(form) else None
    found = _SMALL.get(form, _MULTIPLIERS.get(form))
    return None if found is None else float(found)


def long_number(forms: Sequence[str], marks: Sequence[str], at: int) -> tuple[float, int]:
    """The value of the number that starts at `at`, and where it stops.

    >>> long_number("two hundred and twenty one thousand cats".split(), [""] * 7, 0)
    (221000.0, 6)
    """
    total, group, stop = 0.0, number_value(forms[at]) or 0.0, at + 1
    while stop < len(forms) and not marks[stop]:
        form, before = forms[stop], forms[stop - 1]
        if form in _MULTIPLIERS and group:
            group *= _MULTIPLIERS[form]
            if _MULTIPLIERS[form] > 100:
                total, group = total + group, 0.0
        elif form in _SMALL and (
            before in _MULTIPLIERS or before == "and" or _SMALL[form] < 10 < 20 <= _SMALL.get(before, 0)
        ):
            group += _SMALL[form]
        elif group and list(forms[stop : stop + 3]) == ["and", "a", "half"] and before not in _MULTIPLIERS:
            group, stop = group + 0.5, stop + 2
        elif not (form == "and" and before == "hundred" and stop + 1 < len(forms) and forms[stop + 1] in _SMALL):
            break
        stop += 1
    return round(total + group, 9), stop
