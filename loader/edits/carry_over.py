"""Carries the user's sources of terms from one wordnet to the next, when a load replaces the graph.

A wordnet's synset is found again by its sense keys. Its name is no guide: `dog.n.02` is the second sense of "dog",
which may be another concept in the next wordnet.
"""

import json
from collections import defaultdict
from itertools import count
from typing import Any

from lexwalk.degrees import CLASSES
from lexwalk.graph import Graph
from lexwalk.loader.edits.base_graph import BaseGraph
from lexwalk.loader.edits.claims import ORIGINAL, Claims, Element, Layers, read_claims, replace_claims
from lexwalk.loader.edits.draft import NEW_SENSE_SHARE, UNWALKED
from lexwalk.loader.edits.sense_keys import SenseKeys
from lexwalk.progress import say
from lexwalk.queries.runner import LONGEST_EDIT, Runner, query
from lexwalk.queries.state import read_state
from lexwalk.schema import (
    AS_POS,
    DENOTES,
    GRADED_AS,
    PARTS_OF_SPEECH,
    PINNED_TO,
    RELATIONS,
    SENSE,
    TAUGHT_SCORE,
    USED_WITH,
    EdgeKind,
)

_MOST_SHOWN = 20
_SERVED = ("start_sense", "end_sense")


class CarryOver:
    """The `Carried` of loader/writing/database.py."""

    def __init__(self, saved: str, loaded_from: str) -> None:
        self.saved, self._old = saved, json.loads(saved)
        self._is_same_wordnet = self._old["loaded_from"] == loaded_from
        self._held = {
            Element(kind if isinstance(kind, str) else EdgeKind(*kind), tuple(names)): layers
            for kind, names, layers in self._old["claims"]
        }
        self._claims: Claims = {}
        self.left_out: list[str] = []

    @classmethod
    def read(cls, runner: Runner, loaded_from: str) -> "CarryOver | None":
        """The database's sources, for a load of `loaded_from`. None if it has none."""
        for marker in runner.run(query("internal/unfinished_carry")):
            return cls(marker["saved"], loaded_from) if marker["saved"] else None
        if not (held := read_claims(runner)):
            return None
        state, files = read_state(runner), runner.run(query("internal/source_files"))
        keys = runner.run(query("internal/sense_keys"), {"names": sorted(_synsets(held))})
        old = {
            "loaded_from": state and state.loaded_from,
            "claims": [[*element, layers] for element, layers in held.items()],
            "keys": {row["name"]: row["keys"] for row in keys},
            "files": json.loads(files[0]["files"]) if files else {},
        }
        return cls(json.dumps(old), loaded_from)

    @property
    def sources(self) -> list[str]:
        """Those that the new graph has."""
        return sorted({source for layers in self._claims.values() for source in layers} - {ORIGINAL})

    def fit(self, graph: Graph) -> None:
        base = BaseGraph(graph, {}, ())
        fitted = _Fitted(base, self._held, self._new_names(graph, base))
        self._claims, self.left_out = fitted.claims, fitted.left_out
        say(f"Carrying over your sources: {', '.join(self.sources) or 'none of them fits':.300}.")
        if self.left_out:
            shown, others = self.left_out[:_MOST_SHOWN], len(self.left_out) - _MOST_SHOWN
            shown += [f"and {others:,} more"] * (others > 0)
            say("\n  ".join([f"These have no place in {graph.name}, and stay only in the backup:", *shown]))

    def write(self, runner: Runner) -> None:
        sources = set(self.sources)
        files = {source: file for source, file in self._old["files"].items() if source in sources}
        with runner.transaction(LONGEST_EDIT) as transaction:
            transaction.run(query("internal/set_source_files"), {"files": json.dumps(files) if files else None})
            transaction.may_postpone = True  # The graph is not in use yet, so it needs no journal.
            replace_claims(transaction, {}, self._claims, sources)
        if transaction.postponed:
            transaction.postponed.write(runner.write_batch)

    def _new_names(self, graph: Graph, base: BaseGraph) -> dict[str, str]:
        """For each synset that the sources use, its name in the new graph, if it has one."""
        own = sorted(names[0] for kind, names in self._held if kind == "Synset")
        found = _own_names(own, base)
        sense_keys, names = SenseKeys(graph), list(graph.nodes["Synset"]["name"])
        for name in _synsets(self._held) - set(own):
            if self._is_same_wordnet and base.has("Synset", name):
                found[name] = name
            elif (row := sense_keys.synset(self._old["keys"].get(name, ()))) is not None:
                found[name] = names[row]
        return found


class _Fitted:
    """The claims as they apply to the new graph, and a line for each that does not."""

    def __init__(self, base: BaseGraph, held: Claims, synsets: dict[str, str]) -> None:
        self._base, self._held, self._synsets = base, held, synsets
        self.claims: dict[Element, Layers] = defaultdict(dict)
        self.left_out: list[str] = []
        # A scale of the user's own is the same in any wordnet.
        self.claims |= {each: layers for each, layers in held.items() if each.kind in ("FuzzyClass", "FuzzyCategory")}
        # Words come with the edges that need them, and so before the definitions that mention them.
        for (kind, names), layers in sorted(held.items(), key=lambda claim: not _starts_at_word(claim[0].kind)):
            own = {source: values for source, values in layers.items() if source != ORIGINAL}
            if kind == "Synset":
                self.claims[Element(kind, (synsets[names[0]],))] = own
            elif isinstance(kind, EdgeKind) and kind != AS_POS and (fault := self._add_edge(kind, names, own)):
                self.left_out.append(f"{', '.join(own)}: {names[0]} -[{kind.type}]-> {names[1]}, since {fault}")
        self._share_known_words()

    def _add_edge(self, kind: EdgeKind, names: tuple[str, ...], layers: Layers) -> str | None:
        """Claim the edge, or tell why it cannot be."""
        named = _synsets({Element(kind, names): layers})
        if missing := sorted(named - self._synsets.keys()):
            return f"no one synset has the sense keys of {missing[0]}"
        if kind == TAUGHT_SCORE:
            self._add_lesson({name: self._synsets[name] if name in named else name for name in names}, layers)
            return None
        if kind == USED_WITH:
            self._add_usage_link(names, layers)
            return None
        start, end = (
            self._synsets[name] if label == "Synset" else name for label, name in zip(kind[1:], names, strict=True)
        )
        if kind.end != "Synset" and not (self._base.has(kind.end, end) or Element(kind.end, (end,)) in self.claims):
            return f"the new graph lacks {end}"
        if start == end:
            return "the two are now one synset"
        if kind.type in RELATIONS and RELATIONS[kind.type].symmetric:
            start, end = sorted([start, end])
        if _starts_at_word(kind):
            self._add_word(start, layers)
        if kind == DENOTES:
            word = Element("ForeignWord", (start,))
            self.claims[word] |= self._held.get(word) or dict.fromkeys(layers, _foreign_word(start))
        if kind == GRADED_AS:
            self._add_grade(start, end, layers)
        elif not self._base.has(kind, start, end):
            self.claims[Element(kind, (start, end))] |= layers
        return None

    def _add_grade(self, word: str, end: str, layers: Layers) -> None:
        """A value that the new graph gives the word on the same scale is overridden in place, as `add` does."""
        scale = next((classes for classes in CLASSES.values() if end in classes), [end])
        earlier, original = self._base.grade(word, scale)
        claimed = self.claims[Element(GRADED_AS, (word, earlier or end))]
        claimed |= {ORIGINAL: original} if original else {}
        for source, values in layers.items():
            senses = [self._synsets[name] for name in values.get("senses", ())]
            claimed[source] = values | ({"senses": senses} if senses else {})

    def _add_lesson(self, new_names: dict[str, str], layers: Layers) -> None:
        """It is kept even if the new graph lacks one of its words, and applies when that word is added."""
        edge = self.claims[Element(TAUGHT_SCORE, tuple(sorted(new_names.values())))]
        for source, values in layers.items():
            edge[source] = values | {"senses": [new_names[name] for name in values["senses"]]}
        for name in new_names.values():
            if not self._base.has("Token", name):
                self.claims[Element("Token", (name,))] |= {source: {} for source in layers}

    def _add_usage_link(self, words: tuple[str, ...], layers: Layers) -> None:
        for source, values in layers.items():
            served = {key: self._synsets[values[key]] for key in _SERVED if values.get(key)}
            self.claims[Element(USED_WITH, words)][source] = values | served
            for token in (Element("Token", (word,)) for word in words if not self._base.has("Token", word)):
                self.claims[token][source] = self._held.get(token, {}).get(source, {})

    def _add_word(self, word: str, layers: Layers) -> None:
        form, pos = word[:-2], word[-1]
        needed: dict[Element, dict[str, Any]] = {
            Element("Token", (form,)): {},
            Element("TokenPOS", (word,)): {"lemma": form, "pos": pos},
            Element(AS_POS, (form, word)): {"weight": 1.0},
        }
        for element, values in needed.items():
            if not self._base.has(element.kind, *element.names):
                self.claims[element] |= dict.fromkeys([*self._held.get(element, ()), *layers], values)

    def _share_known_words(self) -> None:
        """A word that was the user's alone, and that the new wordnet has too, is shared as `add` would share it."""
        senses = defaultdict(list)
        for element in self.claims:
            if element.kind == SENSE and Element("Token", (form := element.names[0][:-2],)) in self._held:
                senses[form].append(element)
        pinned = {names[0][:-2] for kind, names in self.claims if kind == PINNED_TO}
        for form, elements in senses.items():
            if not any(self._base.senses(f"{form}#{pos}") for pos in PARTS_OF_SPEECH):
                continue
            total = sum(values["weight"] for element in elements for values in self.claims[element].values())
            for element in elements:
                layers, earlier = self.claims[element], len(self._base.senses(element.names[0]))
                for source, values in layers.items():
                    layers[source] = {"weight": UNWALKED, "rank": values["rank"] + earlier}
                    if form not in pinned:
                        pin = {"weight": NEW_SENSE_SHARE * values["weight"] / total}
                        self.claims[Element(PINNED_TO, element.names)][source] = pin


def _foreign_word(name: str) -> dict[str, str]:
    lemma, _, language = name.rpartition("@")
    return {"lemma": lemma, "language": language}


def _starts_at_word(kind: str | EdgeKind) -> bool:
    return isinstance(kind, EdgeKind) and kind.start == "TokenPOS"


def _synsets(claims: Claims) -> set[str]:
    """The synsets that the claimed edges join, or name in their `senses`."""
    found = set()
    for (kind, names), layers in claims.items():
        if isinstance(kind, EdgeKind):
            found |= {name for label, name in zip(kind[1:], names, strict=True) if label == "Synset"}
            found |= {name for source, values in layers.items() if source for name in values.get("senses", ())}
            found |= {values[key] for values in layers.values() for key in _SERVED if values.get(key)}
    return found


def _own_names(own: list[str], base: BaseGraph) -> dict[str, str]:
    """The user's synsets keep their names. One whose name the new wordnet uses gets the next free number."""
    found, taken = {}, set(own)
    for name in own:
        numbered = (f"{name.rpartition('.')[0]}.{number:02}" for number in count(1))
        free = (other for other in numbered if other not in taken and not base.has("Synset", other))
        found[name] = next(free) if base.has("Synset", name) else name
        taken.add(found[name])
    return found
