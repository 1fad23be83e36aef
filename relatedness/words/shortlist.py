"""Lists of words to search for neighbours, as sparse rows, so that one pass estimates every word's score."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from itertools import chain

import numpy as np

from lexwalk.errors import InputError
from lexwalk.relatedness.lexicon.foreign_words import ForeignWords
from lexwalk.relatedness.lexicon.lexicon import Lexicon
from lexwalk.relatedness.lexicon.readings import Reading
from lexwalk.relatedness.lexicon.usage_words import UsageWords
from lexwalk.relatedness.snapshot.columns import Columns
from lexwalk.relatedness.snapshot.snapshot import Snapshot, index
from lexwalk.relatedness.walks.usage_lift import WEAK, UsageLift, with_usage
from lexwalk.relatedness.walks.vectors import Vectors
from lexwalk.relatedness.words.familiarity import Familiarity
from lexwalk.relatedness.words.related import LiftScorer


def estimates(scorer: LiftScorer, query: Reading, words: Columns, wanted: np.ndarray | None) -> np.ndarray:
    """The query's approximate score with each word, through the `wanted` synsets alone if they are given."""

    def rows(name: str) -> Vectors:
        nodes, weights = words[f"{name} nodes"], words[f"{name} weights"]
        if wanted is not None:
            weights = weights * np.append(wanted, False).take(nodes, mode="clip")
        return Vectors(words[f"{name} bounds"], nodes, weights, scorer.lift.width)

    return scorer.estimates(query, rows("sense"), rows("usage"), words["in use"])


def word_columns(snapshot: Snapshot, words: Sequence[Reading]) -> Columns:
    """For each word, the weights of its senses, and those of the nodes that its usage walk starts from.

    Square roots imitate the lift, which favours rare senses.
    """
    senses = [list(zip(word.synsets, word.weights, strict=True)) for word in words]
    lift = with_usage(snapshot)
    starts, strength = senses, np.zeros(lift.width, np.float32)
    if isinstance(lift, UsageLift):
        starts = [[*own, *lift.words_as_such(word).items()] for own, word in zip(senses, words, strict=True)]
        strength = lift.strength
    by_sense, _ = _rows("sense", senses, np.ones(lift.width))
    by_use, totals = _rows("usage", starts, strength)
    return {**by_sense, **by_use, "in use": np.sqrt(totals / (totals + WEAK), dtype=np.float32)}


def _rows(name: str, priors: Sequence[Sequence[tuple[int, float]]], scale: np.ndarray) -> tuple[Columns, np.ndarray]:
    """CSR rows of sqrt(prior) * scale that each sum to 1, and their sums before that."""
    entries = np.fromiter(chain.from_iterable(priors), [("node", np.int32), ("prior", np.float32)])
    owners = np.repeat(np.arange(len(priors)), list(map(len, priors)))
    weights = np.sqrt(entries["prior"]) * scale[entries["node"]]
    owners, nodes, weights = (each[weights > 0] for each in (owners, entries["node"], weights))
    totals = np.bincount(owners, weights, len(priors))
    return {
        f"{name} bounds": np.searchsorted(owners, np.arange(len(priors) + 1)).astype(np.int32),
        f"{name} nodes": nodes,
        f"{name} weights": (weights / totals[owners]).astype(np.float32),
    }, totals


@index("all-words", 1)
def all_words(snapshot: Snapshot) -> Columns:
    """Every English word, those that have only usage links too."""
    lexicon = snapshot.view(Lexicon)
    words = list(filter(None, map(lexicon.find, lexicon.vocabulary.lemmas)))
    for name in snapshot.view(UsageWords).rows:
        with suppress(InputError):
            if not (word := lexicon.read_known(name)).synsets:  # Otherwise it is read as a form of another word.
                words.append(word)
    return _listed(snapshot, words, [word.text.replace("_", " ") for word in words])


def foreign_words(snapshot: Snapshot) -> Callable[[str], Columns]:
    """As `all_words`, for each added language."""

    @cache
    def columns(code: str) -> Columns:
        language = snapshot.view(ForeignWords).languages[code]
        words = list(filter(None, map(language.find, language.rows)))
        return _listed(snapshot, words, [word.text for word in words])

    return columns


def _listed(snapshot: Snapshot, words: Sequence[Reading], names: list[str]) -> Columns:
    familiarity = snapshot.view(Familiarity)
    return {
        "names": names,
        "zipf": np.fromiter(map(familiarity.zipf, words), np.float32),
        "is_name": np.fromiter(map(familiarity.is_persons_name, words), bool),
        **word_columns(snapshot, words),
    }
