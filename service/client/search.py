"""The client's calls on many words or texts at once, and how the client travels to other processes."""

import os
from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING, Any, cast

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
    from lexwalk.relatedness.search.index import Duplicate, TextIndex
    from lexwalk.relatedness.sentences.align import Align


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

    def index(self, texts: Iterable[Any], *, report: Report | None = None) -> "TextIndex":
        """Read texts once, for `rank`, `near_pairs`, `dedupe` and `save`. One with no words never matches."""
        from lexwalk.relatedness.search.index import TextIndex

        listed = as_list(texts, "texts")
        with reporting(report) as report:
            return TextIndex.build(cast("Align", self._scorer("align")), listed, report)

    def load_index(self, path: PathLike) -> "TextIndex":
        """Open what `save` wrote. One that was built on another snapshot is renewed from its texts."""
        from lexwalk.relatedness.search.index import TextIndex

        return TextIndex.load(cast("Align", self._scorer("align")), path)

    def dedupe(
        self, texts: Iterable[Any], min_score: float | None = None, *, report: Report | None = None
    ) -> "list[Duplicate]":
        """Each text's group and representative: `index(texts).dedupe(min_score)`."""
        least = None if min_score is None else number("min_score", min_score, 0, 1)  # before the slow part
        return self.index(texts, report=report).dedupe(least)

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


def _unpickle(kind: Any, sent: tuple[str, str], senders_setting: str | None) -> SearchCalls:
    # A setting that was merely inherited from the sender must not override the sender's own choice.
    setting = os.environ.get("LEXWALK_SNAPSHOT")
    return _shared_client(kind, setting if setting and setting != senders_setting else sent[0], sent)


@lru_cache(2)
def _shared_client(kind: Any, folder: str, sent: tuple[str, str]) -> SearchCalls:
    """A worker's tasks share one client. It opens nothing yet, as a scheduler unpickles it too."""
    client = kind(snapshot=folder)
    client._sent = sent
    return client
