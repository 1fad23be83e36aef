"""`align-hybrid`, with the real embedding model."""

import sys

import numpy as np
import pytest
from sentence_cases import CONTRASTS

from lexwalk import Lexwalk, MissingExtraError
from lexwalk.relatedness.sentences.model import BLEND
from lexwalk.relatedness.words.embedding import load_embedder

HYBRID = "align-hybrid"
CASES = [row for rows in CONTRASTS.values() for row in rows]


def test_without_a_contrast_it_is_a_weighted_mean(lw):
    pair = "The chef is slicing onions.", "Somebody chops vegetables in a kitchen."
    a, b = load_embedder(lw.snapshot).embed(pair)
    expected = BLEND.share * float(a @ b) ** BLEND.embedding_curve + (1 - BLEND.share) * lw.compare(*pair)
    assert lw.compare(*pair, HYBRID) == pytest.approx(expected, abs=1e-5)


def test_paraphrases_beat_near_copies_that_say_something_else(lw):
    paraphrases, contrasts = (lw.compare_pairs([(row[0], row[at]) for row in CASES], HYBRID) for at in (1, 2))
    assert [row for row, lost in zip(CASES, paraphrases <= contrasts, strict=True) if lost] == []


def test_it_relates_words_that_the_graph_lacks(lw):
    pair = "I use Gmail.", "I use Hotmail."
    assert lw.compare(*pair, HYBRID) > lw.compare(*pair) + 0.1


def test_symmetric_one_for_the_same_text_and_equal_in_a_batch(lw):
    pairs = [row[:2] for row in CASES[::6]]
    scores = lw.compare_pairs(pairs, HYBRID)
    assert scores == pytest.approx([lw.compare(b, a, HYBRID) for a, b in pairs], abs=1e-6)
    assert (lw.compare_pairs([(a, a) for a, _ in pairs], HYBRID) == 1).all()
    assert np.isnan(lw.compare_pairs([("?!", "a dog")], HYBRID, report=lambda _: None)).all()


def test_the_explanation_adds_up(lw):
    pair = "The shop is open.", "The store is not open."
    found = lw.align(*pair, HYBRID)
    assert found.matches[-1].kind == "embedding"
    assert found.score == lw.compare(*pair, HYBRID)
    added, cost = sum(each.added for each in found.matches), sum(each.cost for each in found.contrasts)
    assert added - cost == pytest.approx(found.score)


def test_without_the_extra_the_error_gives_the_install_command(tiny_snapshot, monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    with pytest.raises(MissingExtraError, match=r"pip install .*hybrid"):
        Lexwalk(snapshot=tiny_snapshot.folder).compare("a dog", "a cat", HYBRID)
