"""The reasons that a person would give for two words being related, each as a sentence with its route.

A reason's merit is that of its kind, times how much of the score rests on the two senses that it joins.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from lexwalk.queries.naming import relation_reads
from lexwalk.queries.paths import Concept, spaced
from lexwalk.relatedness.lexicon.vocabulary import Vocabulary
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.relatedness.walks.gloss_links import GlossLinks, Mention
from lexwalk.relatedness.walks.routes import Route, UsageLinks
from lexwalk.schema import DEFINED_WITH, RELATIONS, USED_WITH
from lexwalk.service.explanations.neighborhoods import IS_A, Neighborhoods
from lexwalk.service.explanations.route_filter import RouteFilter
from lexwalk.text.forms import fold

_DIRECT = {
    **dict.fromkeys(["ANTONYM", "PART_MERONYM", "SUBSTANCE_MERONYM"], 1.0),
    **dict.fromkeys(["MEMBER_MERONYM", "SIMILAR_TO", "ATTRIBUTE", "CAUSES", "ENTAILS"], 0.85),
    **dict.fromkeys(["DERIVATION", "PERTAINYM", "PARTICIPLE", "TOPIC_DOMAIN", "VERB_GROUP", "ALSO_SEE"], 0.7),
}
"""The merit of a relation between the two words. That of the user's own relations is above all."""
_IN_COMMON = {
    ("PART_MERONYM", False): (0.8, "are both parts of {}"),
    ("MEMBER_MERONYM", False): (0.45, "are both members of {}"),
    ("SUBSTANCE_MERONYM", False): (0.6, "both go into {}"),
    ("SUBSTANCE_MERONYM", True): (0.6, "are both made of {}"),
    ("TOPIC_DOMAIN", True): (0.65, "are both terms of {}"),
    ("SIMILAR_TO", True): (0.7, 'are both close in meaning to "{}"'),
    ("SIMILAR_TO", False): (0.7, 'are both close in meaning to "{}"'),
    ("PART_MERONYM", True): (0.35, "both have the part {}"),
}
"""For a relation that both words have to a third concept: the merit, and how it reads."""
_OWN_RELATION, _SAME_SENSE, _KIND_OF, _BOTH_KINDS, _DEFINITION, _DEFINED_ALIKE, _USAGE = (
    3,
    1.1,
    1,
    0.9,
    0.85,
    0.62,
    0.45,
)
_LEAST_SENSE, _MOST_SENSES = 0.05, 5


class Reason(NamedTuple):
    merit: float
    kind: str
    sentence: str
    route: Route
    types: Sequence[str] = ()
    """The type of each hop, where the sentence depends on it."""


class Side(NamedTuple):
    """One of the two words."""

    text: str
    spellings: Sequence[str]
    nodes: Mapping[int, float]
    """How much of the score rests on each of its senses, beside the one that carries most."""


class Reasons:
    def __init__(
        self, snapshot: Snapshot, first: Side, second: Side, shared: Mapping[int, float], allowed: RouteFilter
    ) -> None:
        """`shared` has each concept's share of the score."""
        self._snapshot, self._graph, self._allowed = snapshot, snapshot.graph, allowed
        self._around, self._glosses = snapshot.view(Neighborhoods), snapshot.view(GlossLinks)
        self._first, self._second, self._shared = first, second, shared
        self._both = f"{first.text} and {second.text}"

    def best(self) -> list[Reason]:
        """The best reason of each kind, best first."""
        found = []
        for (a, of_a), (b, of_b) in product(_main_senses(self._first), _main_senses(self._second)):
            for reason in self._between(a, b):
                is_shown = self._allowed.hidden_synsets.isdisjoint(reason.route)
                if reason.merit and is_shown and len(set(reason.route)) == len(reason.route):
                    found.append(reason._replace(merit=reason.merit * (of_a * of_b) ** 0.4))
        found.sort(key=lambda reason: reason.merit)
        return sorted({reason.kind: reason for reason in found}.values(), key=lambda reason: -reason.merit)

    def through(self, a: int, b: int, above: int) -> Reason:
        """The reason that a common ancestor gives for these senses of the two words."""
        one, other = self._first.text, self._second.text
        route = [*self._around.climb(a, above), *self._around.climb(b, above)[-2::-1]]
        if a == b:
            sentence = f'{self._both} can both mean "{self._definition(a)}"'
        elif above in (a, b):
            sentence = self._is_a(one, a, other) if above == b else self._is_a(other, b, one)
        else:
            sentence = self._are_both(one, other, a, b, above)
        return Reason(_KIND_OF, "is-a", sentence, route, ["HYPERNYM"] * (len(route) - 1))

    def _between(self, a: int, b: int) -> Iterator[Reason]:
        if self._allowed.usage and (weight := self._snapshot.view(UsageLinks).between(a, b)):
            sentence = f"{self._both} are used in the same contexts"
            yield Reason(_USAGE * weight**0.2, "usage", sentence, [a, b], [USED_WITH.type])
        if max(a, b) >= self._around.synsets:
            return
        if a == b:
            yield self.through(a, a, a)._replace(merit=_SAME_SENSE, kind="sense")
            return
        for one, other, way in ((self._first, self._second, 1), (self._second, self._first, -1)):
            for reason in self._one_way(one, other, *[a, b][::way]):
                yield reason._replace(route=reason.route[::way], types=reason.types[::way])
        yield from self._relation_in_common(a, b)
        if self._allowed.follows("HYPERNYM"):
            yield from self._both_kinds(a, b)
        if self._allowed.follows(DEFINED_WITH.type):
            yield from self._defined_alike(a, b)

    def _one_way(self, one: Side, other: Side, a: int, b: int) -> Iterator[Reason]:
        """What `one`, in the sense a, is to `other` in the sense b."""
        around = self._around
        for above, levels in around.ancestors(a).items() if self._allowed.follows("HYPERNYM") else [(a, 0)]:
            if above == b:
                route, sentence = around.climb(a, b), self._is_a(one.text, a, other.text)
                yield Reason(_KIND_OF * 0.98**levels, "is-a", sentence, route, ["HYPERNYM"] * levels)
            elif levels <= 2:
                yield from self._relations(one, other, around.climb(a, above), b)
        if self._allowed.follows(DEFINED_WITH.type):
            yield from self._defined_by(one, other, a, b)

    def _relations(self, one: Side, other: Side, climb: Route, b: int) -> Iterator[Reason]:
        """A relation to b, from the word's own sense or, for parts, from the ancestor at the end of `climb`."""
        for type, forward, end in self._around.edges(climb[-1]):
            if end != b or type in IS_A or not self._allowed.follows(type):
                continue
            merit, reads = _DIRECT.get(type, 0.4 if type in RELATIONS else _OWN_RELATION), relation_reads(type)
            types = [*["HYPERNYM"] * (len(climb) - 1), type]
            if len(climb) > 1 and type == "PART_MERONYM" and forward:
                whole = self.name(climb[-1])
                sentence = f"{other.text} is a part of {whole}, and {self._is_a(one.text, climb[0], whole)}"
                yield Reason(0.75 * self._around.specificity(climb[-1]), "relation", sentence, [*climb, b], types)
            elif len(climb) > 1:
                continue
            elif type == "ANTONYM":
                yield Reason(merit, "opposites", self._opposites(b), [*climb, b], types)
            elif forward and type in ("PART_MERONYM", "MEMBER_MERONYM", "ATTRIBUTE"):
                yield Reason(merit, "relation", f"{other.text} {reads.backward} {one.text}", [*climb, b], types)
            elif forward:
                yield Reason(merit, "relation", f"{one.text} {reads.forward} {other.text}", [*climb, b], types)

    def _opposites(self, sense: int) -> str:
        is_being = self._graph.nodes["Synset"]["lexname"][sense] in ("noun.person", "noun.animal")
        return f"{self._both} are {'counterparts' if is_being else 'opposites'}"

    def _defined_by(self, one: Side, other: Side, a: int, b: int) -> Iterator[Reason]:
        """The definition of a uses the other word, or what that word is a kind of."""
        quoted, above = f'{one.text} is defined as "{self._definition(a)}"', self._around.ancestors(b)
        for mention in self._mentions(a):
            if self._lemma(mention) in other.spellings:
                if mention.sense == b and mention.is_sure:
                    yield Reason(_DEFINITION, "definition", quoted, [a, b], [DEFINED_WITH.type])
                elif not mention.is_sure:  # The path ends at the word, and so claims no sense.
                    word = self._around.synsets + self._snapshot.view(Vocabulary).token[mention.word]
                    merit = _DEFINITION * (0.95 if mention.sense == b else 0.6)
                    yield Reason(
                        merit * (word >= self._around.synsets), "definition", quoted, [a, word], [DEFINED_WITH.type]
                    )
            elif mention.is_sure and mention.sense in above and mention.sense not in self._around.ancestors(a):
                route, word = self._around.climb(b, mention.sense)[::-1], spaced(self._lemma(mention))
                link = self._is_a(other.text, b, word) if len(route) > 1 else f'"{word}" here means {other.text}'
                merit = 0.68 * self._telling(mention) * 0.98 ** len(route)
                types = [DEFINED_WITH.type, *["HYPERNYM"] * (len(route) - 1)]
                yield Reason(merit, "definition", f"{quoted}, and {link}", [a, *route], types)

    def _defined_alike(self, a: int, b: int) -> Iterator[Reason]:
        theirs = {(each.word, each.sense) for each in self._mentions(b) if each.is_sure}
        for mention in self._mentions(a):
            if mention.is_sure and (mention.word, mention.sense) in theirs:
                sentence = (
                    f'{self._both} are both defined by "{spaced(self._lemma(mention))}": '
                    f'"{self._definition(a)}", and "{self._definition(b)}"'
                )
                merit = _DEFINED_ALIKE * self._telling(mention)
                yield Reason(merit, "defined alike", sentence, [a, mention.sense, b], [DEFINED_WITH.type] * 2)

    def _relation_in_common(self, a: int, b: int) -> Iterator[Reason]:
        for type, forward, third in sorted(set(self._around.edges(a)) & set(self._around.edges(b))):
            if (type, forward) in _IN_COMMON and self._allowed.follows(type):
                merit, reads = _IN_COMMON[type, forward]
                sentence = f"{self._both} {reads.format(self.name(third))}"
                yield Reason(
                    merit * self._around.best_known(third)[0], "in common", sentence, [a, third, b], [type] * 2
                )

    def _both_kinds(self, a: int, b: int) -> Iterator[Reason]:
        around = self._around
        for (first, one), (second, other) in product(self._forms(self._first, a), self._forms(self._second, b)):
            if len(first) + len(second) > 3:
                continue
            ups, downs = around.ancestors(first[-1]), around.ancestors(second[-1])
            for above in sorted(ups.keys() & downs.keys() - {a, b, first[-1], second[-1]}):
                if not (specificity := around.specificity(above)):
                    continue
                known, word = around.best_known(above)
                # The farther the ancestor and the more it holds, the less it says. A verb's says little.
                merit = _BOTH_KINDS * known * specificity * 0.965 ** (ups[above] + downs[above] - 2)
                merit *= 0.92 ** (len(first) + len(second) - 2) * (1 if around.pos(above) == "n" else 0.8)
                if word not in (*self._first.spellings, *self._second.spellings):
                    route = [*first[:-1], *around.climb(first[-1], above), *around.climb(second[-1], above)[-2::-1]]
                    route += second[-2::-1]
                    sentence = self._are_both(one, other, a, b, above)
                    yield Reason(merit, "is-a", sentence, route, ["HYPERNYM"] * (len(route) - 1))

    def _are_both(self, one: str, other: str, a: int, b: int, above: int) -> str:
        kinds = "ways to" if self._around.pos(above) == "v" else "kinds of"
        kinds = "examples of" if self._is_instance(a) or self._is_instance(b) else kinds
        return f"{one} and {other} are both {kinds} {self.name(above)}"

    def _forms(self, side: Side, sense: int) -> Iterator[tuple[Route, str]]:
        """The sense, and those of its kinds that carry the score and go by the word too, as a table knife does."""
        yield [sense], side.text
        for type, forward, kind in self._around.edges(sense):
            if type == "HYPERNYM" and not forward and kind in self._shared:
                name = self.name(kind)
                if fold(name).rpartition("_")[2] in side.spellings and fold(name) not in side.spellings:
                    yield [sense, kind], f"{side.text} (as in {name})"

    def _is_a(self, word: str, sense: int, kind: str) -> str:
        if self._around.pos(sense) == "v":
            return f"to {word} is a way to {kind}"
        return f"{word} is {'an example' if self._is_instance(sense) else 'a kind'} of {kind}"

    def _is_instance(self, sense: int) -> bool:
        return any(type == "INSTANCE_HYPERNYM" and forward for type, forward, _ in self._around.edges(sense))

    def _telling(self, mention: Mention) -> float:
        """How much a word of a definition says about the pair: nothing unless the score rests on it too."""
        share = self._shared.get(mention.sense, 0)
        is_noun = self._around.pos(mention.sense) == "n"
        return min(1, share / 0.01) ** 0.25 * self._around.specificity(mention.sense) ** 0.5 * (1 if is_noun else 0.85)

    def _mentions(self, sense: int) -> list[Mention]:
        hidden = self._allowed.hidden_senses
        return [each for each in self._glosses.of(sense) if (self._lemma(each), each.sense) not in hidden]

    def _lemma(self, mention: Mention) -> str:
        return fold(self._graph.nodes["TokenPOS"]["lemma"][mention.word])

    def name(self, node: int) -> str:
        """The word by which a reader would best know a concept."""
        return Concept.at(self._graph, node, self._around.best_known(node)[1], hidden=self._allowed.hidden_senses).word

    def _definition(self, sense: int) -> str:
        return self._graph.nodes["Synset"]["definition"][sense].strip(" ;")


def _main_senses(side: Side) -> list[tuple[int, float]]:
    ranked = sorted(side.nodes.items(), key=lambda each: -each[1])
    return [(node, weight) for node, weight in ranked[:_MOST_SENSES] if weight >= _LEAST_SENSE]
