"""The client's calls on sentences."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, cast

import numpy as np

from lexwalk.errors import InputError
from lexwalk.relatedness import batch
from lexwalk.relatedness.batch import Report
from lexwalk.relatedness.measures import Measure
from lexwalk.relatedness.sentences.alignment import Alignment
from lexwalk.relatedness.sentences.verdicts.verdict import Verdict
from lexwalk.service.client.base import Base
from lexwalk.service.notices import reporting, tell

if TYPE_CHECKING:
    from lexwalk.relatedness.sentences.align import Align


class SentenceCalls(Base):
    def compare(self, s: str, t: str, measure: str | Measure = "align", *, report: Report | None = None) -> float:
        """How close two texts are in meaning. Raises InputError for a text with no words, or past the limit."""
        return batch.score_one(self._scorer(measure, "sentence"), s, t, report or tell)

    def compare_pairs(
        self, pairs: Iterable[Any], measure: str | Measure = "align", *, report: Report | None = None
    ) -> np.ndarray:
        """Scores in input order, NaN where there is none. `report` takes the reasons, instead of stderr."""
        with reporting(report) as report:
            return batch.score_pairs(self._scorer(measure, "sentence"), pairs, report)

    def align(self, s: str, t: str, measure: str | Measure = "align") -> Alignment:
        """Why `compare` gives its score: which word met which, and what each added or cost."""
        if not (chosen := Measure.of(measure, "sentence")).entry.aligns:
            raise InputError(f"{chosen.name} aligns no words, so it has no explanation. Use align or align-hybrid.")
        return cast("Align", self._scorer(measure)).explain(s, t)

    def verdict(self, s: str, t: str) -> Verdict:
        """Whether `s` is the same as `t`, says more, says less, contradicts it or differs, with every difference."""
        from lexwalk.relatedness.sentences.verdicts.judging import verdicts

        scorer = cast("Align", self._scorer("align"))
        return next(verdicts(scorer, [scorer.prepare(s), scorer.prepare(t)], np.array([0]), np.array([1])))

    def verdict_pairs(self, pairs: Iterable[Any], *, report: Report | None = None) -> list[Verdict | None]:
        """Verdicts in input order, None where there is none. `report` takes the reasons, instead of stderr."""
        from lexwalk.relatedness.sentences.verdicts.judging import verdicts

        scorer = cast("Align", self._scorer("align"))
        with reporting(report) as report:
            chunks = batch.in_chunks(scorer, lambda *work: list(verdicts(scorer, *work)), None, pairs, report)
            return [verdict for chunk in chunks for verdict in chunk]
