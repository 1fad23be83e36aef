"""The file that each source of terms came from, so that two files of one name do not replace each other's rows."""

import json
from collections.abc import Collection, Mapping
from pathlib import Path

from lexwalk.loader.edits.claims import Claims, is_learned
from lexwalk.queries.runner import Transaction, query
from lexwalk.schema import TAUGHT_SCORE, EdgeKind


class SourceFiles:
    def __init__(self, transaction: Transaction) -> None:
        self._transaction = transaction
        rows = transaction.run(query("internal/source_files"))
        self._files: dict[str, str] = json.loads(rows[0]["files"]) if rows else {}

    def source_of(self, file: Path) -> str | None:
        """The source that this very file gave under its own name."""
        sources = (source for source, path in self._files.items() if path == str(file))
        return next((source for source in sources if Path(source).name == file.name), None)

    def name(self, file: Path, words: Collection[str], held: Claims, earlier: str | None) -> str:
        """The file's name, unless another file with other words has taken that. Folders are then put before it.

        `earlier` is the source that is known to be an earlier version of the file, if any. One file can be both added
        and learned from, and the later of the two then has that in its name.
        """
        name = self._plain_name(file, words, held, earlier)
        marked = f"{name} (added)"
        return marked if _was_learned(name, held) or marked in self._files else name

    def learned_name(self, file: Path, held: Claims) -> str:
        """The same for `learn`. Two collections on one subject share most words, so only the same path replaces."""
        names = [each for name in _names(file) for each in (name, f"{name} (learned)")]
        if own := [name for name in names if self._files.get(name) == str(file) and _was_learned(name, held)]:
            return own[0]
        taken = {source for layers in held.values() for source in layers}
        for name in _names(file):
            is_this_file = self._files.get(name) == str(file)
            if (source := f"{name} (learned)" if is_this_file else name) not in taken:
                return source
        return f"{file} (learned)"

    def _plain_name(self, file: Path, words: Collection[str], held: Claims, earlier: str | None) -> str:
        if source := self.source_of(file):
            return source
        names = _names(file)
        free = (name for name in names if name not in self._files or name == earlier or _is_copy(words, name, held))
        return next(free, str(file))

    def remarks(self, source: str, file: Path) -> list[str]:
        """Notes for the user, if an earlier file had the same name."""
        if source in self._files:
            earlier = self._files[source]
            return [] if earlier == str(file) else [f"These rows take the place of those that came from {earlier}."]
        if source.removesuffix(" (added)") == file.name:
            return []
        return [
            f"The source {file.name!r} came from {self._files[file.name]}, and stays. "
            f"To take its rows out, run `lexwalk remove` with that name."
        ]

    def record(self, changes: Mapping[str, Path | None]) -> None:
        """None is for a source that has gone, or that came from no file."""
        files = {source: str(file) for source, file in {**self._files, **changes}.items() if file}
        if files != self._files:
            stored = json.dumps(files) if files else None
            with self._transaction.described({}):
                self._transaction.run(query("internal/set_source_files"), {"files": stored})


def _names(file: Path) -> list[str]:
    """The file's name, with more and more of its folders."""
    return [Path(*file.parts[-length:]).as_posix() for length in range(1, len(file.parts) + 1)]


def _was_learned(source: str, held: Claims) -> bool:
    own = [layers[source] for layers in held.values() if source in layers]
    return bool(own) and all(map(is_learned, own))


def _is_copy(words: Collection[str], source: str, held: Claims) -> bool:
    """Whether most of the source's words are among these, as they are in a file that was moved or corrected."""
    own = [element for element, layers in held.items() if source in layers]
    earlier = {names[0][:-2] for kind, names in own if isinstance(kind, EdgeKind) and kind.start == "TokenPOS"}
    earlier |= {names[0] for kind, names in own if kind == "ForeignWord"}
    earlier |= {name for kind, names in own if kind == TAUGHT_SCORE for name in names}
    return 2 * len(earlier.intersection(words)) > len(earlier)
