"""The cosines of a lift and their gradient in its weights, by backpropagation through the push. For fit_words.py."""

from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np
from numba import njit
from scipy import sparse

from lexwalk.relatedness.lexicon.readings import Reading
from lexwalk.relatedness.walks import lift
from lexwalk.relatedness.walks.links import Links, Weights
from lexwalk.relatedness.walks.push import seed_masses
from lexwalk.relatedness.walks.synset_walks import DAMPING, background_of
from lexwalk.relatedness.walks.usage_lift import COARSENESS
from lexwalk.relatedness.walks.vectors import Vectors

FLOOR, LIMIT = lift.FLOOR * COARSENESS, lift.LIMIT * COARSENESS
Gradient = Callable[[np.ndarray], dict[str, float]]
"""From the objective's slope in each cosine to its slope in each weight."""


class TracedLift:
    """As `UsageLift`, but links between the same two synsets stay apart, and every push is recorded."""

    def __init__(self, links: Links) -> None:
        self.links, self._order = links, np.lexsort((links.end, links.start))
        self._ends, self._degrees = links.end[self._order], np.bincount(links.start, minlength=links.size)
        self._indptr = np.r_[0, np.cumsum(self._degrees)].astype(np.int32)

    def cosines(
        self, weights: Weights, used: sparse.csr_array, readings: Sequence[Reading], left: np.ndarray, right: np.ndarray
    ) -> tuple[np.ndarray, Gradient]:
        """`used` is what the usage links add to each reading's lift."""
        links, size = self.links, self.links.size
        chances = links.strengths(weights).astype(np.float32)[self._order]
        chances /= self._by_start(self._matrix(chances).sum(axis=1))
        steps = self._matrix(DAMPING * chances)
        background = background_of(steps)
        flows = steps.data * self._by_start(background)
        graph = self._indptr, self._ends, flows / background[self._ends]
        as_seed, power = links.factors(weights, "seed"), 1 + weights.get("prior", 0)
        scratch = np.zeros(size, np.float32), np.zeros(size, np.float32)
        senses = [(np.array(each.synsets), np.array(each.weights)) for each in readings]
        starts = [seed_masses(seeds, priors, power, as_seed) for seeds, priors in senses]
        masses = [(1 - DAMPING) * start / background[seeds] for (seeds, _), start in zip(senses, starts, strict=True)]
        traces = [_forward(*graph, seeds, mass, *scratch) for (seeds, _), mass in zip(senses, masses, strict=True)]
        indptr, synsets, lifts, _ = Vectors.of([trace[2:] for trace in traces], size)
        lengths, logs = np.diff(indptr), np.log(lifts / FLOOR) + 1e-6

        def row_sums(values: np.ndarray) -> np.ndarray:
            return np.repeat(np.add.reduceat(values, indptr[:-1]), lengths)

        values = logs * links.factors(weights, "vector").astype(np.float32)[synsets]
        values /= np.sqrt(row_sums(values**2))
        joined = (sparse.csr_array((values, synsets, indptr), used.shape) + used).sorted_indices()
        norms = np.sqrt(joined.power(2).sum(axis=1))
        sizes = np.diff(joined.indptr)
        vectors = Vectors(joined.indptr, joined.indices, joined.data / np.repeat(norms, sizes), used.shape[1])

        def gradient(slopes: np.ndarray) -> dict[str, float]:
            """Each `by_x` is the objective's slope in log x."""
            pull = _partners(*vectors, np.r_[left, right], np.r_[right, left], np.r_[slopes, slopes])
            pull -= vectors.values * np.repeat(np.add.reduceat(pull * vectors.values, joined.indptr[:-1]), sizes)
            owners = np.repeat(np.arange(len(lengths)), lengths)
            by_value = values * vectors._replace(values=pull).to_scipy()[owners, synsets] / norms[owners]
            by_value -= values**2 * row_sums(by_value)
            by_lift, by_scaled = by_value / logs, np.zeros(len(flows), np.float32)
            by_seed, by_power = np.zeros(size), 0.0
            for i, ((seeds, priors), trace) in enumerate(zip(senses, traces, strict=True)):
                wanted = by_lift[indptr[i] : indptr[i + 1]] / trace[3]
                by_start = masses[i] * _backward(*graph, *trace[:3], wanted, *scratch, by_scaled)[: len(seeds)]
                by_start -= starts[i] * by_start.sum()
                by_seed[seeds] += by_start
                by_power += by_start @ np.log(priors)
            # A lift is divided by the background, which depends on the steps as well.
            onward = direct = (-np.bincount(synsets, by_lift, size) / background).astype(np.float32)
            for _ in range(8):
                onward = direct + steps @ onward
            by_link = by_scaled * graph[2] + flows * onward[self._ends]
            by_link -= chances * self._by_start(self._matrix(by_link).sum(axis=1))
            by_role = {
                "step": self._matrix(by_link).sum(axis=0),
                "seed": by_seed,
                "vector": np.bincount(synsets, by_value, size),
            }
            by_trait = {f"{role} {name}": by_role[role] @ x for role in by_role for name, x in links.traits.items()}
            return {"prior": by_power, **by_trait, **self._by_feature(by_link)}

        return vectors.cosines(left, right), gradient

    def _by_feature(self, by_link: np.ndarray) -> dict[str, float]:
        unsorted, slopes = np.empty(len(by_link)), Counter[str]()
        unsorted[self._order] = by_link
        bounds = np.cumsum([len(group.start) for group in self.links.groups])
        for group, part in zip(self.links.groups, np.split(unsorted, bounds[:-1]), strict=True):
            slopes.update({group.name: part.sum(), **{name: part @ x for name, x in group.features.items()}})
        return dict(slopes)

    def _matrix(self, values: np.ndarray) -> sparse.csr_array:
        return sparse.csr_array((values, self._ends, self._indptr), (self.links.size,) * 2)

    def _by_start(self, values: np.ndarray) -> np.ndarray:
        return np.repeat(values, self._degrees)


@njit
def _forward(indptr, ends, scaled, seeds, masses, visits, waiting):
    """The nodes pushed and their amounts, then the synsets above the floor and their lifts."""
    nodes, amounts = list(seeds), []
    waiting[seeds] = masses
    for node in nodes:
        amount, waiting[node] = waiting[node], 0
        amounts.append(amount)
        visits[node] += amount
        for edge in range(indptr[node], indptr[node + 1]):
            before = waiting[ends[edge]]
            waiting[ends[edge]] += amount * scaled[edge]
            if before <= LIMIT < waiting[ends[edge]]:
                nodes.append(ends[edge])
    visits += waiting
    synsets = np.flatnonzero(visits > FLOOR).astype(np.int32)
    lifts = visits[synsets]
    visits[:], waiting[:] = 0, 0
    return np.array(nodes), np.array(amounts), synsets, lifts


@njit
def _backward(indptr, ends, scaled, nodes, amounts, synsets, wanted, of_visits, of_waiting, of_edges):
    """Adds each edge's slope to `of_edges`, and returns the slope in the mass first waiting at each pushed node."""
    of_visits[synsets] = of_waiting[synsets] = wanted
    for i in range(len(nodes) - 1, -1, -1):
        total = of_visits[nodes[i]]
        for edge in range(indptr[nodes[i]], indptr[nodes[i] + 1]):
            total += of_waiting[ends[edge]] * scaled[edge]
            of_edges[edge] += of_waiting[ends[edge]] * amounts[i]
        of_waiting[nodes[i]] = total
    slopes = of_waiting[nodes]
    of_visits[:], of_waiting[:] = 0, 0
    return slopes


@njit
def _partners(indptr, indices, values, width, rows, partners, slopes):
    """For each entry of each row, the sum over the row's pairs of slope times the partner's entry."""
    dense, sums = np.zeros(width, np.float32), np.zeros(len(values), np.float32)
    for i in range(len(rows)):
        theirs = slice(indptr[partners[i]], indptr[partners[i] + 1])
        dense[indices[theirs]] = values[theirs]
        for k in range(indptr[rows[i]], indptr[rows[i] + 1]):
            sums[k] += slopes[i] * dense[indices[k]]
        dense[indices[theirs]] = 0
    return sums
