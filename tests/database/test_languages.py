"""Wordnets of other languages, added to the tiny WordNet. tests/snapshot/test_foreign_words.py reads their words."""

import gzip

import pytest
import tiny

from lexwalk import InputError


@pytest.fixture
def offset(editable):
    synsets = editable.snapshot.graph.nodes["Synset"]
    return dict(zip(synsets["name"], synsets["id"], strict=True))


@pytest.fixture
def table(offset, tmp_path):
    rows = [
        "# Small\tita\thttp://example.org\tCC0",
        f"{offset['dog.n.01']}\tita:lemma\tcane",
        f"{offset['frank.n.01']}\tita:lemma\tCane",
        f"{offset['dog.n.01']}\tita:def\t0\tun animale",
        f"{offset['cat.n.01']}\tlemma\tgatto",
        f"{offset['wolf.n.01']}\tita:lemma\tlupo",
        f"{offset['tiny.s.01'][:-1]}s\tita:lemma\tmolto piccolo",
        f"{offset['pet.n.01']}\tita:lemma\tGAP!",
        "99999999-n\tita:lemma\tniente",
    ]
    path = tmp_path / "wn-data-ita.tab.gz"
    path.write_bytes(gzip.compress("\r\n".join(rows).encode("utf-8-sig")))
    return path


def lmf(path, *senses, language="da"):
    """Each sense is a word, a synset's id and its ILI."""
    entries = "".join(
        f'<LexicalEntry id="e{at}"><Lemma writtenForm="{word}" partOfSpeech="n"/><Form writtenForm="{word}ene"/>'
        f'<Sense id="s{at}" synset="{id}"/></LexicalEntry><Synset id="{id}" ili="{ili}" partOfSpeech="n"/>'
        for at, (word, id, ili) in enumerate(senses)
    )
    path.write_text(
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        '<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd">\n'
        f'<LexicalResource><Lexicon id="x" label="X" language="{language}" email="" license="" version="1">'
        f'<Requires id="omw-en" version="1.4"/>{entries}</Lexicon></LexicalResource>',
        "utf-8",
    )
    return path


def shares(client, word):
    return {sense.synset: sense.share for sense in client.senses(word)}


def test_a_table_goes_in_and_comes_out(editable, table):
    before, english = editable.snapshot.identity, editable.score("dog", "wolf")
    added = editable.add(table)
    assert any("niente@it in 99999999-n was left out" in note for note in added.notes)
    assert list(editable.snapshot.graph.nodes["ForeignWord"]["name"]) == [
        f"{word}@it" for word in ("cane", "gatto", "lupo", "molto_piccolo")
    ]
    # The English words of the two synsets weigh 43.2 + 1.1, and 1.2 + 1.1 + 0.1. Their roots are 6.66 and 1.55.
    assert shares(editable, "cane@ita") == pytest.approx({"dog.n.01": 6.66 / 8.21, "frank.n.01": 1.55 / 8.21})
    assert editable.score("dog", "wolf") == english
    assert editable.explain("gatto@it", "lupo@it").paths[0].concepts[0].name == "cat.n.01"
    assert editable.paths("gatto@it", "pet")[0].steps[0].relation == "HYPERNYM"
    assert editable.snapshot.identity == editable._store.export().identity
    assert not editable.add(table).changed
    editable.remove(table.name)
    assert editable.snapshot.identity == before


def test_lmf_is_tied_by_ili_before_offset(editable, offset, tmp_path):
    editable.cypher("MATCH (s:Synset {name: 'cat.n.01'}) SET s.ili = 'i7'", write=True)
    dog, own = f"x-{offset['dog.n.01']}", f"x-{offset['oven.n.01']}"
    editable.add(lmf(tmp_path / "da.xml", ("kat", "x-1", "i7"), ("hund", dog, ""), ("hygge", own, "in")))
    for word in ("kat@da", "katene@dan", "x-1", "i7"):
        assert shares(editable, word) == {"cat.n.01": 1}
    assert shares(editable, "hund@da") == shares(editable, dog) == {"dog.n.01": 1}
    assert not editable.knows("hygge@da")


def test_two_sources_share_a_word(editable, table, offset, tmp_path):
    editable.add(table)
    editable.add(lmf(tmp_path / "it.xml", ("cane", f"x-{offset['dog.n.01']}", ""), language="it"))
    editable.remove(table.name)
    assert shares(editable, "cane@it") == {"dog.n.01": 1}


def test_a_load_carries_the_words_over(reloadable, table, tiny_wordnet, tmp_path):
    reloadable.add(table)
    synsets = {"cad.n": (["cad"], "a rude beast", [("@", "entity.n")]), **tiny.SYNSETS}
    del synsets["wolf.n"]
    loaded = reloadable.load(tiny.write_wordnet(tmp_path / "next", synsets), replace=True)
    assert shares(reloadable, "gatto@it") == {"cat.n.01": 1}
    assert ["lupo@it" in line for line in loaded.left_out] == [True]
    assert "lupo@it" not in reloadable.snapshot.graph.nodes["ForeignWord"]["name"]


def test_files_that_cannot_be_added_change_nothing(editable, offset, tmp_path):
    before, cat = editable.snapshot.identity, offset["cat.n.01"]
    (tmp_path / "bad.tab").write_text(f"{cat}\tita:lemma\tgatto\n{cat} ita:lemma micio\n{cat}\tlemma\tgatta\n")
    (tmp_path / "cut.xml").write_text(lmf(tmp_path / "cut.xml", ("kat", cat, "")).read_text()[:-9])
    messages = {
        tmp_path / "bad.tab": r"(?s)2 errors.*Line 2: A row is.*Line 3: The row names no language",
        tmp_path / "cut.xml": "not well-formed XML",
        lmf(tmp_path / "en.xml", ("moggy", cat, ""), language="en"): "English wordnet",
        lmf(tmp_path / "apart.xml", ("kat", "x-1", "")): "None of the file's senses",
    }
    for file, message in messages.items():
        with pytest.raises(InputError, match=message):
            editable.add(file)
    assert editable.snapshot.identity == before


def test_load_refuses_a_wordnet_that_borrows_all_its_relations(editable, tmp_path):
    pytest.importorskip("wn")
    before = editable.snapshot.identity
    with pytest.raises(InputError, match=r"no relations of its own.*lexwalk add"):
        editable.load(lmf(tmp_path / "da.xml", ("kat", "x-1", "i7")), replace=True)
    assert editable.snapshot.identity == before
