"""The fuzzy scales of a snapshot: which words lie on them, where, and in which senses."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from lexwalk.degrees import LEVELS, UNRATED, level
from lexwalk.errors import InputError, NotApplicableError
from lexwalk.relatedness.lexicon.lexicon import Lexicon
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.schema import GRADED_AS, IN_CATEGORY
from lexwalk.text.forms import fold


class Grade(NamedTuple):
    """A word's place on one scale."""

    lemma: str
    pos: str
    category: str
    value: float
    spread: float
    source: str
    synsets: tuple[int, ...]
    """The senses that it applies to."""
    share: float
    """How much of the word's use as this part of speech those senses are."""

    @property
    def word(self) -> str:
        return self.lemma.replace("_", " ")

    @property
    def is_rated(self) -> bool:
        return not self.source.startswith(UNRATED)


class Scales:
    """Get it with `snapshot.view(Scales)`. A word's class is always derived from its value."""

    def __init__(self, snapshot: Snapshot) -> None:
        graph, self._lexicon = snapshot.graph, snapshot.view(Lexicon)
        classes, placed = graph.nodes["FuzzyClass"], graph.table(IN_CATEGORY)
        self.categories: list[str] = list(graph.nodes["FuzzyCategory"]["name"])
        category_of = {row: self.categories[end] for row, end in zip(placed["start"], placed["end"], strict=True)}
        self._classes = {(category_of[row], int(classes["level"][row])): classes["name"][row] for row in category_of}
        self.grades: dict[str, list[Grade]] = defaultdict(list)
        """By lemma, the likeliest first."""
        self.compared: dict[str, list[Grade]] = defaultdict(list)
        """By comparative and superlative form."""
        edges = graph.table(GRADED_AS)
        columns = (edges[key] for key in ("start", "end", "value", "spread", "source", "senses"))
        for row, end, value, spread, source, senses in zip(*columns, strict=True):
            lemma, _, pos = self._lexicon.vocabulary.names[row].rpartition("#")
            if end in category_of and (applies := self._senses(lemma, pos, senses)):
                grade = Grade(lemma, pos, category_of[end], float(value), float(spread), source, *applies)
                self.grades[lemma].append(grade)
                if pos in "ar":
                    for form in {*graph.nodes["TokenPOS"]["forms"][row], *_comparisons(lemma)} - {lemma}:
                        self.compared[form].append(grade)
        self.grades, self.compared = _likeliest_first(self.grades), _likeliest_first(self.compared)

    def of(self, form: str) -> list[Grade]:
        """The grades of a folded word, or of the word that it is a comparative or superlative of."""
        return self.grades.get(form) or self.compared.get(form, [])

    def class_of(self, category: str, value: float) -> str:
        """The name of the class that holds a value."""
        return self._classes.get((category, level(value)), f"{category} {level(value):+}")

    def classes(self, category: str) -> list[str]:
        return [self.class_of(category, at / 2) for at in LEVELS]

    def scale(self, category: str) -> list[Grade]:
        """A category's words from lowest to highest."""
        on_it = (grade for grades in self.grades.values() for grade in grades if grade.category == category)
        return sorted(on_it, key=lambda grade: (grade.value, grade.lemma, grade.pos))

    def table(self, values: Sequence[Mapping[str, float]]) -> np.ndarray:
        """A row for each mapping and a column for each category, with NaN where there is no value."""
        table = np.full((len(values), len(self.categories)), np.nan)
        for row, each in enumerate(values):
            for category in each:
                table[row, self.categories.index(category)] = each[category]
        return table

    def category(self, name: Any) -> str:
        """Check the name of a category."""
        self.require()
        wanted = fold(name).removeprefix("level_of_") if isinstance(name, str) else None
        for category in self.categories:
            if fold(category) == wanted:
                return category
        raise InputError(f"There is no fuzzy category {name!r:.80}. Choose from {', '.join(self.categories)}.")

    def require(self) -> None:
        if not self.categories:
            raise NotApplicableError("This snapshot has no fuzzy ontology. `lexwalk load --replace` restores it.")

    def _senses(self, lemma: str, pos: str, named: list[str]) -> tuple[tuple[int, ...], float] | None:
        """The word's synsets among those named, and their share. None if it has none of them any more."""
        reading, names = self._lexicon.find(lemma, pos), self._lexicon.graph.nodes["Synset"]["name"]
        if reading is None:
            return (), 1.0
        senses = zip(reading.synsets, reading.weights, strict=True)
        kept = {synset: weight for synset, weight in senses if not named or names[synset] in named}
        return (tuple(kept), sum(kept.values())) if kept else None


def _comparisons(lemma: str) -> list[str]:
    """The regular comparative and superlative. WordNet lists those that double a letter.

    >>> _comparisons("tiny"), _comparisons("large")
    (['tinier', 'tiniest'], ['larger', 'largest'])
    """
    stem = re.sub(r"(?<![aeiou])y$", "i", lemma.removesuffix("e"))
    return [f"{stem}er", f"{stem}est"] if lemma.isalpha() else []


def _likeliest_first(grades: dict[str, list[Grade]]) -> dict[str, list[Grade]]:
    return {form: sorted(found, key=lambda grade: (grade.pos != "a", -grade.share)) for form, found in grades.items()}
