"""The client's calls for exact walks."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from itertools import count
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from lexwalk.checks import whole
from lexwalk.errors import InputError, UnknownWordError
from lexwalk.relatedness import batch
from lexwalk.relatedness.batch import Notice, Report
from lexwalk.relatedness.lexicon.lexicon import Lexicon, Word
from lexwalk.relatedness.lexicon.offensive import Offensive
from lexwalk.relatedness.lexicon.vocabulary import Vocabulary
from lexwalk.relatedness.measures import Measure
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.relatedness.walks.exact import figures
from lexwalk.relatedness.walks.exact.nodes import Nodes, Visit
from lexwalk.relatedness.walks.exact.parameters import MODELS, TITLES, Parameters, check_names, one_of
from lexwalk.schema import PARTS_OF_SPEECH
from lexwalk.service.client.base import Base
from lexwalk.service.client.evaluated_measures import listed
from lexwalk.service.notices import reporting
from lexwalk.service.tables import DETECT, TableOptions
from lexwalk.service.tables.ratings import Layout, Name, read_sheet

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from scipy import sparse

    from lexwalk.relatedness.walks.exact.solver import Seed
    from lexwalk.relatedness.walks.exact.walker import Walker


class Transition(NamedTuple):
    matrix: "sparse.csr_array"
    """Cell (i, j) is the probability of a step from node j to node i. What a column lacks of 1 returns to the seed."""
    names: np.ndarray


class WalkCalls(Base):
    def walk(self, seed: Word, model: str = "joined", **parameters: Any) -> np.ndarray:
        """The stationary distribution of the walk from a word, over `nodes()`. It sums to 1.

        The models are link, gloss and joined. The parameters are return_probability, edge_weights, normalisation,
        tolerance and max_iterations. Raises ConvergenceError if the tolerance is not reached.
        """
        checked = Parameters.of(model, parameters)
        return _walk(self.snapshot, checked, seed)

    def walks(
        self, seeds: Iterable[Word], model: str = "joined", *, report: Report | None = None, **parameters: Any
    ) -> Iterator[np.ndarray]:
        """Yield what `walk` gives for each seed, computed a batch at a time. A seed that cannot be read gives NaNs."""
        checked = Parameters.of(model, parameters)
        if isinstance(seeds, str | bytes | Mapping) or not isinstance(seeds, Iterable):
            raise InputError(f"Give an iterable of seeds, not {type(seeds).__name__}. For one seed, use `walk`.")
        return _in_batches(_walker(self.snapshot, checked), seeds, report)

    def top_nodes(
        self, seed: Word, model: str = "joined", k: int = 15, *, offensive: bool = False, **parameters: Any
    ) -> list[Visit]:
        """The k nodes where the walk from a word spends most of its time. Offensive ones only with `offensive`."""
        checked, k = Parameters.of(model, parameters), whole("k", k)
        snapshot = self.snapshot
        distribution = _walk(snapshot, checked, seed)
        if not offensive:
            distribution = _without_offensive(snapshot, seed, distribution)
        return snapshot.view(Nodes).top(distribution, k)

    def nodes(self) -> Nodes:
        """What the entries of a distribution are: their `names`, and the slice of `synsets` that measures compare."""
        return self.snapshot.view(Nodes)

    def transition(self, model: str = "joined", **parameters: Any) -> Transition:
        """A model's scipy matrix (column = from) and its node names. It follows edge_weights and normalisation."""
        from lexwalk.relatedness.walks.exact.transitions import transition_matrix

        checked = Parameters.of(model, parameters)
        snapshot = self.snapshot
        return Transition(transition_matrix(snapshot.graph, checked), snapshot.view(Nodes).names)

    def plot_walks(self, word: Word, near: Word, far: Word, **parameters: Any) -> "Figure":
        """The paper's Figure 1: a word's distribution against that of a similar word and of a dissimilar one."""
        check_names(parameters)
        return figures.walks_figure(partial(self.walk, **parameters), self.nodes(), [(word, near), (word, far)])

    def plot_models(self, word: Word, **parameters: Any) -> "Figure":
        """The paper's Figure 2: a word's distribution under MarkovLink against that under MarkovGloss."""
        check_names(parameters)
        return figures.models_figure(partial(self.walk, **parameters), self.nodes(), word)

    def plot_divergences(
        self,
        file: Any,
        model: str = "link",
        *,
        column_a: Name | None = None,
        column_b: Name | None = None,
        rating: Name | None = None,
        raters: Iterable[Name] | None = None,
        options: TableOptions = DETECT,
        report: Report | None = None,
        **parameters: Any,
    ) -> "Figure":
        """The paper's Figure 3: how each measure agrees with rated pairs of words, as gamma and alpha vary."""
        Measure(f"{one_of('model', model, MODELS)}-cosine", **parameters)  # refuses gamma and alpha, which are swept
        sheet = read_sheet(file, Layout(column_a, column_b, rating, listed(raters)), options, report)

        def score(name: str, **own: Any) -> np.ndarray:
            def tell_once(notice: Notice) -> None:
                if name == "cosine":
                    tell(Notice(sheet.numbers[notice.row], notice.message, notice.scored))

            scorer = self._scorer(Measure(f"{model}-{name}", **parameters, **own))
            return batch.score_pairs(scorer, sheet.rated.pairs, tell_once)

        with reporting(report, unit=sheet.unit) as tell:
            return figures.divergences_figure(score, sheet.rated.ratings, f"{TITLES[model]} on {sheet.rated.name}")


def _walker(snapshot: Snapshot, parameters: Parameters) -> "Walker":
    from lexwalk.relatedness.walks.exact.walker import Walker

    return Walker(snapshot, parameters)


def _walk(snapshot: Snapshot, parameters: Parameters, seed: Word) -> np.ndarray:
    walker = _walker(snapshot, parameters)
    return walker.distribution(walker.read(seed))


def _without_offensive(snapshot: Snapshot, seed: Word, distribution: np.ndarray) -> np.ndarray:
    """Set the offensive words and synsets to 0, unless the seed is itself offensive."""
    marks, nodes, words = snapshot.view(Offensive), snapshot.view(Nodes), snapshot.view(Vocabulary)
    if marks.is_query(snapshot.view(Lexicon).read(seed)):
        return distribution
    names = {f"{lemma}#{pos}" for lemma in marks.lemmas for pos in PARTS_OF_SPEECH}
    rows = [words.rows[name] for name in names & words.rows.keys()]
    shown = distribution.copy()
    shown[nodes.tokens][[words.token[row] for row in rows if words.token[row] >= 0]] = 0
    shown[nodes.token_pos][rows] = 0
    shown[nodes.synsets][list(marks.synsets)] = 0
    return shown


def _in_batches(walker: "Walker", words: Iterable[Word], report: Report | None) -> Iterator[np.ndarray]:
    with reporting(report, unit="seed") as tell:

        def read(row: int, word: Word) -> "Seed":
            try:
                return walker.read("" if batch.is_missing(word) else word)
            except InputError as error:
                tell(Notice(row, error.reason if isinstance(error, UnknownWordError) else str(error), False))
                return ()

        yield from walker.distributions(map(read, count(), words))
