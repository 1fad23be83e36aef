"""Who may ask: checks the Host header and the token before a request is routed."""

import hmac
from collections.abc import Collection
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from lexwalk.service.http.failures import Failure, as_json

OPEN_PATHS = ("/", "/health", "/ready")
"""With the page's files, these hold nothing of the graph, and probes and browsers cannot send a token for them."""


def is_loopback(host: str) -> bool:
    """
    >>> [is_loopback(host) for host in ("localhost", "127.0.0.2", "::1", "0.0.0.0", "localhost.example")]
    [True, True, True, False, False]
    """
    with suppress(ValueError):
        return ip_address(host).is_loopback
    return host.lower() == "localhost"


def _name_in(host: str) -> str:
    """A host without its port, in lower case. Empty if it is malformed."""
    with suppress(ValueError):
        return str(ip_address(host))
    with suppress(ValueError):
        return urlsplit(f"//{host}").hostname or ""
    return ""


class Guard:
    def __init__(self, app: ASGIApp, token: str | None, hosts: Collection[str] | None) -> None:
        """`hosts` are the names to answer to beside loopback's own. None stands for any."""
        self._app, self._token = app, token.encode() if token else None
        self._hosts = None if hosts is None else set(filter(None, map(_name_in, hosts)))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = self._refusal(scope["path"], dict(scope["headers"])) if scope["type"] == "http" else None
        await (refusal or self._app)(scope, receive, send)

    def _refusal(self, path: str, headers: dict[bytes, bytes]) -> Response | None:
        if not self._answers_to(headers.get(b"host", b"")):
            message = "The Host header is not this service's. Call it as localhost, or start it with --allow-host NAME."
            return as_json(Failure("WrongHost", message), 400)
        if path in OPEN_PATHS or path.startswith("/static/"):
            return None
        if self._token:
            scheme, _, given = headers.get(b"authorization", b"").partition(b" ")
            if scheme.lower() != b"bearer" or not hmac.compare_digest(given.strip(), self._token):
                message = "The token is missing or wrong. Send the header `Authorization: Bearer TOKEN`."
                return as_json(Failure("Unauthorized", message), 401, {"WWW-Authenticate": "Bearer"})
        elif headers.get(b"sec-fetch-site", b"none") not in (b"none", b"same-origin"):
            return as_json(Failure("Forbidden", "Other sites' pages may not call this service. Use its own."), 403)
        return None

    def _answers_to(self, header: bytes) -> bool:
        name = _name_in(header.decode("latin-1"))
        return self._hosts is None or name in self._hosts or is_loopback(name)
