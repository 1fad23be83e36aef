"""Words of other languages, on the tiny WordNet. tests/database/test_languages.py adds them from files."""

import pytest
from serving import serving
from typer.testing import CliRunner

from lexwalk import InputError, Lexwalk, UnknownWordError
from lexwalk.graph import GraphBuilder
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.schema import DENOTES
from lexwalk.service.cli import app
from lexwalk.service.http.completion import Completer

WORDS = {
    "cane@it": {"dog.n.01": 3, "chase.v.01": 1},
    "cagnolino@it": {"dog.n.01": 1},
    "gatto@it": {"cat.n.01": 1},
    "lupo@it": {"wolf.n.01": 1},
    "entità@it": {"entity.n.01": 1},
    "hot-dog@it": {"frank.n.01": 1},
    "enorme@it": {"huge.s.01": 2, "entity.n.01": 1},
    "får@da": {"animal.n.01": 1},
    "far@da": {"entity.n.01": 1},
    "hund@da": {"dog.n.01": 1},
    "kål@da": {"food.n.01": 1},
}


@pytest.fixture(scope="module")
def polyglot(tiny_graph, tmp_path_factory):
    added = GraphBuilder()
    for name, senses in WORDS.items():
        added.node("ForeignWord", name, lemma=name[:-3], language=name[-2:])
        for synset, weight in senses.items():
            added.node("Synset", synset, pos="n")
            added.edge(DENOTES, name, synset, weight=weight, synset_id=f"own-{name[-2:]}-{synset}")
    return Lexwalk(snapshot=Snapshot.write(tiny_graph.union(added.build()), tmp_path_factory.mktemp("words")).folder)


def shares(lw, word):
    return {sense.synset: sense.share for sense in lw.senses(word, report=lambda _: None)}


@pytest.mark.parametrize(
    "word", ["cane@it", "cane@ita", " Cane@IT", "cane@it-CH", "\u00abcane\u00bb@it", "cani@it", "il cane@it"]
)
def test_a_word_is_read_by_its_weights(polyglot, word):
    assert shares(polyglot, word) == {"dog.n.01": 0.75, "chase.v.01": 0.25}


@pytest.mark.parametrize(
    ("word", "synset"),
    [
        ("cane#v@it", "chase.v.01"),
        ("cane@it#n#1", "dog.n.01"),
        ("får@da", "animal.n.01"),
        ("FA\u030aR@dan", "animal.n.01"),
        ("far@da", "entity.n.01"),
        ("hot dog@it", "frank.n.01"),
        ("Lassie@it", "lassie.n.01"),
        ("canine@it", "canine.n.01"),
        ("dell'entità@it", "entity.n.01"),
        ("cat@eng", "cat.n.01"),
        ("own-da-dog.n.01", "dog.n.01"),
    ],
)
def test_other_names(polyglot, word, synset):
    assert shares(polyglot, word) == {synset: 1}


@pytest.mark.parametrize(
    ("word", "message"),
    [
        ("kal@da", "Did you mean kål@da"),
        ("cat@it", "not among the graph's 7 words"),
        ("gatto qqq@it", "not among"),
        ("gatto#v@it", "no verb"),
        ("gatto#n#2@it", "end at 1"),
        ("chien@fr", "only of en, da, it"),
        ("gatto", "not in WordNet"),
    ],
)
def test_unknown_words(polyglot, word, message):
    with pytest.raises(UnknownWordError, match=message):
        polyglot.score(word, "dog")


def test_a_phrase_is_built_from_its_content_words(polyglot):
    assert shares(polyglot, "gatto del lupo@it") == {"cat.n.01": 0.5, "wolf.n.01": 0.5}


def test_a_guess_or_a_correction_is_reported(polyglot):
    notices = []
    polyglot.score("gatti@it", "kal@da", correct=True, report=notices.append)
    assert "read as gatto@it" in notices[0].message
    assert "corrected to 'kål@da'" in notices[-1].message


@pytest.mark.parametrize("measure", ["related", "similar", "wup", "lesk", "link-cosine"])
def test_a_word_scores_as_its_synset(polyglot, tiny, measure):
    assert polyglot.score("gatto@it", "hund@da", measure) == pytest.approx(tiny.score("cat.n.01", "dog.n.01", measure))
    assert polyglot.score("cat", "dog", measure) == tiny.score("cat", "dog", measure)


def test_a_word_has_the_degree_of_its_synsets(polyglot):
    assert polyglot.fuzzy("enorme@it").value == polyglot.fuzzy("huge").value


def test_neighbours_keep_to_one_language(polyglot, tiny):
    def words(*arguments, **options):
        return [each.word for each in polyglot.neighbors(*arguments, **options)]

    assert words("dog.n.01", 1, language="dan") == ["hund@da"]
    assert words("hund@da", 2, language="it") == ["cagnolino@it", "cane@it"]
    assert "cane@it" not in words("cane@ita", language="it")
    assert "dog" in words("hund@da", 2)
    assert polyglot.neighbors("dog", 50) == tiny.neighbors("dog", 50)
    assert polyglot.snapshot.view(Completer).complete("ca", 9) == tiny.snapshot.view(Completer).complete("ca", 9)
    with pytest.raises(InputError, match="no words of the language 'fr'"):
        words("dog", language="fr")


def test_synonyms_are_in_the_words_language(polyglot):
    assert str(polyglot.synonyms(["cane#n@ita"])) == "cane => cane, cagnolino\n"


def test_the_service_answers_in_a_language(polyglot):
    with serving(polyglot) as http:
        assert "hund@da" in http.post("/neighbors", json={"word": "gatto@it", "language": "dan"}).text


def test_the_command_answers_in_a_language(polyglot):
    arguments = ["--snapshot", str(polyglot.snapshot.folder), "neighbors", "gatto@it", "--language", "da"]
    assert "hund@da" in CliRunner().invoke(app, arguments, catch_exceptions=False).stdout
