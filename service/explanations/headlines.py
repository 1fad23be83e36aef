"""Chooses the reasons that an explanation shows, and words its headline."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from lexwalk.queries.paths import Concept
from lexwalk.relatedness.lexicon.lexicon import Lexicon
from lexwalk.relatedness.lexicon.readings import Reading
from lexwalk.relatedness.measures import Measure
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.relatedness.walks.routes import UsageLinks
from lexwalk.service.explanations.explanation import Explanation
from lexwalk.service.explanations.neighborhoods import Neighborhoods
from lexwalk.service.explanations.path_search import spellings
from lexwalk.service.explanations.reasons import Reason, Reasons, Side
from lexwalk.service.explanations.route_filter import RouteFilter
from lexwalk.service.explanations.themes import Themes
from lexwalk.text.forms import fold

MOST_PATHS = 3

_LEAST_MERIT = 0.3
_BY_PRIOR = 0.1
"""How far a sense counts for being common, beside how much of the score rests on it."""


class Headlines:
    def __init__(
        self, snapshot: Snapshot, readings: Sequence[Reading], shared: Mapping[int, float], allowed: RouteFilter
    ) -> None:
        """`shared` has each concept's share of the score, largest first."""
        self._snapshot, self._shared, self._allowed = snapshot, shared, allowed
        self._readings, self._around = list(map(allowed.shown, readings)), snapshot.view(Neighborhoods)
        first, second = self._sides = list(map(self._side, readings))
        self._own = {*first.nodes, *second.nodes}
        self._reasons = Reasons(snapshot, first, second, shared, allowed)
        self.name = self._reasons.name

    @cached_property
    def themes(self) -> Themes:
        return Themes(self._snapshot, self._shared, self._own, self._allowed)

    def reasons(self) -> list[Reason]:
        """The best few, each by a route of its own."""
        if self._allowed.types == frozenset():
            return []
        found: dict[tuple[int, ...], Reason] = {}
        for reason in self._reasons.best():
            if reason.merit >= _LEAST_MERIT or reason.kind in ("usage", "opposites"):
                found.setdefault(tuple(reason.route), reason)
        return list(found.values())[:MOST_PATHS]

    def by_common_ancestor(self, scorer: Any) -> list[Reason]:
        """Under a taxonomy measure: the pair of senses that gave the score, and the ancestor that it went by."""
        lexicon, (first, second) = self._snapshot.view(Lexicon), (word.synsets for word in self._readings)
        scores = scorer.matrix(*([lexicon.synset(row) for row in senses] for senses in (first, second)))
        at, other = divmod(int(np.nan_to_num(scores, nan=-1).argmax()), len(second))
        a, b = first[at], second[other]
        above = a if a == b else int(scorer.meeting(np.array([a]), np.array([b])).subsumer[0])
        return [self._reasons.through(a, b, above)] if 0 <= above < self._around.synsets else []

    def headline(self, found: Explanation, reasons: Sequence[Reason], measure: Measure) -> str:
        both, kinds = f"{found.a} and {found.b}", [reason.kind for reason in reasons]
        if found.weak and "opposites" in kinds:
            sentence = f"{reasons[kinds.index('opposites')].sentence}, and score low for it"
        elif found.weak:
            sentence = f"{both} have little in common: words picked at random often score as high"
        elif reasons and kinds[0] != "usage":
            sentence = reasons[0].sentence
        elif company := self._company():
            sentence = self._by_company(both, reasons, company)
        else:
            sentence = reasons[0].sentence if reasons else f"no one link explains the score ({measure.entry.summary})"
        return f"{sentence[0].upper()}{sentence[1:]}."

    def _by_company(self, both: str, reasons: Sequence[Reason], company: Sequence[str]) -> str:
        """For words that no one link of WordNet joins: their topic, and the words that they share."""
        listed = " and ".join(filter(None, [", ".join(company[:-1]), company[-1]]))
        ends = (max(side.nodes, key=side.nodes.__getitem__, default=-1) for side in self._sides)
        topic = self.themes.topic(*(reasons[0].route if reasons else ends))
        if topic is not None:
            rest = ", and are used in the same contexts" if reasons else ""
            return f"{both} both have to do with {self.name(topic)}{rest}"
        return f"{reasons[0].sentence}, along with {listed}" if reasons else f"{both} both go with {listed}"

    def _company(self) -> list[str]:
        """The best-known words among the largest concepts, other than forms of the two words."""
        stems = [word[:4] for side in self._sides for word in side.spellings]
        others = [node for node in list(self._shared)[:20] if node not in self._own]
        others.sort(key=lambda node: -self._shared[node] * self._around.best_known(node)[0] ** 3)
        words = dict.fromkeys(self.name(node) for node in others if self._around.specificity(node))
        return [word for word in words if fold(word)[:4] not in stems][:3]

    def _side(self, reading: Reading) -> Side:
        priors = self._snapshot.view(UsageLinks).nodes_of(self._allowed.shown(reading))
        most = max((self._shared.get(node, 0) for node in priors), default=0) or 1
        weights = {node: self._shared.get(node, 0) / most + _BY_PRIOR * prior for node, prior in priors.items()}
        nodes = {node: weight / max(weights.values()) for node, weight in weights.items()}
        words = spellings(self._snapshot.view(Lexicon), reading)
        # A sense that was given by its name or id goes by its word.
        is_sense = len(reading.starts) == 1 and reading.starts[0].label == "Synset" and not reading.foreign
        text = (
            Concept.at(self._snapshot.graph, reading.synsets[0], hidden=self._allowed.hidden_senses).word
            if is_sense
            else reading.text
        )
        return Side(text.partition("#")[0] or text, [*words, fold(text)], nodes)
