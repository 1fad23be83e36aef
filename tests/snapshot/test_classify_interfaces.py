"""`classify` through the command line, a cluster, HTTP and scikit-learn."""

import io
import json
import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from distributed import LocalCluster
from serving import serving
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.utils import estimator_checks

from lexwalk import InputError, LexwalkClassifier, Measure

FOLDER = Path(__file__).parents[2] / "docs/examples"
EXAMPLES, MESSAGES = FOLDER / "intents-examples.csv", FOLDER / "intents.csv"
X, Y = (pd.read_csv(EXAMPLES)[name] for name in ("text", "label"))
TEXTS = ["The parcel has not come", "Who won the football last night?", "I lost my password"]
FILE = "\n".join(["id,message", *(f"00{at},{text}" for at, text in enumerate([*TEXTS, ""]))])


def table(result):
    assert result.exit_code == 0, result.stderr
    return pd.read_csv(io.StringIO(result.stdout), dtype=str, keep_default_na=False)


def test_the_command_adds_its_columns_to_every_row(cli):
    found = table(result := cli("classify", EXAMPLES, "-", input=FILE))
    assert list(found) == ["id", "message", "label", "confidence", "best", "example"] and found["id"][0] == "000"
    assert list(found["label"]) == ["delivery", "", "login", ""] and "Line 5" in result.stderr


def test_examples_in_any_form_give_the_same_result(lw, cli, tmp_path):
    pd.DataFrame({"Queue": [*Y + " ", None], "Ticket": [*X, "unsorted"]}).to_excel(tmp_path / "e.xlsx", index=False)
    lw.index(X, labels=Y).save(tmp_path / "e.index")
    expected = cli("classify", EXAMPLES, MESSAGES).stdout
    chosen = cli("classify", tmp_path / "e.xlsx", MESSAGES, "--label-column", "Queue")
    assert chosen.stdout == expected, chosen.stderr
    assert cli("classify", tmp_path / "e.index", MESSAGES).stdout == expected
    assert "--label-column" in cli("classify", tmp_path / "e.xlsx", MESSAGES).stderr


def test_a_label_that_was_typed_in_another_way_is_the_same_label(cli, tmp_path):
    (typed := tmp_path / "typed.csv").write_text(EXAMPLES.read_text().replace(",delivery", ",Delivery.", 1))
    result = cli("classify", typed, MESSAGES)
    assert result.stdout == cli("classify", EXAMPLES, MESSAGES).stdout and "'Delivery.' as 'delivery'" in result.stderr


def test_labels_take_the_spelling_of_the_index_or_the_examples(lw, cli, tmp_path):
    (upper := tmp_path / "upper.csv").write_text("text,label\nMy parcel is late,DELIVERY\n")
    lw.index(X, labels=Y).save(saved := tmp_path / "e.index")
    cli("index", upper, "-o", saved, "--update")
    assert list(lw.load_index(saved).labels) == [*Y, "delivery"]
    assert json.loads(cli("evaluate", upper, "--examples", EXAMPLES, "--json").stdout)["accuracy"] == 1


@pytest.mark.parametrize(("name", "top"), [("names.txt", ""), ("names.csv", ""), ("names.csv", "label\n")])
def test_a_file_of_names(cli, tmp_path, name, top):
    (tmp_path / name).write_text(f"{top}parcel delivery\nfootball\npasswords\n")
    found = table(cli("classify", tmp_path / name, "-", input=FILE))
    assert list(found["label"]) == ["parcel delivery", "football", "passwords", ""]


def test_a_name_on_a_line_may_hold_a_comma(cli, tmp_path):
    (tmp_path / "names.txt").write_text("parcels, post\nfootball, tennis\npasswords, logins\n")
    assert table(cli("classify", tmp_path / "names.txt", "-", input=FILE))["best"][1] == "football, tennis"


def test_the_examples_are_never_overwritten(cli, tmp_path):
    (path := tmp_path / "examples.csv").write_text(EXAMPLES.read_text())
    assert cli("classify", path, MESSAGES, "-o", path).exit_code == 1 and path.read_text() == EXAMPLES.read_text()


def test_a_cluster_gives_the_local_result(cli):
    addresses = dict.fromkeys(["dashboard_address", "worker_dashboard_address"], "127.0.0.1:0")
    with LocalCluster(n_workers=1, threads_per_worker=2, host="127.0.0.1", **addresses) as cluster:
        remote = table(cli("classify", EXAMPLES, MESSAGES, "--scheduler", cluster.scheduler_address))
    local = table(cli("classify", EXAMPLES, MESSAGES))
    assert remote.drop(columns="confidence").equals(local.drop(columns="confidence"))
    np.testing.assert_allclose(remote["confidence"].astype(float), local["confidence"].astype(float), atol=1e-5)


def test_http(lw, tmp_path):
    lw.index(X, labels=Y).save(tmp_path / "saved")
    request = {"texts": [*TEXTS, None], "examples": list(X), "labels": list(Y)}
    with serving(lw, index=tmp_path / "saved") as http:
        found = http.post("/classify", json=request).json()
        assert [each["label"] for each in found["texts"]] == ["delivery", None, "login", None]
        assert found["texts"][3]["confidence"] is None and [each["row"] for each in found["notices"]] == [3]
        assert http.post("/classify", json={"texts": request["texts"]}).json() == found
        for bad in (request | {"labels": ["one"]}, request | {"examples": None}):
            assert 400 <= http.post("/classify", json=bad).status_code < 500


def test_the_estimator_agrees_with_the_index(lw):
    model, found = LexwalkClassifier(lw).fit(X, Y), lw.index(X, labels=Y).classify(TEXTS)
    assert list(model.classes_) == ["delivery", "login", "refund"]
    assert list(model.predict(TEXTS)) == [each.best for each in found]
    assert list(model.accepts([*TEXTS, ""])) == [True, False, True, False]
    probabilities = model.predict_proba([*TEXTS, ""])
    assert probabilities.max(axis=1) == pytest.approx([*(each.confidence for each in found), 1 / 3])
    assert probabilities.sum(axis=1) == pytest.approx(1)
    np.testing.assert_allclose(pickle.loads(pickle.dumps(model)).predict_proba([*TEXTS, ""]), probabilities)


@pytest.mark.parametrize("y", [Y == "login", (Y == "login") * 10 - 3, (Y == "login") * 1.0, Y.astype("category")])
def test_classes_keep_their_type(lw, y):
    assert LexwalkClassifier(lw).fit(X.to_frame(), y).predict(TEXTS[2:])[0] == y.iloc[-1]


def test_the_estimator_in_a_pipeline_and_a_search(lw):
    pipeline = make_pipeline(FunctionTransformer(np.char.lower), LexwalkClassifier(lw))
    grid = {"lexwalkclassifier__measure": ["search", Measure("search", usage=0)]}
    search = GridSearchCV(pipeline, grid, cv=2, scoring="neg_log_loss", error_score="raise").fit(X.to_numpy(str), Y)
    assert search.best_score_ > -np.log(3) and search.predict(TEXTS)[0] == "delivery"
    with pytest.raises(NotFittedError):
        clone(search.best_estimator_[-1]).predict(TEXTS)
    with pytest.raises(InputError, match="two labels"):
        LexwalkClassifier(lw).fit(X, ["one"] * len(X))


@pytest.mark.parametrize(
    "check", ["estimator_cloneable", "no_attributes_set_in_init", "parameters_default_constructible", "set_params"]
)
def test_scikit_learns_checks_that_need_no_numbers(check):
    getattr(estimator_checks, f"check_{check}")("LexwalkClassifier", LexwalkClassifier())
