"""Pinned downloads, from a mirror that the tests run."""

import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from lexwalk import DownloadError
from lexwalk.loader.server.renew_pins import BUNDLES
from lexwalk.loader.sources.downloads import MAVEN, Pin, fetch, pinned

CONTENT = b"the whole jar"
PINS = [Pin(hashlib.sha256(CONTENT).hexdigest(), "group/thing/1/thing-1.jar")]


@pytest.fixture
def answers(monkeypatch):
    """What the mirror sends next. It announces the whole length each time."""
    waiting = []

    class Mirror(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200 if waiting and self.path == f"/{PINS[0].path}" else 404)
            self.send_header("Content-Length", str(len(CONTENT) if waiting else 0))
            self.end_headers()
            self.wfile.write(waiting.pop(0) if waiting else b"")

    with HTTPServer(("127.0.0.1", 0), Mirror) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        monkeypatch.setenv(MAVEN.mirror, f"http://me:secret@127.0.0.1:{server.server_port}/")
        yield waiting
        server.shutdown()


def test_a_truncated_or_altered_download_is_fetched_again(answers, tmp_path):
    answers += [CONTENT[:5], CONTENT.upper(), CONTENT]
    assert (fetch("thing", PINS, tmp_path) / "thing-1.jar").read_bytes() == CONTENT


def test_a_download_that_stays_wrong_is_never_kept(answers, tmp_path):
    answers += [CONTENT.upper()] * 3
    with pytest.raises(DownloadError, match=f"thing-1.jar.*checksum.*{MAVEN.mirror}") as caught:
        fetch("thing", PINS, tmp_path)
    assert "secret" not in str(caught.value)
    assert not list(tmp_path.rglob("*.jar"))


def test_the_cache_needs_no_network_until_it_is_damaged(answers, tmp_path):
    answers.append(CONTENT)
    file = fetch("thing", PINS, tmp_path) / "thing-1.jar"
    assert fetch("thing", PINS, tmp_path) == file.parent
    file.write_bytes(CONTENT[:5])
    with pytest.raises(DownloadError, match="404"):
        fetch("thing", PINS, tmp_path)
    answers.append(CONTENT)
    fetch("thing", PINS, tmp_path)
    assert file.read_bytes() == CONTENT


@pytest.mark.parametrize("bundle", BUNDLES)
def test_the_pins_are_of_the_versions_that_the_script_names(bundle):
    files = [pin.file for pin in pinned(bundle)]
    assert len(set(files)) == len(files)
    assert {"{1}-{2}.jar".format(*each.split(":")) for each in BUNDLES[bundle]} <= set(files)
