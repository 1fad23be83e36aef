"""Runs the application on a socket."""

import gc
import socket
import sys
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from lexwalk.errors import DatabaseError, DownloadError, InputError, require
from lexwalk.progress import say
from lexwalk.service.client import Lexwalk

_SWITCH_INTERVAL = 0.0005
"""The event loop waits this long for the GIL at each read and write while a batch runs. The default is 10 times it."""


def serve(
    lw: Lexwalk, host: str, port: int, token: str | None, hosts: Collection[str], index: Path | None = None
) -> None:
    """Set the graph up, start a managed Neo4j, and answer until interrupted."""
    for module in ("fastapi", "httptools", "uvicorn"):
        require(module, "serve")
    from lexwalk.service.http.app import create_app
    from lexwalk.service.http.guard import is_loopback
    from lexwalk.service.http.uvicorn_server import server_for

    if not token and not is_loopback(host):
        raise InputError(
            f"Other machines could reach {host or 'every address'}, so it needs a token. "
            "Set LEXWALK_TOKEN to a long random text, or leave out --host."
        )
    if token and not all("!" <= character <= "~" for character in token):
        raise InputError("The token must fit in a header. Use only ASCII letters, digits and punctuation.")
    with _bound(host, port) as listener:  # before set-up, which can take a minute
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        _set_up(lw)
        app = create_app(lw.settings, token, hosts if hosts or is_loopback(host) else None, index)
        gc.collect()
        gc.freeze()  # A full collection stops every request, and most objects are those of the imports.
        sys.setswitchinterval(_SWITCH_INTERVAL)
        say(f"Serving at http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}/ until Ctrl+C.")
        with suppress(KeyboardInterrupt):
            server_for(app).run([listener])


def _bound(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as error:
        raise InputError(f"Cannot listen on {host}, port {port}: {error}. Choose another --port or --host.") from error


def _set_up(lw: Lexwalk) -> None:
    if not (lw.settings.snapshot or lw.settings.login):
        try:
            lw.db.start()
        except (DatabaseError, DownloadError) as error:
            say(f"Paths are off until Neo4j runs. {error}")
    lw.snapshot  # noqa: B018
    lw.close()
