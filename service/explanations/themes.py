"""Groups the concepts that carry a score into named themes, by greedy set cover.

A theme is named after one concept, and every member has a link to it: the member is a kind or a part of it, is defined
by it, shares a root with it, or is much used with it. A concept with no such link to any name is in no theme.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping
from functools import cache
from heapq import nlargest
from itertools import islice
from typing import NamedTuple

from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.relatedness.walks.gloss_links import GlossLinks
from lexwalk.relatedness.walks.routes import UsageLinks
from lexwalk.schema import DEFINED_WITH, RELATIONS
from lexwalk.service.explanations.neighborhoods import SAME_ROOT, Neighborhoods, weight_of_share
from lexwalk.service.explanations.route_filter import RouteFilter

MOST_THEMES, MOST_MEMBERS = 5, 200

_FITS = {
    **{(type, forward): 0.85 for type in (*SAME_ROOT, "ATTRIBUTE", "SIMILAR_TO") for forward in (True, False)},
    **{(f"{kind}_MERONYM", False): 0.8 for kind in ("PART", "MEMBER", "SUBSTANCE")},
    ("TOPIC_DOMAIN", True): 0.9,
}
"""How well a concept fits under a name, by the type and the direction of the relation from it to the name."""
_PER_LEVEL, _DEFINED_BY, _OWN_RELATION = 0.95, 0.6, 0.7
_LEAST_USAGE, _BY_USAGE = 0.42, 0.55
"""The least weight of a usage link that puts a concept under a name, and how well it then fits."""
_OWN_WORD, _NO_NOUN = 0.5, 0.6
"""What a name is worth if it is a word that was asked about, and if it is no noun."""
_LEAST_GAIN = 0.007
"""A further theme must add this share of the concepts' amounts, each times its fit and the name's worth."""
_CANDIDATES = 60
_USES_OF_A_TOPIC, _LEAST_TOPIC = 100, 0.05
"""A topic is a concept that many definitions use, as they do music and the sea."""
_UNLINKED = 0.4
"""How well a sense fits a topic that it has no link to."""
_THINGS = {"noun.artifact": 0.75, "noun.food": 0.75, "noun.plant": 0.5, "noun.animal": 0.5, "noun.person": 0.5}
_FIELDS = {"noun.act": 1.5, "noun.cognition": 1.3}
_AS_TOPICS = _FIELDS | _THINGS
"""Activities and fields make better topics than things do."""


class Group(NamedTuple):
    name: int
    members: list[int]
    """Largest first."""


class Themes:
    def __init__(
        self, snapshot: Snapshot, amounts: Mapping[int, float], own: Collection[int], allowed: RouteFilter
    ) -> None:
        """`amounts` has the concepts, largest first, and `own` the nodes of the two words."""
        self._snapshot, self._around = snapshot, snapshot.view(Neighborhoods)
        self._amounts, self._own, self._allowed = amounts, own, allowed
        self._worth, self._nouns = cache(self._worth_as_name), cache(self._nouns_of)
        self._fits: dict[int, dict[int, float]] = defaultdict(dict)
        """For each possible name, how well each concept fits under it."""
        for concept in list(amounts)[:MOST_MEMBERS]:
            for name, fit in self._names(concept).items():
                if name not in allowed.hidden_synsets:
                    self._fits[name][concept] = fit

    def groups(self) -> list[Group]:
        """The themes, largest first. Each has two members or more."""
        names: list[int] = []
        left, least = dict(self._amounts), _LEAST_GAIN * sum(self._amounts.values())
        candidates = {name: fits for name, fits in self._fits.items() if len(fits) > 1}
        while len(names) < MOST_THEMES:
            gains = {
                name: sum(left[concept] * fit for concept, fit in fresh)
                for name, fits in candidates.items()
                if len(fresh := [each for each in fits.items() if each[0] in left]) > 1
            }
            worths = {name: gains[name] * self._worth(name) for name in nlargest(_CANDIDATES, gains, gains.__getitem__)}
            best = max(worths, key=worths.__getitem__, default=None)
            if best is None or worths[best] < least:
                break
            names.append(best)
            left = {concept: amount for concept, amount in left.items() if concept not in candidates[best]}
            word = self._around.best_known(best)[1]
            for name in worths:  # No two themes go by one word.
                if self._around.best_known(name)[1] == word:
                    del candidates[name]
        members = defaultdict(list)
        for concept in self._amounts:
            if concept not in left:
                members[max(names, key=lambda name: self._fits[name].get(concept, 0))].append(concept)
        groups = [Group(*each) for each in members.items() if len(each[1]) > 1]
        return sorted(groups, key=lambda group: -sum(map(self._amounts.__getitem__, group.members)))

    def topics(self, first: int, second: int) -> list[int]:
        """What two senses have to do with, best first: nouns that carry the score and that many definitions use."""
        around, uses = self._around, self._snapshot.view(GlossLinks).uses
        one, other = self._names(first), self._names(second)
        worths = {}
        for name, amount in islice(self._amounts.items(), _CANDIDATES):
            if name < around.synsets and name not in self._own and around.pos(name) == "n":
                is_linked = min(one.get(name, 0), other.get(name, 0)) >= _DEFINED_BY  # More than usage gives.
                if not is_linked and self._is_peer(name, first, second):
                    continue
                worth = min(amount, 0.05) ** 0.4 * min(1, uses[name] / _USES_OF_A_TOPIC) ** 0.5 * self._worth(name)
                worth *= (_UNLINKED + one.get(name, 0)) * (_UNLINKED + other.get(name, 0))
                worths[name] = worth * _AS_TOPICS.get(around.lexname(name), 1)
        return sorted((name for name in worths if worths[name] >= _LEAST_TOPIC), key=lambda name: -worths[name])

    def _is_peer(self, name: int, *senses: int) -> bool:
        """Whether it is only one more thing of the senses' sort, as a tomato is beside an onion and garlic."""
        around = self._around
        if any(name in around.ancestors(node) for node in self._own):
            return False
        sorts = [around.lexname(node).replace("plant", "food") for node in (name, *senses)]
        return sorts[0] in sorts[1:] and sorts[0] not in _FIELDS

    def _names(self, concept: int) -> dict[int, float]:
        """The names under which a concept fits, and how well."""
        around, allowed, fits = self._around, self._allowed, []
        if allowed.usage:
            steps = self._snapshot.view(UsageLinks).steps(concept)
            fits += [(name, _BY_USAGE * weight**0.3) for name, weight in steps.items() if weight >= _LEAST_USAGE]
        if concept < around.synsets and allowed.follows(DEFINED_WITH.type):
            fits += [(each.sense, _DEFINED_BY) for each in self._snapshot.view(GlossLinks).of(concept) if each.is_sure]
        for type, forward, other in around.edges(concept):
            if allowed.follows(type) and (fit := _FITS.get((type, forward), _OWN_RELATION * (type not in RELATIONS))):
                fits.append((other, fit))
        fits += [(noun, 0.9 * fit) for name, fit in fits for noun in self._nouns(name)]
        fits += [(name, _PER_LEVEL**levels) for name, levels in around.ancestors(concept).items()]
        return dict(sorted(fits, key=lambda each: each[1]))

    def _nouns_of(self, node: int) -> list[int]:
        """The nouns that an adjective pertains to, as "medical" does to "medicine"."""
        edges = self._around.edges(node) if self._around.pos(node) == "a" else ()
        return [other for type, forward, other in edges if type == "PERTAINYM" and forward]

    def _worth_as_name(self, name: int) -> float:
        around = self._around
        worth = around.specificity(name) * around.best_known(name)[0] * weight_of_share(self._amounts.get(name, 0))
        return worth * (_OWN_WORD if name in self._own else 1) * (1 if around.pos(name) == "n" else _NO_NOUN)
