"""Words as the classifier sees them: the static table's vectors, drawn towards their neighbours in the graph."""

import hashlib
import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, pairwise
from typing import Any

import numpy as np
from scipy import sparse

from lexwalk.relatedness.lexicon.frequencies import frequencies
from lexwalk.relatedness.lexicon.lexicon import Lexicon
from lexwalk.relatedness.search.expansion import COMMON, link_matrix
from lexwalk.relatedness.search.quantised import unit
from lexwalk.relatedness.search.static_table import StaticTable, open_table
from lexwalk.relatedness.search.words import stem
from lexwalk.relatedness.snapshot.columns import Columns
from lexwalk.relatedness.snapshot.snapshot import Snapshot, index
from lexwalk.schema import relation

WIDTH = 256

_NEIGHBOURS = 32
_USAGE = 2.5
"""The similarity that a usage link gives for each unit of its weight, up to 1."""
_RELATED, _RARE_RELATED, _RARE = 0.7, 3.0, 2e-7
"""What a common word takes from its neighbours, what more a rare one takes, and the frequency half way between."""
_UNCOUNTED = 1e-8
_LONGEST_PHRASE = 4


@index("token-stems", 1)
def _token_stems(snapshot: Snapshot) -> Columns:
    """The Tokens by the stems of their words, and the first words of those that are phrases."""
    rows = defaultdict(list)
    for row, name in enumerate(snapshot.graph.nodes["Token"]["name"]):
        rows[_stems(name)].append(row)
    return {"rows": [rows], "openings": sorted({"_".join(key.split("_")[:2]) for key in rows if "_" in key})}


@index("token-pieces", 1)
def _token_pieces(snapshot: Snapshot) -> Columns:
    """The table's pieces for each common Token, as splitting all the neighbours of a batch's words is slow."""
    table, common = open_table(snapshot.folder), snapshot.view(frequencies)
    pieces = [table.pieces(name) if table and name in common else () for name in snapshot.graph.nodes["Token"]["name"]]
    return {"starts": np.cumsum([0, *map(len, pieces)]), "pieces": np.fromiter(chain.from_iterable(pieces), np.int32)}


class WordGraph:
    """Get it with `snapshot.view(WordGraph)`. Unlike query expansion, it handles thousands of words at once."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._lexicon, self._frequencies = snapshot.view(Lexicon), snapshot.view(frequencies)
        self._names: list[str] = list(snapshot.graph.nodes["Token"]["name"])
        self._rows: dict[str, list[int]] = snapshot.view(_token_stems)["rows"][0]
        self._openings = {tuple(each.split("_")) for each in snapshot.view(_token_stems)["openings"]}
        self._opposites, split = _opposites(snapshot), snapshot.view(_token_pieces)
        self._pieces = sparse.csr_array(
            (np.ones(len(split["pieces"]), np.float32), split["pieces"], split["starts"]),
            (len(self._names), split["pieces"].max(initial=0) + 1),
        )
        tokens = np.asarray(self._lexicon.vocabulary.token)
        words = np.flatnonzero(tokens >= 0)
        owners = sparse.csr_array(
            (np.ones(len(words), np.float32), (words, tokens[words])), (len(tokens), len(self._names))
        )
        self._near, self._opposite, self._usage = (
            link_matrix(snapshot, each) for each in ("near", "opposite", "usage")
        )
        self._words: Any = (link_matrix(snapshot, "words") @ owners).minimum(1)
        self._senses = sparse.csr_array(self._words.T)
        self._shares = np.array([self._frequencies.get(name, _UNCOUNTED) for name in self._names])

    def phrases(self, words: list[str]) -> list[str]:
        """The runs of these words that the graph has as one, joined by underscores. None starts or ends in grammar."""
        stems, found = list(map(stem, words)), []
        for at, pair in enumerate(pairwise(stems)):
            if pair in self._openings:
                stops = range(at + 2, min(at + _LONGEST_PHRASE, len(words)) + 1)
                found += [words[at:stop] for stop in stops if "_".join(stems[at:stop]) in self._rows]
        share = self._frequencies.get
        return ["_".join(each) for each in found if max(share(each[0], 0), share(each[-1], 0)) <= COMMON]

    def antonym(self, adjective: str) -> str | None:
        """In its usual sense."""
        reading = self._lexicon.find(adjective, "a") or self._lexicon.find(adjective, "r")
        return self._opposites.get(reading.synsets[int(np.argmax(reading.weights))]) if reading else None

    def vectors(self, forms: Sequence[str], table: StaticTable | None, usage: float) -> np.ndarray:
        """A row for each word or phrase. A word that tells more is longer."""
        own = self._plain_vectors(forms, table)
        links = self._links(forms, usage)
        used, columns = np.unique(links.indices, return_inverse=True)
        others = unit(self._token_vectors(used, table))
        neighbours = sparse.csr_array((links.data**2, columns, links.indptr), (len(forms), len(used))) @ others
        rarity = np.array([_RARE / (_RARE + self._frequencies.get(form, 0)) for form in forms], np.float32)
        pull = (_RELATED + _RARE_RELATED * rarity) * links.max(axis=1).toarray()
        return unit(unit(own) + pull[:, None] * unit(neighbours)) * np.linalg.norm(own, axis=1)[:, None]

    def _links(self, forms: Sequence[str], usage: float) -> sparse.csr_array:
        """For each word, the similarity of its closest Tokens. Its opposites are none of them."""
        rows, tokens, shares = [], [], []
        for row, form in enumerate(forms):
            # The word itself counts in full, and the others of its stem as far as they are common.
            if self._frequencies.get(form, 0) <= COMMON and (family := self._rows.get(_stems(form))):
                commonest = max(self._shares[token] for token in family)
                rows += [row] * len(family)
                tokens += family
                shares += [1 if self._names[token] == form else self._shares[token] / commonest for token in family]
        starts: Any = sparse.csr_array((np.array(shares, np.float32), (rows, tokens)), (len(forms), len(self._names)))
        senses = starts @ self._senses
        links = (senses @ self._near @ self._words).minimum(1) + usage * _USAGE * (starts @ self._usage) + starts
        links = (links - 10 * (senses @ self._opposite @ self._words)).tocoo()
        # The table knows little of a rare word, so one says nothing about a common word.
        is_rare, frequency = np.array([form not in self._frequencies for form in forms]), self._shares[links.col]
        telling = (frequency <= COMMON) & (is_rare[links.row] | (frequency > _UNCOUNTED))
        strengths = np.where(telling, np.minimum(links.data, 1), 0)
        order = np.lexsort((links.col, -links.data * (strengths > 0), links.row))
        ranks = np.arange(len(order)) - np.searchsorted(links.row[order], links.row[order])
        kept = order[(ranks < _NEIGHBOURS) & (strengths[order] > 0)]
        return sparse.csr_array((strengths[kept], (links.row[kept], links.col[kept])), starts.shape)

    def _token_vectors(self, tokens: np.ndarray, table: StaticTable | None) -> np.ndarray:
        vectors, pieces = np.zeros((len(tokens), WIDTH), np.float32), self._pieces[tokens]
        if table:
            vectors = pieces @ table.vectors[: pieces.shape[1]]
        rest = np.flatnonzero(~vectors.any(axis=1))
        vectors[rest] = self._plain_vectors([self._names[token] for token in tokens[rest].tolist()], table)
        return vectors

    def _plain_vectors(self, forms: Sequence[str], table: StaticTable | None) -> np.ndarray:
        """Without the table's pieces for a word, only its stem is like it, and it is longer the rarer it is."""
        vectors = np.zeros((len(forms), WIDTH), np.float32)
        if table:
            vectors = table.text_vectors([form.split("_") for form in forms])
        for row in np.flatnonzero(~vectors.any(axis=1)).tolist():
            rarity = math.log(self._frequencies.get(forms[row], 1e-6)) ** 2 / 10
            vectors[row] = rarity * hashed(_stems(forms[row]), WIDTH)
        return vectors


def _stems(form: str) -> str:
    return "_".join(map(stem, form.replace("-", "_").split("_")))


def _opposites(snapshot: Snapshot) -> dict[int, str]:
    """For each synset, a word that is opposite to it or to the adjective that it is similar to."""
    antonyms, similar = (snapshot.graph.table(relation(type)) for type in ("ANTONYM", "SIMILAR_TO"))
    found = []
    for start, end in (("start", "end"), ("end", "start")):
        columns = antonyms[start].tolist(), antonyms[f"{start}_words"], antonyms[f"{end}_words"]
        found += [(synset, (own[0], other[0])) for synset, own, other in zip(*columns, strict=True) if own and other]
    # Of several antonyms, the one that is opposite in most senses is kept: "early" for "late", and not "middle".
    senses = Counter(pair for _, pair in found)
    direct = {synset: pair[1].lower() for synset, pair in sorted(found, key=lambda each: senses[each[1]])}
    pairs = list(zip(similar["start"].tolist(), similar["end"].tolist(), strict=True))
    pairs += [(end, start) for start, end in pairs]
    return {start: direct[end] for start, end in pairs if end in direct} | direct


@lru_cache(50_000)
def hashed(name: str, width: int) -> np.ndarray:
    """A fixed unit vector of random signs. Those of different names are nearly orthogonal."""
    digest = hashlib.shake_128(name.encode(errors="replace")).digest(width // 8)
    return (np.unpackbits(np.frombuffer(digest, np.uint8)) - np.float32(0.5)) * (2 / math.sqrt(width))
