"""From text to words with their offsets."""

import re
from collections.abc import Iterator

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


def words(text: str) -> list[str]:
    """The words of a text that start with a letter.

    >>> words("a well-kept dog's (2) legs")
    ['a', 'well-kept', 'dog', 'legs']
    """
    return [word for word, *_ in split(text) if word[0].isalpha()]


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
