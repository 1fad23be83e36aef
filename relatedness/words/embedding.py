"""A small sentence-embedding model on ONNX Runtime, for the hybrid measures."""

import os
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from lexwalk.errors import DownloadError, InputError, require
from lexwalk.progress import stage
from lexwalk.relatedness.compiled import THREADS
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.settings import Settings

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
"""The ONNX export of sentence-transformers/all-MiniLM-L6-v2."""

LONGEST_TEXT = 256
"""Tokens. The model was trained on no more, and the rest of a text is left out."""

_NETWORK, _TOKENIZER = "onnx/model.onnx", "tokenizer.json"
_TOKENS_IN_BATCH = 1024


def load_embedder(snapshot: Snapshot, model: Any = None) -> "Embedder":
    """The model in a folder, or of a name on Hugging Face. The default is LEXWALK_MODEL, or else all-MiniLM-L6-v2.

    A name is fetched once, into lexwalk's cache, and never for a snapshot that the user named.
    """
    for module in ("onnxruntime", "tokenizers"):
        require(module, "hybrid")
    model = os.environ.get("LEXWALK_MODEL") or DEFAULT_MODEL if model is None else model
    if not isinstance(model, str | os.PathLike) or not str(model).strip():
        raise InputError(f"model must be a folder or a name on Hugging Face, such as {DEFAULT_MODEL}, not {model!r}.")
    folder = Path(model).expanduser()
    return _open(folder.resolve() if folder.is_dir() else _fetch(str(model), may_download=snapshot.writable))


class Embedder:
    """Turns texts into the unit mean of their token vectors. Threads can share it."""

    def __init__(self, folder: Path) -> None:
        runtime, tokenizers = require("onnxruntime", "hybrid"), require("tokenizers", "hybrid")
        network = folder / _NETWORK if (folder / _NETWORK).is_file() else folder / "model.onnx"
        if not (network.is_file() and (folder / _TOKENIZER).is_file()):
            raise InputError(f"{folder} is no model folder. It needs {_TOKENIZER}, and {_NETWORK} or model.onnx.")
        options = runtime.SessionOptions()
        options.intra_op_num_threads = THREADS
        # Idle threads that spin would take the cores from the walk.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        runtime.disable_telemetry_events()
        try:
            tokenizer = tokenizers.Tokenizer.from_file(folder / _TOKENIZER)
            tokenizer.padding, tokenizer.truncation = None, tokenizers.Truncation(LONGEST_TEXT)
            self._tokenizer = tokenizer.compile()
            self._session = runtime.InferenceSession(str(network), options, ["CPUExecutionProvider"])
            self._inputs = [each.name for each in self._session.get_inputs()]
            self.width: int = self._run(np.array([self._tokenizer.encode("a").ids])).shape[1]
        except Exception as error:  # Neither library has a narrower base class.
            raise InputError(
                f"The model in {folder} is damaged, or is no sentence encoder ({error!s:.200}). Fetch it again."
            ) from error

    def embed(self, texts: Sequence[str]) -> np.ndarray:
        """One float32 unit row for each text. A repeated text is computed once."""
        rows: dict[str, int] = {}
        places = [rows.setdefault(text, len(rows)) for text in texts]
        # The tokenizer refuses the lone surrogates that undecodable bytes leave in a text.
        clean = [text.encode(errors="replace").decode() for text in rows]
        tokens = [encoding.ids for encoding in self._tokenizer.encode_batch(clean)]
        # Batches of one length need no padding, which saves time and keeps a vector apart from its batch.
        by_length = defaultdict(list)
        for row, ids in enumerate(tokens):
            by_length[len(ids)].append(row)
        vectors = np.empty((len(rows), self.width), np.float32)
        for length, group in by_length.items():
            step = _TOKENS_IN_BATCH // length
            for start in range(0, len(group), step):
                batch = group[start : start + step]
                vectors[batch] = self._run(np.array([tokens[row] for row in batch]))
        return vectors[places]

    def _run(self, ids: np.ndarray) -> np.ndarray:
        ids = ids.astype(np.int64)
        given = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        means = self._session.run(None, {name: given[name] for name in self._inputs})[0].mean(axis=1)
        return means / np.linalg.norm(means, axis=1, keepdims=True)


_open = lru_cache(2)(Embedder)


def _fetch(name: str, *, may_download: bool) -> Path:
    hub, cache = require("huggingface_hub", "hybrid"), Settings.read().cache / "models"
    try:
        for place in (cache, None):  # None is Hugging Face's own cache.
            found = [hub.try_to_load_from_cache(name, file, place) for file in (_TOKENIZER, _NETWORK)]
            if all(isinstance(each, str) for each in found):
                return Path(found[0]).parent
    except ValueError:
        raise InputError(f"The model {name!r} is neither a folder nor a name such as {DEFAULT_MODEL}.") from None
    if not may_download:
        raise DownloadError(
            f"The model {name} is not on this machine, and lexwalk downloads nothing for a named snapshot. "
            f"Run `hf download {name} {_TOKENIZER} {_NETWORK}`, or set LEXWALK_MODEL to a folder with those files."
        )
    try:
        with stage(f"Fetching the model {name}"):
            hub.hf_hub_download(name, _NETWORK, cache_dir=cache)
            return Path(hub.hf_hub_download(name, _TOKENIZER, cache_dir=cache)).parent
    except Exception as error:  # The hub lets the errors of its HTTP library through.
        raise DownloadError(
            f"Could not fetch {_NETWORK} and {_TOKENIZER} of {name} from Hugging Face ({type(error).__name__}). "
            "Check the name and the network, or set LEXWALK_MODEL to a folder with those files."
        ) from error
