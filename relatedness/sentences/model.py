"""The parameters of `align` and `align-hybrid`. benchmarks/fit_align.py writes their values to fitted.json."""

from importlib.resources import files
from typing import Any, NamedTuple

import numpy as np
import orjson

COARSENESS = 12
"""Of the lift vectors. Longer ones cost more, and agree no better with people on sentences."""


class Model(NamedTuple):
    # The weight of a word. A rare noun or name has 1.
    half_weight: float
    """The Zipf frequency at which a word weighs half as much."""
    verb_weight: float
    modifier_weight: float
    fuzzy_weight: float
    number_weight: float
    pronoun_weight: float
    question_weight: float
    link_weight: float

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
    curve: float
    length: float

    def weights(self, kinds: Any, frequencies: Any) -> Any:
        """Of words of these kinds, with these shares of English text."""
        others = (self.fuzzy_weight, self.number_weight, self.pronoun_weight, self.question_weight, self.link_weight)
        by_kind = np.array([1, 1, self.verb_weight, self.modifier_weight, *others, self.link_weight / 4, 0])
        return by_kind[kinds] / (1 + (frequencies / 10 ** (self.half_weight - 9)) ** 0.45)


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
