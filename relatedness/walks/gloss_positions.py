"""Where each word of a definition stands in it."""

from collections.abc import Iterable

import numpy as np

from lexwalk.relatedness.compiled import kernel
from lexwalk.relatedness.snapshot.columns import Columns
from lexwalk.relatedness.snapshot.snapshot import Snapshot, index
from lexwalk.schema import DEFINED_WITH


def positions(snapshot: Snapshot, synsets: np.ndarray, words: np.ndarray) -> np.ndarray:
    """The characters before each word in its synset's definition. An irregular form counts as being in the middle."""
    edges = snapshot.graph.table(DEFINED_WITH)
    rows = np.searchsorted(edges["start"].astype(np.int64) << 32 | edges["end"], synsets.astype(np.int64) << 32 | words)
    places = snapshot.view(_of_edges)["places"][rows]
    return np.where(places < 0, 30, places)


@index("gloss-positions", 1, is_step=True)
def _of_edges(snapshot: Snapshot) -> Columns:
    nodes, edges = snapshot.graph.nodes, snapshot.graph.table(DEFINED_WITH)
    definitions, bounds = _code_points(map(str.lower, nodes["Synset"]["definition"]))
    lemmas, starts = _code_points(nodes["TokenPOS"]["lemma"])
    lemmas[lemmas == ord("_")] = ord(" ")
    lengths = np.diff(starts)
    stem_ends = starts[:-1] + np.minimum(np.maximum(lengths - 2, 3), lengths)
    synsets, words = edges["start"], edges["end"]
    return {"places": _find(definitions, bounds, synsets, lemmas, starts[words], stem_ends[words])}


def _code_points(texts: Iterable[str]) -> tuple[np.ndarray, np.ndarray]:
    """The texts as one array, and the bounds of each in it."""
    listed = list(texts)
    lengths = np.fromiter(map(len, listed), np.int64, len(listed))
    return np.frombuffer(bytearray("".join(listed), "utf-32-le"), np.uint32), np.r_[0, np.cumsum(lengths)]


@kernel
def _find(
    texts: np.ndarray, bounds: np.ndarray, rows: np.ndarray, stems: np.ndarray, starts: np.ndarray, ends: np.ndarray
) -> np.ndarray:
    """`str.find` of each `stems[starts[i] : ends[i]]` in the text `rows[i]`."""
    places = np.full(len(rows), -1, np.int32)
    for i in range(len(rows)):
        first, start, length = bounds[rows[i]], starts[i], ends[i] - starts[i]
        for at in range(first, bounds[rows[i] + 1] - length + 1):
            same = 0
            while same < length and texts[at + same] == stems[start + same]:
                same += 1
            if same == length:
                places[i] = at - first
                break
    return places
