"""A call's request model, derived from the client's signature. No field can name a file."""

import inspect
from collections.abc import Callable, Mapping
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, Strict, create_model

from lexwalk.relatedness.lexicon.lexicon import LONGEST_WORD
from lexwalk.relatedness.measures import MEASURES, Entry
from lexwalk.service.http.limits import LONGEST_TEXT, MOST_MIXED, MOST_RESULTS, MOST_TEXTS


def choice(*names: str) -> Any:
    """Lists the choices in the spec, and leaves the refusal, with its message, to the client."""
    return Annotated[str, Field(max_length=LONGEST_WORD, json_schema_extra={"enum": list(names)})]


def measures(fits: Callable[[Entry], bool]) -> Any:
    return choice(*(name for name, entry in MEASURES.items() if fits(entry)))


def between(least: int, most: int) -> Any:
    return Annotated[int, Field(ge=least, le=most)]


def pair(item: Any) -> Any:
    return Annotated[tuple[item, item], Strict(False)]  # A strict tuple would refuse JSON's list.


def many(item: Any, most: int = MOST_TEXTS) -> Any:
    return Annotated[list[item], Field(max_length=most, fail_fast=True)]


def example(type: Any, value: Any) -> Any:
    return Annotated[type, Field(examples=[value])]


Name = Annotated[str, Field(max_length=LONGEST_WORD)]
Text = Annotated[str, Field(max_length=LONGEST_TEXT)]
Mixture = Annotated[dict[Name, float], Field(max_length=MOST_MIXED)]
Word = Annotated[
    Name | Mixture,
    Field(description="dog, dog#n, dog#n#1, dog.n.01, an offset, a sense key, or in a POST a map of these to weights"),
]

_ITEMS = many(Text | Mixture | None)
_WEIGHTS = Annotated[dict[Name, float | Annotated[tuple[float, float], Strict(False)]], Field(max_length=100)]
_SETTING = bool | float | Name | _WEIGHTS | None
_BY_NAME = {
    "a": example(Word, "bee"),
    "b": example(Word, "honey"),
    "word": example(Word, "oven"),
    "seed": example(Word, "oven"),
    "s": example(Text, "The oven is very hot."),
    "t": example(Text, "The stove is warm."),
    "text": example(Text, "They have a dog."),
    "query": example(Text, "a hot oven"),
    "phrase": example(Text, "very hot"),
    "texts": example(many(Text | None), ["The shop is open.", "The store is open."]),
    "rows": example(_ITEMS, ["violin", "oven"]),
    "columns": _ITEMS,
    "vocabulary": _ITEMS,
    "context": Annotated[pair(Text | None), Field(description="For each word, a text that it is in.")],
    "measure": measures(lambda entry: entry.kind == "word"),
    "parameters": Annotated[
        dict[Name, _SETTING], Field(max_length=20, description='Such as {"gamma": 4}. /measures lists them.')
    ],
    "category": example(Name, "temperature"),
    "pos": choice("n", "v", "a", "r"),
    "k": between(1, MOST_RESULTS),
    "min_score": Annotated[float, Field(ge=0)],
}
"""The JSON type and the limits of an argument, in any call that does not give its own."""
_BY_ANNOTATION = {bool: bool, int: int, float: float, str: Name}
_IN_BODY_ONLY = ("parameters", "context", "vocabulary", "texts")


def request_model(name: str, method: Callable[..., Any], types: Mapping[str, Any], *, body: bool) -> type[BaseModel]:
    """The method's arguments and defaults, for a JSON body or a query string.

    A `measure`, or `**parameters`, brings the field `parameters`.
    """
    arguments = inspect.signature(method).parameters
    fields: dict[str, Any] = {}
    for key, argument in arguments.items():
        if key in ("self", "report", "parameters"):
            continue
        if not (type := types.get(key) or _BY_NAME.get(key) or _BY_ANNOTATION.get(argument.annotation)):
            raise TypeError(f"Give the argument {key} of /{name} a JSON type, in its entry in calls.py.")
        default = ... if argument.default is argument.empty else argument.default
        fields[key] = type | None if default is None else type, default
    if arguments.keys() & {"measure", "parameters"}:
        fields["parameters"] = _BY_NAME["parameters"], {}
    return create_model(
        name.title().replace("_", "") + ("Request" if body else "Query"),
        __config__=ConfigDict(extra="forbid", allow_inf_nan=False, strict=body),
        **{key: field for key, field in fields.items() if body or key not in _IN_BODY_ONLY},
    )


def scalar_schema(schema: dict[str, Any]) -> dict[str, Any]:
    """A query parameter's schema, without the alternatives that only JSON can hold."""
    if "anyOf" not in schema:
        return schema
    choices = [scalar_schema(each) for each in schema["anyOf"] if each.get("type") not in ("array", "object", "null")]
    rest = {key: value for key, value in schema.items() if key != "anyOf" and value is not None}
    return rest | (choices[0] if len(choices) == 1 else {"anyOf": choices})
