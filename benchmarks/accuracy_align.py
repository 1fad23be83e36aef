"""The accuracy page's section on `align`, on rows that its fit left out."""

import orjson
from fit_align import FITTED

from lexwalk import Lexwalk

AIMS = {"align": (0.865, 0.71), "align-hybrid": (0.885, 0.79)}


def section(_: Lexwalk) -> str:
    held_out = orjson.loads(FITTED.read_bytes())["held out"]
    lines = [
        "## Sentences that the fit left out",
        "",
        "The shipped parameters were [fitted](sentences.md#fitting) on these files too. The Spearman correlations are",
        "from fits without the rows scored, as recorded by `python benchmarks/fit_align.py`.",
        "",
        "| Measure | stsb-dev | Aim | sick-train | Aim | semrel-train |",
        "|---|---|---|---|---|---|",
    ]
    for measure, figures in held_out.items():
        dev_aim, sick_aim = AIMS.get(measure, ("", ""))
        name = f"`{measure}`" if measure in AIMS else "all-MiniLM-L6-v2"
        dev, sick, semrel = (f"{figures[file]:.3f}" for file in ("stsb-dev", "sick-train", "semrel-train"))
        lines.append(f"| {name} | {dev} | {dev_aim} | {sick} | {sick_aim} | {semrel} |")
    return "\n".join(lines)
