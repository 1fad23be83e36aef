"""Speed and scale of `related`, `similar`, `hybrid` and `neighbors`, beside NLTK's Wu-Palmer."""

import multiprocessing
import statistics
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor, wait
from functools import partial

import numpy as np
import psutil
from peers import Result, best_of_senses, nltk_wordnet, rated_pairs, seconds, show

from lexwalk import Lexwalk
from lexwalk.relatedness.lexicon.lexicon import Lexicon
from lexwalk.relatedness.lexicon.vocabulary import Vocabulary
from lexwalk.relatedness.sentences.model import USAGE
from lexwalk.relatedness.walks.lift import Lift, Likeness
from lexwalk.relatedness.walks.usage_lift import with_usage
from lexwalk.relatedness.words.composition import Composer
from lexwalk.relatedness.words.neighbors import forms_of
from lexwalk.relatedness.words.shortlist import all_words

MEASURES = ("related", "similar")


def forget(lw: Lexwalk) -> None:
    """Empty the caches of readings and vectors."""
    lw.snapshot.view(Lexicon)._read_text.cache_clear()
    lw.snapshot.view(Composer)._composed.cache_clear()
    for walk in (Lift, Likeness):
        with_usage(lw.snapshot, walk).forget()
    with_usage(lw.snapshot, weight=USAGE).forget()


def random_words(lw: Lexwalk, count: int) -> list[str]:
    lemmas = list(lw.snapshot.view(Vocabulary).lemmas)
    return [lemmas[place] for place in np.random.default_rng(0).choice(len(lemmas), count, replace=False)]


def pairs_and_matrices(lw: Lexwalk) -> list[Result]:
    pairs, _ = rated_pairs("words/simlex999")
    vocabulary = lw.snapshot.view(Vocabulary)
    by_use = dict.fromkeys(vocabulary.names[row][:-2] for row in np.argsort(vocabulary.count)[::-1][:6000])
    rows, columns = list(by_use)[:4000:2], list(by_use)[1:4000:2]
    with nltk_wordnet() as wordnet:

        def nltk_rate(sample: list[tuple[str, str]]) -> float:
            return len(sample) / seconds(lambda: [best_of_senses(wordnet, a, b) for a, b in sample], 1)

        nltk_rate(pairs[:20])
        on_pairs, on_cells = nltk_rate(pairs), nltk_rate(list(zip(rows[::4], columns[::-4], strict=True)))
    results = []
    for measure in MEASURES:
        lw.score_pairs(pairs, measure), lw.matrix(rows[:40], columns[:40], measure)
        for work, count, peer, call in (
            ("`score_pairs` on simlex999", len(pairs), on_pairs, partial(lw.score_pairs, pairs, measure)),
            ("2,000 by 2,000 `matrix`", 2000**2, on_cells, partial(lw.matrix, rows, columns, measure)),
        ):
            rate = count / seconds(call, before=partial(forget, lw))
            theirs = f"NLTK's Wu-Palmer, {peer:,.0f} pairs/s"
            results.append(Result(f"{work}, `{measure}`, no word cached", f"{rate:,.0f} pairs/s", theirs, rate / peer))
    for measure in (*MEASURES, "hybrid"):
        lw.score_pairs(pairs, measure)
        each = seconds(lambda measure=measure: [lw.score(a, b, measure) for a, b in pairs]) / len(pairs)
        theirs = f"NLTK's Wu-Palmer, {1e6 / on_pairs:,.0f} µs"
        results.append(
            Result(f"One `score`, `{measure}`, words cached", f"{each * 1e6:.0f} µs", theirs, 1 / each / on_pairs)
        )
    return results


def neighbors(lw: Lexwalk, measure: str) -> Result:
    """The true top 10 come from scoring every word against each query."""
    lexicon, queries = lw.snapshot.view(Lexicon), random_words(lw, 200)
    lemmas = list(lw.snapshot.view(all_words)["names"])
    lw.neighbors("violin", measure=measure)
    times, hits = [], 0
    for query, scores in zip(queries, lw.matrix(queries, lemmas, measure), strict=True):
        forget(lw)
        start = time.perf_counter()
        lw.neighbors(query, measure=measure)
        times.append(time.perf_counter() - start)
        found = lw.neighbors(query, measure=measure, unfiltered=True)
        own = forms_of(lexicon, lexicon.read(query))
        top = np.argsort(-scores)[:40]
        best = [at for at in top if own.isdisjoint(forms_of(lexicon, lexicon.read_known(lemmas[at])))]
        hits += sum(each.score >= scores[best[9]] for each in found)
    ours = f"{statistics.median(times) * 1000:.0f} ms, {hits / len(queries) / 10:.1%} of the true top 10 unfiltered"
    return Result(f"`neighbors`, `{measure}`, median of 200 random words", ours, "", None)


def many_pairs(count: int) -> tuple[float, float]:
    """The seconds and the peak resident bytes of scoring random pairs of 100,000 words. Run it in a new process."""
    lw, process, peak = Lexwalk(), psutil.Process(), 0
    words = random_words(lw, 100_000)
    pairs = [(words[a], words[b]) for a, b in np.random.default_rng(0).integers(len(words), size=(count, 2)).tolist()]
    lw.score_pairs(pairs[:100])
    with ThreadPoolExecutor(1) as pool:
        timing = pool.submit(seconds, partial(lw.score_pairs, pairs), 1)
        while wait([timing], 0.05).not_done:
            peak = max(peak, process.memory_info().rss)
    return timing.result(), peak


def scale(count: int) -> Result:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        taken, peak = pool.submit(many_pairs, count).result()
    ours = f"{taken:.0f} s ({count / taken:,.0f} pairs/s), {peak / 1e9:.2f} GB"
    return Result(f"`score_pairs`, {count:,} pairs of 100,000 words", ours, "", None)


def run() -> list[Result]:
    lw = Lexwalk()
    return [*pairs_and_matrices(lw), *(neighbors(lw, each) for each in MEASURES), *map(scale, (100_000, 1_000_000))]


if __name__ == "__main__":
    show(run())
