"""Runs every example of the README and the docs, each page in order in a folder of its own."""

import os
import re
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from doc_pages import BLOCK, PAGES, ROOT, RUN

from lexwalk import Lexwalk

END_SERVERS = "trap 'kill $(jobs -p) 2>/dev/null || true; wait' EXIT\n"


def on_free_ports(code):
    with socket.create_server(("127.0.0.1", 0)) as free:
        return re.sub(r"\b(8000|8786)\b", str(free.getsockname()[1]), code)


def examples(page):
    blocks = BLOCK.findall(page.read_text("utf-8"))
    return [(language, code) for excuse, language, code in blocks if language in RUN and not excuse]


@pytest.fixture(scope="module")
def home(lw, tmp_path_factory):
    """A copy of the WordNet 3.0 home, since examples edit the graph."""
    lw.db.stop()
    with Lexwalk(shutil.copytree(lw.settings.home, tmp_path_factory.mktemp("docs") / "home")) as client:
        yield client.settings.home
        client.db.stop()


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=lambda page: page.name)
def test_the_examples_run(page, home, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "docs/examples", tmp_path, dirs_exist_ok=True)
    for folder in ("benchmarks", "queries"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LEXWALK_HOME", str(home))
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    # The README starts its commands through uv, which is to use the environment of the tests.
    monkeypatch.setenv("VIRTUAL_ENV", sys.prefix)
    names = {"__name__": "__main__"}
    for language, code in examples(page):
        if language == "python":
            exec(compile(code, page.name, "exec"), names)
        else:
            shell = ["bash", "-eo", "pipefail", "-c", END_SERVERS + on_free_ports(code)]
            command = shell if language == "sh" else ["lexwalk", "cypher", "--write", "-"]
            given = code if language == "cypher" else ""
            done = subprocess.run(command, input=given, capture_output=True, text=True, timeout=600)
            assert done.returncode == 0, f"{code}\n{done.stderr}"
