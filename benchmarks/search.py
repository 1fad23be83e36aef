"""Large files of word pairs through the command line, and search over a large corpus.

    python benchmarks/search.py [PAIRS [TEXTS [QUERIES [MOST_TEXTS]]]]

The full sizes take some minutes. The corpus is WordNet's own definitions and examples.
"""

import random
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

import numpy as np
from peers import Result, command_cost, show

from lexwalk import Lexwalk
from lexwalk.relatedness.lexicon.vocabulary import Vocabulary
from lexwalk.service.tables.out import write_table

_WORDS = 50_000
"""Both files of pairs are drawn from this many words."""


def run(pairs: int = 1_000_000, texts: int = 100_000, queries: int = 50, most_texts: int = 1_000_000) -> list[Result]:
    lw = Lexwalk()
    with tempfile.TemporaryDirectory() as folder:
        return [
            *_pair_files(lw, pairs, Path(folder)),
            *_search(lw, texts, queries, Path(folder)),
            *_aligned(lw, texts, queries, Path(folder)),
            _largest(lw, most_texts, Path(folder)),
        ]


def corpus(lw: Lexwalk, size: int) -> list[str]:
    synsets = lw.snapshot.graph.nodes["Synset"]
    texts = dict.fromkeys([*synsets["definition"], *(each for examples in synsets["examples"] for each in examples)])
    return random.Random(0).sample(list(texts), size)


def _pair_files(lw: Lexwalk, most: int, folder: Path) -> list[Result]:
    draw = random.Random(0)
    words = draw.sample([lemma for lemma in lw.snapshot.view(Vocabulary).lemmas if lemma.isalpha()], _WORDS)
    lw.score(*words[:2])  # builds the indexes and compiles the kernels, which happens once for an installation
    results, times = [], []
    for count in (most // 10, most):
        write_table(folder / "pairs.csv", ["a", "b"], (draw.choices(words, k=2) for _ in range(count)))
        taken, peak = command_cost("score", "--pairs", folder / "pairs.csv", "-o", folder / "scored.csv")
        times.append(taken)
        growth = f", {taken / times[0]:.1f} times as long" * (count == most)
        results.append(Result(f"`score --pairs`, {count:,} rows", f"{taken:.1f} s, {peak / 1e9:.2f} GB{growth}"))
    return results


def _search(lw: Lexwalk, size: int, queries: int, folder: Path) -> list[Result]:
    drawn = corpus(lw, size + 2 * queries)
    texts, asked, added = drawn[:size], drawn[size : size + queries], drawn[size + queries :]
    small = lw.index(texts[:100])
    small.rank("the oven is not hot")
    write_table(folder / "texts.csv", ["text"], zip(texts))
    indexing = command_cost("index", folder / "texts.csv", "-o", folder / "texts.index")
    one_command = command_cost("rank", asked[0], folder / "texts.index")[0]
    index = lw.load_index(folder / "texts.index")
    index.rank(texts[0])
    times, hits = zip(*(_timed(index.rank, query) for query in asked), strict=True)
    # With a larger k, contrasts are looked for much further down.
    exact = [{hit.id for hit in found[:10]} for found in index.rank_many(asked, 200)]
    recall = np.mean([hit.id in best for found, best in zip(hits, exact, strict=True) for hit in found])
    adding = median(_timed(index.add, [text])[0] for text in added)
    name = f"{size:,} texts"
    return [
        Result(f"`index`, {name}", _cost(*indexing)),
        Result(f"`rank`, {name}", f"{median(times) * 1e3:.0f} ms, {recall:.1%} of the top 10"),
        Result("`rank`, 100 texts", f"{median(_timed(small.rank, each)[0] for each in added) * 1e3:.1f} ms"),
        Result(f"`add` of one text to {name}", f"{adding * 1e3:.1f} ms"),
        Result(f"`lexwalk rank` on a saved index, {name}", f"{one_command:.1f} s"),
    ]


def _largest(lw: Lexwalk, size: int, folder: Path) -> Result:
    """WordNet has too few texts, so each of these joins two."""
    parts, draw = corpus(lw, 100_000), random.Random(0)
    write_table(folder / "many.csv", ["text"], ([". ".join(draw.choices(parts, k=2))] for _ in range(size)))
    indexing = command_cost("index", folder / "many.csv", "-o", folder / "many.index")
    index = lw.load_index(folder / "many.index")
    ranking = median(_timed(index.rank, query)[0] for query in parts[:21])
    found = f"{_cost(*indexing)}; {ranking * 1e3:.0f} ms"
    return Result(f"`index`, then `rank`, {size:,} texts", found)


def _aligned(lw: Lexwalk, size: int, queries: int, folder: Path) -> list[Result]:
    drawn = corpus(lw, size + queries)
    texts, asked = drawn[:size], drawn[size:]
    lw.dedupe(texts[:100])
    write_table(folder / "texts.csv", ["text"], zip(texts))
    indexing = command_cost("index", folder / "texts.csv", "-o", folder / "texts.index", "--measure", "align")
    deduplicating = command_cost("dedupe", folder / "texts.csv", "-o", folder / "groups.csv")

    index = lw.load_index(folder / "texts.index")
    index.rank(texts[0])
    times, hits = zip(*(_timed(index.rank, query) for query in asked), strict=True)
    truth = lw.matrix(asked, texts, "align", report=lambda _: None)
    tenth = np.sort(np.nan_to_num(truth), axis=1)[:, -10]
    recall = np.mean([hit.score >= least - 1e-9 for found, least in zip(hits, tenth, strict=True) for hit in found])

    pairing, near = _timed(index.near_pairs, 0.8)
    # Neighbouring definitions hold many close pairs, and are few enough to score them all.
    related = lw.snapshot.graph.nodes["Synset"]["definition"][30_000:31_000]
    close = lw.matrix(related, measure="align") >= 0.6
    np.fill_diagonal(close, False)
    paired = lw.index(related, "align").near_pairs(0.6).nnz / close.sum()
    name = f"{size:,} texts"
    return [
        Result(f"`index` under `align`, {name}", _cost(*indexing)),
        Result(f"`dedupe`, {name}, indexing too", _cost(*deduplicating)),
        Result(f"`rank` under `align`, {name}", f"{median(times) * 1e3:.0f} ms, {recall:.1%} of the top 10"),
        Result(f"`near_pairs(0.8)`, {name}", f"{pairing:.0f} s, {near.nnz // 2:,} pairs"),
        Result("`near_pairs(0.6)`, 1,000 related texts", f"{paired:.1%} of the true pairs"),
    ]


def _cost(taken: float, peak: int) -> str:
    return f"{taken:.0f} s, {peak / 1e9:.1f} GB"


def _timed(call: Callable, argument: object) -> tuple[float, object]:
    start = time.perf_counter()
    result = call(argument)
    return time.perf_counter() - start, result


if __name__ == "__main__":
    show(run(*map(int, sys.argv[1:])))
