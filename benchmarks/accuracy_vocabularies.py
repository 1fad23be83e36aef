"""What real vocabularies do to the scores, and how right their ties are. Each is added to a copy of the snapshot."""

import random
import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from accuracy import markdown
from peers import DATA, rated_pairs, tsv_rows
from scipy.stats import mannwhitneyu, spearmanr

from lexwalk import Lexwalk
from lexwalk.loader.edits.additions import Addition, Planned, Target
from lexwalk.loader.edits.vocabularies.plan import vocabulary_addition
from lexwalk.loader.sources.opening import open_text
from lexwalk.loader.sources.reports import Problems
from lexwalk.loader.sources.vocabularies.skos import read_skos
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
FOLDS, RANDOM_PAIRS = 10, 1000


@contextmanager
def with_added(lw: Lexwalk, addition: Addition) -> Iterator[tuple[Lexwalk, Planned]]:
    snapshot = lw.snapshot
    planned = addition.plan(Target(snapshot.graph, {}, "file", SnapshotReader(snapshot)))
    changes = defaultdict(lambda: ({}, {}, []))
    for (kind, names), layers in planned.claims.items():
        changes[kind][0][names] = layers["file"]
    with TemporaryDirectory() as folder:
        Snapshot.write(patched(snapshot.graph, [changes]), Path(folder))
        with Lexwalk(snapshot=folder) as added:
            yield added, planned


def word_scores(lw: Lexwalk) -> list[str]:
    pairs, ratings = rated_pairs("words/men-dev")
    rho = spearmanr(np.nan_to_num(lw.score_pairs(pairs)), ratings).statistic
    return [f"{rho:.4f}", f"{lw.score('fever', 'cough'):.3f}"]


def right_ties(file: str, planned: Planned) -> str:
    """Of the labelled ties that are still made."""
    made = {(f"{zlib.crc32(each.id.encode()):08x}", each.tie, each.sense) for each in planned.ties}
    rows = [row for row in tsv_rows(LABELS) if row["file"] == file and (row["id"], row["tie"], row["sense"]) in made]
    return f"{sum(row['right'] == 'yes' for row in rows)} of {len(rows)}"


def held_out_auc(lw: Lexwalk, fold: int) -> float:
    """The chance that a pair whose `related` link was left out scores above a random pair of concepts."""
    with open_text(DATA / "vocabularies/UAT.rdf.gz") as text:
        vocabulary = read_skos(text, ".rdf")
    concepts, chance = vocabulary.concepts, random.Random(fold)
    ids = sorted(concept.id for concept in concepts)
    links = {(*sorted([c.id, link.target]),) for c in concepts for link in c.links if link.type == "ALSO_SEE"}
    links = sorted(pair for pair in links if set(pair) <= set(ids))
    left_out = random.Random(0).sample(links, len(links))[fold::FOLDS]
    for concept in concepts:
        gone = [link for link in concept.links if (*sorted([concept.id, link.target]),) in left_out]
        concept.links = [link for link in concept.links if link.type != "ALSO_SEE" or link not in gone]
    others = [tuple(chance.sample(ids, 2)) for _ in range(RANDOM_PAIRS)]
    with with_added(lw, vocabulary_addition(vocabulary, Problems())) as (added, _):
        wins = mannwhitneyu(added.score_pairs(left_out), added.score_pairs(others)).statistic
    return wins / len(left_out) / len(others)


def section(lw: Lexwalk) -> str:
    rows = [["None", "", "", "", "", *word_scores(lw)]]
    for file, name in FILES.items():
        addition = read_addition(DATA / "vocabularies" / file, None, DETECT)
        with with_added(lw, addition) as (added, planned):
            counts = (f"{count:,}" for count in (addition.rows, len(planned.ties), len(planned.review)))
            rows.append([name, *counts, right_ties(file, planned), *word_scores(added)])
    aucs = [held_out_auc(lw, fold) for fold in range(FOLDS)]
    header = ["Vocabulary added", "Concepts", "Tied", "For review", "Ties right", "men-dev", "fever / cough"]
    return "\n\n".join(
        [
            "## Vocabularies",
            markdown(header, rows),
            "The ties are model-labelled, on a random sample drawn after the method was tuned on these same files. "
            "The aims are 90 right in 100, men-dev within .003, and no fall in fever / cough after the symptoms.",
            "With a tenth of the astronomy thesaurus's `related` links left out, those pairs score above random pairs "
            f"with an AUC of {np.mean(aucs):.3f}. That is the mean over the ten tenths, which give {min(aucs):.3f} to "
            f"{max(aucs):.3f}. The aim is .95. The method was tuned on these links and on fever / cough.",
        ]
    )


if __name__ == "__main__":
    print(section(Lexwalk()))
