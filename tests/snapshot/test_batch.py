from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest

from lexwalk import InputError, Lexwalk, Measure
from lexwalk.relatedness.batch import in_chunks
from lexwalk.relatedness.words.related import Related

PAIRS = [("dog", "wolf"), ("cat", "vioiln"), (None, "cat"), ("oven", "bake"), (" ", " ")]


@pytest.mark.parametrize(
    "given",
    [
        lambda: PAIRS,
        lambda: iter(PAIRS),
        lambda: pd.Series(PAIRS),
        lambda: pd.DataFrame(PAIRS, index=[5, 4, 3, 2, 1]),
        lambda: pd.DataFrame(PAIRS).astype("string"),
        lambda: np.array(PAIRS),
    ],
)
def test_a_bad_row_costs_only_its_own_score(tiny, given, monkeypatch):
    monkeypatch.setattr("lexwalk.relatedness.scorer.Scorer.chunk", 2)
    notices = []
    scores = tiny.score_pairs(given(), report=notices.append)
    np.testing.assert_array_equal(
        scores, [tiny.score("dog", "wolf"), np.nan, np.nan, tiny.score("oven", "bake"), np.nan]
    )
    assert [notice.row for notice in notices] == [1, 2, 4]
    assert "vioiln" in notices[0].message


def test_only_pairs_that_repeat_their_words_are_read_in_longer_chunks(tiny):
    def sizes(pairs):
        chunks = in_chunks(scorer, scorer.pairs, np.nan, pairs, lambda _: None)
        return list(map(len, chunks))

    scorer = Related(tiny.snapshot)
    scorer.chunk, scorer.longest_chunk = 6, 10
    assert sizes([("dog", "cat")] * 25) == [10, 10, 5]
    assert sizes([("dog", "cat"), ("wolf", "oven")] * 7) == [6, 6, 2]


def test_unscored_rows_are_counted_on_stderr(tiny, capsys):
    tiny.score_pairs(PAIRS)
    printed = capsys.readouterr()
    assert printed.out == ""
    assert "No score for 3 rows." in printed.err


def test_no_pairs_give_no_scores(tiny):
    assert tiny.score_pairs([]).shape == (0,)


@pytest.mark.parametrize("pairs", ["dog", ["dog", "cat"], [("a", "b", "c")], pd.DataFrame([[1, 2, 3]]), 5])
def test_what_is_not_pairs_is_refused(tiny, pairs):
    with pytest.raises(InputError, match="pair"):
        tiny.score_pairs(pairs)


@pytest.mark.parametrize(
    ("measure", "message"),
    [
        (lambda: "relatd", "Choose from related"),
        (lambda: "align", "compare"),
        (lambda: Measure("path", gamma=1), "no parameter 'gamma'"),
    ],
)
def test_a_wrong_measure_is_named(tiny, measure, message):
    with pytest.raises(InputError, match=message):
        tiny.score("dog", "cat", measure())


def test_threads_share_a_new_client(lw):
    words = [name for name in lw.snapshot.graph.nodes["Token"]["name"] if name.isalpha()][::23]
    parts = [list(zip(words[i:1600:8], words[1600 + i : 3200 : 8], strict=True)) for i in range(8)]
    with Lexwalk(snapshot=lw.snapshot.folder) as new, ThreadPoolExecutor(8) as pool:
        found = list(pool.map(lambda pairs: [new.score(*pair) for pair in pairs], parts))
    assert found == [lw.score_pairs(pairs).tolist() for pairs in parts]
