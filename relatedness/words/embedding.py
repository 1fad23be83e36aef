"""A small sentence-embedding model on ONNX Runtime, for the hybrid measures."""

import os
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property, lru_cache
from importlib.resources import files
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from lexwalk.errors import InputError, require
from lexwalk.relatedness.compiled import THREADS
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.relatedness.words.model_files import (
    DEFAULT_MODEL,
    NETWORK,
    TOKENIZER,
    ModelConfig,
    fetch,
    is_default,
    read_config,
)

_TOKENS_IN_BATCH = 1024
_POOL = {
    # From an array of texts by tokens by dimensions, to a row for each text.
    "mean": lambda tokens: tokens.mean(axis=1),
    "max": lambda tokens: tokens.max(axis=1),
    "cls": lambda tokens: tokens[:, 0],
    "lasttoken": lambda tokens: tokens[:, -1],
}


def load_embedder(snapshot: Snapshot, model: Any = None) -> "Embedder":
    """The model in a folder, or of a name on Hugging Face. The default is LEXWALK_MODEL, or else all-MiniLM-L6-v2.

    A name is fetched once, into lexwalk's cache, and never for a snapshot that the user named.
    """
    _libraries()  # A missing extra is reported before any download.
    model = os.environ.get("LEXWALK_MODEL") or DEFAULT_MODEL if model is None else model
    if not isinstance(model, str | os.PathLike) or not str(model).strip():
        raise InputError(f"model must be a folder or a name on Hugging Face, such as {DEFAULT_MODEL}, not {model!r}.")
    if (folder := Path(model).expanduser()).is_dir():
        return _open(folder.resolve(), str(folder.resolve()))
    return _open(fetch(str(model), may_download=snapshot.writable), str(model))


class Embedder:
    """Turns texts into unit vectors, with the model's own prompt and pooling. Threads can share it.

    The hybrid measures are fitted to the default model, which gives unrelated texts a cosine near 0. Other models give
    them as much as 0.8. So another model's vectors are centred: its mean over varied sentences is subtracted.
    """

    def __init__(self, folder: Path, name: str) -> None:
        runtime, tokenizers = _libraries()
        network = folder / NETWORK if (folder / NETWORK).is_file() else folder / "model.onnx"
        if not (network.is_file() and (folder / TOKENIZER).is_file()):
            raise InputError(f"{folder} is no model folder. It needs {TOKENIZER}, and {NETWORK} or model.onnx.")
        options = runtime.SessionOptions()
        options.intra_op_num_threads = THREADS
        # Idle threads that spin would take the cores from the walk.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        try:
            tokenizer = tokenizers.Tokenizer.from_file(folder / TOKENIZER)
            self._session = runtime.InferenceSession(str(network), options, ["CPUExecutionProvider"])
            self._inputs = [each.name for each in self._session.get_inputs()]
            default = is_default(network)
            self._config = config = ModelConfig() if default else read_config(folder, name)
            tokenizer.padding, tokenizer.truncation = None, tokenizers.Truncation(config.longest)
            self._tokenizer = tokenizer.compile()
            # The prompt's tokens, less the closing special token, if the mean or the maximum must leave them out.
            skips = config.prompt and not config.pools_prompt and config.pooling != "cls"
            self._skipped = len(self._tokenizer.encode(config.prompt).ids) - 1 if skips else 0
            self.width: int = self._run(self._tokenize(["a"])).shape[1]
            self._centre = None if default else self._pooled(_calibration_sentences()).mean(axis=0)
        except InputError:
            raise
        except Exception as error:  # Neither library has a narrower base class.
            raise InputError(
                f"The model in {folder} is damaged, or is no sentence encoder ({error!s:.200}). Fetch it again."
            ) from error

    @cached_property
    def fingerprint(self) -> str:
        """The same for any copy of this model, and for no other: the largest dimensions of one text's vector."""
        return ",".join(map(str, sorted(np.argsort(-self.embed(["Which model is this?"])[0])[:8].tolist())))

    def embed(self, texts: Sequence[str]) -> np.ndarray:
        """One float32 unit row for each text. A repeated text is computed once."""
        rows: dict[str, int] = {}
        places = [rows.setdefault(text, len(rows)) for text in texts]
        vectors = self._pooled(list(rows))
        return (vectors if self._centre is None else _unit_rows(vectors - self._centre))[places]

    def _pooled(self, texts: Sequence[str]) -> np.ndarray:
        tokens = self._tokenize(texts)
        # Texts of one length need no padding. That saves time, and no vector then depends on the rest of its batch.
        by_length = defaultdict(list)
        for row, ids in enumerate(tokens):
            by_length[len(ids)].append(row)
        vectors = np.empty((len(texts), self.width), np.float32)
        for length, group in by_length.items():
            step = _TOKENS_IN_BATCH // length
            for start in range(0, len(group), step):
                batch = group[start : start + step]
                vectors[batch] = self._run([tokens[row] for row in batch])
        return vectors

    def _tokenize(self, texts: Sequence[str]) -> list[list[int]]:
        # The tokenizer refuses the lone surrogates that undecodable bytes leave in a text.
        clean = [(self._config.prompt + text).encode(errors="replace").decode() for text in texts]
        cased = [text.lower() for text in clean] if self._config.lower_case else clean
        return [encoding.ids for encoding in self._tokenizer.encode_batch(cased)]

    def _run(self, batch: list[list[int]]) -> np.ndarray:
        ids = np.array(batch, np.int64)
        given = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        tokens = self._session.run(None, {name: given[name] for name in self._inputs})[0]
        return _unit_rows(_POOL[self._config.pooling](tokens[:, self._skipped :]))


_open = lru_cache(2)(Embedder)


def _libraries() -> tuple[ModuleType, ModuleType]:
    """ONNX Runtime, with its telemetry off, and tokenizers."""
    # Its import alone writes a device id and queues an event, unless this is set.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    runtime = require("onnxruntime", "hybrid")
    runtime.disable_telemetry_events()  # for builds that ignore the variable, and a program that imported it first
    return runtime, require("tokenizers", "hybrid")


def _calibration_sentences() -> list[str]:
    return files(__package__).joinpath("calibration_sentences.txt").read_text("utf-8").splitlines()


def _unit_rows(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
