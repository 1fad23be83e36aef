"""Every failure as JSON: its kind, the client's message, and close spellings for an unknown word."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import Any

import numpy as np
import orjson
from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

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


FAILURES: dict[int | str, dict[str, Any]] = {
    status: {"model": Failure, "description": description}
    for status, description in {
        400: "The Host header is not this service's. In plain text: the address is over 64 kB.",
        401: "The token is missing or wrong.",
        403: "Another site's page made the request.",
        413: "The request is past a limit.",
        422: "The input is bad, a word is unknown, or the measure does not apply.",
        424: "The measure needs an extra or a model that the service lacks.",
        503: "Neo4j is down, or the service is busy.",
    }.items()
}
FAILURES[400]["content"] = {"text/plain": {}}


def as_json(content: Any, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    """orjson takes dataclasses as they are, and writes NaN as null."""
    body = orjson.dumps(content, np.ndarray.tolist, orjson.OPT_SERIALIZE_NUMPY)  # for arrays that are not contiguous
    response = Response(body, status, headers, "application/json")
    response.raw_headers.append((b"x-content-type-options", b"nosniff"))
    return response


def failure(error: LexwalkError) -> Response:
    status = next((status for kind, status in _STATUSES if isinstance(error, kind)), 422)
    suggestions = error.suggestions if isinstance(error, UnknownWordError) else []
    content = Failure(type(error).__name__, str(error).encode(errors="replace").decode(), suggestions)
    return as_json(content, status, {"Retry-After": "5"} if status == 503 else None)


def _refused(_: Request, error: LexwalkError) -> Response:
    """It is not async, so it runs in a thread: an unknown word's spellings are searched for only now."""
    return failure(error)


async def _invalid(_: Request, invalid: RequestValidationError) -> Response:
    """The first thing that is wrong with a request."""
    found = invalid.errors()
    # Of a union's complaints, the one about size is from the type that fitted.
    sizes = (each for each in found if each["type"].endswith("too_long") and each["ctx"]["max_length"] > 2)
    too_long = next(sizes, None)
    first = too_long or found[0]
    name, *within = first["loc"][1:] if first["loc"][1:] and first["type"] != "json_invalid" else ["The body"]
    place = f"{name!s:.80}" + "".join(f"[{at}]" for at in within if isinstance(at, int))
    if too_long:
        unit = "characters" if first["type"] == "string_too_long" else "items"
        most = first["ctx"]["max_length"]
        return failure(LimitError(f"{place} has more than the limit of {most:,} {unit}. Send less."))
    return failure(InputError(f"{place}: {first['msg']}. /openapi.json says what each call takes."))


async def _from_fastapi(request: Request, error: HTTPException) -> Response:
    if error.status_code == HTTPStatus.REQUEST_ENTITY_TOO_LARGE:
        return failure(LimitError(error.detail))
    if error.status_code == HTTPStatus.BAD_REQUEST:
        return failure(InputError("The body cannot be read. Send a JSON object in UTF-8."))
    message = f"There is no {request.method} {request.scope['path']!r:.80}. /openapi.json lists the calls."
    kind = HTTPStatus(error.status_code).phrase.replace(" ", "")
    return as_json(Failure(kind, message), error.status_code, error.headers)


async def _crashed(_: Request, __: Exception) -> Response:
    return as_json(Failure("InternalError", "This is a bug in lexwalk. The service's log has the details."), 500)


HANDLERS: dict[Any, Any] = {
    LexwalkError: _refused,
    RequestValidationError: _invalid,
    HTTPException: _from_fastapi,
    Exception: _crashed,
}
