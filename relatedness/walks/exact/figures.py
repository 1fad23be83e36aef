"""The three figures of Hughes and Ramage (2007)."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from lexwalk.errors import NotApplicableError
from lexwalk.relatedness.plotting import literal, new_figure
from lexwalk.relatedness.walks.exact.nodes import Nodes
from lexwalk.relatedness.walks.exact.parameters import TITLES

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

Walk = Callable[[Any, str], np.ndarray]
"""A word's distribution under a model."""

GAMMAS = (0.1, 0.25, 0.5, 0.75, 1, 2, 3, 5, 7, 10, 15, 20, 25, 30, 35, 40)
_GAMMA_BANDS = (0, 1, 20, 40)
"""As in the paper, each takes a third of the axis."""
_NAMED = 4


def walks_figure(walk: Walk, nodes: Nodes, pairs: Sequence[tuple[Any, Any]]) -> "Figure":
    """Figure 1: two words' distributions against each other. A row for each pair, MarkovLink beside MarkovGloss."""
    figure = new_figure(10, 4.4 * len(pairs))
    for row, (first, second) in zip(figure.subplots(len(pairs), 2, squeeze=False), pairs, strict=True):
        for axes, model in zip(row, ("link", "gloss"), strict=True):
            _scatter(axes, nodes, walk(first, model), walk(second, model), TITLES[model])
            axes.set(xlabel=literal(first), ylabel=literal(second))
    return figure


def models_figure(walk: Walk, nodes: Nodes, word: Any) -> "Figure":
    """Figure 2: one word's distribution under MarkovLink against that under MarkovGloss."""
    figure = new_figure(6.4, 5.6)
    axes = figure.add_subplot()
    _scatter(axes, nodes, walk(word, "link"), walk(word, "gloss"), literal(word))
    axes.set(xlabel=TITLES["link"], ylabel=TITLES["gloss"])
    return figure


def divergences_figure(score: Callable[..., np.ndarray], ratings: np.ndarray, title: str) -> "Figure":
    """Figure 3: each measure's correlation with the ratings as gamma grows.

    `score(measure, **parameters)` scores the rated pairs. As in the paper, a divergence d is correlated as -d.
    """
    from scipy.stats import pearsonr, spearmanr

    cosines = score("cosine")
    known = ~np.isnan(cosines)
    if min(len(np.unique(ratings[known])), len(np.unique(cosines[known]))) < 2:
        raise NotApplicableError("Too few pairs have a score to correlate. Give a file of rated pairs of known words.")
    curves: Mapping[str, list[np.ndarray]] = {
        "ZKL": [np.log2(score("zkl", gamma=gamma)) for gamma in GAMMAS],
        r"Skew, $\alpha = 1 - 2^{-\gamma}$": [np.log2(score("skew", alpha=1 - 2.0**-gamma)) for gamma in GAMMAS],
        "Jensen-Shannon": [np.log2(score("js"))],
        "Cosine": [cosines],
        "Jaccard": [score("jaccard")],
    }
    figure, thirds = new_figure(10, 4.4), range(len(_GAMMA_BANDS))
    figure.suptitle(literal(f"{title}, {known.sum():,} of {len(known):,} pairs"))
    places = np.interp(GAMMAS, _GAMMA_BANDS, thirds)
    statistics: Mapping[str, Any] = {"Pearson's r": pearsonr, "Spearman's ρ": spearmanr}
    for axes, (label, correlate) in zip(figure.subplots(1, 2), statistics.items(), strict=True):
        for (name, curve), style in zip(curves.items(), (".-", ".-", "--", "-.", ":"), strict=True):
            values = [correlate(scores[known], ratings[known]).statistic for scores in curve]
            axes.plot(places, np.broadcast_to(values, len(places)), style, label=name)
        ticks = (0, 0.5, 1, 10, 20, 30, 40)
        axes.set_xticks(np.interp(ticks, _GAMMA_BANDS, thirds), map(str, ticks))
        axes.set(xlabel=r"$\gamma$", ylabel=label)
        axes.spines[["top", "right"]].set_visible(False)
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=len(curves), frameon=False)
    return figure


def _scatter(axes: "Axes", nodes: Nodes, p: np.ndarray, q: np.ndarray, title: str) -> None:
    """On logarithmic axes, so only of the nodes that both walks reach. Those that both favour are named."""
    both = (p > 0) & (q > 0)
    axes.set_title(f"{title}: {both.sum():,} nodes in both walks", fontsize=11)
    axes.spines[["top", "right"]].set_visible(False)
    if not both.any():
        return
    axes.loglog(p[both], q[both], ".", markersize=3, markeredgewidth=0, alpha=0.35, rasterized=True)
    least = np.minimum(p, q)
    best = np.argsort(-least)[: min(_NAMED, both.sum())]
    axes.plot(p[best], q[best], ".", color="firebrick")
    axes.set(xlim=(None, 3), ylim=(None, 3))
    for place, node in enumerate(best[np.argsort(-q[best])]):
        axes.annotate(
            literal(nodes.names[node]),
            (p[node], q[node]),
            (0.3, 0.97 - 0.05 * place),
            textcoords="axes fraction",
            ha="right",
            va="center",
            size=8,
            color="firebrick",
            arrowprops={"arrowstyle": "-", "color": "firebrick", "lw": 0.4, "alpha": 0.6, "relpos": (1, 0.5)},
        )
