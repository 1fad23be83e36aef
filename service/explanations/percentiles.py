"""Where a score stands among those that its measure gives to pairs of common words."""

import random
from itertools import islice
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from lexwalk.relatedness.lexicon.frequencies import frequencies
from lexwalk.relatedness.lexicon.vocabulary import Vocabulary
from lexwalk.relatedness.measures import Cost
from lexwalk.relatedness.scorer import Scorer
from lexwalk.text.word_lists import STOP_WORDS

STRENGTHS = {"very strong": 99.8, "strong": 98.5, "moderate": 95, "weak": 80, "very weak": 0}
"""The least percentile of each."""
WEAK = ("weak", "very weak")

_COMMON_WORDS, _FEWEST_PAIRS = 3000, 50
_SAMPLED: dict[Cost, int] = {"light": 300, "heavy": 80, "walk": 32}
"""How many of the common words are scored against one another, by what the measure costs."""

_samples: "WeakKeyDictionary[Scorer[Any], np.ndarray]" = WeakKeyDictionary()


def percentile_of(score: float, scorer: Scorer[Any], cost: Cost) -> float | None:
    """The percentage of the sampled pairs that score lower. None if the graph has too few common words to tell."""
    if scorer not in _samples:
        _samples[scorer] = _sample(scorer, _SAMPLED[cost])
    scores = _samples[scorer]
    return 100 * int(np.searchsorted(scores, score)) / len(scores) if len(scores) >= _FEWEST_PAIRS else None


def strength_of(percentile: float | None) -> str:
    """A plain word for a percentile.

    >>> strength_of(99.0), strength_of(50.0), strength_of(None)
    ('strong', 'very weak', '')
    """
    return "" if percentile is None else next(word for word, least in STRENGTHS.items() if percentile >= least)


def _sample(scorer: Scorer[Any], count: int) -> np.ndarray:
    """The sorted scores of all pairs of some common words, the same ones each time."""
    lemmas = scorer.snapshot.view(Vocabulary).lemmas
    words = (word for word in scorer.snapshot.view(frequencies) if word in lemmas and word not in STOP_WORDS)
    common = list(islice((word for word in words if word.isalpha() and len(word) > 2), _COMMON_WORDS))
    items = [scorer.prepare(word) for word in random.Random(0).sample(common, min(count, len(common)))]
    if not items:
        return np.empty(0)
    scores = scorer.matrix(items, items)[np.triu_indices(len(items), 1)]
    return np.sort(scores[~np.isnan(scores)])
