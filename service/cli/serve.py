"""The command that runs the HTTP service."""

from pathlib import Path
from typing import Annotated

import typer

from lexwalk.service.cli.app import command
from lexwalk.service.client import Lexwalk


@command()
def serve(
    lw: Lexwalk,
    host: Annotated[str, typer.Option(help="The address to listen on. Any but loopback needs a token.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes a free one.")] = 8000,
    token: Annotated[
        str | None,
        typer.Option(envvar="LEXWALK_TOKEN", help="What callers must send. The variable keeps it out of `ps`."),
    ] = None,
    allow_host: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A name to answer to, such as a proxy's. Repeat it for more."),
    ] = None,
    index: Annotated[
        Path | None,
        typer.Option(exists=True, dir_okay=False, help="A file that `index` wrote, for requests that send no texts."),
    ] = None,
) -> None:
    """Run the JSON API and the web page. Example: lexwalk serve --port 8000"""
    from lexwalk.service.http import server

    server.serve(lw, host, port, token, allow_host or (), index)
