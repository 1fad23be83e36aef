"""What all commands share: the client, the common options, printing and errors."""

from collections.abc import Callable
from functools import wraps
from importlib.metadata import version
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import orjson
import typer

from lexwalk.errors import LexwalkError
from lexwalk.progress import say
from lexwalk.service.cli.options import Json
from lexwalk.service.cli.signatures import options_of, parameters_of, value_of
from lexwalk.service.client import Lexwalk

app = typer.Typer(no_args_is_help=True, add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)

Home = Annotated[Path | None, typer.Option(help="The folder of the graph to use. Default: LEXWALK_HOME.")]
Snapshot = Annotated[Path | None, typer.Option(help="Score from this snapshot alone. Default: LEXWALK_SNAPSHOT.")]

_JSON = Parameter("json", Parameter.KEYWORD_ONLY, annotation=Json, default=False)
_IN_EVERY_COMMAND = [
    Parameter("context", Parameter.KEYWORD_ONLY, annotation=typer.Context),
    Parameter("home", Parameter.KEYWORD_ONLY, annotation=Home, default=None),
    Parameter("snapshot", Parameter.KEYWORD_ONLY, annotation=Snapshot, default=None),
]


class Output(NamedTuple):
    """A command's result: `data` for --json, and `text` for people."""

    data: Any
    text: str


def shown(result: object) -> Output:
    return Output(result, str(result))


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


def command(
    call: Callable[..., Any] | None = None, /, *, group: typer.Typer = app, **described: Any
) -> Callable[[Callable[..., Output | None]], Any]:
    """Register a function as a command. It is given the client, its own parameters, and the arguments of `call`.

    Those become options, with the call's types and defaults. Each is `described` here or in `options.SHARED`: by its
    help, an Annotated type, a reader (see signatures.py), or None to leave it out. An Annotated parameter of the
    function replaces the call's argument of that name. A required argument is positional, and needs no description.
    A command that returns an Output gains --json.
    """

    def register(function: Callable[..., Output | None]) -> Any:
        parameters = parameters_of(function, call, described)
        options = {option.name: option for parameter in parameters for option in options_of(parameter)}
        if signature(function).return_annotation is not None:
            options.setdefault(_JSON.name, _JSON)

        @wraps(function)
        def run(context: typer.Context, **parsed: Any) -> None:
            places = {key: parsed[key] or outer for key, outer in context.obj.items()}
            try:
                values = {parameter.name: value_of(parameter, parsed) for parameter in parameters}
                with Lexwalk(**places) as client:
                    if (output := function(client, **values)) is not None:
                        _print(output, parsed["json"])
            except BrokenPipeError:
                raise  # Typer ends quietly when the reader has gone.
            except (LexwalkError, OSError) as error:
                say(f"Error: {error}")
                raise typer.Exit(1) from None

        declared = [*options.values(), *_IN_EVERY_COMMAND]
        run.__annotations__ = {each.name: each.annotation for each in declared}
        run.__signature__ = Signature(declared)  # type: ignore[attr-defined]
        return group.command()(run)

    return register


def _print(output: Output, as_json: bool) -> None:
    if as_json:
        typer.echo(orjson.dumps(output.data, default=str, option=orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_NON_STR_KEYS))
    elif output.text:
        typer.echo(output.text)
