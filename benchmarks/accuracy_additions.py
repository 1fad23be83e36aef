"""What a vocabulary, a language and `learn` do to the scores. Each is added to a copy of the snapshot."""

import shutil
import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from accuracy_ratings import quiet
from page_tables import Tables, figure, markdown
from peers import DATA, rated_pairs, tsv_rows

from lexwalk import Lexwalk
from lexwalk.loader.edits.additions import Addition, Planned, Target
from lexwalk.loader.edits.base_graph import BaseGraph
from lexwalk.loader.edits.learned import learned_claims
from lexwalk.relatedness.learning.counts import Counts
from lexwalk.relatedness.learning.facts import learn_facts
from lexwalk.relatedness.reading.reader import Reader
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.service.client.file_kinds import read_addition
from lexwalk.service.client.patching import patched
from lexwalk.service.client.snapshot_reader import SnapshotReader
from lexwalk.service.tables import DETECT

FILES = {
    "symp.obo": "The Symptom Ontology",
    "UAT.rdf.gz": "The Unified Astronomy Thesaurus",
    "taxonomy.en-US.txt": "Google's product taxonomy, 2013",
}
LABELS = Path(__file__).with_name("ties-model-labelled.tsv")
"""100 random ties of each file, drawn after the method was fixed. A concept is given by the CRC-32 of its id."""
TEXTS, QUERIES = (DATA / "retrieval" / f"cranfield-{name}.tsv" for name in ("texts", "dev"))


@contextmanager
def with_added(lw: Lexwalk, addition: Addition) -> Iterator[tuple[Lexwalk, Planned]]:
    snapshot = lw.snapshot
    planned = addition.plan(Target(snapshot.graph, {}, "file", SnapshotReader(snapshot)))
    changes = defaultdict(lambda: ({}, {}, []))
    for (kind, names), layers in planned.claims.items():
        changes[kind][0][names] = layers["file"]
    with TemporaryDirectory() as folder:
        Snapshot.write(patched(snapshot.graph, [changes]), Path(folder))
        for table in snapshot.folder.glob("static-table-*"):
            shutil.copy(table, folder)
        with Lexwalk(snapshot=folder) as added:
            yield added, planned


def on_men_dev(lw: Lexwalk) -> str:
    return figure(lw.evaluate(DATA / "words/men-dev.tsv", "related", resamples=0, report=quiet).spearman)


def right_ties(file: str, planned: Planned) -> str:
    """Of the labelled ties that are still made."""
    made = {(f"{zlib.crc32(each.id.encode()):08x}", each.tie, each.sense) for each in planned.ties}
    rows = [row for row in tsv_rows(LABELS) if row["file"] == file and (row["id"], row["tie"], row["sense"]) in made]
    return f"{sum(row['right'] == 'yes' for row in rows)} of {len(rows)}"


def vocabularies(lw: Lexwalk) -> Tables:
    rows = [["None", "", "", "", "", on_men_dev(lw)]]
    for file, name in FILES.items():
        addition = read_addition(DATA / "vocabularies" / file, None, DETECT)
        with with_added(lw, addition) as (added, planned):
            counts = (f"{count:,}" for count in (addition.rows, len(planned.ties), len(planned.review)))
            rows.append([name, *counts, right_ties(file, planned), on_men_dev(added)])
    header = ["Added", "Concepts", "Tied", "For review", "Ties right", "men-dev (*tune*)"]
    return {"vocabularies": markdown(header, rows)}


def languages(lw: Lexwalk) -> Tables:
    pairs, ratings = rated_pairs("languages/en-it-semeval17")
    rows = [(a, f"{b}@it", rating) for (a, b), rating in zip(pairs, ratings, strict=True)]
    with with_added(lw, read_addition(DATA / "vocabularies/wn-data-ita.tab.gz", None, DETECT)) as (added, _):
        found = added.evaluate(rows, "related", resamples=0, report=quiet)
    row = ["en-it-semeval17", figure(found.spearman), f"{found.coverage:.0%}"]
    return {"languages": markdown(["", "Spearman", "Pairs scored"], [row])}


def learned(lw: Lexwalk, texts: list[str]) -> Addition:
    counts = Counts(lw.snapshot.view(Reader), texts)
    facts, names = learn_facts(lw.snapshot, counts), lw.snapshot.graph.nodes["Synset"]["name"]
    senses = {word: names[sense.synset] for word, sense in facts.senses.items()}

    def plan(target: Target) -> Planned:
        base = BaseGraph(target.graph, {}, ())
        return Planned(learned_claims(base, target.source, senses, facts.pins, facts.links, counts.uses))

    return Addition(len(texts), plan)


def learning(lw: Lexwalk) -> Tables:
    with with_added(lw, learned(lw, [row["text"] for row in tsv_rows(TEXTS)])) as (added, _):
        ndcgs = [figure(each.evaluate(QUERIES, "search", texts=TEXTS, report=quiet).ndcg) for each in (lw, added)]
    return {"learning": markdown(["", "Before", "After"], [["cranfield-dev (*tune*)", *ndcgs]])}
