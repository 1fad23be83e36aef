"""From text to words and symbols with their offsets. Only spaces, quotation marks and joining hyphens are lost."""

import re
import unicodedata
from collections.abc import Iterator

Piece = tuple[str, int, int, str]
"""A word, with contractions spelled out; its start and end in the text; and the punctuation just before it."""

_COMBINING = "".join(mark for mark in map(chr, range(0x300, 0x3100)) if unicodedata.category(mark)[0] == "M")
_RAISED = "\u00b2\u00b3\u00b9\u2070\u2074-\u207b"
_FRACTIONS = "\u00bc-\u00be\u2150-\u215e"
_INVISIBLE = r"\x00-\x1f\x7f-\x9f\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ud800-\udfff\ufe00-\ufe0f\ufeff"
_LETTER = rf"[^\W\d_{_RAISED}{_FRACTIONS}\u00ba\u2139]"
_LETTERS = rf"{_LETTER}(?:[^\W_{_RAISED}{_FRACTIONS}]+|[{_COMBINING}\u00ad\u200c]|\u200d(?=\w))*+"
_EXTENSIONS = (
    "com|org|net|edu|gov|io|co|uk|de|ai|dev|app|txt|md|pdf|docx?|xlsx?|pptx?|csv|tsv|json|xml|ya?ml|toml|ini|cfg|conf"
    "|log|lock|env|html?|css|jsx?|tsx?|py|rb|rs|java|jar|cpp|cs|php|sh|bat|sql|db|exe|dll|bin|iso|zip|gz|tar|bak"
    "|tmp|png|jpe?g|gif|svg|mp[34]|wav|mov"
)
_VERBATIM = rf"""(?:[a-z]{{2,10}}://|www\.)[^\s<>"]*[^\s<>"'.,;:!?)\]]  # a URL
    |(?<![\w.+/\\~-])(?:
       \w[\w.+-]*+@\w[\w-]*+(?:\.[\w-]+)*  # an e-mail address
      |(?:(?:~|\.\.?)/|(?<![)%$])(?<!\d[ ])/(?=[A-Za-z_.])|[A-Za-z]:\\|\\\\)[\w.~/\\*-]*[\w/\\*]  # a path
      |(?:\w[\w-]*+[./\\])+(?<=\.)(?:(?i:{_EXTENSIONS})|[ch])(?![\w-]|\.\w)(?:/[\w./?=&%-]*\w)?  # a file or a host
      |(?<!\S)\.[A-Za-z]{{2,}}+(?![\w.])  # .env
      |(?<!;[ ])(?<!\S)(?:--[a-z][\w-]*+(?:=[\w./:-]*\w)?|-[A-Za-z]{{1,3}}\b(?!\.[ ]?[A-Z]))  # a flag
      |\+\d{{1,3}}(?:[ -]\(?\d{{2,4}}\)?){{1,4}}[ -]\d{{3,6}}\b|\(\d{{3}}\)[ ]?\d{{3}}-\d{{4}}\b  # a phone number
    )"""
_SMILEY = r"(?:(?<![\d:;(])[:;]'?-?[()]+|(?<!\S)(?:[:;=]-?[DPpO/|*]|=[()]|</?3(?![ ]\w|[.,]\d)|\^_*\^|-_-))(?![\w/])"
_EMOJI_MODIFIERS = r"[\ufe0e\ufe0f\u20e3\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]*"
_SYMBOL = rf"""[<>!=]==?|<->|<=>|[-=]>|<-(?!\d)|\+/?-(?!\d)|\+/-|&&|\|\||\*\*|<<|>>|[{_RAISED}]+|{_SMILEY}
    |[\U0001f1e6-\U0001f1ff]{{2}}|\d\ufe0f?\u20e3"""
_PIECE = re.compile(
    rf"""(?:([A-Za-z]++(?=[ ,;!?]|\.?\Z|\.\s)(?!(?i:(?<=\bno)[ ]one|(?<=\bper)[ ]cent)\b))  # 1: most words, quickly
    |([,.](?!\S))  # 2: most marks, quickly
    |({_VERBATIM}
      |{_SYMBOL}
      |(?<=[\d)\u00b2\u00b3][ ])[-\u2013](?=[ ][\d($£€])|(?<=\b[a-z][ ])-(?=[ ](?:\d|[a-z]\b))  # a minus
      |(?<=\b[a-z])-(?=[a-z]\b)|(?<=\d)--(?=\d)|(?<!\S)!(?=\w)
      |(?:(?<=\b[A-Z])|(?<=\bAB)|(?<=\d))[-\u2013](?![\w-])|(?<![\w-])-(?=[$£€(])|(?<=\))-(?=[\d(]))  # 3: as written
    |((?i:no[ -]one|per[ ]cent|and/or|w/o(?:ut)?)\b|\b[wW]/(?!\w\b)|(?<=\w[ ])['\u2019](?:s|m|re|ve|ll|d)\b
      |(?:[A-Za-z]\.){{2,}}|[A-Za-z](?:\.[A-Za-z])+\b|[A-Za-z](?:\+\+|\#)(?!\w)|[$£€%&{_FRACTIONS}]
      |(?:(?<![\w.,)%+-])[-+\u2212]|(?<=\s)\u2013)?(?:\d+|(?<![\w.])(?=\.\d))(?:[.,:/]\d+)*
        (?:(?:(?i:st|nd|rd|th|k)|s)\b)?
      |(?<=\d)(?:[xXhm]|hr|min|ft|lb)(?=\d)|\b[a-z](?=-[a-z]\b(?!-))  # 10x20, 1h30m, x-y
      |{_LETTERS}(?:[-\u2010\u2011'\u2019\u02bc`\u00b4]{_LETTERS})*)  # 4: other words, and numbers
    |([,;:.!?()\[\]\u2014\u2026¡¿\u060c\u061f\u0964\u3001\u3002\uff01\uff0c\uff1a\uff1b\uff1f]
      |(?<!\S)[-\u2013]+(?=\s)|--+|\n(?![ \t]*[a-z]))  # 5: other marks. A wrapped line goes on in lower case.
    |(''|["'`\u00b4\u2018-\u201f«»\u2039\u203a\u300c-\u300f])  # 6: quotation marks
    |[-\u2010-\u2013]|(?<=[^\W_])_+(?=[^\W_])  # These only join words, but not the slash of mg/kg.
    |(?<={_LETTER}{{2}})/(?={_LETTER}{{3}})|(?<={_LETTER}{{3}})/(?={_LETTER}{{2}})
    |([^\s{_INVISIBLE}]{_EMOJI_MODIFIERS}(?:\u200d[^\w\s]{_EMOJI_MODIFIERS})*)  # 7: any other symbol
    )[ ]*+""",
    re.VERBOSE,
)
_COMMON, _COMMON_MARK, _AS_WRITTEN, _WORD, _MARK, _QUOTE = range(1, 7)
_IS_VERBATIM, _IS_SYMBOL = re.compile(_VERBATIM, re.VERBOSE), re.compile(_SYMBOL, re.VERBOSE)
_CAMEL_CASE = re.compile(
    r"(?:[a-z]{3,}|is|to|on|by|do)(?!OS$)(?:[A-Z]++[a-z]*+)+(?<![a-z][A-Z])|(?:[A-Z][a-z]++){3,}",
)
"""Only what is plainly code: not iPhone, macOS or PayPal."""
_CAMEL_PART = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_PLAIN_MARKS = str.maketrans(dict.fromkeys("\u2019\u02bc`\u00b4", "'") | dict.fromkeys("\u2010\u2011\u2013\u2212", "-"))
_CONTRACTION = re.compile(r"(.+?)(n't|'(?:s|m|re|ve|ll|d))", re.IGNORECASE | re.ASCII)
_ENDINGS = {"n't": "not", "'s": "'s", "'m": "am", "'re": "are", "'ve": "have", "'ll": "will", "'d": "would"}
_BEFORE_NOT = {"ca": "can", "wo": "will", "sha": "shall", "ai": "is"}
_RUN_TOGETHER = {"cannot": 3, "cant": 2, "wont": 2} | {
    f"{verb}nt": len(verb)
    for verb in "do does did is are was were has have had could would should must might need ai".split()
}
_SPELLED_OUT = {"$": "dollars", "£": "pounds", "€": "euros", "%": "percent", "&": "and"}
_SPELLED_OUT |= {"per cent": "percent", "no one": "nobody", "no-one": "nobody", "noone": "nobody"} | _ENDINGS
_SPELLED_OUT |= {"w/": "with", "w/o": "without", "w/out": "without"}
_IRREGULAR = {*_RUN_TOGETHER, *_SPELLED_OUT}
_TITLES = frozenset(["mr", "mrs", "ms", "dr", "st", "prof", "sen", "rep", "gov", "gen", "vs"])


def split(text: str) -> list[Piece]:
    """The words and symbols of a text.

    >>> [word for word, *_ in split("Ann's cat can\u2019t pay $1,000.50 * 2 w/o sendInvoice!")]
    ['Ann', "'s", 'cat', 'can', 'not', 'pay', 'dollars', '1,000.50', '*', '2', 'without', 'send', 'invoice']
    """
    pieces: list[Piece] = []
    mark, quoted = "", False
    for match in _PIECE.finditer(text):
        if not (kind := match.lastindex):
            continue
        word, start = match[kind], match.start()
        end = start + len(word)
        if kind == _COMMON and (word.islower() or word.istitle() or word.isupper()) and word.lower() not in _IRREGULAR:
            pieces.append((word, start, end, mark))
            mark = ""
            continue
        if kind in (_COMMON_MARK, _MARK):
            if word != "." or not pieces or pieces[-1][0].lower() not in _TITLES:
                mark += word
            continue
        if kind == _QUOTE:
            before = text[start - 1 : start]
            # After a number it is feet or inches, unless it closes a quotation or makes a plural: the 90's.
            if quoted or not before.isnumeric() or text[end : end + 1] == "s":
                quoted = not before.strip(" \t\n([=") and bool(text[end : end + 1].strip())
                continue
        if kind not in (_COMMON, _WORD):
            pieces.append((word, start, end, mark))
        elif not word.islower() and not word.istitle() and _CAMEL_CASE.fullmatch(word):
            for part in _CAMEL_PART.finditer(word):
                pieces.append((part[0].lower(), start + part.start(), start + part.end(), mark))
                mark = ""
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

    >>> words("a well-kept dog's (2) legs :D")
    ['a', 'well-kept', 'dog', 'legs']
    """
    return [word for word, *_ in split(text.replace("and/or", "and or")) if word[0].isalpha()]


def is_symbol(word: str) -> bool:
    """Whether a piece is an operator, an emoji, a smiley or the like."""
    if word[:1] in ("\u00ba", "\u2139") or not any(map(str.isalnum, word)):
        return True
    return not word.isalpha() and bool(_IS_SYMBOL.fullmatch(word))


def is_verbatim(word: str) -> bool:
    """Whether a piece is a URL, an address, a path, a file name, a flag or a phone number."""
    return not word.isalnum() and bool(_IS_VERBATIM.fullmatch(word))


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
