"""The words, sentences and passages that `search` reads. They depend on no graph, so an edit leaves an index valid."""

import math
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from Stemmer import Stemmer

from lexwalk.relatedness.reading.values.symbols import WITHOUT_MODIFIERS
from lexwalk.text.forms import fold
from lexwalk.text.tokeniser import split

PASSAGE = 300
"""The most words in a passage."""

_CACHED = 200_000
_CHUNK = re.compile(r"\S{1,200}")
_PART = re.compile(r"\d+(?:[.,:]\d+)+|[^\W_]+[+#]*")
_SENTENCE_END = re.compile(r"""(?<=[.!?;])(?<!\b[A-Za-z]\.)["')\]]*\s+|\n\s*\n|\n(?=[ \t]*[-*#|\d])""")

stem = lru_cache(_CACHED)(Stemmer("english", 0).stemWord)


class Word(NamedTuple):
    form: str
    start: int
    end: int


def words_of(text: str) -> list[str]:
    """The folded words and symbols of a text. Compounds, paths and addresses come apart.

    >>> words_of("The café's Wi-Fi isn't on 2.4 GHz: see setup.md")
    ['the', 'cafe', 'wi', 'fi', 'is', 'not', 'on', '2.4', 'ghz', 'see', 'setup', 'md']
    """
    return list(chain.from_iterable(map(_forms, _CHUNK.findall(text))))


def located_words(text: str) -> list[Word]:
    """The same words with their offsets. The parts of a compound all have those of the whole."""
    return [
        Word(form, chunk.start() + start, chunk.start() + end)
        for chunk in _CHUNK.finditer(text)
        for form, start, end in _located(chunk[0])
    ]


def stems_of(text: str) -> tuple[str, ...]:
    return tuple(map(stem, words_of(text)))


@lru_cache(_CACHED)
def lemma_stems(lemma: str) -> tuple[str, ...]:
    """As `stems_of`, but quicker, for a folded lemma of the graph."""
    return tuple(map(stem, _PART.findall(lemma.replace("'s", ""))))


def sentences(text: str) -> Iterator[tuple[int, int]]:
    """The start and end of each sentence, list item or table row."""
    start = 0
    for gap in _SENTENCE_END.finditer(text):
        yield start, gap.start() + len(gap[0].rstrip())
        start = gap.end()
    if start < len(text):
        yield start, len(text)


def passages(text: str) -> list[tuple[int, int]]:
    """The start and end of each passage. They are about equally long, and end with a sentence where one is near."""
    if len(text) <= 2 * PASSAGE or len(chunks := list(_CHUNK.finditer(text))) <= PASSAGE:
        return [(0, len(text))]
    sentence_ends, found, first = {end for _, end in sentences(text)}, [], 0
    while left := len(chunks) - first:
        size = math.ceil(left / math.ceil(left / PASSAGE))
        nearest = sorted(range(size // 2 + 1, min(left, PASSAGE) + 1), key=lambda count: abs(count - size))
        if size < left:
            size = next((count for count in nearest if chunks[first + count - 1].end() in sentence_ends), size)
        found.append((chunks[first].start(), chunks[first + size - 1].end()))
        first += size
    return found


@lru_cache(_CACHED)
def _forms(chunk: str) -> tuple[str, ...]:
    """Most of what stands between spaces recurs, so the tokeniser seldom runs."""
    return tuple(word.form for word in _located(chunk))


def _located(chunk: str) -> Iterator[Word]:
    for word, start, end, _ in split(chunk):
        if (form := fold(word).translate(WITHOUT_MODIFIERS)) and form != "'s":
            yield from (Word(part, start, end) for part in _PART.findall(form) or [form])
