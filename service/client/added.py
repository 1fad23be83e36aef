"""What `add` did, or would do."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from lexwalk.errors import InputError
from lexwalk.settings import PathLike

if TYPE_CHECKING:
    from lexwalk.loader.edits.additions import TiedConcept
    from lexwalk.loader.edits.claims import Claims


@dataclass(frozen=True)
class Changes:
    """Counts of nodes and edges."""

    new: int
    altered: int
    removed: int


@dataclass(frozen=True)
class Added:
    sources: tuple[str, ...]
    rows: int
    replaced: bool
    """Whether a source was there before."""
    changed: bool
    """Whether the graph changed, or in a dry run would change."""
    notes: tuple[str, ...]
    """Which senses were chosen for words that have several, and the like. Many of one kind are summed up."""
    all_notes: tuple[str, ...]
    unit: str
    """What `rows` counts, such as "row" or "concept"."""
    changes: Changes
    dry_run: bool
    ties: "list[TiedConcept]" = field(repr=False)
    """A vocabulary's ties to WordNet, each with its `id`, `term`, `tie` and `sense`."""
    review: list[dict[str, str]] = field(repr=False)
    """The concepts whose tie is unsure. Fill in `sense`, and give the rows back to `add`."""

    def save_review(self, path: PathLike) -> None:
        """Write the review table, in the format of the path's suffix. It never replaces a file."""
        from lexwalk.service.tables.out import write_table

        check_unused(path)
        if self.review:
            write_table(Path(path), list(self.review[0]), (list(row.values()) for row in self.review))

    def __str__(self) -> str:
        if not (self.ties or self.review):
            return self._outcome()
        ties = Counter(each.tie for each in self.ties)
        tied = f"{ties['same']:,} the same as a synset, {ties['kind of']:,} a kind of one, {len(self.review):,} unsure"
        return f"{self._outcome()}\nTies to WordNet: {tied}."

    def _outcome(self) -> str:
        rows = f"{self.rows:,} {self.unit}{'s' * (self.rows != 1)}"
        source = f"the source {self.sources[0]!r}" if len(self.sources) == 1 else f"{len(self.sources):,} sources"
        if not self.changed:
            return (
                f"Nothing {'would change' if self.dry_run else 'changed'}: the graph already holds what {source} gave."
            )
        if self.unit == "decision" and not self.dry_run:
            return f"Applied {rows} to {source}."
        if not self.dry_run:
            return f"Replaced {source} with {rows}." if self.replaced else f"Added {rows} as {source}."
        action = f"replace {source} with {rows}" if self.replaced else f"add {rows} as {source}"
        action = f"apply {rows} to {source}" if self.unit == "decision" else action
        counts = f"{self.changes.new:,} new, {self.changes.altered:,} altered and {self.changes.removed:,} removed"
        return f"This would {action}. Nodes and edges: {counts}. Nothing was written."


def count_changes(held: "Claims", wanted: "Claims", sources: Collection[str]) -> Changes:
    before = {
        element: own
        for element, layers in held.items()
        if (own := {source: values for source, values in layers.items() if source in sources})
    }
    after = {
        element: {source: values for source, values in layers.items() if source in sources}
        for element, layers in wanted.items()
    }
    kept = before.keys() & after.keys()
    return Changes(len(after) - len(kept), sum(before[each] != after[each] for each in kept), len(before) - len(kept))


def check_unused(path: PathLike) -> None:
    if Path(path).exists():
        raise InputError(
            f"{path} exists, and may hold decisions. Give another name for the review table, or delete it."
        )
