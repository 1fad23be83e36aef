"""The client's calls on words."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from lexwalk.relatedness import batch
from lexwalk.relatedness.batch import Report
from lexwalk.relatedness.lexicon import Word
from lexwalk.relatedness.measures import Measure
from lexwalk.service.client.base import Base
from lexwalk.service.notices import reporting, tell


class WordCalls(Base):
    def score(self, a: Word, b: Word, measure: str | Measure = "related", *, report: Report | None = None) -> float:
        """How close two words are. Raises UnknownWordError or NotApplicableError where there is no score."""
        return batch.score_one(self._scorer(measure, "word"), a, b, report or tell)

    def score_pairs(
        self, pairs: Iterable[Any], measure: str | Measure = "related", *, report: Report | None = None
    ) -> np.ndarray:
        """Scores in input order, NaN where there is none. `report` takes the reasons, instead of stderr."""
        with reporting(report) as report:
            return batch.score_pairs(self._scorer(measure, "word"), pairs, report)
