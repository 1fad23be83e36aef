"""Writes an edit that is too large for one transaction, which Neo4j holds in memory, in many.

The journal is a file of what the edit's sources are to claim. While it exists, the edit is unfinished: nothing is
exported, and the next command that uses the database finishes it. So an edit is still whole or absent.
"""

from pathlib import Path
from typing import Any

from lexwalk.loader.edits.claim_files import heading_of, load_claims, save_claims
from lexwalk.loader.edits.claims import LargeEdit, read_claims, replace_claims
from lexwalk.queries.runner import LONGEST_EDIT, Runner


class Journal:
    def __init__(self, path: Path, runner: Runner) -> None:
        self._path, self._runner = path, runner
        self.commits = 0

    def begin(self, edit: LargeEdit) -> None:
        save_claims(self._path, list(edit.sources), edit.wanted)

    def write(self, edit: LargeEdit) -> None:
        edit.write(self._commit)
        self._path.unlink()

    def finish(self) -> None:
        """Write what an interrupted edit had left."""
        sources, wanted = heading_of(self._path), load_claims(self._path)
        with self._runner.transaction(LONGEST_EDIT) as transaction:
            transaction.may_postpone = True
            replace_claims(transaction, read_claims(transaction), wanted, sources)
        if transaction.postponed:
            transaction.postponed.write(self._commit)
        self._path.unlink()

    def _commit(self, text: str, parameters: Any) -> list[Any]:
        with self._runner.transaction() as transaction:
            records = transaction.records(text, parameters)
        self.commits += transaction.has_written
        return records
