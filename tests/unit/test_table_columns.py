"""Where more than one column could be meant, a command stops and names them."""

import pytest

from lexwalk import InputError
from lexwalk.service.tables import Table, pair_columns, text_column

RATED = ["dog,canine,9,0.1", "dog,wolf,8,0.2", "wolf,cat,3,0.3"]


@pytest.fixture
def file(tmp_path):
    def make(*lines):
        (tmp_path / "in.csv").write_text("\n".join(lines))
        return tmp_path / "in.csv"

    return make


@pytest.mark.parametrize(
    ("lines", "columns", "named"),
    [
        (["Timestamp,Name,Your view", "2024-01-02 10:00,Ann,Good"], text_column(), "'Name', 'Your view'"),
        (["Comment,Why did you leave?", "None,Too slow"], text_column(), r"'Comment', 'Why did you leave\?'"),
        (["id,question,answer", "1,Well?,Yes"], text_column(), "'question', 'answer'. Choose with --column"),
        (["Feedback,Ideas", "It was good,Open on Sundays too"], text_column(), "'Feedback', 'Ideas'"),
        (["text,text", "one,two"], text_column(), "'text', 'text'"),
        (["Yes,I would", "No,never"], text_column(), r"1 \('Yes'\), 2 \('I would'\).*--format text"),
        (["pets,dog,cat", "food,tea,cake"], pair_columns(), r"3 \('cat'\). Choose with --column-a"),
        (["word1,word2,sentence1,sentence2", "a,b,c,d"], pair_columns(), "'word1', 'sentence1'"),
    ],
)
def test_rival_columns_of_text_are_named(file, lines, columns, named):
    with pytest.raises(InputError, match=named):
        Table(file(*lines), columns)


def test_ids_do_not_stand_in_for_a_missing_column(file):
    with pytest.raises(InputError, match="needs 2 of text"):
        Table(file("id,b,score", "001,shore,1"), pair_columns())


def test_a_chosen_column_of_a_survey_leaves_out_its_header(file):
    assert Table(file("Name,Your view", "Ann,Good"), text_column("2")).read().values == [["Good"]]


def test_a_list_whose_every_line_has_a_comma_is_read_whole(file):
    lines = ["Yes, I would buy again", "No, it broke", "Yes, but slowly"]
    assert Table(file(*lines), text_column()).read().values == [lines]


@pytest.mark.parametrize(
    "names", ["similarity,score", "grade,score", "score,score_2", "grade,wup", "human,gold", "mean,score"]
)
def test_rival_columns_of_ratings_are_named(tiny, file, names):
    path, (first, second) = file(f"word1,word2,{names}", *RATED), names.split(",")
    with pytest.raises(InputError, match=f"'{first}', '{second}'. Choose with --rating"):
        tiny.evaluate(path, "path")
    assert tiny.evaluate(path, "path", rating=first).spearman == pytest.approx(1)


@pytest.mark.parametrize("names", ["human,score", "score,my_model", "rating,confidence"])
def test_a_clear_column_of_ratings_needs_no_option(tiny, file, names):
    assert tiny.evaluate(file(f"a,b,{names}", *RATED), "path").spearman == pytest.approx(1)


def test_raters_are_not_passed_over_for_added_scores(tiny, file):
    with pytest.raises(InputError, match="'rater1', 'rater2', 'score'"):
        tiny.evaluate(file("a,b,rater1,rater2,score", *(f"{row},0.5" for row in RATED)), "path")


def test_a_measure_is_not_rated_against_its_own_scores(tiny, file):
    with pytest.raises(InputError, match="scores of path itself"):
        tiny.evaluate(file("a,b,score", "dog,canine,0.5", f"dog,wolf,{1 / 3}", "wolf,cat,0.2"), "path")


@pytest.mark.parametrize("names", ["rating,confidence", "ann,Confidence (1-5)", "score,other"])
def test_only_ratings_are_defuzzified(tiny, file, names):
    path = file(f"word,{names}", "tiny,2,9")
    with pytest.raises(InputError, match=f"'{names.split(',')[0]}', .*--raters"):
        tiny.defuzzify(path, "size")
    assert tiny.defuzzify(path, "size", raters=[2])[0].value == -0.6


def test_the_words_to_defuzzify_can_be_chosen(tiny, file):
    path = file("group,adjective,ann,bo", "first,tiny,1,3")
    with pytest.raises(InputError, match="'group', 'adjective'"):
        tiny.defuzzify(path, "size")
    assert tiny.defuzzify(path, "size", column="adjective")[0].word == "tiny"


@pytest.mark.parametrize(("scores", "measure"), [("lesk", "lesk"), ("link-cosine", "path")])
def test_the_scores_of_any_measure_do_not_pass_as_ratings(tiny, file, scores, measure):
    pairs = [row.split(",")[:2] for row in RATED]
    rows = (f"{a},{b},{score}" for (a, b), score in zip(pairs, tiny.score_pairs(pairs, scores), strict=True))
    with pytest.raises(InputError, match="--rating"):
        tiny.evaluate(file("word1,word2,score", *rows), measure)
