"""Files that appear whole or not at all."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

PARTIAL = ".partial-"


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a path to write to, with the name of `path`. It takes that file's place, and its mode, on success.

    It lies in a private folder beside `path`, because some writers replace the file that they are given.
    """
    folder = Path(tempfile.mkdtemp(prefix=PARTIAL, dir=path.parent))
    staged = folder / path.name
    try:
        if path.exists():
            staged.touch(0o600)
        yield staged
        with staged.open("rb+") as file:
            os.fsync(file.fileno())
        with suppress(FileNotFoundError):
            shutil.copymode(path, staged)
        staged.replace(path)
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def remove_partial(folder: Path) -> None:
    """Delete what killed writers left in a folder, or below it."""
    for leftover in list(folder.rglob(f"{PARTIAL}*")):
        if leftover.is_dir():
            shutil.rmtree(leftover, ignore_errors=True)
        else:
            leftover.unlink(missing_ok=True)
