"""The ids that name concepts: ILIs, and those that a wordnet or an added vocabulary gave them."""

import re
from functools import cached_property

import numpy as np

from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.schema import DENOTES, SENSE, relation
from lexwalk.text.languages import synsets_by_ili

_ILI = re.compile(r"(?:ili:)?(i[0-9]+)")


class ConceptIds:
    """Get it with `snapshot.view(ConceptIds)`."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._graph, same = snapshot.graph, snapshot.graph.table(relation("SAME_AS"))
        # A synset with senses stands for itself, whatever a user's own relation of this name says.
        wordless = ~np.isin(same["start"], snapshot.graph.table(SENSE)["end"])
        self._same = dict(zip(same["start"][wordless].tolist(), same["end"][wordless].tolist(), strict=True))

    def find(self, text: str) -> int | None:
        """The Synset row with this id, in this case or failing that in any."""
        id = text.strip()
        row = self._by_id.get(id, self._by_id.get(id.casefold()))
        return self._by_ili.get(ili[1]) if row is None and (ili := _ILI.fullmatch(id)) else row

    def meant(self, synset: int) -> int:
        """An added concept that is the same as one of WordNet's stands for that one."""
        return self._same.get(synset, synset)

    @cached_property
    def _by_id(self) -> dict[str, int]:
        synsets, foreign = self._graph.nodes["Synset"], self._graph.table(DENOTES)
        rows = dict(zip(foreign["synset_id"], foreign["end"].tolist(), strict=True))
        for key in ("lexicon_id", "id"):
            rows |= {id: row for row, id in enumerate(synsets[key]) if id}
        rows.pop("", None)
        return {id.casefold(): row for id, row in rows.items() if not id.islower()} | rows

    @cached_property
    def _by_ili(self) -> dict[str, int]:
        return synsets_by_ili(self._graph)
