"""Reproduce Tables 1 and 2 of Hughes and Ramage (2007) on WordNet 2.1, and rewrite them in docs/hughes-ramage.md.

python benchmarks/hughes_ramage.py [--home DIR] [--tune]
"""

import argparse
import os
import re
from collections.abc import Iterable
from itertools import product
from pathlib import Path

import numpy as np
from accuracy import markdown, quiet
from peers import rated_pairs
from scipy.stats import spearmanr

from lexwalk import Lexwalk, Measure
from lexwalk.progress import say, stage
from lexwalk.relatedness.evaluation.pairs import filled
from lexwalk.relatedness.lexicon.lexicon import Lexicon
from lexwalk.relatedness.lexicon.usage_words import UsageWords
from lexwalk.relatedness.snapshot.snapshot import MANIFEST
from lexwalk.relatedness.walks.exact.divergences import zkl
from lexwalk.relatedness.walks.exact.parameters import NORMALISATION, NORMALISATIONS, RETURN_PROBABILITY
from lexwalk.settings import Settings

PAGE = Path(__file__).resolve().parents[1] / "docs" / "hughes-ramage.md"
REPORT_FILES = {"MC": "mc30", "RG": "rg65", "WS-353": "ws353"}
TUNE_FILES = ("men-dev", "mturk287", "simverb-dev")
WALKS = ("link-zkl", "gloss-cosine", "joined-cosine")
READINGS = list(product(NORMALISATIONS, ("synsets", "all")))

TABLE_1 = {
    "link": "wizard 1.0e-1, wizard#n 2.5e-3, wizard#a 7.8e-5, ace#n#3 4.2e-5, sorcerer#n#1 2.2e-6, "
    "charming#a#2 2.2e-6, expert#n#1 1.1e-6, track_star#n#1 1.1e-6, occultist#n#1 5.7e-7, Cagliostro#n#1 5.7e-7, "
    "star#v#2 5.5e-7, breeze_through#v#1 5.4e-7, magic#n#1 2.1e-8, sorcery#n#1 2.1e-7, magician#n#1 1.9e-7",
    "gloss": "wizard 1.3e-1, wizard#n 2.9e-2, wizard#a 9.1e-4, ace#n#3 1.1e-6, sorcerer#n#1 5.8e-7, "
    "dazzlingly#r 2.4e-8, charming#a#2 1.6e-9, sorcery#n 2.6e-10, magic#n 6.8e-12, magic#a 6.8e-12, "
    "dazzlingly#r#1 4.3e-14, dazzle#n 9.4e-16, beholder#n 9.4e-16, dazzle#v 9.4e-16, magic#n#1 5.1e-16",
}
TABLE_2 = {
    "link-zkl": ("MarkovLink (ZKL)", 0.904, 0.817, 0.552),
    "gloss-cosine": ("MarkovGloss (cosine)", 0.841, 0.762, 0.467),
    "joined-cosine": ("MarkovJoined (cosine)", 0.841, 0.838, 0.547),
    "gloss-vectors": ("Gloss Vectors", 0.888, 0.789, 0.445),
    "lesk": ("Extended Lesk", 0.869, 0.829, 0.511),
    "jcn": ("Jiang-Conrath", 0.653, 0.584, 0.195),
    "lin": ("Lin", 0.625, 0.599, 0.216),
}
"""As printed in the paper."""


def short(correlation: float, sign: str = "") -> str:
    return f"{correlation:{sign}.3f}".replace("0.", ".")


def spearman(lw: Lexwalk, file: str, measure: str | Measure) -> float:
    pairs, ratings = rated_pairs(f"words/{file}")
    return spearmanr(filled(lw.score_pairs(pairs, measure, report=quiet), "median"), ratings).statistic


def table_1(lw: Lexwalk, model: str) -> str:
    """The paper's nodes with their probability and rank here, beside our own top nodes."""
    printed = [entry.split() for entry in TABLE_1[model].split(", ")]
    names, columns = lw.nodes().names, []
    node = {name: place for place, name in enumerate(names)}
    places = [node[name] if name in node else node[_synset_name(lw, name)] for name, _ in printed]
    for normalisation in NORMALISATIONS:
        p = lw.walk("wizard", model, normalisation=normalisation, tolerance=1e-10)
        if normalisation.startswith("leaky"):  # The paper leaves the lost mass out, so the seed holds just its return.
            p *= RETURN_PROBABILITY / p[node["wizard"]]
        columns.append([_with_rank(p, place) for place in places])
    top = [visit.node for visit in lw.top_nodes("wizard", model, len(printed), tolerance=1e-10)]
    header = ["Paper's node", "Paper", *(f"`{each}`" for each in NORMALISATIONS), f"Our top nodes, `{NORMALISATION}`"]
    return markdown(header, ([*entry, *ours] for entry, *ours in zip(printed, *columns, top, strict=True)))


def _with_rank(p: np.ndarray, node: int) -> str:
    return f"{p[node]:.1e} ({np.count_nonzero(p > p[node]) + 1})".replace("e-0", "e-") if p[node] else "0"


def _synset_name(lw: Lexwalk, sense: str) -> str:
    return lw.snapshot.graph.nodes["Synset"]["name"][lw.snapshot.view(Lexicon).read(sense).synsets[0]]


def table_2(lw: Lexwalk) -> str:
    rows = []
    for measure, (title, *printed) in TABLE_2.items():
        ours = [spearman(lw, file, measure) for file in REPORT_FILES.values()]
        cells = [
            (short(theirs), f"**{short(own)}**", short(own - theirs, "+"))
            for own, theirs in zip(ours, printed, strict=True)
        ]
        rows.append([title, *(cell for group in cells for cell in group)])
    return markdown(["Model", *(cell for name in REPORT_FILES for cell in (f"{name}, paper", "ours", "gap"))], rows)


def readings(lw: Lexwalk, files: Iterable[str]) -> str:
    rows = []
    for normalisation, nodes in READINGS:
        say(f"{normalisation}, {nodes}: reading {len(rows) + 1} of {len(READINGS)}")
        measures = [Measure(name, normalisation=normalisation, nodes=nodes, tolerance=1e-4) for name in WALKS]
        found = np.array([[spearman(lw, file, measure) for file in files] for measure in measures])
        rows.append(
            [f"`{normalisation}`", nodes, *(" / ".join(map(short, each)) for each in found), short(found.mean())]
        )
    return markdown(["`normalisation`", "`nodes`", *(f"`{name}`" for name in WALKS), "Mean"], rows)


def directions(lw: Lexwalk) -> str:
    """MarkovLink under the raw, directed ZKL, from each pair's first word to its second and back."""
    found: dict[str, list[float]] = {"First word to second": [], "Second word to first": [], "Mean of both": []}
    synsets = lw.nodes().synsets
    for file in REPORT_FILES.values():
        pairs, ratings = rated_pairs(f"words/{file}")
        walks = lw.walks((word for pair in pairs for word in pair), "link", report=quiet)
        there, back = np.array([_both_ways(p[synsets], q[synsets]) for p, q in zip(walks, walks, strict=True)]).T
        for cells, divergences in zip(found.values(), (there, back, there + back), strict=True):
            cells.append(spearmanr(filled(-divergences, "median"), ratings).statistic)
    return markdown(["ZKL", *REPORT_FILES], ([name, *map(short, cells)] for name, cells in found.items()))


def _both_ways(p: np.ndarray, q: np.ndarray) -> tuple[float, float]:
    return (np.nan, np.nan) if np.isnan(p[0] + q[0]) else (zkl(p, q), zkl(q, p))


def sizes(lw: Lexwalk) -> str:
    nodes, (matrix, _) = lw.nodes(), lw.transition("joined")
    ours = [*(len(nodes.names[span]) for span in (nodes.tokens, nodes.token_pos, nodes.synsets)), matrix.nnz]
    ours[0] -= len(lw.snapshot.view(UsageWords).rows)
    rows = [["Paper", "148,646", "156,588", "117,597", "5,133,281"], ["Ours", *(f"{count:,}" for count in ours)]]
    return markdown(["", "Token", "TokenPOS", "Synset", "Edges of MarkovJoined"], rows)


def rewrite(name: str, table: str) -> None:
    """Replace what stands between the page's markers for this table."""
    print(f"{table}\n")
    marked = re.compile(rf"(?<=<!-- {name} -->\n).*?(?=<!-- end -->)", re.DOTALL)
    PAGE.write_text(marked.sub(f"\n{table}\n\n", PAGE.read_text("utf-8"), 1), "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--home", type=Path, default=Settings.read().cache / "hughes-ramage", help="For WordNet 2.1.")
    parser.add_argument("--tune", action="store_true", help="Redo only the table that the reading was chosen on.")
    arguments = parser.parse_args()
    for file in TUNE_FILES if arguments.tune else REPORT_FILES.values():
        rated_pairs(f"words/{file}")  # A missing file fails before the set-up.
    os.environ.pop("NEO4J_URI", None)  # WordNet 2.1 must not go into a database of the user's own.
    with Lexwalk(home=arguments.home) as lw:
        if not (lw.settings.home / "snapshot" / MANIFEST).exists():
            try:
                lw.load("2.1")
            finally:
                lw.db.stop()
        if lw.snapshot.graph.name != "WordNet 2.1":
            parser.error(
                f"{arguments.home} holds {lw.snapshot.graph.name}. Give a new folder, or one with WordNet 2.1."
            )
        tables = {
            "sizes": lambda: sizes(lw),
            "table 1, link": lambda: table_1(lw, "link"),
            "table 1, gloss": lambda: table_1(lw, "gloss"),
            "table 2": lambda: table_2(lw),
            "readings": lambda: readings(lw, REPORT_FILES.values()),
            "directions": lambda: directions(lw),
        }
        if arguments.tune:
            tables = {"tuning": lambda: readings(lw, TUNE_FILES)}
        for name, make in tables.items():
            with stage(f"Making {name}"):
                rewrite(name, make())


if __name__ == "__main__":
    main()
