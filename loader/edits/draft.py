"""The claims of sources while they are planned: their words, senses, pins and gloss edges."""

from collections import defaultdict
from collections.abc import Collection
from itertools import count
from typing import Any

from lexwalk.graph import GraphBuilder
from lexwalk.loader.edits.additions import Target
from lexwalk.loader.edits.base_graph import BaseGraph
from lexwalk.loader.edits.claims import Element, Layers
from lexwalk.loader.edits.planned_senses import Meaning, PlannedSenses
from lexwalk.loader.sources.gloss_edges import gloss_edges
from lexwalk.loader.sources.reports import Notes
from lexwalk.loader.sources.sense_weights import sense_weight
from lexwalk.schema import AS_POS, PARTS_OF_SPEECH, PINNED_TO, RELATIONS, SENSE, EdgeKind, relation
from lexwalk.text.forms import fold

NEW_SENSE_SHARE = 0.5
"""What a new sense takes of a word that has others."""
UNWALKED = 1e-4
"""The weight of such a sense. A pin gives it its share, so that WordNet's definitions keep their old reading."""
SAME_AS = relation("SAME_AS")
"""From an added concept to the synset that stands for it. Look-ups follow it, and its weight of 0 keeps walks off."""


class Draft:
    """Reads the graph as it stands without the sources, so that adding them a second time changes nothing."""

    def __init__(self, target: Target, sources: Collection[str]) -> None:
        self.claims: dict[Element, Layers] = defaultdict(dict)
        self.notes = Notes()
        self.source = target.source
        """The source that the next claims are made for."""
        self.base = BaseGraph(target.graph, target.held, sources)
        self.words = PlannedSenses(self.base, target.reader)
        self._wholly_pinned: set[str] = set()
        self._numbers: dict[str, count[int]] = {}
        self._glosses: list[tuple[str, str, dict[str, Any], float]] = []

    def claim(self, kind: str | EdgeKind, *names: str, **properties: Any) -> None:
        """Ask for an element, unless the graph has it from elsewhere than `add`."""
        if not self.base.has(kind, *names, unclaimed=True):
            self.claims[Element(kind, names)][self.source] = properties

    def word(self, form: str, pos: str) -> str:
        """Claim a Token, its TokenPOS and the edge between them. Return the name of the TokenPOS."""
        name = f"{form}#{pos}"
        if self.source not in self.claims.get(Element("TokenPOS", (name,)), ()):
            self.claim("Token", form)
            self.claim("TokenPOS", name, lemma=form, pos=pos)
            self.claim(AS_POS, form, name, weight=1.0)
        return name

    def free_name(self, form: str, pos: str) -> str:
        """A name for a new synset, numbered after the word's senses."""
        stem = f"{form}.{pos}"
        numbers = self._numbers.setdefault(stem, count(len(self.base.senses(f"{form}#{pos}")) + 1))
        names = (f"{stem}.{number:02}" for number in numbers)
        return next(name for name in names if name not in self.words.synsets and not self.base.was_synset(name))

    def synset(self, name: str, **properties: Any) -> None:
        self.words.synsets[name] = properties
        self.claim("Synset", name, **properties)

    def gloss(self, name: str, definition: str, examples: Collection[str] = (), weight: float = 1.0) -> None:
        """Have the words of these texts linked to a synset, once all words are in. A later weight wins."""
        if definition or examples:
            texts = {"pos": self.words.pos(name), "definition": definition, "examples": examples}
            self._glosses.append((self.source, name, texts, weight))

    def relate(self, type: str, start: str, end: str, weight: float = 1.0) -> None:
        symmetric = type in RELATIONS and RELATIONS[type].symmetric
        self.claim(relation(type), *(sorted([start, end]) if symmetric else [start, end]), weight=weight)

    def give(self, text: str, meaning: Meaning, *, wholly: bool = False, pinned: bool = True) -> None:
        """Let a word have these senses. If it has others too, a pin gives them their share of it, or all of it."""
        form, total, pins = fold(text), sum(meaning.values()), self.words.pins
        has_others = any(self.base.senses(f"{form}#{pos}") for pos in PARTS_OF_SPEECH)
        if wholly and form not in self._wholly_pinned:
            self._wholly_pinned.add(form)
            pins[form].clear()
        shared = pinned and form not in self._wholly_pinned and (has_others or self.words.inflected(form, None))
        for name, weight in sorted(meaning.items(), key=lambda sense: -sense[1]):
            word = self.word(form, self.words.pos(name))
            if not self.base.has(SENSE, word, name, unclaimed=True):
                planned, element = self.words.senses[word], Element(SENSE, (word, name))
                planned.setdefault(name, UNWALKED if has_others else sense_weight(0, 1, True) * weight / total)
                rank = len(self.base.senses(word).keys() - {name}) + len(planned)
                first = next(iter(self.claims[element].values()), {"weight": planned[name], "rank": rank})
                self.claims[element][self.source] = first
            if wholly or shared:
                pins[form][self.source, name] = weight / total

    def finish(self) -> None:
        """Claim the pins and the gloss edges."""
        for form, pins in self.words.pins.items():
            total = sum(pins.values()) / (1.0 if form in self._wholly_pinned else NEW_SENSE_SHARE)
            for (self.source, name), weight in pins.items():
                # The user's pin overrules a learned one, which comes back when this source is removed.
                for learned in self.base.learned_pins(f"{form}#n").difference(each for _, each in pins):
                    self.claim(PINNED_TO, f"{form}#n", learned, weight=0.0)
                self.claim(PINNED_TO, f"{form}#{self.words.pos(name)}", name, weight=weight / total)
        if self._glosses:
            self._link_glosses()

    def _uses(self, word: str) -> float:
        return sum((self.base.senses(word) | self.words.senses.get(word, {})).values())

    def _link_glosses(self) -> None:
        builder = GraphBuilder()
        builder.nodes["Synset"] = {str(number): texts for number, (_, _, texts, _) in enumerate(self._glosses)}
        builder.nodes["TokenPOS"] = {word: {} for word in self.words.senses} | self.base.words()
        words = list(builder.nodes["TokenPOS"])
        for kind, table in gloss_edges(builder, self._uses).items():
            for number, row, times in zip(*(table[key].tolist() for key in ("start", "end", "count")), strict=True):
                (self.source, name, _, weight), word = self._glosses[number], words[row]
                # The user means a word that they pinned in their own sense, where the walk would take WordNet's.
                if own := self.words.pinned(word[:-2], word[-1]):
                    for other in own.keys() - {name}:
                        self.relate("ALSO_SEE", name, other)
                else:
                    self.claim(kind, name, self.word(word[:-2], word[-1]), weight=weight, count=times)
        linked = {end for kind, ends in self.claims if isinstance(kind, EdgeKind) and kind != SENSE for end in ends}
        for name, synset in self.words.synsets.items():
            if synset["definition"] and name not in linked:
                note = f"The definition of {name} has no known word, so nothing is related to it."
                self.notes.add(note, "definitions have no known word")
