"""The figure of scores against human ratings."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from lexwalk.relatedness.evaluation.pairs import Rated
from lexwalk.relatedness.evaluation.results import Evaluation
from lexwalk.relatedness.plotting import literal, new_figure

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_ACROSS, _LABELS = 3, 6
_LINEAR_UP_TO = 100
_LABEL_WIDTH, _LABEL_HEIGHT = 0.45, 0.06
"""The space kept free around a label, as fractions of a panel's size."""
_LABEL_STYLE: dict[str, Any] = {
    "size": 8,
    "color": "firebrick",
    "bbox": {"fc": "white", "ec": "none", "alpha": 0.8, "pad": 0.5},
}


def scores_figure(panels: Sequence[tuple[Rated, np.ndarray, Evaluation]]) -> "Figure":
    """A scatter plot for each file and measure. The word pairs that a measure ranks worst are named."""
    across, down = min(len(panels), _ACROSS), math.ceil(len(panels) / _ACROSS)
    figure = new_figure(5 * across, 4.2 * down)
    for place, (rated, scores, result) in enumerate(panels, 1):
        axes = figure.add_subplot(down, across, place)
        crowding = max(1, len(scores) / 100) ** 0.4
        axes.scatter(rated.ratings, scores, s=24 / crowding, alpha=max(0.8 / crowding, 0.3), linewidths=0)
        figures = f"Spearman {result.spearman:.3f}, Pearson {result.pearson:.3f}"
        title = f"{result.measure} on {rated.name}\n{figures}, {result.scored:,} of {result.pairs:,} pairs scored"
        axes.set_title(literal(title), fontsize=10)
        axes.set(xlabel="Human rating", ylabel="Score")
        axes.set_yscale(_scale(scores[~np.isnan(scores)]))
        axes.spines[["top", "right"]].set_visible(False)
        if rated.kind == "word":
            _name_outliers(axes, rated, scores)
    return figure


def _scale(scores: np.ndarray) -> str:
    """Logarithmic for scores that span orders of magnitude, as the walks' and Lesk's do."""
    if len(scores) and scores.min() > 0 and scores.max() > _LINEAR_UP_TO * np.median(scores):
        return "log"
    return "symlog" if scores.max(initial=0) > _LINEAR_UP_TO else "linear"


def _name_outliers(axes: "Axes", rated: Rated, scores: np.ndarray) -> None:
    from scipy.stats import rankdata

    rows = np.flatnonzero(~np.isnan(scores))
    errors = np.abs(rankdata(scores[rows]) - rankdata(rated.ratings[rows]))
    axes.autoscale_view()
    taken: list[tuple[float, float]] = []
    for row in rows[np.argsort(-errors)[: min(3 * _LABELS, np.count_nonzero(errors))]]:
        point = rated.ratings[row], scores[row]
        x, y = (axes.transScale + axes.transLimits).transform(point)
        if len(taken) == _LABELS or any(abs(x - u) < _LABEL_WIDTH and abs(y - v) < _LABEL_HEIGHT for u, v in taken):
            continue
        taken.append((x, y))
        axes.scatter(*point, s=20, color="firebrick", linewidths=0)
        label, inward = " / ".join(f"{item!s:.20}" for item in rated.pairs[row]), "right" if x > 0.5 else "left"
        axes.annotate(literal(label), point, (0, 6), textcoords="offset points", ha=inward, **_LABEL_STYLE)
