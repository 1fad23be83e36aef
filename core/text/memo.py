"""A cache for what is asked of every token."""

from collections.abc import Callable
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")

_MOST = 100_000


class Memo(dict[K, V]):
    """`memo[key]` is `compute(key)`, computed once. It empties when it is full, and threads can share it.

    A hit in `lru_cache` also reorders its list, which is slow once the words outgrow the processor's cache.

    >>> lengths = Memo(len)
    >>> lengths["cat"], lengths
    (3, {'cat': 3})
    """

    def __init__(self, compute: Callable[[K], V]) -> None:
        self._compute = compute

    def __missing__(self, key: K) -> V:
        if len(self) >= _MOST:
            self.clear()
        value = self[key] = self._compute(key)
        return value
