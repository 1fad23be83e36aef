"""`evaluate` on labelled texts and on queries."""

import json
import math
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import ndcg_score

from lexwalk import InputError
from lexwalk.relatedness.evaluation.bootstrap import Bootstrap
from lexwalk.relatedness.evaluation.routing import judge_labels, judge_rankings
from lexwalk.relatedness.search.classifier import Classification

FOLDER = Path(__file__).parents[2] / "docs/examples"


def test_labels_by_hand():
    found = [
        ("a", 0.9, "a"),
        ("a", 0.9, "a"),
        (None, 0.5, "b"),
        (None, math.nan, None),
        (None, 0.5, "a"),
        ("a", 1, "a"),
    ]
    answers = [Classification(*each, None) for each in found]
    (result,) = judge_labels("file", {"m": answers}, list("abbaxx"), {"a", "b"}, Bootstrap(0))
    assert (result.accuracy, result.kept, result.kept_accuracy, result.refused) == (2 / 4, 2 / 4, 1 / 2, 1 / 2)
    assert result.calibration_error == pytest.approx((abs(1.8 - 1) + abs(0.5 - 1)) / 3)
    assert (result.outsiders, result.scored, result.texts) == (2, 5, 6)


def test_ndcg_is_scikit_learns():
    draw = np.random.default_rng(0)
    scores, relevant = draw.random((20, 40)), draw.random((20, 40)) < 0.3
    wanted = [set(np.flatnonzero(row)) for row in relevant]
    (result,) = judge_rankings("file", {"m": np.argsort(-scores).tolist()}, wanted, Bootstrap(0))
    assert result.ndcg == pytest.approx(ndcg_score(relevant, scores, k=10))


def test_rankings_by_hand():
    found = judge_rankings("file", {"m": [[1, 2], []], "n": [[2, 3], [1]]}, [{2, 3}, {1}], Bootstrap(0))
    assert (found[0].mrr, found[0].recall, found[0].coverage, found[1].ndcg) == (1 / 4, 1 / 4, 1 / 2, 1)
    assert found.differences[0].value == pytest.approx(1 / (math.log2(3) + 1) / 2 - 1)


def test_examples_are_named_or_found_beside_the_file(lw, cli):
    messages, examples = (pd.read_csv(FOLDER / f"{name}.csv") for name in ("intents", "intents-examples"))
    result = lw.evaluate(messages, examples=examples)
    assert (result.measure, result.texts, result.outsiders, result.refused) == ("search", 7, 1, 1)
    assert result.accuracy >= 5 / 6
    printed = cli("evaluate", FOLDER / "intents.csv", "--json")
    assert json.loads(printed.stdout)["accuracy"] == result.accuracy and "intents-examples.csv" in printed.stderr


@pytest.mark.parametrize(("column", "options"), [("label", []), ("Queue", ["--label-column", "Queue"])])
def test_a_help_desks_export(cli, tmp_path, column, options):
    tickets, examples = tmp_path / "tickets.csv", tmp_path / "known.csv"
    tickets.write_text(f"Ticket ID,Message,{column}\nT-1,a puppy barked,pets\nT-2,a hot stove,kitchen\n")
    examples.write_text(f"Message,{column}\nmy dog barks,pets\nthe oven is hot,kitchen\n")
    result = json.loads(cli("evaluate", tickets, "--examples", examples, *options, "--json").stdout)
    assert (result["texts"], result["accuracy"]) == (2, 1)


def test_a_rated_pair_of_such_column_names_is_no_header(lw, tmp_path):
    (tmp_path / "rated.csv").write_text("review,feedback,0.9\ncup,mug,0.8\ncup,wolf,0.1\n")
    assert lw.evaluate(tmp_path / "rated.csv", resamples=0).pairs == 3


def test_a_saved_index_is_no_table_of_examples(lw, tmp_path):
    lw.index(["my dog barks"], labels=["pets"]).save(tmp_path / "router.index")
    with pytest.raises(InputError, match="is a saved index"):
        lw.evaluate(FOLDER / "intents.csv", examples=tmp_path / "router.index")


def test_without_examples_the_names_stand_alone(lw, capsys):
    rows = [{"text": "a puppy barked", "intent": "dog"}, {"text": "bake at 200", "intent": "oven"}, {"text": "stray"}]
    result = lw.evaluate(rows)
    assert (result.accuracy, result.texts) == (1, 2)
    assert "names alone" in capsys.readouterr().err


def test_queries(lw, cli):
    printed = cli("evaluate", FOLDER / "queries.csv", "--texts", FOLDER / "faq.csv", "-m", "search,align").stdout
    assert "ndcg@10" in printed and "search - align" in printed
    texts = {"id": [1, 2], "text": ["a dog barked", "a hot oven"]}
    assert lw.evaluate([{"query": "dog", "relevant": [1, 9]}], texts=texts).recall == 1 / 2


@pytest.mark.parametrize(
    ("file", "arguments", "message"),
    [
        ("queries.csv", {}, "--texts"),
        ("queries.csv", {"texts": FOLDER / "answers.csv"}, "none of the relevant ids"),
        ("queries.csv", {"texts": FOLDER / "products.txt"}, "no column 'id'"),
        ("ratings.tsv", {"texts": FOLDER / "faq.csv"}, "file of queries"),
        ("ratings.tsv", {"measure": "search"}, "`index`"),
        ("intents.csv", {"measure": "verdict"}, "such as search"),
        ("intents.csv", {"examples": FOLDER / "products.txt"}, "none of the labels"),
    ],
)
def test_files_that_do_not_belong_together(lw, file, arguments, message):
    with pytest.raises(InputError, match=message):
        lw.evaluate(FOLDER / file, **arguments)
