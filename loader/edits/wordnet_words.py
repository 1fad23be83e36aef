"""The graph without anything that was added, which is what concepts are tied to, and the words of a text in it."""

import math
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import compress

import numpy as np

from lexwalk.graph import Graph, Table
from lexwalk.loader.edits.additions import Target
from lexwalk.loader.edits.base_graph import BaseGraph
from lexwalk.loader.edits.claims import ORIGINAL, Claims
from lexwalk.loader.edits.planned_senses import Meaning
from lexwalk.schema import EdgeKind
from lexwalk.text.forms import fold
from lexwalk.text.word_lists import STOP_WORDS

_LONGEST_PHRASE, _BLOCK = 3, 5000
_TYPICAL_FIT, _LEAST_FIT = 0.03, 0.002


class WordNetWords:
    """Ties then depend neither on other sources nor on the vocabulary's own earlier version."""

    def __init__(self, target: Target) -> None:
        self.graph, self._reader = _without(target.graph, target.held), target.reader
        self.base = BaseGraph(self.graph, {}, ())
        self.nouns, self.terms, self.ancestors = cache(self._nouns), cache(self._terms), cache(self._ancestors)
        self._is_word = cache(self._has_word)

    def clues(self, texts: Iterable[str], senses: Collection[str]) -> list[str]:
        """The words of the texts that can tell the senses apart. One that has such a sense would vote for itself."""
        terms = dict.fromkeys(term for text in texts for term in self.terms(text))
        return [term for term in terms if self.nouns(term).keys().isdisjoint(senses)]

    def fits(
        self, questions: Sequence[tuple[Collection[str], Mapping[str, float]]], coarseness: float = 1
    ) -> Iterator[dict[str, float]]:
        """For senses and weighted clues, the log of each sense's mean cosine with the clues. 0 is typical."""
        for first in range(0, len(questions), _BLOCK):
            block = questions[first : first + _BLOCK]
            pairs = dict.fromkeys((sense, word) for senses, clues in block for sense in senses for word in clues)
            cosines = self._reader.cosines(
                self.graph, [sense for sense, _ in pairs], [word for _, word in pairs], coarseness
            )
            # The mean is that of the roots, so that one close word does not decide alone.
            roots = dict(zip(pairs, np.sqrt(cosines).tolist(), strict=True))
            for senses, clues in block:
                sums = {sense: sum(roots[sense, word] * weight for word, weight in clues.items()) for sense in senses}
                total = sum(clues.values())
                yield {
                    sense: math.log(((each / total) ** 2 + _LEAST_FIT) / _TYPICAL_FIT) if total else 0.0
                    for sense, each in sums.items()
                }

    def _nouns(self, form: str) -> Meaning:
        """The noun senses of a folded form as written, respelt or as a plural, with their weights."""
        spellings = [form, form.replace("-", "_"), form.replace("_", "-"), form.replace("&", "and")]
        spellings += [form.replace("_", "").replace("-", "")] * (form.count("_") + form.count("-") == 1)
        lemmas = (lemma for each in dict.fromkeys(spellings) for lemma in (each, *self._reader.lemmas(each, "n")))
        return {name: weight for lemma in lemmas for name, weight in self.base.senses(f"{lemma}#n").items()}

    def _terms(self, text: str) -> list[str]:
        """The known words and compound nouns of a text, folded."""
        found = []
        for clause in re.split(r"[^\w\s'-]", text):
            words, start = [*map(fold, clause.split())], 0
            while start < len(words):
                stops = range(min(len(words), start + _LONGEST_PHRASE), start + 1, -1)
                stop = next((stop for stop in stops if self.nouns("_".join(words[start:stop]))), start + 1)
                found.append("_".join(words[start:stop]))
                start = stop
        return [
            form for form in dict.fromkeys(found) if len(form) > 2 and form not in STOP_WORDS and self._is_word(form)
        ]

    def _has_word(self, form: str) -> bool:
        return any(self.base.senses(f"{x}#{pos}") for pos in "nva" for x in (form, *self._reader.bases(form, pos)))

    def _ancestors(self, name: str) -> frozenset[str]:
        found, last = set[str](), {name}
        while last := {parent for each in last for parent in self.base.hypernyms(each)} - found:
            found |= last
        return frozenset(found)


def _without(graph: Graph, held: Claims) -> Graph:
    added = defaultdict(set)
    for (kind, names), layers in held.items():
        if ORIGINAL not in layers:
            added[kind].add(names)
    if not added:
        return graph
    rows = {label: {name: row for row, name in enumerate(table["name"])} for label, table in graph.nodes.items()}
    kept = {label: np.ones(graph.count(label), bool) for label in graph.nodes}
    for label in kept.keys() & added.keys():
        kept[label][[rows[label][name] for (name,) in added[label] if name in rows[label]]] = False
    new_row = {label: (np.cumsum(mask) - 1).astype(np.int32) for label, mask in kept.items()}
    edges = {}
    for kind, table in graph.edges.items():
        mask = kept[kind.start][table["start"]] & kept[kind.end][table["end"]] & ~_among(graph, kind, added[kind], rows)
        if mask.any():
            ends = {"start": new_row[kind.start][table["start"]], "end": new_row[kind.end][table["end"]]}
            edges[kind] = _rows_of({**table, **ends}, mask)
    return Graph({label: _rows_of(table, kept[label]) for label, table in graph.nodes.items()}, edges)


def _among(graph: Graph, kind: EdgeKind, pairs: set[tuple[str, ...]], rows: dict[str, dict[str, int]]) -> np.ndarray:
    """For each edge of a kind, whether it joins one of these pairs of names."""
    table, width = graph.edges[kind], graph.count(kind.end)
    starts, ends = rows[kind.start], rows[kind.end]
    keys = [starts[start] * width + ends[end] for start, end in pairs if start in starts and end in ends]
    return np.isin(table["start"].astype(np.int64) * width + table["end"], keys)


def _rows_of(table: Table, mask: np.ndarray) -> Table:
    if mask.all():
        return table
    return {
        key: column[mask] if isinstance(column, np.ndarray) else list(compress(column, mask.tolist()))
        for key, column in table.items()
    }
