"""Routes a request to its call: reads the question from the body or the query string, and describes it in the spec."""

import inspect
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, TypeVar
from urllib.parse import parse_qsl

from fastapi import FastAPI, Response
from pydantic import ValidationError
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Receive, Scope, Send

from lexwalk.errors import InputError, LexwalkError, LimitError
from lexwalk.service.http.failures import Failure, failure, refusal
from lexwalk.service.http.limits import LARGEST_BODY
from lexwalk.service.http.questions import IN_BODY_ONLY, Question
from lexwalk.service.http.service import Service

Handler = Callable[[Service, Any], Awaitable[Response]]
H = TypeVar("H", bound=Handler)

FAILURES: dict[int | str, dict[str, Any]] = {
    status: {"model": Failure, "description": description}
    for status, description in {
        400: "The Host header is not this service's, or the address is over 64 kB.",
        401: "The token is missing or wrong.",
        403: "Another site's page made the request.",
        413: "The request is past a limit.",
        422: "The input is bad, a word is unknown, or the measure does not apply.",
        424: "The measure needs an extra or a model that the service lacks.",
        503: "Neo4j is down, or the service is busy.",
    }.items()
}


@dataclass(frozen=True)
class Call:
    handler: Handler
    question: type[Question]
    answer: type
    methods: tuple[str, ...]


CALLS: dict[str, Call] = {}
"""By path."""


def call(answer: type, *methods: str) -> Callable[[H], H]:
    """Offer a function under its own name. The annotation of its argument `asked` says what it takes."""

    def register(handler: H) -> H:
        question = inspect.signature(handler).parameters["asked"].annotation
        CALLS[f"/{handler.__name__}"] = Call(handler, question, answer, methods or ("GET", "POST"))
        return handler

    return register


class Dispatch:
    """Answers the calls ahead of FastAPI's router, which takes longer over a request than a score does."""

    def __init__(self, app: ASGIApp, service: Service) -> None:
        self._app, self._service = app, service

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        found = CALLS.get(scope.get("path", ""))
        if not found or scope["method"] not in found.methods:
            return await self._app(scope, receive, send)
        try:
            response = await found.handler(self._service, await _read(scope, receive, found.question))
        except LexwalkError as error:
            response = failure(error)
        except ClientDisconnect:
            return
        await response(scope, receive, send)


def describe(app: FastAPI) -> None:
    """Put the calls in the OpenAPI spec. These routes are never run."""
    for path, each in CALLS.items():
        for method in each.methods:
            app.add_api_route(
                path,
                lambda: None,
                methods=[method],
                operation_id=path[1:] if method == each.methods[-1] else f"{path[1:]}_by_query",
                summary=path[1:],
                description=inspect.getdoc(each.handler),
                response_model=each.answer,
                responses=FAILURES,
                openapi_extra=_in_body(each.question) if method == "POST" else _in_query(each.question),
            )


async def _read(scope: Scope, receive: Receive, question: type[Question]) -> Question:
    try:
        if scope["method"] == "POST":
            if scope["query_string"]:
                raise InputError("A POST takes everything in its JSON body. Move the query string's values there.")
            return question.model_validate_json(await _body(scope, receive))
        items = parse_qsl(scope["query_string"].decode(errors="replace"), keep_blank_values=True)
        if len(given := dict(items)) < len(items):
            raise InputError("A name occurs twice in the query string. To give a list, POST it as JSON.")
        return question.model_validate(given, strict=False)
    except ValidationError as invalid:
        raise refusal(invalid) from None


async def _body(scope: Scope, receive: Receive) -> bytearray:
    body, more = bytearray(), True
    size = int(dict(scope["headers"]).get(b"content-length", 0))
    while more and size <= LARGEST_BODY:
        if (message := await receive())["type"] == "http.disconnect":
            raise ClientDisconnect
        body += message.get("body", b"")
        size, more = len(body), message.get("more_body", False)  # A chunked body declares no size.
    if size > LARGEST_BODY:
        raise LimitError(f"A body has at most {LARGEST_BODY:,} bytes. Send it in parts.")
    return body


def _in_body(question: type[Question]) -> dict[str, Any]:
    return {
        "requestBody": {"required": True, "content": {"application/json": {"schema": question.model_json_schema()}}}
    }


def _in_query(question: type[Question]) -> dict[str, Any]:
    schema = question.model_json_schema()
    return {
        "parameters": [
            {"name": name, "in": "query", "required": name in schema.get("required", ()), "schema": _scalar(field)}
            for name, field in schema["properties"].items()
            if name not in IN_BODY_ONLY
        ]
    }


def _scalar(field: dict[str, Any]) -> dict[str, Any]:
    """A field's schema without the choices that only JSON can hold."""
    if "anyOf" not in field:
        return field
    choices = [_scalar(each) for each in field["anyOf"] if each.get("type") not in ("array", "object", "null")]
    rest = {key: value for key, value in field.items() if key != "anyOf" and value is not None}
    return rest | (choices[0] if len(choices) == 1 else {"anyOf": choices})
