"""Turns routes into Paths: Neo4j names each hop, and the path gets its sentence and its Cypher."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from lexwalk.graph import Graph
from lexwalk.queries.paths import SYNSET_ID, Concept, Path, Senses, Step, arrow, spaced
from lexwalk.queries.runner import Runner, query, quote
from lexwalk.schema import DEFINED_WITH, ILLUSTRATED_WITH, RELATIONS, SENSE, USED_WITH, VOCABULARY_RELATIONS, Relation
from lexwalk.text.forms import fold

_GLOSSES = {
    DEFINED_WITH.type: Relation("is defined using", "is in the definition of"),
    ILLUSTRATED_WITH.type: Relation("has an example that mentions", "is in an example of"),
}
_PREFERRED = ["ANTONYM", *RELATIONS, DEFINED_WITH.type, USED_WITH.type, SENSE.type, ILLUSTRATED_WITH.type]
"""Which link names a hop that has several. The user's own types come before all: they were added to be seen."""


class Link(NamedTuple):
    """One way of making a hop from the node `start` to the node `end`, which are rows as in `Concept.at`."""

    start: int
    end: int
    type: str
    forward: bool
    weight: float
    word: str = ""
    """The TokenPOS that a gloss link or a shared word passes."""
    forms: Sequence[str] = ()
    """The irregular forms of that word."""
    tokens: Sequence[str] = ()
    """The two words of a usage link."""

    @property
    def along_the_edge(self) -> tuple[int, int]:
        """The two nodes in the edge's own order, so that a gloss's synset comes first."""
        return (self.start, self.end) if self.forward else (self.end, self.start)

    @property
    def senses(self) -> list[tuple[str, int]]:
        """The senses that it passes: none for a relation, one for a gloss link, and two for the others."""
        if self.tokens:
            return [(fold(self.tokens[0]), self.start), (fold(self.tokens[1]), self.end)]
        nodes = [self.start, self.end] if self.type == SENSE.type else self.along_the_edge[1:]
        return [(fold(self.word[:-2]), node) for node in nodes] if self.word else []


class Namer:
    """It asks Neo4j about the hops of all the routes at once, and keeps the links that `allows` passes."""

    def __init__(
        self,
        runner: Runner,
        graph: Graph,
        routes: Iterable[Sequence[int]],
        allows: Callable[[Link], bool],
        hidden: Senses = (),
    ) -> None:
        self._graph, self._hidden = graph, hidden
        hops = list({hop: None for route in routes for hop in pairwise(route)})
        ends = ([Concept.at(graph, node) for node in hop] for hop in hops)
        pairs = [[{"word" if end.is_word else "synset": end.name} for end in pair] for pair in ends]
        self._links = {}
        for row in runner.run(query("internal/links"), {"pairs": pairs}) if pairs else ():
            links = (Link(*hops[row["at"]], **link) for link in row["links"])
            self._links[hops[row["at"]]] = [link for link in links if link.weight > 0 and allows(link)]

    def path(
        self, route: Sequence[int], first: Sequence[str], last: Sequence[str] = (), types: Sequence[str] = ()
    ) -> Path | None:
        """None if the route is empty, or if a hop has no link.

        `first` and `last` hold the folded words by which to call the two ends, and `types` the type to prefer for
        each hop.
        """
        choices = [self._links[hop] for hop in pairwise(route)]
        if not route or not all(choices):
            return None
        links = [
            min(each, key=lambda link: ([link.type] != [*types[at : at + 1]], *self._preference(link)))
            for at, each in enumerate(choices)
        ]
        words: dict[int, list[str]] = {node: [] for node in route}
        words[route[0]] += first
        words[route[-1]] += last
        for word, node in (sense for link in links if link.type != SENSE.type for sense in link.senses):
            words[node].append(word)  # Call a concept what the gloss or the usage link calls it.
        concepts = {node: Concept.at(self._graph, node, *words[node], hidden=self._hidden) for node in route}
        start, steps = concepts[route[0]], tuple(self._step(link, concepts) for link in links)
        clauses = (_clause(step, concepts[link.end]) for step, link in zip(steps, links, strict=True))
        sentence = f"{start.word} {', which '.join(clauses)}"
        if start.is_word and not steps:
            sentence = f"this is the word {start.word}"
        elif not steps:
            sentence = f"this is a sense of {start.word if fold(start.word) in first else spaced(first[0])}"
        # A clause for each hop, since one pattern may not use an edge twice, and two hops can share a SENSE edge.
        patterns = {f"hop{at}": self._pattern(link, concepts) for at, link in enumerate(links, 1)}
        patterns = patterns or {"hop0": _node(start)}
        matches = [f"MATCH {name} = {pattern}" for name, pattern in patterns.items()]
        cypher = "\n".join([*matches, f"RETURN [{', '.join(patterns)}] AS hops"])
        return Path(tuple(concepts.values()), steps, sentence, cypher)

    def _preference(self, link: Link) -> tuple[object, ...]:
        is_own = link.type not in _PREFERRED or (link.type == USED_WITH.type and not link.tokens)
        is_hidden = any(sense in self._hidden for sense in link.senses)
        place = -1 if is_own else _PREFERRED.index(link.type)
        return is_hidden, place, -link.weight, link.type, link.word, link.tokens, link.forward

    def _step(self, link: Link, concepts: Mapping[int, Concept]) -> Step:
        ends, type = (concepts[link.start].name, concepts[link.end].name), link.type
        if link.tokens:
            return Step(*ends, type, "both", None, "is used with")
        if link.word and type == SENSE.type:
            return Step(*ends, type, "both", link.word, f'shares the word "{spaced(link.word[:-2])}" with')
        reads, text = relation_reads(type), self._quote(link) if link.word else ""
        if link.forward:
            return Step(*ends, type, "forward", link.word or None, reads.forward, text)
        return Step(*ends, type, "backward", link.word or None, reads.backward, text)

    def _quote(self, link: Link) -> str:
        """The definition, or the example that has the word. All the examples if none is seen to have it."""
        synsets, user = self._graph.nodes["Synset"], link.along_the_edge[0]
        if link.type == DEFINED_WITH.type:
            return synsets["definition"][user]
        lemma = link.word[:-2]
        stems = (re.escape(spaced(form)) for form in (lemma, lemma[: max(3, len(lemma) - 1)], *link.forms))
        examples = synsets["examples"][user]
        having = (each for stem in stems for each in examples if re.search(rf"\b{stem}", each, re.IGNORECASE))
        return next(having, "; ".join(examples))

    def _pattern(self, link: Link, concepts: Mapping[int, Concept]) -> str:
        """The hop in Cypher."""
        start, end = concepts[link.start], concepts[link.end]
        if link.tokens:
            return self._usage_pattern(link, start, end)
        edge = arrow(f":{quote(link.type)}", not link.forward, link.forward)
        word = f"(:TokenPOS {{name: {_text(link.word)}}})"
        if link.word and link.type == SENSE.type:
            edge = f"<-[:SENSE]-{word}-[:SENSE]->"
        elif link.word and link.forward:
            edge = f"{edge}{word}{'<-[:AS_POS]-' if end.is_word else '-[:SENSE]->'}"
        elif link.word:
            edge = f"{'-[:AS_POS]->' if start.is_word else '<-[:SENSE]-'}{word}{edge}"
        return f"{_node(start)}{edge}{_node(end)}"

    def _usage_pattern(self, link: Link, start: Concept, end: Concept) -> str:
        """The edge with the senses that it serves, and the way to each of those. A hidden word is not named."""
        first, second = (
            "(:Token)" if sense in self._hidden else f"(:Token {{name: {_text(token)}}})"
            for token, sense in zip(link.tokens, link.senses, strict=True)
        )
        served = zip(("start_sense", "end_sense"), (start, end) if link.forward else (end, start), strict=True)
        senses = ", ".join(
            f"{key}: {_text(each.name)}" for key, each in served if not (each.is_word or SYNSET_ID.fullmatch(each.name))
        )
        edge = arrow(f":{link.type} {{{senses}}}" if senses else f":{link.type}", not link.forward, link.forward)
        before = "" if start.is_word else f"{_node(start)}<-[:SENSE]-()<-[:AS_POS]-"
        after = "" if end.is_word else f"-[:AS_POS]->()-[:SENSE]->{_node(end)}"
        return f"{before}{first}{edge}{second}{after}"


def relation_reads(type: str) -> Relation:
    """How an edge of this type reads in a sentence, be it WordNet's or the user's own."""
    name = spaced(type).lower() if type.isupper() else type
    own = f'has {"an" if type.upper().startswith(tuple("AEIO")) else "a"} "{name}" link'
    return (RELATIONS | VOCABULARY_RELATIONS | _GLOSSES).get(type) or Relation(f"{own} to", f"{own} from")


def _clause(step: Step, end: Concept) -> str:
    if step.direction == "both" and step.word and step.word[:-2] == fold(end.word):
        return f"shares a word with another sense of {end.word}"
    return f"{step.reads} {end.word}"


def _node(concept: Concept) -> str:
    label, key = (
        ("Token", "name") if concept.is_word else ("Synset", "id" if SYNSET_ID.fullmatch(concept.name) else "name")
    )
    return f"(:{label} {{{key}: {_text(concept.name)}}})"


def _text(text: str) -> str:
    return "'" + re.sub(r"['\\]", r"\\\g<0>", text) + "'"
