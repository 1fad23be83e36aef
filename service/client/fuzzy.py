"""The client's calls on fuzzy words."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from lexwalk.errors import InputError
from lexwalk.relatedness.batch import Report
from lexwalk.relatedness.measures import Measure
from lexwalk.service.client.edits import Added, EditCalls
from lexwalk.service.client.evaluated_measures import listed
from lexwalk.service.notices import reporting
from lexwalk.service.tables import DETECT, TableOptions

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from lexwalk.relatedness.fuzzy.defuzzify import Defuzzified
    from lexwalk.relatedness.sentences.fuzzy.dataset import FuzzifiedPair
    from lexwalk.relatedness.sentences.fuzzy.lookup import FuzzyValue


class FuzzyCalls(EditCalls):
    def fuzzy(self, phrase: str, category: str | None = None) -> "FuzzyValue":
        """The category, class, value and source of a fuzzy word under its hedges, alone or in a sentence.

        Its other scales, and further fuzzy words, are in `others`. Raises NotApplicableError if there is none.
        """
        from lexwalk.relatedness.sentences.fuzzy.lookup import look_up

        return look_up(self.snapshot, phrase, category)

    def scale(self, category: str) -> "list[FuzzyValue]":
        """All the words of a category, from lowest to highest."""
        from lexwalk.relatedness.sentences.fuzzy.lookup import whole_scale

        return whole_scale(self.snapshot, category)

    def add_scale(
        self,
        name: str | None,
        classes: Sequence[str] | None,
        words: Any,
        source: str | None = None,
        *,
        dry_run: bool = False,
        options: TableOptions = DETECT,
    ) -> Added:
        """Add a scale of the user's own, with five classes from lowest to highest, and export.

        `words` maps each word to a value from -1 to 1. It can also be a table of `word` and `value`, such as
        `defuzzify` gives. The source is "NAME (scale)" unless `source` names one, and `remove(name)` takes it out.
        """
        from lexwalk.service.tables.scale_rows import scale_rows
        from lexwalk.text.forms import fold

        name, rows = scale_rows(name, classes, words, options)
        return self.add(rows, f"{fold(name)} (scale)" if source is None else source, dry_run=dry_run)

    def plot_scale(self, category: str, phrases: Iterable[str] = ()) -> "Figure":
        """Common words along a scale, with the given phrases marked among them."""
        from lexwalk.relatedness.sentences.fuzzy.figure import scale_figure

        if not isinstance(phrases, Iterable):
            raise InputError(f"Give a list of phrases, such as ['very hot'], not {type(phrases).__name__}.")
        return scale_figure(self.snapshot, category, [phrases] if isinstance(phrases, str) else list(phrases))

    def fuzzify(
        self, text: str, category: str = "size", toward: str | float = "more", *, word: str | None = None
    ) -> str:
        """The text with one aspect amplified or diminished: "a house" becomes "an enormous house".

        `toward` is "more", "less", a class, a fuzzy word or a value from -1 to 1. `word` says what to modify. A fuzzy
        word that is there already is moved. Raises NotApplicableError if nothing can take a word of the category.
        """
        from lexwalk.relatedness.sentences.fuzzy.fuzzify import Fuzzifier

        fuzzifier = self.snapshot.view(Fuzzifier)
        return fuzzifier.fuzzify(fuzzifier.reader.read(text), fuzzifier.aim(category, toward), word)

    def fuzzify_pairs(
        self,
        pairs: Iterable[Any],
        category: str = "size",
        toward: str | float = "more",
        toward_b: str | float | None = None,
        measure: str | Measure = "align",
        *,
        report: Report | None = None,
    ) -> "list[FuzzifiedPair]":
        """Both sides of each pair fuzzified, with its score before and after. `toward_b` defaults to `toward`."""
        from lexwalk.relatedness.sentences.fuzzy.dataset import fuzzify_pairs
        from lexwalk.relatedness.sentences.fuzzy.fuzzify import Fuzzifier

        scorer = self._scorer(measure, "sentence")
        aim = scorer.snapshot.view(Fuzzifier).aim
        aims = aim(category, toward), aim(category, toward if toward_b is None else toward_b)
        with reporting(report) as report:
            return fuzzify_pairs(scorer, pairs, aims, report)

    def defuzzify(
        self,
        ratings: Any,
        category: str | None = None,
        *,
        low: float = 0,
        high: float = 10,
        column: str | int | None = None,
        raters: Iterable[str | int] | None = None,
        options: TableOptions = DETECT,
    ) -> "list[Defuzzified]":
        """Rows for `add`, from raters' values on `low` to `high`: a file, a frame, or a mapping of words to lists.

        `column` holds the words and `raters` the ratings, each by name or by position from 1.
        """
        from lexwalk.service.tables.rater_values import defuzzified

        return defuzzified(ratings, category, low, high, column, listed(raters), options)
