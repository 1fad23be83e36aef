"""The speed of the sentence measures, beside all-MiniLM-L6-v2 on ONNX Runtime.

The model runs on all cores, on batches of one length with no padding, and embeds a repeated text once.
"""

import subprocess
import sys
from collections.abc import Callable
from typing import Any

from peers import Result, rated_pairs, seconds, show

from lexwalk import Lexwalk
from lexwalk.relatedness.words.embedding import load_embedder

PEER = "all-MiniLM-L6-v2"
_MODEL_SCRIPT = (
    "from lexwalk import Lexwalk; from lexwalk.relatedness.words.embedding import load_embedder; import sys; "
    "a, b = load_embedder(Lexwalk().snapshot).embed(sys.argv[1:]); print(a @ b)"
)


def cold(work: Callable[[Lexwalk], Any], repeats: int = 3) -> float:
    """The time of `work` on a new client, which has opened its indexes but has seen no word of the input."""
    clients: list[Lexwalk] = []

    def start() -> None:
        clients[:] = [Lexwalk()]
        clients[0].verdict("A colossal blogsitter yodels.", "No aardvark yodels.")

    return seconds(lambda: work(clients[0]), repeats, start)


def run() -> list[Result]:
    lw, (pairs, _) = Lexwalk(), rated_pairs("sentences/stsb-test")
    embed, texts = load_embedder(lw.snapshot).embed, [text for pair in pairs for text in pair]
    some, few = list(dict.fromkeys(texts))[::5], pairs[::14]
    paragraphs = [" ".join(side)[:2000] for side in zip(*pairs[-40:], strict=True)]

    def embed_pairs(pairs: list[Any]) -> Any:
        vectors = embed([text for pair in pairs for text in pair])
        return (vectors[0::2] * vectors[1::2]).sum(axis=1)

    def embed_matrix() -> Any:
        vectors = embed(some)
        return vectors @ vectors.T

    def rates(work: str, count: int, ours: float, theirs: float) -> Result:
        return Result(work, f"{count / ours:,.0f} pairs/s", f"{PEER}: {count / theirs:,.0f} pairs/s", theirs / ours)

    def times(work: str, ours: float, theirs: float) -> Result:
        return Result(work, f"{ours * 1000:,.1f} ms", f"{PEER}: {theirs * 1000:,.1f} ms", theirs / ours)

    def process(*arguments: str) -> float:
        return seconds(lambda: subprocess.run([sys.executable, *arguments, *pairs[0]], check=True, capture_output=True))

    model = seconds(lambda: embed_pairs(pairs))
    lw.compare_pairs(pairs)
    return [
        rates(
            "`compare_pairs`, stsb-test, no word cached", len(pairs), cold(lambda lw: lw.compare_pairs(pairs)), model
        ),
        rates("`compare_pairs`, stsb-test, words cached", len(pairs), seconds(lambda: lw.compare_pairs(pairs)), model),
        rates(
            "`compare_pairs` under `align-hybrid`, no word cached",
            len(pairs),
            cold(lambda lw: lw.compare_pairs(pairs, "align-hybrid")),
            model,
        ),
        rates(
            f"`matrix` of {len(some)} sentences, no word cached",
            len(some) ** 2,
            cold(lambda lw: lw.matrix(some, measure="align")),
            seconds(embed_matrix),
        ),
        times(
            "`compare`, one pair, words cached",
            seconds(lambda: [lw.compare(*pair) for pair in few]) / len(few),
            seconds(lambda: [embed_pairs([pair]) for pair in few]) / len(few),
        ),
        times(
            "`compare`, two paragraphs of 2,000 characters, no word cached",
            cold(lambda lw: lw.compare(*paragraphs)),
            seconds(lambda: embed_pairs([paragraphs])),
        ),
        times(
            "`lexwalk compare`, the whole process", process("-m", "lexwalk", "compare"), process("-c", _MODEL_SCRIPT)
        ),
    ]


if __name__ == "__main__":
    show(run())
