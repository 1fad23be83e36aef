"""One pass over a collection of texts, which keeps counts and no text."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

import numpy as np
from scipy import sparse

from lexwalk.relatedness.learning.abbreviations import spelled_out
from lexwalk.relatedness.reading.function_words import KINDS
from lexwalk.relatedness.reading.reader import Reader, Token
from lexwalk.text.word_lists import STOP_WORDS

WINDOW = 6
"""Words are used together if they are at most this many content words apart."""

_AT_ONCE = 5_000
_MOST_PHRASES = 2_000_000
_WORD = re.compile(r"[^\W\d_][^\W_]{1,29}([-_][^\W\d_]+)*")
"""What can be a term. Addresses and long numbers, which may be private, cannot."""
_LONG_NUMBER = re.compile(r"\d{3}")
_JOINING_HYPHEN = re.compile(r"(?<=\w)-\w")
_HANDLE = re.compile(r"(?<![\w.+-])@\w+")


class Counts:
    """Each count is of texts, so one text that repeats a word teaches nothing."""

    def __init__(self, reader: Reader, texts: Iterable[str]) -> None:
        self.texts = self.words = 0
        self.rows: dict[str, int] = {}
        """The row of each lemma in `together`."""
        self.uses, self.mentions, self.as_noun = Counter[str](), Counter[str](), Counter[str]()
        self.phrases = Counter[tuple[str, ...]]()
        self.abbreviations = Counter[tuple[str, tuple[str, ...]]]()
        self.together: Any = sparse.csr_array((0, 0), dtype=np.int32)
        remaining = iter(texts)
        while some := list(islice(remaining, _AT_ONCE)):
            self._add_pairs([self._read(reader, text) for text in some])
            if len(self.phrases) > _MOST_PHRASES:
                self.phrases = Counter({phrase: count for phrase, count in self.phrases.items() if count > 1})

    def _read(self, reader: Reader, text: str) -> list[int]:
        sentence = reader.analyse(_HANDLE.sub(",", text))
        terms = sentence.terms()
        content = [term for term in terms if _is_content(term)]
        lemmas = [term.lemma for term in content]
        self.texts, self.words = self.texts + 1, self.words + len(terms)
        self.mentions.update(lemmas)
        self.uses.update(set(lemmas))
        self.as_noun.update(term.lemma for term in content if term.pos == "n")
        self.phrases.update(set(_noun_phrases(terms, sentence.text)))
        self.abbreviations.update(set(spelled_out(text)))
        return [self.rows.setdefault(lemma, len(self.rows)) for lemma in lemmas]

    def _add_pairs(self, texts: Sequence[list[int]]) -> None:
        words = np.array([row for text in texts for row in text], np.int64)
        owners, size = np.repeat(np.arange(len(texts)), list(map(len, texts))), len(self.rows)
        keys = []
        for gap in range(1, WINDOW + 1):
            a, b = words[:-gap], words[gap:]
            near = (owners[:-gap] == owners[gap:]) & (a != b)
            keys.append(((owners[gap:] * size + np.minimum(a, b)) * size + np.maximum(a, b))[near])
        low, high = np.divmod(np.unique(np.concatenate(keys)) % max(size * size, 1), max(size, 1))
        pairs = sparse.csr_array((np.ones(len(low), np.int32), (low, high)), (size, size))
        self.together.resize((size, size))
        self.together = self.together + pairs + pairs.T


def _is_content(term: Token) -> bool:
    is_grammar = not term.pos or term.lemma in STOP_WORDS or term.lemma in KINDS
    return not is_grammar and bool(_WORD.fullmatch(term.lemma)) and not _LONG_NUMBER.search(term.lemma)


def _noun_phrases(terms: Sequence[Token], text: str) -> Iterator[tuple[str, ...]]:
    """Each noun with the one or two modifiers before it, as they are written. None starts or ends inside a compound."""
    run: list[Token] = []
    for term in terms:
        modifies = _is_content(term) and (term.pos in "na" or term.tag in ("VBG", "VBN"))
        if term.mark.strip("-") or not modifies:
            run = []
        if modifies:
            run.append(term)
            if term.pos == "n" and not _JOINING_HYPHEN.match(text, term.end):
                for first in range(max(len(run) - 3, 0), len(run) - 1):
                    if not _JOINING_HYPHEN.match(text, run[first].start - 1):
                        yield *(each.form for each in run[first:-1]), term.lemma
