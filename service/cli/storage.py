"""The commands that load, export and look after the database."""

from pathlib import Path
from typing import Any

import typer

from lexwalk.service.cli.app import Output, app, command, shown
from lexwalk.service.client import Lexwalk

db = typer.Typer(no_args_is_help=True, help="Start, stop, dump and restore the database. Example: lexwalk db stop")
app.add_typer(db, name="db")


@command(
    Lexwalk.load,
    wordnet="2.1, 3.0, 3.1, a folder of WordNet files or a WN-LMF file.",
    replace="Back up and replace the present graph. Added terms are carried over.",
)
def load(lw: Lexwalk, **arguments: Any) -> Output:
    """Load a wordnet into the database, and export it. Example: lexwalk load --wordnet 3.1"""
    return shown(lw.load(**arguments))


@command(Lexwalk.export, to="Also write a complete snapshot here, to use with --snapshot.")
def export(lw: Lexwalk, **arguments: Any) -> Output:
    """Make the snapshot anew from the database. Example: lexwalk export --to my-snapshot"""
    return shown(lw.export(**arguments))


@command()
def info(lw: Lexwalk) -> Output:
    """Show versions, counts and the snapshot's identity. Example: lexwalk info --json"""
    return shown(lw.info())


@command(Lexwalk.browse, open="Open the page in your browser.")
def browse(lw: Lexwalk, **arguments: Any) -> Output:
    """Open Neo4j Browser on the graph, and tell how to log in. Example: lexwalk browse"""
    return shown(lw.browse(**arguments))


@command(group=db)
def start(lw: Lexwalk) -> Output:
    """Start the managed Neo4j, and leave it up. Example: lexwalk db start"""
    return shown(lw.db.start())


@command(group=db)
def stop(lw: Lexwalk) -> Output:
    """Stop the managed Neo4j. Scoring does not need it. Example: lexwalk db stop"""
    return shown(lw.db.stop())


@command(group=db)
def status(lw: Lexwalk) -> Output:
    """Show whether the database runs, and how to reach it. Example: lexwalk db status"""
    return shown(lw.db.status())


@command(group=db)
def dump(lw: Lexwalk, file: Path) -> Output:
    """Write all that the database holds to a file. Example: lexwalk db dump graph.jsonl.gz"""
    path = lw.db.dump(file)
    return Output({"file": path}, f"Dumped to {path}")


@command(group=db)
def restore(lw: Lexwalk, file: Path) -> Output:
    """Back up the present graph, and put a dump in its place. Example: lexwalk db restore graph.jsonl.gz"""
    return shown(lw.db.restore(file))


@command(group=db)
def upgrade(lw: Lexwalk) -> Output:
    """Bring the graph in your own database to the present format. Example: lexwalk db upgrade"""
    return shown(lw.db.upgrade())
