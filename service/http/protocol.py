"""How uvicorn runs the application."""

import uvicorn
from starlette.types import ASGIApp
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from lexwalk.service.http.failures import Failure, as_json


class _JsonErrors(HttpToolsProtocol):
    """A request that cannot be parsed never reaches the application, and would get plain text."""

    def send_400_response(self, msg: str) -> None:
        message = "This is not valid HTTP, or its address is over 64 kB. Send long texts by POST."
        response = as_json(Failure("BadRequest", message), 400, {"Connection": "close"})
        lines = [b"HTTP/1.1 400 Bad Request", *map(b": ".join, response.raw_headers), b"", response.body]
        self.transport.write(b"\r\n".join(lines))
        self.transport.close()


def server_for(app: ASGIApp) -> uvicorn.Server:
    # No access log: query strings hold the callers' texts.
    return uvicorn.Server(
        uvicorn.Config(
            app, http=_JsonErrors, ws="none", log_level="warning", access_log=False, timeout_graceful_shutdown=10
        )
    )
