"""How figures are made and saved. They never pass through pyplot, so they need no display and share no state."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from lexwalk.errors import InputError, require
from lexwalk.files import replacing

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def new_figure(width: float, height: float) -> "Figure":
    """An empty figure of this size in inches, which lays itself out."""
    return require("matplotlib.figure", "plot").Figure(figsize=(width, height), layout="constrained")


def literal(text: object) -> str:
    r"""A user's text for a title or label, where matplotlib would read dollar signs as mathematics.

    >>> print(literal("$5"))
    \$5
    """
    return str(text).replace("$", r"\$")


def picture_path(path: str | os.PathLike[str]) -> Path:
    """Check, before any slow work, that a figure can be saved there."""
    target = Path(path).expanduser()
    formats = require("matplotlib.backend_bases", "plot").FigureCanvasBase.get_supported_filetypes().keys() - {"pgf"}
    if target.suffix[1:].lower() not in formats or target.is_dir():
        raise InputError(f"{target} does not name a picture. End the file's name with .png, .svg or .pdf.")
    if not target.parent.is_dir():
        raise InputError(f"There is no folder {target.parent}. Make it, or save the picture elsewhere.")
    return target


def save_figure(figure: "Figure", path: str | os.PathLike[str], dpi: int = 150) -> Path:
    """Write a figure whole, in the format that the file's suffix names."""
    target = picture_path(path)
    with replacing(target) as staged:
        figure.savefig(staged, dpi=dpi)
    return target
