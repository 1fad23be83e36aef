"""An index after the graph has changed, on the tiny WordNet in a real Neo4j."""

import pytest

from lexwalk import Lexwalk

TEXTS = ["The dog ate.", "A cold oven.", "The cat chased a mouse."]


@pytest.mark.parametrize("measure", ["search", "align"])
def test_an_open_index_and_a_saved_one_follow_the_graph(editable, measure, tmp_path):
    index = editable.index(TEXTS, measure)
    index.save(tmp_path / "index")
    assert index.rank("squeaky toy")[0].score < 0.2
    editable.add({"term": "mouse", "synonyms": "squeaky toy"})
    for each in (index, editable.load_index(tmp_path / "index")):
        [hit] = each.rank("squeaky toy", 1)
        assert hit.position == 2 and hit.score > 0.3


def test_a_term_with_only_a_definition_matches_its_words_both_ways(editable):
    index = editable.index([*TEXTS, "A zorblax."])
    editable.add({"term": "zorblax", "definition": "an oven"})
    for query, id in (("zorblax", 1), ("oven", 3)):
        assert index.explain(query, id).matches[0].kind == "related"


def test_an_exported_snapshot_searches_alone_with_the_table(editable, tmp_path, capsys):
    editable.export(tmp_path / "copy")
    assert Lexwalk(snapshot=tmp_path / "copy").index(TEXTS).rank("puppy") == editable.index(TEXTS).rank("puppy")
    assert "no embedding table" not in capsys.readouterr().err
