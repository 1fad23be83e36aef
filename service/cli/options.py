"""Options that several commands take."""

from typing import Annotated, Any

import orjson
import typer

from lexwalk.errors import InputError
from lexwalk.relatedness.measures import MEASURES, Kind


def _names(*kinds: Kind) -> str:
    return "One of " + ", ".join(name for name, entry in MEASURES.items() if entry.kind in kinds) + "."


WordMeasure = Annotated[str, typer.Option("--measure", "-m", help=_names("word"))]
SentenceMeasure = Annotated[str, typer.Option("--measure", "-m", help=_names("sentence"))]
AnyMeasure = Annotated[str, typer.Option("--measure", "-m", help=_names("word", "sentence"))]
Params = Annotated[list[str] | None, typer.Option("--param", metavar="NAME=VALUE", help="Set a parameter. Repeatable.")]
TextColumn = Annotated[str | None, typer.Option(help="The column to read: its name, or its position from 1.")]
Raters = Annotated[list[str] | None, typer.Option(metavar="COLUMNS", help="One column for each rater, with commas.")]


def split_commas(values: list[str] | None) -> list[str]:
    """The items of an option that can be repeated, or given once with commas."""
    return [part.strip() for value in values or () for part in value.split(",")]


def parse_params(settings: list[str] | None) -> dict[str, Any]:
    """Read each value as JSON, or else as text. A dotted name sets one entry of a mapping.

    >>> parse_params(["gamma=4", "edge_weights.ANTONYM=0", "word=dog"])
    {'gamma': 4, 'edge_weights': {'ANTONYM': 0}, 'word': 'dog'}
    """
    parsed: dict[str, Any] = {}
    for setting in settings or ():
        name, equals, text = setting.partition("=")
        name, dot, entry = name.partition(".")
        if not (name and equals) or (dot and not isinstance(parsed.setdefault(name, {}), dict)):
            raise InputError(f"--param takes NAME=VALUE, such as gamma=4, not {setting!r}.")
        try:
            value = orjson.loads(text)
        except ValueError:
            value = text
        (parsed[name] if dot else parsed)[entry if dot else name] = value
    return parsed
