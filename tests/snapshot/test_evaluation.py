"""`evaluate` and `plot scores`, against scipy and hand calculations."""

import json
import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from lexwalk import InputError, Lexwalk, Measure, NotApplicableError
from lexwalk.relatedness.evaluation.bootstrap import Bootstrap

ROWS = [("dog", "canine", 9), ("dog", "wolf", 8), ("wolf", "cat", 3), ("cat", "mouse", 4.5), ("dog", "zzz", 7)]
RATINGS = [row[2] for row in ROWS]
PATH = [1 / 2, 1 / 3, 1 / 5, 1 / 4]
MEDIAN = (1 / 3 + 1 / 4) / 2


def write(path, rows, delimiter="\t"):
    path.write_text("".join(delimiter.join(map(str, row)) + "\n" for row in rows), "utf-8")
    return path


@pytest.fixture
def file(tmp_path):
    return write(tmp_path / "pets.tsv", [("a", "b", "score"), *ROWS])


@pytest.mark.parametrize(("missing", "fill"), [("median", [MEDIAN]), ("zero", [0]), ("drop", [])])
def test_correlations_are_scipys(tiny, file, missing, fill):
    result, scores = tiny.evaluate(file, "path", missing=missing), PATH + fill
    assert result.spearman == pytest.approx(stats.spearmanr(scores, RATINGS[: len(scores)]).statistic)
    assert result.pearson == pytest.approx(stats.pearsonr(scores, RATINGS[: len(scores)]).statistic)
    assert (result.file, result.coverage, result.scored, result.pairs) == ("pets", 4 / 5, 4, 5)
    assert {type(result.spearman), type(result.coverage), *map(type, result.pearson_interval)} == {float}


@pytest.mark.filterwarnings("ignore:An input array is constant")
@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4)), min_size=2, max_size=12))
def test_each_replicate_is_the_correlation_of_its_resample(points):
    x, y = np.array(points).T / 10
    bootstrap = Bootstrap(5, seed=3)
    drawn = [
        np.repeat(np.arange(len(x)), counts.astype(int)) for counts in bootstrap.replicates(np.transpose, len(x)).T
    ]
    expected = [[test(x[each], y[each]).statistic for each in drawn] for test in (stats.spearmanr, stats.pearsonr)]
    np.testing.assert_allclose(bootstrap.correlations(x, y), expected, atol=1e-9)


def test_intervals_match_fishers_and_a_paired_difference_is_narrower(tmp_path):
    random = np.random.default_rng(0)
    truth = random.normal(size=800)
    good = truth + random.normal(size=800)
    rows, scores = [("x", "y", each) for each in truth], {"good": good, "worse": good + 0.3 * random.normal(size=800)}
    lw = Lexwalk(snapshot=tmp_path / "never-opened")
    table = lw.evaluate(rows, scores=scores)
    assert table[0].pearson_interval == pytest.approx(stats.pearsonr(good, truth).confidence_interval(), abs=0.01)
    assert table[1].pearson_interval[1] > table[0].pearson_interval[0]
    lead = table.differences[1]
    assert (lead.first, lead.second, lead.statistic) == ("good", "worse", "pearson")
    assert 0 < lead.interval[0] < lead.value == pytest.approx(table[0].pearson - table[1].pearson)
    assert table == lw.evaluate(rows, scores=scores) != lw.evaluate(rows, scores=scores, seed=1)
    assert lw.evaluate(rows, scores=good, resamples=0).spearman_interval is None


def test_a_difference_drops_a_pair_for_both(tiny):
    table = tiny.evaluate(ROWS, "path", scores=[*PATH, 0.0], missing="drop")
    assert table[0].spearman > table[1].spearman
    assert (table.differences[0].value, table.differences[0].interval) == (0, (0, 0))


@pytest.mark.parametrize(
    "source",
    [
        lambda _: ROWS,
        lambda _: iter(ROWS),
        lambda _: pd.DataFrame(ROWS),
        lambda _: pd.DataFrame(ROWS, columns=["word1", "word2", "gold"]).assign(score=1).iloc[:, ::-1].convert_dtypes(),
        lambda _: [{"b": b, "rating": rating, "a": a} for a, b, rating in ROWS],
        lambda _: dict(zip(("a", "b", "score"), zip(*ROWS, strict=True), strict=True)),
        lambda folder: write(folder / "bare.txt", ROWS),
        lambda folder: write(folder / "ids.csv", [(i, *row) for i, row in enumerate(ROWS)], ","),
        lambda folder: write(folder / "de.csv", [(a, b, str(r).replace(".", ",")) for a, b, r in ROWS], ";"),
        lambda folder: write(folder / "sum.tsv", [*ROWS, ("Total", "", sum(RATINGS))]),
        lambda folder: write(folder / "odd.csv", [("left", "right", "grade"), *ROWS], ","),
    ],
)
def test_every_form_of_the_same_rows_gives_the_same_figure(tiny, tmp_path, source):
    expected = stats.pearsonr([*PATH, MEDIAN], RATINGS).statistic
    assert tiny.evaluate(source(tmp_path), "path").pearson == pytest.approx(expected)


def test_rows_without_a_rating_are_left_out_and_named_by_line(tiny, tmp_path):
    rows = [("a", "b", "score"), ("dog", "cat", ""), ("dog", "cat", "high"), *ROWS]
    notices = []
    result = tiny.evaluate(write(tmp_path / "gaps.tsv", rows), "path", scores=[0, 0, *RATINGS], report=notices.append)
    assert (result[0].pairs, result[1].pearson) == (5, pytest.approx(1))
    assert [notice.row for notice in notices if not notice.scored] == [2, 3, 8]


def test_a_function_or_a_column_needs_no_graph(tmp_path):
    def lengths(a, b):
        return {"canine": 4, "wolf": 3, "cat": 1, "mouse": 2}[b]

    rows = [("a", "b", "human", "model"), *((*row, -row[2]) for row in ROWS)]
    lw, file = Lexwalk(snapshot=tmp_path / "never-opened"), write(tmp_path / "model.tsv", rows)
    table = lw.evaluate(file, lengths, scores="model", missing="drop")
    assert [(each.measure, each.spearman, each.scored) for each in table] == [("lengths", 1, 4), ("model", -1, 5)]


def test_constant_scores_have_no_correlation(tiny):
    result = tiny.evaluate(ROWS, lambda a, b: 0.1)
    assert math.isnan(result.spearman)
    assert math.isnan(result.pearson)
    assert "undefined" in str(result)


def test_raters_agree_as_in_krippendorffs_example(tiny):
    # Krippendorff 2011, "Computing Krippendorff's Alpha-Reliability": interval alpha is .849.
    observers = ["123321412   ", "1233224125 3", " 3332342251 ", "12332441251 "]
    columns = {f"rater{i}": [None if mark == " " else int(mark) for mark in row] for i, row in enumerate(observers)}
    frame = pd.DataFrame({"a": "x", "b": "y", **columns, "own": range(12)})
    result, ratings = tiny.evaluate(frame, scores="own"), frame[list(columns)]
    assert result.raters.alpha == pytest.approx(0.849, abs=5e-4)
    assert result.raters.means == pytest.approx(ratings.mean(axis=1).tolist())
    assert result.raters.spread == pytest.approx(ratings.std(axis=1).mean())
    assert result.raters.raters[0].pearson == pytest.approx(ratings["rater0"].corr(ratings.iloc[:, 1:].mean(axis=1)))
    assert result.pearson == pytest.approx(frame["own"].corr(ratings.mean(axis=1)))
    assert tiny.evaluate(frame, scores="own", raters=["rater1", 6]).raters.count == 2


def test_raters_under_any_names_can_be_chosen(tiny):
    frame = pd.DataFrame([(a, b, r - 1, r + 1, 0.5) for a, b, r in ROWS], columns=["a", "b", "x", "y", "sd"])
    result = tiny.evaluate(frame, "path", raters=["x", "y"])
    assert (result.raters.count, result.raters.spread) == (2, pytest.approx(math.sqrt(2)))
    assert result.pearson == pytest.approx(tiny.evaluate(ROWS, "path").pearson)


@pytest.mark.parametrize(
    ("source", "arguments", "message"),
    [
        ("absent.tsv", {}, "absent.tsv"),
        ("absent.data.xml", {}, "absent.data.xml"),
        ([], {}, "no rated pairs"),
        (7, {}, "not int"),
        ([("dog", "cat"), ("dog", "wolf")], {}, "no rated pairs"),
        ([{"a": "dog", "b": "cat", "score": "high"}], {}, "no column of ratings"),
        ([("dog", "cat", 1), ("dog", "wolf", 1)], {}, "no two different ratings"),
        ([*ROWS, ("dog", "cat", "1,250")], {}, "decimals or thousands"),
        (ROWS, {"missing": "mean"}, "median, drop or zero"),
        (ROWS, {"resamples": -1}, "resamples"),
        (ROWS, {"measure": "nearness"}, "no measure"),
        (ROWS, {"measure": []}, "empty"),
        (ROWS, {"measure": "first-sense"}, "for sense files"),
        (ROWS, {"measure": lambda a, b: "close"}, "finite number"),
        (ROWS, {"scores": [1, 2]}, "2 values"),
        (ROWS, {"scores": "model"}, "no column 'model'"),
    ],
)
def test_bad_input_is_explained(tiny, source, arguments, message):
    with pytest.raises(InputError, match=message):
        tiny.evaluate(source, **arguments)


def test_a_file_with_no_scored_pair_is_an_error(tiny):
    with pytest.raises(NotApplicableError, match="use a sentence measure"):
        tiny.evaluate([("The dog is here.", "The cat is here.", 1), ("It is a dog.", "It is hot.", 2)], "path")


def test_each_file_gets_a_measure_of_its_kind(lw, file, tmp_path):
    rows = [("The shop is open.", "The store is open.", 5), ("The shop is open.", "A dog barks loudly.", 0)]
    files = [file, write(tmp_path / "texts.tsv", rows)]
    assert [each.measure for each in lw.evaluate(iter(files))] == ["related", "align"]
    table = lw.evaluate(files, ["align", Measure("li", alpha=1)])
    assert [(each.file, each.measure) for each in table] == [("pets", "li(alpha=1)"), ("texts", "align")]


@pytest.fixture
def corpus(tiny, tmp_path):
    words = [("dog", "NOUN"), ("dog", "NOUN"), ("eat", "VERB"), ("zzz", "NOUN")]
    tags = "".join(f'<instance id="t{i}" lemma="{w}" pos="{pos}">{w}</instance>' for i, (w, pos) in enumerate(words))
    text = f'<corpus><text><sentence><wf lemma="the" pos="DET">The</wf>{tags}</sentence></text></corpus>'
    (tmp_path / "pets.data.xml").write_text(text)
    keys = "t0 dog%1:05:01:: dog%1:05:00::\nt1 dog%1:05:01::\nt2 eat%2:34:00::\nt3 zzz%1:05:00::\n"
    (tmp_path / "pets.gold.key.txt").write_text(keys)
    return tmp_path / "pets.data.xml"


def test_f1_of_a_sense_file(tiny, corpus):
    result = tiny.evaluate(corpus, "first-sense")
    assert (result.precision, result.recall, result.coverage) == pytest.approx((200 / 3, 50, 3 / 4))
    assert result.f1 == pytest.approx(100 * 2 * 2 / (3 + 4))
    assert result == tiny.evaluate(corpus.with_name("pets.gold.key.txt"), "first-sense")
    assert (tiny.evaluate(corpus).measure, tiny.evaluate(corpus).answered) == ("disambiguate", 3)


def test_a_damaged_sense_file_is_explained(tiny, corpus):
    with pytest.raises(InputError, match="sense file"):
        tiny.evaluate(corpus, "path")
    corpus.with_name("pets.gold.key.txt").write_text("t9 dog%1:05:00::\n")
    with pytest.raises(InputError, match="t9"):
        tiny.evaluate(corpus)
    corpus.write_text("<corpus><text>")
    with pytest.raises(InputError, match="damaged"):
        tiny.evaluate(corpus)


def test_first_senses_reach_the_published_f1(lw, ratings):
    assert lw.evaluate(ratings / "senses" / "semeval2007.data.xml", "first-sense").f1 == pytest.approx(55.2, abs=0.05)


def test_the_command_prints_a_table_or_json(cli, lw, file):
    printed = cli("evaluate", file, "-m", "path,li", "--param", "alpha=1")
    assert printed.stdout == f"{lw.evaluate(file, ['path', Measure('li', alpha=1)])}\n"
    assert "path - li(alpha=1)" in printed.stdout
    assert "Line 6: 'zzz'" in printed.stderr
    one = json.loads(cli("evaluate", "-", "--json", input=file.read_text()).stdout)
    assert (one["measure"], one["spearman"]) == ("related", lw.evaluate(file).spearman)
    assert cli("evaluate", file, "-m", "path", "--param", "alpha=1").exit_code == 1


def test_the_plot_holds_the_scores(tiny, cli, file, tmp_path):
    panels = tiny.plot_scores(file, ["path", "wup"]).axes
    assert len(panels) == 2
    np.testing.assert_allclose(panels[0].collections[0].get_offsets()[:4], np.c_[RATINGS[:4], PATH])
    assert cli("plot", "scores", file, "-m", "path", "-o", tmp_path / "scores.png").exit_code == 0
    assert (tmp_path / "scores.png").read_bytes().startswith(b"\x89PNG")


def test_scores_that_span_orders_of_magnitude_are_drawn_on_a_logarithmic_axis(tiny):
    rows = [("a", "b", 1), ("c", "d", 2), ("e", "f", 3)]
    scores = {"walk": [1e-9, 1e-5, 0.1], "overlap": [0, 20, 5000], "cosine": [0, 0.001, 0.9], "none": [None] * 3}
    scales = [axes.get_yscale() for axes in tiny.plot_scores(rows, scores=scores).axes]
    assert scales == ["log", "symlog", "linear", "linear"]


def test_the_scores_of_path_are_not_taken_for_ratings(lw, tmp_path):
    (path := tmp_path / "scored.csv").write_text(f"a,b,score\ncat,dog,0.2\ncar,auto,1\ncup,mug,{1 / 3}\noak,tree,0.5\n")
    with pytest.raises(InputError, match="looks like the scores of a measure"):
        lw.evaluate(path, "lch")
