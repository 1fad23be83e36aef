"""What all commands share: the client, the common options, printing and errors."""

import inspect
import sys
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from functools import wraps
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import orjson
import typer

from lexwalk.errors import LexwalkError
from lexwalk.progress import say
from lexwalk.service.client import Lexwalk

app = typer.Typer(no_args_is_help=True, add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)

Home = Annotated[Path | None, typer.Option(help="The folder of the graph to use. Default: LEXWALK_HOME.")]
Snapshot = Annotated[Path | None, typer.Option(help="Score from this snapshot alone. Default: LEXWALK_SNAPSHOT.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]


class Output(NamedTuple):
    """A command's result: `data` for --json, and `text` for people."""

    data: Any
    text: str


def _show_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"lexwalk {version('lexwalk')}")
        raise typer.Exit


@app.callback()
def _lexwalk(
    context: typer.Context,
    home: Home = None,
    snapshot: Snapshot = None,
    _version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Print the version.")] = False,
) -> None:
    """How related are these words or sentences, and why? Example: lexwalk explain furnace stove"""
    context.obj = {"home": home, "snapshot": snapshot}


def command(name: str | None = None, group: typer.Typer = app) -> Callable[[Callable[..., Output | None]], Any]:
    """Register a function as a command.

    Its first argument is the client. An argument whose type is a dataclass stands for that class's fields, so that
    commands can share a group of options. A command that returns an Output gains --json; one that prints for itself
    declares `json: Json`.
    """

    def register(function: Callable[..., Output | None]) -> Any:
        signature = inspect.signature(function)
        own = dict(list(signature.parameters.items())[1:])
        bundles: dict[str, Any] = {key: each.annotation for key, each in own.items() if is_dataclass(each.annotation)}
        common: list[tuple[str, Any, Any]] = [
            ("context", typer.Context, inspect.Parameter.empty),
            ("home", Home, None),
            ("snapshot", Snapshot, None),
        ]
        if signature.return_annotation is not None and "json" not in own:
            common.insert(0, ("json", Json, False))
        declared = [
            *((key, each.annotation, each.default) for key, each in own.items() if key not in bundles),
            *((each.name, each.type, each.default) for bundle in bundles.values() for each in fields(bundle)),
            *common,
        ]

        @wraps(function)
        def run(context: typer.Context, **given: Any) -> None:
            places = {key: given.pop(key) or outer for key, outer in context.obj.items()}
            try:
                for key, bundle in bundles.items():
                    given[key] = bundle(**{each.name: given.pop(each.name) for each in fields(bundle)})
                with Lexwalk(**places) as client:
                    output = function(client, **{key: given[key] for key in own})
                    if output is not None:
                        _print(output, given["json"])
            except BrokenPipeError:
                raise  # Typer ends quietly when the reader has gone.
            except (LexwalkError, OSError) as error:
                say(f"Error: {error}")
                raise typer.Exit(1) from None

        run.__annotations__ = {key: annotation for key, annotation, _ in declared}
        run.__signature__ = inspect.Signature(  # type: ignore[attr-defined]
            [
                inspect.Parameter(key, inspect.Parameter.KEYWORD_ONLY, annotation=annotation, default=default)
                for key, annotation, default in declared
            ]
        )
        return group.command(name)(run)

    return register


def text_argument(text: str) -> str:
    """The text itself, or standard input for `-`."""
    return sys.stdin.read().strip() if text == "-" else text


def _print(output: Output, as_json: bool) -> None:
    if as_json:
        typer.echo(orjson.dumps(output.data, default=str, option=orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_NON_STR_KEYS))
    elif output.text:
        typer.echo(output.text)
