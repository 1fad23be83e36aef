"""The Interlingual Index, and ties through WordNet 3.0 to another wordnet."""

import pytest

from lexwalk.loader.edits.additions import Target
from lexwalk.loader.edits.languages import language_addition
from lexwalk.loader.sources.languages import ForeignSense, read_foreign_lmf
from lexwalk.schema import DENOTES
from lexwalk.text.languages import synsets_by_ili


@pytest.mark.parametrize(("ili", "id"), [("ili:i1", "00001740-a"), ("i61309", "04610879-n"), ("i11155", "02035337-a")])
def test_an_ili_names_a_synset_of_wordnet_3_0(lw, ili, id):
    assert [sense.id for sense in lw.senses(ili)] == [id]


def test_the_order_of_synsets_gives_every_ili_of_the_danish_wordnet(lw, ratings):
    graph, senses = lw.snapshot.graph, read_foreign_lmf(ratings / "vocabularies/omw-da.xml.gz")
    rows, ids = synsets_by_ili(graph), list(graph.nodes["Synset"]["id"])
    assert len(senses) == 5859
    assert [ids[rows[sense.ili]] for sense in senses] == [sense.offset for sense in senses]


@pytest.mark.parametrize("sense", [ForeignSense("it", "cane", "02084071-n"), ForeignSense("it", "cane", "", "i46360")])
def test_another_wordnet_is_reached_through_sense_keys(tiny_graph, sense):
    # The tiny WordNet has other offsets and no ILIs, but its dog has the sense key of WordNet 3.0's.
    claims = language_addition([sense]).plan(Target(tiny_graph, {}, "it", None)).claims
    assert [names for kind, names in claims if kind == DENOTES] == [("cane@it", "dog.n.01")]
