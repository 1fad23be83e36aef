"""A score taken apart."""

from typing import NamedTuple

import numpy as np


class Shares(NamedTuple):
    """The amounts and the other terms add up to the score."""

    synsets: np.ndarray
    amounts: np.ndarray
    """What each synset adds, largest first."""
    other_terms: dict[str, float]
    """What else adds to the score or takes from it, named in words that a reader can follow."""


def divided(amount: float, synsets: np.ndarray, terms: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The synsets, largest term first, and `amount` divided among them as the terms are."""
    order = np.argsort(-terms, kind="stable")
    return synsets[order], amount * (terms[order] / terms.sum())
