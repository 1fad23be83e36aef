"""Write the tables of docs/chandran.md: Chandran, Crockett and McLean (2014), reproduced."""

import re
import sys
from pathlib import Path

import numpy as np
from accuracy import figure, markdown, quiet
from accuracy_fuzzy import agreement, ordering, rows_of
from peers import DATA

from lexwalk import Lexwalk, Measure

PAGE = Path(__file__).resolve().parents[1] / "docs" / "chandran.md"
PAPERS = ("lsa", "stasis", "fast")
EXAMPLE = "RAM keeps things being worked with", "The CPU uses RAM as a short-term memory store"


def table_v(lw: Lexwalk) -> dict[str, str]:
    rows = rows_of("sentences/sfwd")
    pairs, people = [(row["a"], row["b"]) for row in rows], np.array([float(row["score"]) for row in rows])
    intact = np.array([row["text"] == "intact" for row in rows])
    columns = {}
    for measure in (*PAPERS, "align"):
        if measure in PAPERS:
            columns[f"{measure.upper()}, paper"] = np.array([float(row[measure]) for row in rows])
        columns[f"`{measure}`"] = lw.compare_pairs(pairs, measure, report=quiet)
    subsets = {"All 30 pairs": np.ones(len(rows), bool), "The 20 intact pairs": intact}
    summary = [
        [name, *(figure(np.corrcoef(scores[kept], people[kept])[0, 1], "pearson") for scores in columns.values())]
        for name, kept in subsets.items()
    ]
    each = [
        [f"{at + 1}{'' if intact[at] else '†'}", f"{people[at]:.2f}", *(f"{all[at]:.2f}" for all in columns.values())]
        for at in range(len(rows))
    ]
    return {"pearson": markdown(["Pearson", *columns], summary), "pairs": markdown(["Pair", "People", *columns], each)}


def worked_example(lw: Lexwalk) -> str:
    ours = [lw.compare(*EXAMPLE, Measure("stasis", delta=delta)) for delta in (1, 0, 0.85)]
    rows = [["Li et al. 2006", "0.6139", "0.2023", "0.5522"], ["`stasis`", *(f"{value:.4f}" for value in ours)]]
    return markdown(["", "Semantic", "Word order", "Score"], rows)


def main() -> None:
    if not DATA.is_dir():
        sys.exit("Set LEXWALK_RATINGS to the folder that holds sentences/ and fuzzy/.")
    with Lexwalk() as lw:
        tables = table_v(lw) | {"example": worked_example(lw), "agreement": agreement(lw), "ordering": ordering(lw)}
    marked = re.compile(r"(<!-- table: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)
    page = marked.sub(lambda match: f"{match[1]}{tables[match[2]]}\n{match[3]}", PAGE.read_text("utf-8"))
    PAGE.write_text(page, "utf-8")


if __name__ == "__main__":
    main()
