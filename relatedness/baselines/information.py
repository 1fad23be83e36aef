"""Information content, -log p(synset), where a synset's count includes those of all below it."""

import math
import os
import re
from pathlib import Path

import numpy as np

from lexwalk.errors import InputError, LimitError
from lexwalk.relatedness.baselines.hierarchy import Taxonomy
from lexwalk.relatedness.lexicon.vocabulary import Vocabulary
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.schema import PARTS_OF_SPEECH, SENSE
from lexwalk.settings import PathLike

LARGEST_FILE = 100_000_000
_LINE = re.compile(rb"\s*([0-9]{1,8})([nvar])\s+([0-9]*\.?[0-9]+\.?(?:[eE][-+]?[0-9]+)?)(\s+ROOT)?\s*")


def from_sense_counts(snapshot: Snapshot, smoothing: float = 1.0) -> np.ndarray:
    """The information content of each synset and the root, from WordNet's sense counts plus `smoothing`."""
    taxonomy, senses = snapshot.view(Taxonomy), snapshot.graph.table(SENSE)
    counts = np.bincount(senses["end"], senses["count"], len(taxonomy.pos)) + smoothing
    counts[taxonomy.root] = 0
    # The root of a graph with no verbs has no count.
    totals = np.maximum(taxonomy.totals(counts), smoothing)
    return np.log(np.maximum(np.bincount(taxonomy.pos, counts)[taxonomy.pos] / totals, 1))


def from_file(snapshot: Snapshot, path: PathLike, smoothing: float = 1.0) -> np.ndarray:
    """The same from a file in NLTK's format, such as ic-brown.dat.

    A synset that the file never counted gets half the smallest count there, which keeps its information finite.
    A part of speech that the file leaves out keeps WordNet's counts.
    """
    taxonomy, rows = snapshot.view(Taxonomy), snapshot.view(Vocabulary).synsets_by_id
    information, entries = from_sense_counts(snapshot, smoothing), _read(path)
    for place, (pos, name) in enumerate(PARTS_OF_SPEECH.items()):
        own = [(rows.get(id), count, top) for id, count, top in entries if id[-1] == pos]
        if not own:
            continue
        known = {row: count for row, count, _ in own if row is not None}
        if len(known) < 0.9 * len(own):
            raise InputError(
                f"The {name} offsets in {path} are not those of {snapshot.graph.name}. Use a file made for it."
            )
        if not (total := sum(count for _, count, top in own if top)):
            raise InputError(f"{path} has no {name} marked ROOT with a count above 0. Mark each top synset so.")
        counts = np.zeros(len(information))
        counts[list(known)] = list(known.values())
        counts[counts == 0] = min(count for _, count, _ in own if count) / 2
        counts[taxonomy.root] = total
        information = np.where(taxonomy.pos == place, np.log(np.maximum(total / counts, 1)), information)
    return information


def _read(path: PathLike) -> list[tuple[str, float, bool]]:
    """Each line's synset id and count, and whether it is a top."""
    if not isinstance(path, str | os.PathLike) or not (file := Path(path).expanduser()).is_file():
        raise InputError(f"There is no file {path!s:.200}. Set ic to a file in NLTK's format, such as ic-brown.dat.")
    if file.stat().st_size > LARGEST_FILE:
        raise LimitError(f"{path} is over {LARGEST_FILE:,} bytes. Set ic to a file with a line for each synset.")
    entries = []
    for number, line in enumerate(file.read_bytes().splitlines(), 1):
        if (match := _LINE.fullmatch(line)) and math.isfinite(count := float(match[3])):
            entries.append((f"{int(match[1]):08}-{match[2].decode()}", count, bool(match[4])))
        elif number > 1 and line.strip():  # The first line names the version.
            raise InputError(f"Line {number} of {path} is not in NLTK's format. Write it like `1740n 1915712 ROOT`.")
    if not entries:
        raise InputError(f"{path} holds no counts. Write each line like `1740n 1915712 ROOT`.")
    return entries
