"""An array that can be appended to."""

import numpy as np


class Growing:
    """It keeps spare room, so that an append seldom copies. It starts from any array, even a memory-mapped one."""

    def __init__(self, rows: np.ndarray) -> None:
        self._room = rows
        self.rows = rows.view()
        """Read-only whatever it started from, so that a kernel is compiled once."""
        self.rows.setflags(write=False)

    def __len__(self) -> int:
        return len(self.rows)

    def extend(self, more: np.ndarray | list[int] | list[tuple[int, int]]) -> None:
        if not len(more):
            return
        used, size = len(self), len(self) + len(more)
        if size > len(self._room):
            self._room = np.empty((size + size // 4, *self.rows.shape[1:]), self.rows.dtype)
            self._room[:used] = self.rows
        self._room[used:size] = more
        self.rows = self._room[:size]
        self.rows.setflags(write=False)
