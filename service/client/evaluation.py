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
from lexwalk.relatedness.batch import Report
from lexwalk.relatedness.evaluation import decisions, pairs, sense_corpora
from lexwalk.relatedness.evaluation.bootstrap import Bootstrap
from lexwalk.relatedness.evaluation.figure import scores_figure
from lexwalk.relatedness.evaluation.pairs import Missing
from lexwalk.relatedness.evaluation.results import Comparison
from lexwalk.relatedness.measures import Measure
from lexwalk.service.client.evaluated_indexes import IndexTask
from lexwalk.service.client.evaluated_measures import (
    Candidates,
    Function,
    by_line,
    call_on_pairs,
    distinct,
    files_of,
    listed,
    name_of,
    of_rated_rows,
)
from lexwalk.service.client.search import SearchCalls
from lexwalk.service.client.sentences import SentenceCalls
from lexwalk.service.notices import reporting
from lexwalk.service.tables import DETECT, TableOptions
from lexwalk.service.tables.labelled import Entailments, Pairs, Paraphrases
from lexwalk.service.tables.ratings import Layout, Name, Sheet, read_judgements
from lexwalk.service.tables.routing import Labelled, Queries

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Measures = str | Measure | Function | Iterable[str | Measure | Function] | None
Judgements = Sheet | Entailments | Paraphrases | IndexTask | sense_corpora.Corpus

MOST_PANELS = 60
_NO_VERDICT = "verdict is for entailment labels, or ratings that are all 0 or 1"


class EvaluationCalls(SearchCalls, SentenceCalls):
    def evaluate(
        self,
        file: Any,
        measure: Measures = None,
        *,
        scores: Any = None,
        examples: Any = None,
        texts: Any = None,
        missing: Missing = "median",
        column_a: Name | None = None,
        column_b: Name | None = None,
        rating: Name | None = None,
        raters: Iterable[Name] | None = None,
        label_column: Name | None = None,
        resamples: int = 1000,
        seed: int = 0,
        options: TableOptions = DETECT,
        report: Report | None = None,
    ) -> Any:
        """How well a measure agrees with people: an Evaluation for rated pairs, and a like record for other files.

        `file` is a path, a frame or rows. It holds rated pairs, pairs with entailment labels, texts with a paraphrase
        among others, senses (NAME.data.xml), labelled texts to classify from `examples`, or queries with the ids of
        the relevant `texts`. `measure` is a name, a Measure or a function of two items; the default is `related`,
        `align`, `verdict`, `disambiguate` or `search`, as fits the file. `scores` come from elsewhere: names of the
        file's columns, a number for each row, or a mapping of names to such numbers.

        A list of files, or more than one thing to judge, gives a Comparison: a table with paired differences.
        """
        pairs.check_missing(missing)
        bootstrap, candidates = Bootstrap(resamples, seed), Candidates.of(measure, scores)
        files, several = files_of(file)
        layout = Layout(column_a, column_b, rating, listed(raters), candidates.columns, label_column)
        sources = _read(files, layout, options, report, examples, texts)
        sheets = [each for each in sources if isinstance(each, Sheet)]
        for each in sources:
            _check_applies(candidates, each)
        scored = self._scored(sheets, candidates, report) if candidates.scoring or not candidates.count else []
        parts = [pairs.judge(*each, missing, bootstrap) for each in scored]
        parts += [self._judge_decisions(each, candidates, bootstrap, report) for each in sources]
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
            raise InputError("A file of senses, labels, queries or paraphrases has no ratings to plot. Use `evaluate`.")
        if candidates.verdict:
            raise InputError("A verdict is no score to plot. Use `evaluate` for it, or plot align.")
        for sheet in sheets:
            _check_applies(candidates, sheet)
        panels: list[Any] = []
        for rated, found in self._scored(sheets, candidates, asked.report):
            results = pairs.judge(rated, found, asked.missing, Bootstrap(0))
            panels += [(rated, found[each.measure], each) for each in results]
        return scores_figure(panels)

    def _judge_decisions(
        self, source: Judgements, candidates: Candidates, bootstrap: Bootstrap, report: Report | None
    ) -> Comparison:
        """All that is not a correlation with ratings."""
        if isinstance(source, sense_corpora.Corpus):
            methods = candidates.methods or ["disambiguate"]
            with reporting(report, unit="instance", first=1) as tell:
                return sense_corpora.judge(self.snapshot, source, methods, bootstrap, tell)
        if isinstance(source, IndexTask):
            return source.judge(self, candidates.named, bootstrap, report)
        if isinstance(source, Paraphrases):
            measures = candidates.measures or [Measure("align")]
            scores = (_by_text(source, self._score_pairs(source, each, report)) for each in measures)
            found = dict(zip(distinct(map(name_of, measures)), scores, strict=True))
            return decisions.judge_paraphrases(source.name, found, bootstrap)
        if isinstance(source, Entailments):
            labels = self._labels(source, report)
            return Comparison((decisions.judge_entailment(source.name, labels, source.labels, bootstrap),))
        if candidates.verdict and source.rated.is_binary:
            labels, duplicate = self._labels(_pairs_of(source), report), source.rated.ratings == 1
            return Comparison((decisions.judge_same(source.rated.name, labels, duplicate, bootstrap),))
        return Comparison(())

    def _scored(
        self, sheets: list[Sheet], candidates: Candidates, report: Report | None
    ) -> list[tuple[pairs.Rated, dict[str, np.ndarray]]]:
        """Each file with the scores of each candidate."""
        scored, kinds = [], [sheet.rated.kind for sheet in sheets]
        for sheet, kind in zip(sheets, kinds, strict=True):
            given = [(name, of_rated_rows(name, values, sheet)) for name, values in candidates.arrays.items()]
            measures = candidates.for_pairs(kind, set(kinds))
            own = [(name_of(each), self._score_pairs(_pairs_of(sheet), each, report)) for each in measures]
            _check_not_own_scores(sheet, own)
            names, columns = zip(*own, *sheet.outside.items(), *given, strict=True)
            scored.append((sheet.rated, dict(zip(distinct(names), columns, strict=True))))
        if scored and all(np.isnan(column).all() for _, found in scored for column in found.values()):
            raise NotApplicableError(
                f"No pair of {sheets[0].rated.name} has a score. Check its columns, and use a {kinds[0]} measure."
            )
        return scored

    def _score_pairs(self, file: Pairs, measure: Measure | Function, report: Report | None) -> np.ndarray:
        with by_line(file, name_of(measure), report) as tell:
            if isinstance(measure, Measure):
                return batch.score_pairs(self._scorer(measure), file.pairs, tell)
            return call_on_pairs(measure, file.pairs, tell)

    def _labels(self, file: Pairs, report: Report | None) -> decisions.Labels:
        with by_line(file, decisions.VERDICT, report) as tell:
            return [each.label if each else None for each in self.verdict_pairs(file.pairs, report=tell)]


def _pairs_of(sheet: Sheet) -> Pairs:
    return Pairs(sheet.rated.name, sheet.rated.pairs, sheet.numbers, sheet.unit)


def _by_text(file: Paraphrases, scores: np.ndarray) -> np.ndarray:
    """A row of scores for each text. One with fewer choices is filled out with the lowest score."""
    rows = np.full((len(file.sizes), max(file.sizes)), -np.inf)
    rows[np.arange(rows.shape[1]) < np.array(file.sizes)[:, None]] = scores
    return rows


def _check_applies(candidates: Candidates, source: Judgements) -> None:
    """Refuse a file on which none of the candidates can be judged."""
    if not candidates.count:
        return
    if isinstance(source, sense_corpora.Corpus):
        if not candidates.methods:
            raise InputError(f"{source.name} is a sense file. Its measures are {' and '.join(sense_corpora.METHODS)}.")
    elif isinstance(source, IndexTask):
        if not candidates.named:
            raise InputError(f"{source.name} is judged through an index. Name its measure, such as search.")
    elif isinstance(source, Entailments):
        if not candidates.verdict:
            raise InputError(f"{source.name} holds entailment labels, not ratings. Its measure is verdict.")
    elif isinstance(source, Paraphrases):
        if not candidates.measures:
            raise InputError(f"{source.name} holds paraphrases to rank. Name a sentence measure, such as align.")
    elif not (candidates.scoring or (candidates.verdict and source.rated.is_binary)):
        cause = f"{candidates.methods[0]} is for sense files" if candidates.methods else _NO_VERDICT
        raise InputError(f"{cause}. Name a measure for {source.rated.name}.")


def _check_not_own_scores(sheet: Sheet, scored: list[tuple[str, np.ndarray]]) -> None:
    """Refuse to take what `score --pairs` wrote for people's ratings."""
    ratings = sheet.rated.ratings
    for name, scores in scored:
        if sheet.assumed and np.allclose(scores, ratings, rtol=0, atol=1e-6):
            raise InputError(
                f"The column {sheet.assumed!r} of {sheet.rated.name} holds the scores of {name} itself. "
                "Add a column of people's ratings, or choose one with --rating."
            )
    unrounded = np.count_nonzero(ratings != ratings.round(12))
    is_share = ratings.min() >= 0 and ratings.max() <= 1 and 2 * unrounded >= len(ratings)
    is_path = unrounded > 0 and np.isin(ratings, 1 / np.arange(1, 100)).all()  # Its scores are 1/2, 1/3 and so on.
    if sheet.assumed == "score" and (is_share or is_path):
        raise InputError(
            f"The column 'score' of {sheet.rated.name} looks like the scores of a measure. "
            "Add a column of people's ratings, or pass --rating score if it holds them."
        )


def _read(
    files: list[Any],
    layout: Layout,
    options: TableOptions,
    report: Report | None,
    examples: Any = None,
    texts: Any = None,
) -> list[Judgements]:
    """Every file is read before any is scored, so that a bad one fails at once."""

    def read(file: Any) -> Judgements:
        if isinstance(file, str | os.PathLike) and sense_corpora.is_sense_file(Path(file)):
            return sense_corpora.read_corpus(Path(file))
        found = read_judgements(file, layout, options, report, has_examples=examples is not None)
        if isinstance(found, Labelled | Queries):
            indexed = examples if isinstance(found, Labelled) else texts
            return IndexTask.read(found, file, indexed, layout.label, options, report)
        return found

    sources = list(map(read, files))
    if texts is not None and not any(isinstance(each, IndexTask) for each in sources):
        raise InputError("--texts is for a file of queries. Give one with the columns 'query' and 'relevant'.")
    names = distinct(each.rated.name if isinstance(each, Sheet) else each.name for each in sources)
    return [
        replace(each, rated=replace(each.rated, name=name)) if isinstance(each, Sheet) else replace(each, name=name)
        for each, name in zip(sources, names, strict=True)
    ]
