"""A fuzzy word as it stands in a sentence."""

from typing import NamedTuple

from lexwalk.relatedness.fuzzy.scales import Grade


class Degree(NamedTuple):
    """A fuzzy word in a sentence. Places are positions among its tokens."""

    start: int
    """Where its hedges and negation start."""
    at: int
    """Where the word itself starts."""
    stop: int
    negated: bool
    target: int
    """The word that it modifies, or -1."""
    grades: tuple[Grade, ...]
    """The scales that it can be on here, the likeliest first. `value` is on that one."""
    modifiers: tuple[str, ...]
    """Its hedges and negations. A comparative counts as "more", and a superlative as "most"."""

    @property
    def category(self) -> str:
        return self.grades[0].category

    @property
    def value(self) -> float:
        """Under its hedges, comparison and negation."""
        return self.grades[0].under(self.modifiers)

    @property
    def base(self) -> float:
        """The value of the word alone."""
        return self.grades[0].value

    def values(self) -> dict[str, float]:
        """The hedged value on each scale that the word can be on."""
        return {grade.category: grade.under(self.modifiers) for grade in reversed(self.grades)}
