"""WordNet links some harmless senses to a slur of the same spelling, which must not make the word a neighbour."""

import pytest


@pytest.mark.parametrize(
    ("query", "word"), [("lesbian", "dike"), ("dike", "lesbian"), ("small person", "midget"), ("retarded", "cretin")]
)
def test_a_word_that_a_slur_brings_in_is_left_out(lw, query, word):
    assert word in {each.word for each in lw.neighbors(query, 100, offensive=True, unfiltered=True)}
    assert word not in {each.word for each in lw.neighbors(query, 100, unfiltered=True)}


@pytest.mark.parametrize(("query", "word"), [("dike", "dam"), ("tiny", "midget"), ("screw", "jailer")])
def test_its_harmless_senses_keep_their_neighbours(lw, query, word):
    assert word in {each.word for each in lw.neighbors(query, 40, unfiltered=True)}
