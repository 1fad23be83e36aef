"""Middleware that bounds a request's body, and has it read as JSON whatever its declared type."""

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from lexwalk.service.http.limits import LARGEST_BODY


class JsonBody:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "POST":
            return await self._app(scope, receive, send)
        headers, received = MutableHeaders(scope=scope), 0
        headers["content-type"] = "application/json"  # `curl -d` and urllib call any body a form.

        async def limited() -> Message:
            nonlocal received
            _check(int(headers.get("content-length", 0)))
            message = await receive()
            _check(received := received + len(message.get("body", b"")))  # A chunked body declares no size.
            return message

        await self._app(scope, limited, send)


def _check(size: int) -> None:
    if size > LARGEST_BODY:
        raise HTTPException(413, f"A body has at most {LARGEST_BODY:,} bytes. Send it in parts.")
