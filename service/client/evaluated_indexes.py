"""How `evaluate` judges `classify` on labelled texts, and `rank` on queries."""

import os
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from lexwalk.errors import InputError
from lexwalk.progress import say
from lexwalk.relatedness.batch import Report
from lexwalk.relatedness.evaluation import routing
from lexwalk.relatedness.evaluation.bootstrap import Bootstrap
from lexwalk.relatedness.evaluation.results import Comparison
from lexwalk.relatedness.measures import Measure
from lexwalk.relatedness.search.index_file import is_index
from lexwalk.service.client.evaluated_measures import by_line, distinct
from lexwalk.service.client.search import SearchCalls
from lexwalk.service.tables import TableOptions
from lexwalk.service.tables.routing import Keyed, Labelled, Queries, read_collection, read_examples, spelt_alike


@dataclass(frozen=True)
class IndexTask:
    """Labelled texts with their examples, or queries with the texts that they search."""

    name: str
    asked: Labelled | Queries
    indexed: Keyed

    @classmethod
    def read(
        cls,
        asked: Labelled | Queries,
        file: Any,
        given: Any,
        label_column: str | int | None,
        options: TableOptions,
        report: Report | None,
    ) -> "IndexTask":
        """`given` is what the caller named to be indexed. Failing that, it is looked for beside the `file`."""
        if isinstance(given, str | os.PathLike) and is_index(Path(given)):
            raise InputError(f"{given} is a saved index. Give the table that it was built from.")
        if isinstance(asked, Labelled):
            if (given := _beside(file, "examples") if given is None else given) is None:
                say(f"{asked.name} is classified by the labels' names alone. Give examples with --examples.")
                given, label_column = {"label": list(dict.fromkeys(asked.keys))}, None
            indexed: Keyed = read_examples(given, None, label_column, options, report)
            asked = replace(asked, keys=spelt_alike(asked.keys, indexed.keys))
            wanted, what = set(asked.keys), "labels"
        else:
            if (given := _beside(file, "texts") if given is None else given) is None:
                raise InputError(f"{asked.name} holds queries. Name the file of the texts to search with --texts.")
            indexed = read_collection(given, options, report)
            wanted, what = set().union(*asked.keys), "relevant ids"
        if wanted.isdisjoint(indexed.keys):
            raise InputError(f"{indexed.name} has none of the {what} of {asked.name}. Check that they belong together.")
        return cls(asked.name, asked, indexed)

    def judge(
        self, lw: SearchCalls, measures: list[Measure], bootstrap: Bootstrap, report: Report | None
    ) -> Comparison:
        measures = measures or [Measure("search")]
        found = dict(zip(distinct(map(str, measures)), (self._run(lw, each, report) for each in measures), strict=True))
        if isinstance(self.asked, Labelled):
            return routing.judge_labels(self.name, found, self.asked.keys, set(self.indexed.keys), bootstrap)
        return routing.judge_rankings(self.name, found, self.asked.keys, bootstrap)

    def _run(self, lw: SearchCalls, measure: Measure, report: Report | None) -> list[Any]:
        keys = {"labels" if isinstance(self.asked, Labelled) else "ids": self.indexed.keys}
        with by_line(self.indexed, str(measure), report) as tell:
            index = lw.index(self.indexed.texts, measure, **keys, report=tell)
        if isinstance(self.asked, Queries):
            return [[hit.id for hit in hits] for hits in index.rank_many(self.asked.texts, routing.DEPTH)]
        with by_line(self.asked, str(measure), report) as tell:
            return index.classify(self.asked.texts, report=tell)


def _beside(file: Any, ending: str) -> Path | None:
    """For faq-dev.tsv, the file faq-ENDING.tsv, if there is one."""
    if not isinstance(file, str | os.PathLike) or str(file) == "-":
        return None
    path = Path(file)
    other = path.with_name(f"{path.stem.rsplit('-', 1)[0]}-{ending}{path.suffix}")
    if other == path or not other.is_file():
        return None
    say(f"Taking the {ending} for {path.name} from {other}.")
    return other
