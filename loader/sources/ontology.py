"""The fuzzy ontology: the words of ontology.tsv and survey_scales.tsv, placed on the senses of a wordnet."""

import csv
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from importlib.resources import files
from statistics import fmean
from typing import NamedTuple

import numpy as np

from lexwalk.degrees import (
    CLASSES,
    LEVELS,
    PAPER_CLASSES,
    SURVEY_CLASSES,
    TREE,
    UNRATED,
    class_node,
    level,
    stored_classes,
)
from lexwalk.graph import Graph, GraphBuilder
from lexwalk.schema import GRADED_AS, IN_CATEGORY, PARTS_OF_SPEECH, SENSE, SUBSUMES, relation
from lexwalk.text.forms import Morphology, fold

SURVEY_TABLE = "survey_scales.tsv"

_HEADS = {
    "size": ["large%3:00:00::", "small%3:00:00::"],
    "temperature": ["hot%3:00:01::", "cold%3:00:01::", "warm%3:00:01::", "cool%3:00:01::"],
    "goodness": ["good%3:00:01::", "bad%3:00:00::"],
    "frequency": ["frequent%3:00:00::", "infrequent%3:00:00::"],
    "age": ["old%3:00:01::", "old%3:00:02::", "young%3:00:00::", "new%3:00:00::"],
}
"""The senses whose satellites lie on the scale too."""

_LEAST_SHARE = 0.75
"""An unrated word joins a scale only if this much of its use is on it."""
_SYNONYM_SPREAD, _SATELLITE_SPREAD = 0.2, 0.3


class Row(NamedTuple):
    category: str
    word: str
    pos: str
    value: float
    spread: float
    source: str
    senses: list[str]

    @property
    def name(self) -> str:
        return f"{self.word}#{self.pos}"


def rated_words(table: str = "ontology.tsv") -> list[Row]:
    """The rows of a table. Their senses are sense keys, which last from one version of WordNet to the next."""
    with files(__package__).joinpath(table).open(encoding="utf-8") as file:
        return [
            Row(category, fold(word), pos, float(value), float(spread), source, senses.split())
            for category, word, pos, value, spread, source, senses in (
                row.values() for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE, restval="")
            )
        ]


def ontology(graph: Graph) -> Graph:
    """All the shipped scales, and the words that they grade, to be joined to a wordnet with `graph.union`.

    An edge's `senses` are names of the graph's synsets, and an empty list means every sense, as where the wordnet
    has none of a row's keys. Words that it lacks, such as "hardly ever", are added only if it has most of the others.
    """
    builder, wordnet = GraphBuilder(), _Senses(graph)
    tokens, rows = set(graph.nodes["Token"]["name"]), _placed(wordnet, rated_words())
    rows += _unrated(wordnet, list(rows))
    for row in rows:
        if row.word in tokens:  # Otherwise it gets no Token, since a walk from it would reach no sense.
            builder.word(row.word, row.pos)
    _add_scales(builder, CLASSES, CLASSES, [*rows, *_placed(wordnet, rated_words(SURVEY_TABLE))])
    return builder.build()


def survey_scales(graph: Graph) -> Graph:
    """What `ontology` gives beyond a graph of format 3 or less: the scales of surveys, and a few survey answers.

    Its nodes are the new ones and the ends of its edges, and the graph has none of its edges. What the user made
    stays: a scale of the same name, a word's value, and a word of their own, which must remain removable.
    """
    builder, wordnet, stored = GraphBuilder(), _Senses(graph), stored_classes(graph)
    taken = set(graph.nodes["FuzzyClass"]["name"])
    new = {
        category: [class_node(category, name) if name in taken else name for name in names]
        for category, names in SURVEY_CLASSES.items()
        if category not in stored
    }
    classes = {category: names for category, names in PAPER_CLASSES.items() if taken.issuperset(names)} | new
    # A row with no keys is for a word that WordNet lacks. If the graph has it, the user put it there.
    listed, shipped = rated_words(SURVEY_TABLE), {row.name for row in rated_words()}
    own = {row.name for row in listed if not row.senses and row.name in wordnet.rows} - shipped
    edges, words, ends = graph.table(GRADED_AS), graph.nodes["TokenPOS"]["name"], graph.nodes["FuzzyClass"]["name"]
    graded = {(words[start], ends[end]) for start, end in zip(edges["start"], edges["end"], strict=True)}
    rows = [
        row
        for row in _placed(wordnet, listed)
        if row.category in classes and row.name not in own
        if graded.isdisjoint((row.name, end) for end in classes[row.category])
    ]
    _add_scales(builder, classes, new, rows)
    return builder.build()


def _placed(wordnet: "_Senses", rows: list[Row]) -> list[Row]:
    """The rows with the wordnet's synsets for their keys."""
    known = [row for row in rows if row.name in wordnet.rows]
    return [
        row._replace(senses=wordnet.keyed(row.name, row.senses))
        for row in (rows if 2 * len(known) > len(rows) else known)
    ]


def _add_scales(
    builder: GraphBuilder, classes: Mapping[str, Sequence[str]], new: Iterable[str], rows: list[Row]
) -> None:
    """The trees of the `new` categories, and an edge for each row."""
    for category in new:
        builder.node("FuzzyCategory", category)
        for at, name in zip(LEVELS, classes[category], strict=True):
            builder.node("FuzzyClass", name, level=at)
            builder.edge(IN_CATEGORY, name, category)
        for parent, child in TREE:
            builder.edge(SUBSUMES, classes[category][parent], classes[category][child])
    for row in rows:
        end = classes[row.category][LEVELS.index(level(row.value))]
        builder.node("TokenPOS", row.name, lemma=row.word, pos=row.pos)
        builder.node("FuzzyClass", end, level=level(row.value))
        builder.edge(GRADED_AS, row.name, end, value=row.value, spread=row.spread, source=row.source, senses=row.senses)


class _Senses:
    """The senses of a wordnet's words, with synsets by name."""

    def __init__(self, graph: Graph) -> None:
        self._graph, self._table = graph, graph.table(SENSE)
        self._words, self._synsets = list(graph.nodes["TokenPOS"]["name"]), list(graph.nodes["Synset"]["name"])
        self.rows = {name: row for row, name in enumerate(self._words)}
        self._synset_rows = {name: row for row, name in enumerate(self._synsets)}
        self._first = np.searchsorted(self._table["start"], np.arange(len(self._words) + 1))

    def edges(self, word: str) -> range:
        row = self.rows.get(word)
        return range(0) if row is None else range(self._first[row], self._first[row + 1])

    def synset(self, edge: int) -> str:
        return self._synsets[self._table["end"][edge]]

    def keyed(self, word: str, keys: list[str]) -> list[str]:
        """The synsets of those keys that the wordnet has."""
        return [self.synset(edge) for edge in self.edges(word) if self._table["key"][edge] in keys]

    def words(self, synset: str) -> list[str]:
        nodes, row = self._graph.nodes["Synset"], self._synset_rows[synset]
        return [f"{fold(lemma)}#{nodes['pos'][row]}" for lemma in nodes["lemmas"][row]]

    def satellites(self, head: str) -> list[str]:
        table, row = self._graph.table(relation("SIMILAR_TO")), self._synset_rows[head]
        others = (*table["end"][table["start"] == row], *table["start"][table["end"] == row])
        return [self._synsets[other] for other in others]

    def share(self, word: str, synsets: list[str]) -> float:
        """How much of a word's use, in any part of speech, these synsets are."""
        edges = [edge for pos in PARTS_OF_SPEECH for edge in self.edges(f"{word[:-2]}#{pos}")]
        weights = [(self._table["weight"][edge], self.synset(edge) in synsets) for edge in edges]
        return sum(weight for weight, wanted in weights if wanted) / (sum(weight for weight, _ in weights) or 1)


def _unrated(wordnet: _Senses, rated: list[Row]) -> Iterator[Row]:
    """Adjectives and adverbs that share a synset with a rated word, or are satellites of a scale's head."""
    morphology = Morphology({row.name for row in rated}, {})
    for category, heads in _HEADS.items():
        own = [row for row in rated if row.category == category]
        graded = _graded_synsets(wordnet, own, heads)
        senses = defaultdict(list)
        for synset in graded:
            for word in wordnet.words(synset):
                senses[word].append(synset)
        for word in sorted(senses.keys() - {row.name for row in own}):
            compared = morphology.bases(word[:-2], "a")  # "bigger" is read from "big"
            if not compared and wordnet.share(word, senses[word]) >= _LEAST_SHARE:
                value, spread, source = graded[max(senses[word], key=lambda synset: wordnet.share(word, [synset]))]
                yield Row(category, word[:-2], word[-1], value, spread, source, senses[word])


def _graded_synsets(wordnet: _Senses, rated: list[Row], heads: list[str]) -> dict[str, tuple[float, float, str]]:
    members = defaultdict(list)
    for row in rated:
        for synset in row.senses if row.pos in "ar" else ():
            members[synset].append(row)
    graded = {
        synset: (
            round(fmean(row.value for row in rows), 3),
            _SYNONYM_SPREAD,
            f"{UNRATED}: a WordNet synonym of {', '.join(row.word.replace('_', ' ') for row in rows)}",
        )
        for synset, rows in members.items()
    }
    for key in heads:
        word = key.partition("%")[0]
        for head in graded.keys() & wordnet.keyed(f"{word}#a", [key]):
            for satellite in wordnet.satellites(head):
                graded.setdefault(
                    satellite, (graded[head][0], _SATELLITE_SPREAD, f"{UNRATED}: a WordNet satellite of {word}")
                )
    return graded
