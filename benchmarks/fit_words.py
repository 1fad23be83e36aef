"""Fit the weights of `related`, `similar` and `hybrid`, and write relatedness/walks/fitted.json.

python benchmarks/fit_words.py             fit on all the tuning pairs, and write the file
python benchmarks/fit_words.py --validate  print cross-validated figures, and write nothing

The pairs are men-dev, mturk287, simverb-dev and the model-labelled ones of word_pairs.tsv.
"""

import csv
import sys
from collections.abc import Callable, Iterable
from itertools import product

import numpy as np
from fit_words_gradient import TracedLift
from fitted_files import ROOT, write_fitted
from peers import DATA, rated_pairs
from scipy import sparse
from scipy.special import expit
from scipy.stats import rankdata, spearmanr
from threadpoolctl import threadpool_limits

from lexwalk import Lexwalk
from lexwalk.relatedness.batch import Items
from lexwalk.relatedness.evaluation.pairs import filled
from lexwalk.relatedness.lexicon.readings import Reading
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.relatedness.walks.lift import Lift
from lexwalk.relatedness.walks.links import Links
from lexwalk.relatedness.walks.usage_lift import UsageLift
from lexwalk.relatedness.words.ancestry import WeightedAncestry
from lexwalk.relatedness.words.hybrid import Hybrid, joined
from lexwalk.relatedness.words.model_files import DEFAULT_MODEL, DEFAULT_REVISION
from lexwalk.relatedness.words.related import association
from lexwalk.relatedness.words.similar import SPACES, likeness

FOLDS, STEPS = 3, 20
RELATEDNESS = ["men-dev", "mturk287"]
MODEL_LABELLED = ROOT / "benchmarks" / "word_pairs.tsv"
FITTED = ROOT / "relatedness" / "walks" / "fitted.json"
USAGE = {"association": 1.2, "likeness": 0.3}
"""The weight of the usage links beside each walk, from a coarse search on the same pairs."""
Weights = dict[str, float]


def model_labelled(column: str) -> tuple[list[tuple[str, str]], list[float]]:
    with MODEL_LABELLED.open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    return [(row["a"], row["b"]) for row in rows], [float(row[column]) for row in rows]


class Ratings:
    """Several sets of rated pairs, concatenated and weighted. `known` marks the pairs that the graph has."""

    def __init__(self, scorer: Hybrid, importance: dict[str, float]) -> None:
        self.importance, self.pairs, ratings, names = importance, [], [], []
        for name in importance:
            own = name.removeprefix("model-labelled ")
            pairs, rated = rated_pairs(f"words/{name}") if own == name else model_labelled(own)
            self.pairs += pairs
            ratings += rated
            names += [name] * len(pairs)
        self.ratings, self.names = np.array(ratings), np.array(names)
        items = Items(scorer, (word for pair in self.pairs for word in pair))
        places, in_graph = items.places.reshape(-1, 2), np.array([bool(item.synsets) for item in items.prepared])
        self.known = in_graph[places].all(axis=1)
        self.words = items.prepared, *places.T.copy()
        # The walk needs senses, so a word that the graph lacks borrows another's. Its pairs are masked by `known`.
        self.walked = [item if item.synsets else items.prepared[0] for item in items.prepared], *self.words[1:]
        self.usage = _usage_alone(scorer.snapshot, self.walked[0])
        self.folds = np.random.default_rng(0).permutation(len(ratings)) % FOLDS

    def agreement(self, scores: np.ndarray, used: np.ndarray) -> dict[str, float]:
        """Spearman's correlation on each set. A pair with no score takes the median."""
        found = {}
        for name in self.importance:
            if (rows := used & (self.names == name)).any():
                found[name] = spearmanr(filled(scores[rows], "median"), self.ratings[rows])[0]
        return found

    def best(self, choices: Iterable[Weights], score: Callable[[Weights], np.ndarray], used: np.ndarray) -> Weights:
        def merit(choice: Weights) -> float:
            return sum(self.importance[name] * rho for name, rho in self.agreement(score(choice), used).items())

        return max(choices, key=merit)

    def slopes(self, logs: np.ndarray, used: np.ndarray) -> np.ndarray:
        """The gradient of a smooth Spearman: the correlation of the ratings' ranks with squashed, standardised logs."""
        slopes = np.zeros(len(logs))
        for name, importance in self.importance.items():
            rows = used & self.known & (self.names == name)
            scale = 1.3 / logs[rows].std()
            squashed = expit(scale * (logs[rows] - np.median(logs[rows])))
            x, y, z = (_standard(each) for each in (squashed, rankdata(self.ratings[rows]), logs[rows]))
            slope = (y - (x @ y) * x) / (squashed.std() * np.sqrt(len(x))) * squashed * (1 - squashed) * scale
            slopes[rows] = importance * (slope - slope.mean() - z * (slope @ z))
        return slopes


def _usage_alone(snapshot: Snapshot, readings: list[Reading]) -> sparse.csr_array:
    """Each word's vector under the usage links alone. It is empty for a word that has none."""
    usage = UsageLift(snapshot, snapshot.view(Lift), 1e6)
    is_linked = [bool(usage.words_as_such(each) or usage.strength[list(each.synsets)].any()) for each in readings]
    return sparse.diags_array(np.array(is_linked, np.float32)) @ usage.vectors(readings).to_scipy()


def _standard(values: np.ndarray) -> np.ndarray:
    centred = values - values.mean()
    return centred / np.linalg.norm(centred)


def fit_walk(
    lift: TracedLift,
    ratings: Ratings,
    used: np.ndarray,
    score: Callable[[np.ndarray], np.ndarray],
    start: Weights,
    *,
    usage: float,
    rate: float,
    shrinkage: float,
) -> tuple[Weights, np.ndarray]:
    """The weights, by Adam with L2 regularisation towards `start`, and the cosines that they give."""

    def logs(cosines: np.ndarray) -> np.ndarray:
        return np.log(score(cosines) ** 2 + 0.001)

    weights, momentum, squares = dict(start), {}, {}
    for step in range(STEPS):
        cosines, gradient = lift.cosines(weights, usage * ratings.usage, *ratings.walked)
        nudge = 0.01 * cosines + 1e-6
        steepness = (logs(cosines + nudge) - logs(cosines)) / nudge
        for name, slope in gradient(ratings.slopes(logs(cosines), used) * steepness).items():
            slope -= shrinkage * (weights.get(name, 0) - start.get(name, 0))
            momentum[name] = 0.6 * momentum.get(name, 0) + 0.4 * slope
            squares[name] = 0.9 * squares.get(name, slope**2) + 0.1 * slope**2
            # These features range widely, so a small change in their weight is a large one in the walk.
            pace = 0.35 if name.endswith(("prior", "links", "count")) else 1
            change = rate * pace * (1 - 0.8 * step / STEPS) * momentum[name] / (np.sqrt(squares[name]) + 3e-4)
            weights[name] = round(float(weights.get(name, 0) + change), 3)
    return weights, lift.cosines(weights, usage * ratings.usage, *ratings.walked)[0]


def grid(**values: Iterable[float]) -> list[Weights]:
    return [dict(zip(values, each, strict=True)) for each in product(*values.values())]


def fit_related(
    lw: Lexwalk, lift: TracedLift, ratings: Ratings, used: np.ndarray
) -> tuple[dict[str, Weights], dict[str, np.ndarray]]:
    walk, cosines = fit_walk(lift, ratings, used, np.sqrt, {}, usage=USAGE["association"], rate=0.14, shrinkage=0.003)

    def score(weights: Weights) -> np.ndarray:
        ancestry = WeightedAncestry(lw.snapshot, weights).products(*ratings.walked)
        return np.where(ratings.known, association(cosines, ancestry), np.nan)

    kin = ratings.best(grid(clusters=(0.1, 0.3, 0.5, 0.7), hypernyms=(0.025, 0.05, 0.1, 0.15)), score, used)
    related = score(kin)
    readings, left, right = ratings.words
    vectors = Hybrid(lw.snapshot, model=DEFAULT_MODEL).embeddings(readings)
    model, both = (vectors[left] * vectors[right]).sum(axis=1), used & ratings.known
    slope, intercept = np.polyfit(model[both], np.sqrt(related[both]), 1).round(3).tolist()
    choices = grid(model=(0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.45), intercept=[intercept], slope=[slope])
    weights = ratings.best(
        choices, lambda choice: joined(related, model, choice), used & np.isin(ratings.names, RELATEDNESS)
    )
    scores = {"related": related, "hybrid": joined(related, model, weights)}
    return {"association": walk, "related": kin, "hybrid": weights}, scores


def fit_similar(
    lw: Lexwalk, lift: TracedLift, ratings: Ratings, used: np.ndarray
) -> tuple[dict[str, Weights], dict[str, np.ndarray]]:
    ancestries = [lw.snapshot.view(space).products(*ratings.words) for space in SPACES]

    def score(cosines: np.ndarray, weights: Weights) -> np.ndarray:
        return likeness(cosines, *ancestries, weights)

    guess = {"ancestry": 0.3, "opposition": 1.0, "most lost": 0.85}
    start = {"ANTONYM": -2.0, "definition": -0.5, "definition back": -0.5, "example": -0.5, "example back": -0.5}
    start |= dict.fromkeys(["HYPERNYM", "HYPERNYM back", "SIMILAR_TO", "shared word"], 0.5)
    walk, cosines = fit_walk(
        lift, ratings, used, lambda c: score(c, guess), start, usage=USAGE["likeness"], rate=0.2, shrinkage=0.004
    )
    # Below 0.3 the figures barely move, but mere associates, such as a verb and its tool, rise.
    choices = grid(ancestry=(0.3, 0.4, 0.5), opposition=(0.6, 0.8, 1, 1.2), **{"most lost": (0.8, 0.9)})
    weights = ratings.best(choices, lambda choice: score(cosines, choice), used)
    return {"likeness": walk, "similar": weights}, {"similar": score(cosines, weights)}


TASKS = {
    fit_related: {"men-dev": 1, "mturk287": 0.15, "simverb-dev": 0.05, "model-labelled relatedness": 0.1},
    fit_similar: {"simverb-dev": 1, "model-labelled similarity": 1},
}


def main(*, validate: bool) -> None:
    lw, fitted = Lexwalk(), {}
    lift = TracedLift(Links(lw.snapshot))
    for fit, importance in TASKS.items():
        ratings = Ratings(Hybrid(lw.snapshot, model=DEFAULT_MODEL), importance)
        everything = np.ones(len(ratings.pairs), bool)
        if validate:
            folds = [fit(lw, lift, ratings, ratings.folds != fold)[1] for fold in range(FOLDS)]
            scores = {measure: np.choose(ratings.folds, [fold[measure] for fold in folds]) for measure in folds[0]}
        else:
            weights, scores = fit(lw, lift, ratings, everything)
            fitted |= weights
        for measure, each in scores.items():
            figures = ", ".join(f"{name} {rho:.3f}" for name, rho in ratings.agreement(each, everything).items())
            print(f"{measure}, {'held out' if validate else 'as fitted'}: {figures}", flush=True)
    if fitted:
        fitted["usage"] = USAGE
        rated = {name for importance in TASKS.values() for name in importance if not name.startswith("model-labelled")}
        data = [MODEL_LABELLED, *(DATA / "words" / f"{name}.tsv" for name in rated)]
        write_fitted(FITTED, fitted, lw.snapshot, data, model=f"{DEFAULT_MODEL}@{DEFAULT_REVISION}")


if __name__ == "__main__":
    with threadpool_limits(1):  # BLAS rounds differently for each number of threads.
        main(validate="--validate" in sys.argv)
