"""The client's calls that compare measures with human ratings."""

import os
from collections.abc import Iterable
from dataclasses import replace
from inspect import signature
from pathlib import Path
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

import numpy as np

from lexwalk.errors import InputError, LimitError, NotApplicableError
from lexwalk.relatedness import batch
from lexwalk.relatedness.batch import Notice, Report
from lexwalk.relatedness.evaluation import pairs, sense_corpora
from lexwalk.relatedness.evaluation.bootstrap import Bootstrap
from lexwalk.relatedness.evaluation.figure import scores_figure
from lexwalk.relatedness.evaluation.pairs import Missing
from lexwalk.relatedness.evaluation.results import Comparison
from lexwalk.relatedness.measures import Measure
from lexwalk.service.client.base import Base
from lexwalk.service.client.evaluated_measures import (
    Candidates,
    Function,
    call_on_pairs,
    distinct,
    files_of,
    listed,
    name_of,
    of_rated_rows,
)
from lexwalk.service.notices import reporting
from lexwalk.service.tables import DETECT, TableOptions
from lexwalk.service.tables.ratings import Layout, Name, Sheet, read_sheet

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Measures = str | Measure | Function | Iterable[str | Measure | Function] | None

MOST_PANELS = 60


class EvaluationCalls(Base):
    def evaluate(
        self,
        file: Any,
        measure: Measures = None,
        *,
        scores: Any = None,
        missing: Missing = "median",
        column_a: Name | None = None,
        column_b: Name | None = None,
        rating: Name | None = None,
        raters: Iterable[Name] | None = None,
        resamples: int = 1000,
        seed: int = 0,
        options: TableOptions = DETECT,
        report: Report | None = None,
    ) -> Any:
        """How well a measure agrees with people: an Evaluation, or a SenseEvaluation for NAME.data.xml.

        `file` is a path, a frame or rows of rated pairs. `measure` is a name, a Measure or a function of two items;
        the default is `related`, `align` or `disambiguate`, as fits the file. `scores` come from elsewhere: names of
        the file's columns, a number for each row, or a mapping of names to such numbers.

        A list of files, or more than one thing to judge, gives a Comparison: a table with paired differences.
        """
        pairs.check_missing(missing)
        bootstrap, candidates = Bootstrap(resamples, seed), Candidates.of(measure, scores)
        files, several = files_of(file)
        layout = Layout(column_a, column_b, rating, listed(raters), candidates.columns)
        sources = _read(files, layout, options, report)
        sheets = [each for each in sources if isinstance(each, Sheet)]
        corpora = [each for each in sources if isinstance(each, sense_corpora.Corpus)]
        if corpora and candidates.count and not candidates.methods:
            raise InputError(
                f"{corpora[0].name} is a sense file. Its measures are {' and '.join(sense_corpora.METHODS)}."
            )
        parts = [pairs.judge(*each, missing, bootstrap) for each in self._scored(sheets, candidates, report)]
        for corpus in corpora:
            with reporting(report, unit="instance", first=1) as tell:
                parts.append(
                    sense_corpora.judge(self.snapshot, corpus, candidates.methods or ["disambiguate"], bootstrap, tell)
                )
        results = tuple(result for part in parts for result in part)
        if several or candidates.count > 1 or isinstance(measure, list | tuple):
            return Comparison(results, tuple(each for part in parts for each in part.differences))
        return results[0]

    def plot_scores(self, file: Any, measure: Measures = None, **arguments: Any) -> "Figure":
        """Scores against human ratings, a panel for each file and measure. The arguments are those of `evaluate`."""
        bound = signature(self.evaluate).bind(file, measure, **arguments)
        bound.apply_defaults()
        asked = SimpleNamespace(**bound.arguments)
        pairs.check_missing(asked.missing)
        candidates, files = Candidates.of(measure, asked.scores), files_of(file)[0]
        if len(files) * max(candidates.count, 1) > MOST_PANELS:
            raise LimitError(f"A figure has at most {MOST_PANELS} panels. Give fewer files or measures.")
        layout = Layout(asked.column_a, asked.column_b, asked.rating, listed(asked.raters), candidates.columns)
        sources = _read(files, layout, asked.options, asked.report)
        sheets = [each for each in sources if isinstance(each, Sheet)]
        if len(sheets) < len(sources):
            raise InputError("A sense file has no ratings to plot. Use `evaluate` for it.")
        panels: list[Any] = []
        for rated, found in self._scored(sheets, candidates, asked.report):
            results = pairs.judge(rated, found, asked.missing, Bootstrap(0))
            panels += [(rated, found[each.measure], each) for each in results]
        return scores_figure(panels)

    def _scored(
        self, sheets: list[Sheet], candidates: Candidates, report: Report | None
    ) -> list[tuple[pairs.Rated, dict[str, np.ndarray]]]:
        """Each file with the scores of each candidate."""
        if sheets and candidates.methods and candidates.count == len(candidates.methods):
            raise InputError(f"{candidates.methods[0]} is for sense files. Name a measure for {sheets[0].rated.name}.")
        scored, kinds = [], [sheet.rated.kind for sheet in sheets]
        for sheet, kind in zip(sheets, kinds, strict=True):
            given = [(name, of_rated_rows(name, values, sheet)) for name, values in candidates.arrays.items()]
            measures = candidates.for_pairs(kind, set(kinds))
            own = [(name_of(each), self._score_sheet(sheet, each, report)) for each in measures]
            _check_not_own_scores(sheet, own)
            names, columns = zip(*own, *sheet.outside.items(), *given, strict=True)
            scored.append((sheet.rated, dict(zip(distinct(names), columns, strict=True))))
        if scored and all(np.isnan(column).all() for _, found in scored for column in found.values()):
            raise NotApplicableError(
                f"No pair of {sheets[0].rated.name} has a score. Check its columns, and use a {kinds[0]} measure."
            )
        return scored

    def _score_sheet(self, sheet: Sheet, measure: Measure | Function, report: Report | None) -> np.ndarray:
        with reporting(report, unit=sheet.unit) as tell:

            def located(notice: Notice) -> None:
                message = f"{notice.message} ({name_of(measure)} on {sheet.rated.name})"
                tell(Notice(sheet.numbers[notice.row], message, notice.scored))

            if isinstance(measure, Measure):
                return batch.score_pairs(self._scorer(measure), sheet.rated.pairs, located)
            return call_on_pairs(measure, sheet.rated.pairs, located)


def _check_not_own_scores(sheet: Sheet, scored: list[tuple[str, np.ndarray]]) -> None:
    """Refuse to take what `score --pairs` wrote for people's ratings."""
    ratings = sheet.rated.ratings
    for name, scores in scored:
        if sheet.assumed and (ratings % 1).any() and np.allclose(scores, ratings, rtol=0, atol=1e-6):
            raise InputError(
                f"The column {sheet.assumed!r} of {sheet.rated.name} holds the scores of {name} itself. "
                "Add a column of people's ratings, or choose one with --rating."
            )


def _read(
    files: list[Any], layout: Layout, options: TableOptions, report: Report | None
) -> list[Sheet | sense_corpora.Corpus]:
    """Every file is read before any is scored, so that a bad one fails at once."""
    sources = [
        sense_corpora.read_corpus(Path(file))
        if isinstance(file, str | os.PathLike) and sense_corpora.is_sense_file(Path(file))
        else read_sheet(file, layout, options, report)
        for file in files
    ]
    names = distinct(each.rated.name if isinstance(each, Sheet) else each.name for each in sources)
    return [
        replace(each, rated=replace(each.rated, name=name)) if isinstance(each, Sheet) else replace(each, name=name)
        for each, name in zip(sources, names, strict=True)
    ]
