"""Makes the first calls of the default measures during a load, on the core that it leaves idle.

Kernels are compiled on a graph of three words while the wordnet is read. Indexes are built on a draft of the snapshot
while Neo4j imports it. Both are derived data, so whatever is left undone only makes a later call slower.
"""

import shutil
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from lexwalk.errors import LexwalkError
from lexwalk.files import PARTIAL
from lexwalk.graph import Graph, GraphBuilder
from lexwalk.other_process import in_other_process
from lexwalk.progress import stage_if_slow
from lexwalk.relatedness import batch
from lexwalk.relatedness.measures import Measure
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.schema import DEFINED_WITH, FORMAT, SENSE, USED_WITH, relation

_WORDS = ["dog", "cat", "animal"]
_PHRASE = "cat dog"
_SENTENCES = ["The dog did not eat 2 kg.", "A very old cat ate it."]
_ORIGIN = {"format": FORMAT}
_DRAFT = f"{PARTIAL}warm-up"


class WarmUp(ExitStack):
    """Use it within the home's lock. Leaving it ends its processes."""

    def __init__(self, home: Path) -> None:
        super().__init__()
        self._folder = home / _DRAFT
        self._waits: list[Callable[[], None]] = []
        self._draft: Snapshot | None = None

    def compile_kernels(self) -> None:
        self.callback(shutil.rmtree, self._folder, ignore_errors=True)
        self._start(Snapshot.write(_sample_graph(), self._folder, _ORIGIN))

    def build_indexes(self, graph: Graph) -> Graph:
        """Gives the same graph, which is now quicker to write as a snapshot."""
        self._draft = Snapshot.write(graph, self._folder, _ORIGIN)  # It keeps the indexes that need no graph.
        self._start(self._draft)
        return self._draft.graph

    def finish(self, snapshot: Snapshot) -> None:
        """Wait for the work, and give the indexes to the snapshot that the load made."""
        with stage_if_slow("Preparing the default measures"), suppress(OSError, LexwalkError):
            for wait in self._waits:
                wait()
            if self._draft:
                snapshot.take_indexes(self._draft)

    def _start(self, snapshot: Snapshot) -> None:
        self._waits.append(self.enter_context(in_other_process(make_first_calls, snapshot.folder)))


def remove_draft(home: Path) -> None:
    """Delete that of a load that was killed. Use it within the home's lock."""
    shutil.rmtree(home / _DRAFT, ignore_errors=True)


def make_first_calls(folder: Path) -> None:
    snapshot, notices = Snapshot(folder, writable=True), list[Any]()
    for name, items in (("related", [*_WORDS, _PHRASE]), ("similar", _WORDS), ("align", _SENTENCES)):
        scorer = Measure.of(name).scorer(snapshot)
        batch.score_one(scorer, items[0], items[1], notices.append)
        batch.score_pairs(scorer, [(first, second) for first in items for second in items], notices.append)


def _sample_graph() -> Graph:
    builder = GraphBuilder()
    builder.node("Lexicon", "sample")
    for word in _WORDS:
        builder.node("Synset", word, pos="n", lemmas=[word])
        builder.edge(SENSE, builder.word(word, "n"), word)
    for word in ("dog", "cat"):
        builder.edge(relation("HYPERNYM"), word, "animal")
        builder.edge(DEFINED_WITH, word, "animal#n")
    builder.edge(USED_WITH, "dog", "cat")
    return builder.build()
