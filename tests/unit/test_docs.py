"""The docs and the help are complete, and their links work."""

import re

import pytest
from doc_pages import BLOCK, PAGES, ROOT, RUN
from typer.main import get_command

from lexwalk import Lexwalk
from lexwalk.relatedness.measures import MEASURES
from lexwalk.service.cli import app


def commands(group=None, prefix=""):
    for name, command in (group or get_command(app)).commands.items():
        yield from commands(command, f"{name} ") if hasattr(command, "commands") else [(prefix + name, command)]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere_and_blocks_have_a_known_language(page):
    text = page.read_text("utf-8")
    links = re.findall(r"\]\((?!https?:)([^)#\s]+)", BLOCK.sub("", text))
    assert [link for link in links if not (page.parent / link).exists()] == []
    assert {language for _, language, _ in BLOCK.findall(text)} <= {*RUN, "text", "json"}


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.+)", BLOCK.sub("", page.read_text("utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_anchors_lead_to_a_heading(page):
    links = re.findall(r"\]\((?!https?:)([^)#\s]*)#([^)\s]+)", BLOCK.sub("", page.read_text("utf-8")))
    assert [(file, name) for file, name in links if name not in anchors(page.parent / (file or page.name))] == []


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
