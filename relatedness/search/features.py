"""Words and texts as sparse unit vectors over the synsets."""

from contextlib import suppress
from typing import Any

import numpy as np
from scipy import sparse

from lexwalk.errors import InputError
from lexwalk.relatedness.batch import Notice, Report, is_missing
from lexwalk.relatedness.lexicon.lexicon import Lexicon
from lexwalk.relatedness.lexicon.readings import Reading, mix
from lexwalk.relatedness.lexicon.usage_words import UsageWords
from lexwalk.relatedness.reading.reader import Reader, Token
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.relatedness.walks.lift import Lift
from lexwalk.relatedness.walks.usage_lift import with_usage

_BLOCK = 2000
_LINKED_SENSES = 10
_LONGEST_TEXT = 1_000_000
_HALF_WEIGHT = 1e-3
"""A word with this share of English text weighs half as much as a rare one."""


def text_vectors(snapshot: Snapshot, items: list[Any], most: int | None, report: Report) -> sparse.csr_array:
    """A row for each item, with at most `most` entries. It is empty if the item has no known word."""
    lift = snapshot.view(Lift)
    blocks: list[Any] = [sparse.csr_array((0, len(lift.background)), dtype=np.float32)]
    for start in range(0, len(items), _BLOCK):
        block = items[start : start + _BLOCK]
        readings: dict[object, tuple[int, Reading]] = {}
        entries = []
        for row, item in enumerate(block):
            try:
                for reading, weight in _weighted_words(snapshot, item):
                    entries.append((row, readings.setdefault(reading.meaning, (len(readings), reading))[0], weight))
            except InputError as error:
                report(Notice(start + row, str(error), False))
        if entries:
            rows, words, weights = zip(*entries, strict=True)
            mixture: Any = sparse.csr_array((np.array(weights, np.float32), (rows, words)), (len(block), len(readings)))
            blocks.append(_unit_rows(mixture @ lift.vectors([each for _, each in readings.values()]).to_scipy(), most))
        else:
            blocks.append(sparse.csr_array((len(block), len(lift.background)), dtype=np.float32))
    return sparse.vstack(blocks, format="csr")


def _weighted_words(snapshot: Snapshot, item: Any) -> list[tuple[Reading, float]]:
    if is_missing(item):
        raise InputError("The value is blank.")
    # Only text that the graph lacks as one word is read as a sentence. "oven#v" stays an error.
    if not isinstance(item, str) or (" " not in item.strip() and "#" in item[1:]):
        return [(snapshot.view(Lexicon).read(item), 1)]
    with suppress(InputError):
        return [(snapshot.view(Lexicon).read(item), 1)]
    terms = snapshot.view(Reader).read(item, _LONGEST_TEXT).terms()
    readings = (_with_senses(snapshot, term) for term in terms)
    weights = (_HALF_WEIGHT / (_HALF_WEIGHT + term.frequency) for term in terms)
    words = [(reading, weight) for reading, weight in zip(readings, weights, strict=True) if reading]
    if not words:
        raise InputError(f"{item!r:.80} has no word that is in {snapshot.graph.name}.")
    return words


def _with_senses(snapshot: Snapshot, term: Token) -> Reading | None:
    """A word that has only usage links, such as "spotify", stands for the senses that those lead to."""
    is_whole = not term.pos or (term.reading and not term.reading.note)
    if is_whole or not (word := snapshot.view(UsageWords).find(term.form)):
        return term.reading
    nodes, values = with_usage(snapshot).row(word)
    is_synset = nodes < snapshot.graph.count("Synset")
    strongest = sorted(zip(values[is_synset].tolist(), nodes[is_synset].tolist(), strict=True))[-_LINKED_SENSES:]
    senses = [(snapshot.view(Lexicon).synset(synset), value**2) for value, synset in strongest]
    return mix(term.text, senses) if senses else None


def _unit_rows(matrix: sparse.csr_array, most: int | None) -> sparse.csr_array:
    for start, stop in zip(matrix.indptr, matrix.indptr[1:], strict=False):
        values = matrix.data[start:stop]
        if most and len(values) > most:
            values[values < np.partition(values, -most)[-most]] = 0
        values /= np.linalg.norm(values) or 1
    matrix.eliminate_zeros()
    matrix.sort_indices()
    # scikit-learn takes no 64-bit indices.
    matrix.indices, matrix.indptr = sparse.safely_cast_index_arrays(matrix, np.int32)
    return matrix
