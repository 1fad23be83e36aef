"""Runs the HTTP service for tests, on a loopback port of its own."""

import socket
import threading
import time
from contextlib import contextmanager

import httpx
import orjson

from lexwalk.service.http.app import create_app
from lexwalk.service.http.uvicorn_server import server_for


@contextmanager
def serving(client, token=None, hosts=(), index=None):
    """An HTTP client on a warm service for this lexwalk client's graph."""
    server = server_for(create_app(client.settings, token, hosts, index))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            with connect(listener.getsockname()[1]) as http:
                yield http
        finally:
            server.should_exit = True
            thread.join()


@contextmanager
def connect(port):
    with httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=120, trust_env=False) as http:
        deadline = time.monotonic() + 600
        while http.get("/ready").status_code != 200:
            assert time.monotonic() < deadline
            time.sleep(0.2)
        yield http


def plain(value):
    return orjson.loads(orjson.dumps(value, option=orjson.OPT_SERIALIZE_NUMPY))


def pair(**more):
    return {"a": "dog", "b": "cat", **more}
