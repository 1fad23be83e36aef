"""One edit of the database: one transaction, and more if it is large."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from lexwalk.errors import DatabaseError
from lexwalk.garbage import no_collections
from lexwalk.loader.edits.claim_files import heading_of, load_claims, save_claims
from lexwalk.loader.edits.journal import Journal
from lexwalk.loader.server.generations import CLAIMS, JOURNAL
from lexwalk.queries.changes import GraphChanges
from lexwalk.queries.runner import LONGEST_EDIT, Runner, Transaction

_QUICKLY_READ = 2**22
"""In bytes. A larger copy of the claims would slow down a write that has no need of it."""


class Edit:
    def __init__(self, runner: Runner, folder: Path | None) -> None:
        """`folder` is the managed database's. Without one, even a large edit is one transaction."""
        self._runner, self._journal = runner, folder and Journal(folder / JOURNAL, runner)
        self._copy_of_claims = folder and folder / CLAIMS
        self.commits = 0

    @contextmanager
    def transaction(self) -> Iterator[Transaction]:
        with no_collections(), self._runner.transaction(LONGEST_EDIT) as transaction:
            transaction.may_postpone = bool(self._journal)
            with suppress(OSError, ValueError):
                if self._copy_of_claims and heading_of(self._copy_of_claims) == self._runner.bookmark():
                    transaction.claims = load_claims(self._copy_of_claims)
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

    def keep_claims(self, transaction: Transaction, bookmark: str) -> None:
        """Spare the next edit a scan. No one else may have written up to this bookmark."""
        if self._copy_of_claims and transaction.claims is not None:
            save_claims(self._copy_of_claims, bookmark, transaction.claims)


def carry_claims(folder: Path, earlier: str, bookmark: str, changes: GraphChanges) -> None:
    """Let the copy of the claims stand for a later bookmark, unless the nodes that changed had part in one."""
    with suppress(OSError, ValueError):
        if heading_of(copy := folder / CLAIMS) == earlier and copy.stat().st_size <= _QUICKLY_READ:
            claims, of_nodes = load_claims(copy), (each for label, each in changes.items() if isinstance(label, str))
            touched = {name for each in of_nodes for (name,) in (*each.created, *each.deleted)}
            if all(touched.isdisjoint(element.names) for element in claims):
                save_claims(copy, bookmark, claims)
