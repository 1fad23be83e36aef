"""The fuzzy scales that rows place words on: those that the graph has, and the user's own, which the rows make."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from difflib import get_close_matches
from typing import Any

from lexwalk.degrees import LEVELS, TREE, class_name, class_node, level, stored_classes
from lexwalk.errors import InputError
from lexwalk.loader.edits.additions import Target
from lexwalk.loader.edits.claims import Element
from lexwalk.loader.edits.term_rows import SOURCE_KINDS, Term
from lexwalk.loader.sources.reports import Notes
from lexwalk.schema import IN_CATEGORY, SUBSUMES
from lexwalk.text.forms import fold

PLAIN_CLASSES = ("very low", "low", "medium", "high", "very high")
"""Of a new scale whose rows name none."""


class PlannedScales:
    """Each source with a word on a user's scale claims the scale too, so it lasts until the last of them goes."""

    def __init__(self, target: Target, terms: Sequence[Term], sources: set[str], notes: Notes) -> None:
        self._held, self._sources, self._notes = target.held, sources, notes
        self._stored = stored_classes(target.graph)
        self._names = {fold(category): category for category in self._stored}
        self._planned: dict[str, dict[int, str]] = {}
        self._values: dict[str, set[float]] = defaultdict(set)
        self._asked: dict[str, set[tuple[str, ...]]] = defaultdict(set)
        for term in terms:
            for category, value in term.values.items():
                self._values[self._name(category)].add(value)
                self._asked[self._name(category)].update([term.classes] if term.classes else [])

    def classes(self, category: str) -> Collection[str]:
        """The names of a scale's FuzzyClass nodes."""
        return self._levels(category).values()

    def class_for(self, category: str, value: float) -> str:
        levels = self._levels(category)
        return levels[min(levels, key=lambda at: abs(at - level(value)))]

    def tree(self, category: str) -> Iterator[tuple[Element, dict[str, Any]]]:
        """The nodes and edges to claim for a scale. One that was shipped, or made in Cypher, has none."""
        category, nodes = self._name(category), list(self.classes(category))
        if category in self._stored and not self._claimants(category):
            return
        yield Element("FuzzyCategory", (category,)), {}
        for at, node in zip(LEVELS, nodes, strict=True):
            yield Element("FuzzyClass", (node,)), {"level": at}
            yield Element(IN_CATEGORY, (node, category)), {}
        for parent, child in TREE:
            yield Element(SUBSUMES, (nodes[parent], nodes[child])), {}

    def _name(self, category: str) -> str:
        """One spelling for each scale: the graph's, or else the first in the rows."""
        return self._names.setdefault(fold(category), category)

    def _claimants(self, category: str) -> set[str]:
        return set(self._held.get(Element("FuzzyCategory", (category,)), ()))

    def _levels(self, category: str) -> dict[int, str]:
        category = self._name(category)
        if category not in self._planned:
            self._planned[category] = dict(sorted(self._plan(category).items()))
        return self._planned[category]

    def _plan(self, category: str) -> dict[int, str]:
        stored, asked = self._stored.get(category), self._asked[category]
        if len(asked) > 1:
            raise InputError(f"The rows name the classes of {category!r} in two ways. Name them in one row only.")
        if stored == {}:
            raise InputError(f"The scale {category!r} has no FuzzyClass nodes. Delete its FuzzyCategory node first.")
        if not asked and stored:
            return stored
        classes = next(iter(asked)) if asked else self._plain_classes(category)
        if category in SOURCE_KINDS:
            raise InputError(f"A scale cannot be called {category!r}. Choose another name.")
        if stored:
            present = tuple(class_name(category, stored[at]) for at in sorted(stored))
            if present == classes:
                return stored
            self._check_renaming(category, present)
        return {at: class_node(category, name) for at, name in zip(LEVELS, classes, strict=True)}

    def _plain_classes(self, category: str) -> tuple[str, ...]:
        """Rows that name no classes make a scale, unless its name looks like a slip."""
        close = get_close_matches(category, list(self._stored), 1, 0.75)
        if close or len(self._values[category]) < 2:
            choice = f"Did you mean {close[0]!r}?" if close else f"Choose from {', '.join(self._stored) or 'none'}."
            raise InputError(
                f"{category!r} is not a fuzzy category. {choice} To make a new scale, name its five classes in a "
                "column `classes`, or use `lexwalk add-scale`."
            )
        self._notes.add(f"{category!r} is a new scale, with the classes {', '.join(PLAIN_CLASSES)}.")
        return PLAIN_CLASSES

    def _check_renaming(self, category: str, present: tuple[str, ...]) -> None:
        has, claimants = f"The scale {category!r} has the classes {', '.join(present)}", self._claimants(category)
        if not claimants:
            raise InputError(f"{has}. Give yours another name, or leave out the classes to set values on this one.")
        if others := claimants - self._sources:
            raise InputError(f"{has}, which the source {min(others)!r} uses. Keep them, or remove that source first.")
