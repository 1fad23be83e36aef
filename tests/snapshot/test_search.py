import json
import math
import random

import numpy as np
import pandas as pd
import pytest

from lexwalk import InputError, LimitError, NotApplicableError, SnapshotError
from lexwalk.relatedness.measures import MEASURES
from lexwalk.relatedness.search import aligned as searching

FAQ = ["How do I reset my password?", "", "How long does delivery take?", None, "How do I reset my password?"]


@pytest.fixture(scope="module")
def corpus(lw):
    """Definitions of neighbouring synsets, of which many are close."""
    texts = list(dict.fromkeys(lw.snapshot.graph.nodes["Synset"]["definition"][8000:8400]))
    return texts, lw.index(texts, "align"), lw.matrix(texts, measure="align")


def test_a_matrix_equals_the_single_scores_and_marks_the_unknown(lw, capsys):
    rows, columns = ["violin", "oven", "tennis", "violin"], ["cello", "bake", "racket", "vioiln"]
    scores = lw.matrix(pd.Series(rows), iter(columns))
    assert scores[:, :3] == pytest.approx(np.array([[lw.score(a, b) for b in columns[:3]] for a in rows]), abs=1e-6)
    assert np.isnan(scores[:, 3]).all() and "Column 3: 'vioiln'" in capsys.readouterr().err


@pytest.mark.parametrize("measure", [name for name in MEASURES if "hybrid" not in name])
def test_every_measure_gives_a_matrix_of_its_single_scores(tiny, measure):
    words = MEASURES[measure].kind == "word"
    items = ["dog", "wolf", "bake", "hot"] if words else ["The dog ate.", "A large wolf ate food.", "A cold oven."]

    def single(a, b):
        try:
            return (tiny.score if words else tiny.compare)(a, b, measure)
        except NotApplicableError:
            return math.nan

    expected = np.array([[single(a, b) for b in items] for a in items])
    assert tiny.matrix([None, *items], measure=measure)[1:, 1:] == pytest.approx(expected, abs=1e-6, nan_ok=True)


def test_matrix_edges(tiny):
    assert tiny.matrix([], ["dog"]).shape == (0, 1) and np.isnan(tiny.matrix(["zzq"], ["dog"])).all()
    with pytest.raises(LimitError, match="near_pairs"):
        tiny.matrix(["dog"] * 1_000_000)
    with pytest.raises(InputError, match="list of"):
        tiny.matrix("dog")


def test_the_matrix_command_labels_its_table(cli, lw, tmp_path):
    (tmp_path / "columns.csv").write_text("word\ncello\nvioiln\n")
    result = cli("matrix", "-", tmp_path / "columns.csv", input="violin\noven\n")
    header, first, _ = (line.split("\t") for line in result.stdout.splitlines())
    assert (header, first[::2]) == (["word", "cello", "vioiln"], ["violin", ""]) and "Line 3" in result.stderr
    assert float(first[1]) == pytest.approx(lw.score("violin", "cello"), abs=1e-6)
    assert json.loads(cli("matrix", "-", "--json", input="dog\nzzq\n").stdout)["scores"] == [[1, None], [None, None]]


def test_rank_gives_positions_texts_and_align_scores(lw):
    hits = lw.index(FAQ, "align").rank("I forgot my password")
    assert [hit.position for hit in hits] == [0, 4, 2] and hits[0].text == FAQ[0]
    assert hits[0].score == pytest.approx(lw.compare("I forgot my password", FAQ[0]))
    assert lw.index([]).rank("dog") == [] == lw.index([""]).rank("dog")


@pytest.mark.parametrize(("query", "k"), [(["dog"], 1), (5, 1), ("dog", 0), ("dog", 1.5)])
def test_rank_refuses_a_bad_query(tiny, query, k):
    with pytest.raises(InputError):
        tiny.index(["A dog."]).rank(query, k)


def test_rank_finds_the_true_top_ten(corpus, monkeypatch):
    monkeypatch.setattr(searching, "_RESCORED", 40)
    texts, index, truth = corpus
    asked = random.Random(0).sample(range(len(texts)), 30)
    found = [hit.score >= np.sort(truth[at])[-10] - 1e-6 for at in asked for hit in index.rank(texts[at])]
    assert np.mean(found) >= 0.9


def test_a_saved_hybrid_index_finds_the_true_top_ten(lw, corpus, monkeypatch, tmp_path):
    monkeypatch.setattr(searching, "_RESCORED", 20)
    texts, queries = corpus[0][:200], ["a tiny songbird", "lives in the sea"]
    lw.index(texts, "align-hybrid").save(tmp_path / "index")
    truth = np.sort(lw.matrix(queries, texts, "align-hybrid"))[:, :-11:-1]
    found = lw.load_index(tmp_path / "index").rank_many(queries)
    assert np.array([[hit.score for hit in hits] for hits in found]) == pytest.approx(truth, abs=1e-5)


@pytest.mark.parametrize("least", [0.5, 0.7])
def test_near_pairs_agree_with_the_whole_matrix(corpus, least, monkeypatch):
    monkeypatch.setattr(searching, "_FEW", 1)
    texts, index, truth = corpus
    found, close = index.near_pairs(least).toarray(), (truth >= least) & ~np.eye(len(texts), dtype=bool)
    assert found[found > 0] == pytest.approx(truth[found > 0], abs=1e-6) and (found == found.T).all()
    assert close.sum() > 20 and close[found > 0].all() and (found > 0).sum() >= 0.98 * close.sum()


def test_near_pairs_join_copies_but_not_blanks(lw):
    assert dict(lw.index([*FAQ, ""]).near_pairs(0.9).todok()) == {(0, 4): 1, (4, 0): 1}
    with pytest.raises(LimitError, match="dedupe"):
        lw.index(["yes"] * 20_000).near_pairs(0.9)


def test_dedupe_keeps_negations_numbers_and_blanks_apart(lw):
    long = "The old bakery near the central station {} fresh bread, cakes and coffee to {} local schools every morning."
    texts = ["The shop is open.", "the shop is open", "The shop is not open.", "The shop isn’t open.", "", "", "?!"]
    texts += [long.format("delivers", 12), long.format("never delivers", 12), long.format("delivers", 13)]
    texts += [long.format("delivers", "twelve"), "The store is open.", "The shop is closed."]
    found = lw.dedupe(texts)
    assert [each.representative for each in found] == [0, 0, 2, 2, 4, 5, 6, 7, 8, 9, 7, 0, 12]
    assert [each.group for each in found] == [0, 0, 1, 1, 2, 3, 4, 5, 6, 7, 5, 0, 8]


def test_dedupe_keeps_emoji_smileys_and_signs_apart(lw):
    texts = ["😀 ok", "😡 ok", "ok :)", "ok :(", "x < y", "x > y", "Grade B+", "Grade B-", "⭐ good", "⭐⭐⭐ good"]
    assert [each.group for each in lw.dedupe([*texts, "OK! 😀", "Ok :)"])] == [*range(10), 0, 2]


def test_one_opposite_in_a_long_text_rules_out_a_duplicate(lw):
    rest = " The office reviewed all the documents, references and financial statements from the bank." * 12
    accepted, rejected = (f"The committee {verb} the application.{rest}" for verb in ("accepted", "rejected"))
    assert lw.compare(accepted, rejected) > 0.7
    assert [each.group for each in lw.dedupe([accepted, rejected, accepted.lower()], 0.7)] == [0, 1, 0]


def test_dedupe_does_not_chain(lw, monkeypatch):
    monkeypatch.setattr("lexwalk.relatedness.search.duplicates._BLOCK", 4)
    words = [
        "violin",
        "oven",
        "tennis",
        "granite",
        "river",
        "doctor",
        "algebra",
        "honey",
        "engine",
        "castle",
        "wolf",
        "pencil",
        "cloud",
        "butter",
    ]
    texts = [" ".join(words[at : at + 6]) for at in range(9)]
    least = min(map(lw.compare, texts, texts[1:])) - 0.01
    found = lw.dedupe(texts, least)
    assert 2 < len({each.group for each in found}) < len(texts)
    assert all(lw.compare(text, texts[each.representative]) >= least for text, each in zip(texts, found, strict=True))


def test_a_saved_index_gives_the_same_answers_and_is_renewed_on_another_snapshot(lw, tiny, corpus, tmp_path):
    index, path = corpus[1], tmp_path / "texts.index"
    index.save(path)
    loaded = lw.load_index(path)
    assert loaded.rank("a small bird") == index.rank("a small bird") and loaded.dedupe() == index.dedupe()
    assert tiny.load_index(path).rank("a dog") == tiny.index(index.texts, "align").rank("a dog")
    (tmp_path / "cut").write_bytes(path.read_bytes()[:5000])
    for broken in ("cut", "absent"):
        with pytest.raises(SnapshotError, match="`index`"):
            lw.load_index(tmp_path / broken)


def test_the_dedupe_command(cli):
    assert cli("dedupe", "-", input="It rains.\nit rains\n").stdout.splitlines() == [
        "text\tgroup\trepresentative\tscore",
        "It rains.\t0\tIt rains.\t1.0",
        "it rains\t0\tIt rains.\t1.0",
    ]


def test_a_phrases_own_word_does_not_match_its_other_words(lw):
    index = lw.index(["color ink cartridge", "dual black ink cartridge"])
    assert index.rank("ink black")[0].id == 1
    assert {each.first.text: each.kind for each in index.explain("ink black", 0).matches if each.first}[
        "black"
    ] != "related"
