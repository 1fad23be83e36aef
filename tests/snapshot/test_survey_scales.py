"""The scales of surveys and reviews, and how answers are read."""

import pytest
from answer_scales import ANSWER_SCALES

from lexwalk import Lexwalk
from lexwalk.degrees import PAPER_CLASSES, SURVEY_CLASSES, level, stored_classes
from lexwalk.errors import NotApplicableError
from lexwalk.graph import GraphBuilder
from lexwalk.loader.sources import ontology
from lexwalk.loader.sources.ontology import SURVEY_TABLE, rated_words, survey_scales
from lexwalk.loader.sources.wordnet import read_wordnet
from lexwalk.relatedness.reading.degrees import PaperDegreeReader
from lexwalk.relatedness.reading.reader import Reader
from lexwalk.relatedness.sentences.fuzzy.lookup import places
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.schema import IN_CATEGORY, SENSE


@pytest.fixture
def older(tiny_wordnet, monkeypatch):
    """The tiny WordNet with the paper's scales alone."""
    with monkeypatch.context() as patch:
        patch.setattr(ontology, "CLASSES", PAPER_CLASSES)
        patch.setattr(ontology, "rated_words", lambda table=None: [] if table else rated_words())
        plain = read_wordnet(tiny_wordnet)
        return plain.union(ontology.ontology(plain))


def test_each_word_is_found_at_its_value_and_each_class_has_words(lw):
    rows = rated_words(SURVEY_TABLE)
    assert [row.word for row in rows if lw.fuzzy(row.word.replace("_", " "), row.category).value != row.value] == []
    assert len({(row.category, level(row.value)) for row in rows if row.category in SURVEY_CLASSES}) == 35
    assert {key for row in rows for key in row.senses} <= set(lw.snapshot.graph.table(SENSE)["key"])


@pytest.mark.parametrize(("category", "answers"), ANSWER_SCALES)
def test_an_answer_scale_comes_out_in_order(lw, category, answers):
    for asked in (category, None):
        values = [lw.fuzzy(answer, asked).value for answer in answers]
        assert values == sorted(set(values))


@pytest.mark.parametrize(
    ("text", "category", "fuzzy_class"),
    [
        ("strongly disagree", "agreement", "strongly disagree"),
        ("She doesn't really agree with this.", "agreement", "disagree"),
        ("very dissatisfied", "satisfaction", "very dissatisfied"),
        ("pretty happy with it", "satisfaction", "satisfied"),
        ("I'm not happy with it at all.", "satisfaction", "very dissatisfied"),
        ("I couldn't be happier.", "satisfaction", "very satisfied"),
        ("We liked it a lot.", "satisfaction", "very satisfied"),
        ("very unlikely", "likelihood", "very unlikely"),
        ("I definitely would not come back.", "likelihood", "very unlikely"),
        ("could be better", "goodness", "bad"),
        ("It could have been worse.", "goodness", "fair"),
        ("It could be better than ours.", "goodness", "good"),
        ("Delivery could be faster.", "speed", "slow"),
        ("The price is too high.", "price", "very expensive"),
        ("I didn't find it easy.", "difficulty", "manageable"),
        ("The lid is hard to open.", "difficulty", "difficult"),
        ("The room was neither cheap nor expensive.", "price", "moderately priced"),
        ("Very disappointed with the quality", "satisfaction", "very dissatisfied"),
        ("Really didn't like the ending", "satisfaction", "dissatisfied"),
        ("Less than satisfied", "satisfaction", "dissatisfied"),
        ("Never been happier", "satisfaction", "very satisfied"),
        ("Not as fast as I expected", "speed", "slow"),
        ("Not the best", "goodness", "bad"),
        ("I will most likely cancel.", "likelihood", "very likely"),
        ("There's no way I'd pay that.", "likelihood", "very unlikely"),
        ("Colour is the least important thing.", "importance", "very unimportant"),
        ("My kids love it.", "satisfaction", "very satisfied"),
        # These words are on no scale.
        ("very rude", "goodness", "very bad"),
        ("The staff were terribly kind.", "goodness", "very good"),
        ("extremely unhelpful", "goodness", "very bad"),
        ("not very friendly", "goodness", "bad"),
        ("really discourteous", "goodness", "very bad"),
        ("far too quiet", "goodness", "very bad"),
        ("very blue", "membership", "very high"),
    ],
)
def test_an_answer_is_read_on_its_scale(lw, text, category, fuzzy_class):
    found = lw.fuzzy(text)
    assert (found.category, found.fuzzy_class) == (category, fuzzy_class)


@pytest.mark.parametrize(
    "text",
    [
        *("a hard chair", "a happy dog", "a certain man", "a neutral country", "Feel free to ask", "instant coffee"),
        *("I would like a refund", "He looks like his father", "They agreed to pay", "Make sure it fits"),
        *("She loves her husband", "Call as soon as possible", "The bank approved the loan", "a high wall"),
    ],
)
def test_other_senses_are_on_no_survey_scale(lw, text):
    assert SURVEY_CLASSES.keys().isdisjoint(places(lw.snapshot, text))


def test_a_text_has_one_place_on_each_scale(lw):
    # happy .56 less a tenth for "pretty", and the mean of cheap -.55 and affordable -.36
    assert places(lw.snapshot, "pretty happy with it") == pytest.approx({"satisfaction": 0.504})
    assert places(lw.snapshot, "It is cheap, and rent is affordable.") == pytest.approx({"price": -0.455})


def test_likely_is_nearer_to_almost_certain_than_to_unlikely(lw):
    near, far = (lw.compare("Rain is likely", f"Rain is {words}") for words in ("almost certain", "unlikely"))
    assert near > far + 0.2
    assert lw.score("likely", "almost certain", "fuzzy") > lw.score("likely", "unlikely", "fuzzy") + 0.2


def test_fast_reads_only_the_papers_scales(lw):
    tokens = lw.snapshot.view(Reader).read("It is cheap every time, and could definitely be better.").tokens
    (degree,) = lw.snapshot.view(PaperDegreeReader).read(tokens)
    assert (degree.category, degree.modifiers) == ("goodness", ("more",))


def test_an_older_graph_works_and_gains_what_a_load_gives(older, tiny_wordnet, tmp_path):
    client = Lexwalk(snapshot=Snapshot.write(older, tmp_path).folder)
    assert client.fuzzy("could be huge").category == "size"
    with pytest.raises(NotApplicableError):
        client.fuzzy("strongly disagree", "size")
    plain = read_wordnet(tiny_wordnet)
    assert older.union(survey_scales(older)) == plain.union(ontology.ontology(plain))


def test_a_graph_with_the_scales_gains_nothing(lw):
    assert not survey_scales(lw.snapshot.graph).edges


def test_an_older_graph_keeps_the_scales_that_its_user_made(older):
    own = GraphBuilder()
    for category, name in (("price", "dear"), ("pace", "slow")):
        own.node("FuzzyCategory", category)
        own.node("FuzzyClass", name, level=1)
        own.edge(IN_CATEGORY, name, category)
    edited = older.union(own.build())
    upgraded = edited.union(survey_scales(edited))
    classes = stored_classes(upgraded)
    assert (classes["price"], classes["pace"], classes["speed"][-1]) == ({1: "dear"}, {1: "slow"}, "speed: slow")
