"""The fuzzy scales of a snapshot: which words lie on them, where, and in which senses."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from lexwalk.degrees import ANSWER, LEVELS, PAPER_CLASSES, SURVEY_CLASSES, UNRATED, class_name, level, stored_classes
from lexwalk.errors import InputError, NotApplicableError
from lexwalk.relatedness.fuzzy.hedges import hedged
from lexwalk.relatedness.lexicon.lexicon import Lexicon
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.schema import GRADED_AS, IN_CATEGORY
from lexwalk.text.forms import fold, respelt_ending

_ATTITUDES = frozenset(["likelihood", "agreement", "satisfaction", "importance"])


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

    def under(self, modifiers: Sequence[str]) -> float:
        """Its value under hedges and negations."""
        return hedged(self.value, modifiers, is_attitude=self.category in _ATTITUDES) if modifiers else self.value


class Scales:
    """Get it with `snapshot.view(Scales)`. A word's class is always derived from its value."""

    def __init__(self, snapshot: Snapshot) -> None:
        graph, self._lexicon = snapshot.graph, snapshot.view(Lexicon)
        self._classes = {category: nodes for category, nodes in stored_classes(graph).items() if self._keeps(category)}
        self.categories: list[str] = list(self._classes)
        names, placed = graph.nodes["FuzzyCategory"]["name"], graph.table(IN_CATEGORY)
        category_of = {row: names[end] for row, end in zip(placed["start"], placed["end"], strict=True)}
        self.grades: dict[str, list[Grade]] = defaultdict(list)
        """By lemma, the likeliest first."""
        self.compared: dict[str, list[Grade]] = defaultdict(list)
        """By comparative and superlative form."""
        self.conjugated: dict[str, list[Grade]] = defaultdict(list)
        """By a verb's other forms."""
        edges = graph.table(GRADED_AS)
        columns = (edges[key] for key in ("start", "end", "value", "spread", "source", "senses"))
        for row, end, value, spread, source, senses in zip(*columns, strict=True):
            lemma, _, pos = self._lexicon.vocabulary.names[row].rpartition("#")
            if (
                end in category_of
                and self._keeps(category_of[end], source)
                and (applies := self._senses(lemma, pos, senses))
            ):
                grade = Grade(lemma, pos, category_of[end], float(value), float(spread), source, *applies)
                self.grades[lemma].append(grade)
                if pos != "n":
                    for form in {*graph.nodes["TokenPOS"]["forms"][row], *regular_forms(lemma, pos)} - {lemma}:
                        (self.conjugated if pos == "v" else self.compared)[form].append(grade)
        self.grades, self.compared = _likeliest_first(self.grades), _likeliest_first(self.compared)

    def of(self, form: str) -> list[Grade]:
        """The grades of a folded word, or of the word that it is a comparative or superlative of."""
        return self.grades.get(form) or self.compared.get(form, [])

    def class_of(self, category: str, value: float) -> str:
        """The name of the class that holds a value."""
        return class_name(category, self._classes.get(category, {}).get(level(value), f"{category} {level(value):+}"))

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

    def _keeps(self, category: str, source: str = "") -> bool:
        return True

    def _senses(self, lemma: str, pos: str, named: list[str]) -> tuple[tuple[int, ...], float] | None:
        """The word's synsets among those named, and their share. None if it has none of them any more."""
        reading, names = self._lexicon.find(lemma, pos), self._lexicon.graph.nodes["Synset"]["name"]
        if reading is None:
            return (), 1.0
        senses = zip(reading.synsets, reading.weights, strict=True)
        kept = {synset: weight for synset, weight in senses if not named or names[synset] in named}
        return (tuple(kept), sum(kept.values())) if kept else None


class PaperScales(Scales):
    """The six scales that FAST uses."""

    def _keeps(self, category: str, source: str = "") -> bool:
        return category in PAPER_CLASSES and source != ANSWER


def regular_forms(lemma: str, pos: str) -> list[str]:
    """A verb's third person and past, or else the comparative and superlative. WordNet lists the irregular ones.

    >>> regular_forms("tiny", "a"), regular_forms("agree", "v"), regular_forms("watch", "v")
    (['tinier', 'tiniest'], ['agrees', 'agreed'], ['watches', 'watched'])
    """
    stem = re.sub(r"(?<![aeiou])y$", "i", lemma.removesuffix("e"))
    present = respelt_ending(lemma + ("es" if lemma.endswith(("s", "x", "z", "ch", "sh")) else "s"))
    forms = [present, f"{stem}ed"] if pos == "v" else [f"{stem}er", f"{stem}est"]
    return forms if lemma.isalpha() else []


def _likeliest_first(grades: dict[str, list[Grade]]) -> dict[str, list[Grade]]:
    """The survey scales come last: alone, "high" is a size before it is a price."""
    late = {category: rank for rank, category in enumerate(SURVEY_CLASSES, 1)}

    def order(grade: Grade) -> tuple[int, bool, float]:
        return late.get(grade.category, 0), grade.pos != "a", -grade.share

    return {form: sorted(found, key=order) for form, found in grades.items()}
