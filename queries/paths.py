"""Typed paths from concept to concept, as values, as text and as HTML for a notebook."""

import re
import textwrap
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from lexwalk.graph import Graph
from lexwalk.markup import ACCENT, Markup, heading, muted, output, tag
from lexwalk.schema import RELATIONS
from lexwalk.text.forms import fold

WIDTH = 100

SYNSET_ID = re.compile(r"(\w+-)?\d{8}-[nvasr]")

_CONCEPT = f"border:1px solid {ACCENT};border-radius:8px;padding:.4em .7em;max-width:15em"
_STEP = f"color:{ACCENT};font-size:90%;text-align:center;max-width:12em"
_CHAIN = "display:flex;flex-wrap:wrap;align-items:center;gap:.6em;margin:.6em 0"

Senses = Container[tuple[str, int]]
"""Senses as pairs of a folded lemma and a synset row."""


@dataclass(frozen=True)
class Concept:
    """A synset, or a word as such."""

    name: str
    """Its id instead, such as 04581829-n, if its name would show a hidden word."""
    word: str
    """The word that stands for it here."""
    definition: str
    is_word: bool = False
    """Whether it is a Token: a word with no sense, or none that is sure here. It then has no definition."""

    @classmethod
    def at(cls, graph: Graph, row: int, *words: str, hidden: Senses = ()) -> "Concept":
        """Call the synset by the first of `words` that is its lemma, or else by its first. Avoid `hidden` senses.

        A row past the end of the Synset table goes on in the Token table.
        """
        if row >= graph.count("Synset"):
            name = graph.nodes["Token"]["name"][row - graph.count("Synset")]
            return cls(name, spaced(name), "", is_word=True)
        lemmas, definition = (graph.nodes["Synset"][key][row] for key in ("lemmas", "definition"))
        name = _shown_name(graph, row, hidden)
        lemmas = [lemma for lemma in lemmas if (fold(lemma), row) not in hidden] or lemmas
        own = (lemma for word in words for lemma in lemmas if fold(lemma) == word)
        return cls(name, spaced(next(own, lemmas[0] if lemmas else name)), definition)


@dataclass(frozen=True)
class Step:
    """One hop. A gloss link, or a shared word (SENSE), passes through the TokenPOS `word`."""

    start: str
    end: str
    relation: str
    direction: Literal["forward", "backward", "both"]
    """Forward if the edge points from `start` to `end`. A shared word or a usage link goes both ways."""
    word: str | None
    reads: str
    """What stands between the two ends in a sentence, such as "is a kind of"."""
    quote: str = ""
    """The definition or the example that a gloss link passes."""

    @property
    def arrow(self) -> str:
        mutual = self.relation in RELATIONS and RELATIONS[self.relation].symmetric
        return arrow(self.relation, mutual or self.direction != "forward", mutual or self.direction != "backward")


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
        names = (f"{each.word} ({'the word' if each.is_word else each.name})" for each in self.concepts)
        lines = [shortened(name, each.definition, WIDTH - 2) for name, each in zip(names, self.concepts, strict=True)]
        column = max((len(step.reads) for step in self.steps), default=0)
        for at, step in enumerate(self.steps):
            # A gloss can use another of the concept's words than the one that it goes by here.
            used = step.word and step.direction != "both" and step.word[:-2]
            called = fold(self.concepts[at + (step.direction == "forward")].word)
            alias = f'  as "{spaced(used)}"' if used and used != called else ""
            lines[at] += f"\n    {step.reads:{column}}  {step.arrow}{alias}"
            if step.quote:
                lines[at] += "\n" + textwrap.indent(textwrap.fill(f'"{step.quote}"', WIDTH - 8), " " * 6)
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
    steps = [
        tag("div", step.reads, tag("div", "⟶"), step.quote and muted(f"“{step.quote}”"), title=step.arrow, style=_STEP)
        for step in path.steps
    ]
    return tag("div", concepts[0], zip(steps, concepts[1:], strict=True), style=_CHAIN)


def _shown_name(graph: Graph, row: int, hidden: Senses) -> str:
    """A synset is named after its first word, which may be the one that is hidden: whorehouse.n.01 is a brothel."""
    name, id = (graph.nodes["Synset"][key][row] for key in ("name", "id"))
    return id if (fold(name.rsplit(".", 2)[0]), row) in hidden and SYNSET_ID.fullmatch(id) else name


def arrow(label: str, left: bool, right: bool) -> str:
    return f"{'<' * left}-[{label}]-{'>' * right}"


def spaced(lemma: str) -> str:
    return lemma.replace("_", " ")
