"""One edit of the database: one transaction, and more if it is large."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lexwalk.errors import DatabaseError
from lexwalk.loader.edits.journal import Journal
from lexwalk.queries.runner import LONGEST_EDIT, Runner, Transaction


class Edit:
    def __init__(self, runner: Runner, journal: Path | None) -> None:
        """With no `journal`, even a large edit is one transaction."""
        self._runner, self._journal = runner, journal and Journal(journal, runner)
        self.commits = 0

    @contextmanager
    def transaction(self) -> Iterator[Transaction]:
        with _no_collections(), self._runner.transaction(LONGEST_EDIT) as transaction:
            transaction.may_postpone = bool(self._journal)
            yield transaction
            if self._journal and transaction.postponed:
                self._journal.begin(transaction.postponed)
        self.commits += transaction.has_written
        if self._journal and transaction.postponed:
            try:
                self._journal.write(transaction.postponed)
            except DatabaseError as error:
                raise DatabaseError(f"The edit is recorded, and the next command will finish it. {error}") from error
            self.commits += self._journal.commits


@contextmanager
def _no_collections() -> Iterator[None]:
    """A plan makes millions of small objects and no garbage, and searching them would double its time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
