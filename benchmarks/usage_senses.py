"""Which sense of each word a usage link serves. For make_usage_links.py.

A sense fits the link's other word if their glosses are alike under MiniLM, and if their walks on WordNet meet. Links
to words that are used alike then share their evidence, so that "citibank" follows "lender" to the money sense of
"bank". Where no sense fits, as for "apple" and "iphone", the link is of the word as such.
"""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import sparse
from usage_teachers import MINILM, embedded, unit
from usage_vocabulary import Words

from lexwalk.marks import HOMONYM, OFFENSIVE_AS
from lexwalk.relatedness.lexicon.lexicon import Lexicon
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.relatedness.walks.lift import Lift
from lexwalk.schema import PARTS_OF_SPEECH, SENSE

_PRIOR = 0.04
"""The weight of a sense's log prior beside its fit."""
_LEAST_FIT = 0.18
_COARSENESS = 2


class Senses(NamedTuple):
    """The senses of word i are at `bounds[i] : bounds[i + 1]`."""

    bounds: np.ndarray
    edges: np.ndarray
    """Rows of the SENSE table."""
    synsets: np.ndarray
    priors: np.ndarray

    @classmethod
    def of(cls, lexicon: Lexicon, words: Words) -> "Senses":
        table, known = lexicon.graph.table(SENSE), lexicon.vocabulary
        rows = [[known.rows.get(f"{name}#{pos}") for pos in PARTS_OF_SPEECH] for name in words.names]
        own = [[edge for row in each if row is not None for edge in known.edge[known.senses(row)]] for each in rows]
        counts, edges = list(map(len, own)), np.array([edge for each in own for edge in each])
        owners, weights = np.repeat(np.arange(len(own)), counts), table["weight"][edges]
        return cls(np.cumsum([0, *counts]), edges, table["end"][edges], weights / np.bincount(owners, weights)[owners])


def served_senses(
    snapshot: Snapshot,
    words: Words,
    by_use: np.ndarray,
    start: np.ndarray,
    end: np.ndarray,
    is_loose: np.ndarray,
    cache: Path,
) -> list[tuple[str, str] | None]:
    """The two ends of each link, each a sense key or a word. None for a link that serves an offensive sense.

    A loose link joins two things, so it takes each word's best sense as a noun, however poor the fit.
    """
    senses, table = Senses.of(snapshot.view(Lexicon), words), snapshot.graph.table(SENSE)
    own, other, is_loose = np.r_[start, end], np.r_[end, start], np.tile(is_loose, 2)
    is_noun = np.array(list(snapshot.graph.nodes["Synset"]["pos"]))[senses.synsets] == "n"
    order = np.argsort(own, kind="stable")
    groups = np.split(order, np.searchsorted(own[order], np.arange(1, len(words.names))))
    evidence, names = _Evidence(snapshot, words, senses, cache), np.array(words.names, object)[own]
    for word, links in enumerate(groups):
        at, partners = slice(*senses.bounds[word : word + 2]), other[links]
        if at.start == at.stop or not len(links):
            continue
        fits = _shared(evidence.fits(senses.synsets[at], partners), by_use[partners], words.is_new[partners])
        best = (fits + _PRIOR * np.log(senses.priors[at]) - np.outer(is_loose[links], ~is_noun[at])).argmax(1)
        for link, fit, edge in zip(links, fits[np.arange(len(links)), best], senses.edges[at][best], strict=True):
            if table[OFFENSIVE_AS][edge] not in ("", HOMONYM):
                names[link] = ""
            elif fit > _LEAST_FIT or is_loose[link]:
                names[link] = table["key"][edge]
    return [(a, b) if a and b else None for a, b in zip(*names.reshape(2, -1), strict=True)]


class _Evidence:
    def __init__(self, snapshot: Snapshot, words: Words, senses: Senses, cache: Path) -> None:
        lexicon, synsets = snapshot.view(Lexicon), snapshot.graph.nodes["Synset"]
        texts = zip(synsets["lemmas"], synsets["definition"], strict=True)
        glosses = [f"{', '.join(lemmas[:4]).replace('_', ' ')}: {definition}" for lemmas, definition in texts]
        self._glosses, self._words = (unit(embedded(MINILM, each, cache)) for each in (glosses, words.names))
        self._glosses = unit(self._glosses - self._glosses.mean(0))
        self._words = unit(self._words - self._words[words.zipf > 3].mean(0))
        shares = np.sqrt(senses.priors, dtype=np.float32), senses.synsets, senses.bounds
        self._meanings = sparse.csr_array(shares, (len(words.names), len(glosses))) @ self._glosses
        self._meanings[~words.is_new] = unit(self._meanings[~words.is_new])
        # The fits of new words are not used, so any word can stand in for them.
        readings = [lexicon.find(name) or lexicon.synset(0) for name in words.names]
        self._lexicon, self._lift = lexicon, snapshot.view(Lift)
        self._walks = self._lift.vectors(readings, _COARSENESS)

    def fits(self, synsets: np.ndarray, partners: np.ndarray) -> np.ndarray:
        """A row for each partner, and a column for each sense."""
        walks = self._lift.vectors(list(map(self._lexicon.synset, synsets.tolist())), _COARSENESS)
        rows, others = np.repeat(np.arange(len(synsets)), len(partners)), np.tile(partners, len(synsets))
        meeting = np.sqrt(walks.products(rows, self._walks, others)).reshape(len(synsets), -1).T
        return ((self._meanings[partners] + 0.5 * self._words[partners]) @ self._glosses[synsets].T + meeting) / 2.5


def _shared(fits: np.ndarray, by_use: np.ndarray, is_new: np.ndarray) -> np.ndarray:
    """Half of each partner's fit comes from the partners that are used like it. A new word has no fit of its own."""
    alike = np.maximum(by_use @ by_use.T, 0) ** 4 * ~is_new
    np.fill_diagonal(alike, 0)
    total = alike.sum(1, keepdims=True)
    theirs = alike @ fits / (total + 0.01)
    return np.where(is_new[:, None], theirs, np.where(total > 0.03, (fits + theirs) / 2, fits))
