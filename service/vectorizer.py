"""A scikit-learn transformer and a classifier. They need the "sklearn" extra."""

from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from scipy import sparse

from lexwalk.checks import whole
from lexwalk.errors import SnapshotError, require
from lexwalk.relatedness.measures import Measure
from lexwalk.relatedness.search.features import text_vectors
from lexwalk.relatedness.search.matrix import as_list
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.service.client import Lexwalk
from lexwalk.service.notices import reporting
from lexwalk.settings import Settings

if not TYPE_CHECKING:
    require("sklearn", "sklearn")

from sklearn.base import BaseEstimator, ClassifierMixin, TransformerMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, column_or_1d


class WalkVectorizer(TransformerMixin, BaseEstimator):
    """Words or texts to sparse unit rows, with a column for each synset.

    A word's row is its lift vector, and a text's is the sum of its words', in which rare words weigh more. An item
    with no known word gets a row of zeros, and is reported on stderr.

    `client` is the `Lexwalk` to use, by default the one that `Lexwalk()` gives. A row keeps its `max_entries` largest
    values, or all of them for None.
    """

    def __init__(self, client: Lexwalk | None = None, *, max_entries: int | None = 1000) -> None:
        self.client, self.max_entries = client, max_entries

    def fit(self, X: Iterable[Any], y: Any = None) -> Self:
        """Learn nothing from the data, but hold on to the snapshot's identity, since that decides the columns."""
        self.identity_ = self._client().snapshot.identity
        return self

    def transform(self, X: Iterable[Any]) -> sparse.csr_matrix:
        items = as_list(X, "words or texts")
        most = None if self.max_entries is None else whole("max_entries", self.max_entries)
        with reporting(None) as report:
            return sparse.csr_matrix(text_vectors(self._snapshot(), items, most, report))

    def get_feature_names_out(self, input_features: Any = None) -> np.ndarray:
        """The synsets' names, such as dog.n.01."""
        return np.array(list(self._snapshot().graph.nodes["Synset"]["name"]), object)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.requires_fit, tags.input_tags.string, tags.input_tags.two_d_array = False, True, False
        return tags

    def _client(self) -> Lexwalk:
        return self.client or _default_client(Settings.read())

    def _snapshot(self) -> Snapshot:
        snapshot = self._client().snapshot
        if getattr(self, "identity_", snapshot.identity) != snapshot.identity:
            raise SnapshotError(
                f"This vectorizer was fitted on snapshot {self.identity_}, and the one here is {snapshot.identity}. "
                "Fit it again, or set LEXWALK_SNAPSHOT to the earlier one."
            )
        return snapshot


class LexwalkClassifier(ClassifierMixin, BaseEstimator):
    """`index.classify` as a classifier of texts. A class's name counts as an example of it.

    `client` is the `Lexwalk` to use, by default the one that `Lexwalk()` gives. `measure` is search or search-hybrid.
    """

    def __init__(self, client: Lexwalk | None = None, *, measure: str | Measure = "search") -> None:
        self.client, self.measure = client, measure

    def fit(self, X: Iterable[Any], y: Any) -> Self:
        check_classification_targets(y := column_or_1d(y, warn=True))
        classes, numbers = np.unique(y, return_inverse=True)
        names = [str(each) if isinstance(each, str) else at for at, each in enumerate(classes)]
        client = self.client or _default_client(Settings.read())
        index = client.index(X, self.measure, labels=[names[at] for at in numbers])
        index.classify([])  # It fits now, so that too few classes fail here.
        self.classes_, self.index_, self._columns = classes, index, {name: at for at, name in enumerate(names)}
        return self

    def predict(self, X: Iterable[Any]) -> np.ndarray:
        """The likeliest class, whether or not the text fits it."""
        best = self.predict_proba(X).argmax(axis=1)
        return self.classes_[best]

    def predict_proba(self, X: Iterable[Any]) -> np.ndarray:
        """A column for each of `classes_`. A text with no words is as likely to be of any."""
        return self._judge(X)[0]

    def accepts(self, X: Iterable[Any]) -> np.ndarray:
        """Whether each text fits a class at all."""
        return self._judge(X)[1] > 0

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags

    def _judge(self, X: Iterable[Any]) -> tuple[np.ndarray, np.ndarray]:
        check_is_fitted(self)
        classifier = self.index_.classifier
        with reporting(None) as report:
            found, fits = classifier.probabilities(as_list(X, "texts"), report)
        probabilities = np.zeros((len(found), len(self.classes_)))
        probabilities[:, [self._columns[label] for label in classifier.labels]] = found
        return probabilities, fits


@lru_cache(1)
def _default_client(_settings: Settings) -> Lexwalk:
    """Clones share a client for as long as the environment names the same graph."""
    return Lexwalk()
