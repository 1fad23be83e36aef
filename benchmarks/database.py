"""Set-up, first calls, export, and the way from an edit to its score.

It starts from downloaded files, in a new home and with no compiled kernel.
"""

import os
import subprocess
import tempfile
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import numpy as np
from peers import LEXWALK, Result, seconds, show

from lexwalk import Lexwalk
from lexwalk.loader.sources.downloads import fetch, pinned
from lexwalk.loader.sources.wordnets import wordnet_folder
from lexwalk.queries.exporter import export
from lexwalk.queries.runner import Runner
from lexwalk.settings import Login, Settings

EDIT = "MATCH (:TokenPOS {name: 'coast#n'})-[sense:SENSE {rank: 2}]->() SET sense.weight = sense.weight + 5"
TERMS = "term,definition,relations\nzorb,a large ball for rolling down hills,IS_A: ball.n.01\n"
ROWS = "MATCH (start)-[edge]->(end) RETURN id(start), id(end), type(edge), edge.weight LIMIT 100000"
TEXTS = ("My parcel has not arrived.", "The package came two days late.")
FIRST_CALLS = {
    "score": ("score", "car", "wheel"),
    "score --measure similar": ("score", "car", "wheel", "--measure", "similar"),
    "compare": ("compare", *TEXTS),
    "verdict": ("verdict", *TEXTS),
    "neighbors": ("neighbors", "car"),
}


def run() -> list[Result]:
    cache = Settings.read().cache
    fetch("neo4j", pinned("neo4j"), cache)
    wordnet_folder("3.0", cache)
    with tempfile.TemporaryDirectory() as home, Lexwalk(home) as lw:

        def command(*arguments: str) -> None:
            environment = os.environ | {"NUMBA_CACHE_DIR": str(Path(home, "kernels"))}
            subprocess.run([*LEXWALK, "--home", home, *arguments], env=environment, check=True, capture_output=True)

        def once(*arguments: str) -> float:
            return seconds(lambda: command(*arguments), 1)

        def by_commands(*arguments: str) -> float:
            return seconds(lambda: (command(*arguments), command("score", "coast", "shore")), 1)

        def by_client(edit: Callable[[], object]) -> float:
            return seconds(lambda: (edit(), lw.score("coast", "shore")), 1)

        def one_round() -> list[float]:
            return [
                by_commands("cypher", "--write", EDIT),
                by_client(lambda: lw.cypher(EDIT, write=True)),
                by_commands("add", str(terms)),
                by_client(lambda: lw.remove(terms.name)),
                by_client(lambda: lw.add(terms)),
                by_commands("remove", terms.name),
            ]

        terms = Path(home, "terms.csv")
        terms.write_text(TERMS, "utf-8")

        try:
            set_up = once("score", "coast", "shore")
            first_calls = {name: once(*arguments) for name, arguments in FIRST_CALLS.items()}
            first_start = once("db", "start")
            command("db", "stop")
            start = once("db", "start")
            written, written_by_client, added, removed_by_client, added_by_client, removed = np.median(
                [one_round() for _ in range(3)], axis=0
            )
            exported = once("export")
            status = lw.db.status()
            with closing(Runner(Login(status.uri, password=Path(status.password_file).read_text()))) as runner:
                read = seconds(lambda: export(runner), 1)
                by_row = seconds(lambda: runner.records(ROWS), 1) * sum(lw.info().edges.values()) / 100_000
        finally:
            lw.db.stop()
    return [
        Result("First `score`, with set-up", f"{set_up:.0f} s", "", None),
        *(Result(f"The first `{name}` after it, as a command", f"{time:.1f} s") for name, time in first_calls.items()),
        Result("`db start`", f"{start:.1f} s, and {first_start:.1f} s the first time"),
        *(
            Result(f"From {edit} to its `related` score", f"{client:.1f} s in the client, {cli:.1f} s as two commands")
            for edit, client, cli in [
                ("a Cypher write", written_by_client, written),
                ("`add` of a term", added_by_client, added),
                ("`remove` of a term", removed_by_client, removed),
            ]
        ),
        Result("`export`", f"{exported:.1f} s"),
        Result(
            "Reading the graph from Neo4j",
            f"{read:.1f} s",
            f"{by_row:.0f} s, the driver at a row an edge, scaled from 100,000",
            by_row / read,
        ),
    ]


if __name__ == "__main__":
    show(run())
