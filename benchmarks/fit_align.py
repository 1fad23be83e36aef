"""Fit the parameters of `align` and `align-hybrid`, and write relatedness/sentences/fitted.json.

It reads the tune files of SOURCES and a few model-labelled pairs.
The figures that it records are for rows that a fit left out.
"""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
from fitted_files import write_fitted
from peers import DATA, rated_pairs
from scipy.optimize import least_squares
from scipy.stats import spearmanr
from threadpoolctl import threadpool_limits

from lexwalk import Lexwalk
from lexwalk.relatedness.sentences.align import Align, score_packed
from lexwalk.relatedness.sentences.contrast_kinds import CONTRASTS
from lexwalk.relatedness.sentences.hybrid import cosines
from lexwalk.relatedness.sentences.model import Blend, Model, blended
from lexwalk.relatedness.sentences.packing import pack
from lexwalk.relatedness.words.embedding import load_embedder
from lexwalk.relatedness.words.model_files import DEFAULT_MODEL

FITTED = Path(__file__).resolve().parents[1] / "relatedness" / "sentences" / "fitted.json"
OWN = Path(__file__).resolve().with_name("sentences-model-labelled")
"""Everyday sentences that share few words, which the other files lack."""


class Source(NamedTuple):
    path: str
    low: float
    high: float
    collection: str
    """Each has its own straight line from scores to ratings."""
    weight: float


SOURCES = {
    "stsb-train": Source("sentences/stsb-train", 0, 5, "stsb", 1),
    "stsb-dev": Source("sentences/stsb-dev", 0, 5, "stsb", 1),
    # Its sentences are made from templates, so they say less about other text.
    "sick-train": Source("sentences/sick-train", 1, 5, "sick", 0.3),
    "semrel-train": Source("sentences/semrel-train", 0, 1, "semrel", 1),
    "amazon-google-dev": Source("duplicates/amazon-google-dev", 0, 1, "amazon-google", 0.4),
    "walmart-amazon-dev": Source("duplicates/walmart-amazon-dev", 0, 1, "walmart-amazon", 0.4),
    "own": Source(str(OWN), 0, 4, "own", 2.5),
}
PULL = 0.5
"""Towards the starting values. It holds a parameter that few rows speak of."""

# Each as least, start, most.
MODEL_RANGES = {
    "half_weight": (4, 5.25, 7),
    "verb_weight": (0.3, 0.9, 1.5),
    "modifier_weight": (0.3, 0.7, 1.5),
    "fuzzy_weight": (0.3, 0.45, 1.5),
    "number_weight": (0.2, 0.5, 1.5),
    "pronoun_weight": (0.1, 0.25, 1),
    "question_weight": (0.25, 0.3, 1),
    "code_weight": (0.3, 1, 2),
    "quantifier_weight": (0.05, 0.15, 1),
    "link_weight": (0.05, 0.06, 1),
    "walk_gain": (0.5, 1.2, 3),
    "walk_floor": (0, 0.2, 0.7),
    "rival": (0, 0.2, 0.4),
    "rival_name": (0, 0.5, 0.9),
    "synonym": (1, 1.3, 3),
    "same_root": (0, 0.8, 1.5),
    "near_synonym": (0, 0.7, 0.95),
    "hypernym": (0, 0.7, 0.9),
    "hypernym_step": (0.5, 0.85, 0.98),
    "same_start": (0, 0.8, 0.97),
    "same_unit": (0, 0.2, 0.4),
    "opposite_match": (0.6, 0.65, 0.7),
    "degree_slope": (0.2, 0.4, 0.49),
    "other_head": (0.04, 0.05, 0.5),
    "other_number": (0.02, 0.1, 0.5),
    "second_choice": (0.1, 0.4, 0.9),
    "omission": (0, 0.17, 0.6),
    "title_omission": (0.6, 0.7, 0.9),
    "curve": (0.5, 1.15, 2.5),
    "closeness": (0, 1.5, 1.8),
    "length": (0, 0.3, 0.6),
}
BLEND_RANGES = {"share": (0.3, 0.6, 0.9), "embedding_curve": (0.5, 1.25, 3)}
COSTS, HYBRID_COSTS = np.array([(kind.cost, kind.hybrid_cost) for kind in CONTRASTS]).T.copy()

Scores = Callable[[dict[str, float], np.ndarray], np.ndarray]
"""From parameters and rows to their scores."""


class Fit(NamedTuple):
    model: Model
    blend: Blend


class Ratings:
    def __init__(self, lw: Lexwalk) -> None:
        texts, ratings, files = [], [], []
        for name, (path, low, high, *_) in SOURCES.items():
            pairs, rated = rated_pairs(path)
            texts += [text for pair in pairs for text in pair]
            ratings += [(rating - low) / (high - low) for rating in rated]
            files += [name] * len(pairs)
        self.ratings, self.files = np.array(ratings), np.array(files)
        self.packed = pack(lw.snapshot, list(map(Align(lw.snapshot).prepare, texts)))
        firsts = np.arange(0, len(texts), 2)
        self.cosines = cosines(load_embedder(lw.snapshot, DEFAULT_MODEL).embed(texts), firsts, firsts + 1)

    def fit(self, rows: np.ndarray) -> Fit:
        model = Model(**self.least_squares(MODEL_RANGES, rows, lambda values, rows: self.align(Model(**values), rows)))
        blend = self.least_squares(
            BLEND_RANGES, rows, lambda values, rows: self.hybrid(Fit(model, Blend(**values)), rows)
        )
        return Fit(model, Blend(**blend))

    def align(self, model: Model, rows: np.ndarray) -> np.ndarray:
        return score_packed(*self.packed, 2 * rows, 2 * rows + 1, model, COSTS).prod(axis=0)

    def hybrid(self, fit: Fit, rows: np.ndarray) -> np.ndarray:
        agreement, kept = score_packed(*self.packed, 2 * rows, 2 * rows + 1, fit.model, HYBRID_COSTS)
        return blended(agreement, fit.blend.share, self.cosines[rows] ** fit.blend.embedding_curve) * kept

    def least_squares(self, ranges: dict[str, tuple[float, ...]], rows: np.ndarray, scores: Scores) -> dict[str, float]:
        least, start, most = np.array(list(ranges.values()), float).T
        collections = np.array([SOURCES[name].collection for name in self.files[rows]])
        weighted = [
            (collections == name, weight) for name, weight in dict(each[3:] for each in SOURCES.values()).items()
        ]

        def errors(values: np.ndarray) -> np.ndarray:
            found, parts = scores(dict(zip(ranges, values.tolist(), strict=True)), rows), [PULL * (values - start)]
            for part, weight in weighted:
                x, y = found[part], self.ratings[rows][part]
                parts.append(weight * (np.polyval(np.polyfit(x, y, 1), x) - y))
            return np.concatenate(parts)

        best = least_squares(
            errors, start, bounds=(least, most), diff_step=0.02, x_scale=most - least, max_nfev=7, ftol=2e-4
        )
        return dict(zip(ranges, best.x.round(3).tolist(), strict=True))


def main() -> None:
    data = Ratings(lw := Lexwalk())
    rows = np.arange(len(data.ratings))
    held_out = {"align": np.zeros(len(rows)), "align-hybrid": np.zeros(len(rows)), "embedding": data.cosines}
    # Neighbouring rows of SICK share sentences, so its halves are taken whole.
    parts = {name: rows[data.files == name] for name in ("stsb-dev", "sick-train", "semrel-train")}
    for halves in zip(*(np.array_split(parts[name], 2) for name in ("sick-train", "semrel-train")), strict=True):
        left_out = np.concatenate([parts["stsb-dev"], *halves])
        fit = data.fit(np.setdiff1d(rows, left_out))
        held_out["align"][left_out] = data.align(fit.model, left_out)
        held_out["align-hybrid"][left_out] = data.hybrid(fit, left_out)
    figures = {
        measure: {
            name: round(float(spearmanr(scores[part], data.ratings[part]).statistic), 3) for name, part in parts.items()
        }
        for measure, scores in held_out.items()
    }
    model, blend = data.fit(rows)
    content = {"align": model._asdict(), "align-hybrid": blend._asdict(), "held out": figures}
    write_fitted(
        FITTED, content, lw.snapshot, [DATA / f"{each.path}.tsv" for each in SOURCES.values()], model=DEFAULT_MODEL
    )
    print(FITTED.read_text())


if __name__ == "__main__":
    with threadpool_limits(1):  # Sums over several threads would differ from run to run.
        main()
