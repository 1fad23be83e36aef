"""STASIS and FAST beside a port to NLTK, LSA beside scikit-learn's, with no word cached."""

import math
from functools import cache, partial
from itertools import product
from typing import Any

import numpy as np
from peers import Result, nltk_wordnet, rated_pairs, seconds, show
from wordfreq import word_frequency

from lexwalk import Lexwalk
from lexwalk.relatedness.baselines.lsa import DIMENSIONS
from lexwalk.text.tokeniser import words
from lexwalk.text.word_lists import STOP_WORDS

Pairs = list[tuple[str, str]]
_FOR_NLTK = 12


def quiet(_notice: Any) -> None:
    """Names are unknown words."""


def nltk_stasis(wordnet: Any, pairs: Pairs) -> list[float]:
    """As it is usually written, but with each pair of words cached and function words skipped."""

    @cache
    def similarity(a: str, b: str) -> float:
        best = float(a == b)
        senses = (pair for pos in "nv" for pair in product(wordnet.synsets(a, pos), wordnet.synsets(b, pos)))
        for s, t in () if best or {a, b} & STOP_WORDS else senses:
            if subsumers := s.lowest_common_hypernyms(t):
                depth = subsumers[0].max_depth() + 1
                best = max(best, math.exp(-0.2 * s.shortest_path_distance(t)) * math.tanh(0.45 * depth))
        return best

    def information(word: str) -> float:
        return 1 - math.log1p(word_frequency(word, "en") * 1e6) / math.log1p(1e6)

    def vectors(joint: list[str], own: list[str]) -> np.ndarray:
        best = [max((similarity(*sorted((word, other))), at) for at, other in enumerate(own)) for word in joint]
        weights = [information(word) * information(own[at]) for word, (_, at) in zip(joint, best, strict=True)]
        semantic = np.multiply([value * (value > 0.2) for value, _ in best], weights)
        return np.array([semantic, [(at + 1) * (value > 0.4) for value, at in best]])

    def score(first: list[str], second: list[str]) -> float:
        (s1, r1), (s2, r2) = (vectors(list({*first, *second}), own) for own in (first, second))
        norm = np.linalg.norm
        return 0.85 * s1 @ s2 / norm(s1) / norm(s2) + 0.15 * (1 - norm(r1 - r2) / norm(r1 + r2))

    return [score(words(a.lower()), words(b.lower())) for a, b in pairs]


def sklearn_lsa(lw: Lexwalk, pairs: Pairs) -> float:
    """Pairs a second. The vocabulary is the glosses', and a sample of them is enough to time the transform."""
    from sklearn.decomposition import TruncatedSVD
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.preprocessing import normalize

    glosses = list(lw.snapshot.graph.nodes["Synset"]["definition"])
    terms = TfidfVectorizer(max_features=25_000, dtype=np.float32).fit(glosses)
    space = TruncatedSVD(DIMENSIONS, n_iter=1, random_state=0).fit(terms.transform(glosses[::100]))

    def work() -> np.ndarray:
        first, second = (normalize(space.transform(terms.transform(side))) for side in zip(*pairs, strict=True))
        return np.vecdot(first, second)

    return len(pairs) / seconds(work)


def cold_rate(pairs: Pairs, measure: str) -> float:
    """Pairs a second on a client that has its indexes open and no word cached."""
    with Lexwalk() as lw:
        lw.compare("A dog ran.", "A huge cat sat.", measure)
        return len(pairs) / seconds(partial(lw.compare_pairs, pairs, measure, report=quiet), 1)


def run() -> list[Result]:
    pairs, _ = rated_pairs("sentences/stsb-test")
    sample = pairs[:: len(pairs) // _FOR_NLTK]
    with nltk_wordnet() as wordnet:
        nltk = len(sample) / seconds(partial(nltk_stasis, wordnet, sample), 1)
    results = []
    with Lexwalk() as lw:
        peers = {"stasis": ("STASIS on NLTK", nltk), "fast": ("STASIS on NLTK", nltk)}
        for measure, (name, theirs) in (peers | {"lsa": ("scikit-learn", sklearn_lsa(lw, pairs))}).items():
            ours = cold_rate(pairs, measure)
            work, peer = f"`{measure}` on stsb-test", f"{name}: {theirs:,.0f} pairs/s"
            results.append(Result(work, f"{ours:,.0f} pairs/s", peer, ours / theirs))
    return results


if __name__ == "__main__":
    show(run())
