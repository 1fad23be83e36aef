"""The commands on words' senses, and the list of measures."""

from typing import Annotated

import typer

from lexwalk.layout import aligned
from lexwalk.relatedness.measures import MEASURES
from lexwalk.service.cli.app import Output, command
from lexwalk.service.cli.options import (
    text_argument,
)
from lexwalk.service.client import Lexwalk


@command()
def senses(lw: Lexwalk, word: str) -> Output:
    """List the senses that a word is read as. Example: lexwalk senses geese"""
    found = lw.senses(text_argument(word))
    rows = [(sense.name, sense.synset, sense.share, sense.definition) for sense in found]
    return Output(found, aligned(rows, ("sense", "synset", "share", "definition")))


@command()
def disambiguate(lw: Lexwalk, text: Annotated[str, typer.Argument(help="Plain text, or - for stdin.")]) -> Output:
    """Choose a sense for each content word. Example: lexwalk disambiguate "We fished from the bank of the river." """
    found = lw.disambiguate(text_argument(text))
    rows = [(" ".join(each.word.split()), each.synset, each.confidence, each.definition) for each in found]
    return Output(found, aligned(rows, ("word", "synset", "confidence", "definition")))


@command()
def measures(_: Lexwalk) -> Output:
    """List the measures with their ranges and parameters. Example: lexwalk measures"""
    found = [
        {"name": name, "kind": each.kind, "range": each.range, "summary": each.summary, "parameters": each.defaults()}
        for name, each in MEASURES.items()
    ]
    rows = [(name, each.kind, each.range, each.summary, ", ".join(each.defaults())) for name, each in MEASURES.items()]
    return Output(found, aligned(rows, list(found[0])))
