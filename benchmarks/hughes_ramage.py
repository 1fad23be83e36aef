"""Reproduce Tables 1 and 2 of Hughes and Ramage (2007) on WordNet 2.1, and rewrite them in docs/papers.md.

python benchmarks/hughes_ramage.py [--home DIR] [TABLE ...]
"""

import argparse
import os
from itertools import product
from pathlib import Path

import numpy as np
from accuracy_ratings import quiet
from page_tables import figure, markdown, rewrite
from peers import rated_pairs
from scipy.stats import spearmanr

from lexwalk import Lexwalk, Measure
from lexwalk.progress import stage
from lexwalk.relatedness.evaluation.pairs import filled
from lexwalk.relatedness.lexicon.lexicon import Lexicon
from lexwalk.relatedness.lexicon.usage_words import UsageWords
from lexwalk.relatedness.snapshot.snapshot import MANIFEST
from lexwalk.relatedness.walks.exact.parameters import NORMALISATIONS, RETURN_PROBABILITY
from lexwalk.settings import Settings

FILES = {"MC": "mc30", "RG": "rg65", "WS-353": "ws353"}
WALKS = ("link-zkl", "gloss-cosine", "joined-cosine")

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


def spearman(lw: Lexwalk, file: str, measure: str | Measure) -> float:
    pairs, ratings = rated_pairs(f"words/{file}")
    return spearmanr(filled(lw.score_pairs(pairs, measure, report=quiet), "median"), ratings).statistic


def table_1(lw: Lexwalk) -> str:
    """The paper's nodes under each model, with their probability and rank here."""
    node, halves = {name: place for place, name in enumerate(lw.nodes().names)}, []
    for model, entries in TABLE_1.items():
        p = lw.walk("wizard", model, tolerance=1e-10)
        p *= RETURN_PROBABILITY / p[node["wizard"]]  # The paper leaves out the lost mass: the seed has just its return.
        printed = map(str.split, entries.split(", "))
        halves.append(
            [
                (name, theirs, _with_rank(p, node[name if name in node else _synset_name(lw, name)]))
                for name, theirs in printed
            ]
        )
    header = ["MarkovLink", "Paper", "Ours", "MarkovGloss", "Paper", "Ours"]
    return markdown(header, (link + gloss for link, gloss in zip(*halves, strict=True)))


def _with_rank(p: np.ndarray, node: int) -> str:
    return f"{p[node]:.1e} ({np.count_nonzero(p > p[node]) + 1})".replace("e-0", "e-") if p[node] else "0"


def _synset_name(lw: Lexwalk, sense: str) -> str:
    return lw.snapshot.graph.nodes["Synset"]["name"][lw.snapshot.view(Lexicon).read(sense).synsets[0]]


def table_2(lw: Lexwalk) -> str:
    rows = []
    for measure, (title, *printed) in TABLE_2.items():
        ours = (spearman(lw, file, measure) for file in FILES.values())
        rows.append([title, *(f"{figure(own)} ({figure(theirs)})" for own, theirs in zip(ours, printed, strict=True))])
    return markdown(["", *FILES], rows)


def readings(lw: Lexwalk) -> str:
    def mean(**reading: str) -> str:
        measures = [Measure(name, tolerance=1e-4, **reading) for name in WALKS]
        return figure(np.mean([spearman(lw, file, measure) for measure, file in product(measures, FILES.values())]))

    rows = (
        [f"`{nodes}`", *(mean(normalisation=each, nodes=nodes) for each in NORMALISATIONS)]
        for nodes in ("synsets", "all")
    )
    return markdown(["`nodes`", *(f"`{each}`" for each in NORMALISATIONS)], rows)


def sizes(lw: Lexwalk) -> str:
    nodes, (matrix, _) = lw.nodes(), lw.transition("joined")
    ours = [*(len(nodes.names[span]) for span in (nodes.tokens, nodes.token_pos, nodes.synsets)), matrix.nnz]
    ours[0] -= len(lw.snapshot.view(UsageWords).rows)
    rows = [["Paper", "148,646", "156,588", "117,597", "5,133,281"], ["Ours", *(f"{count:,}" for count in ours)]]
    return markdown(["", "Token", "TokenPOS", "Synset", "Edges of MarkovJoined"], rows)


TABLES = {"table-2": table_2, "readings": readings, "table-1": table_1, "sizes": sizes}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--home", type=Path, default=Settings.read().cache / "hughes-ramage", help="For WordNet 2.1.")
    parser.add_argument("tables", nargs="*", metavar="TABLE", help=f"Only these: {', '.join(TABLES)}.")
    arguments = parser.parse_args()
    if unknown := set(arguments.tables) - TABLES.keys():
        parser.error(f"There is no table {min(unknown)}. Choose from {', '.join(TABLES)}.")
    for file in FILES.values():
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
        for name in arguments.tables or TABLES:
            with stage(f"Making {name}"):
                table = TABLES[name](lw)
            rewrite("papers.md", {name: table})


if __name__ == "__main__":
    main()
