"""The accuracy page's section on English-Italian pairs. Run alone, it prints the section for the files named."""

import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from peers import DATA, rated_pairs

from lexwalk import Lexwalk
from lexwalk.graph import Graph, GraphBuilder
from lexwalk.loader.edits.additions import Target
from lexwalk.loader.edits.languages import language_addition
from lexwalk.loader.sources.languages import read_omw_table
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.schema import DENOTES
from lexwalk.service.client.snapshot_reader import SnapshotReader

AIMS = {"en-it-ws353": 0.74, "en-it-semeval17": 0.72}


def with_italian(snapshot: Snapshot) -> Graph:
    """The graph that `add` would give, which leaves the user's own as it is."""
    addition, added = language_addition(read_omw_table(DATA / "vocabularies/wn-data-ita.tab.gz")), GraphBuilder()
    planned = addition.plan(Target(snapshot.graph, {}, "it", SnapshotReader(snapshot)))
    for (kind, names), layers in planned.claims.items():
        if kind == DENOTES:
            added.node("Synset", names[1], pos="n")
            added.edge(DENOTES, *names, **layers["it"])
        else:
            added.node("ForeignWord", *names, **layers["it"])
    # Either end of a new edge may be in the graph already.
    for word, _ in added.edges[DENOTES]:
        added.node("ForeignWord", word, lemma="", language="")
    return snapshot.graph.union(added.build())


def section(lw: Lexwalk, files: Sequence[str] = tuple(AIMS)) -> str:
    lines = [
        "## English against Italian",
        "",
        "`related`, after MultiWordNet's table [is added](languages.md). How foreign words are read was chosen on",
        "en-it-ws353.",
        "",
        "| File | Spearman | Coverage | Aim |",
        "|---|---|---|---|",
    ]
    with tempfile.TemporaryDirectory() as folder:
        Snapshot.write(with_italian(lw.snapshot), Path(folder), lw.snapshot.origin)
        with Lexwalk(snapshot=folder) as both:
            for name in files:
                pairs, ratings = rated_pairs(f"languages/{name}")
                rows = [(a, f"{b}@it", rating) for (a, b), rating in zip(pairs, ratings, strict=True)]
                found = both.evaluate(rows, "related", report=lambda _: None)
                lines.append(f"| {name} | {found.spearman:.3f} | {found.coverage:.0%} | {AIMS[name]} |")
    return "\n".join(lines)


if __name__ == "__main__":
    print(section(Lexwalk(), sys.argv[1:] or tuple(AIMS)))
