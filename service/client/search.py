"""The client's calls on many words or texts at once, and how the client travels to other processes."""

import os
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from lexwalk.checks import number
from lexwalk.errors import SnapshotError
from lexwalk.relatedness.batch import Report
from lexwalk.relatedness.measures import Measure
from lexwalk.relatedness.search.matrix import as_list, check_fits, read_items, score_matrix
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.service.client.base import Base
from lexwalk.service.notices import reporting
from lexwalk.settings import PathLike

if TYPE_CHECKING:
    from lexwalk.relatedness.search.aligned import Duplicate
    from lexwalk.relatedness.search.index import TextIndex


class SearchCalls(Base):
    _sent: tuple[str, str] | None = None
    """In an unpickled client, the folder and the identity of the sender's snapshot."""

    def matrix(
        self,
        rows: Iterable[Any],
        columns: Iterable[Any] | None = None,
        measure: str | Measure = "related",
        *,
        report: Report | None = None,
    ) -> np.ndarray:
        """Each row against each column, or against each row. The measure says whether they are words or sentences.

        An unknown item gives a row or column of NaN. For `report`, the columns are numbered on from the rows.
        """
        first = as_list(rows, "words or texts")
        second = first if columns is None else as_list(columns, "words or texts")
        check_fits(first, second)
        scorer = self._scorer(measure)
        with reporting(report) as tell:
            down = across = read_items(scorer, first, tell)
        if columns is not None:
            with reporting(report, unit="column", first=-len(first)) as tell:
                across = read_items(scorer, second, tell, len(first))
        return score_matrix(scorer, down, across)

    def index(
        self,
        texts: Iterable[Any],
        measure: str | Measure = "search",
        *,
        ids: Iterable[str | int] | None = None,
        labels: Iterable[Any] | None = None,
        report: Report | None = None,
    ) -> "TextIndex":
        """Read texts once, to search them. One with no words never matches. The default ids count from 0."""
        from lexwalk.relatedness.search.index import TextIndex

        return TextIndex(IndexSource(self), Measure.of(measure, "search")).add(
            texts, ids=ids, labels=labels, report=report
        )

    def load_index(self, path: PathLike) -> "TextIndex":
        """Open what `save` wrote. If the graph or lexwalk has changed too much, it is renewed from its texts."""
        from lexwalk.relatedness.search.index import TextIndex

        return TextIndex.load(IndexSource(self), path)

    def dedupe(
        self, texts: Iterable[Any], min_score: float | None = None, *, report: Report | None = None
    ) -> "list[Duplicate]":
        """Each text's group and representative: `index(texts).dedupe(min_score)`."""
        least = None if min_score is None else number("min_score", min_score, 0, 1)  # before the slow part
        return self.index(texts, "align", report=report).dedupe(least)

    @property
    def snapshot(self) -> Snapshot:
        """The snapshot that scores come from. The first use sets it up."""
        snapshot = super().snapshot
        if self._sent and snapshot.identity != self._sent[1]:
            raise SnapshotError(
                f"The snapshot at {snapshot.folder} is {snapshot.identity}, and this work needs {self._sent[1]}. "
                "Copy the sender's with `lexwalk export --to DIR`, and set LEXWALK_SNAPSHOT=DIR here."
            )
        return snapshot

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickle holds the snapshot's place and identity, and nothing of the database."""
        sent = self._sent or (str(self.snapshot.folder), self.snapshot.identity)
        return _unpickle, (type(self), sent, os.environ.get("LEXWALK_SNAPSHOT"))


class IndexSource:
    """The client, as an index uses it."""

    reporting = staticmethod(reporting)

    def __init__(self, client: SearchCalls) -> None:
        self._client = client

    def snapshot(self) -> Snapshot:
        return self._client.snapshot

    def scorer(self, measure: Measure, snapshot: Snapshot) -> Any:
        from lexwalk.service.client.static_table import static_table

        if measure.kind == "search":
            static_table(snapshot, self._client.settings)
        return measure.scorer(snapshot)

    def __reduce__(self) -> tuple[Any, ...]:
        """Unlike a client's pickle, this one takes any graph, as an index renews itself."""
        return _unpickle_source, (type(self._client), str(self.snapshot().folder), os.environ.get("LEXWALK_SNAPSHOT"))


def _unpickle_source(kind: Any, folder: str, senders_setting: str | None) -> IndexSource:
    """Where the sender's snapshot is absent, the graph is the one that `Lexwalk()` opens."""
    folder = _receivers_folder(folder, senders_setting)
    return IndexSource(_shared_client(kind, folder, None) if Path(folder).is_dir() else kind())


def _unpickle(kind: Any, sent: tuple[str, str], senders_setting: str | None) -> SearchCalls:
    return _shared_client(kind, _receivers_folder(sent[0], senders_setting), sent)


def _receivers_folder(senders: str, senders_setting: str | None) -> str:
    """A setting that was merely inherited from the sender must not override the sender's own choice."""
    setting = os.environ.get("LEXWALK_SNAPSHOT")
    return setting if setting and setting != senders_setting else senders


@lru_cache(2)
def _shared_client(kind: Any, folder: str, sent: tuple[str, str] | None) -> SearchCalls:
    """A worker's tasks share one client. It opens nothing yet, as a scheduler unpickles it too."""
    client = kind(snapshot=folder)
    client._sent = sent
    return client
