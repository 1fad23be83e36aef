import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexwalk import SnapshotError
from lexwalk.graph import GraphBuilder
from lexwalk.relatedness.snapshot import columns
from lexwalk.relatedness.snapshot.snapshot import Index, Snapshot
from lexwalk.schema import TAUGHT_SCORE, USED_WITH, relation


def one_word(lemma):
    builder = GraphBuilder()
    builder.word(lemma, "n")
    return builder.build()


@given(st.lists(st.text() | st.lists(st.text(), max_size=3), max_size=6), st.lists(st.floats(allow_nan=False)))
def test_columns_come_back_as_they_were(texts, numbers):
    found = columns.decode(b"".join(columns.encode({"texts": texts, "numbers": np.array(numbers)})))
    assert list(found["texts"]) == [found["texts"][i] for i in range(len(texts))] == texts
    assert found["numbers"].tolist() == numbers


def test_a_snapshot_holds_its_graph(tiny_graph, tiny_snapshot):
    assert Snapshot(tiny_snapshot.folder).graph == tiny_graph


def test_a_reader_keeps_its_graph_when_an_export_replaces_it(tmp_path):
    old = Snapshot.write(one_word("cup"), tmp_path)
    new = Snapshot.write(one_word("mug"), tmp_path)
    names = Index(lambda snapshot: {"names": snapshot.graph.nodes["Token"]["name"]}, "names")
    assert (list(old.view(names)["names"]), list(new.view(names)["names"])) == (["cup"], ["mug"])
    assert (old.is_current(), new.is_current()) == (False, True)
    assert [folder.name for folder in tmp_path.glob("graph-*")] == [f"graph-{new.identity}"]


def test_an_index_is_built_once_and_again_if_it_is_damaged(tmp_path):
    builds = []
    counted = Index(lambda _: builds.append(1) or {"numbers": np.arange(100)}, "counted")
    Snapshot.write(one_word("cup"), tmp_path).view(counted)
    Snapshot.write(one_word("cup"), tmp_path).view(counted)
    assert len(builds) == 1
    file = next(tmp_path.glob("*/counted"))
    file.write_bytes(damaged := file.read_bytes()[:-64])
    assert Snapshot(tmp_path).view(counted)["numbers"].sum() == 4950
    assert file.read_bytes() == damaged  # A snapshot that is not writable is left as it is.


@pytest.mark.parametrize("kept", [0, 5, 100, -1])
def test_a_truncated_snapshot_is_refused(tmp_path, kept):
    Snapshot.write(one_word("cup"), tmp_path)
    file = next(tmp_path.glob("*/graph.columns"))
    file.write_bytes(file.read_bytes()[:kept])
    with pytest.raises(SnapshotError, match="damaged or cut short"):
        Snapshot(tmp_path)


def test_another_format_is_named(tmp_path):
    (tmp_path / "snapshot.json").write_text('{"format": 99}')
    with pytest.raises(SnapshotError, match="has format 99"):
        Snapshot(tmp_path)


def test_an_unchanged_graph_replaces_no_mapped_file_unless_it_is_damaged(tmp_path):
    Snapshot.write(one_word("cup"), tmp_path)
    file = next(tmp_path.glob("*/graph.columns"))
    inode, content = file.stat().st_ino, file.read_bytes()
    Snapshot.write(one_word("cup"), tmp_path)
    assert file.stat().st_ino == inode
    file.write_bytes(content.replace(b"cup", b"cap"))
    Snapshot.write(one_word("cup"), tmp_path)
    assert file.read_bytes() == content


def cups(definition="a small bowl", edges=()):
    builder = GraphBuilder()
    builder.word("cup", "n")
    builder.node("Synset", "cup.n.01", pos="n", definition=definition)
    for kind in edges:
        builder.edge(kind, *["cup" if kind.start == "Token" else "cup.n.01"] * 2, score=1)
    return builder.build()


def definitions(snapshot):
    return {"found": snapshot.graph.nodes["Synset"]["definition"]}


DEFINITIONS = Index(definitions, "definitions.columns")
READERS = {
    "nothing": lambda _: {"found": [1]},
    "names": lambda snapshot: {"found": snapshot.graph.nodes["Synset"]["name"]},
    "view": lambda snapshot: snapshot.view(definitions),
    "index": lambda snapshot: snapshot.view(DEFINITIONS),
    "links": lambda snapshot: {"found": snapshot.graph.table(USED_WITH)["weight"]},
    "relations": lambda snapshot: {"found": [kind.type for kind in snapshot.graph.relations]},
    "kinds": lambda snapshot: {"found": [kind.type for kind in snapshot.graph.edges]},
}


@pytest.mark.parametrize(
    ("edited", "stale"),
    [
        (cups("a big bowl"), {"view", "index"}),
        (cups(edges=[USED_WITH]), {"links", "kinds"}),
        (cups(edges=[TAUGHT_SCORE]), {"kinds"}),
        (cups(edges=[relation("HOLDS")]), {"relations", "kinds"}),
    ],
)
def test_an_index_outlives_an_edit_unless_it_read_what_changed(tmp_path, edited, stale):
    indexes = {name: Index(read, f"{name}.columns") for name, read in READERS.items()}
    old = Snapshot.write(cups(), tmp_path)
    for each in (definitions, DEFINITIONS, *indexes.values()):
        old.view(each)
    new = Snapshot.write(edited, tmp_path)
    assert {name for name, each in indexes.items() if not new.has(each)} == stale
    for name, each in indexes.items():
        assert list(new.view(each)["found"]) == list(READERS[name](new)["found"])


def test_an_index_with_no_list_of_inputs_serves_until_any_edit(tmp_path):
    old, dependent = Snapshot.write(cups(), tmp_path), Index(READERS["index"], "dependent.columns")
    columns.write(tmp_path / f"graph-{old.identity}" / DEFINITIONS.file, columns.encode({"found": ["stored"]}))
    assert list(old.view(dependent)["found"]) == ["stored"]
    new = Snapshot.write(cups(edges=[USED_WITH]), tmp_path)
    assert not new.has(DEFINITIONS) and not new.has(dependent)
