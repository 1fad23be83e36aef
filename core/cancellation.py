"""Lets a caller stop work that runs in another thread. Long loops call `check` between their steps."""

from contextvars import ContextVar
from threading import Event

from lexwalk.errors import LexwalkError


class CancelledError(LexwalkError):
    """Nobody waits for the result any more."""


class Cancellation(Event):
    """Set it to stop the work."""

    def check(self) -> None:
        if self.is_set():
            raise CancelledError("The work was stopped, as its caller has left. Ask again for the result.")


CANCELLATION = ContextVar("cancellation", default=Cancellation())  # noqa: B039
"""That of this thread's work. Get it before handing the work to other threads. The default is never set."""
