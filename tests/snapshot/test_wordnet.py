import shutil

import pytest

from lexwalk import InputError
from lexwalk.loader.sources.notices import read_notice
from lexwalk.loader.sources.wordnet import read_wordnet
from lexwalk.loader.sources.wordnets import wordnet_folder
from lexwalk.queries.princeton_notice import princeton_notice
from lexwalk.relatedness.lexicon.lexicon import Lexicon
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.schema import DEFINED_WITH, ILLUSTRATED_WITH, SENSE, relation
from lexwalk.settings import Settings


def edges(graph, kind, start=None, column="weight"):
    table, starts, ends = graph.table(kind), list(graph.nodes[kind.start]["name"]), list(graph.nodes[kind.end]["name"])
    rows = zip(table["start"], table["end"], table[column], strict=True)
    found = {(starts[a], ends[b]): value for a, b, value in rows}
    return found if start is None else {b: value for (a, b), value in found.items() if a == start}


def test_sense_weights_follow_the_paper(tiny_graph):
    assert edges(tiny_graph, SENSE, "dog#n") == {"dog.n.01": 42 + 0.1 + 1 + 0.1, "frank.n.01": 0.1}


def test_a_relation_and_its_inverse_are_one_edge(tiny_graph):
    assert edges(tiny_graph, relation("PART_MERONYM")) == {("dog.n.01", "tail.n.01"): 1}
    assert edges(tiny_graph, relation("ANTONYM"), column="end_words") == {
        ("cold.a.01", "hot.a.01"): ["hot"],
        ("large.a.01", "small.a.01"): ["small"],
    }


def test_gloss_edges_take_base_forms_and_collocations(tiny_graph):
    assert set(edges(tiny_graph, DEFINED_WITH, "cat.n.01")) == {"small#a", "pet#n", "mouse#n"}
    assert set(edges(tiny_graph, ILLUSTRATED_WITH, "eat.v.01")) == {"cat#n", "eat#v", "hot_dog#n"}


def test_a_folder_without_the_files_is_named(tmp_path):
    with pytest.raises(InputError, match=r"lacks index\.sense, data\.noun"):
        read_wordnet(tmp_path)


@pytest.mark.parametrize(
    ("name", "damage", "fault"),
    [
        ("data.noun", lambda content: content[:500], r"data\.noun"),
        ("data.noun", lambda content: content.replace(b"|", b"", 1), r"line 2 of data\.noun"),
        ("data.verb", lambda content: b"", r"data\.verb lacks the synset"),
        ("index.noun", lambda content: content.replace(b"wolf", b"wulf"), r"index\.noun lacks .* of 'wolf'"),
        ("index.sense", lambda content: content[:20], r"line 1 of index\.sense"),
        ("index.sense", lambda content: b"", r"index\.sense is empty"),
        ("noun.exc", lambda content: content.decode().encode("utf-16"), r"noun\.exc is not in UTF-8"),
    ],
)
def test_a_damaged_file_is_named(tiny_wordnet, tmp_path, name, damage, fault):
    file = shutil.copytree(tiny_wordnet, tmp_path / "dict") / name
    file.write_bytes(damage(file.read_bytes()))
    with pytest.raises(InputError, match=f"damaged or cut short: .*{fault}"):
        read_wordnet(file.parent)


def test_wordnet_3_0_has_the_published_figures(lw):
    graph = lw.snapshot.graph
    assert graph.count("Synset") == 117_659
    assert edges(graph, SENSE, "dog#n")["dog.n.01"] == 43.2
    assert len(edges(graph, SENSE, "break#v")) == 59


@pytest.mark.parametrize(("version", "synsets"), [("2.1", 117_597), ("3.1", 117_791)])
def test_other_versions_resolve_keys_and_refuse_the_offsets_of_3_0(tmp_path, version, synsets, monkeypatch):
    monkeypatch.setattr("lexwalk.loader.sources.wordnet.gloss_edges", lambda _: {})  # They take most of the time.
    graph = read_wordnet(wordnet_folder(version, Settings.read().cache))
    lexicon = Snapshot.write(graph, tmp_path).view(Lexicon)
    assert graph.count("Synset") == synsets
    assert lexicon.read("dog%1:05:00::").meaning == lexicon.read("dog.n.01").meaning
    assert lexicon.read("tiny%3:00:00:small:00").meaning == lexicon.read("tiny#a#1").meaning
    with pytest.raises(InputError, match=f"WordNet {version} has no synset"):
        lexicon.read("02084071-n")


def test_a_form_on_several_lines_keeps_all_its_lemmas(tiny_wordnet, tmp_path):
    folder = shutil.copytree(tiny_wordnet, tmp_path / "wordnet")
    (folder / "noun.exc").write_text("critters animal\ncritters beast\ncritters beast\n")
    words = read_wordnet(folder).nodes["TokenPOS"]
    found = {name: forms for name, forms in zip(words["name"], words["forms"], strict=True) if "critters" in forms}
    assert found == {"animal#n": ["critters"], "beast#n": ["critters"]}


def test_the_notice_for_older_graphs_is_that_of_wordnets_files():
    assert princeton_notice("WordNet 3.0") == read_notice(wordnet_folder("3.0", Settings.read().cache))


def test_glosses_read_in_two_processes_give_the_same_graph(tiny_wordnet, monkeypatch):
    alone = read_wordnet(tiny_wordnet)
    monkeypatch.setattr("lexwalk.loader.sources.gloss_edges._WORTH_A_PROCESS", 0)
    assert read_wordnet(tiny_wordnet) == alone
