"""Makes a command's options from the signature of the client's call, so that defaults are declared once.

A *reader* makes one value out of several options: it is a function or a dataclass whose own parameters are options,
or further readers. `TableOptions` is one.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import is_dataclass
from inspect import Parameter, isfunction, signature
from typing import Annotated, Any, get_origin

import typer

from lexwalk.service.cli.options import SHARED, SHORT_NAMES


def parameters_of(
    command: Callable[..., Any], call: Callable[..., Any] | None, described: Mapping[str, Any]
) -> list[Parameter]:
    """The call's arguments as options, and then the parameters that the command declares for itself."""
    arguments = {each.name: each for each in (_after_client(call) if call else ())}
    if unknown := described.keys() - arguments.keys():
        raise TypeError(f"The call of the command {command.__name__} has no argument {min(unknown)}.")
    own = [
        each
        for each in _after_client(command)
        if each.name not in arguments or get_origin(each.annotation) is Annotated
    ]
    descriptions = SHARED | dict(described) | dict.fromkeys(each.name for each in own)
    derived = (_derived(argument, descriptions) for argument in arguments.values())
    return [*filter(None, derived), *own]


def options_of(parameter: Parameter) -> Iterator[Parameter]:
    """What typer is to parse for a parameter: itself, or the options of its reader."""
    if not _has_reader(parameter):
        yield parameter.replace(kind=Parameter.KEYWORD_ONLY)
        return
    for inner in signature(parameter.annotation).parameters.values():
        yield from options_of(inner.replace(default=parameter.default) if inner.name == parameter.name else inner)


def value_of(parameter: Parameter, parsed: Mapping[str, Any]) -> Any:
    if not _has_reader(parameter):
        return parsed[parameter.name]
    inner = signature(parameter.annotation).parameters.values()
    return parameter.annotation(**{each.name: value_of(each, parsed) for each in inner})


def _after_client(function: Callable[..., Any]) -> list[Parameter]:
    """The named parameters that follow `self` or `lw`."""
    return [each for each in signature(function).parameters.values() if each.kind != each.VAR_KEYWORD][1:]


def _has_reader(parameter: Parameter) -> bool:
    return isfunction(parameter.annotation) or is_dataclass(parameter.annotation)


def _derived(argument: Parameter, descriptions: Mapping[str, Any]) -> Parameter | None:
    """None for an argument that the command passes for itself, such as the pairs that it reads from a file."""
    name, required = argument.name, argument.default is argument.empty
    if name not in descriptions:
        if not required:
            raise TypeError(f"Give the argument {name} a help text in @command, or None to leave it out.")
        return argument.replace(annotation=str)
    description = descriptions[name]
    if not isinstance(description, str):
        return description and argument.replace(annotation=description)
    type = next((each for each in (bool, int, float) if argument.annotation in (each, each | None)), str)
    if required:
        return argument.replace(annotation=Annotated[type, typer.Argument(help=description)])
    long = f"--{name.replace('_', '-')}" + f"/--no-{name}" * (argument.default is True)
    names = [f"-{name}"] if len(name) == 1 else [long, *SHORT_NAMES.get(name, ())]
    return argument.replace(annotation=Annotated[type, typer.Option(*names, help=description)])
