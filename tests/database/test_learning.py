"""`learn` as a source, on the tiny WordNet."""

import gzip

import pytest

from lexwalk import InputError, Measure
from lexwalk.relatedness.learning import senses

TEXTS = [
    *(f"Eat a dog with ketchupp food from the {place} oven" for place in ("big", "small", "hot", "huge", "tiny")),
    "The food oven unit (FOU) bakes a dog for Zoë",
]
FACTS = "MATCH (a)-[fact]->(b) WHERE fact.added_by IS NOT NULL RETURN type(fact) AS type, fact.count AS count"


@pytest.fixture(autouse=True)
def _trusting_the_evidence(monkeypatch):
    """In so small a graph a coarse walk stays at its seeds, and no evidence outweighs a sense's count."""
    monkeypatch.setattr(senses, "_PRIOR", 0)
    monkeypatch.setattr(senses, "_COARSENESS", 0.5)


@pytest.fixture
def file(tmp_path):
    (path := tmp_path / "orders.txt").write_text("\r\n".join(TEXTS), "utf-8-sig")
    return path


def test_what_is_learned_is_a_source_that_remove_undoes(editable, file, tmp_path):
    identity, before = editable.info().identity, editable.score("dog", "food")
    dry = editable.learn(file, dry_run=True)
    assert editable.info().identity == identity and "Nothing was written" in str(dry)
    found = editable.learn(file)
    assert (found.source, found.texts, found.links) == ("orders.txt", 6, dry.links)
    assert [(each.word, each.value, each.count) for each in found.senses] == [("dog", "frank.n.01", 6)]
    assert [(each.word, each.value) for each in found.abbreviations] == [("fou", "food oven unit")]
    assert editable.score("ketchupp", "food") > editable.score("ketchupp", "seldom")
    assert editable.score("dog", "food", Measure("related", usage=0)) > before
    assert all(row["count"] for row in editable.cypher(FACTS))
    learned = editable.info().identity
    editable.learn(iter(TEXTS), "orders.txt")
    editable.export()
    assert editable.info().identity == learned
    editable.db.dump(tmp_path / "dump.gz")
    assert not any(part in gzip.decompress((tmp_path / "dump.gz").read_bytes()).decode() for part in ("Eat a", "zoe"))
    editable.remove("orders.txt")
    assert editable.info().identity == identity


def test_one_file_can_be_added_and_learned_from(editable, tmp_path):
    (path := tmp_path / "paths.txt").write_text("".join(f"Food > Oven > Zorble {each}\n" for each in "abcdef"))
    editable.add(path)
    assert editable.learn(path).source == editable.learn(path).source == "paths.txt (learned)"
    assert [each.name for each in editable.sources()] == ["paths.txt", "paths.txt (learned)"]


def test_it_survives_a_new_load(reloadable, file, tiny_wordnet):
    reloadable.learn(file)
    identity = reloadable.info().identity
    assert not reloadable.load(tiny_wordnet, replace=True).left_out
    assert reloadable.info().identity == identity


@pytest.mark.parametrize("texts", [[], ["one dog"], 7, [None, 3]])
def test_nothing_to_learn_is_an_error(editable, texts):
    with pytest.raises(InputError, match=r"nothing to learn|iterable of texts"):
        editable.learn(texts)


def test_the_command_takes_a_column(editable_cli):
    table = "id,note,text\n" + "".join(f"{at},a note here,{text}\n" for at, text in enumerate(TEXTS))
    shown = editable_cli("learn", "-", "--column", "text", "--dry-run", input=table).stdout
    assert "from 6 texts" in shown and "dog as frank.n.01" in shown


def test_a_learned_link_adds_its_word_to_a_query(editable):
    texts, measure = ["a zorble", "a wibble", "a quux"], Measure("search", feedback=0)
    before = {hit.text: hit.score for hit in editable.index(texts, measure).rank("zorble")}
    editable.learn(["the zorble of a quux"] * 4)
    index = editable.index(texts, measure)
    (hit,) = (each for each in index.rank("zorble") if each.text == "a quux")
    assert hit.score > before.get("a quux", 0)
    explained = index.explain("zorble", hit.id)
    assert "learned" in [each.kind for each in explained.matches]
    assert sum(each.added for each in explained.matches) == pytest.approx(hit.score)


def test_other_texts_never_replace_a_source_unasked(editable, file, tmp_path):
    (tmp_path / "may").mkdir()
    (other := tmp_path / "may/orders.txt").write_text("\n".join(TEXTS[:5]))
    assert [editable.learn(each).source for each in (file, other, other)] == ["orders.txt", *["may/orders.txt"] * 2]
    editable.remove("orders.txt")
    assert editable.senses("dog")[0].synset == "frank.n.01"  # Both had learned it.
    quux = ["the zorble of a quux"] * 4
    assert [editable.learn(each).source for each in (TEXTS, quux, quux)] == ["learned", "learned 2", "learned 2"]
    editable.teach([("dog", "food", 0.1)], "shop")
    with pytest.raises(InputError, match="has terms or lessons"):
        editable.learn(TEXTS, "shop")


def test_a_pin_of_the_users_overrules_a_learned_one(reloadable, file, tiny_wordnet):
    reloadable.learn(file)
    learned = reloadable.info().identity
    for _ in range(2):
        reloadable.add([{"term": "dog", "sense": "dog.n.01"}], "mine")
        assert reloadable.score("dog", "dog.n.01", Measure("related", usage=0)) == pytest.approx(1, abs=1e-4)
    assert not reloadable.load(tiny_wordnet, replace=True).left_out
    assert reloadable.score("dog", "dog.n.01", Measure("related", usage=0)) == pytest.approx(1, abs=1e-4)
    reloadable.remove("mine")
    assert reloadable.info().identity == learned


def test_blank_rows_are_no_texts_and_a_bad_row_has_its_line(editable_cli):
    table = "id,text\n1,\n2,a dog,too wide\n" + "".join(f"3,{text}\n" for text in TEXTS)
    result = editable_cli("learn", "-", "--column", "text", "--dry-run", input=table)
    assert "from 6 texts" in result.stdout
    assert "Line 3:" in result.stderr and "Skipped 1 line." in result.stderr
