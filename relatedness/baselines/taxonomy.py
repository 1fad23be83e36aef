"""The classic measures on the is-a hierarchy."""

import numpy as np

from lexwalk.checks import number
from lexwalk.errors import InputError
from lexwalk.relatedness.baselines import information
from lexwalk.relatedness.baselines.best_sense_pair import BestSenses
from lexwalk.relatedness.baselines.hierarchy import NOUN, VERB, Meeting, Taxonomy
from lexwalk.relatedness.lexicon.readings import Reading
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.schema import PARTS_OF_SPEECH
from lexwalk.settings import PathLike


def li(length: np.ndarray, depth: np.ndarray, alpha: float = 0.2, beta: float = 0.45) -> np.ndarray:
    """Return exp(-alpha length) tanh(beta depth), for the edges on a path and the depth of its subsumer.

    >>> li(np.array([2]), np.array([4])).round(3)
    array([0.635])
    """
    return np.exp(-alpha * length) * np.tanh(beta * depth)


class _OnTaxonomy(BestSenses):
    def __init__(self, snapshot: Snapshot, *, simulate_root: bool = True) -> None:
        super().__init__(snapshot)
        if not isinstance(simulate_root, bool):
            raise InputError(f"simulate_root must be true or false, not {simulate_root!r}.")
        self.taxonomy, self._simulate_root = snapshot.view(Taxonomy), simulate_root
        self.pos = self.taxonomy.pos

    def meeting(self, first: np.ndarray, second: np.ndarray) -> Meeting:
        """The common ancestors that the measure goes by."""
        return self.taxonomy.shortest(first, second)

    def _where_met(self, meeting: Meeting, scores: np.ndarray) -> np.ndarray:
        met = meeting.subsumer >= 0
        if not self._simulate_root:
            met &= meeting.subsumer != self.taxonomy.root
        return np.where(met, scores, np.nan)

    def why_not(self, first: Reading, second: Reading) -> str:
        places = [set(self.taxonomy.pos[list(word.synsets)].tolist()) for word in (first, second)]
        shared, names = places[0] & places[1], list(PARTS_OF_SPEECH.values())
        if not shared:
            kinds = [" or ".join(names[place] for place in sorted(each)) for each in places]
            cause = f"{first.text!r} ({kinds[0]}) and {second.text!r} ({kinds[1]}) share no part of speech"
        elif shared.isdisjoint((NOUN, VERB)):
            cause = f"{first.text!r} and {second.text!r} are {names[min(shared)]}s, which have no is-a hierarchy"
        else:
            cause = f"{first.text!r} and {second.text!r} have no common ancestor"
        return f"{cause}, so a taxonomy measure does not apply. Use `related` or `lesk`."


class Path(_OnTaxonomy):
    """1 / the nodes on the shortest path."""

    def synsets(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        path = self.meeting(first, second)
        return self._where_met(path, 1 / np.maximum(path.length + 1, 1))


class LeacockChodorow(_OnTaxonomy):
    """-log(the nodes on the shortest path / 2D), where D is the height of the hierarchy."""

    def __init__(self, snapshot: Snapshot, *, simulate_root: bool = True) -> None:
        super().__init__(snapshot, simulate_root=simulate_root)
        depth, pos = self.taxonomy.depth, self.taxonomy.pos
        # As NLTK counts it: in edges, those to the verbs' root included. Adjectives and adverbs take the nouns'.
        self._height = np.full(len(PARTS_OF_SPEECH), depth[pos == NOUN].max(initial=2) - 1)
        self._height[VERB] = depth[pos == VERB].max(initial=1)

    def synsets(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        path, height = self.meeting(first, second), self._height[self.taxonomy.pos[first]]
        return self._where_met(path, np.log(np.maximum(2 * height / np.maximum(path.length + 1, 1), 1)))


class WuPalmer(_OnTaxonomy):
    """2 depth / (2 depth + the edges from both synsets to their subsumer), with the subsumer that NLTK chooses."""

    def __init__(self, snapshot: Snapshot, *, simulate_root: bool = True) -> None:
        super().__init__(snapshot, simulate_root=simulate_root)
        taxonomy = self.taxonomy
        # NLTK goes by least depth, then by name, and gives its simulated root the depth of the top synsets.
        self._level = np.maximum(taxonomy.least_depth, simulate_root)
        self._merit = self._level - taxonomy.name_rank / len(taxonomy.name_rank)

    def meeting(self, first: np.ndarray, second: np.ndarray) -> Meeting:
        return self.taxonomy.best(first, second, self._merit)

    def synsets(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        meeting = self.meeting(first, second)
        scores = self._through(meeting.subsumer, first, second)
        # In a tie NLTK prefers its first argument, if that is an ancestor. We take the better of the two orders.
        for upper, lower in ((first, second), (second, first)):
            tied = np.flatnonzero(self._level[upper] == self._level[meeting.subsumer])
            tied = tied[self.taxonomy.subsumes(upper[tied], lower[tied])]
            scores[tied] = np.maximum(scores[tied], self._through(upper[tied], first[tied], second[tied]))
        return np.where(first == second, 1, self._where_met(meeting, scores))

    def _through(self, subsumer: np.ndarray, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        taxonomy, subsumer = self.taxonomy, np.maximum(subsumer, 0)
        edges = taxonomy.shortest(first, subsumer).length + taxonomy.shortest(second, subsumer).length
        twice_depth = 2 * np.maximum(taxonomy.depth[subsumer], 1)
        return twice_depth / (twice_depth + np.maximum(edges, 0))


class Li(_OnTaxonomy):
    """Li et al. 2006: the function `li` of the shortest path, and 1 for the same synset."""

    def __init__(self, snapshot: Snapshot, *, alpha: float = 0.2, beta: float = 0.45) -> None:
        super().__init__(snapshot)
        self._alpha, self._beta = number("alpha", alpha), number("beta", beta, strictly=True)

    def synsets(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        path = self.meeting(first, second)
        scores = li(np.maximum(path.length, 0), self.taxonomy.depth[path.subsumer], self._alpha, self._beta)
        return np.where(first == second, 1, self._where_met(path, scores))


class Resnik(_OnTaxonomy):
    """The information content (IC) of the most informative common ancestor."""

    def __init__(self, snapshot: Snapshot, *, ic: PathLike | None = None, smoothing: float = 1.0) -> None:
        super().__init__(snapshot)
        smoothing = number("smoothing", smoothing, 1e-12, 1e12)
        if ic is None:
            self.information = information.from_sense_counts(snapshot, smoothing)
        else:
            self.information = information.from_file(snapshot, ic, smoothing)

    def meeting(self, first: np.ndarray, second: np.ndarray) -> Meeting:
        return self.taxonomy.best(first, second, self.information)

    def synsets(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        meeting = self.meeting(first, second)
        return self._where_met(meeting, self.information[meeting.subsumer])


class JiangConrath(Resnik):
    """1 / (1 + d), for the distance d = IC(a) + IC(b) - 2 IC(subsumer)."""

    def synsets(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        distance = self.information[first] + self.information[second] - 2 * super().synsets(first, second)
        return 1 / (1 + np.maximum(distance, 0))


class Lin(Resnik):
    """2 IC(subsumer) / (IC(a) + IC(b))."""

    def synsets(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        both = np.maximum(self.information[first] + self.information[second], 1e-300)
        return np.where(first == second, 1, np.minimum(2 * super().synsets(first, second) / both, 1))
