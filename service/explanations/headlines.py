"""Chooses the reasons that an explanation shows, and words its headline."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np

from lexwalk.queries.paths import Concept
from lexwalk.relatedness.lexicon.lexicon import Lexicon
from lexwalk.relatedness.lexicon.readings import Reading
from lexwalk.relatedness.measures import Measure
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.relatedness.walks.routes import UsageLinks
from lexwalk.service.explanations.definition_reasons import DefinitionReasons
from lexwalk.service.explanations.explanation import Explanation
from lexwalk.service.explanations.neighborhoods import Neighborhoods
from lexwalk.service.explanations.path_search import spellings
from lexwalk.service.explanations.reasons import Reason, Side
from lexwalk.service.explanations.relation_reasons import RelationReasons
from lexwalk.service.explanations.route_filter import RouteFilter
from lexwalk.service.explanations.themes import Themes
from lexwalk.service.explanations.wording import Wording
from lexwalk.text.forms import fold

MOST_PATHS = 3
TAUGHT = "the taught score"

_LEAST_MERIT = 0.3
_BY_PRIOR = 0.1
"""How far a sense counts for being common, even if none of the score rests on it."""
_AS_A_VERB = 0.2
"""A word on its own is seldom read as a verb, if it can be anything else."""


class Headlines:
    def __init__(
        self, snapshot: Snapshot, readings: Sequence[Reading], shared: Mapping[int, float], allowed: RouteFilter
    ) -> None:
        """`shared` has each concept's share of the score, largest first."""
        self._snapshot, self._shared, self._allowed = snapshot, shared, allowed
        self._readings, self._around = list(map(allowed.shown, readings)), snapshot.view(Neighborhoods)
        self._say = Wording(snapshot, allowed.hidden_senses)
        self.name = self._say.name
        first, second = self._sides = list(map(self._side, readings))
        self._own = {*first.nodes, *second.nodes}
        self._relations = RelationReasons(snapshot, first, second, shared, allowed)
        self._definitions = DefinitionReasons(snapshot, first, second, shared, allowed)

    @cached_property
    def themes(self) -> Themes:
        return Themes(self._snapshot, self._shared, self._own, self._allowed)

    def reasons(self) -> list[Reason]:
        """The best few, each of its own kind and by its own route."""
        if self._allowed.types == frozenset():
            return []
        kept: list[Reason] = []
        for reason in sorted([*self._relations.reasons(), *self._definitions.reasons()], key=lambda each: -each.merit):
            is_new = not any(reason.kind == each.kind or reason.route == each.route for each in kept)
            if is_new and (reason.merit >= _LEAST_MERIT or reason.kind in ("usage", "opposites")):
                kept.append(reason)
        # A score alone hides that two words are opposites, so that reason is never cut.
        return [each for at, each in enumerate(kept) if at < MOST_PATHS or each.kind == "opposites"]

    def by_common_ancestor(self, scorer: Any) -> list[Reason]:
        """Under a taxonomy measure: the pair of senses that gave the score, and the ancestor that it went by."""
        lexicon, (first, second) = self._snapshot.view(Lexicon), (word.synsets for word in self._readings)
        scores = scorer.matrix(*([lexicon.synset(row) for row in senses] for senses in (first, second)))
        at, other = divmod(int(np.nan_to_num(scores, nan=-1).argmax()), len(second))
        a, b = first[at], second[other]
        above = a if a == b else int(scorer.meeting(np.array([a]), np.array([b])).subsumer[0])
        return [self._relations.through(a, b, above)] if 0 <= above < self._around.synsets else []

    def headline(self, found: Explanation, reasons: Sequence[Reason], measure: Measure) -> tuple[str, int | None]:
        """The headline, and the concept that it names if no reason from WordNet gave it."""
        both, kinds, named = " and ".join(side.text for side in self._sides), [each.kind for each in reasons], None
        if TAUGHT in found.other_terms:
            sentence = f"{both} were taught this score"
        elif found.weak and "opposites" in kinds:
            sentence = f"{reasons[kinds.index('opposites')].sentence}, and score low under this measure"
        elif found.weak and "usage" in kinds:
            sentence = f"{both} are sometimes used together, but little else joins them under this measure"
        elif found.weak:
            sentence = f"little joins {both} under this measure: words picked at random often score as high"
        elif reasons and kinds[0] != "usage":
            sentence = reasons[0].sentence
        elif (named := self._topic(reasons)) is not None:
            usage = " go together:" if reasons else ""
            sentence = f"{both}{usage} both have to do with {self._say.in_general(named)}"
        elif company := self._company(used_with_both=bool(reasons)) or self._company(used_with_both=False):
            *others, last = company
            listed, named = f"{', '.join(others)} and {last}" if others else last, next(iter(company.values()))
            sentence = f"{reasons[0].sentence}, along with {listed}" if reasons else f"{both} both go with {listed}"
        else:
            sentence = reasons[0].sentence if reasons else f"no single link joins {both} ({measure.entry.summary})"
        return f"{sentence[0].upper()}{sentence[1:]}.", named

    def _topic(self, reasons: Sequence[Reason]) -> int | None:
        if not self._shared:
            return None
        a, b = reasons[0].route if reasons else (side.main_senses[0][0] for side in self._sides)
        return next(filter(self._is_another_word, self.themes.topics(a, b)), None)

    def _company(self, used_with_both: bool) -> dict[str, int]:
        """The best known of the largest concepts, by their words."""
        others = [node for node in islice(self._shared, 20) if node not in self._own and self._is_another_word(node)]
        if used_with_both:
            usage = self._snapshot.view(UsageLinks)
            first, second = (
                {node for sense, _ in side.main_senses for node in usage.steps(sense)} for side in self._sides
            )
            others = [node for node in others if node in first and node in second]
        others.sort(key=lambda node: -self._shared[node] * self._around.best_known(node)[0] ** 4)
        return dict(islice({self.name(node): node for node in others if self._around.specificity(node)}.items(), 3))

    def _is_another_word(self, node: int) -> bool:
        """Whether a concept goes by a word that is no form of the two words, as "musician" is of "music"."""
        return not fold(self.name(node)).startswith(tuple(word[:5] for side in self._sides for word in side.spellings))

    def _side(self, reading: Reading) -> Side:
        priors = self._snapshot.view(UsageLinks).nodes_of(self._allowed.shown(reading))
        most = max((self._shared.get(node, 0) for node in priors), default=0) or 1
        weights = {
            node: (self._shared.get(node, 0) / most + _BY_PRIOR * prior)
            * prior**0.35
            * (_AS_A_VERB if self._around.pos(node) == "v" else 1)
            for node, prior in priors.items()
        }
        # People think of a peach or a carrot as food, even where the score rests on the plant.
        lexname = self._around.lexname
        as_plant = max((weight for node, weight in weights.items() if lexname(node) == "noun.plant"), default=0)
        if foods := [node for node in weights if lexname(node) == "noun.food"]:
            weights[foods[0]] = max(weights[foods[0]], as_plant)
        nodes = {node: weight / max(weights.values()) for node, weight in weights.items()}
        words = spellings(self._snapshot.view(Lexicon), reading)
        # A sense that was given by its name or id goes by its word.
        is_sense = len(reading.starts) == 1 and reading.starts[0].label == "Synset" and not reading.foreign
        text = reading.text.partition("#")[0] or reading.text
        if is_sense:
            text = Concept.at(
                self._snapshot.graph, reading.synsets[0], fold(text), hidden=self._allowed.hidden_senses
            ).word
            words = [fold(text), *words]
        return Side(text, [*words, fold(text)], nodes)
