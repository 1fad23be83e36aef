"""Where an embedding model's files are, and what they say about how to use it."""

import hashlib
import re
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import orjson

from lexwalk.errors import DownloadError, InputError, require
from lexwalk.progress import stage
from lexwalk.settings import Settings

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
"""The ONNX export of sentence-transformers/all-MiniLM-L6-v2. The hybrid measures are fitted to it."""
DEFAULT_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
_DEFAULT_NETWORK_SHA256 = "759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e"

LONGEST_TEXT = 256
"""In tokens. The default model was trained on no more, and the rest of a text is left out."""

NETWORK, TOKENIZER = "onnx/model.onnx", "tokenizer.json"
_MODULES, _POOLING = "modules.json", "1_Pooling/config.json"
_PROMPTS, _LIMITS = "config_sentence_transformers.json", "sentence_bert_config.json"
_POOLING_FLAGS = {"mean_tokens": "mean", "cls_token": "cls", "max_tokens": "max", "mean_sqrt_len_tokens": "mean"}
"""sentence-transformers' `pooling_mode_*` flags. The two means differ only in length, which a cosine ignores."""


class ModelConfig(NamedTuple):
    """How a model turns a text into a vector. The defaults are those of the default model."""

    pooling: str = "mean"
    prompt: str = ""
    pools_prompt: bool = True
    longest: int = LONGEST_TEXT
    lower_case: bool = False


def fetch(name: str, *, may_download: bool) -> Path:
    """The folder of a model on Hugging Face, from lexwalk's cache or Hugging Face's own, or else downloaded."""
    hub, cache = require("huggingface_hub", "hybrid"), Settings.read().cache / "models"
    revision = DEFAULT_REVISION if name == DEFAULT_MODEL else None
    # The default model needs no configuration. The network comes last, so a download that has it is complete.
    configuration = [] if revision else [_MODULES, _POOLING, _PROMPTS, _LIMITS]
    needed = [TOKENIZER, *configuration[:2], NETWORK]
    try:
        for place in (cache, None):
            found = [hub.try_to_load_from_cache(name, file, place, revision) for file in needed]
            if all(isinstance(each, str) for each in found):
                return Path(found[0]).parent
    except ValueError:
        raise InputError(f"The model {name!r} is neither a folder nor a name such as {DEFAULT_MODEL}.") from None
    if not may_download:
        arguments = [name, TOKENIZER, NETWORK, *(["--revision", revision] if revision else configuration)]
        raise DownloadError(
            f"The model {name} is not on this machine, and lexwalk downloads nothing for a named snapshot. "
            f"Run `hf download {' '.join(arguments)}`, or set LEXWALK_MODEL to a folder with those files."
        )
    try:
        with stage(f"Fetching the model {name}"):
            about = hub.model_info(name, revision=revision)
            offered = {each.rfilename for each in about.siblings}
            if lacking := " and no ".join(sorted({NETWORK, TOKENIZER} - offered)):
                raise InputError(
                    f"The model {name} has no {lacking}. Choose one with an ONNX export, "
                    "or export it yourself and set LEXWALK_MODEL to the folder."
                )
            download = partial(hub.hf_hub_download, name, revision=revision, cache_dir=cache)
            folder = Path(download(TOKENIZER)).parent
            for file in offered.intersection(configuration):
                download(file)
            if configuration:
                read_config(folder, name)  # Refuse a model before the large download.
            download(NETWORK)
            return folder
    except InputError:
        raise
    except Exception as error:  # The hub lets the errors of its HTTP library through.
        raise DownloadError(
            f"Could not fetch {NETWORK} and {TOKENIZER} of {name} from Hugging Face ({type(error).__name__}). "
            "Check the name and the network, or set LEXWALK_MODEL to a folder with those files."
        ) from error


def is_default(network: Path) -> bool:
    """Whether this ONNX file is the default model's, in a cache or as a copy."""
    if DEFAULT_REVISION in network.parts:
        return True
    with suppress(OSError), network.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest() == _DEFAULT_NETWORK_SHA256
    return False


def read_config(folder: Path, name: str) -> ModelConfig:
    """Read sentence-transformers' files. A model that needs what lexwalk cannot do is refused."""

    def read(file: str) -> Any:
        return orjson.loads((folder / file).read_bytes()) if (folder / file).is_file() else {}

    try:
        pooling, limits = read(_POOLING), read(_LIMITS)
        layers = {module["type"].rpartition(".")[2] for module in read(_MODULES)}
        flags = [key.removeprefix("pooling_mode_") for key in pooling if "pooling_mode_" in key and pooling[key]]
        mode = str(pooling.get("pooling_mode") or " and ".join(_POOLING_FLAGS.get(flag, flag) for flag in flags))
        longest = min(LONGEST_TEXT, int(limits.get("max_seq_length") or LONGEST_TEXT))
        prompt = str(_prompt(read(_PROMPTS), name))
    except (OSError, ValueError, TypeError, LookupError, AttributeError) as error:
        raise InputError(f"The configuration of {name} is damaged ({error!r:.200}). Fetch it again.") from error
    if not (mode and layers):
        raise InputError(
            f"The model {name} does not say how its token vectors are pooled: it needs {_MODULES} and {_POOLING}. "
            "Name a sentence-transformers model, or a folder with the ONNX export and the original's JSON files."
        )
    if mode not in ("mean", "cls", "max", "lasttoken"):
        raise InputError(f"The model {name} pools by {mode}. Choose one that pools by mean, cls, max or lasttoken.")
    if extra := layers - {"Transformer", "Pooling", "Normalize"}:
        raise InputError(
            f"The model {name} has a {' and a '.join(sorted(extra))} module, which lexwalk cannot run. "
            f"Choose one whose {_MODULES} has only Transformer, Pooling and Normalize."
        )
    return ModelConfig(mode, prompt, pooling.get("include_prompt", True), longest, limits.get("do_lower_case", False))


def _prompt(config: dict[str, Any], name: str) -> str:
    """The prefix for comparing like with like, where neither text is a query for the other."""
    prompts = {key.lower(): text for key, text in (config.get("prompts") or {}).items() if text}
    for key in ("sts", "similarity", (config.get("default_prompt_name") or "").lower()):
        if key in prompts:
            return prompts[key]
    # A model that prefixes documents too has never seen a bare text. One that prefixes only queries has.
    if "query" in prompts and prompts.keys() & {"document", "passage"}:
        return prompts["query"]
    # The E5 models ask for this prefix in their model cards alone.
    return "query: " if re.search(r"\be5-(small|base|large)", name.lower()) else ""
