"""Every error that lexwalk raises. Each message names the cause and the next step."""

from collections.abc import Callable
from functools import cached_property
from importlib import import_module
from types import ModuleType
from typing import Any


class LexwalkError(Exception):
    """The base of all lexwalk's errors."""


class InputError(LexwalkError, ValueError):
    """A bad argument, file or row."""


class UnknownWordError(InputError):
    """The graph lacks a word. Close spellings are searched for only when someone reads them."""

    def __init__(self, word: str, reason: str, suggest: Callable[[], list[str]] = list) -> None:
        super().__init__(reason)
        self.word, self.reason, self._suggest = word, reason, suggest

    @cached_property
    def suggestions(self) -> list[str]:
        return self._suggest()

    def __str__(self) -> str:
        return f"{self.reason} Did you mean {', '.join(self.suggestions)}?" if self.suggestions else self.reason

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.word, self.reason, self.suggestions.copy)


class NotApplicableError(InputError):
    """The measure has no value for this pair, such as a taxonomy measure across parts of speech."""


class LimitError(InputError):
    """The input is past a stated limit."""


class ConvergenceError(LexwalkError):
    """An exact walk did not reach its tolerance."""


class SnapshotError(LexwalkError):
    """A snapshot or a saved index is missing, damaged, of another format or of another graph."""


class DownloadError(LexwalkError):
    """A file could not be fetched, or failed its checksum."""


class DatabaseError(LexwalkError):
    """Neo4j could not be started or reached, or refused a query."""


class InvalidGraphError(LexwalkError):
    """The graph in Neo4j holds something that cannot be exported."""


class MissingExtraError(LexwalkError, ImportError):
    """An optional extra is not installed."""


def require(module: str, extra: str) -> ModuleType:
    """Import a module that comes with an optional extra."""
    try:
        return import_module(module)
    except ImportError as error:
        raise MissingExtraError(
            f'This needs the "{extra}" extra, for {module}. In a clone of lexwalk, run: pip install ".[{extra}]"'
        ) from error
