"""How uvicorn runs the application."""

import asyncio

import uvicorn
from starlette.types import ASGIApp
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from lexwalk.service.http.limits import REQUEST_SECONDS


class _RequestTimeout(HttpToolsProtocol):
    """Closes a connection whose request does not arrive in time. uvicorn has no such setting, and would wait for ever.

    Middleware cannot do this, as it never sees a request with half its headers.
    """

    _timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._start_timer()

    def data_received(self, data: bytes) -> None:
        self._start_timer()
        super().data_received(data)

    def on_message_complete(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None
        super().on_message_complete()

    def _start_timer(self) -> None:
        self._timer = self._timer or self.loop.call_later(REQUEST_SECONDS, self.transport.close)


def server_for(app: ASGIApp) -> uvicorn.Server:
    # No access log: query strings hold the callers' texts.
    return uvicorn.Server(
        uvicorn.Config(
            app, http=_RequestTimeout, ws="none", log_level="warning", access_log=False, timeout_graceful_shutdown=10
        )
    )
