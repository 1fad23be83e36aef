"""Write the tables of docs/papers.md that reproduce Chandran, Crockett and McLean (2014)."""

import sys

import numpy as np
from accuracy_ratings import quiet
from page_tables import figure, markdown, rewrite
from peers import DATA, tsv_rows

from lexwalk import Lexwalk, Measure

PAPERS = ("lsa", "stasis", "fast")
EXAMPLE = "RAM keeps things being worked with", "The CPU uses RAM as a short-term memory store"


def table_v(lw: Lexwalk) -> str:
    rows = tsv_rows(DATA / "sentences/sfwd.tsv")
    pairs, people = [(row["a"], row["b"]) for row in rows], np.array([float(row["score"]) for row in rows])
    intact = np.array([row["text"] == "intact" for row in rows])
    columns = {}
    for measure in (*PAPERS, "align"):
        if measure in PAPERS:
            columns[f"{measure.upper()}, paper"] = np.array([float(row[measure]) for row in rows])
        columns[f"`{measure}`"] = lw.compare_pairs(pairs, measure, report=quiet)
    subsets = {"All 30 pairs": np.ones(len(rows), bool), "The 20 intact pairs": intact}
    summary = [
        [name, *(figure(np.corrcoef(scores[kept], people[kept])[0, 1]) for scores in columns.values())]
        for name, kept in subsets.items()
    ]
    return markdown(["Pearson", *columns], summary)


def worked_example(lw: Lexwalk) -> str:
    ours = [lw.compare(*EXAMPLE, Measure("stasis", delta=delta)) for delta in (1, 0, 0.85)]
    rows = [["Li et al. 2006", "0.6139", "0.2023", "0.5522"], ["`stasis`", *(f"{value:.4f}" for value in ours)]]
    return markdown(["", "Semantic", "Word order", "Score"], rows)


def main() -> None:
    if not DATA.is_dir():
        sys.exit("Set LEXWALK_RATINGS to the folder that holds sentences/sfwd.tsv.")
    with Lexwalk() as lw:
        rewrite("papers.md", {"table-v": table_v(lw), "example": worked_example(lw)})


if __name__ == "__main__":
    main()
