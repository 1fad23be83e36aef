"""The commands that set the scores of pairs, and learn from the user's texts."""

from typing import Annotated, Any

import typer

from lexwalk.errors import InputError
from lexwalk.service.cli.app import Output, command, shown
from lexwalk.service.client import Lexwalk


@command(
    Lexwalk.teach,
    source="The source to list the lessons under. Default: the file's name, or A/B.",
    low="The rating of unrelated words.",
    high="The rating of words that mean the same.",
    dry_run="Say what would change, and write nothing.",
)
def teach(
    lw: Lexwalk,
    given: Annotated[
        list[str],
        typer.Argument(
            metavar="A B SCORE | FILE", help="Two words and their score, a table of ratings, or - for stdin."
        ),
    ],
    **arguments: Any,
) -> Output:
    """Set what a pair of words scores, or each pair in a file of ratings. `remove SOURCE` undoes it.

    Example: lexwalk teach cup coffee 0.1
    """
    from lexwalk.service.tables.ratings import as_number

    if len(given) == 1:
        return shown(lw.teach(given[0], **arguments))
    if len(given) != 3:
        raise typer.BadParameter("Give two words and a score, or one file. Put a phrase in quotes.")
    if (score := as_number(given[2])) is None or score != score:
        raise InputError(f"The score {given[2]!r:.80} is not a number. Give one from 0 to 1, after the two words.")
    return shown(lw.teach([(given[0], given[1], score)], **arguments))


@command(
    Lexwalk.learn,
    source="The source to list what is learned under. Default: the file's name.",
    column="The column of texts, by name or by position from 1.",
    dry_run="Say what would be learned, and write nothing.",
)
def learn(
    lw: Lexwalk,
    file: Annotated[str, typer.Argument(help="A table, a text file with one text on each line, or - for stdin.")],
    **arguments: Any,
) -> Output:
    """Learn the senses, terms and usage of your own texts. `remove SOURCE` undoes it.

    Example: lexwalk learn tickets.csv --dry-run
    """
    return shown(lw.learn(file, **arguments))
