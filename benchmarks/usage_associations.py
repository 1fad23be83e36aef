"""Loose links between things that go together, such as a mouse and cheese. For make_usage_links.py.

Word vectors miss these, since the two words are not used alike. A masked language model fills them into frames.
"""

import numpy as np
from usage_teachers import filled_in
from usage_vocabulary import Words

from lexwalk.relatedness.lexicon.lexicon import Lexicon

_FRAMES = ("give the {} some [MASK].", "a {} with a [MASK].")
_THINGS = {f"noun.{x}" for x in "animal artifact body food location object person phenomenon plant substance".split()}
_COMMON, _FOR_EACH_FRAME = 3.2, 10
_LEAST_COSINE, _LEAST_SCORE = 0.05, 2
_DISCOUNT = 0.85
"""The power of a filler's mean probability by which it is divided, so that words that fit anything do not win."""


def associations(lexicon: Lexicon, words: Words, vectors: np.ndarray, linked: set[tuple[int, int]]) -> np.ndarray:
    """Two rows, the rarer and the commoner word of each pair that is not `linked` already."""
    things = np.array([at for at in np.flatnonzero(words.zipf >= _COMMON) if _is_thing(lexicon, words.names[at])])
    names, found = [words.names[at] for at in things], set()
    is_plausible = vectors[things] @ vectors[things].T >= _LEAST_COSINE
    for frame in _FRAMES:
        fillers, logs = filled_in([frame.format(name) for name in names], names)
        scores = logs - _DISCOUNT * np.log(np.exp(logs).mean(0) + 2e-5)
        scores = (scores - scores.mean(1, keepdims=True)) / scores.std(1, keepdims=True) * is_plausible[:, fillers]
        for word, row in zip(things.tolist(), scores, strict=True):
            best = things[fillers[np.argsort(-row)[: np.count_nonzero(row > _LEAST_SCORE)]]].tolist()
            pairs = ((max(word, other), min(word, other)) for other in best if other != word)
            found.update([pair for pair in pairs if pair not in linked][:_FOR_EACH_FRAME])
    return np.array(sorted(found)).T


def _is_thing(lexicon: Lexicon, name: str) -> bool:
    """Whether the word is mostly a concrete noun, and no name."""
    if not (word := lexicon.find(name)):
        return False
    synsets = lexicon.graph.nodes["Synset"]
    is_concrete = [synsets["lexname"][each] in _THINGS for each in word.synsets]
    return np.dot(is_concrete, word.weights) >= 0.5 and name in synsets["lemmas"][word.synsets[np.argmax(word.weights)]]
