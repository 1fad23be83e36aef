"""Every failure as JSON: its kind, the client's message, and close spellings for an unknown word."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import orjson
from pydantic import ValidationError
from starlette.responses import Response

from lexwalk import errors
from lexwalk.errors import InputError, LexwalkError, LimitError, UnknownWordError


class BusyError(LexwalkError):
    """The service cannot take the request now."""


_STATUSES: list[tuple[Any, int]] = [
    (LimitError, 413),
    (errors.DownloadError | errors.MissingExtraError, 424),
    (errors.DatabaseError | errors.InvalidGraphError | errors.SnapshotError | BusyError, 503),
]


@dataclass(frozen=True)
class Failure:
    error: str
    message: str
    suggestions: list[str] = field(default_factory=list)


def as_json(content: Any, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    """orjson takes dataclasses as they are, and writes NaN as null."""
    response = Response(orjson.dumps(content, option=orjson.OPT_SERIALIZE_NUMPY), status, headers, "application/json")
    response.raw_headers.append((b"x-content-type-options", b"nosniff"))
    return response


def failure(error: LexwalkError) -> Response:
    """An unknown word's spellings are searched for here, so keep it off the event loop."""
    status = next((status for kind, status in _STATUSES if isinstance(error, kind)), 422)
    suggestions = error.suggestions if isinstance(error, UnknownWordError) else []
    content = Failure(type(error).__name__, str(error).encode(errors="replace").decode(), suggestions)
    return as_json(content, status, {"Retry-After": "5"} if status == 503 else None)


def refusal(invalid: ValidationError) -> InputError:
    """The first thing that is wrong with a request."""
    found = invalid.errors(include_url=False, include_input=False)
    # Of a union's complaints, the one about size is from the type that fitted.
    sizes = (each for each in found if each["type"].endswith("too_long") and each["ctx"]["max_length"] > 2)
    too_long = next(sizes, None)
    first = too_long or found[0]
    name, *within = first["loc"] or ["The body"]
    place = f"{name!s:.80}" + "".join(f"[{at}]" for at in within if isinstance(at, int))
    if too_long:
        unit = "characters" if first["type"] == "string_too_long" else "items"
        return LimitError(f"{place} has more than the limit of {first['ctx']['max_length']:,} {unit}. Send less.")
    return InputError(f"{place}: {first['msg']}. /openapi.json says what each call takes.")
