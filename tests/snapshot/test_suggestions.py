"""Spelling suggestions search only the lemmas with like letters, and must miss none by it."""

import pytest
from rapidfuzz.distance import OSA

from lexwalk.relatedness.lexicon.suggestions import Speller
from lexwalk.relatedness.lexicon.vocabulary import Vocabulary


@pytest.mark.parametrize("form", ["anxmzl", "cnie", "domestik-dog", "bxaßt", "caninexz", "seldoms'"])
def test_every_lemma_within_two_edits_is_a_candidate(tiny_snapshot, form):
    lemmas = tiny_snapshot.view(Vocabulary).lemmas
    near = {lemma for lemma in lemmas if OSA.distance(form, lemma) <= 2}
    assert set() < near <= set(tiny_snapshot.view(Speller)._with_like_letters(form)) < set(lemmas)
