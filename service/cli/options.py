"""What the arguments of the client's calls look like on the command line, where several calls take them."""

import sys
from collections.abc import Callable
from typing import Annotated, Any

import orjson
import typer

from lexwalk.degrees import CLASSES
from lexwalk.errors import InputError
from lexwalk.relatedness.measures import MEASURES, Kind, Measure
from lexwalk.service.tables import TableOptions

Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Params = Annotated[list[str] | None, typer.Option("--param", metavar="NAME=VALUE", help="Set a parameter. Repeatable.")]
TextColumn = Annotated[str | None, typer.Option(help="The column to read: its name, or its position from 1.")]
ColumnA = Annotated[str | None, typer.Option(help="The first column: its name, or its position from 1.")]
ColumnB = Annotated[str | None, typer.Option(help="The second column.")]
Raters = Annotated[list[str] | None, typer.Option(metavar="COLUMNS", help="One column for each rater, with commas.")]


def measure_reader(kind: Kind | None) -> Callable[..., Measure]:
    """Reads --measure and --param as a Measure of this kind, or of any."""
    names = ", ".join(name for name, entry in MEASURES.items() if kind in (None, entry.kind))

    def read(
        measure: Annotated[str, typer.Option("--measure", "-m", help=f"One of {names}.")], params: Params = None
    ) -> Measure:
        return Measure.of(Measure(measure, **parse_params(params)), kind)

    return read


def text_argument(text: str) -> str:
    """The text itself, or standard input for `-`."""
    try:
        return sys.stdin.buffer.read().decode("utf-8-sig").strip() if text == "-" else text
    except UnicodeError:
        raise InputError("Standard input is not UTF-8 text. Save it as UTF-8.") from None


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


def _raters(raters: Raters) -> list[str]:
    return split_commas(raters)


SENTENCE_MEASURE = measure_reader("sentence")
CATEGORIES = f"One of {', '.join(CLASSES)}, or a scale of your own."
SHORT_NAMES = {"category": ["-c"], "top": ["-k"]}
SHARED: dict[str, Any] = {
    "measure": measure_reader("word"),
    "pos": "Keep to one part of speech: n, v, a or r.",
    "offensive": "Include slurs and obscenities.",
    "unfiltered": "Rank by score alone: keep obscure words, people's names and repeats.",
    "category": CATEGORIES,
    "column": TextColumn,
    "column_a": ColumnA,
    "column_b": ColumnB,
    "rating": Annotated[str | None, typer.Option(metavar="COLUMN", help="The human ratings.")],
    "raters": _raters,
    "options": TableOptions,
    # The command passes these for itself.
    **dict.fromkeys(["file", "pairs", "ratings", "report", "rows", "texts", "words"]),
}
"""The description of an argument, in any command that does not give its own."""
