"""What the themes of an explanation cover, and whether its headline is faithful to the score."""

import random
from collections.abc import Callable
from itertools import islice, pairwise
from statistics import median
from typing import Any

import numpy as np
from page_tables import Tables, markdown
from peers import rated_pairs

from lexwalk import Lexwalk, Measure
from lexwalk.relatedness.lexicon.lexicon import Lexicon
from lexwalk.relatedness.lexicon.readings import Reading
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.relatedness.walks.hops import hops_along
from lexwalk.relatedness.walks.lift import LiftSpace
from lexwalk.relatedness.walks.routes import Route, UsageLinks
from lexwalk.relatedness.walks.synset_walks import WALKS
from lexwalk.relatedness.walks.usage_steps import usage_steps
from lexwalk.relatedness.words.related import Related
from lexwalk.schema import DEFINED_WITH
from lexwalk.service.explanations.explainer import Explainer

FAITHFULNESS_PAIRS = 100
_DRAWS = 30
_USAGE_COLUMNS, _LIFT_COLUMNS = ("indptr", "indices", "chances"), ("indptr", "indices", "weights")

Hops = list[tuple[int, int]]


def related_pairs() -> list[tuple[str, str]]:
    """The third of men-dev that people rated highest, in a fixed random order."""
    pairs, ratings = rated_pairs("words/men-dev")
    top = [pairs[at] for at in np.argsort(ratings, kind="stable")[-len(pairs) // 3 :]]
    return random.Random(0).sample(top, len(top))


def explanations(lw: Lexwalk) -> Tables:
    pairs = related_pairs()
    covered = median(sum(theme.share for theme in lw.explain(*pair, paths=False).themes) for pair in pairs)
    falls = list(islice(filter(None, (_falls(lw.snapshot, *pair) for pair in pairs)), FAITHFULNESS_PAIRS))
    own, other, joins = np.array(falls).T
    won, joins = own > other, joins > 0
    rows = [
        ("The themes' median share of the score", f"{covered:.0%}"),
        (f"The headline's path matters more, of {len(falls)} pairs", f"{won.mean():.0%}"),
        (f"Of the {joins.sum()} whose random path joins the two words", f"{won[joins].mean():.0%}"),
    ]
    return {"explanations": markdown(["", "Measured"], rows)}


def _falls(snapshot: Snapshot, a: str, b: str) -> tuple[float, float, bool] | None:
    """How far the score falls without the headline's route and without another, and whether that joins the words."""
    explainer = Explainer(snapshot.view(Related), Measure("related"), a, b, 0, False)
    (route, types), *_ = explainer.routes() or [([], ())]
    if len(route) < 2 or explainer.without_paths.weak:
        return None
    words = [snapshot.view(Lexicon).read(word) for word in (a, b)]
    hops = list(pairwise(route))
    # A definition that leads to a word as such leads the walk to that word's senses.
    for at, word, inner in ((0, words[0], route[1]), (-1, words[1], route[-2])):
        if route[at] >= snapshot.graph.count("Synset") and types and types[at] == DEFINED_WITH.type:
            hops += [(inner, sense) for sense in word.synsets]
    chance, length = random.Random(f"{a} {b}"), len(route) - 1
    first, second = (_priors(snapshot, word) for word in words)
    joining = _random_route(snapshot, first, second, length, hops, chance)
    other = joining or _random_route(snapshot, first + second, np.ones(len(first)), length, hops, chance)

    def fall(without: Hops) -> float:
        score = Related(_Without(snapshot, without)).pairs(words, np.array([0]), np.array([1]))[0]
        return explainer.without_paths.score - float(score)

    return fall(hops), fall(list(pairwise(other))), bool(joining)


def _priors(snapshot: Snapshot, word: Reading) -> np.ndarray:
    usage = snapshot.view(UsageLinks)
    priors = usage.nodes_of(word)
    return np.bincount(list(priors), list(priors.values()), usage.size)


def _random_route(
    snapshot: Snapshot, starts: np.ndarray, ends: np.ndarray, length: int, taken: Hops, chance: random.Random
) -> Route:
    """A route with none of the `taken` hops, drawn in proportion to the weights of its ends and hops. Or none."""
    links = snapshot.view(hops_along)(None, True, False).links
    ahead = [ends]
    for _ in range(length):
        ahead.append(links @ ahead[-1])
    for _ in range(_DRAWS * bool(starts @ ahead[-1])):
        route: Route = []
        for reach in reversed(ahead):
            weights = reach * (links[[route[-1]]].toarray()[0] if route else starts)
            nodes = np.flatnonzero(weights)
            route += chance.choices(nodes.tolist(), weights[nodes].tolist())
        if len(set(route)) == len(route) and set(map(frozenset, taken)).isdisjoint(map(frozenset, pairwise(route))):
            return route
    return []


class _Without:
    """A snapshot whose two walks lack some hops. Rebuilding them from an edited graph would take seconds for each."""

    def __init__(self, snapshot: Snapshot, hops: Hops) -> None:
        self.graph, self._snapshot, self._hops = snapshot.graph, snapshot, [*hops, *(hop[::-1] for hop in hops)]
        self.building = snapshot.building

    def view(self, make: Callable[[Any], Any]) -> Any:
        whole = self._snapshot.view(make)
        if make is usage_steps:
            nodes, columns = self._snapshot.view(UsageLinks).nodes, dict(whole)
            for kind in (name.removesuffix("chances") for name in whole if name.endswith("chances")):
                columns[f"{kind}chances"] = self._cut(*(whole[kind + name] for name in _USAGE_COLUMNS), nodes)
            return columns
        if make is WALKS["association"]:
            nodes, steps = np.arange(self.graph.count("Synset")), (whole[name] for name in _LIFT_COLUMNS)
            return {**whole, "weights": self._cut(*steps, nodes, whole["background"])}
        return make(self) if isinstance(whole, LiftSpace) else whole

    def _cut(
        self, bounds: np.ndarray, ends: np.ndarray, weights: np.ndarray, nodes: np.ndarray, scale: Any = None
    ) -> np.ndarray:
        """The weights of a CSR matrix without the hops. A node's other steps take up the probability that it frees."""
        weights = weights.copy()
        for start, end in self._hops:
            for row in np.flatnonzero(nodes == start):
                at = slice(*bounds[row : row + 2])
                chances, kept = weights[at] * (1 if scale is None else scale[ends[at]]), nodes[ends[at]] != end
                weights[at] *= kept * chances.sum() / (chances[kept].sum() or 1)
        return weights
