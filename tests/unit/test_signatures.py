"""A command takes its options, and their defaults, from the client's call."""

import json

import pytest
import typer
from typer.testing import CliRunner

from lexwalk.service.cli.app import Output, command


def count(self, word: str, k: int = 7, measure: str = "wup", *, loud: bool = False, tidy: bool = True, report=None):
    """Stands for a call of the client."""


def run(*arguments, **described):
    app = typer.Typer(rich_markup_mode=None)

    @app.callback()
    def places(context: typer.Context):
        context.obj = {}

    @command(count, group=app, **described)
    def echo(lw, **given) -> Output:
        return Output(given | {"measure": str(given["measure"])}, "")

    return CliRunner().invoke(app, ["echo", *arguments], catch_exceptions=False).stdout


HELP = {"k": "How many.", "loud": "Shout.", "tidy": "Sort."}


def test_the_defaults_are_the_calls():
    expected = {"word": "dog", "k": 7, "measure": "wup", "loud": False, "tidy": True}
    assert json.loads(run("dog", "--json", **HELP)) == expected
    assert "-k <int> How many. [default: 7]" in " ".join(run("--help", **HELP).split())


def test_options_reach_the_call_with_their_types():
    given = run("dog", "-k", "2", "-m", "link-zkl", "--param", "gamma=4", "--loud", "--no-tidy", "--json", **HELP)
    assert json.loads(given) == {"word": "dog", "k": 2, "measure": "link-zkl(gamma=4)", "loud": True, "tidy": False}


def test_no_argument_is_forgotten_or_misnamed():
    with pytest.raises(TypeError, match="argument loud a help text"):
        run(k="How many.", tidy=None)
    with pytest.raises(TypeError, match="no argument quiet"):
        run(**HELP, quiet="Whisper.")
