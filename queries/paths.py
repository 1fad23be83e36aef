"""Typed paths: routes from synset to synset, with each hop named by Neo4j."""

import re
import textwrap
from collections.abc import Collection, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Literal

from lexwalk.graph import Graph
from lexwalk.markup import ACCENT, Markup, heading, muted, output, tag
from lexwalk.queries.runner import Runner, query, quote
from lexwalk.schema import DEFINED_WITH, ILLUSTRATED_WITH, RELATIONS, SENSE, Relation
from lexwalk.text.forms import fold

WIDTH = 100

_GLOSSES = {
    DEFINED_WITH.type: Relation("is defined using", "is in the definition of"),
    ILLUSTRATED_WITH.type: Relation("has an example that mentions", "is in an example of"),
}
_PREFERRED = ["ANTONYM", *RELATIONS, DEFINED_WITH.type, SENSE.type, ILLUSTRATED_WITH.type]
"""Which link names a hop that has several. The user's own types come before all: they were added to be seen."""

_ID = re.compile(r"(\w+-)?\d{8}-[nvasr]")

_CONCEPT = f"border:1px solid {ACCENT};border-radius:8px;padding:.4em .7em;max-width:15em"
_STEP = f"color:{ACCENT};font-size:90%;text-align:center;max-width:8em"
_CHAIN = "display:flex;flex-wrap:wrap;align-items:center;gap:.6em;margin:.6em 0"

Senses = Container[tuple[str, int]]
"""Senses as pairs of a folded lemma and a synset row."""


@dataclass(frozen=True)
class Concept:
    """A synset."""

    name: str
    """Its id instead, such as 04581829-n, if its name would show a hidden word."""
    word: str
    """The word that stands for it here."""
    definition: str

    @classmethod
    def at(cls, graph: Graph, row: int, *words: str, hidden: Senses = ()) -> "Concept":
        """Call the synset by the first of `words` that is its lemma, or else by its first. Avoid `hidden` senses."""
        lemmas, definition = (graph.nodes["Synset"][key][row] for key in ("lemmas", "definition"))
        name = _shown_name(graph, row, hidden)
        lemmas = [lemma for lemma in lemmas if (fold(lemma), row) not in hidden] or lemmas
        own = (lemma for word in words for lemma in lemmas if fold(lemma) == word)
        return cls(name, _spaced(next(own, lemmas[0] if lemmas else name)), definition)


@dataclass(frozen=True)
class Step:
    """One hop. A gloss link, or a shared word (SENSE), passes through the TokenPOS `word`."""

    start: str
    end: str
    relation: str
    direction: Literal["forward", "backward", "both"]
    """Forward if the edge points from `start` to `end`. A shared word points at both."""
    word: str | None
    reads: str
    """What stands between the two ends in a sentence, such as "is a kind of"."""

    @property
    def arrow(self) -> str:
        mutual = self.relation in RELATIONS and RELATIONS[self.relation].symmetric
        return _arrow(self.relation, mutual or self.direction != "forward", mutual or self.direction != "backward")

    @property
    def pattern(self) -> str:
        """The hop in Cypher."""
        edge = _arrow(f":{quote(self.relation)}", self.direction != "forward", self.direction == "forward")
        if self.word:
            word = f"(:TokenPOS {{name: {_text(self.word)}}})"
            edge = f"<-[:SENSE]-{word}{edge}" if self.direction == "backward" else f"{edge}{word}-[:SENSE]->"
        return f"{_synset(self.start)}{edge}{_synset(self.end)}"


@dataclass(frozen=True)
class Path:
    """`steps[i]` leads from `concepts[i]` to `concepts[i + 1]`. With no steps, both ends mean the one concept."""

    concepts: tuple[Concept, ...]
    steps: tuple[Step, ...]
    sentence: str
    cypher: str

    def _repr_html_(self) -> str:
        return output(drawn([self], self.cypher))

    def __str__(self) -> str:
        lines = [shortened(f"{each.word} ({each.name})", each.definition, WIDTH - 2) for each in self.concepts]
        column = max((len(step.reads) for step in self.steps), default=0)
        for at, step in enumerate(self.steps):
            # A gloss can use another of the concept's words than the one that it goes by here.
            used = step.word and step.direction != "both" and step.word[:-2]
            called = fold(self.concepts[at + (step.direction == "forward")].word)
            alias = f'  as "{_spaced(used)}"' if used and used != called else ""
            lines[at] += f"\n    {step.reads:{column}}  {step.arrow}{alias}"
        return "\n".join(lines)


@dataclass(frozen=True)
class Paths:
    """The shortest paths between two words, best first. It acts as a list of them, which is empty if there is none."""

    a: str
    b: str
    max_hops: int
    paths: tuple[Path, ...]
    cypher: str
    notes: tuple[str, ...]

    def __len__(self) -> int:
        return len(self.paths)

    def __iter__(self) -> Iterator[Path]:
        return iter(self.paths)

    def __getitem__(self, at: int) -> Path:
        return self.paths[at]

    @property
    def title(self) -> str:
        hops = len(self[0].steps) if self else self.max_hops
        length = f"{hops} hop{'s' * (hops != 1)}"
        return f"{self.a} to {self.b}: {length if self else f'no path within {length}'}"

    def _repr_html_(self) -> str:
        return output(heading(self.title), map(muted, self.notes), drawn(self, self.cypher))

    def __str__(self) -> str:
        title = "\n".join([self.title, *self.notes])
        blocks = [textwrap.indent(str(path), "  ") for path in self]
        return "\n\n".join([title, *blocks, *([f"Cypher:\n{self.cypher}"] if self else [])])


class Namer:
    """Turns routes, which are lists of synset rows, into Paths. It asks Neo4j about all their hops at once."""

    def __init__(
        self,
        runner: Runner,
        graph: Graph,
        routes: Sequence[Sequence[int]],
        types: Collection[str] | None = None,
        hidden: Senses = (),
    ) -> None:
        self._hidden = hidden
        self._graph, self._names = graph, graph.nodes["Synset"]["name"]
        pairs = {(self._names[hop[0]], self._names[hop[1]]): hop for route in routes for hop in pairwise(route)}
        self._steps = {}
        for row in runner.run(query("internal/links"), {"pairs": list(map(list, pairs))}) if pairs else ():
            links = [link for link in row["links"] if link["weight"] > 0 and (types is None or link["type"] in types)]
            start, end = row["pair"]
            links = [link for link in links if not any(sense in hidden for sense in _senses(link, *pairs[start, end]))]
            if links:
                first, last = (_shown_name(graph, synset, hidden) for synset in pairs[start, end])
                self._steps[start, end] = _step(first, last, min(links, key=_preference))

    def path(self, route: Sequence[int], first: Sequence[str], last: Sequence[str] = ()) -> Path:
        """`first` and `last` hold the folded words by which to call the two ends."""
        steps = tuple(self._steps[self._names[start], self._names[end]] for start, end in pairwise(route))
        words = [[*first], *([] for _ in steps)]
        words[-1] += last
        for at, step in enumerate(steps):
            if step.word and step.direction != "both":  # Call a concept what the gloss calls it.
                words[at + (step.direction == "forward")].append(step.word[:-2])
        concepts = tuple(
            Concept.at(self._graph, row, *each, hidden=self._hidden) for row, each in zip(route, words, strict=True)
        )
        clauses = list(map(_clause, steps, concepts[1:]))
        sentence = f"{concepts[0].word} {', which '.join(clauses)}"
        if not steps:
            word = concepts[0].word if fold(concepts[0].word) in first else _spaced(first[0])
            sentence = f"this is a sense of {word}"
        return Path(concepts, steps, sentence, _cypher(concepts[0], steps))


def together(paths: Sequence[Path]) -> str:
    """One query that returns all the paths."""
    return "\nUNION ALL\n".join(dict.fromkeys(path.cypher for path in paths))


def shortened(name: str, definition: str, width: int) -> str:
    return textwrap.shorten(f"{name}: {definition}", width, placeholder=" ...") if definition else name


def drawn(paths: Iterable[Path], cypher: str) -> list[Markup | None]:
    """Each path as a chain of its concepts, and the Cypher folded away below."""
    folded = tag("details", tag("summary", "Cypher"), tag("pre", cypher, style="white-space:pre-wrap"))
    return [*map(_chain, paths), folded if cypher else None]


def _chain(path: Path) -> Markup:
    concepts = [
        tag("div", tag("b", each.word), " ", tag("small", each.name), muted(each.definition), style=_CONCEPT)
        for each in path.concepts
    ]
    steps = [tag("div", step.reads, tag("div", "⟶"), title=step.arrow, style=_STEP) for step in path.steps]
    return tag("div", concepts[0], zip(steps, concepts[1:], strict=True), style=_CHAIN)


def _shown_name(graph: Graph, row: int, hidden: Senses) -> str:
    """A synset is named after its first word, which may be the one that is hidden: whorehouse.n.01 is a brothel."""
    name, id = (graph.nodes["Synset"][key][row] for key in ("name", "id"))
    return id if (fold(name.rsplit(".", 2)[0]), row) in hidden and _ID.fullmatch(id) else name


def _preference(link: dict[str, Any]) -> tuple[Any, ...]:
    place = _PREFERRED.index(link["type"]) if link["type"] in _PREFERRED else -1
    return place, -link["weight"], link["type"], link.get("word", ""), link["forward"]


def _senses(link: dict[str, Any], start: int, end: int) -> list[tuple[str, int]]:
    """The senses that a link passes: none for a relation, one for a gloss link and two for a shared word."""
    synsets = [start, end] if link["type"] == SENSE.type else [end if link["forward"] else start]
    return [(fold(link["word"][:-2]), synset) for synset in synsets] if link.get("word") else []


def _step(start: str, end: str, link: dict[str, Any]) -> Step:
    type, word = link["type"], link.get("word")
    if word and type == SENSE.type:
        return Step(start, end, type, "both", word, f'shares the word "{_spaced(word[:-2])}" with')
    name = _spaced(type).lower() if type.isupper() else type
    own = f'has {"an" if type.upper().startswith(tuple("AEIO")) else "a"} "{name}" link'
    reads = RELATIONS.get(type) or _GLOSSES.get(type) or Relation(f"{own} to", f"{own} from")
    if link["forward"]:
        return Step(start, end, type, "forward", word, reads.forward)
    return Step(start, end, type, "backward", word, reads.backward)


def _clause(step: Step, end: Concept) -> str:
    if step.direction == "both" and step.word and step.word[:-2] == fold(end.word):
        return f"shares a word with another sense of {end.word}"
    return f"{step.reads} {end.word}"


def _cypher(first: Concept, steps: Sequence[Step]) -> str:
    # A clause for each hop, since one pattern may not use an edge twice, and two hops can share a SENSE edge.
    patterns = {f"hop{at}": step.pattern for at, step in enumerate(steps, 1)} or {"hop0": _synset(first.name)}
    matches = [f"MATCH {name} = {pattern}" for name, pattern in patterns.items()]
    return "\n".join([*matches, f"RETURN [{', '.join(patterns)}] AS hops"])


def _arrow(label: str, left: bool, right: bool) -> str:
    return f"{'<' * left}-[{label}]-{'>' * right}"


def _spaced(lemma: str) -> str:
    return lemma.replace("_", " ")


def _synset(name: str) -> str:
    return f"(:Synset {{{'id' if _ID.fullmatch(name) else 'name'}: {_text(name)}}})"


def _text(text: str) -> str:
    return "'" + re.sub(r"['\\]", r"\\\g<0>", text) + "'"
