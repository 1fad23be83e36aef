"""The client's calls for a word's nearest words."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lexwalk.checks import number, whole
from lexwalk.errors import InputError
from lexwalk.graph import Graph
from lexwalk.relatedness.batch import Notice, Report
from lexwalk.relatedness.lexicon.foreign_words import ForeignWords
from lexwalk.relatedness.lexicon.lexicon import Word, part_of_speech
from lexwalk.relatedness.lexicon.readings import Reading, mix
from lexwalk.relatedness.lexicon.written_forms import is_notation, spellings_of
from lexwalk.relatedness.measures import MEASURES, Measure
from lexwalk.relatedness.scorer import Scorer
from lexwalk.relatedness.search.matrix import as_list, read_items
from lexwalk.service.client.base import Base
from lexwalk.service.notices import reporting, tell
from lexwalk.settings import PathLike
from lexwalk.text.languages import split_language

SYNONYM_SCORE = 0.5
"""The least `similar` score of a synonym, unless the caller gives another."""

_SOLR_MARKS = re.compile(r"[\\,=>#]")
_TOKEN = re.compile(r"[^\W_]+(?:(?<=[a-z])['.][a-z]+)*")
_STOP_WORDS = frozenset(
    "a an and are as at be but by for if in into is it no not of on or such that the their then there these they this "
    "to was will with".split()
)
"""Lucene's English list, which is also the default of Elasticsearch and OpenSearch."""


@dataclass(frozen=True)
class Neighbor:
    word: str
    score: float


@dataclass(frozen=True)
class Synonyms:
    """Each word that has synonyms, with them. As text, it is a Solr synonyms file.

    >>> print(Synonyms({"c#": [Neighbor("c sharp", 1.0)], "1,000": [Neighbor("thousand", 0.9)]}), end="")
    c\\# => c\\#, c sharp
    1\\,000 => 1\\,000, thousand
    """

    words: dict[str, list[Neighbor]]

    def __str__(self) -> str:
        # A one-way rule, since a list of equivalents would also join the synonyms of different senses to each other.
        rules = {
            word: [each.word for each in synonyms if _survives_analysis(each.word)]
            for word, synonyms in self.words.items()
            if _survives_analysis(word)
        }
        return "".join(
            f"{_escaped(word)} => {', '.join(map(_escaped, [word, *others]))}\n"
            for word, others in rules.items()
            if others
        )

    def save(self, path: PathLike) -> None:
        """Write the Solr file, whole or not at all."""
        from lexwalk.service.tables.out import opened

        try:
            with opened(Path(path)) as file:
                file.write(str(self))
        except OSError as error:
            raise InputError(f"Cannot write {path}: {error.strerror}. Check its folder and the free space.") from error


class NeighborCalls(Base):
    def neighbors(
        self,
        word: Word | Iterable[Word],
        k: int = 10,
        pos: str | None = None,
        measure: str | Measure = "related",
        *,
        vocabulary: Iterable[Word] | None = None,
        language: str = "en",
        min_score: float = 0,
        unfiltered: bool = False,
        offensive: bool = False,
        report: Report | None = None,
    ) -> list[Neighbor]:
        """The words closest to a word, or to a list of words taken together, best first.

        They come from all the words of `language`, or from `vocabulary`. Unknown words in a list or a vocabulary are
        skipped and reported; for `report`, the vocabulary is numbered on from the query. Unless `unfiltered` is set,
        obscure words, people's names and repeats give way to familiar words that are about as close. Slurs and
        obscenities are left out, unless `offensive` is set or the query is itself one.
        """
        from lexwalk.relatedness.words.neighbors import Finder

        k, least, pos = _checked(k, min_score, pos, offensive=offensive, unfiltered=unfiltered)
        chosen = Measure.of(measure, "word")
        if chosen.entry.neighbors == "none":
            raise InputError(f"{chosen.name} has no neighbours. To score a word against a list of words, use `matrix`.")
        if vocabulary is None and chosen.entry.neighbors == "vocabulary":
            able = " and ".join(name for name, entry in MEASURES.items() if entry.neighbors == "all words")
            raise InputError(f"Only {able} search all words. For {chosen.name}, give a vocabulary to search.")
        scorer = self._scorer(measure, "word")
        other_language = scorer.snapshot.view(ForeignWords).language(language)
        if other_language and vocabulary is not None:
            raise InputError(f"Give a language or a vocabulary. In a vocabulary, write WORD@{other_language.code}.")
        if isinstance(word, str | bytes | Mapping | Reading) or not isinstance(word, Iterable):
            given, own = [word], [scorer.prepare(word)]
            if own[0].note:
                (report or tell)(Notice(0, own[0].note, True))
        else:
            own = _read_all(scorer, given := as_list(word, "words"), report, "word")
        query = own[0] if len(own) == 1 else mix(" + ".join(each.text for each in own), [(each, 1) for each in own])
        finder = Finder(scorer, _vocabulary(scorer, vocabulary, report, len(given)), pos, other_language)
        found = finder.nearest(query, own, k, least, offensive=offensive, unfiltered=unfiltered)
        return [Neighbor(*each) for each in found]

    def synonyms(
        self,
        words: Iterable[Word],
        k: int = 10,
        pos: str | None = None,
        *,
        vocabulary: Iterable[Word] | None = None,
        min_score: float = SYNONYM_SCORE,
        offensive: bool = False,
        report: Report | None = None,
    ) -> Synonyms:
        """For each word, the `similar` neighbours that share a likely sense or degree: no antonyms or mere siblings."""
        from lexwalk.relatedness.words.synonyms import SynonymFinder

        k, least, pos = _checked(k, min_score, pos, offensive=offensive)
        given, scorer = as_list(words, "words"), self._scorer("similar")
        queries = _read_all(scorer, given, report, "word")
        finder = SynonymFinder(scorer.snapshot, _vocabulary(scorer, vocabulary, report, len(given)), pos)
        merged: dict[str, dict[str, float]] = {}
        for query in queries:
            merged.setdefault(_written(scorer.snapshot.graph, query), {}).update(finder.of(query, k, least, offensive))
        return Synonyms({word: [Neighbor(*each) for each in found.items()] for word, found in merged.items() if found})


def _written(graph: Graph, word: Reading) -> str:
    """The word as a text would have it, with no part of speech or sense. Its language stays."""
    if word.foreign and (tagged := split_language(word.text)):
        return f"{tagged[0].partition('#')[0].replace('_', ' ')}@{word.foreign.rpartition('@')[2]}"
    is_plain = word.is_spelling and not is_notation(word.text)
    return word.text.replace("_", " ").strip() if is_plain else min(spellings_of(graph, word))


def _checked(k: Any, min_score: Any, pos: Any, **flags: Any) -> tuple[int, float, str | None]:
    for name, flag in flags.items():
        if not isinstance(flag, bool):
            raise InputError(f"{name} is True or False, not {flag!r:.80}.")
    return whole("k", k), number("min_score", min_score), None if pos is None else part_of_speech(pos)


def _read_all(
    scorer: Scorer[Reading], words: list[Any], report: Report | None, unit: str, first: int = 0
) -> list[Reading]:
    """The distinct words that can be read. The others are reported."""
    if not words:
        raise InputError(f"There is no {unit}. Give at least one.")
    with reporting(report, unit=unit, first=-first) as told:
        items = read_items(scorer, words, told, first)
    if not items.prepared:
        raise InputError(f"No {unit} could be read. The first: {items.message(items.places[0])}")
    distinct: dict[str, Reading] = {}
    for reading in items.prepared:
        distinct.setdefault(reading.text.strip().lower(), reading)
    return list(distinct.values())


def _vocabulary(scorer: Scorer[Reading], words: Any, report: Report | None, first: int) -> list[Reading] | None:
    return None if words is None else _read_all(scorer, as_list(words, "words"), report, "vocabulary word", first)


def _survives_analysis(term: str) -> bool:
    """Lucene rejects a whole file if its tokenizer and stop filter remove a term, or a word inside one."""
    tokens = _TOKEN.findall(_untagged(term).lower())
    return bool(tokens) and _STOP_WORDS.isdisjoint(tokens)


def _escaped(word: str) -> str:
    return _SOLR_MARKS.sub(r"\\\g<0>", " ".join(_untagged(word).split()))


def _untagged(word: str) -> str:
    return tagged[0] if (tagged := split_language(word)) else word
