"""What `evaluate` returns. Every interval is a 95% one, and None where there are no resamples."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from lexwalk.layout import aligned
from lexwalk.relatedness.evaluation.bootstrap import Interval
from lexwalk.relatedness.evaluation.raters import Agreement


@dataclass(frozen=True)
class Evaluation:
    """One measure on one file of rated pairs. A correlation is NaN if the scores do not vary."""

    file: str
    measure: str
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

    def __str__(self) -> str:
        return str(Comparison((self,)))


@dataclass(frozen=True)
class SenseEvaluation:
    """One way to choose senses, on one annotated corpus. `f1`, `precision` and `recall` are from 0 to 100."""

    file: str
    measure: str
    f1: float
    f1_interval: Interval | None
    precision: float
    recall: float
    coverage: float
    """`answered` over `instances`, from 0 to 1."""
    answered: int
    instances: int

    def __str__(self) -> str:
        return str(Comparison((self,)))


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

    results: tuple[Evaluation | SenseEvaluation, ...]
    differences: tuple[Difference, ...] = ()

    def __iter__(self) -> Iterator[Evaluation | SenseEvaluation]:
        return iter(self.results)

    def __len__(self) -> int:
        return len(self.results)

    def __getitem__(self, place: int) -> Evaluation | SenseEvaluation:
        return self.results[place]

    def __str__(self) -> str:
        pairs = [each for each in self if isinstance(each, Evaluation)]
        senses = [each for each in self if isinstance(each, SenseEvaluation)]
        tables = {
            ("file", "measure", "spearman", "pearson", "coverage"): list(map(_pair_cells, pairs)),
            ("file", "measure", "f1", "precision", "recall", "coverage"): list(map(_sense_cells, senses)),
            ("file", "difference", "in", "value"): list(map(_difference_cells, self.differences)),
        }
        raters = dict.fromkeys(f"{each.file}: {each.raters}" for each in pairs if each.raters)
        return "\n\n".join([*(aligned(rows, header) for header, rows in tables.items() if rows), *raters])


def with_interval(value: float, interval: Interval | None, digits: int = 3) -> str:
    """
    >>> with_interval(0.8, (0.75, 0.8333))
    '0.800 [0.750, 0.833]'
    """
    if math.isnan(value):
        return "undefined"
    return f"{value:.{digits}f}" + (f" [{interval[0]:.{digits}f}, {interval[1]:.{digits}f}]" if interval else "")


def _pair_cells(result: Evaluation) -> tuple[str, ...]:
    return (
        result.file,
        result.measure,
        with_interval(result.spearman, result.spearman_interval),
        with_interval(result.pearson, result.pearson_interval),
        _share(result.scored, result.pairs),
    )


def _sense_cells(result: SenseEvaluation) -> tuple[str, ...]:
    return (
        result.file,
        result.measure,
        with_interval(result.f1, result.f1_interval, 1),
        f"{result.precision:.1f}",
        f"{result.recall:.1f}",
        _share(result.answered, result.instances),
    )


def _difference_cells(lead: Difference) -> tuple[str, ...]:
    value = with_interval(lead.value, lead.interval, 1 if lead.statistic == "f1" else 3)
    return lead.file, f"{lead.first} - {lead.second}", lead.statistic, value


def _share(part: int, whole: int) -> str:
    # Rounded down, so that 100% means all.
    return f"{1000 * part // whole / 10:.1f}% ({part}/{whole})"
