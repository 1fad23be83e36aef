"""A dataset of fuzzy pairs, and how far the fuzzy words move each score: Table IV of Chandran et al."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from lexwalk.errors import InputError
from lexwalk.relatedness import batch
from lexwalk.relatedness.batch import Notice, Report
from lexwalk.relatedness.scorer import Scorer
from lexwalk.relatedness.sentences.fuzzy.fuzzify import Aim, Fuzzifier


@dataclass(frozen=True)
class FuzzifiedPair:
    """The new sentences are None, and the later scores NaN, where a side cannot be fuzzified."""

    fuzzy_a: str | None
    fuzzy_b: str | None
    before: float
    after: float
    change: float


def fuzzify_pairs(
    scorer: Scorer[Any], pairs: Iterable[Any], aims: tuple[Aim, Aim], report: Report
) -> list[FuzzifiedPair]:
    """Fuzzify both sides of each pair, on a noun that they share if they can, and score it before and after."""
    originals, notices = list(batch.read_pairs(pairs)), list[Notice]()
    changed = list(_fuzzified(scorer.snapshot.view(Fuzzifier), originals, aims, notices.append))
    before = batch.score_pairs(scorer, originals, notices.append).tolist()
    after = batch.score_pairs(scorer, changed, lambda _: None).tolist()
    # One notice a row, and first the reason why it was not fuzzified.
    for row, notice in sorted({notice.row: notice for notice in reversed(notices)}.items()):
        report(replace(notice, scored=not math.isnan(after[row])))
    scored = zip(changed, before, after, strict=True)
    return [FuzzifiedPair(a, b, old, new, new - old) for (a, b), old, new in scored]


def _fuzzified(
    fuzzifier: Fuzzifier, pairs: list[Any], aims: tuple[Aim, Aim], report: Report
) -> Iterator[tuple[str, str] | tuple[None, None]]:
    for row, pair in enumerate(pairs):
        try:
            if any(map(batch.is_missing, pair)):
                raise InputError("The value is blank.")
            first, second = map(fuzzifier.reader.read, pair)
            shared = {token.lemma for token in first.tokens} & {token.lemma for token in second.tokens}
            yield fuzzifier.fuzzify(first, aims[0], None, shared), fuzzifier.fuzzify(second, aims[1], None, shared)
        except InputError as error:
            report(Notice(row, str(error), False))
            yield None, None
