"""The peer of `verdict`: a neural cross-encoder for entailment, on PyTorch.

transformers needs an older `tokenizers` than the `hybrid` extra, so the model runs in an environment of its own, with
this file as its script. uv makes one from the `peers` group, unless LEXWALK_PEER_PYTHON names a Python that has it.
"""

import json
import os
import subprocess
import sys
import time
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

MODEL = "cross-encoder/nli-deberta-v3-xsmall"
NAME = MODEL.partition("/")[2]
_BATCH = 32

Pair = tuple[str, str]
Probabilities = dict[str, float]
"""Of entailment, contradiction and neutral."""


class Run(NamedTuple):
    predictions: list[Probabilities]
    seconds: float
    """For all the pairs, with the model loaded and warm."""
    seconds_for_one: float


def run(pairs: Sequence[Pair]) -> Run:
    process = _model_process()
    print(json.dumps(pairs), file=process.stdin, flush=True)
    if not (answer := process.stdout.readline()):
        raise RuntimeError(f"{NAME} failed. Its own message is above.")
    return Run(*json.loads(answer))


@cache
def _model_process() -> subprocess.Popen:
    """Started once, as it takes seconds to load. It answers each line of JSON, and ends when its input does."""
    python, here = os.environ.get("LEXWALK_PEER_PYTHON"), Path(__file__).resolve()
    command = [python] if python else ["uv", "run", "--isolated", "--only-group", "peers", "python"]
    return subprocess.Popen([*command, here], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, cwd=here.parent)


def predict(pairs: Sequence[Pair], folder: Path) -> list[Probabilities]:
    """Runs the model only on the pairs that `folder` has no prediction for."""
    file = folder / f"{NAME}-predictions.json"
    known = {(a, b): each for a, b, each in json.loads(file.read_bytes())} if file.exists() else {}
    if new := [pair for pair in dict.fromkeys(pairs) if pair not in known]:
        known |= zip(new, run(new).predictions, strict=True)
        folder.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps([[*pair, each] for pair, each in known.items()]))
    return [known[pair] for pair in pairs]


def _answer_requests() -> None:
    import torch
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    tokenizer, model = AutoTokenizer.from_pretrained(MODEL), AutoModelForSequenceClassification.from_pretrained(MODEL)
    labels = [model.config.id2label[at] for at in range(model.config.num_labels)]

    @torch.inference_mode()
    def classify(batch: list[Pair]) -> list[Probabilities]:
        inputs = tokenizer(*map(list, zip(*batch, strict=True)), padding=True, truncation=True, return_tensors="pt")
        return [dict(zip(labels, row, strict=True)) for row in model(**inputs).logits.softmax(-1).tolist()]

    def timed(batches: list[list[Pair]]) -> tuple[list[Probabilities], float]:
        start = time.perf_counter()
        return [each for batch in batches for each in classify(batch)], time.perf_counter() - start

    classify([("A dog barks.", "An animal barks.")])
    for line in sys.stdin:
        pairs = [(a, b) for a, b in json.loads(line)]
        by_length = sorted(pairs, key=lambda pair: len("".join(pair)))  # for the least padding
        found, seconds = timed([by_length[at : at + _BATCH] for at in range(0, len(pairs), _BATCH)])
        singles, by_pair = [[pair] for pair in pairs[:10]], dict(zip(by_length, found, strict=True))
        answer = Run([by_pair[pair] for pair in pairs], seconds, timed(singles)[1] / len(singles))
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    _answer_requests()
