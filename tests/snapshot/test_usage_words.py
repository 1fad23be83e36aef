"""Words that have usage links and no senses."""

import pytest

from lexwalk import Lexwalk, UnknownWordError
from lexwalk.graph import GraphBuilder
from lexwalk.relatedness.lexicon.lexicon import Lexicon
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.relatedness.words.composition import Composer
from lexwalk.schema import USED_WITH


@pytest.fixture(scope="module")
def linked(tiny_graph, tmp_path_factory):
    links = GraphBuilder()
    for name in ("app", "usb", "catfood", "dog", "unlinked"):
        links.node("Token", name)
    for name in ("app", "usb", "catfood"):
        links.edge(USED_WITH, name, "dog")
    return Lexwalk(snapshot=Snapshot.write(tiny_graph.union(links.build()), tmp_path_factory.mktemp("usage")).folder)


@pytest.mark.parametrize(
    ("word", "token"), [("app", "app"), ("Apps", "app"), ("(app's)", "app"), ("USB", "usb"), ("catfood", "catfood")]
)
def test_it_is_read_as_its_token_alone(linked, word, token):
    reading = linked.snapshot.view(Composer).read(word)
    ((label, row, share),) = reading.starts
    assert (label, linked.snapshot.graph.nodes["Token"]["name"][row], share) == ("Token", token, 1)
    assert (reading.synsets, reading.note) == ((), "")


def test_a_token_needs_a_link_to_be_known(linked):
    assert linked.knows("app")
    assert not linked.knows("unlinked")


def test_two_of_them_differ_in_meaning(linked):
    read = linked.snapshot.view(Lexicon).read_known
    assert read("app").meaning == read("apps").meaning != read("usb").meaning
    assert read({"app": 1, "cat": 1}).meaning != read({"usb": 1, "cat": 1}).meaning


def test_it_is_a_part_of_a_phrase(linked):
    reading = linked.snapshot.view(Composer).read("cat app")
    assert sum(reading.weights) == pytest.approx(1 / 3)  # The head counts twice.


@pytest.mark.parametrize("measure", ["wup", "lesk", "link-cosine"])
def test_a_measure_that_needs_senses_says_so(linked, measure):
    with pytest.raises(UnknownWordError, match="'app' has no senses") as caught:
        linked.score("app", "dog", measure, correct=True)
    assert caught.value.suggestions == []


def test_it_has_no_senses_and_can_be_suggested(linked):
    notices = []
    assert linked.senses("app", report=notices.append) == []
    assert "no senses" in notices[0].message
    with pytest.raises(UnknownWordError, match="Did you mean catfood"):
        linked.senses("catfod")
