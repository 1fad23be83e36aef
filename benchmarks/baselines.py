"""The classic measures beside NLTK's, with no word cached, and `evaluate`'s bootstrap beside scipy's."""

import math
from collections import defaultdict
from functools import partial
from itertools import product
from typing import Any

import numpy as np
from peers import Result, nltk_wordnet, rated_pairs, seconds, show
from scipy import stats

from lexwalk import Lexwalk

NLTK_NAMES = {"path": "path", "wup": "wup", "lch": "lch", "resnik": "res", "jcn": "jcn", "lin": "lin"}


def quiet(_notice: Any) -> None:
    """Some pairs have no taxonomy score."""


def nltk_scores(wordnet: Any, pairs: list[tuple[str, str]], method: str, *arguments: Any) -> list[float]:
    """Over the best pair of nouns or of verbs, which is the work that our measures do."""

    def best(a: str, b: str) -> float:
        senses = (pair for pos in "nv" for pair in product(wordnet.synsets(a, pos), wordnet.synsets(b, pos)))
        return max((getattr(s, method)(t, *arguments) or 0 for s, t in senses), default=math.nan)

    return [best(*pair) for pair in pairs]


def beside_nltk(wordnet: Any, pairs: list[tuple[str, str]], measure: str) -> Result:
    # Any counts take the same time.
    ic = [{pos: defaultdict(lambda: 1.0, {0: 1e6}) for pos in "nv"}] if measure in ("resnik", "jcn", "lin") else []
    # NLTK raises an error at the hypernym loop when it looks for the deepest verb.
    wordnet._max_depth = {("n", False): 19, ("v", True): 13}
    wordnet._synset_offset_cache.clear()
    theirs = len(pairs) / seconds(partial(nltk_scores, wordnet, pairs, f"{NLTK_NAMES[measure]}_similarity", *ic), 1)
    with Lexwalk() as lw:
        lw.score("dog", "cat", measure)
        ours = len(pairs) / seconds(partial(lw.score_pairs, pairs, measure, report=quiet), 1)
    return Result(f"`{measure}` on simlex999", f"{ours:,.0f} pairs/s", f"NLTK: {theirs:,.0f}", ours / theirs)


def run() -> list[Result]:
    pairs, ratings = rated_pairs("words/simlex999")
    with nltk_wordnet() as wordnet:
        results = [beside_nltk(wordnet, pairs, measure) for measure in NLTK_NAMES]
    with Lexwalk() as lw:
        scores = np.nan_to_num(lw.score_pairs(pairs, "path", report=quiet))
        rows = [(*pair, rating) for pair, rating in zip(pairs, ratings, strict=True)]
        ours = seconds(lambda: lw.evaluate(rows, scores=scores))

    def both(x: np.ndarray, y: np.ndarray, axis: int) -> np.ndarray:
        ranked = stats.rankdata(x, axis=axis), stats.rankdata(y, axis=axis)
        return np.array([stats.pearsonr(*each, axis=axis).statistic for each in (ranked, (x, y))])

    theirs = seconds(
        lambda: stats.bootstrap((scores, ratings), both, n_resamples=1000, paired=True, method="percentile")
    )
    work = "`evaluate`: 1,000 resamples of 999 scores"
    results.append(Result(work, f"{ours * 1000:.0f} ms", f"scipy, vectorised: {theirs * 1000:.0f} ms", theirs / ours))
    return results


if __name__ == "__main__":
    show(run())
