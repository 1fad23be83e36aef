import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.cluster import KMeans
from sklearn.compose import ColumnTransformer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from lexwalk import InputError, SnapshotError, WalkVectorizer


def test_rows_are_named_sparse_unit_vectors(lw, capsys):
    vectorizer = WalkVectorizer(lw, max_entries=50)
    rows = vectorizer.fit_transform(["violin", "The chef baked a cake.", "dog.n.01", "zzqx", None])
    names = vectorizer.get_feature_names_out()
    assert rows.shape == (5, len(names)) and rows.getnnz(axis=1).max() == 50
    assert pytest.approx([1, 1, 1, 0, 0], abs=1e-5) == rows.multiply(rows).sum(axis=1).A1
    assert "violin.n.01" in names[rows[0].indices] and "chef.n.01" in names[rows[1].indices]
    assert "Row 3" in capsys.readouterr().err


def test_words_cluster_by_meaning(lw):
    words = ["violin", "cello", "viola", "oven", "stove", "bake"]
    labels = make_pipeline(WalkVectorizer(lw), KMeans(2, n_init=5, random_state=0)).fit_predict(words)
    assert len(set(labels[:3])) == len(set(labels[3:])) == 1 != len(set(labels))


def test_a_pickled_pipeline_classifies_words_it_never_saw(lw):
    frame = pd.DataFrame({"text": ["The dog barked.", "A cat purred.", "She plays the violin.", "He tuned a piano."]})
    columns = ColumnTransformer([("walk", WalkVectorizer(lw), "text")])
    pipeline = clone(make_pipeline(columns, LogisticRegression())).fit(frame, ["pet", "pet", "music", "music"])
    unseen = pd.DataFrame({"text": ["A puppy and a kitten", "The cello and the organ"]})
    assert list(pickle.loads(pickle.dumps(pipeline)).predict(unseen)) == ["pet", "music"]


def test_a_fitted_vectorizer_refuses_another_snapshot(lw, tiny, monkeypatch):
    monkeypatch.setenv("LEXWALK_SNAPSHOT", str(tiny.snapshot.folder))
    fitted = WalkVectorizer().fit(["dog"])
    assert np.linalg.norm(fitted.transform(["dog"]).toarray()) == pytest.approx(1)
    monkeypatch.setenv("LEXWALK_SNAPSHOT", str(lw.snapshot.folder))
    with pytest.raises(SnapshotError, match="fitted on"):
        fitted.transform(["dog"])


def test_bad_input_is_refused(tiny):
    with pytest.raises(InputError, match="list of"):
        WalkVectorizer(tiny).transform("dog")
    with pytest.raises(InputError, match="max_entries"):
        WalkVectorizer(tiny, max_entries=0).transform(["dog"])
