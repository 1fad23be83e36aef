"""The public models that teach the usage links. For make_usage_links.py."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from spacy.vocab import Vocab
from transformers import AutoModel, AutoModelForMaskedLM, AutoTokenizer

MINILM = "sentence-transformers/all-MiniLM-L6-v2", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"
MPNET = "sentence-transformers/all-mpnet-base-v2", "e8c3b32edf5434bc2275fc9bab85f82640a19130"
DISTILBERT = "distilbert/distilbert-base-uncased", "12040accade4e8a0f71eabdb258fecc2e7e948be"

_MOST_TOKENS, _TOKENS_AT_ONCE = 32, 1536


class WordVectors:
    """The vectors of spaCy's en_core_web_lg. They are of whole words, so they know nothing of spelling."""

    def __init__(self, model: Path) -> None:
        self._vocab = Vocab().from_disk(model / "vocab")

    def __contains__(self, word: str) -> bool:
        return self._spelling(word) is not None

    def of(self, words: Sequence[str]) -> np.ndarray:
        return np.array([self._vocab.get_vector(self._spelling(word)) for word in words])

    def _spelling(self, word: str) -> str | None:
        return next(filter(self._vocab.has_vector, (word, word.title(), word.upper())), None)


def embedded(model: tuple[str, str], texts: Sequence[str], cache: Path) -> np.ndarray:
    """A sentence model's vector for each text. They take minutes, so they are kept in the cache."""
    file = cache / f"{hashlib.sha256(repr((model, list(texts))).encode()).hexdigest()[:16]}.npy"
    if not file.exists():
        cache.mkdir(parents=True, exist_ok=True)
        np.save(file, _embedded(*model, texts))
    return np.load(file).astype(np.float32)


@torch.inference_mode()
def _embedded(name: str, revision: str, texts: Sequence[str]) -> np.ndarray:
    tokenizer = AutoTokenizer.from_pretrained(name, revision=revision)
    model = AutoModel.from_pretrained(name, revision=revision, dtype=torch.bfloat16).eval()
    tokens, by_length = tokenizer(list(texts), truncation=True, max_length=_MOST_TOKENS)["input_ids"], defaultdict(list)
    for row, ids in enumerate(tokens):
        by_length[len(ids)].append(row)
    vectors = np.zeros((len(texts), model.config.hidden_size), np.float16)
    for length, rows in by_length.items():  # Texts of one length need no padding.
        for batch in np.array_split(rows, len(rows) * length // _TOKENS_AT_ONCE + 1):
            states = model(input_ids=torch.tensor([tokens[row] for row in batch])).last_hidden_state
            vectors[batch] = states.float().mean(1).numpy()
    return vectors


@torch.inference_mode()
def filled_in(texts: Sequence[str], fillers: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """The places of the fillers that DistilBERT has as whole words, and their log probabilities at each text's mask."""
    name, revision = DISTILBERT
    tokenizer = AutoTokenizer.from_pretrained(name, revision=revision)
    model = AutoModelForMaskedLM.from_pretrained(name, revision=revision, dtype=torch.bfloat16).eval()
    ids, logs = np.array(tokenizer.convert_tokens_to_ids(list(fillers))), []
    known = np.flatnonzero(ids != tokenizer.unk_token_id)
    for start in range(0, len(texts), 128):
        batch = tokenizer(list(texts[start : start + 128]), return_tensors="pt", padding=True)
        logits = model(batch.input_ids, batch.attention_mask).logits[batch.input_ids == tokenizer.mask_token_id]
        logs.append(logits.float().log_softmax(-1).numpy()[:, ids[known]])
    return known, np.vstack(logs)


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def whitened(vectors: np.ndarray, sample: np.ndarray, power: float = 0.2) -> np.ndarray:
    """Unit vectors, centred on the sample, with each principal axis divided by its variance ** power."""
    vectors, sample = unit(vectors), unit(sample)
    variances, axes = np.linalg.eigh(np.cov(sample.T))
    kept = variances > 1e-4 * variances.max()
    return unit((vectors - sample.mean(0)) @ (axes[:, kept] / variances[kept] ** power).astype(np.float32))
