"""The parameters of `align` and `align-hybrid`. benchmarks/fit_align.py writes their values to fitted.json."""

from importlib.resources import files
from typing import Any, NamedTuple

import numpy as np
import orjson

from lexwalk.relatedness.reading.function_words import Kind

COARSENESS = 12
"""Of the lift vectors. Longer ones cost more, and agree no better with people on sentences."""
USAGE = 0.6
"""The weight of the usage links in them: half that of `related`, as words that go together are no paraphrase."""


class Model(NamedTuple):
    # The weight of a word. A rare noun or name has 1.
    half_weight: float
    """The Zipf frequency at which a word weighs half as much."""
    verb_weight: float
    modifier_weight: float
    fuzzy_weight: float
    number_weight: float
    code_weight: float
    pronoun_weight: float
    question_weight: float
    link_weight: float
    quantifier_weight: float
    """And of modals."""

    # The similarity of two words.
    walk_gain: float
    walk_floor: float
    rival: float
    """What the walk's similarity loses between nouns of one field, such as cat and dog."""
    rival_name: float
    """And between two names."""
    synonym: float
    """Above 1, so that a shared sense counts in full even if it is not the likeliest."""
    same_root: float
    near_synonym: float
    hypernym: float
    hypernym_step: float
    """What is left of it after each further step up."""
    same_start: float
    same_unit: float
    """What two different quantities gain by it."""
    opposite_match: float
    degree_slope: float

    # What a match loses in its context.
    other_head: float
    other_number: float
    """Singular against plural."""
    second_choice: float

    # From the matches to the score.
    omission: float
    """How much less a word costs if it is only left out, with nothing in its place."""
    title_omission: float
    """The same between two titles, which vary in how much they list."""
    curve: float
    length: float
    closeness: float
    """The power of the agreement by which a contrast's cost is scaled."""

    def weights(self, kinds: Any, frequencies: Any) -> Any:
        """Of words of these kinds, with these shares of English text."""
        by_kind = {
            Kind.VERB: self.verb_weight,
            Kind.MODIFIER: self.modifier_weight,
            Kind.FUZZY: self.fuzzy_weight,
            Kind.CODE: self.code_weight,
            Kind.PRONOUN: self.pronoun_weight,
            Kind.QUESTION: self.question_weight,
            Kind.GRAMMAR: self.link_weight / 4,
            Kind.SILENT: 0,
            **dict.fromkeys([Kind.NOUN, Kind.NAME], 1),
            **dict.fromkeys([Kind.NUMBER, Kind.SYMBOL], self.number_weight),
            **dict.fromkeys([Kind.LINK, Kind.JOINER], self.link_weight),
            **dict.fromkeys([Kind.QUANTIFIER, Kind.MODAL], self.quantifier_weight),
        }
        return np.array([by_kind[kind] for kind in Kind])[kinds] / (
            1 + (frequencies / 10 ** (self.half_weight - 9)) ** 0.45
        )


class Blend(NamedTuple):
    """How `align-hybrid` joins the matches with the cosine of two embeddings."""

    share: float
    """The embedding's part of the score."""
    embedding_curve: float


def blended(agreement: Any, share: float, embedded: Any) -> Any:
    """A weighted mean that is exactly 1 if both are."""
    return agreement + share * (embedded - agreement)


_FITTED = orjson.loads((files(__package__) / "fitted.json").read_bytes())
MODEL, BLEND = Model(**_FITTED["align"]), Blend(**_FITTED["align-hybrid"])
