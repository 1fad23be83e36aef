"""Runs every example of the README and the docs, each page in order in a folder of its own."""

import os
import re
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from typer.main import get_command

from lexwalk import Lexwalk
from lexwalk.relatedness.measures import MEASURES
from lexwalk.service.cli import app

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"(<!-- not run: [^\n]+ -->\n+)?^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
RUN = ("sh", "python", "cypher")
END_SERVERS = "trap 'kill $(jobs -p) 2>/dev/null || true; wait' EXIT\n"


def on_free_ports(code):
    with socket.create_server(("127.0.0.1", 0)) as free:
        return re.sub(r"\b(8000|8786)\b", str(free.getsockname()[1]), code)


def examples(page):
    blocks = BLOCK.findall(page.read_text("utf-8"))
    return [(language, code) for excuse, language, code in blocks if language in RUN and not excuse]


def commands(group=None, prefix=""):
    for name, command in (group or get_command(app)).commands.items():
        yield from commands(command, f"{name} ") if hasattr(command, "commands") else [(prefix + name, command)]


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


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere_and_blocks_have_a_known_language(page):
    text = page.read_text("utf-8")
    links = re.findall(r"\]\((?!https?:)([^)#\s]+)", BLOCK.sub("", text))
    assert [link for link in links if not (page.parent / link).exists()] == []
    assert {language for _, language, _ in BLOCK.findall(text)} <= {*RUN, "text", "json"}


def test_the_reference_lists_everything():
    reference = (ROOT / "docs/reference.md").read_text("utf-8")
    calls = [name for name in dir(Lexwalk) if not name.startswith("_")]
    assert [name for name, _ in commands() if not re.search(f"`{name}[ `]", reference)] == []
    assert [name for name in calls if not re.search(rf"`{name}[(.`]", reference)] == []


def test_the_page_of_measures_lists_them_all():
    page = (ROOT / "docs/measures.md").read_text("utf-8")
    assert [name for name in MEASURES if f"`{name}`" not in page] == []


def test_every_command_has_an_example_in_its_help():
    assert [name for name, command in commands() if "Example: lexwalk" not in " ".join(command.help.split())] == []
