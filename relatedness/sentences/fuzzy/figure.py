"""A picture of one scale: its five classes, and words along it."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from lexwalk.degrees import CLASS_WIDTH, LEVELS, level
from lexwalk.errors import LimitError
from lexwalk.relatedness.fuzzy.scales import Grade, Scales
from lexwalk.relatedness.lexicon.frequencies import frequencies
from lexwalk.relatedness.plotting import literal, new_figure
from lexwalk.relatedness.sentences.fuzzy.lookup import fuzzy_value, look_up
from lexwalk.relatedness.snapshot.snapshot import Snapshot

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MOST_PHRASES = 200

_STRETCHES = 30
_COLOURS = ("#2166ac", "#67a9cf", "#808080", "#ef8a62", "#b2182b")


def scale_figure(snapshot: Snapshot, category: Any, phrases: Sequence[Any]) -> "Figure":
    """A row for each of some common words, with a bar one spread to each side. The phrases stand out among them."""
    scales = snapshot.view(Scales)
    category = scales.category(category)
    if len(phrases) > MOST_PHRASES:
        raise LimitError(f"A figure has room for {MOST_PHRASES} phrases, not {len(phrases):,}. Draw several.")
    marked = [look_up(snapshot, phrase, category) for phrase in phrases]
    sample = _common_words(scales.scale(category), snapshot.view(frequencies))
    words = [fuzzy_value(scales, grade, grade.word) for grade in sample if grade.word not in phrases]
    rows = sorted([*words, *marked], key=lambda each: each.value)
    figure = new_figure(8, 1.5 + 0.24 * len(rows))
    axes = figure.subplots()
    centres = np.array(LEVELS) * CLASS_WIDTH
    for centre, colour in zip(centres, _COLOURS, strict=True):
        axes.axvspan(centre - CLASS_WIDTH / 2, centre + CLASS_WIDTH / 2, color=colour, alpha=0.1, linewidth=0)
    for height, row in enumerate(rows):
        colour = "black" if row in marked else _COLOURS[LEVELS.index(level(row.value))]
        axes.hlines(height, max(row.value - row.spread, -1), min(row.value + row.spread, 1), colour, alpha=0.6)
        axes.plot(row.value, height, "D" if row in marked else "o", color=colour, clip_on=False)
    axes.set_yticks(range(len(rows)), [literal(row.phrase) for row in rows])
    for label, row in zip(axes.get_yticklabels(), rows, strict=True):
        label.set_fontweight("bold" if row in marked else "normal")
    axes.set(xlim=(-1, 1), ylim=(-1, len(rows)), xticks=np.linspace(-1, 1, 6), xlabel="value, with its spread")
    axes.set_title(f"The scale of {literal(category)}")
    axes.grid(axis="y", color="white")
    axes.set_axisbelow(True)
    top = axes.secondary_xaxis("top")
    top.set_xticks(centres, list(map(literal, scales.classes(category))))
    top.tick_params(length=0)
    return figure


def _common_words(grades: Sequence[Grade], shares: Mapping[str, float]) -> list[Grade]:
    """The commonest rated word in each stretch of the scale."""
    stretches: dict[int, list[Grade]] = {}
    for grade in grades:
        if grade.is_rated:
            stretches.setdefault(int((grade.value + 1) / 2 * _STRETCHES), []).append(grade)
    return [
        max(stretch, key=lambda grade: (grade.pos != "n", shares.get(grade.lemma, 0) * grade.share**3))
        for stretch in stretches.values()
    ]
