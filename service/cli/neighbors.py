"""The commands for a word's nearest words."""

from pathlib import Path
from typing import Annotated, Any

import typer

from lexwalk.errors import InputError
from lexwalk.layout import aligned
from lexwalk.progress import say
from lexwalk.relatedness.measures import Measure
from lexwalk.service.cli.app import Output, command
from lexwalk.service.cli.files import TextReader, by_line
from lexwalk.service.cli.options import (
    Params,
    parse_params,
    text_argument,
)
from lexwalk.service.client import Lexwalk
from lexwalk.service.client.neighbors import SYNONYM_SCORE, Synonyms
from lexwalk.service.tables.out import output_format, protect_inputs, write_table

_FILE = "FILE"


@command(Lexwalk.neighbors, word=None, k="The most words to give.", language="Answer in this added language.")
def neighbors(
    lw: Lexwalk,
    reader: TextReader,
    words: Annotated[list[str] | None, typer.Argument(help="A word, or several to take together.")] = None,
    measure: Annotated[
        str | None, typer.Option("--measure", "-m", help="related (default) or similar. With --vocabulary, others too.")
    ] = None,
    params: Params = None,
    min_score: Annotated[
        float | None, typer.Option(help=f"The least score. Default: 0, and {SYNONYM_SCORE} with --synonyms.")
    ] = None,
    vocabulary: Annotated[str | None, typer.Option(metavar=_FILE, help="Keep to the words of this file.")] = None,
    synonyms: Annotated[
        str | None, typer.Option(metavar=_FILE, help="Write a Solr synonyms file for the words of this file.")
    ] = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="Write to this file.")] = None,
    **arguments: Any,
) -> Output | None:
    """List the words closest to a word, or write a Solr synonyms file. Example: lexwalk neighbors violin --pos n"""
    if bool(words) == bool(synonyms):
        raise InputError("Give either a word, as in `lexwalk neighbors violin`, or --synonyms with a file of words.")
    if synonyms and (params or measure not in (None, "similar")):
        raise InputError("Synonyms are always ranked by similar. Leave out --measure and --param.")
    if not synonyms and (measure or params):
        arguments["measure"] = Measure(measure or "related", **parse_params(params))
    if min_score is not None:
        arguments["min_score"] = min_score
    if synonyms and arguments.pop("language") != "en":
        raise InputError("Synonyms are in the language of their word. Leave out --language, and write cane@it.")
    if synonyms and arguments.pop("unfiltered"):
        raise InputError("Synonyms are always filtered. For looser words, use `neighbors WORD --measure similar`.")
    protect_inputs(output, synonyms, vocabulary)
    if not synonyms:
        output_format(output)
    names = [name for name in (synonyms, vocabulary) if name]
    files = {name: reader.read(name) for name in dict.fromkeys(names)}
    typed = list(map(text_argument, words or ()))
    arguments["vocabulary"] = files[vocabulary].items if vocabulary else None
    with by_line(*(files[name] for name in names), typed=len(typed)) as report:
        if synonyms:
            return _synonyms(lw.synonyms(files[synonyms].items, **arguments, report=report), output)
        found = lw.neighbors(typed if len(typed) > 1 else typed[0], **arguments, report=report)
    if not found:
        say("No word is close enough.")
    rows = [(each.word, each.score) for each in found]
    if output:
        write_table(output, ["word", "score"], rows)
        return None
    return Output(found, aligned(rows))


def _synonyms(found: Synonyms, output: Path | None) -> Output | None:
    if output:
        found.save(output)
    say(f"Found synonyms for {len(found.words):,} of the words.")
    return None if output else Output(found.words, str(found).removesuffix("\n"))
