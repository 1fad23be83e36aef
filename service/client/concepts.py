"""The client's call that opens one concept."""

from typing import TYPE_CHECKING

from lexwalk.relatedness.lexicon.lexicon import Word
from lexwalk.service.client.base import Base

if TYPE_CHECKING:
    from lexwalk.service.explanations.concept_entry import ConceptEntry


class ConceptCalls(Base):
    def concept(self, word: Word, *, offensive: bool = False) -> "ConceptEntry":
        """The words, definition, examples and relations of a concept, or of a word's likeliest one.

        Slurs and obscenities are left out, unless `offensive` is set or the concept is itself one.
        """
        from lexwalk.service.explanations.concept_entry import concept_entry

        return concept_entry(self.snapshot, word, offensive)
