"""What `evaluate` returns. Every interval is a 95% one, and None where there are no resamples."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from lexwalk.layout import aligned
from lexwalk.relatedness.evaluation.bootstrap import Interval, estimate
from lexwalk.relatedness.evaluation.raters import Agreement


@dataclass(frozen=True)
class Result(ABC):
    """One measure on one file."""

    file: str
    measure: str

    @abstractmethod
    def cells(self) -> dict[str, str]:
        """Its figures as they are printed, by heading."""

    def __str__(self) -> str:
        return str(Comparison((self,)))


@dataclass(frozen=True)
class Evaluation(Result):
    """On rated pairs. A correlation is NaN if the scores do not vary."""

    spearman: float
    spearman_interval: Interval | None
    pearson: float
    pearson_interval: Interval | None
    coverage: float
    """`scored` over `pairs`, from 0 to 1."""
    scored: int
    pairs: int
    missing: str
    """What became of the unscored pairs."""
    raters: Agreement | None
    average_precision: float | None
    """None unless every rating is 0 or 1."""
    average_precision_interval: Interval | None

    def cells(self) -> dict[str, str]:
        cells = {
            "spearman": with_interval(self.spearman, self.spearman_interval),
            "pearson": with_interval(self.pearson, self.pearson_interval),
        }
        if self.average_precision is not None:
            cells["average precision"] = with_interval(self.average_precision, self.average_precision_interval)
        return cells | {"coverage": _share(self.scored, self.pairs)}


@dataclass(frozen=True)
class EntailmentEvaluation(Result):
    """Verdicts on pairs labelled entailment, contradiction or neutral. A share of no pairs is NaN."""

    accuracy: float
    accuracy_interval: Interval | None
    contradictions_entailed: float
    """The share of the contradictions that were called `same` or `says_more`."""
    entailments_found: float
    coverage: float
    scored: int
    pairs: int

    def cells(self) -> dict[str, str]:
        return {
            "accuracy": with_interval(self.accuracy, self.accuracy_interval),
            "contradictions entailed": with_interval(self.contradictions_entailed, None),
            "entailments found": with_interval(self.entailments_found, None),
            "coverage": _share(self.scored, self.pairs),
        }


@dataclass(frozen=True)
class SameEvaluation(Result):
    """The verdict `same` as a test for duplicates. The precision is NaN if no pair is `same`."""

    precision: float
    precision_interval: Interval | None
    recall: float
    recall_interval: Interval | None
    same: int
    """How many pairs got that verdict."""
    coverage: float
    scored: int
    pairs: int

    def cells(self) -> dict[str, str]:
        return {
            "precision": with_interval(self.precision, self.precision_interval),
            "recall": with_interval(self.recall, self.recall_interval),
            "same": str(self.same),
            "coverage": _share(self.scored, self.pairs),
        }


@dataclass(frozen=True)
class ParaphraseEvaluation(Result):
    """`accuracy` is the share of the texts whose paraphrase scores above all the others."""

    accuracy: float
    accuracy_interval: Interval | None
    coverage: float
    scored: int
    texts: int

    def cells(self) -> dict[str, str]:
        first = with_interval(self.accuracy, self.accuracy_interval)
        return {"paraphrase first": first, "coverage": _share(self.scored, self.texts)}


@dataclass(frozen=True)
class ClassificationEvaluation(Result):
    """`classify` on labelled texts. The figures but `refused` are over those whose label the examples have."""

    accuracy: float
    """Of `best`."""
    accuracy_interval: Interval | None
    calibration_error: float
    """The mean gap between confidence and accuracy."""
    kept: float
    """The share that got a `label`."""
    kept_accuracy: float
    refused: float
    """The share of the `outsiders` that got no `label`, and NaN if there are none."""
    outsiders: int
    """How many texts have a label that no example has."""
    coverage: float
    scored: int
    texts: int

    def cells(self) -> dict[str, str]:
        return {
            "accuracy": with_interval(self.accuracy, self.accuracy_interval),
            "calibration error": with_interval(self.calibration_error, None),
            "kept": with_interval(self.kept, None),
            "accuracy of kept": with_interval(self.kept_accuracy, None),
            **({"outsiders refused": f"{self.refused:.3f} of {self.outsiders}"} if self.outsiders else {}),
            "coverage": _share(self.scored, self.texts),
        }


@dataclass(frozen=True)
class RetrievalEvaluation(Result):
    """`rank` on queries with known relevant texts. The figures are means over the queries, on the first 10 hits."""

    ndcg: float
    ndcg_interval: Interval | None
    mrr: float
    recall: float
    coverage: float
    scored: int
    """How many queries had a hit."""
    queries: int

    def cells(self) -> dict[str, str]:
        return {
            "ndcg@10": with_interval(self.ndcg, self.ndcg_interval),
            "mrr@10": with_interval(self.mrr, None),
            "recall@10": with_interval(self.recall, None),
            "coverage": _share(self.scored, self.queries),
        }


@dataclass(frozen=True)
class SenseEvaluation(Result):
    """One way to choose senses, on one annotated corpus. `f1`, `precision` and `recall` are from 0 to 100."""

    f1: float
    f1_interval: Interval | None
    precision: float
    recall: float
    coverage: float
    """`answered` over `instances`, from 0 to 1."""
    answered: int
    instances: int

    def cells(self) -> dict[str, str]:
        return {
            "f1": with_interval(self.f1, self.f1_interval, 1),
            "precision": f"{self.precision:.1f}",
            "recall": f"{self.recall:.1f}",
            "coverage": _share(self.answered, self.instances),
        }


@dataclass(frozen=True)
class Difference:
    """The statistic of the `first` measure minus that of the `second`, with both on the same resamples."""

    file: str
    first: str
    second: str
    statistic: str
    value: float
    interval: Interval | None


@dataclass(frozen=True)
class Comparison:
    """A result for each file and measure. It iterates over them, and prints as a table."""

    results: tuple[Result, ...]
    differences: tuple[Difference, ...] = ()

    def __iter__(self) -> Iterator[Result]:
        return iter(self.results)

    def __len__(self) -> int:
        return len(self.results)

    def __getitem__(self, place: int) -> Result:
        return self.results[place]

    def __str__(self) -> str:
        tables: dict[tuple[str, ...], list[tuple[str, ...]]] = {}
        for each in self:
            cells = {"file": each.file, "measure": each.measure, **each.cells()}
            tables.setdefault(tuple(cells), []).append(tuple(cells.values()))
        tables["file", "difference", "in", "value"] = list(map(_difference_cells, self.differences))
        pairs = [each for each in self if isinstance(each, Evaluation)]
        raters = dict.fromkeys(f"{each.file}: {each.raters}" for each in pairs if each.raters)
        return "\n\n".join([*(aligned(rows, header) for header, rows in tables.items() if rows), *raters])


def leads(file: str, statistic: str, replicates: Mapping[str, np.ndarray]) -> tuple[Difference, ...]:
    """The lead of the first measure over each other one."""
    first, *others = replicates
    return tuple(
        Difference(file, first, other, statistic, *estimate(replicates[first] - replicates[other])) for other in others
    )


def coverage(scored: np.ndarray) -> tuple[float, int, int]:
    return float(scored.mean()), int(scored.sum()), len(scored)


def with_interval(value: float, interval: Interval | None, digits: int = 3) -> str:
    """
    >>> with_interval(0.8, (0.75, 0.8333))
    '0.800 [0.750, 0.833]'
    """
    if math.isnan(value):
        return "undefined"
    return f"{value:.{digits}f}" + (f" [{interval[0]:.{digits}f}, {interval[1]:.{digits}f}]" if interval else "")


def _difference_cells(lead: Difference) -> tuple[str, ...]:
    value = with_interval(lead.value, lead.interval, 1 if lead.statistic == "f1" else 3)
    return lead.file, f"{lead.first} - {lead.second}", lead.statistic, value


def _share(part: int, whole: int) -> str:
    # Rounded down, so that 100% means all.
    return f"{1000 * part // whole / 10:.1f}% ({part}/{whole})"
