"""`evaluate` on entailment labels, duplicates and paraphrases."""

import json

import numpy as np
import pytest
from sklearn.metrics import average_precision_score

from lexwalk import InputError
from lexwalk.relatedness.evaluation.bootstrap import Bootstrap

SAME = "It takes two weeks.", "It takes 14 days."
MORE = "A brown dog is barking.", "An animal is barking."
CONTRADICTS = "The shop opens at 9 am.", "The shop opens at 9 pm."
DIFFERS = "Can I pay by card?", "I paid by card."
LABELLED = [
    (*SAME, "entailment"),
    (*MORE, "Entailment"),
    (*DIFFERS, "entailment"),
    (*MORE[::-1], "neutral"),
    (*CONTRADICTS, "contradiction"),
    (*SAME, "contradiction"),
]


def tsv(header, rows):
    return "".join("\t".join(map(str, row)) + "\n" for row in [header.split(), *rows] if row)


@pytest.mark.parametrize("header", ["a b label", "premise hypothesis gold_label", ""])
def test_entailment_labels(cli, header):
    result = json.loads(
        cli("evaluate", "-", "--json", *["--header"] * bool(header), input=tsv(header, LABELLED)).stdout
    )
    assert (result["accuracy"], result["entailments_found"], result["contradictions_entailed"]) == (4 / 6, 2 / 3, 1 / 2)
    assert result["accuracy_interval"][0] < 4 / 6 < result["accuracy_interval"][1]


def test_a_bad_label_is_left_out_and_a_blank_text_is_wrong(lw):
    notices = []
    result = lw.evaluate([*LABELLED, (*SAME, "-"), ("", "A dog.", "neutral")], report=notices.append)
    assert (result.accuracy, result.scored, result.pairs) == (4 / 7, 6, 7) and [each.row for each in notices] == [6, 7]


def test_ratings_count_unless_the_labels_are_named(lw):
    rows = [{"a": a, "b": b, "rating": at, "entails": label} for at, (a, b, label) in enumerate(LABELLED)]
    assert lw.evaluate(rows).measure == "align" and lw.evaluate(rows, rating="entails").accuracy == 4 / 6


def test_duplicates(lw):
    rows = [(*SAME, 1), (*MORE, 1), (*DIFFERS, 1), (*SAME[::-1], 0), (*CONTRADICTS, 0)]
    ranked, same = table = lw.evaluate(rows, "verdict", scores=[5, 4, 2, 3, 1])
    assert ranked.average_precision == pytest.approx((1 + 1 + 3 / 4) / 3) and ranked.spearman > 0
    assert (same.precision, same.recall, same.same) == (1 / 2, 1 / 3, 2)
    assert "average precision" in str(table) and "recall" in str(table)
    assert lw.evaluate([(*SAME, 5), (*MORE, 1)]).average_precision is None


def test_average_precision_with_ties_and_gaps_equals_scikit_learns():
    random = np.random.default_rng(0)
    scores, positive = random.integers(8, size=200).astype(float), random.random(200) < 0.3
    scores[:20] = np.nan
    expected = average_precision_score(positive[20:], scores[20:])
    assert Bootstrap(5).average_precision(scores, positive)[0] == pytest.approx(expected)


def test_paraphrases(lw, tmp_path):
    def length(_, choice):
        return len(choice)

    rows = [
        (1, "It is open.", "It is not closed.", "It is closed.", "It is not open."),
        (2, "It is not dry.", "It is wet.", "It is dry.", ""),  # a tie in length
        (3, "It is hot.", "It is not cold.", "It is cold.", ""),
        (4, "It is hot.", "", "It is cold.", ""),
    ]
    (file := tmp_path / "choices.tsv").write_text(tsv("id text paraphrase other1 other2", rows))
    table = lw.evaluate(file, [length, lambda *_: 0])
    assert [(each.accuracy, each.texts) for each in table] == [(2 / 3, 3), (0, 3)]
    assert table.differences[0].value == 2 / 3 and lw.evaluate(file).measure == "align"
    with pytest.raises(InputError, match="such as align"):
        lw.evaluate(file, "verdict")


def test_a_measure_that_does_not_fit_the_file_is_refused(tiny):
    with pytest.raises(InputError, match="Its measure is verdict"):
        tiny.evaluate(LABELLED, "align")
    with pytest.raises(InputError, match="0 or 1"):
        tiny.evaluate([(*SAME, 5), (*MORE, 3)], "verdict")
    with pytest.raises(InputError, match="no ratings to plot"):
        tiny.plot_scores(LABELLED)
