"""The index that `serve --index` holds. It follows its file, which is how it is changed."""

import threading
from collections.abc import Callable
from pathlib import Path

from lexwalk.errors import LexwalkError
from lexwalk.progress import say
from lexwalk.relatedness.search.index import TextIndex


class ServedIndex:
    def __init__(self, load: Callable[[Path], TextIndex], path: Path) -> None:
        self._load, self._path, self._lock = load, path, threading.Lock()
        self._stamp, self._index = self._current_stamp(), load(path)

    def current(self) -> TextIndex:
        """The newest that was saved. While the file is missing or damaged, the one before it."""
        with self._lock:
            if (stamp := self._current_stamp()) != self._stamp:
                self._stamp = stamp
                try:
                    self._index = self._load(self._path)
                except LexwalkError as error:
                    say(f"Still serving the earlier index. {error}")
            return self._index

    def _current_stamp(self) -> tuple[int, ...] | None:
        try:
            found = self._path.stat()
        except OSError:
            return None
        return found.st_ino, found.st_mtime_ns, found.st_size
