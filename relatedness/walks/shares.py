"""A score split into what each synset contributes, for `explain`."""

from typing import NamedTuple

import numpy as np


class Shares(NamedTuple):
    """The amounts and the other terms add up to the score."""

    synsets: np.ndarray
    """Rows of the Synset table. A number past its end is a word, as in `usage_steps`."""
    amounts: np.ndarray
    """What each synset adds, largest first."""
    other_terms: dict[str, float]
    """What else adds to the score or takes from it, named in words that a reader can follow."""


def divided(amount: float, synsets: np.ndarray, terms: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The synsets, largest term first, and `amount` divided in proportion to the terms.

    >>> [divided(2, np.array([7, 8]), np.array(terms))[1].tolist() for terms in ([1.0, 3.0], [0.0, 0.0])]
    [[1.5, 0.5], [0.0, 0.0]]
    """
    order = np.argsort(-terms, kind="stable")
    return synsets[order], amount * (terms[order] / (terms.sum() or 1))
