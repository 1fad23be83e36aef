"""How a fitting script writes its result: the numbers, with a record of what they were made from."""

import hashlib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import orjson

from lexwalk.relatedness.snapshot.snapshot import Snapshot

ROOT = Path(__file__).resolve().parents[1]


def write_fitted(path: Path, values: Mapping[str, Any], snapshot: Snapshot, data: Iterable[Path], **more: str) -> None:
    """Write `values` as JSON, with the snapshot's identity and each data file's SHA-256 under "made from".

    `more` names any other input, such as `model=`. No date or path is recorded, so the same fit gives the same bytes.
    """
    checksums = {file.name: hashlib.sha256(file.read_bytes()).hexdigest() for file in data}
    made_from = {"wordnet": snapshot.graph.name, "snapshot": snapshot.identity, "sha256": checksums, **more}
    options = orjson.OPT_INDENT_2 | orjson.OPT_SORT_KEYS | orjson.OPT_APPEND_NEWLINE
    content = orjson.dumps({**values, "made from": made_from}, option=options)
    unchanged = path.is_file() and path.read_bytes() == content
    path.write_bytes(content)
    print(f"Wrote {path}, which {'is unchanged' if unchanged else 'has changed'}.")
