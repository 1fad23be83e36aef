"""The words and senses of a snapshot, by name and by row."""

from collections import defaultdict
from functools import cached_property
from itertools import chain

import numpy as np

from lexwalk.relatedness.snapshot.columns import Columns
from lexwalk.relatedness.snapshot.snapshot import Snapshot, index
from lexwalk.schema import AS_POS, SENSE
from lexwalk.text.forms import Morphology, fold, run_together

_LONGEST_ENDING = 6


def unpunctuated(form: str) -> str:
    """One spelling for "st._john's", "st_john's" and "st_johns"."""
    return run_together(form).replace(".", "").replace("'", "")


@index("spellings", 1, is_step=True)
def _spellings(snapshot: Snapshot) -> Columns:
    words = snapshot.graph.nodes["TokenPOS"]
    irregular, spellings = defaultdict(list), defaultdict(list)
    lemmas, parts = list(map(fold, words["lemma"])), list(words["pos"])
    for row, forms in enumerate(words["forms"]):
        for form in forms:
            irregular[f"{fold(form)}#{parts[row]}"].append(lemmas[row])
    for lemma in dict.fromkeys(lemma for lemma in lemmas if "_" in lemma or "-" in lemma):
        spellings[run_together(lemma)].append(lemma)
    names = [f"{lemma}#{pos}" for lemma, pos in zip(lemmas, parts, strict=True)]
    return {"names": names, "irregular": [irregular], "spellings": [spellings]}


@index("vocabulary", 1)
def _columns(snapshot: Snapshot) -> Columns:
    graph = snapshot.graph
    senses, as_pos, size = graph.table(SENSE), graph.table(AS_POS), graph.count("TokenPOS")
    # A sense that was added without a rank comes last.
    order = np.lexsort((senses["rank"], senses["rank"] <= 0, senses["start"]))
    multiplier, token = np.zeros(size), np.full(size, -1, np.int32)
    np.add.at(multiplier, as_pos["end"], as_pos["weight"])
    token[as_pos["end"]] = as_pos["start"]
    multiplier[token < 0] = 1
    return {
        "first_sense": np.searchsorted(senses["start"], np.arange(size + 1)).astype(np.int32),
        "edge": order.astype(np.int32),
        "synset": senses["end"][order],
        "weight": senses["weight"][order],
        "count": np.bincount(senses["start"], senses["count"], size).astype(np.int32),
        "total": np.bincount(senses["start"], senses["weight"], size).astype(np.float64),
        "multiplier": multiplier,
        "token": token,
        **snapshot.view(_spellings),
    }


class Vocabulary:
    """Words are rows of the TokenPOS table. Get it with `snapshot.view(Vocabulary)`.

    The senses of `word`, by rank, are at `first_sense[word] : first_sense[word + 1]` of `synset`, `weight` and `edge`
    (the row in the SENSE table). The columns are memoryviews, which Python indexes faster than arrays.
    """

    def __init__(self, snapshot: Snapshot) -> None:
        self.graph, self._columns = snapshot.graph, snapshot.view(_columns)
        self.names: list[str] = list(self._columns["names"])
        self.rows = dict(zip(self.names, range(len(self.names)), strict=True))
        self.morphology = Morphology(self.rows, self._columns["irregular"][0])
        self.first_sense, self.edge, self.synset, self.weight = (
            self._columns[name].data for name in ("first_sense", "edge", "synset", "weight")
        )
        # For each word: its corpus count, the sum of its sense weights, its AS_POS weight and its Token.
        self.count, self.total, self.multiplier, self.token = (
            self._columns[name].data for name in ("count", "total", "multiplier", "token")
        )

    def token_of(self, label: str, row: int) -> int:
        """The Token row of a Token or a TokenPOS. Any other node has -1."""
        return row if label == "Token" else self.token[row] if label == "TokenPOS" else -1

    def senses(self, word: int) -> slice:
        return slice(self.first_sense[word], self.first_sense[word + 1])

    @cached_property
    def lemmas(self) -> dict[str, None]:
        """Every lemma that has a sense, in order."""
        return dict.fromkeys(name[:-2] for name, total in zip(self.names, self.total, strict=True) if total > 0)

    @cached_property
    def longest(self) -> int:
        """No lemma or inflection has more characters, even with a slip or two in its spelling."""
        return max(map(len, chain(self.names, self._columns["irregular"][0])), default=0) + _LONGEST_ENDING

    @cached_property
    def spellings(self) -> dict[str, list[str]]:
        """The lemmas of several words, by their letters run together."""
        return self._columns["spellings"][0]

    @cached_property
    def punctuated(self) -> dict[str, str]:
        """The lemmas with a full stop or an apostrophe, by their letters alone."""
        return {unpunctuated(name[:-2]): name[:-2] for name in self.names if "." in name or "'" in name}

    @cached_property
    def synsets_by_name(self) -> dict[str, int]:
        return {name: row for row, name in enumerate(self.graph.nodes["Synset"]["name"])}

    @cached_property
    def synsets_by_id(self) -> dict[str, int]:
        return {id: row for row, id in enumerate(self.graph.nodes["Synset"]["id"])}
