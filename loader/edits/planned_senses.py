"""What words mean while terms are being added: their senses in the base graph, and those planned so far."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, Protocol

import numpy as np

from lexwalk.errors import InputError
from lexwalk.graph import Graph
from lexwalk.loader.edits.base_graph import BaseGraph
from lexwalk.loader.edits.labels import singular
from lexwalk.schema import PARTS_OF_SPEECH
from lexwalk.text.forms import fold

Meaning = dict[str, float]
"""Synsets by name, with their weights."""


class Reader(Protocol):
    """What needs the snapshot's own ways of reading a word."""

    def synset(self, text: str) -> str | None:
        """The synset that a notation such as `mule#n#2` names. None for a plain word."""

    def lemmas(self, form: str, pos: str) -> list[str]:
        """The lemmas that a folded form is an inflection or another spelling of."""

    def bases(self, form: str, pos: str) -> list[str]:
        """Those of them that it is an inflection of."""

    def closest(self, candidates: Sequence[str], hints: Meaning) -> str:
        """The synset that is most related to the hints."""

    def cosines(self, graph: Graph, senses: Sequence[str], words: Sequence[str], coarseness: float) -> np.ndarray:
        """The cosine of the walks from `senses[i]` and from the folded `words[i]`, in a part of the graph."""

    def unknown(self, text: str) -> InputError: ...


class PlannedSenses:
    def __init__(self, base: BaseGraph, reader: Reader) -> None:
        self._base, self._reader = base, reader
        self.synsets: dict[str, dict[str, Any]] = {}
        """The properties of each planned synset."""
        self.senses: dict[str, Meaning] = defaultdict(dict)
        """By TokenPOS."""
        self.pins: dict[str, dict[tuple[str, str], float]] = defaultdict(dict)
        """For a folded word, the weight of each pin, by source and synset."""

    def look_up(self, text: str, pos: str | None) -> Meaning:
        """The senses of a word that a row refers to, in the given part of speech if it has that."""
        if tagged := len(text) > 2 and text[-2] == "#" and text[-1] in PARTS_OF_SPEECH:
            text, pos = text[:-2], text[-1]
        found = self.named(text) or self.meaning(text, pos) or self.inflected(text, pos)
        if not (found := found or ({} if tagged else self.meaning(text, None) or self.inflected(text, None))):
            raise self._reader.unknown(f"{text}#{pos}" if tagged else text)
        return found

    def named(self, text: str) -> Meaning:
        name = fold(text) if fold(text) in self.synsets else self._reader.synset(text)
        if name and not (name in self.synsets or self._base.has("Synset", name)):
            raise InputError(f"{text} came from a row that is no longer there. Put it back, or name another sense.")
        return {name: 1.0} if name else {}

    def meaning(self, text: str, pos: str | None, *, pinned: bool = True) -> Meaning:
        words = [f"{fold(text)}#{each}" for each in pos or PARTS_OF_SPEECH]
        senses = {
            name: weight
            for word in words
            for name, weight in (self._base.senses(word) | self.senses.get(word, {})).items()
        }
        return (self.pinned(fold(text), pos) if pinned else {}) or senses

    def pinned(self, form: str, pos: str | None) -> Meaning:
        planned = {
            name: weight for (_, name), weight in self.pins.get(form, {}).items() if pos in (None, self.pos(name))
        }
        return planned or {
            name: weight
            for each in pos or PARTS_OF_SPEECH
            for name, weight in self._base.pins(f"{form}#{each}").items()
        }

    def inflected(self, text: str, pos: str | None) -> Meaning:
        lemmas = ((lemma, each) for each in pos or PARTS_OF_SPEECH for lemma in self._reader.lemmas(fold(text), each))
        return {name: weight for lemma, each in lemmas for name, weight in self.meaning(lemma, each).items()}

    def singular(self, name: str) -> str:
        """The name with its head noun in the singular."""

        def is_noun(form: str) -> bool:
            return self._base.has("TokenPOS", f"{form}#n", unclaimed=True)

        return singular(name, lambda form: list(filter(is_noun, self._reader.bases(form, "n"))), is_noun)

    def described(self, name: str) -> str:
        return f"{name} ({self._synset(name, 'definition'):.80})"

    def pos(self, name: str) -> str:
        return self._synset(name, "pos")

    def _synset(self, name: str, key: str) -> str:
        return str(self.synsets[name][key] if name in self.synsets else self._base.synset(name, key))
