"""An index of texts that lives in an application: it is searched, changed, saved and pickled."""

import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Protocol, Self, TypeVar

from scipy import sparse

from lexwalk.checks import file_path, number, whole
from lexwalk.errors import InputError, LimitError
from lexwalk.progress import say
from lexwalk.relatedness.batch import Notice, Report, is_missing
from lexwalk.relatedness.measures import Measure
from lexwalk.relatedness.reading.reader import LONGEST_TEXT
from lexwalk.relatedness.search import index_file
from lexwalk.relatedness.search.align_ranker import AlignRanker
from lexwalk.relatedness.search.aligned import AlignedTexts, Duplicate
from lexwalk.relatedness.search.classifier import Classification, Classifier
from lexwalk.relatedness.search.matrix import as_list
from lexwalk.relatedness.search.ranker import Ranker
from lexwalk.relatedness.search.rows import Id, Rows
from lexwalk.relatedness.search.search_ranker import SearchRanker
from lexwalk.relatedness.search.words import words_of
from lexwalk.relatedness.sentences.align import Align
from lexwalk.relatedness.sentences.alignment import Alignment
from lexwalk.relatedness.snapshot import columns
from lexwalk.relatedness.snapshot.columns import Columns
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.settings import PathLike

T = TypeVar("T")


@dataclass(frozen=True)
class Hit:
    position: int
    """In the index's texts, from 0."""
    text: str
    score: float
    id: Id
    start: int
    end: int
    """Of the passage that matched, which is all of a short text."""

    @property
    def passage(self) -> str:
        return self.text[self.start : self.end]


class Source(Protocol):
    """What an index needs of its client. It pickles."""

    def snapshot(self) -> Snapshot: ...

    def scorer(self, measure: Measure, snapshot: Snapshot) -> Any: ...

    def reporting(self, report: Report | None) -> Any:
        """A context that gives the caller's `report`, or the default one."""


class TextIndex:
    """Made by `Lexwalk.index` or `Lexwalk.load_index`. It follows its client's graph, and threads can share it."""

    def __init__(self, source: Source, measure: Measure, stored: Columns | None = None) -> None:
        self.measure, self._source, self._lock = measure, source, threading.RLock()
        self._kind: type[Ranker] = SearchRanker if measure.kind == "search" else AlignRanker
        self._rows, self._stored = Rows(stored or {"texts": []}), stored
        self._scorer: Any = None
        self._ranker: Ranker | None = None
        self._made: dict[Any, Any] = {}

    @classmethod
    def load(cls, source: Source, path: PathLike) -> Self:
        with index_file.opened(file_path(path)) as (measure, stored):
            loaded = cls(source, measure, stored)
            loaded._current()
        return loaded

    def save(self, path: PathLike) -> None:
        """Write one file, which holds the texts too."""
        content = columns.encode(self._columns())
        try:
            columns.write(file_path(path), content)
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or error
            raise InputError(f"Cannot write {path}: {cause}. Check its folder and the free space.") from error

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (self._source, self.measure, b"".join(columns.encode(self._columns())))

    def __len__(self) -> int:
        return len(self._rows)

    def __repr__(self) -> str:
        return f"<TextIndex of {len(self):,} texts under {self.measure}>"

    @property
    def texts(self) -> list[str | None]:
        """By position, as are `ids` and `labels`. To change them, use `add` and `remove`."""
        return self._derived(_texts)

    @property
    def ids(self) -> list[Id]:
        return self._derived(_ids)

    @property
    def labels(self) -> list[Any]:
        return self._derived(_labels)

    @property
    def scorer(self) -> Any:
        """The measure, bound to the current snapshot."""
        with self._lock:
            self._current()
            return self._scorer

    def add(
        self,
        texts: Iterable[Any],
        *,
        ids: Iterable[Id] | None = None,
        labels: Iterable[Any] | None = None,
        report: Report | None = None,
    ) -> Self:
        """Append texts. Without `ids`, they are numbered on.

        One with the id of an earlier text replaces it, and without `labels` keeps its label.
        """
        listed, notices = as_list(texts, "texts"), list[Notice]()
        with self._lock:
            ranker, first = self._current(), len(self._rows.texts)
            replaced = self._rows.add(listed, ids, labels)
            with self._changing(ranker, replaced):
                ranker.add(listed, first, notices.append)
        with self._source.reporting(report) as tell:
            for notice in notices:
                tell(notice)
        return self

    def remove(self, ids: Iterable[Id]) -> Self:
        """Remove the texts with these ids, or none if one is unknown. Later texts keep their ids, and move up."""
        with self._lock:
            ranker = self._current()
            rows = sorted(set(map(self._rows.row, as_list(ids, "ids"))))
            with self._changing(ranker, rows):
                self._rows.remove(rows)
        return self

    def own_ids(self, written: Iterable[str]) -> list[Id]:
        """Ids that came as text, as the index holds them: "7" becomes 7 if that is the one that it has."""
        with self._lock:
            return list(map(self._rows.own_id, as_list(written, "ids")))

    def rank(self, query: str, k: int = 10, *, min_score: float | None = None) -> list[Hit]:
        """The `k` texts that best match a query, best first. A query with no words gets none."""
        k, least = whole("k", k), 0 if min_score is None else number("min_score", min_score, 0, 1)
        if not _has_words(query):
            return []
        with self._lock:
            found, rows = self._current().rank(query, k), self._rows
            return [
                Hit(rows.position(row), str(rows.texts[row]), score, rows.ids[row], start, end)
                for row, score, start, end in found
                if score >= least
            ]

    def rank_many(self, queries: Iterable[Any], k: int = 10, *, min_score: float | None = None) -> list[list[Hit]]:
        """The hits of each query, as `rank` gives them."""
        return [self.rank(query, k, min_score=min_score) for query in as_list(queries, "queries")]

    def explain(self, query: str, id: Id) -> Alignment:
        """The score of the text with this id, word by word."""
        if not _has_words(query):
            raise InputError(f"The query {query!r:.80} has no words, so it has no hits to explain.")
        with self._lock:
            return self._current().explain(query, self._rows.row(id))

    def classify(self, texts: Iterable[Any], *, report: Report | None = None) -> list[Classification]:
        """A label for each text, learned from the index's labelled texts. With no labels, its texts are the names."""
        listed = as_list(texts, "texts")
        with self._source.reporting(report) as tell:
            return self.classifier.classify(listed, tell)

    @property
    def classifier(self) -> Classifier:
        """Fitted on first use, and again after the texts or the graph change."""
        return self._derived(_classifier)

    def near_pairs(self, min_score: float) -> sparse.csr_array:
        """The `align` scores of at least `min_score`, by position. The matrix is symmetric, with an empty diagonal."""
        return self._derived(_aligned).near_pairs(min_score)

    def dedupe(self, min_score: float | None = None) -> list[Duplicate]:
        """Group the texts that are `same`, or with `min_score`, those that score so much under `align`."""
        return self._derived(_aligned).dedupe(min_score)

    def _derived(self, make: Callable[[Self], T]) -> T:
        """`make(self)`, kept until the texts or the graph change."""
        with self._lock:
            self._current()
            if make not in self._made:
                self._made[make] = make(self)
            return self._made[make]

    def _current(self) -> Ranker:
        """The ranker on the client's snapshot. Its columns are made anew from the texts only if they no longer hold."""
        snapshot = self._source.snapshot()
        if self._ranker is not None and snapshot is self._scorer.snapshot:
            return self._ranker
        scorer = self._source.scorer(self.measure, snapshot)
        basis, stored = self._kind.basis(scorer), self._stored
        if self._ranker is not None and basis == self._kind.basis(self._scorer):
            stored = self._columns_of(self._ranker)
        rows = self._rows if self._rows.live.all() else Rows(self._rows.columns())
        if stored and index_file.is_current(stored, basis):
            ranker = self._kind(scorer, rows.texts, stored)
        else:
            if len(rows):
                say(
                    f"Renewing an index of {len(rows):,} texts, as the graph or lexwalk has changed. "
                    "Save it, or run `index --update`, to skip this next time."
                )
            ranker = self._kind(scorer, rows.texts)
            ranker.add(rows.texts, 0, lambda _: None)
        self._rows, self._scorer, self._ranker, self._stored, self._made = rows, scorer, ranker, None, {}
        return ranker

    @contextmanager
    def _changing(self, ranker: Ranker, removed: list[int]) -> Iterator[None]:
        """If the change is interrupted, the next call renews the ranker from the texts."""
        self._ranker, self._made = None, {}
        yield
        for row in removed:
            ranker.remove(row)
        if 2 * len(self._rows) >= len(self._rows.live):
            self._ranker = ranker
        else:  # Most rows are empty, so the next call starts from the live ones.
            self._stored = self._columns_of(ranker)

    def _columns(self) -> Columns:
        with self._lock:
            return self._columns_of(self._current())

    def _columns_of(self, ranker: Ranker) -> Columns:
        return {
            **index_file.heading(self.measure, self._kind.basis(self._scorer)),
            **self._rows.columns(),
            **ranker.columns(self._rows.live),
        }


def _texts(index: TextIndex) -> list[Any]:
    return index._rows.of_live(index._rows.texts)


def _ids(index: TextIndex) -> list[Any]:
    return index._rows.of_live(index._rows.ids)


def _labels(index: TextIndex) -> list[Any]:
    return index._rows.of_live(index._rows.labels)


def _classifier(index: TextIndex) -> Classifier:
    return Classifier(index.scorer, _texts(index), _labels(index))  # The caller may have sorted `index.texts`.


def _aligned(index: TextIndex) -> AlignedTexts:
    ranker = index._current()
    if isinstance(ranker, AlignRanker) and index.measure.name == "align":
        return ranker.whole()
    return AlignedTexts.build(Align(index.scorer.snapshot), _texts(index), lambda _: None)


def _has_words(query: Any) -> bool:
    if is_missing(query):
        return False
    if not isinstance(query, str):
        raise InputError(f"{query!r:.80} is not text. Give one query as a string, or several to `rank_many`.")
    if len(query) > LONGEST_TEXT:
        raise LimitError(f"A query has at most {LONGEST_TEXT:,} characters, not {len(query):,}. Give a part of it.")
    return bool(words_of(query))


def _unpickle(source: Source, measure: Measure, content: bytes) -> TextIndex:
    """It opens no snapshot yet, as a Dask scheduler unpickles it too."""
    return TextIndex(source, measure, columns.decode(content))
