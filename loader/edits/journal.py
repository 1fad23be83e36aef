"""Writes an edit that is too large for one transaction, which Neo4j holds in memory, in many.

The journal is a file of what the edit's sources are to claim. While it exists, the edit is unfinished: nothing is
exported, and the next command that uses the database finishes it. So an edit is still whole or absent.
"""

from pathlib import Path
from typing import Any

import orjson

from lexwalk.files import replacing
from lexwalk.loader.edits.claims import Element, LargeEdit, read_claims, replace_claims
from lexwalk.queries.runner import LONGEST_EDIT, Runner
from lexwalk.schema import EdgeKind


class Journal:
    def __init__(self, path: Path, runner: Runner) -> None:
        self._path, self._runner = path, runner
        self.commits = 0

    def begin(self, edit: LargeEdit) -> None:
        with replacing(self._path) as staged, staged.open("wb") as file:
            file.write(_line(list(edit.sources)))
            file.writelines(_line([kind, names, layers]) for (kind, names), layers in edit.wanted.items())

    def write(self, edit: LargeEdit) -> None:
        edit.write(self._commit)
        self._path.unlink()

    def finish(self) -> None:
        """Write what an interrupted edit had left."""
        with self._path.open("rb") as file:
            sources = orjson.loads(next(file))
            wanted = {
                Element(kind if isinstance(kind, str) else EdgeKind(*kind), tuple(names)): layers
                for kind, names, layers in map(orjson.loads, file)
            }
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


def _line(value: Any) -> bytes:
    return orjson.dumps(value, default=list, option=orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_APPEND_NEWLINE)
