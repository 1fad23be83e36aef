"""Reasons from edges: a dog is a kind of animal, hot and cold are opposites, eyes and noses are parts of a face."""

from collections.abc import Iterator

from lexwalk.queries.naming import relation_reads
from lexwalk.relatedness.walks.routes import UsageLinks
from lexwalk.schema import RELATIONS, USED_WITH
from lexwalk.service.explanations.reasons import IS_A, MERITS, Reason, ReasonFinder, Side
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


class RelationReasons(ReasonFinder):
    def through(self, a: int, b: int, above: int) -> Reason:
        """The reason that a common ancestor gives for these senses of the two words. It may be one of them."""
        one, other, say = self._first.text, self._second.text, self._say
        route = [*self._around.climb(a, above), *self._around.climb(b, above)[-2::-1]]
        if a == b and a >= self._around.synsets:
            merit, sentence = MERITS["same sense"], f"{self._both} are the same word"
        elif a == b:
            merit, sentence = MERITS["same sense"], f"{self._both} can both mean {say.definition(a)}"
        elif above in (a, b):
            merit = MERITS["kind of"] * 0.985 ** len(route)
            sentence = say.is_a(one, a, other, b) if above == b else say.is_a(other, b, one, a)
        else:
            merit = MERITS["both kinds"] * self._telling(above) * 0.975 ** (len(route) - 3)
            sentence = f"{self._both} {say.are_both(a, b, above)}"
        return Reason(merit, "is-a", sentence, route, [IS_A] * (len(route) - 1))

    def _between(self, a: int, b: int) -> Iterator[Reason]:
        around, say = self._around, self._say
        if self._allowed.usage and (weight := self._snapshot.view(UsageLinks).between(a, b)):
            sentence = f"{self._both} are used in the same contexts"
            yield Reason(MERITS["usage"] * weight**0.2, "usage", sentence, [a, b], [USED_WITH.type])
        for above in sorted(around.ancestors(a).keys() & around.ancestors(b).keys()):
            if above in (a, b) or self._is_news(above):
                yield self.through(a, b, above)
        for type, forward, third in sorted(set(around.edges(a)) & set(around.edges(b))):
            if (type, forward) in _IN_COMMON and self._is_news(third):
                merit, reads = _IN_COMMON[type, forward]
                sentence = f"{self._both} {reads.format(say.one(say.name(third), third))}"
                yield Reason(merit * self._telling(third) ** 0.5, "in common", sentence, [a, third, b], [type] * 2)

    def _one_way(self, one: Side, other: Side, a: int, b: int) -> Iterator[Reason]:
        for type, forward, end in self._around.edges(a):
            if type == "ANTONYM":
                yield from self._opposites(a, end, b)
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

    def _opposites(self, a: int, antonym: int, b: int) -> Iterator[Reason]:
        """The antonym of a is b, or is an adjective close to b, as "unhappy" is to "sad"."""
        if antonym == b:
            is_being = self._graph.nodes["Synset"]["lexname"][a] in ("noun.person", "noun.animal")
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
            if above != b and self._is_news(above):
                route = [a, *around.climb(kind, above), *around.climb(b, above)[-2::-1]]
                sentence = f"{one.text} (as in {name}) and {other.text} {self._say.are_both(a, b, above)}"
                merit = MERITS["both kinds"] * self._telling(above) * 0.9 ** (len(route) - 3)
                yield Reason(merit, "is-a", sentence, route, [IS_A] * (len(route) - 1))
