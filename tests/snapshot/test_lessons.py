"""Which pairs a taught score applies to, and under which measures."""

import numpy as np
import pytest

from lexwalk import Lexwalk, Measure
from lexwalk.graph import GraphBuilder
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.relatedness.words.composition import Composer
from lexwalk.relatedness.words.lessons import Lessons
from lexwalk.schema import DENOTES, TAUGHT_SCORE, UNRELATED_TO, USED_WITH, relation

LESSONS = {
    ("dog", "wolf"): 0.05,
    ("eat", "mouse"): 0.8,
    ("frank.n.01", "oven"): 0.7,
    ("dog#v", "tail"): 0.02,
    ("dog", "tail"): 0.6,
    ("app", "cat"): 0.9,
    ("gatto@it", "oven"): 0.75,
    ("cat_oven", "food"): 0.01,
    ("huge", "oven"): 0.97,
    ("animal", "beast"): 0.1,
}
WORDS = ["dog", "dogs", "wolves", "ate", "mice", "frank", "oven", "dog#v", "tail", "apps", "cat", "gatto@it", "huge"]


def client(graph, folder, edges):
    """The tiny WordNet with a usage word, an Italian word, and (kind, start, end, properties) of further edges."""
    added = GraphBuilder()
    added.node("ForeignWord", "gatto@it", lemma="gatto", language="it")
    for kind, start, end, properties in [(USED_WITH, "app", "oven", {}), (DENOTES, "gatto@it", "cat.n.01", {}), *edges]:
        added.node(kind.start, start, pos="n")
        added.node(kind.end, end, pos="n")
        added.edge(kind, start, end, **properties)
    return Lexwalk(snapshot=Snapshot.write(graph.union(added.build()), folder).folder)


@pytest.fixture(scope="module")
def untaught(tiny_graph, tmp_path_factory):
    return client(tiny_graph, tmp_path_factory.mktemp("untaught"), [])


@pytest.fixture(scope="module")
def taught(tiny_graph, tmp_path_factory):
    edges = [(TAUGHT_SCORE, *pair, {"score": score}) for pair, score in LESSONS.items()]
    return client(tiny_graph, tmp_path_factory.mktemp("taught"), edges)


@pytest.mark.parametrize(
    ("a", "b", "score"),
    [
        *((*pair, score) for pair, score in LESSONS.items()),
        ("Dogs", "wolves", 0.05),
        ("dog#n", "wolf's", 0.05),
        ("ate", "mice", 0.8),
        ("hot dogs", "ovens", 0.7),
        ("dog#n#2", "oven", 0.7),
        ("apps", "cats", 0.9),
        ("cat ovens", "food", 0.01),
    ],
)
def test_a_lesson_holds_both_ways_for_every_form(taught, a, b, score):
    assert taught.score(a, b) == taught.score(b, a) == score


def test_lessons_stay_without_usage_links(taught):
    assert taught.score("dog", "wolf", Measure("related", usage=0)) == 0.05


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("dog", "cat"),
        ("dog", "oven"),
        ("dog.n.01", "wolf"),
        ("cat", "oven"),
        ("cat", "food"),
        ("dog", "dogs"),
        ("dog oven", "wolf"),
    ],
)
def test_no_other_pair_moves(taught, untaught, a, b):
    assert taught.score(a, b) == untaught.score(a, b)


def test_a_word_keeps_its_lesson_in_a_context_and_when_corrected(taught):
    assert taught.score("dog", "wolff", correct=True) == 0.05
    assert taught.score("dog", "wolf", context=("The dog is a pet.", None)) == 0.05


@pytest.mark.parametrize("measure", ["related", "similar"])
def test_batches_and_matrices_agree_with_single_scores(taught, measure):
    expected = np.array([[taught.score(a, b, measure) for b in WORDS] for a in WORDS])
    assert np.asarray(taught.matrix(WORDS, WORDS, measure)) == pytest.approx(expected, abs=1e-6)
    pairs = [(a, b) for a in WORDS for b in WORDS]
    assert taught.score_pairs(pairs, measure) == pytest.approx(expected.ravel(), abs=1e-6)


def test_similar_is_capped_by_a_lesson_and_raised_only_by_one_near_1(taught, untaught):
    assert taught.score("dog", "wolf", "similar") == 0.05 < untaught.score("dog", "wolf", "similar")
    assert taught.score("eat", "mouse", "similar") == untaught.score("eat", "mouse", "similar") < 0.8
    assert taught.score("huge", "oven", "similar") == 0.97


@pytest.mark.parametrize("measure", ["link-cosine", "joined-zkl", "wup", "lesk"])
def test_the_papers_and_the_classic_measures_ignore_lessons(taught, untaught, measure):
    assert taught.score("dog", "wolf", measure) == pytest.approx(untaught.score("dog", "wolf", measure))


@pytest.mark.parametrize(("a", "b"), [("dog", "wolf"), ("eat", "mouse")])
def test_an_explanation_names_the_edge_and_still_adds_up(taught, untaught, a, b):
    explanation = taught.explain(a, b, paths=False)
    assert explanation.other_terms["the taught score"] == pytest.approx(LESSONS[a, b] - untaught.score(a, b))
    assert f"TAUGHT_SCORE between {a} and {b}" in str(explanation)


@pytest.mark.parametrize(
    ("kind", "ends"),
    [
        (UNRELATED_TO, ("dog", "cat")),
        (relation("UNRELATED_TO"), ("dog.n.01", "cat.n.01")),
        (relation("NOT_RELATED_TO"), ("cat.n.01", "dog.n.01")),
    ],
)
def test_an_edge_that_says_unrelated_gives_0_and_raises_nothing(tiny_graph, untaught, tmp_path, kind, ends):
    edited = client(tiny_graph, tmp_path / "on", [(kind, *ends, {})])
    assert edited.score("dogs", "cat") == edited.score("dog", "cat", "similar") == 0
    for measure in ("related", "link-cosine"):
        assert edited.score("wolf", "cat", measure) == pytest.approx(untaught.score("wolf", "cat", measure))
    turned_off = client(tiny_graph, tmp_path / "off", [(kind, *ends, {"weight": 0.0})])
    assert turned_off.score("dog", "cat") == pytest.approx(untaught.score("dog", "cat"))


def test_an_antonym_is_more_related_and_less_similar(tiny_graph, untaught, tmp_path):
    edited = client(tiny_graph, tmp_path, [(relation("ANTONYM"), "cat.n.01", "dog.n.01", {})])
    assert edited.score("dog", "cat") > untaught.score("dog", "cat")
    assert edited.score("dog", "cat", "similar") < untaught.score("dog", "cat", "similar")


@pytest.mark.parametrize(
    ("word", "name", "follows", "not_followed"),
    [
        ("Cups", "cup", "cup", "mug"),
        ("running", "running", "run", "runner"),
        ("rose", "rose", "rose", "rise"),
        ("evening", "evening", "evening", "even"),
        ("leaves", "leaves", "leaf", "leafy"),
        ("table#n", "table#n", "table", "table#v"),
        ("bank#n#2", "depository_financial_institution.n.01", "depository_financial_institution.n.01", "bank"),
    ],
)
def test_the_names_of_real_words(lw, word, name, follows, not_followed):
    lessons, reading = lw.snapshot.view(Lessons), lw.snapshot.view(Composer).read(word)
    names = lessons.names(reading)
    assert (names[0], follows in names, not_followed in names) == (name, True, False)


def test_sentences_follow(taught, untaught):
    def change(s, t):
        assert taught.compare(s, t) == taught.compare(t, s)
        return taught.compare(s, t) - untaught.compare(s, t)

    assert change("The animals are cold.", "The beasts are cold.") < -0.2
    assert change("The apps are small.", "The cat is small.") > 0.2
    assert change("The dog is hot.", "The cat is hot.") == 0
    assert taught.compare("The dog and the wolf.", "The dog and the wolf.") == 1


def test_words_that_were_taught_apart_are_not_the_same(taught, untaught):
    pair = "The animals are cold.", "The beasts are cold."
    assert (untaught.verdict(*pair).label, taught.verdict(*pair).label) == ("same", "differs")


def test_search_follows(taught, untaught):
    def scores(lw, query):
        return {hit.text: hit.score for hit in lw.index(["an oven", "a beast", "a tail"]).rank(query)}

    assert scores(taught, "huge")["an oven"] > scores(untaught, "huge").get("an oven", 0) + 0.1
    assert scores(taught, "animals").get("a beast", 0) < scores(untaught, "animals")["a beast"] - 0.1


def test_in_search_a_lesson_covers_every_word_with_that_stem(tiny_graph, tmp_path):
    links = [(USED_WITH, "app", word, {"weight": 0.8}) for word in ("extend", "extended")]

    def kind(lw):
        (match,) = (each for each in lw.index(["extended-capacity kit"]).explain("app", 0).matches if each.first)
        return match.kind, match.second and match.second.text

    assert kind(client(tiny_graph, tmp_path / "before", links)) == ("related", "extended")
    lesson = (TAUGHT_SCORE, "app", "extended", {"score": 0.0})
    assert kind(client(tiny_graph, tmp_path / "after", [*links, lesson])) == ("unmatched", None)


def test_neighbours_and_synonyms_follow(taught, untaught):
    def words(found):
        return [each.word for each in found]

    assert words(taught.neighbors("huge", 1)) == words(taught.neighbors("huge", 1, measure="similar")) == ["oven"]
    assert words(taught.neighbors("cats", 1)) == ["app"]
    assert "beast" in set(words(untaught.neighbors("animal", 3))) - set(words(taught.neighbors("animal", 3)))
    asked = ["animal", "oven", "mouse"]
    assert words(untaught.synonyms(asked).words["animal"]) == ["beast"]
    assert {word: words(found) for word, found in taught.synonyms(asked).words.items()} == {"oven": ["huge"]}
