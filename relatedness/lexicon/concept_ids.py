"""The ids that name concepts: those that a wordnet or an added vocabulary gave them."""

from functools import cached_property

from lexwalk.relatedness.lexicon.vocabulary import Vocabulary
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.schema import relation


class ConceptIds:
    """Get it with `snapshot.view(ConceptIds)`."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._vocabulary, same = snapshot.view(Vocabulary), snapshot.graph.table(relation("SAME_AS"))
        self._same = dict(zip(same["start"].tolist(), same["end"].tolist(), strict=True))

    def find(self, text: str) -> int | None:
        """The Synset row with this id, in this case or failing that in any."""
        id = text.strip()
        if not id:
            return None
        by_id = self._vocabulary.synsets_by_id
        return by_id.get(id, by_id.get(id.casefold(), self._in_any_case.get(id.casefold())))

    def meant(self, synset: int) -> int:
        """An added concept that is the same as one of WordNet's stands for that one."""
        return self._same.get(synset, synset)

    @cached_property
    def _in_any_case(self) -> dict[str, int]:
        return {id.casefold(): row for id, row in self._vocabulary.synsets_by_id.items() if not id.islower()}
