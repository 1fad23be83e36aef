"""WordLlama's static embedding table, read from its makers' wheel. None of the wheel's code is installed or run."""

from pathlib import Path
from typing import NamedTuple
from zipfile import ZipFile

import numpy as np
import orjson

from lexwalk.loader.sources.downloads import PYPI, Pin, fetch

# Every platform's wheel holds the same data files.
_WHEEL = Pin(
    "42c2c88907ace0b0681ac6f9092d6a300a6409a5d2d61071a3fb5e7159370c97",
    "packages/8e/68/c449826f8b8ba8cea65f2efc05b049c155e00dd3f17b6454ffbd9ba6652a/"
    "wordllama-0.4.0.post1-cp311-cp311-manylinux2014_x86_64.manylinux_2_17_x86_64.whl",
)
_WEIGHTS = "wordllama/weights/l2_supercat_256.safetensors"
TOKENIZER = "wordllama/tokenizers/l2_supercat_tokenizer_config.json"
_LICENCE = "wordllama-0.4.0.post1.dist-info/licenses/LICENSE"


class WordLlama(NamedTuple):
    pieces: list[str]
    vectors: np.ndarray
    """A float16 row for each piece."""
    licence: str


def fetch_wheel(cache: Path) -> Path:
    return fetch("wordllama", [_WHEEL], cache, PYPI) / _WHEEL.file


def read_word_llama(cache: Path) -> WordLlama:
    with ZipFile(fetch_wheel(cache)) as wheel:
        numbers = orjson.loads(wheel.read(TOKENIZER))["model"]["vocab"]
        weights, licence = wheel.read(_WEIGHTS), wheel.read(_LICENCE).decode()
    # A safetensors file is the length of its header, the header, and then its one array.
    vectors = np.frombuffer(weights, "<f2", offset=8 + int.from_bytes(weights[:8], "little"))
    return WordLlama(sorted(numbers, key=numbers.__getitem__), vectors.reshape(len(numbers), -1), licence)
