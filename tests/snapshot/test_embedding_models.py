"""Models other than the default, and what loading one leaves behind. The default's network stands in for them."""

import json
import os
import subprocess
import sys

import numpy as np
import pytest

from lexwalk import Measure
from lexwalk.errors import DownloadError, InputError
from lexwalk.relatedness.words.embedding import _calibration_sentences, _libraries, load_embedder
from lexwalk.relatedness.words.model_files import (
    DEFAULT_MODEL,
    DEFAULT_REVISION,
    NETWORK,
    TOKENIZER,
    fetch,
    read_config,
)

TEXTS = ["The cat sat on the mat.", "Interest rates rose in March.", "A kitten lies on a rug."]
MEAN = {"pooling_mode_mean_tokens": True, "pooling_mode_cls_token": False}


@pytest.fixture(scope="module")
def default():
    return fetch(DEFAULT_MODEL, may_download=True)


def configure(folder, pooling=MEAN, modules=("Transformer", "Pooling"), **prompts):
    (folder / "1_Pooling").mkdir()
    (folder / "1_Pooling/config.json").write_text(json.dumps(pooling))
    (folder / "modules.json").write_text(json.dumps([{"type": f"sentence_transformers.models.{m}"} for m in modules]))
    (folder / "config_sentence_transformers.json").write_text(json.dumps(prompts))
    return folder


@pytest.fixture
def other(default, tmp_path):
    """The default network with a `doc_string` field appended, so that its checksum differs."""
    (tmp_path / "model.onnx").write_bytes((default / NETWORK).read_bytes() + b"\x32\x01x")
    (tmp_path / TOKENIZER).write_bytes((default / TOKENIZER).read_bytes())
    yield tmp_path
    (tmp_path / "model.onnx").unlink()


@pytest.mark.parametrize(
    ("pooling", "pool"),
    [
        ({"pooling_mode_cls_token": True, "pooling_mode_mean_tokens": False}, lambda tokens: tokens[0]),
        ({"pooling_mode": "max"}, lambda tokens: tokens.max(axis=0)),
        (MEAN | {"include_prompt": False}, lambda tokens: tokens[3:].mean(axis=0)),  # after "[CLS] query :"
    ],
)
def test_a_models_pooling_and_prompt_are_followed(tiny_snapshot, other, pooling, pool):
    configure(other, pooling, prompts={"query": "query: "}, default_prompt_name="query")
    runtime, tokenizers = _libraries()
    session, tokenizer = (
        runtime.InferenceSession(other / "model.onnx"),
        tokenizers.Tokenizer.from_file(other / TOKENIZER),
    )
    tokenizer.padding = None
    encode = tokenizer.compile().encode

    def by_hand(text):
        ids = np.array([encode("query: " + text).ids], np.int64)
        inputs = {"input_ids": ids, "attention_mask": 1 + 0 * ids, "token_type_ids": 0 * ids}
        vector = pool(session.run(None, inputs)[0][0])
        return vector / np.linalg.norm(vector)

    expected = by_hand(TEXTS[0]) - np.mean(list(map(by_hand, _calibration_sentences())), axis=0)
    found = load_embedder(tiny_snapshot, other).embed(TEXTS)[0]
    assert found == pytest.approx(expected / np.linalg.norm(expected), abs=1e-4)


def test_a_model_with_high_cosines_is_brought_to_the_common_scale(tiny_snapshot, other):
    embedder = load_embedder(tiny_snapshot, configure(other, {"pooling_mode": "max"}))
    raw, (cat, rates, kitten) = embedder._pooled(TEXTS), embedder.embed(TEXTS)
    assert raw[0] @ raw[1] > 0.5
    assert abs(cat @ rates) < 0.15
    assert cat @ kitten > 0.4


@pytest.mark.parametrize(
    ("name", "prompts", "expected"),
    [
        ("a/b", {"STS": "alike: ", "query": "q: ", "document": "d: "}, "alike: "),
        ("a/b", {"query": "q: ", "passage": "p: "}, "q: "),
        ("a/b", {"query": "Represent this question: ", "document": ""}, ""),
        ("intfloat/e5-small-v2", {}, "query: "),
    ],
)
def test_the_prompt_is_the_one_for_comparing_like_with_like(tmp_path, name, prompts, expected):
    assert read_config(configure(tmp_path, prompts=prompts), name).prompt == expected


@pytest.mark.parametrize(
    ("configuration", "cause"),
    [
        ({"modules": ["Transformer", "Pooling", "Dense"]}, "has a Dense module"),
        ({"pooling": MEAN | {"pooling_mode_cls_token": True}}, "pools by mean and cls"),
        ({"pooling": [1]}, "damaged"),
    ],
)
def test_a_model_that_cannot_be_followed_is_refused_with_the_cause(tmp_path, configuration, cause):
    with pytest.raises(InputError, match=cause):
        read_config(configure(tmp_path, **configuration), "a/b")


def test_a_model_that_does_not_name_its_pooling_is_refused(tiny, other):
    with pytest.raises(InputError, match="does not say how its token vectors are pooled"):
        tiny.score("dog", "cat", Measure("hybrid", model=other))


def test_a_copy_of_the_default_model_is_the_default_model(tiny_snapshot, default, tmp_path):
    (tmp_path / "model.onnx").symlink_to(default / NETWORK)
    (tmp_path / TOKENIZER).symlink_to(default / TOKENIZER)
    copy, original = (load_embedder(tiny_snapshot, model).embed(TEXTS) for model in (tmp_path, DEFAULT_MODEL))
    assert (copy == original).all()


def test_another_revision_of_the_default_model_is_not_used(tmp_path, monkeypatch):
    monkeypatch.setenv("LEXWALK_CACHE", str(tmp_path))
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    repository, newer = tmp_path / "models" / f"models--{DEFAULT_MODEL.replace('/', '--')}", "0" * 40
    for file in ("refs/main", f"snapshots/{newer}/{NETWORK}", f"snapshots/{newer}/{TOKENIZER}"):
        (repository / file).parent.mkdir(parents=True, exist_ok=True)
        (repository / file).write_text(newer)
    with pytest.raises(DownloadError, match=f"--revision {DEFAULT_REVISION}"):
        fetch(DEFAULT_MODEL, may_download=False)


def test_running_a_model_writes_no_telemetry(default, tmp_path):
    code = "import sys, pathlib, lexwalk.relatedness.words.embedding as e; e.Embedder(pathlib.Path(sys.argv[1]), '')"
    kept = {name: value for name, value in os.environ.items() if not name.startswith(("ORT_", "XDG_"))}
    subprocess.run([sys.executable, "-c", code, default], env=kept | {"HOME": str(tmp_path)}, cwd=tmp_path, check=True)
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == []
