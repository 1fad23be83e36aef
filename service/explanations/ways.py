"""The routes by which a measure's walk gets from a word to the concepts that carry its score."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from scipy import sparse

from lexwalk.queries.runner import MAX_HOPS
from lexwalk.relatedness.lexicon.lexicon import Lexicon
from lexwalk.relatedness.lexicon.readings import Reading
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.relatedness.walks.hops import wordnet_hops
from lexwalk.relatedness.walks.lift import Lift
from lexwalk.relatedness.walks.routes import Route, Routes, UsageLinks
from lexwalk.service.explanations.route_filter import RouteFilter

_OPEN_HOPS = {offensive: partial(wordnet_hops, types=None, offensive=offensive) for offensive in (False, True)}


def likeliest_ways(
    snapshot: Snapshot, lift: Lift, word: Reading, other: Reading, concepts: Sequence[int], allowed: RouteFilter
) -> list[Route]:
    """From `word` to each concept, the route of the walk on WordNet or of that on usage links, whichever is shorter."""
    usage, hops = snapshot.view(UsageLinks), snapshot.view(_OPEN_HOPS[allowed.shows_all])
    priors = usage.nodes_of(word)
    by_usage = [usage.route(priors, each, allowed.hidden_synsets) if allowed.usage else [] for each in concepts]
    direct = {route[-1]: route for route in reversed(allowed.direct(word, other)) if route[-1] not in priors}
    by_usage = [direct.get(each, route) for each, route in zip(concepts, by_usage, strict=True)]
    steps = sparse.csr_array(tuple(lift.columns[name] for name in ("weights", "indices", "indptr")), hops.shape)
    is_open = np.ones(lift.width)
    is_open[[synset for synset in allowed.hidden_synsets if synset < lift.width]] = 0

    def steps_from(synsets: np.ndarray) -> sparse.coo_array:
        found = steps[synsets].multiply(hops[synsets] > 0).tocoo()
        # The lift stores each probability times the background of its start over that of its end.
        found.data *= lift.background[found.col] / lift.background[synsets[found.row]] * is_open[found.col]
        return found

    near = {*word.synsets, *hops[list(word.synsets)].indices.tolist()} if word.synsets else set()
    targets = [each for each, route in zip(concepts, by_usage, strict=True) if each in near or not route]
    targets = [each for each in targets if each < lift.width]
    routes = Routes(steps_from, lift.width, word, targets)
    by_wordnet = [routes.to(each) if each < lift.width else [] for each in concepts]
    return [min(filter(None, pair), key=len, default=[]) for pair in zip(by_wordnet, by_usage, strict=True)]


def shortest_ways(snapshot: Snapshot, word: Reading, concepts: Sequence[int], allowed: RouteFilter) -> list[Route]:
    """For a walk that follows only some types of edge."""
    ends = map(snapshot.view(Lexicon).synset, concepts)
    return [next(iter(allowed.shortest([word, end], MAX_HOPS, 1)), []) for end in ends]


def joined(there: Route, back: Route) -> Route:
    """Two routes to one concept, as one route between their starts that ends its first half where they first meet.

    >>> joined([1, 2, 3], [5, 2, 3]), joined([1, 2], [])
    ([1, 2, 5], [])
    """
    return next((there[:at] + back[back.index(node) :: -1] for at, node in enumerate(there) if node in back), [])
