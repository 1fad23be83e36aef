"""Checks of the numbers and paths that callers pass in."""

import math
import os
from numbers import Integral, Real
from pathlib import Path
from typing import Any

from lexwalk.errors import InputError


def number(name: str, value: Any, least: float = 0, most: float = math.inf, *, strictly: bool = False) -> float:
    """A finite number within the bounds, which `strictly` excludes."""
    if isinstance(value, Real) and not isinstance(value, bool) and math.isfinite(found := float(value)):  # noqa: SIM102
        if least < found < most or (not strictly and found in (least, most)):
            return found
    lower = f"above {least:g}" if strictly else f"at least {least:g}"
    upper = "" if most == math.inf else f" and {'below' if strictly else 'at most'} {most:g}"
    raise InputError(f"{name} must be a number {lower}{upper}, not {value!r:.80}.")


def whole(name: str, value: Any, least: int = 1, most: float = math.inf) -> int:
    """An integer within the bounds, which are included. True and 3.0 are refused."""
    if isinstance(value, Integral) and not isinstance(value, bool) and least <= int(value) <= most:
        return int(value)
    bounds = f", at least {least}" if most == math.inf else f" from {least} to {most:,}"
    raise InputError(f"{name} must be a whole number{bounds}, not {value!r:.80}.")


def file_path(given: Any) -> Path:
    """The absolute path of a file or folder, with `~` expanded."""
    if not isinstance(given, str | os.PathLike) or not given:
        raise InputError(f"Give a path, not {given!r:.80}.")
    return Path(given).expanduser().absolute()
