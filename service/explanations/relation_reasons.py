"""Reasons from edges: a dog is a kind of animal, hot and cold are opposites, eyes and noses are parts of a face."""

from collections.abc import Iterator

from lexwalk.queries.naming import relation_reads
from lexwalk.queries.paths import spaced
from lexwalk.relatedness.lexicon.frequencies import UNCOUNTED, frequencies
from lexwalk.relatedness.walks.routes import UsageLinks
from lexwalk.schema import RELATIONS, USED_WITH
from lexwalk.service.explanations.reasons import IS_A, MERITS, Reason, ReasonFinder, Side
from lexwalk.service.explanations.ways import joined
from lexwalk.text.forms import fold

_DIRECT = {
    **dict.fromkeys(["ANTONYM", "PART_MERONYM"], 1.0),
    "SUBSTANCE_MERONYM": 0.7,  # Some point the wrong way, as from grape to wine, so a definition comes first.
    **dict.fromkeys(["MEMBER_MERONYM", "SIMILAR_TO", "ATTRIBUTE", "CAUSES", "ENTAILS"], 0.85),
    **dict.fromkeys(["DERIVATION", "PERTAINYM", "PARTICIPLE", "TOPIC_DOMAIN"], 0.75),
    **dict.fromkeys(["VERB_GROUP", "ALSO_SEE", "REGION_DOMAIN", "USAGE_DOMAIN"], 0.4),
}
"""The merit of a relation between the two words."""
_READS = {
    "PART_MERONYM": "{1} is a part of {0}",
    "MEMBER_MERONYM": "{1} belongs to {0}",
    "ATTRIBUTE": "{1} is a matter of {0}",
    "ALSO_SEE": "{0} is close in meaning to {1}",
    "VERB_GROUP": "{0} is close in meaning to {1}",
}
"""Where a person would not read a relation from its start to its end as a path does."""
_IN_COMMON = {
    ("PART_MERONYM", False): (0.85, "are both parts of {}"),
    ("SUBSTANCE_MERONYM", False): (0.6, "both go into {}"),
    ("TOPIC_DOMAIN", True): (0.65, "both belong to the topic of {}"),
    ("SIMILAR_TO", True): (0.7, 'are both close in meaning to "{}"'),
    ("SIMILAR_TO", False): (0.7, 'are both close in meaning to "{}"'),
}
"""For a relation that both words have to a third concept, by its type and direction: the merit, and how it reads."""
_DOUBTFUL, _BY_A_SYNONYM = 0.4, 0.7
"""What an is-a is worth if people use its two words as peers, and a shared root if it is that of a synonym."""
_FEW_KINDS, _AS_COMMON = 60, 2.5


class RelationReasons(ReasonFinder):
    def through(self, a: int, b: int, above: int) -> Reason:
        """The reason that a common ancestor gives for these senses of the two words. It may be one of them."""
        one, other, say = self._first.text, self._second.text, self._say
        route, support = [*self._around.climb(a, above), *self._around.climb(b, above)[-2::-1]], 0.0
        if a == b and (a >= self._around.synsets or self._first.spellings[0] == self._second.spellings[0]):
            merit, sentence = MERITS["same sense"], f"{self._both} are the same word"
        elif a == b:
            # The sense must be a main one of each word: "laugh" seldom means a joke.
            merit = MERITS["same sense"] * min(side.nodes.get(a, 1) for side in (self._first, self._second)) ** 0.4
            sentence = f"{self._both} can both mean {say.definition(a)}"
        elif above in (a, b):
            merit = MERITS["kind of"] * 0.985 ** len(route) * (_DOUBTFUL if self._are_peers(a, b) else 1)
            sentence = say.is_a(one, a, other, b) if above == b else say.is_a(other, b, one, a)
        else:
            merit = MERITS["both kinds"] * self._telling(above) * 0.965 ** (len(route) - 3)
            sentence, support = f"{self._both} {say.are_both(a, b, above)}", 0.85 * self._carries(above)
        return Reason(merit, "is-a", sentence, route, [IS_A] * (len(route) - 1), support)

    def _are_peers(self, a: int, b: int) -> bool:
        """Whether one is below the other in WordNet, but people speak of them side by side, as of whales and dolphins.

        The upper one then has few kinds, and its word is hardly more common than the lower one's.
        """
        uses = [
            self._snapshot.view(frequencies).get(fold(side.text), UNCOUNTED) for side in (self._first, self._second)
        ]
        upper, ratio = (a, uses[0] / uses[1]) if a in self._around.ancestors(b) else (b, uses[1] / uses[0])
        return self._around.kinds_below(upper) < _FEW_KINDS and 0.8 < ratio < _AS_COMMON

    def _between(self, a: int, b: int) -> Iterator[Reason]:
        around, say = self._around, self._say
        if self._allowed.usage and (weight := self._snapshot.view(UsageLinks).between(a, b)):
            sentence = f"{self._both} often come up together"
            yield Reason(MERITS["usage"] * weight**0.2, "usage", sentence, [a, b], [USED_WITH.type])
        common = around.ancestors(a).keys() & around.ancestors(b).keys()
        if ends := common & {a, b}:  # Only peers are both kinds of something further up: a fridge and a freezer.
            are_peers = a != b and self._are_peers(a, b)
            common = (common - around.parents(min(ends))) if are_peers else ends
        for above in sorted(common):
            if above in (a, b) or self._is_news(above):
                # The path turns where the climbs meet, which may be below the better-known ancestor that is named.
                route = joined(around.climb(a, above), around.climb(b, above))
                yield self.through(a, b, above)._replace(route=route, types=[IS_A] * (len(route) - 1))
        for type, forward, third in sorted(set(around.edges(a)) & set(around.edges(b))):
            if (type, forward) in _IN_COMMON and self._is_news(third):
                merit, reads = _IN_COMMON[type, forward]
                sentence = f"{self._both} {reads.format(say.one(say.full_name(third), third))}"
                yield Reason(merit * self._telling(third) ** 0.5, "in common", sentence, [a, third, b], [type] * 2)

    def _one_way(self, one: Side, other: Side, a: int, b: int) -> Iterator[Reason]:
        for type, forward, end in self._around.edges(a):
            if type == "ANTONYM":
                yield from self._opposites(a, end, b)
            elif forward and end == b and type == "DERIVATION":
                yield from self._same_root(one, other, a, b)
            elif forward and end == b:
                yield self._relation(type, one, other, a, b)
            elif type == "PART_MERONYM" and not forward:
                yield from self._part_of_its_kind(one, other, a, end, b)
            elif type == IS_A and not forward and end in self._shared:
                yield from self._both_kinds_as(one, other, a, end, b)

    def _relation(self, type: str, one: Side, other: Side, a: int, b: int) -> Reason:
        ends = self._say.one(one.text, a), self._say.one(other.text, b)
        if type in _READS:
            sentence = _READS[type].format(*ends)
        else:
            sentence = f"{one.text} {relation_reads(type).forward} {other.text}"
        merit = _DIRECT.get(type, 0) if type in RELATIONS else MERITS["own relation"]
        return Reason(merit, "relation", sentence, [a, b], [type])

    def _same_root(self, one: Side, other: Side, a: int, b: int) -> Iterator[Reason]:
        """The edge joins synsets, so the root may be a synonym's: a thief is a "stealer"."""
        root, merit = fold(other.text)[:3], _DIRECT["DERIVATION"]
        synonyms = [each for each in self._graph.nodes["Synset"]["lemmas"][a] if each.startswith(root)]
        if fold(one.text).startswith(root):
            yield Reason(merit, "relation", f"{self._both} share a root", [a, b], ["DERIVATION"])
        elif shown := [each for each in synonyms if (fold(each), a) not in self._allowed.hidden_senses]:
            sentence = f'another word for {one.text} is "{spaced(shown[0])}", which shares a root with {other.text}'
            yield Reason(merit * _BY_A_SYNONYM, "relation", sentence, [a, b], ["DERIVATION"])

    def _opposites(self, a: int, antonym: int, b: int) -> Iterator[Reason]:
        """The antonym of a is b, or is an adjective close to b, as "unhappy" is to "sad"."""
        if antonym == b:
            is_being = self._around.lexname(a) in ("noun.person", "noun.animal")
            sentence = f"{self._both} are {'counterparts' if is_being else 'opposites'}"
            yield Reason(_DIRECT["ANTONYM"], "opposites", sentence, [a, b], ["ANTONYM"])
        for type, _, end in self._around.edges(antonym):
            if end == b and type in ("SIMILAR_TO", "ALSO_SEE") and self._around.pos(b) == "a":
                sentence = f"{self._both} are opposite in meaning"
                yield Reason(MERITS["near opposites"], "opposites", sentence, [a, antonym, b], ["ANTONYM", type])

    def _part_of_its_kind(self, one: Side, other: Side, a: int, whole: int, b: int) -> Iterator[Reason]:
        """A ceiling is a part of a room, and a bedroom is a kind of room."""
        if 0 < (levels := self._around.ancestors(b).get(whole, 0)) <= 3:
            say, name = self._say, self._say.name(whole)
            part = _READS["PART_MERONYM"].format(say.one(name, whole), say.one(one.text, a))
            sentence, route = f"{part}, and {say.is_a(other.text, b, name, whole)}", self._around.climb(b, whole)
            merit = MERITS["part of its kind"] * self._telling(whole)
            yield Reason(merit, "relation", sentence, [a, *route[::-1]], ["PART_MERONYM", *[IS_A] * levels])

    def _both_kinds_as(self, one: Side, other: Side, a: int, kind: int, b: int) -> Iterator[Reason]:
        """A kind of a that goes by its word shares an ancestor with b: a table knife and a fork are cutlery."""
        around, name = self._around, self._say.name(kind)
        if not fold(name).endswith(tuple(f"_{word}" for word in one.spellings)):
            return
        for above in sorted(around.ancestors(kind).keys() & around.ancestors(b).keys() - around.ancestors(a).keys()):
            if above not in (b, kind) and self._is_news(above):
                route = [a, *around.climb(kind, above), *around.climb(b, above)[-2::-1]]
                sentence = f"{one.text} (as in {name}) and {other.text} {self._say.are_both(a, b, above)}"
                merit = MERITS["both kinds"] * self._telling(above) * 0.9 ** (len(route) - 3)
                yield Reason(merit, "is-a", sentence, route, [IS_A] * (len(route) - 1))
