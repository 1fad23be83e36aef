"""Texts as the classifier sees them: a vector for each text and each word, and the text's fuzzy words."""

import hashlib
import math
import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from scipy import sparse

from lexwalk.relatedness.lexicon.frequencies import frequencies
from lexwalk.relatedness.reading.degrees import Degree, DegreeReader
from lexwalk.relatedness.reading.negation import negations
from lexwalk.relatedness.reading.reader import Reader, Token
from lexwalk.relatedness.search.expansion import Expander
from lexwalk.relatedness.search.typos import corrected
from lexwalk.relatedness.search.words import stem
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.schema import relation

if TYPE_CHECKING:
    from lexwalk.relatedness.search.measure import Search

LONGEST_TEXT = 1_000_000

_WIDTH = 256
_CACHED_WORDS = 50_000
_LENGTH_POWER = 0.7
"""The table gives telling words longer vectors. This evens them out a little."""
_LEMMA, _RELATED, _RARE_RELATED = 0.25, 0.7, 3.0
"""What a word's vector takes from its lemma, and from its neighbours in the graph if it is common, or rare."""
_RARE = 2e-7
_USAGE = 1.6
"""Usage links say what a word is about, which counts for more here than in a search."""
_STEMS, _TAGS, _GRADES = 0.05, 0.1, 0.5
"""Beside the words' vectors, which weigh 1: the weight of shared stems, of shared tags, and of fuzzy values."""
_NOT = "not"


class Term(NamedTuple):
    form: str
    lemma: str
    negated: bool = False


class Parsed(NamedTuple):
    text: str
    terms: list[Term]
    """One for each token, and then one for each phrase."""
    tokens: list[Token]
    degrees: list[Degree]


@dataclass(frozen=True)
class Features:
    parsed: list[Parsed]
    views: list[np.ndarray]
    """A unit row for each text: from its words, and under `search-hybrid` also from the sentence model."""
    weights: sparse.csr_array
    """Of each word in each text."""
    words: np.ndarray
    """A unit row for each word."""

    def take(self, rows: np.ndarray) -> "Features":
        parsed = [self.parsed[row] for row in rows.tolist()]
        return replace(self, parsed=parsed, views=[view[rows] for view in self.views], weights=self.weights[rows])


class Featurizer:
    def __init__(self, search: "Search") -> None:
        self.snapshot, self._table, self._embedder = search.snapshot, search.table, search.embedder
        self._reader, self._degrees = self.snapshot.view(Reader), self.snapshot.view(DegreeReader)
        self._frequencies, self._opposites = self.snapshot.view(frequencies), self.snapshot.view(_opposites)
        self._usage = _USAGE * search.usage
        self.vector = lru_cache(_CACHED_WORDS)(self._vector)

    def parse(self, text: Any, known: Collection[str] | None = None) -> Parsed:
        """Raises InputError for a text with no words. Given the examples' words as `known`, typos are mended."""
        sentence = self._reader.read(text, LONGEST_TEXT)
        if known is not None:
            mended = [(token, self._mended(token, known)) for token in sentence.tokens if token.form not in known]
            for token, form in reversed(mended):
                if form != token.form:
                    text = text[: token.start] + form + text[token.end :]
            sentence = sentence if text == sentence.text else self._reader.analyse(text)
        tokens = sentence.tokens
        terms = [Term(token.form, token.lemma) for token in tokens]
        for negation in negations(tokens, [token.tag for token in tokens]):
            focus = tokens[negation.focus]
            if opposite := self._opposite(focus):  # "not happy" is read as "unhappy".
                terms[negation.at], terms[negation.focus] = Term("", ""), Term(opposite, opposite)
            else:
                terms[negation.at] = Term(tokens[negation.at].form, _NOT)
                terms[negation.focus] = Term(focus.form, focus.lemma, negated=True)
        terms += [Term(phrase.lemma, phrase.lemma) for phrase in sentence.phrases]
        return Parsed(text, terms, tokens, self._degrees.read(tokens))

    def features(self, parsed: list[Parsed]) -> Features:
        terms, counts = _bags([each.terms for each in parsed])
        vectors = np.array([self.vector(term.form, term.lemma) for term in terms])
        lengths = np.linalg.norm(vectors, axis=1)
        stems = np.array([_hashed(f"{_NOT} " * term.negated + stem(term.lemma)) for term in terms])
        tags, tagged = _bags([[token.tag for token in each.tokens] for each in parsed])
        # Opposite values on a scale point opposite ways, though the table puts "fast" close to "slow".
        grades = np.zeros((len(parsed), _WIDTH), np.float32)
        for row, each in enumerate(parsed):
            for degree in each.degrees:
                grades[row] += degree.value * _hashed(f"scale {degree.category}") / math.sqrt(len(each.tokens))
        meaning = unit_rows(counts @ vectors) + math.sqrt(_GRADES) * grades
        spelling = math.sqrt(_STEMS) * unit_rows(counts @ (stems * np.sqrt(lengths)[:, None]))
        grammar = math.sqrt(_TAGS) * unit_rows(tagged @ np.array([_hashed(f"tag {tag}") for tag in tags]))
        views = [unit_rows(np.hstack([meaning, spelling + grammar]))]
        if self._embedder:
            views.append(self._embedder.embed([each.text for each in parsed]))
        weights = sparse.csr_array(counts @ sparse.diags_array(lengths**_LENGTH_POWER))
        return Features(parsed, views, weights, unit_rows(vectors))

    def _vector(self, form: str, lemma: str) -> np.ndarray:
        """A word's own vector, drawn towards its neighbours in the graph: the more so, the rarer it is."""
        if not form:
            return np.zeros(_WIDTH, np.float32)
        related = self.snapshot.view(Expander).related(form, self._usage)
        own, base, *others = self._plain_vectors([form, lemma, *related])
        vector = own + _LEMMA * base
        length = _length(vector) ** _LENGTH_POWER * (0.3 if "_" in form else 1)
        vector /= _length(vector)
        if related:
            rarity = _RARE / (_RARE + self._frequencies.get(form, 0))
            strengths = np.array(list(related.values()), np.float32)
            neighbours = strengths**2 @ unit_rows(np.array(others))
            vector += (_RELATED + _RARE_RELATED * rarity) * strengths.max() * neighbours / _length(neighbours)
        return vector * (length / _length(vector))

    def _plain_vectors(self, phrases: Sequence[str]) -> Iterator[np.ndarray]:
        for phrase in phrases:
            words = re.split("[_ ]", phrase)
            if self._table and (pieces := [piece for word in words for piece in self._table.pieces(word)]):
                yield self._table.vectors[pieces].sum(axis=0)
            else:  # Only equal stems are then alike, and a rare word counts for more.
                rarities = [-math.log(self._frequencies.get(word, 1e-6)) for word in words]
                yield np.array(rarities, np.float32) ** 2 / 10 @ [_hashed(stem(word)) for word in words]

    def _mended(self, token: Token, known: Collection[str]) -> str:
        is_plain = token.text.isalpha() and token.text.lower() == token.form
        return corrected(self.snapshot, token.form, known) if is_plain else token.form

    def _opposite(self, token: Token) -> str | None:
        """The antonym of an adjective or adverb, in its usual sense."""
        if token.pos not in ("a", "r") or not token.reading:
            return None
        return self._opposites.get(token.reading.synsets[int(np.argmax(token.reading.weights))])


def _opposites(snapshot: Snapshot) -> dict[int, str]:
    """For each synset, a word that is opposite to it or to the adjective that it is similar to."""
    antonyms, similar = (snapshot.graph.table(relation(type)) for type in ("ANTONYM", "SIMILAR_TO"))
    found = []
    for start, end in (("start", "end"), ("end", "start")):
        columns = antonyms[start].tolist(), antonyms[f"{start}_words"], antonyms[f"{end}_words"]
        found += [(synset, (own[0], other[0])) for synset, own, other in zip(*columns, strict=True) if own and other]
    # Of several antonyms, the one that is opposite in most senses is kept: "early" for "late", and not "middle".
    senses = Counter(pair for _, pair in found)
    direct = {synset: pair[1].lower() for synset, pair in sorted(found, key=lambda each: senses[each[1]])}
    pairs = list(zip(similar["start"].tolist(), similar["end"].tolist(), strict=True))
    pairs += [(end, start) for start, end in pairs]
    return {start: direct[end] for start, end in pairs if end in direct} | direct


def _bags(lists: Sequence[Sequence[Any]]) -> tuple[list[Any], sparse.csr_array]:
    """The distinct items, and a row for each list with 1 for those that it has."""
    numbers: dict[Any, int] = {}
    rows = [[numbers.setdefault(item, len(numbers)) for item in dict.fromkeys(each)] for each in lists]
    columns, starts = [number for row in rows for number in row], np.cumsum([0, *map(len, rows)])
    return list(numbers), sparse.csr_array((np.ones(len(columns), np.float32), columns, starts))


@lru_cache(_CACHED_WORDS)
def _hashed(name: str) -> np.ndarray:
    """A fixed unit vector of random signs. Those of different names are nearly orthogonal."""
    digest = hashlib.shake_128(name.encode(errors="replace")).digest(_WIDTH // 8)
    return (np.unpackbits(np.frombuffer(digest, np.uint8)).astype(np.float32) * 2 - 1) / math.sqrt(_WIDTH)


def _length(vector: np.ndarray) -> float:
    return math.sqrt(vector @ vector) or 1


def unit_rows(vectors: np.ndarray) -> np.ndarray:
    """A row of zeros stays as it is."""
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
