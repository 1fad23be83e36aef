"""WN-LMF files, read from docs/examples/kitchen.xml and changes of it."""

import gzip
import lzma
import re
from pathlib import Path

import pytest

from lexwalk import InputError, Lexwalk
from lexwalk.loader.sources.lmf import read_lmf
from lexwalk.loader.sources.notices import read_notice
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.schema import DEFINED_WITH, ILLUSTRATED_WITH, SENSE, relation

wn = pytest.importorskip("wn")

KITCHEN = Path(__file__).resolve().parents[2] / "docs" / "examples" / "kitchen.xml"
TEXT = KITCHEN.read_text("utf-8")
EXTENSION = """<LexiconExtension id="x" label="More" version="1" language="en" email="" license="MIT">
<Extends id="k" version="1"/>
<LexicalEntry id="x-shiv"><Lemma writtenForm="shiv" partOfSpeech="n"/>
<Sense id="x-1" synset="k-00000002-n"/></LexicalEntry>
<ExternalSynset id="k-00000002-n"><SynsetRelation relType="involved_result" target="k-00000004-v"/></ExternalSynset>
</LexiconExtension></LexicalResource>"""


def edges(graph, kind, *keys):
    table, starts, ends = graph.table(kind), graph.nodes[kind.start]["name"], graph.nodes[kind.end]["name"]
    rows = zip(table["start"], table["end"], *(table[key] for key in keys), strict=True)
    return [(starts[start], ends[end], *values) for start, end, *values in rows]


@pytest.fixture(scope="module")
def kitchen():
    return read_lmf(KITCHEN)


def test_senses_have_the_papers_weights_and_their_keys(kitchen):
    assert kitchen.name == "Kitchen Wordnet 1"
    assert {
        ("knife#n", "knife.n.01", 8.2, 1, "knife%1:06:00::"),
        ("blade#n", "blade.n.01", 1.2, 1, "blade%1:06:01::"),
        ("blade#n", "knife.n.01", 0.1, 2, ""),
        ("razor-sharp#a", "razor-sharp.s.01", 1.2, 1, ""),
    } <= set(edges(kitchen, SENSE, "weight", "rank", "key"))


def test_a_relation_and_its_inverse_are_one_edge(kitchen):
    assert {kind.type: edges(kitchen, kind) for kind in kitchen.relations} == {
        "HYPERNYM": [("knife.n.01", "tool.n.01")],
        "PART_MERONYM": [("knife.n.01", "blade.n.01")],
        "ANTONYM": [("blunt.a.01", "sharp.a.01")],
        "SIMILAR_TO": [("razor-sharp.s.01", "sharp.a.01")],
        "INSTRUMENT": [("cut.v.01", "knife.n.01")],
    }
    assert edges(kitchen, relation("ANTONYM"), "start_words", "end_words")[0][2:] == (["blunt"], ["sharp"])


def test_glosses_are_linked_through_irregular_forms(kitchen):
    assert ("blade.n.01", "knife#n") in edges(kitchen, DEFINED_WITH)
    assert edges(kitchen, ILLUSTRATED_WITH) == [("cut.v.01", "knife#n")]


def test_it_scores(kitchen, tmp_path):
    lw = Lexwalk(snapshot=Snapshot.write(kitchen, tmp_path).folder)
    assert lw.score("knives", "00000001-n", "path") == 1 / 2


def test_a_synset_answers_to_its_ili_and_its_own_id(tmp_path):
    text = re.sub(r'(<Synset id="k-00000002-n"[^>]*ili=")[^"]*', r"\1i55", TEXT)
    (tmp_path / "with-ili.xml").write_text(text, "utf-8")
    lw = Lexwalk(snapshot=Snapshot.write(read_lmf(tmp_path / "with-ili.xml"), tmp_path).folder)
    assert [lw.senses(name)[0].synset for name in ("i55", "k-00000002-n")] == ["knife.n.01"] * 2


@pytest.mark.parametrize("compress", [gzip.compress, lzma.compress])
def test_a_compressed_file_is_read_without_the_users_wn_data(kitchen, tmp_path, monkeypatch, compress):
    monkeypatch.setattr(wn.config, "_data_directory", tmp_path / "wn-data")
    (tmp_path / "packed").write_bytes(compress(TEXT.encode()))
    assert read_lmf(tmp_path / "packed") == kitchen
    assert not (tmp_path / "wn-data").exists()


def test_an_extension_joins_its_base(tmp_path):
    (tmp_path / "both.xml").write_text(TEXT.replace("</LexicalResource>", EXTENSION), "utf-8")
    graph = read_lmf(tmp_path / "both.xml")
    assert ("shiv#n", "knife.n.01") in edges(graph, SENSE)
    assert edges(graph, relation("RESULT")) == [("cut.v.01", "knife.n.01")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "not a valid WN-LMF"),
        (TEXT[:2000], "not a valid WN-LMF"),
        (TEXT.replace(' synset="k-00000001-n"', ""), "lacks a required attribute"),
        (TEXT.replace("<Count>7", "<Count>many"), "not a valid WN-LMF"),
        (TEXT[: TEXT.index("<Lexicon ")] + EXTENSION, "only extends"),
        (TEXT[: TEXT.index("<Synset ")] + "</Lexicon></LexicalResource>", "no noun"),
    ],
    ids=["empty", "cut short", "no synset", "bad count", "extension alone", "words alone"],
)
def test_a_bad_file_is_named(tmp_path, text, message):
    (tmp_path / "bad.xml").write_text(text, "utf-8")
    with pytest.raises(InputError, match=rf"bad\.xml.*{message}"):
        read_lmf(tmp_path / "bad.xml")


@pytest.mark.parametrize("pack", [bytes, gzip.compress, lzma.compress])
def test_a_file_saved_on_windows_gives_the_same_graph_and_notice(kitchen, tmp_path, pack):
    (file := tmp_path / "saved").write_bytes(pack(TEXT.replace("\n", "\r\n").encode("utf-8-sig")))
    assert read_lmf(file) == kitchen
    licence = re.search(r'license="(.*?)"', TEXT)[1]
    assert read_notice(file).splitlines()[:2] == ["Kitchen Wordnet 1", f"Licence: {licence}"]
