"""Claims as a file of JSON lines, after one line that says what they are."""

from pathlib import Path
from typing import Any

import orjson

from lexwalk.files import replacing
from lexwalk.loader.edits.claims import Claims, Element
from lexwalk.schema import EdgeKind


def save_claims(path: Path, heading: Any, claims: Claims) -> None:
    with replacing(path) as staged, staged.open("wb") as file:
        file.write(_line(heading))
        file.writelines(_line([kind, names, layers]) for (kind, names), layers in claims.items())


def heading_of(path: Path) -> Any:
    with path.open("rb") as file:
        return orjson.loads(file.readline())


def load_claims(path: Path) -> Claims:
    with path.open("rb") as file:
        file.readline()
        return {
            Element(kind if isinstance(kind, str) else EdgeKind(*kind), tuple(names)): layers
            for kind, names, layers in map(orjson.loads, file)
        }


def _line(value: Any) -> bytes:
    return orjson.dumps(value, default=list, option=orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_APPEND_NEWLINE)
