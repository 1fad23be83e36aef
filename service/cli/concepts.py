"""The command that opens one concept."""

from typing import Any

from lexwalk.service.cli.app import Output, command, shown
from lexwalk.service.cli.options import text_argument
from lexwalk.service.client import Lexwalk


@command(Lexwalk.concept)
def concept(lw: Lexwalk, word: str, **options: Any) -> Output:
    """Show a concept's words, definition, examples and relations. Example: lexwalk concept fork.n.01"""
    return shown(lw.concept(text_argument(word), **options))
