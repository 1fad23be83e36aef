"""Ties the words of another language to the graph's synsets, by ILI or by offset."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property, partial

import numpy as np

from lexwalk.errors import InputError
from lexwalk.graph import Graph
from lexwalk.loader.edits.additions import Addition, Planned, Target
from lexwalk.loader.edits.claims import Element, Layers
from lexwalk.loader.edits.sense_keys import SenseKeys
from lexwalk.loader.sources.languages import ForeignSense
from lexwalk.loader.sources.reports import Notes, counted
from lexwalk.loader.sources.wordnets import wordnet_folder
from lexwalk.schema import DENOTES, SENSE
from lexwalk.settings import Settings
from lexwalk.text.languages import OFFSET, numbered_by_ili, synsets_by_ili

_LEAST_WEIGHT = 0.1


def language_addition(senses: Sequence[ForeignSense]) -> Addition:
    words = {f"{sense.lemma}@{sense.language}" for sense in senses}
    return Addition(len(senses), partial(_plan, senses), "sense", words)


def _plan(senses: Sequence[ForeignSense], target: Target) -> Planned:
    graph, notes = target.graph, Notes()
    rows = _Ties(graph).of(senses)
    if senses and all(row is None for row in rows):
        raise InputError(
            f"None of the file's senses has the ILI or the offset of a synset of {graph.name}. Nothing was added. "
            "A wordnet with synsets and relations of its own is for `lexwalk load`."
        )
    # The files have no counts. A synset's use in English is a rough guide to its use elsewhere, hence the root.
    english, names = graph.table(SENSE), list(graph.nodes["Synset"]["name"])
    weights = np.sqrt(np.bincount(english["end"], english["weight"], len(names))).round(2).clip(_LEAST_WEIGHT).tolist()
    present = _unclaimed(target)
    claims: dict[Element, Layers] = {}
    for sense, row in zip(senses, rows, strict=True):
        word = f"{sense.lemma}@{sense.language}"
        if row is None:
            reason = f"{word} in {sense.synset_id or sense.offset} was left out: {graph.name} has no such synset."
            notes.add(reason, f"senses were left out, since {graph.name} lacks their synsets")
            continue
        if (node := Element("ForeignWord", (word,))) not in present:
            values = claims.setdefault(node, {target.source: {"lemma": sense.lemma, "language": sense.language}})
            if sense.forms:
                values[target.source]["forms"] = sorted({*sense.forms, *values[target.source].get("forms", ())})
        if (edge := Element(DENOTES, (word, names[row]))) not in present:
            own_id = {"synset_id": sense.synset_id} if sense.synset_id else {}
            claims[edge] = {target.source: {"weight": weights[row], **own_id}}
    tied = {(sense.language, sense.lemma) for sense, row in zip(senses, rows, strict=True) if row is not None}
    for language, words in Counter(language for language, _ in tied).items():
        notes.add(f"It gives {counted(words, 'word')} of the language {language!r}. Write one as WORD@{language}.")
    return Planned(claims, notes)


def _unclaimed(target: Target) -> set[Element]:
    """The foreign words and senses that the graph has from elsewhere than `add`."""
    words, edges = list(target.graph.nodes["ForeignWord"]["name"]), target.graph.table(DENOTES)
    synsets = list(target.graph.nodes["Synset"]["name"])
    ends = zip(edges["start"].tolist(), edges["end"].tolist(), strict=True)
    found = {Element("ForeignWord", (word,)) for word in words}
    found |= {Element(DENOTES, (words[start], synsets[end])) for start, end in ends}
    return found - target.held.keys()


class _Ties:
    """Finds synsets by the graph's own ILIs and ids, or else through the sense keys of WordNet 3.0."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._by_ili, synsets = synsets_by_ili(graph), graph.nodes["Synset"]
        self._by_offset = {id: row for row, id in enumerate(synsets["id"]) if OFFSET.fullmatch(id)}
        self._by_id = {id: row for row, id in enumerate(synsets["lexicon_id"]) if id}

    def of(self, senses: Sequence[ForeignSense]) -> list[int | None]:
        """The Synset row of each sense. An ILI decides, since an offset depends on the version of WordNet."""
        offsets = {sense.offset for sense in senses if sense.offset}
        # A few offsets of any two versions are equal by chance.
        are_own = 2 * len(offsets & self._by_offset.keys()) > len(offsets)
        are_of_3_0 = bool(offsets) and not are_own and 2 * len(offsets & self._keys_of_3_0.keys()) > len(offsets)

        def row(sense: ForeignSense) -> int | None:
            has_ili = sense.ili[1:].isdigit()
            if has_ili and self._by_ili:
                return self._by_ili.get(sense.ili)
            if sense.synset_id in self._by_id:
                return self._by_id[sense.synset_id]
            if sense.ili == "in":  # The lexicon's own concept, which has no ILI yet.
                return None
            if are_own and sense.offset:
                return self._by_offset.get(sense.offset)
            if has_ili:
                return self._through_3_0(self._offsets_of_3_0.get(sense.ili, ""))
            return self._through_3_0(sense.offset) if are_of_3_0 else None

        return list(map(row, senses))

    def _through_3_0(self, offset: str) -> int | None:
        return self._sense_keys.synset(self._keys_of_3_0.get(offset, ()))

    @cached_property
    def _sense_keys(self) -> SenseKeys:
        return SenseKeys(self._graph)

    @cached_property
    def _keys_of_3_0(self) -> dict[str, list[str]]:
        with (wordnet_folder("3.0", Settings.read().cache) / "index.sense").open(encoding="utf-8") as lines:
            return _keys_by_offset(lines)

    @cached_property
    def _offsets_of_3_0(self) -> dict[str, str]:
        return numbered_by_ili(self._keys_of_3_0)


def _keys_by_offset(sense_index: Iterable[str]) -> dict[str, list[str]]:
    """
    >>> _keys_by_offset(["tiny%5:00:00:small:00 01392249 1 27"])
    {'01392249-a': ['tiny%5:00:00:small:00']}
    """
    keys = defaultdict(list)
    for key, offset, *_ in map(str.split, sense_index):
        keys[f"{offset}-{'nvara'[int(key.rpartition('%')[2][0]) - 1]}"].append(key)
    return dict(keys)
