"""The client as requests use it, with the calls that only HTTP has. No request starts Neo4j or sets anything up."""

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lexwalk.errors import DatabaseError, InputError, SnapshotError
from lexwalk.relatedness.batch import Report
from lexwalk.relatedness.measures import MEASURES, Measure
from lexwalk.relatedness.search.classifier import Classification
from lexwalk.relatedness.search.index import Hit, TextIndex
from lexwalk.relatedness.search.static_table import open_table
from lexwalk.relatedness.sentences.alignment import Alignment
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.service.client import Lexwalk
from lexwalk.service.client.store import Store
from lexwalk.service.http.answers import Offer
from lexwalk.service.http.completion import Completer
from lexwalk.service.http.limits import limits_of
from lexwalk.service.http.served_index import ServedIndex
from lexwalk.settings import Settings

if TYPE_CHECKING:
    from lexwalk.queries.runner import Runner

_RANKED = inspect.signature(TextIndex.rank).parameters["k"].default


class _Follower(Store):
    """A store whose `snapshot` never exports, so that no score waits for the database."""

    _last: Snapshot | None = None

    def snapshot(self) -> Snapshot:
        """The newest export. While the folder is being replaced, or is damaged, the one before it."""
        try:
            self._last = (self._folder.unchanged() or self._folder.open()).snapshot
        except SnapshotError:
            if not self._last:
                raise
        return self._last

    def follow_edits(self) -> None:
        """Export if the managed graph has changed. Any other client does so as it scores, and waits for it."""
        if self._is_managed and self._publisher.open():  # A home that has gone is not set up again.
            super().snapshot()

    def runner(self) -> "Runner":
        if not self._is_managed or self.database.connected():
            return self.database.connected() or self.database.connect()
        self._check_running()  # at once, whoever holds the lock
        with self.locked() as database:
            self._check_running()
            return database.connect()

    def _check_running(self) -> None:
        if not self.managed.server().process():
            raise DatabaseError("Paths need Neo4j, which is stopped. Start it with `lexwalk db start`.")


class ServiceClient(Lexwalk):
    _store: _Follower
    _served: ServedIndex | None = None

    def __init__(self, settings: Settings) -> None:
        self.settings, self._store = settings, _Follower(settings)

    @property
    def has_database(self) -> bool:
        return self._store.has_database

    def hold_index(self, path: Path) -> None:
        self._served = ServedIndex(self.load_index, path)

    def rank(
        self,
        query: str,
        texts: list[Any] | None = None,
        k: int = _RANKED,
        measure: str | Measure = "search",
        min_score: float | None = None,
        *,
        report: Report | None = None,
    ) -> list[Hit]:
        """The texts that best match a query, best first. Without `texts`, those of the service's own index."""
        return self._index_of(texts, measure, report).rank(query, k, min_score=min_score)

    def rank_many(
        self,
        queries: list[Any],
        texts: list[Any] | None = None,
        k: int = _RANKED,
        measure: str | Measure = "search",
        min_score: float | None = None,
        *,
        report: Report | None = None,
    ) -> list[list[Hit]]:
        """The hits of each query, as /rank gives them."""
        return self._index_of(texts, measure, report).rank_many(queries, k, min_score=min_score)

    def explain_hit(
        self, query: str, id: str | int, texts: list[Any] | None = None, measure: str | Measure = "search"
    ) -> Alignment:
        """The score of the hit with this id, word by word."""
        return self._index_of(texts, measure, lambda _: None).explain(query, id)

    def classify(
        self,
        texts: list[Any],
        examples: list[Any] | None = None,
        labels: list[Any] | None = None,
        measure: str | Measure = "search",
        *,
        report: Report | None = None,
    ) -> list[Classification]:
        """A label for each text, from `examples` and their `labels`, or from the labels' names given as `examples`.

        Without `examples`, it uses the service's own index.
        """
        if examples is not None:
            return self.index(examples, measure, labels=labels, report=lambda _: None).classify(texts, report=report)
        if labels is not None or not self._served:
            raise InputError("Send `examples`: a text for each of `labels`, or else the labels' names.")
        return self._index_of(None, measure, None).classify(texts, report=report)

    def _index_of(self, texts: list[Any] | None, measure: str | Measure, report: Report | None) -> TextIndex:
        if texts is not None:
            return self.index(texts, measure, report=report)
        if not self._served:
            raise InputError("This service holds no index. Send `texts`, or start it with `serve --index FILE`.")
        index = self._served.current()
        if Measure.of(measure, "search") not in (Measure("search"), index.measure):
            raise InputError(f"The service's index ranks by {index.measure}. Leave out `measure`, or send `texts`.")
        return index

    def complete(self, prefix: str, k: int = 10) -> list[str]:
        """The words that start with a prefix, most common first."""
        return self.snapshot.view(Completer).complete(prefix, k)

    def measures(self) -> list[Offer]:
        """The measures, with the parameters that a request may set and the limits on its size."""
        offers = []
        for name, entry in MEASURES.items():
            parameters = {key: default for key, default in entry.defaults().items() if key not in entry.private}
            offers.append(Offer(name, entry.kind, entry.range, entry.summary, parameters, limits_of(name)))
        return offers

    def scales(self) -> dict[str, list[str]]:
        """The fuzzy categories and their classes."""
        from lexwalk.relatedness.fuzzy.scales import Scales

        scales = self.snapshot.view(Scales)
        return {category: scales.classes(category) for category in scales.categories}

    def follow_edits(self) -> None:
        self._store.follow_edits()

    def ping(self) -> None:
        """Raises DatabaseError unless Neo4j answers."""
        self._store.runner().bookmark()

    def warm_ups(self) -> list[Callable[[], Any]]:
        """Work that builds the indexes and loads the kernels that the default measures and the page use."""
        names = self.snapshot.graph.nodes["Synset"]["name"]
        a, b = names[0], names[len(names) // 2]
        return [
            lambda: self.score(a, b),
            lambda: self.snapshot.view(Completer),
            lambda: self.align("The oven is very hot.", "The stove is not warm."),
            lambda: self.verdict("Take 5 mg of the drug.", "Take 5 g of the medicine."),
            lambda: open_table(self.snapshot.folder) and self.rank("a hot oven", ["The oven is not hot."]),
            lambda: self._served and self.rank("a hot oven"),
            lambda: self.neighbors(a),
            lambda: self.explain(a, b),
            lambda: self.paths(a, b),
        ]
