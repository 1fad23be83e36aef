"""The client's calls on sentences."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, cast

import numpy as np

from lexwalk.errors import InputError
from lexwalk.relatedness import batch
from lexwalk.relatedness.batch import Report
from lexwalk.relatedness.measures import Measure
from lexwalk.relatedness.sentences.alignment import Alignment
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
        if (name := Measure.of(measure, "sentence").name) not in ("align", "align-hybrid"):
            raise InputError(f"{name} aligns no words, so it has no explanation. Use align or align-hybrid.")
        return cast("Align", self._scorer(measure)).explain(s, t)
