"""The likeliest routes that a walk takes from a word. A route is a list of synset rows."""

from collections.abc import Callable, Sequence

import numpy as np

from lexwalk.relatedness.lexicon.readings import Reading

Route = list[int]
StepsFrom = Callable[[int], tuple[np.ndarray, np.ndarray]]

_ALWAYS_FOLLOWED, _NEVER_FOLLOWED = 1e-3, 1e-6
"""Routes likelier than the first are always extended. Those below the second never are, which bounds the time."""


class Routes:
    """The likeliest route from a word's senses to each synset, searched until the `targets` are certain."""

    def __init__(self, steps_from: StepsFrom, size: int, reading: Reading, targets: Sequence[int] = ()) -> None:
        self.probability, self._previous = np.zeros(size), np.full(size, -1)
        self.probability[list(reading.synsets)] = reading.weights
        self._waiting = self.probability > 0
        # Dijkstra's search, taking a band of probabilities at a time so that numpy does the work.
        bound = 1.0
        while bound > (enough := self._enough(targets)):
            bound = max(bound / 4, enough)
            while len(band := np.flatnonzero(self._waiting & (self.probability >= bound))):
                self._extend(band, steps_from)

    def to(self, synset: int) -> Route:
        """Empty if the search did not get there."""
        route = [synset] if self.probability[synset] else []
        while route and self._previous[route[-1]] >= 0:
            route.append(int(self._previous[route[-1]]))
        return route[::-1]

    def meet(self, other: "Routes", background: np.ndarray) -> Route:
        """The likeliest route from this word to the other, as far as both were searched. Empty if there is none."""
        # The walk is reversible: dividing by the stationary probability turns the second half around, up to a constant.
        place = int(np.argmax(self.probability * other.probability / background))
        there, back = self.to(place), other.to(place)
        for at, synset in enumerate(there):
            if synset in back:
                return there[:at] + back[back.index(synset) :: -1]
        return []

    def _enough(self, targets: Sequence[int]) -> float:
        return max(float(self.probability[list(targets)].min(initial=_ALWAYS_FOLLOWED)), _NEVER_FOLLOWED)

    def _extend(self, band: np.ndarray, steps_from: StepsFrom) -> None:
        self._waiting[band] = False
        ends, chances = zip(*map(steps_from, band.tolist()), strict=True)
        start, end = np.repeat(band, list(map(len, ends))), np.concatenate(ends)
        probability = self.probability[start] * np.concatenate(chances)
        better = probability > self.probability[end]
        start, end, probability = start[better], end[better], probability[better]
        np.maximum.at(self.probability, end, probability)
        best = probability == self.probability[end]
        self._previous[end[best]] = start[best]
        self._waiting[end] = True
