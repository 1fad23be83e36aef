"""The `plot` group of commands. Each subject adds its own, with `@command(group=plot)`."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lexwalk.relatedness.plotting import picture_path, save_figure
from lexwalk.service.cli.app import Output, app
from lexwalk.service.tables.out import protect_inputs

if TYPE_CHECKING:
    from matplotlib.figure import Figure

plot = typer.Typer(no_args_is_help=True, rich_markup_mode=None)
app.add_typer(plot, name="plot", help="Draw a figure into a file. Example: lexwalk plot models wizard")

Picture = Annotated[Path, typer.Option("--output", "-o", help="The file to write: .png, .svg or .pdf.")]


def drawn(path: Path, draw: Callable[[], "Figure"], *inputs: str) -> Output:
    """Check the path, draw the figure and save it."""
    target = picture_path(path)
    protect_inputs(target, *inputs)
    save_figure(draw(), target)
    return Output({"file": str(target)}, str(target))
