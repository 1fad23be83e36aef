"""The client's call that sets the scores of pairs."""

import math
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from statistics import fmean
from typing import TYPE_CHECKING, Any

from lexwalk.checks import number
from lexwalk.errors import InputError, UnknownWordError
from lexwalk.layout import aligned
from lexwalk.relatedness.batch import Notice, Report, is_missing, score_pairs
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.service.client.base import Base
from lexwalk.service.client.edits import _checked_source, _located
from lexwalk.service.client.evaluated_measures import listed
from lexwalk.service.notices import reporting
from lexwalk.service.tables import DETECT, TableOptions

if TYPE_CHECKING:
    from lexwalk.loader.edits.lessons import Pair
    from lexwalk.service.tables.ratings import Sheet

_SHARED_SOURCE = "taught"
_PAIRS_SHOWN = 10


@dataclass(frozen=True)
class TaughtPair:
    a: str
    b: str
    """The names at the ends of the TAUGHT_SCORE edge: "cups" is stored as `cup`."""
    score: float
    before: float | None
    """What the pair scored. None if the graph had been edited since it last scored, unless this is a dry run."""
    earlier: float | None
    """The score that the pair had been taught before, if any."""


@dataclass(frozen=True)
class Taught:
    """What `teach` did, or would do."""

    source: str
    pairs: tuple[TaughtPair, ...] = field(repr=False)
    dropped: tuple[tuple[str, str], ...] = field(repr=False)
    """The pairs that an earlier version of the file had, and this one lacks."""
    skipped: int
    """Rows that could not be taught."""
    dry_run: bool

    def __str__(self) -> str:
        new = sum(each.earlier is None for each in self.pairs)
        altered = sum(each.earlier not in (None, each.score) for each in self.pairs)
        counts = {
            "new": new,
            "altered": altered,
            "unchanged": len(self.pairs) - new - altered,
            "dropped": len(self.dropped),
        }
        edges = ", ".join(f"{count:,} {what}" for what, count in counts.items() if count)
        pairs = f"{len(self.pairs):,} pair{'s' * (len(self.pairs) != 1)}"
        rows = [
            (each.a, each.b, *([] if each.before is None else [each.before, "->"]), each.score)
            for each in self.pairs[:_PAIRS_SHOWN]
        ]
        verb = "This would teach" if self.dry_run else "Taught"
        lines = [f"{verb} {pairs} as the source {self.source!r}. TAUGHT_SCORE edges: {edges}.", aligned(rows)]
        lines += [f"and {len(self.pairs) - len(rows):,} more"] * (len(self.pairs) > len(rows))
        return "\n".join(lines + ["Nothing was written."] * self.dry_run)


class TeachingCalls(Base):
    def teach(
        self,
        rows: Any,
        source: str | None = None,
        *,
        low: float = 0.0,
        high: float = 1.0,
        column_a: str | int | None = None,
        column_b: str | int | None = None,
        rating: str | int | None = None,
        raters: Iterable[str | int] | None = None,
        dry_run: bool = False,
        options: TableOptions = DETECT,
        report: Report | None = None,
    ) -> Taught:
        """Set what pairs of words score under `related`, higher or lower. No other pair moves.

        `rows` is a file of ratings, a data frame, or rows such as `("cup", "coffee", 0.1)`. Ratings run from `low` to
        `high`. A row with an unknown word is reported and skipped. A file replaces the lessons of its source, and other
        rows join them. The source is the file's name, "a/b" for one pair, or else "taught". `remove(source)` undoes it.
        """
        from lexwalk.loader.edits.claims import read_claims, replace_claims
        from lexwalk.loader.edits.lessons import StoredLessons
        from lexwalk.loader.edits.source_files import SourceFiles
        from lexwalk.relatedness.lexicon.vocabulary import Vocabulary
        from lexwalk.service.tables.ratings import Layout, read_ratings

        source = None if source is None else _checked_source(source)
        layout = Layout(column_a, column_b, rating, listed(raters))
        rows = list(rows) if isinstance(rows, Iterator) else rows
        if layout == Layout(raters=[]) and _are_triples(rows):
            layout = Layout(1, 2, 3)
        sheet = read_ratings(rows, layout, options, report)
        targets = _targets(sheet, low, high)
        file = _located(rows) if isinstance(rows, str | os.PathLike) and str(rows) != "-" else None
        notices = reporting(report, unit=sheet.unit, failed="Skipped")
        with self._store.editing() as (transaction, snapshot), notices as tell:
            places = _rows_by_pair(snapshot, sheet, tell)
            scores = {pair: round(fmean(targets[at] for at in each), 6) for pair, each in places.items()}
            before = self._present_scores(snapshot, [sheet.rated.pairs[each[0]] for each in places.values()], dry_run)
            held, origins = read_claims(transaction), SourceFiles(transaction)
            if file and not source:
                source = _checked_source(origins.name(file, {name for pair in scores for name in pair}, held, None))
            source = source or ("/".join(*scores)[:255] if len(sheet.kept) == 1 else _SHARED_SOURCE)
            stored = StoredLessons(snapshot.graph, held)
            dropped = sorted(stored.of_source(source) - scores.keys()) if file else []
            if not dry_run:
                senses = snapshot.view(Vocabulary).synsets_by_name
                replace_claims(transaction, *stored.claims(source, scores, dropped, senses), [source])
                origins.record({source: file} if file else {})
        changes = zip(scores.items(), before, strict=True)
        pairs = tuple(TaughtPair(*pair, score, was, stored.scores.get(pair)) for (pair, score), was in changes)
        return Taught(source, pairs, tuple(dropped), len(sheet.kept) - sum(map(len, places.values())), dry_run)

    def _present_scores(self, snapshot: Snapshot, pairs: list[Any], at_any_cost: bool) -> Sequence[float | None]:
        """After another edit the walk's index takes seconds to build, which a lesson does not wait for."""
        from lexwalk.relatedness.walks.synset_walks import WALKS

        if not (at_any_cost or snapshot.has(WALKS["association"])):
            return [None] * len(pairs)
        return score_pairs(self._scorer("related", snapshot=snapshot), pairs, lambda _: None).tolist()


def _are_triples(rows: Any) -> bool:
    return isinstance(rows, list | tuple) and all(isinstance(row, list | tuple) and len(row) == 3 for row in rows)


def _targets(sheet: "Sheet", low: float, high: float) -> list[float]:
    """The ratings, from 0 to 1."""
    low = number("low", low, -math.inf)
    high = number("high", high, low, strictly=True)
    ratings = sheet.rated.ratings.tolist()
    if not ratings:
        raise InputError("There is no rated pair to teach. Give rows of two words and a number.")
    if not low <= min(ratings) <= max(ratings) <= high:
        found = (
            f"The ratings run from {min(ratings):g} to {max(ratings):g}"
            if len(ratings) > 1
            else f"The rating is {ratings[0]:g}"
        )
        raise InputError(
            f"{found}, outside the range of {low:g} to {high:g}. "
            "Give the ends of the rating scale with --low and --high (`low` and `high` in Python)."
        )
    return [(each - low) / (high - low) for each in ratings]


def _rows_by_pair(snapshot: Snapshot, sheet: "Sheet", tell: Report) -> dict["Pair", list[int]]:
    """Each pair's places among the rated rows. If no row can be taught, the first one's fault is raised."""
    found: dict[Pair, list[int]] = defaultdict(list)
    notices, faults = [], []
    for place, (row, words) in enumerate(zip(sheet.numbers, sheet.rated.pairs, strict=True)):
        try:
            pair = _named_pair(snapshot, words)
        except InputError as error:
            faults.append(error)
            notices.append(Notice(row, error.reason if isinstance(error, UnknownWordError) else str(error), False))
            continue
        if found[pair]:
            notices.append(Notice(row, f"{' / '.join(pair)} is rated more than once, and gets the mean.", True))
        found[pair].append(place)
    if not found:
        raise faults[0]
    for notice in notices:
        tell(notice)
    return found


def _named_pair(snapshot: Snapshot, words: Sequence[Any]) -> "Pair":
    from lexwalk.loader.edits.lessons import pair_of
    from lexwalk.relatedness.words.composition import Composer
    from lexwalk.relatedness.words.lessons import Lessons

    if any(map(is_missing, words)):
        raise InputError("A word is blank. Give two words and a score.")
    if any(isinstance(word, Mapping) for word in words):
        raise InputError("A mixture of words cannot be taught. Teach each of its words.")
    a, b = (snapshot.view(Lessons).name(snapshot.view(Composer).read(word)) for word in words)
    if a == b:
        raise InputError(f"Both words are forms of {a!r}, so there is no pair to teach. Give two different words.")
    return pair_of(a, b)
