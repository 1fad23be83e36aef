"""One concept as a dictionary would give it: its words, definition, examples and relations."""

import textwrap
from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from lexwalk.graph import Graph
from lexwalk.queries.paths import WIDTH, Concept
from lexwalk.relatedness.lexicon.lexicon import Lexicon, Word
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.schema import PARTS_OF_SPEECH, RELATIONS, VOCABULARY_RELATIONS, Relation, relation
from lexwalk.service.explanations.route_filter import RouteFilter
from lexwalk.text.forms import fold


@dataclass(frozen=True)
class Related:
    """The concepts at the other end of one relation, in one direction."""

    relation: str
    reads: str
    """What stands between the entry and each of them in a sentence, such as "is a kind of"."""
    concepts: tuple[Concept, ...]


@dataclass(frozen=True)
class ConceptEntry:
    name: str
    pos: str
    words: tuple[str, ...]
    definition: str
    examples: tuple[str, ...]
    relations: tuple[Related, ...]

    def __str__(self) -> str:
        title = f"{', '.join(self.words)} ({PARTS_OF_SPEECH[self.pos]}, {self.name})"
        lines = [title, self.definition, *(f'"{example}"' for example in self.examples), ""]
        lines += [f"{each.reads}: {', '.join(other.name for other in each.concepts)}" for each in self.relations]
        return "\n".join(textwrap.fill(line, WIDTH, subsequent_indent="  ") for line in lines).strip()


def concept_entry(snapshot: Snapshot, word: Word, offensive: bool) -> ConceptEntry:
    graph, reading = snapshot.graph, snapshot.view(Lexicon).read(word)
    shown = RouteFilter(snapshot, [reading], offensive)
    senses, hidden = shown.shown(reading), shown.hidden_senses
    row, synsets = senses.synsets[int(np.argmax(senses.weights))], graph.nodes["Synset"]
    lemmas = [lemma for lemma in synsets["lemmas"][row] if (fold(lemma), row) not in hidden] or synsets["lemmas"][row]
    relations = [
        Related(type, reads, tuple(Concept.at(graph, other, hidden=hidden) for other in kept))
        for (type, reads), others in _linked_rows(graph, row).items()
        if (kept := sorted(others - shown.hidden_synsets))
    ]
    return ConceptEntry(
        Concept.at(graph, row, hidden=hidden).name,
        synsets["pos"][row],
        tuple(lemma.replace("_", " ") for lemma in lemmas),
        synsets["definition"][row],
        tuple(synsets["examples"][row]),
        tuple(relations),
    )


def _linked_rows(graph: Graph, row: int) -> dict[tuple[str, str], set[int]]:
    """The synsets one relation away, by its type and how it reads. The user's own types come first."""
    linked = defaultdict(set)
    for type in [*(kind.type for kind in graph.relations if kind.type not in RELATIONS), *RELATIONS]:
        table = graph.table(relation(type))
        reads = (RELATIONS | VOCABULARY_RELATIONS).get(type) or Relation(f"{type} to", f"{type} from")
        for phrase, near, far in ((reads.forward, "start", "end"), (reads.backward, "end", "start")):
            linked[type, phrase].update(table[far][(table[near] == row) & (table["weight"] > 0)].tolist())
    return linked
