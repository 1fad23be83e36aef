"""The speed of the sentence measures, beside all-MiniLM-L6-v2 on ONNX Runtime and WordLlama's static table.

MiniLM runs on all cores, on batches of one length with no padding. Both peers embed a repeated text once.
"""

import subprocess
import sys
from collections.abc import Callable
from itertools import chain
from typing import Any
from zipfile import ZipFile

import numpy as np
from peers import LEXWALK, Result, rated_pairs, seconds, show
from scipy.sparse import csr_array
from tokenizers import Tokenizer

from lexwalk import Lexwalk
from lexwalk.loader.sources import word_llama
from lexwalk.relatedness.words import model_files
from lexwalk.relatedness.words.embedding import load_embedder

PEER, STATIC_PEER = "all-MiniLM-L6-v2", "WordLlama"
_MODEL_SCRIPT = """
import os, sys
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
import numpy as np, onnxruntime, tokenizers

folder, *texts = sys.argv[1:]
tokenizer = tokenizers.Tokenizer.from_file(f"{folder}/tokenizer.json")
tokenizer.padding = None
session, vectors = onnxruntime.InferenceSession(f"{folder}/onnx/model.onnx"), []
for encoding in tokenizer.compile().encode_batch(texts):
    ids = np.array([encoding.ids])
    given = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
    mean = session.run(None, given)[0][0].mean(axis=0)
    vectors.append(mean / np.linalg.norm(mean))
print(vectors[0] @ vectors[1])
"""
"""The least that a user of the model would write. It imports neither lexwalk nor sentence-transformers."""


def static_embedder(lw: Lexwalk) -> Callable[[list[str]], np.ndarray]:
    """The unit mean of each text's rows in WordLlama's table, as one sparse product."""
    table = word_llama.read_word_llama(lw.settings.cache).vectors.astype(np.float32)
    with ZipFile(word_llama.fetch_wheel(lw.settings.cache)) as wheel:
        tokenizer = Tokenizer.from_str(wheel.read(word_llama.TOKENIZER).decode()).compile()

    def embed(texts: list[str]) -> np.ndarray:
        rows: dict[str, int] = {}
        places = [rows.setdefault(text, len(rows)) for text in texts]
        pieces = [encoding.ids for encoding in tokenizer.encode_batch(list(rows), add_special_tokens=False)]
        ids, starts = np.fromiter(chain.from_iterable(pieces), np.int32), np.cumsum([0, *map(len, pieces)])
        sums = csr_array((np.ones(len(ids), np.float32), ids, starts), (len(rows), len(table))) @ table
        return (sums / np.linalg.norm(sums, axis=1, keepdims=True))[places]

    return embed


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

    def embed_pairs(pairs: list[Any], embed: Callable[[list[str]], np.ndarray] = embed) -> Any:
        vectors = embed([text for pair in pairs for text in pair])
        return (vectors[0::2] * vectors[1::2]).sum(axis=1)

    def embed_matrix() -> Any:
        vectors = embed(some)
        return vectors @ vectors.T

    def rates(work: str, count: int, ours: float, theirs: float, peer: str = PEER) -> Result:
        return Result(work, f"{count / ours:,.0f} pairs/s", f"{peer}: {count / theirs:,.0f} pairs/s", theirs / ours)

    def times(work: str, ours: float, theirs: float) -> Result:
        return Result(work, f"{ours * 1000:,.1f} ms", f"{PEER}: {theirs * 1000:,.1f} ms", theirs / ours)

    def process(*command: str) -> float:
        return seconds(lambda: subprocess.run([*command, *pairs[0]], check=True, capture_output=True), repeats=7)

    folder, embed_statically = model_files.fetch(model_files.DEFAULT_MODEL, may_download=True), static_embedder(lw)
    model, static = seconds(lambda: embed_pairs(pairs)), seconds(lambda: embed_pairs(pairs, embed_statically))
    lw.compare_pairs(pairs)
    uncached, cached = cold(lambda lw: lw.compare_pairs(pairs)), seconds(lambda: lw.compare_pairs(pairs))
    return [
        rates("`compare_pairs`, stsb-test, no word cached", len(pairs), uncached, model),
        rates("`compare_pairs`, stsb-test, words cached", len(pairs), cached, model),
        rates("`compare_pairs` beside a static model, no word cached", len(pairs), uncached, static, STATIC_PEER),
        rates("`compare_pairs` beside a static model, words cached", len(pairs), cached, static, STATIC_PEER),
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
            "`lexwalk compare`, the whole process",
            process(*LEXWALK, "compare"),
            process(sys.executable, "-c", _MODEL_SCRIPT, str(folder)),
        ),
    ]


if __name__ == "__main__":
    show(run())
